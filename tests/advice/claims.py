"""Reading the claims in a sentence, and the literal facts to check them against."""

import re

from canfield_widget import Card, Move

CARD = r"(?:10|[2-9AJQK])[♠♥♣♦]"
THE = "the (?:reserve's )?"
DRAW = Move.parse("D")


def cards_in(text):
    return [Card.parse(word) for word in re.findall(CARD, text)]


class Claims(dict):
    """Patterns, each with the function that checks it. `@` stands for a card, `@@` for a list."""

    def __init__(self):
        self.used = set()

    def check_of(self, *patterns):
        def register(function):
            self.update(dict.fromkeys(patterns, function))
            return function

        return register

    def check(self, text, *context):
        """Fails unless the text is one of the patterns, and true."""
        for pattern, function in self.items():
            spelt = pattern.replace("@@", rf"((?:{CARD}(?:, | and | or )?)+)")
            if match := re.fullmatch(spelt.replace("@", f"({CARD})"), text):
                groups = re.findall(r"@@|@|\((?!\?)", pattern)
                words = [
                    Card.parse(word) if group == "@" else word
                    for group, word in zip(groups, match.groups(), strict=True)
                ]
                assert function(*context, *words), text
                self.used.add(function)
                return
        raise AssertionError(f"No check for: {text}")

    def unused(self):
        return sorted({function.__name__ for function in set(self.values()) - self.used})


def every_position(start, most):
    """All that single moves reach, or None if that is more than `most`."""
    found, queue = {start.key()}, [start]
    for position in queue:
        for move in position.legal_moves():
            after = position.after(move)
            if after.key() not in found:
                found.add(after.key())
                queue.append(after)
        if len(queue) > most:
            return None
    return queue


def places_in_reach(position):
    """The sizes that the waste has as one draws and draws."""
    seen = {}
    while position not in seen:
        seen[position] = len(position.waste)
        if DRAW in position.legal_moves():
            position = position.after(DRAW)
    return set(seen.values()) - {0}


def end_of(position, moves):
    for move in moves:
        position = position.after(move)
    return position
