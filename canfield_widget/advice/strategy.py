"""Rules of thumb, which see only what a player has seen.

Each plan ends in progress, and what is left of the best plan is still a plan after its first
move. So following the advice, asked for afresh at every move, never goes round in a circle.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import islice
from typing import NamedTuple

from ..engine import DRAW, SUITS, Card, Move, Observation, Position
from ..engine.status import MOST_LAYOUTS, draw_cycle, is_progress, shuffles

_USUAL_SHUFFLES = 1


class Aim(IntEnum):
    """What a plan is for, least urgent first."""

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


class Plan(NamedTuple):
    aim: Aim
    moves: tuple[Move, ...]


def best_plan(observation: Observation) -> Plan | None:
    """The most urgent plan, or None where nothing can make progress."""
    plans = [Plan(Aim.SEE_STOCK, (DRAW,))] if None in observation.stock else []
    # Without a history the stock may be unseen for ever, so waiting to see it would never end.
    waits_for_stock = bool(observation.moves)
    unseen_stock = observation.stock.count(None)
    most_urgent = Aim.PLAY_RESERVE if observation.reserve else Aim.GO_HOME
    for layout, way in islice(shuffles(observation._unshuffled), MOST_LAYOUTS):
        if plans and len(way) > _USUAL_SHUFFLES:
            break
        draws_too = not way or not plans
        for plan in _plans(layout, way, unseen_stock if draws_too else None):
            if plan.aim is most_urgent:
                return plan
            hurried = plan.aim is Aim.SHIFT_STOCK and not waits_for_stock
            plans.append(plan._replace(aim=Aim.CLEAR_WASTE) if hurried else plan)
    return max(plans, key=lambda plan: (plan.aim, -len(plan.moves)), default=None)


def _plans(layout: Position, way: tuple[Move, ...], unseen_stock: int | None) -> Iterator[Plan]:
    """Progress that can be made from `layout`: at once, and then through the known stock."""
    for move in layout._legal_moves():
        if is_progress(layout, move):
            yield Plan(aim_of(layout, move), (*way, move))
    if unseen_stock is None:
        return
    for draws, drawn in enumerate(draw_cycle(layout)):
        if len(drawn.stock) < unseen_stock:
            return
        for move in drawn._legal_moves() if draws else ():
            if move.source == "W":
                aim = aim_of(drawn, move)
                if layout.rules.passes:  # draws are spent for good, so play what is here first
                    aim = min(aim, Aim.DRAW_ON)
                yield Plan(aim, (*way, *[DRAW] * draws, move))


def aim_of(position: Position, move: Move) -> Aim:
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
    after = position._after(move)
    follow_ups = after._legal_moves()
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
