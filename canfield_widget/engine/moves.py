"""A move, apart from any position."""

from __future__ import annotations

import re
from functools import cache
from typing import NoReturn

from .arguments import normalised, number_between
from .errors import AmbiguousMoveError, UnreadableMoveError
from .immutable import Immutable
from .wording.phrases import quoted

TABLEAU_NAME = r"T[1-9][0-9]?"
DRAW_WORDS = ("D", "DRAW", "S>W")


class Move(Immutable):
    """One move: `Move("T1", "T3", 2)` or `Move.parse("T1>T3:2")`.

    It prints as `D` (a draw or a turn-over), `R>F`, `W>T2` or `T1>T3:2`.

    Attributes:
        source: "R", "W", or "T1" and so on; "S" for a draw.
        target: "F", or "T1" and so on; "W" for a draw.
        count: How many cards go from one pile to another; otherwise 1.
        is_draw: True for `D`.
    """

    __slots__ = ("count", "is_draw", "source", "target")
    count: int
    is_draw: bool
    source: str
    target: str

    # There is one object for each move, so comparing and hashing run at C speed.
    def __new__(cls, source: str, target: str, count: int = 1) -> Move:
        count = number_between("A move's count", count, 1, 999, UnreadableMoveError)
        text = normalised(f"{source}>{target}")
        if text != "S>W" and not re.fullmatch(rf"(R|W|{TABLEAU_NAME})>(F|{TABLEAU_NAME})", text):
            raise UnreadableMoveError(
                f"{quoted(text)} is not a move. Cards go from R, W, T1, T2... to F, T1, T2..."
            )
        source, target = text.split(">")
        if count > 1 and not source[0] == target[0] == "T":
            raise UnreadableMoveError(f"{text} takes one card, not {count}.")
        return move_of(source, target, count)

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read a move as it prints. Short forms such as `7H` need `Position.parse_move`."""
        word = normalised(text, UnreadableMoveError) if isinstance(text, str) else ""
        if word in DRAW_WORDS:
            return DRAW
        parts = re.fullmatch(r"(\w+)>(\w+)(?::([0-9]+))?", word)
        if not parts:
            raise UnreadableMoveError(f"{quoted(text)} is not a move such as D, W>F or T1>T3:2.")
        move = cls(parts[1], parts[2], parts[3] or 1)  # type: ignore[arg-type]
        if parts[3] is None and move.source[0] == move.target[0] == "T":
            raise AmbiguousMoveError(f"Say how many cards {word} takes, as in {move}.")
        return move

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A move cannot be changed.")

    def __reduce__(self) -> tuple[type[Move], tuple[str, str, int]]:
        return Move, (self.source, self.target, self.count)

    def __str__(self) -> str:
        if self.is_draw:
            return "D"
        between_piles = self.source[0] == self.target[0] == "T"
        return f"{self.source}>{self.target}" + (f":{self.count}" if between_piles else "")

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


_MOVES: dict[tuple[str, str, int], Move] = {}


@cache
def move_of(source: str, target: str, count: int = 1) -> Move:
    """The move, unchecked."""
    move = object.__new__(Move)
    for field, value in zip(Move.__slots__, (count, source == "S", source, target), strict=True):
        object.__setattr__(move, field, value)
    return _MOVES.setdefault((source, target, count), move)  # atomic, so racing threads agree


@cache
def pile_index(name: str) -> int:
    """0 for "T1" or "F1"."""
    return int(name[1:]) - 1


DRAW = move_of("S", "W")
