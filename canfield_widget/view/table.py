"""Positions and moves in the form that the browser draws.

Everything that goes to the browser about cards passes through here, so this is where the
face-down ones are left out.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias, TypedDict

from ..engine import Move, Pile, Position
from ..engine.cards import BLANK, RANKS
from ..engine.knowledge import cards_showing, waste_fan
from ..engine.marks import landing_pile
from ..engine.position import piles_of

# A move's source, its number of cards, and the very pile that it lands on: "F3" and not "F".
Route: TypeAlias = tuple[str, int, str]


class Shape(TypedDict):
    """What stays the same for the whole of a game."""

    piles: int
    decks: int
    base: str
    reserve: int
    openReserve: bool
    wasteFan: int  # how many of the waste's cards are fanned out


class Frame(TypedDict):
    """A position. Each pile is its number of hidden cards, then the cards above them: "7H8S".

    A card of a real table that has no name yet is "??".
    """

    piles: dict[str, tuple[int, str]]
    passesLeft: int | None
    score: int | None


def shape(start: Position, reveal: bool = False) -> Shape:
    return {
        "piles": start.rules.piles,
        "decks": start.rules.decks,
        "base": RANKS[start.base_rank - 1],
        "reserve": len(start.reserve),
        "openReserve": reveal or start.rules.open_reserve,
        "wasteFan": waste_fan(start.rules),
    }


def frame(position: Position, reveal: bool = False, since: Position | None = None) -> Frame:
    """The cards on show. With `since`, only the piles that have changed."""
    before = piles_of(since) if since else {}
    piles = {}
    for name, pile in piles_of(position).items():
        if pile != before.get(name):
            unseen = 0 if reveal else len(pile) - cards_showing(position, name)
            piles[name] = (unseen, pile_text(pile[unseen:]))
    return {"piles": piles, "passesLeft": position.passes_left, "score": position.score}


def pile_text(pile: Pile) -> str:
    return "".join(map(str, pile)).replace(str(BLANK), "??")


def frames(positions: Sequence[Position], reveal: bool = False) -> list[Frame]:
    """The first position, then what changes with each of the others."""
    changes = (frame(after, reveal, before) for before, after in pairwise(positions))
    return [frame(positions[0], reveal), *changes]


def route(position: Position, move: Move) -> Route:
    """Where a legal move takes how many cards."""
    if move.is_draw and not position.stock:
        return "W", len(position.waste), "S"
    if move.is_draw:
        return "S", min(position.rules.draw_on(position.pass_number), len(position.stock)), "W"
    return move.source, move.count, landing_pile(position, move)


def legal_routes(
    position: Position, moves: Sequence[Move], tap: Callable[[Position, str, int], Move | None]
) -> tuple[list[Route], list[Route]]:
    """The routes of these moves, and of those among them that `tap` chooses."""
    routes = {move: route(position, move) for move in moves}
    taps = [
        way
        for move, way in routes.items()
        if move.is_draw or tap(position, move.source, move.count) is move
    ]
    return list(routes.values()), taps
