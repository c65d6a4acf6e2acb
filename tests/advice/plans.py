"""Stored wins with their plans, and the plain facts of a play."""

from functools import cache
from typing import NamedTuple

from canfield_widget import Card, Game, Move, Position, Solution

from ..cases import read_cases
from .claims import end_of

WINS = read_cases("winning-lines")


@cache
def plan_of_win(index):
    """From a stored line, which stays the same when the solver changes."""
    case = WINS[index]
    position = Game.from_deck(case["deck"], rules=case["rules"]).position
    return Solution("winnable", position, case["moves"].split(), 0, 0).plan(timeout=None)


class Played(NamedTuple):
    before: Position
    after: Position
    card: Card
    source: str
    onto: Card | str  # or "home" or "space"
    draws: int
    under: Card | None
    place: int  # in the waste
    move: Move

    @property
    def frees(self):
        return len(self.after.reserve) < len(self.before.reserve)


def played(position, moves):
    *draws, move = moves
    drawn = end_of(position, draws)
    pile = drawn.pile(move.source)
    onto = "home" if move.target == "F" else ("space", *drawn.pile(move.target))[-1]
    under = (None, *pile)[-move.count - 1]
    facts = pile[-move.count], move.source[0], onto, len(draws), under, len(pile), move
    return Played(position, drawn.after(move), *facts)
