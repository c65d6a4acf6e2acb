"""Lines that a player can commit to without knowing the hidden cards.

A *stride* is the moves up to the next progress: any moves between piles and any draws, and then
a card that goes home or leaves the reserve or the waste. A draw that shows new cards is a stride
too. A *route* is the strides up to the next card that has not been seen. Nothing is learnt on
the way, so a route can be chosen as a whole. All of this is on masked tables.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

from ..engine import Move, Play, Position
from ..engine.cards import BLANK
from ..engine.legality import is_legal
from ..engine.plays import find_plays, moved_card, split_into_plays
from ..engine.position import after_legal_move, after_moves
from ..engine.status import is_progress, rearrangements

Moves: TypeAlias = tuple[Move, ...]

_NEAR_LAYOUTS = 6
_NEAR_POSITIONS = 40


def shows_a_card(before: Position, after: Position) -> bool:
    """Whether the move between two masked tables turns up an unknown card."""
    if len(after.waste) > len(before.waste):
        return BLANK in after.waste[len(before.waste) :]
    if len(after.reserve) < len(before.reserve):
        return BLANK in before.reserve[-2:]
    return len(after.waste) < len(before.waste) and BLANK in after.waste[-1:]


def changes_nothing(table: Position, play: Play) -> bool:
    """Whether a play only moves cards to another pile, from which they can move back."""
    move = play.move
    if play.draws or is_progress(table, move):
        return False
    return is_legal(after_legal_move(table, move), Move(move.target, move.source, move.count))


def outcome(table: Position, line: Sequence[Move]) -> tuple[Position, bool]:
    """The table after a line, and whether its last move turns up an unknown card."""
    before = after_moves(table, line[:-1])
    after = after_moves(before, line[-1:])
    return after, shows_a_card(before, after)


@lru_cache(maxsize=512)
def strides(position: Position) -> Sequence[Moves]:
    """The nearby strides, those that rearrange the piles least first.

    Piles are rearranged only for a card that could not go there without it.
    """
    offered: set[object] = set()
    found: list[Moves] = []
    for layout, way in islice(rearrangements(position), _NEAR_LAYOUTS):
        plays = [
            play
            for play in find_plays(layout)
            if _purpose(play) not in offered and (play.draws or is_progress(layout, play.move))
        ]
        offered.update(map(_purpose, plays))
        plays.sort(key=lambda play: (play.draws, play.move.target != "F"))
        found += [(*way, *play.moves) for play in plays]
    return found


def _purpose(play: Play) -> tuple[object, ...]:
    return play.card, play.move.source, play.move.target == "F"


def near_routes(start: Position) -> Iterator[Moves]:
    """Routes from `start`, those with the fewest strides first, and then the fewest moves."""
    level: list[tuple[Moves, Position]] = [((), start)]
    met, room = {start.key()}, _NEAR_POSITIONS
    while level:
        reached = [
            ((*route, *stride), position, stride)
            for route, position in level
            for stride in strides(position)
        ]
        room -= len(level)
        level = []
        for route, position, stride in sorted(reached, key=lambda each: len(each[0])):
            after, is_route = outcome(position, stride)
            if (key := after.key()) in met:
                continue
            met.add(key)
            if is_route:
                yield route
            elif len(level) < room:
                level.append((route, after))


def first_route(table: Position, line: Sequence[Move]) -> Moves:
    """`line` as far as the first move that shows a new card. It has none if it needs one sooner."""
    for played, move in enumerate(line, 1):
        if not is_legal(table, move) or (not move.is_draw and moved_card(table, move) is BLANK):
            return ()
        before, table = table, after_legal_move(table, move)
        if shows_a_card(before, table):
            return tuple(line[:played])
    return tuple(line)


def first_stride(position: Position, line: Sequence[Move]) -> Moves:
    """`line` as far as its first progress."""
    for played, move in enumerate(line, 1):
        if is_progress(position, move):
            return tuple(line[:played])
        position = after_legal_move(position, move)
    return tuple(line)


def without_play(start: Position, route: Moves, left_out: int) -> Moves | None:
    """The route with one of its plays left out, or None if the others then cannot be made."""
    plays = split_into_plays(start, route)
    moves = tuple(move for play in plays[:left_out] for move in play.moves)
    position, is_route = outcome(start, moves)
    for wanted in plays[left_out + 1 :]:
        if is_route:
            return moves
        alike = [
            play
            for play in find_plays(position)
            if play.card == wanted.card and _purpose(play)[2:] == _purpose(wanted)[2:]
        ]
        if not alike:
            return None
        play = next((play for play in alike if play.move is wanted.move), alike[0])
        (position, is_route), moves = outcome(position, play.moves), (*moves, *play.moves)
    return moves if is_route else None
