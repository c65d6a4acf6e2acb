"""Reading and writing moves, positions and games as text."""
