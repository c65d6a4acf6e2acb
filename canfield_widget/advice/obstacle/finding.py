"""Why a lost game is lost."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from ...engine import DRAW, Card, Move, Position
from ...engine.arguments import number_between
from ...engine.hooks import Displayed, hook
from ...engine.immutable import Immutable
from ...engine.limits import MAX_PASSES
from ...engine.plays import waste_stops
from ...engine.wording.phrases import card_symbol, sentence
from ...solver import decide_in_slices, freeing_in_slices
from ...solver.slices import Sliced, run_to_end
from ..deadlines import MustStop, deadline, never, until
from .facts import generous_facts
from .search import Reach, finding_reach
from .wording import Explainer, place_in_reserve

if TYPE_CHECKING:
    from ...drawing import Diagram
    from ...solver import Solution

DEFAULT_POSITIONS = 30_000
MOST_POSITIONS = 1_000_000
# Most lost games have fewer positions than this, and need nothing from the solver.
_FIRST_POSITIONS = 300
# The solver's limit, for each position allowed here. Its nodes cost far less.
_NODES_FOR_A_POSITION = 100
# More passes that win are found quickly, if at all.
_NODES_FOR_MORE_PASSES = 50_000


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
        named_cards: The cards that the summary names.
        moves: A line that goes as far as it can, and runs up against the obstacle.
    """

    position: Position
    card: Card | None
    headline: str
    reasons: tuple[str, ...]
    named_cards: tuple[Card, ...]
    moves: tuple[Move, ...]
    _consequence: str  # the headline as the end of a sentence about a losing play

    @property
    def summary(self) -> str:
        """The headline and the reasons, as one paragraph."""
        return " ".join((self.headline, *self.reasons))

    def diagram(self) -> Diagram:
        """The position with the named cards marked, and spread out where they would be hidden."""
        diagram: Diagram = hook("ObstacleDiagram")(self)
        return diagram

    def __repr__(self) -> str:
        return self.summary


class _Words(NamedTuple):
    headline: str
    reasons: list[str]
    consequence: str


def blocked_index(obstacle: Obstacle) -> int | None:
    """Where its card lies, from the bottom of the reserve. With two decks, a twin may lie above."""
    if obstacle.card is None:
        return None
    return len(reduce(Position.after, obstacle.moves, obstacle.position).reserve) - 1


def obstacle_of(solution: Solution, timeout: float | None, max_positions: int) -> Obstacle | None:
    is_late = deadline(timeout)
    most = number_between("max_positions", max_positions, 0, MOST_POSITIONS)
    if solution.verdict != "unwinnable":
        return None
    return run_to_end(finding_obstacle(solution.position, most, is_late))


def finding_obstacle(
    position: Position,
    max_positions: int = DEFAULT_POSITIONS,
    must_stop: MustStop = never,
) -> Sliced[Obstacle]:
    """The obstacle of a position that is already proved lost. Under its limits it says less."""
    nodes = max_positions * _NODES_FOR_A_POSITION
    reach = yield from finding_reach(position, min(max_positions, _FIRST_POSITIONS), must_stop)
    left, moves, is_least = reach.reserve, reach.moves, reach.is_complete
    if not is_least:
        left, moves, is_least = yield from _asking_the_solver(position, reach, nodes, must_stop)
    passes = yield from _what_more_passes_do(
        position, min(nodes, _NODES_FOR_MORE_PASSES), must_stop
    )
    if not reach.is_complete and max_positions > _FIRST_POSITIONS and not must_stop():
        reach = yield from finding_reach(position, max_positions, must_stop)
        if reach.reserve <= left:  # its line is the shorter
            left, moves, is_least = reach.reserve, reach.moves, is_least or reach.is_complete

    kept = left if is_least else 0
    bound = None if reach.is_complete else generous_facts(position, kept)
    explainer = Explainer(position, kept, bound or reach.anywhere, bound or reach.at_the_end)
    if kept:
        words = _stuck_card(position, kept, explainer)
        reasons = (*words.reasons, *passes)
    else:
        words = _other_cause(position, reach, left, explainer, bool(passes))
        reasons = (*passes, *words.reasons)
    card = position.reserve[kept - 1] if kept else None
    named, moves = tuple(dict.fromkeys(explainer.named)), moves or _one_pass(position)
    return Obstacle(position, card, words.headline, reasons, named, moves, words.consequence)


def _asking_the_solver(
    position: Position, reach: Reach, nodes: int, must_stop: MustStop
) -> Sliced[tuple[int, tuple[Move, ...], bool]]:
    """The smallest reserve found, the line to it, and whether it is proved to be the smallest.

    The solver says nothing of why, but it can rule out far larger games than the search here.
    """
    left, moves = reach.reserve, reach.moves
    while left:
        freeing = freeing_in_slices(position, len(position.reserve) - left + 1, nodes)
        verdict, line = (yield from until(must_stop, freeing)) or ("unknown", ())
        if verdict != "winnable":
            return left, moves, verdict == "unwinnable"
        moves = tuple(line)
        left = len(reduce(Position.after, moves, position).reserve)
    return left, moves, True


def _what_more_passes_do(position: Position, nodes: int, must_stop: MustStop) -> Sliced[list[str]]:
    """A sentence if the game could be won with more passes, and otherwise nothing."""
    passes = position.rules.passes
    if passes is None:
        return []
    for more, words in ((passes + 1, "one more pass"), (None, "no limit on passes")):
        if more is None or more <= MAX_PASSES:
            easier = replace(position, rules=position.rules.replace(passes=more))
            if (yield from until(must_stop, decide_in_slices(easier, nodes))) == "winnable":
                return [f"With {words}, the game could be won."]
    return []


def _one_pass(position: Position) -> tuple[Move, ...]:
    """Where no card can move, the draws that show it."""
    draws = {size: count for count, size, _ in reversed(list(waste_stops(position))) if size}
    return (DRAW,) * max(draws.values(), default=0)


def _stuck_card(position: Position, kept: int, explainer: Explainer) -> _Words:
    name = card_symbol(position.reserve[kept - 1])
    headline = f"The reserve's {place_in_reserve(position, kept)}, the {name}, can never be freed."
    return _Words(headline, explainer.ways_out(), f"the reserve's {name} can never be freed")


def _other_cause(
    position: Position, reach: Reach, left: int, explainer: Explainer, needs_passes: bool
) -> _Words:
    """The most specific cause that is proved, where no reserve card is proved to be stuck."""
    stranded = [(card_symbol(card), why) for card, why in explainer.never_home()]
    reasons = [f"The {name} {why}, so it can never go home." for name, why in stranded]
    total = 52 * position.rules.decks
    most_home = f"no line sends more than {reach.most_home} of the {total} cards home"
    if needs_passes:
        cause = "the passes run out"
    elif stranded:
        name, why = stranded[0]
        cause, reasons[0] = f"the {name} can never go home", f"It {why}."
    else:
        cause = most_home if reach.is_complete else "no line wins"
    if reach.is_complete and cause != most_home:
        reasons.append(sentence(most_home))
    headline = sentence(cause)
    if position.reserve and not left:
        reasons.append("The reserve can be emptied, but that is not enough.")
        cause += ", even by emptying the reserve" * cause.startswith("no line")
    if not reach.is_complete and (left or not (needs_passes or stranded)):
        reasons.append("The search for a more exact cause reached its limit.")
    return _Words(headline, reasons, cause)
