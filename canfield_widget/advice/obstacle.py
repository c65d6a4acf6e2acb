"""Why a lost game is lost."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..engine import DRAW, Card, Move, Position
from ..engine.arguments import number_between
from ..engine.hooks import Displayed
from ..engine.immutable import Immutable
from ..engine.limits import MAX_PASSES
from ..engine.plays import waste_stops
from ..engine.wording.phrases import card_symbol
from ..solver import decide_in_slices
from ..solver.slices import Result, Sliced, run_to_end
from ..solver.solving import checked_timeout
from .obstacle_facts import generous_facts
from .obstacle_search import Reach, finding_reach
from .obstacle_wording import Explainer, place_in_reserve

if TYPE_CHECKING:
    from ..drawing import Diagram
    from ..solver import Solution

DEFAULT_POSITIONS = 30_000
MOST_POSITIONS = 2_000_000
# Most lost games have fewer positions than this, and need nothing from the solver.
_FIRST_POSITIONS = 300
# The compiled solver takes about as long over this many nodes as the search here does over one.
_NODES_FOR_A_POSITION = 40


@dataclass(frozen=True, repr=False)
class Obstacle(Displayed, Immutable):
    """Why a position cannot be won, from `Solution.obstacle`. All that it says is proved.

    It displays as a diagram with its summary, and prints as the summary.

    Attributes:
        position: The lost position.
        card: The first reserve card that no line can free. None where the cause is another, or a
            limit was reached before the card was proved.
        headline: The cause, in one short sentence.
        reasons: More sentences: why each of the card's ways out is shut, or what else is proved.
        marked: The cards that those sentences name.
        moves: A line that goes as far as it can, and runs up against the obstacle.
    """

    position: Position
    card: Card | None
    headline: str
    reasons: tuple[str, ...]
    marked: tuple[Card, ...]
    moves: tuple[Move, ...]
    _consequence: str  # the headline as the end of a sentence about a losing play

    @property
    def summary(self) -> str:
        """The headline and the reasons, as one paragraph."""
        return " ".join((self.headline, *self.reasons))

    def diagram(self) -> Diagram:
        """The position with the named cards marked, and spread out where they would be hidden."""
        position = self.position
        in_view = {*position.reserve, *position.stock, *position.waste}
        in_view.update(*position.tableau, *(pile[-1:] for pile in position.foundations))
        reveal = ["reserve"]
        if not set(self.marked).isdisjoint(position.stock + position.waste):
            reveal += ["stock", "waste"]
        highlight = [card for card in self.marked if card in in_view]
        return position.diagram(highlight=highlight, reveal=reveal)

    def __repr__(self) -> str:
        return self.summary


def obstacle_of(solution: Solution, timeout: float | None, max_positions: int) -> Obstacle | None:
    deadline = time.perf_counter() + checked_timeout(timeout)
    most = number_between("max_positions", max_positions, 0, MOST_POSITIONS)
    if solution.verdict != "unwinnable":
        return None
    work = finding_obstacle(solution.position, most, lambda: time.perf_counter() >= deadline)
    return run_to_end(work)


def finding_obstacle(
    position: Position,
    max_positions: int = DEFAULT_POSITIONS,
    must_stop: Callable[[], bool] | None = None,
) -> Sliced[Obstacle]:
    """The obstacle of a position that is already proved lost. Under its limits it says less."""
    must_stop = must_stop or (lambda: False)
    nodes = max_positions * _NODES_FOR_A_POSITION
    reach = yield from finding_reach(position, min(max_positions, _FIRST_POSITIONS), must_stop)
    left, moves, is_least = reach.reserve, reach.moves, reach.is_complete
    passes = yield from _what_more_passes_do(position, nodes, must_stop)
    if not reach.is_complete and max_positions > _FIRST_POSITIONS and not must_stop():
        reach = yield from finding_reach(position, max_positions, must_stop)
        if reach.reserve <= left:
            left, moves, is_least = reach.reserve, reach.moves, is_least or reach.is_complete
    return _worded(position, reach, left, is_least, moves or _one_pass(position), passes)


def _what_more_passes_do(
    position: Position, nodes: int, must_stop: Callable[[], bool]
) -> Sliced[str]:
    """A sentence if the game could be won with more passes, and otherwise nothing."""
    passes = position.rules.passes
    if passes is None:
        return ""
    for more, words in ((passes + 1, "one more pass"), (None, "no limit on passes")):
        if more is None or more <= MAX_PASSES:
            easier = replace(position, rules=position.rules.replace(passes=more))
            if (yield from _until(must_stop, decide_in_slices(easier, nodes))) == "winnable":
                return f"With {words}, the game could be won."
    return ""


def _until(must_stop: Callable[[], bool], work: Sliced[Result]) -> Sliced[Result | None]:
    """The result of some work, or None if it had to stop first."""
    try:
        while not must_stop():
            next(work)
            yield
    except StopIteration as end:
        result: Result = end.value
        return result
    return None


def _one_pass(position: Position) -> tuple[Move, ...]:
    """Where no card can move, the draws that show it."""
    draws = {size: count for count, size, _ in reversed(list(waste_stops(position))) if size}
    return (DRAW,) * max(draws.values(), default=0)


def _worded(
    position: Position,
    reach: Reach,
    left: int,
    is_least: bool,
    moves: tuple[Move, ...],
    passes: str,
) -> Obstacle:
    """`moves` leave `left` cards in the reserve, and `is_least` says that no line leaves fewer."""
    kept = left if is_least else 0
    if reach.is_complete:
        explainer = Explainer(position, kept, reach.anywhere, reach.at_the_end)
    else:
        bound = generous_facts(position, kept)
        explainer = Explainer(position, kept, bound, bound)
    card = position.reserve[kept - 1] if kept else None
    if card:
        name = card_symbol(card)
        headline = f"The reserve's {place_in_reserve(position, kept)}, the {name}, "
        headline += "can never be freed."
        consequence = f"the reserve's {name} can never be freed"
        reasons = [*explainer.ways_out(), passes]
    else:
        never = [(card_symbol(card), why) for card, why in explainer.never_home()]
        reasons = [f"The {name} {why}, so it can never go home." for name, why in never]
        total = 52 * position.rules.decks
        most_home = f"no line sends more than {reach.most_home} of the {total} cards home"
        if passes:
            consequence = "the passes run out"
            reasons.insert(0, passes)
        elif never:
            consequence = f"the {never[0][0]} can never go home"
            reasons[0] = f"It {never[0][1]}."
        else:
            consequence = most_home if reach.is_complete else "no line wins"
        headline = f"{consequence[0].upper()}{consequence[1:]}."
        if reach.is_complete and consequence != most_home:
            reasons.append(f"N{most_home[1:]}.")
        if position.reserve and not left:
            reasons.append("The reserve can be emptied, but that is not enough.")
        if not reach.is_complete and (left or not (passes or never)):
            reasons.append("The search for a more exact cause reached its limit.")
    marked = tuple(dict.fromkeys(explainer.named))
    reasons = [reason for reason in reasons if reason]
    return Obstacle(position, card, headline, tuple(reasons), marked, moves, consequence)
