"""How the strong player chooses: the route after which most guesses can still be won.

It starts with the shortest route, which leaves the most choices for later. Usually that wins
every guess that can be won, and nothing else is tried. Otherwise another route can do better
only by winning a guess that was thrown away, so rivals are tried on those few first.

Effort is counted in verdicts and never in time, so the choice is the same on every machine.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..engine import DRAW, Observation, Position
from ..engine.observation import observe, stand_in
from ..engine.plays import split_into_plays
from ..engine.safe_moves import safe_moves_home
from ..engine.visibility import Unseen
from ..solver import Sliced, decide_in_slices, solve_in_slices
from .guesses import Guesses, having, is_deducible, unseen_of
from .routes import Moves, after_moves, first_route, near_routes, strides, without_play
from .strategy import rule_of_thumb


class Effort(NamedTuple):
    """How hard to think about one choice."""

    guesses: int = 120
    nodes_for_a_guess: int = 2000
    near_routes: int = 16
    solved_guesses: int = 4  # wins that are searched for, to find routes that are not near
    undecided: int = 60  # verdicts of "unknown", which cost ten times as much as others
    nodes_for_a_win: int = 500_000  # once every card is known


FULL_EFFORT = Effort()
LIGHT_EFFORT = Effort(12, 300, 3, 1, 6, 5000)  # for hints, while the solver is interpreted
_SEED = 2**64 + 1  # none that `odds` takes, so a review judges a choice on other guesses
_BATCH = 12
_STRIDES_TO_TRY = 8
# How much of the chance may go to spare a round of draws: early in the first pass, and at its end.
_EARLY_COST, _LATE_COST = 0.02, 0.1


def choose_line(observation: Observation, effort: Effort = FULL_EFFORT) -> Sliced[Moves]:
    """Moves that begin with the best stride, or none where nothing can make progress."""
    if safe := safe_moves_home(stand_in(observation)):
        return safe[:1]
    if None in observation.stock and is_free_to_look(observation):
        return (yield from _while_looking(observation, effort))
    route = yield from best_route(observation, effort)
    return route or rule_of_thumb(observation)  # with no win in sight, play what can be played


def is_free_to_look(observation: Observation) -> bool:
    """Whether a whole pass through the stock leaves everything as it was."""
    draw = observation.rules.draw
    unlimited = observation.rules.passes is None
    return unlimited and isinstance(draw, int) and len(observation.waste) % draw == 0


def best_route(observation: Observation, effort: Effort = FULL_EFFORT) -> Sliced[Moves]:
    """The route that wins most guesses, or none if no guess is won."""
    if is_deducible(observation):
        return (yield from _winning_stride(stand_in(observation), effort))
    contest = _Contest(_guesses(observation, effort), effort)
    routes = _likely_routes(observation)
    yield from contest.begin(next(routes, ()))
    for route in islice(routes, effort.near_routes):
        if contest.is_over:
            break
        yield from contest.challenge(route)
    solved: set[int] = set()
    while not contest.is_over and len(solved) < effort.solved_guesses:
        if (number := min(set(contest.missed) - solved, default=None)) is None:
            break
        solved.add(number)
        yield from contest.challenge((yield from _route_that_wins(contest.guesses, number)))
    return contest.best if contest.won else ()


def _guesses(observation: Observation, effort: Effort) -> Guesses:
    return Guesses(observation, effort.guesses, _SEED, effort.nodes_for_a_guess, is_balanced=True)


class _Contest:
    """The best route so far, the guesses that it wins, and those that only other routes win."""

    def __init__(self, guesses: Guesses, effort: Effort) -> None:
        self.guesses = guesses
        self.undecided_left = effort.undecided
        self.best: Moves = ()
        self.won: list[int] = []
        self.missed: list[int] = []
        # Among sampled guesses a lead of one is mostly luck, and the shorter route stays.
        self.lead_needed = 1 if guesses.is_exact else 2

    @property
    def is_over(self) -> bool:
        return len(self.missed) < self._lead() or self.undecided_left <= 0

    def _lead(self) -> int:
        return self.lead_needed if len(self.won) >= 2 * _BATCH else 1

    def _wins(self, line: Moves, numbers: Sequence[int]) -> Sliced[list[int]]:
        verdicts = yield from self.guesses.verdicts(line, numbers)
        self.undecided_left -= len(having("unknown", verdicts))
        return having("winnable", verdicts)

    def begin(self, route: Moves) -> Sliced[None]:
        """Try the first route. Where guesses are hard to decide, fewer of them are used."""
        self.best, kept_for_rivals = route, self.undecided_left * 2 // 3
        for batch in _batches(range(len(self.guesses)), 2 * _BATCH):
            won = (yield from self._wins(route, batch)) if route else []
            self.won += won
            self.missed += yield from self._wins((), [each for each in batch if each not in won])
            if self.undecided_left <= kept_for_rivals:
                break
        self.undecided_left = kept_for_rivals

    def challenge(self, route: Moves) -> Sliced[None]:
        """Let `route` take over if it wins more. It is dropped as soon as that is unlikely."""
        saved: list[int] = []
        for batch in _batches(self.missed, _BATCH):
            saved += yield from self._wins(route, batch)
            if not saved:
                return
        kept: list[int] = []
        lead = len(saved)
        for batch in _batches(self.won, _BATCH):
            if lead < self._lead():
                return
            wins = yield from self._wins(route, batch)
            kept += wins
            lead -= len(batch) - len(wins)
        if lead >= self._lead():
            winnable, self.best, self.won = {*self.won, *self.missed}, route, sorted(saved + kept)
            self.missed = sorted(winnable.difference(self.won))


def _batches(numbers: Sequence[int], size: int) -> Iterator[Sequence[int]]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def _likely_routes(observation: Observation) -> Iterator[Moves]:
    start, unseen = stand_in(observation), unseen_of(observation)
    # With limited passes a card that is passed may be gone for good, so shortest is not safest.
    if observation.rules.passes and (route := _route_by_rules_of_thumb(start, unseen)):
        yield route
    yield from near_routes(start, unseen)


def _route_by_rules_of_thumb(position: Position, unseen: Unseen) -> Moves:
    route: Moves = ()
    while line := rule_of_thumb(observe(position, unseen, route)):
        moves = first_route(position, line, unseen)
        position, route = after_moves(position, moves), route + moves
        if unseen.after(position) != unseen:
            return route
    return ()


def _route_that_wins(guesses: Guesses, number: int) -> Sliced[Moves]:
    """A route that wins this guess, without the plays that it can spare."""
    position = guesses.position(number)
    solution = yield from solve_in_slices(position, None, guesses.max_nodes, shorten=False)
    route = first_route(position, solution.moves, guesses.unseen)
    for left_out in reversed(range(len(split_into_plays(position, route)) - 1)):
        shorter = without_play(guesses.start, route, left_out, guesses.unseen)
        if shorter and having("winnable", (yield from guesses.verdicts(shorter, [number]))):
            route = shorter
    return route


def _winning_stride(position: Position, effort: Effort) -> Sliced[Moves]:
    """With every card known: the nearest stride that keeps the win, if one is found."""
    nearest = sorted(strides(position, Unseen(0, 0)), key=len)
    for stride in nearest[:_STRIDES_TO_TRY]:
        after = after_moves(position, stride)
        if (yield from decide_in_slices(after, effort.nodes_for_a_guess)) == "winnable":
            return stride
    solution = yield from solve_in_slices(position, None, effort.nodes_for_a_win, shorten=False)
    return solution.moves if solution.verdict == "winnable" else ()


def _while_looking(observation: Observation, effort: Effort) -> Sliced[Moves]:
    """Go on through the unseen stock, unless the only card that plays so far has just come up.

    Passing that card would mean a whole round of draws to come back to it.
    """
    plays = [play for play in observation.plays() if play.card]
    earlier = stand_in(observation).plays()
    if not plays or any(play.move.source != "W" for play in plays):
        return (DRAW,)
    if any(play.card in observation.waste[:-1] for play in earlier):
        return (DRAW,)
    guesses = _guesses(observation, effort)
    is_late = len(observation.stock) <= 2 * observation.rules.draw_on(1)
    thrown_away = 0
    for batch in _batches(range(len(guesses)), _BATCH):
        won = having("winnable", (yield from guesses.verdicts(plays[0].moves, batch)))
        rest = yield from guesses.verdicts((), [each for each in batch if each not in won])
        thrown_away += len(having("winnable", rest))
        if thrown_away > (_LATE_COST if is_late else _EARLY_COST) * len(guesses):
            return (DRAW,)
    return plays[0].moves
