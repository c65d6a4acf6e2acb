"""Taking out of a line the moves between piles that it can do without."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..engine import Card, Move, Position
from ..engine.moves import pile_index


class Intent(NamedTuple):
    """A move in terms of cards, which keeps its meaning when the piles are arranged otherwise."""

    source: str  # "S", "W", "R" or "T"
    card: Card | None
    target: str  # "W", "F" or "T"
    support: Card | None


def _intent(position: Position, move: Move) -> Intent:
    card = support = None
    if move.source[0] == "T":
        card = position.tableau[pile_index(move.source)][-move.count]
    elif not move.is_draw:
        card = (position.reserve if move.source == "R" else position.waste)[-1]
    if move.target[0] == "T" and (pile := position.tableau[pile_index(move.target)]):
        support = pile[-1]
    return Intent(move.source[0], card, move.target[0], support)


def _follow(position: Position, intents: Sequence[Intent]) -> list[Move] | None:
    """The moves that carry out the intents, or None. Needless moves between piles are skipped."""
    moves = []
    for intent in intents:
        matches = (
            move
            for move in position.legal_moves()
            if move.source[0] == intent.source and _intent(position, move) == intent
        )
        if move := next(matches, None):
            moves.append(move)
            position = position.after(move)
        elif not intent.source == intent.target == "T":
            return None
    return moves


def without_idle_moves(
    start: Position, moves: Sequence[Move], must_stop: Callable[[], bool]
) -> list[Move]:
    """The line, less each move between piles without which the same cards still go home."""
    line = list(moves)
    position, index = start, 0
    intents = _intents(start, line)
    while index < len(line) and not must_stop():
        is_between_piles = intents[index].source == intents[index].target == "T"
        rest = _follow(position, intents[index + 1 :]) if is_between_piles else None
        if rest is None:
            position = position.after(line[index])
            index += 1
        else:
            # An earlier move may have served only the one that has gone.
            line[index:] = rest
            position, index = start, 0
            intents = _intents(start, line)
    return line


def _intents(position: Position, moves: Sequence[Move]) -> list[Intent]:
    intents = []
    for move in moves:
        intents.append(_intent(position, move))
        position = position.after(move)
    return intents
