"""What a run keeps of each deal, in a few dozen bytes."""

from array import array
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..engine import Move, Position
from ..engine.position import after_legal_move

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
            self._choices += _as_bytes(row.choices)
            self._choice_ends.append(len(self._choices))
            self.outcomes.append(OUTCOMES.index(row.outcome))  # last, as it makes the row count

    def replace(self, index: int, row: Row) -> None:
        """Put a second try at a deal in the place of the first."""
        self.moves[index], self.cards_home[index] = row.moves, row.cards_home
        self.nodes[index], self.seconds[index] = row.nodes, row.seconds
        self.outcomes[index] = OUTCOMES.index(row.outcome)
        if row.fault:
            self.faults[index] = row.fault
        else:
            self.faults.pop(index, None)
        ends, choices = self._choice_ends, _as_bytes(row.choices)
        start = ends[index - 1] if index else 0
        self._choices[start : ends[index]] = choices
        if growth := start + len(choices) - ends[index]:
            ends[index:] = array("Q", (end + growth for end in ends[index:]))

    def choices(self, index: int) -> int:
        start = self._choice_ends[index - 1] if index else 0
        return int.from_bytes(self._choices[start : self._choice_ends[index]])


def _as_bytes(number: int) -> bytes:
    return number.to_bytes((number.bit_length() + 7) // 8)


def pack_choices(positions: Sequence[Position], moves: Sequence[Move]) -> int:
    """A game as one number: each digit says which of the legal moves was played."""
    number, place = 0, 1
    for position, move in zip(positions, moves, strict=False):
        options = _options(position)
        number, place = number + place * options.index(move), place * len(options)
    return number


def unpack_choices(position: Position, number: int, move_count: int) -> list[Move]:
    """The moves that `pack_choices` made into `number`."""
    moves: list[Move] = []
    while len(moves) < move_count and (options := _options(position)):
        number, digit = divmod(number, len(options))
        moves.append(options[digit])
        position = after_legal_move(position, options[digit])
    return moves


def _options(position: Position) -> list[Move]:
    # Checkpoints store these numbers, so the order must never change.
    moves = position.legal_moves()
    return sorted(moves, key=str) if len(moves) > 1 else moves
