"""Lines that a player can commit to without knowing the hidden cards.

A *stride* is the moves up to the next progress: any moves between piles and any draws, and then
a card that goes home or leaves the reserve or the waste. A draw that shows new cards is a stride
too. A *route* is the strides up to the next card that has not been seen. Nothing is learnt on
the way, so a route can be chosen as a whole.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

from ..engine import Move, Play, Position
from ..engine.plays import find_plays, split_into_plays
from ..engine.position import after_legal_move
from ..engine.status import is_progress, rearrangements
from ..engine.visibility import Unseen

Moves: TypeAlias = tuple[Move, ...]

_NEAR_LAYOUTS = 6
_NEAR_POSITIONS = 40


def after_moves(position: Position, moves: Sequence[Move]) -> Position:
    """The position after moves that are known to be legal."""
    for move in moves:
        position = after_legal_move(position, move)
    return position


@lru_cache(maxsize=512)
def strides(position: Position, unseen: Unseen) -> Sequence[Moves]:
    """The nearby strides, those that rearrange the piles least first.

    Piles are rearranged only for a card that could not go there without it.
    """
    offered: set[object] = set()
    found: list[Moves] = []
    for layout, way in islice(rearrangements(position), _NEAR_LAYOUTS):
        plays = [
            play
            for play in find_plays(layout, unseen_stock=unseen.stock)
            if _purpose(play) not in offered and (play.draws or is_progress(layout, play.move))
        ]
        offered.update(map(_purpose, plays))
        plays.sort(key=lambda play: (play.draws, play.move.target != "F"))
        found += [(*way, *play.moves) for play in plays]
    return found


def _purpose(play: Play) -> tuple[object, ...]:
    return play.card, play.move.source, play.move.target == "F"


def near_routes(start: Position, unseen: Unseen) -> Iterator[Moves]:
    """Routes from `start`, those with the fewest strides first, and then the fewest moves."""
    level: list[tuple[Moves, Position]] = [((), start)]
    met, room = {start.key()}, _NEAR_POSITIONS
    while level:
        reached = [
            ((*route, *stride), position, stride)
            for route, position in level
            for stride in strides(position, unseen)
        ]
        room -= len(level)
        level = []
        for route, position, stride in sorted(reached, key=lambda each: len(each[0])):
            after = after_moves(position, stride)
            if (key := after.key()) in met:
                continue
            met.add(key)
            if unseen.after(after) != unseen:
                yield route
            elif len(level) < room:
                level.append((route, after))


def first_route(position: Position, line: Sequence[Move], unseen: Unseen) -> Moves:
    """`line` as far as the first move that shows a new card."""
    for played, move in enumerate(line, 1):
        position = after_legal_move(position, move)
        if unseen.after(position) != unseen:
            return tuple(line[:played])
    return tuple(line)


def first_stride(position: Position, line: Sequence[Move]) -> Moves:
    """`line` as far as its first progress."""
    for played, move in enumerate(line, 1):
        if is_progress(position, move):
            return tuple(line[:played])
        position = after_legal_move(position, move)
    return tuple(line)


def without_play(start: Position, route: Moves, left_out: int, unseen: Unseen) -> Moves | None:
    """The route with one of its plays left out, or None if the others then cannot be made."""
    plays = split_into_plays(start, route)
    moves = tuple(move for play in plays[:left_out] for move in play.moves)
    position = after_moves(start, moves)
    for wanted in plays[left_out + 1 :]:
        if unseen.after(position) != unseen:
            return moves
        alike = [
            play
            for play in find_plays(position, unseen_stock=unseen.stock)
            if play.card == wanted.card and _purpose(play)[2:] == _purpose(wanted)[2:]
        ]
        if not alike:
            return None
        play = next((play for play in alike if play.move is wanted.move), alike[0])
        position, moves = after_moves(position, play.moves), (*moves, *play.moves)
    return moves if unseen.after(position) != unseen else None
