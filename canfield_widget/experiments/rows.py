"""What a run keeps of each deal, in a few dozen bytes."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..engine import Game, Move, Position

OUTCOMES = ("won", "lost", "undecided", "fault")


class Row(NamedTuple):
    outcome: str
    moves: int
    cards_home: int
    nodes: int
    seconds: float
    choices: int = 0
    fault: str = ""


class Rows:
    """Rows stored by column, since a million tuples would take ten times the room."""

    def __init__(self) -> None:
        self.outcomes = bytearray()
        self.moves = array("I")
        self.cards_home = array("B")
        self.nodes = array("Q")
        self.seconds = array("f")
        self.faults: dict[int, str] = {}
        self._choices = bytearray()
        self._choice_ends = array("Q")
        self._texts: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self.outcomes)

    def extend(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if row.fault:  # a broken player fails in the same words again and again
                self.faults[len(self)] = self._texts.setdefault(row.fault, row.fault)
            self.moves.append(row.moves)
            self.cards_home.append(row.cards_home)
            self.nodes.append(row.nodes)
            self.seconds.append(row.seconds)
            self._choices += row.choices.to_bytes((row.choices.bit_length() + 7) // 8)
            self._choice_ends.append(len(self._choices))
            self.outcomes.append(OUTCOMES.index(row.outcome))  # last, as it makes the row count

    def choices(self, index: int) -> int:
        start = self._choice_ends[index - 1] if index else 0
        return int.from_bytes(self._choices[start : self._choice_ends[index]])


def pack_choices(positions: Sequence[Position], moves: Sequence[Move]) -> int:
    """A game as one number: each digit says which of the legal moves was played."""
    number = 0
    for position, move in zip(reversed(positions[:-1]), reversed(moves), strict=True):
        if len(position._legal_moves()) > 1:
            options = _options(position)
            number = number * len(options) + options.index(move)
    return number


def play_choices(game: Game, number: int, move_count: int) -> None:
    for _ in range(move_count):
        options = _options(game.position)
        number, digit = divmod(number, len(options))
        game.play(options[digit])


def _options(position: Position) -> list[Move]:
    # Checkpoints store these numbers, so the order must never change.
    return sorted(position._legal_moves(), key=str)
