"""The English: what a move does, why one is refused, and the rule book."""
