"""Rules of thumb, which see only what a player has seen.

Each option ends in progress, and what is left of the best option is still an option after its
first move. So following the advice, asked for afresh at every move, never goes round in a circle.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import islice
from typing import NamedTuple

from ..engine import DRAW, SUITS, Card, Move, Position
from ..engine.cards import BLANK
from ..engine.plays import find_plays
from ..engine.position import after_legal_move, after_moves
from ..engine.status import MOST_LAYOUTS, is_progress, rearrangements
from .routes import Moves

_USUAL_REARRANGEMENTS = 1


class Aim(IntEnum):
    """What an option is for, least urgent first."""

    GO_HOME_EARLY = auto()
    SHIFT_STOCK = auto()
    DRAW_ON = auto()
    SEE_STOCK = auto()
    CLEAR_WASTE = auto()
    FEED_FOUNDATION = auto()
    GO_HOME = auto()
    PREPARE_RESERVE = auto()
    OPEN_SPACE = auto()
    PLAY_RESERVE = auto()


class _Option(NamedTuple):
    aim: Aim
    moves: Moves


def rule_of_thumb(table: Position, waits_for_stock: bool) -> Moves:
    """The moves up to the most urgent progress, or none where nothing can make progress.

    A bare position never remembers its stock, so only a player with a past `waits_for_stock`.
    """
    options = [_Option(Aim.SEE_STOCK, (DRAW,))] if BLANK in table.stock else []
    if not options and BLANK in table.waste:
        options = [_Option(Aim.SEE_STOCK, play.moves) for play in table.plays() if not play.card]
    most_urgent = Aim.PLAY_RESERVE if table.reserve else Aim.GO_HOME
    for layout, way in islice(rearrangements(table), MOST_LAYOUTS):
        if options and len(way) > _USUAL_REARRANGEMENTS:
            break
        for aim, moves in _options(layout, may_draw=not way or not options):
            if aim is most_urgent:
                return (*way, *moves)
            is_hurried = aim is Aim.SHIFT_STOCK and not waits_for_stock
            options.append(_Option(Aim.CLEAR_WASTE if is_hurried else aim, (*way, *moves)))
    best = max(options, key=lambda option: (option.aim, -len(option.moves)), default=None)
    return best.moves if best else ()


def _options(layout: Position, may_draw: bool) -> Iterator[_Option]:
    """Progress that can be made from `layout`: at once, and then through the known stock."""
    for play in find_plays(layout, every_pass=True):
        if not play.draws and is_progress(layout, play.move):
            yield _Option(_aim_of(layout, play.move), play.moves)
        elif play.draws and play.card and may_draw:
            aim = _aim_of(after_moves(layout, play.moves[:-1]), play.move)
            if layout.rules.passes:  # draws are spent for good, so play what is here first
                aim = min(aim, Aim.DRAW_ON)
            yield _Option(aim, play.moves)


def _aim_of(position: Position, move: Move) -> Aim:
    """What a move that makes progress achieves."""
    if move.source == "R":
        return Aim.PLAY_RESERVE
    if _opens_space(position, move):
        return Aim.OPEN_SPACE
    if move.target == "F":
        if not _may_hold_a_run(position, position.pile(move.source)[-1]):
            return Aim.GO_HOME
        if move.source != "W":
            return Aim.GO_HOME_EARLY
        return Aim.GO_HOME if position.rules.passes else Aim.SHIFT_STOCK
    after = after_legal_move(position, move)
    follow_ups = after.legal_moves()
    if any(then.source == "R" or _opens_space(after, then) for then in follow_ups):
        return Aim.PREPARE_RESERVE
    if any(then.source == "W" and then.target == "F" for then in follow_ups):
        return Aim.FEED_FOUNDATION
    if not position.reserve or position.rules.passes:
        return Aim.CLEAR_WASTE
    return Aim.SHIFT_STOCK


def _may_hold_a_run(position: Position, card: Card) -> bool:
    """Whether the other colour is so far behind that `card` may be wanted in the tableau."""
    rules = position.rules
    slowest = min(
        len(pile)
        for slot, pile in enumerate(position.foundations)
        if (SUITS[slot // rules.decks] in "HD") != card.is_red
    )
    return rules.build != "suit" and (card.rank - position.base_rank) % 13 > slowest + 1


def _opens_space(position: Position, move: Move) -> bool:
    """Whether `move` makes one more space for the reserve to fill."""
    if not position.reserve or move.source[0] != "T":
        return False
    whole_pile = move.count == len(position.pile(move.source))
    return whole_pile and (move.target == "F" or bool(position.pile(move.target)))
