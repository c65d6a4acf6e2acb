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
from ..engine.observation import observe, stand_in, unseen_of
from ..engine.plays import draws_come_round, split_into_plays
from ..engine.safe_moves import safe_moves_home
from ..engine.visibility import Unseen
from ..solver import Limit, Sliced, decide_in_slices, solve_in_slices
from .guesses import Guesses, having, is_deducible
from .routes import Moves, after_moves, first_route, near_routes, strides, without_play
from .rules_of_thumb import rule_of_thumb


class Effort(NamedTuple):
    """How hard to think about one choice."""

    guesses: int = 120
    nodes_for_a_guess: int = 2000
    near_routes: int = 9
    solved_guesses: int = 24
    undecided: int = 200  # verdicts of "unknown", which cost the most
    nodes_for_a_win: int = 500_000  # once every card is known


FULL_EFFORT = Effort()
# For hints while the solver is interpreted, and so about a hundred times slower.
LIGHT_EFFORT = Effort(12, 300, near_routes=3, solved_guesses=1, undecided=8, nodes_for_a_win=50_000)
_SEED = 2**64 + 1  # none that `odds` takes, so a review judges a choice on other guesses
_WORTH = {"winnable": 1.0, "unknown": 0.5, "unwinnable": 0.0}
_BATCH = 12
_STRIDES_TO_TRY = 8
# How much of the chance may go to spare a round of draws: early in the first pass, and at its end.
_EARLY_COST, _LATE_COST = 0.02, 0.1


def choose_line(observation: Observation, effort: Effort = FULL_EFFORT) -> Sliced[Moves]:
    """Moves that begin with the best stride, or none where nothing can make progress."""
    if safe := safe_moves_home(stand_in(observation)):
        return safe[:1]
    if None in observation.stock and draws_come_round(observation):
        return (yield from _while_looking(observation, effort))
    route = yield from best_route(observation, effort)
    return route or rule_of_thumb(observation)  # with no win in sight, play what can be played


def best_route(observation: Observation, effort: Effort = FULL_EFFORT) -> Sliced[Moves]:
    """The route that wins most guesses, or none if no guess is won."""
    if is_deducible(observation):
        return (yield from _winning_stride(stand_in(observation), effort))
    # With limited passes every draw is a choice, so each gets less thought.
    undecided = effort.undecided // (5 if observation.rules.passes else 1)
    contest = _Contest(_guesses(observation, effort), undecided)
    routes = _likely_routes(observation)
    yield from contest.begin(next(routes, ()))
    for route in islice(routes, 0 if contest.is_over else effort.near_routes):
        yield from contest.challenge(route)
        if contest.is_over:
            break
    # Searching a guess that was thrown away finds routes that are not near. The more there is
    # to gain, the more are searched.
    solved: list[int] = []
    while not contest.is_over and len(solved) < min(1 + contest.room / 2, effort.solved_guesses):
        untried = [number for number in contest.missed() if number not in solved]
        if not untried:
            break
        solved.append(untried[0])
        yield from contest.challenge_with_win(untried[0])
    return contest.best if any(contest.worth.values()) else ()


def _guesses(observation: Observation, effort: Effort) -> Guesses:
    return Guesses(observation, effort.guesses, _SEED, effort.nodes_for_a_guess, is_balanced=True)


class _Contest:
    """The best route so far, what each guess is worth after it, and the most it could be worth."""

    def __init__(self, guesses: Guesses, undecided: int) -> None:
        self.guesses = guesses
        self.undecided_left = undecided
        self.best: Moves = ()
        self.tried: set[object] = set()
        self.worth: dict[int, float] = {}
        self.ceiling: dict[int, float] = {}

    def missed(self) -> list[int]:
        """The guesses on which another route might do better, the plainest losses first."""
        missed = [number for number in self.worth if self.worth[number] < self.ceiling[number]]
        return sorted(missed, key=lambda number: self.worth[number] - self.ceiling[number])

    @property
    def room(self) -> float:
        """The most that any other route could gain."""
        return sum(self.ceiling.values()) - sum(self.worth.values())

    @property
    def is_over(self) -> bool:
        return self.room < self._lead_needed() or self.undecided_left <= 0

    def _lead_needed(self) -> float:
        """Among many sampled guesses a small lead is mostly luck, and the shorter route stays."""
        return 1 if self.guesses.is_exact or sum(self.worth.values()) < 2 * _BATCH else 1.5

    def _worth(self, line: Moves, numbers: Sequence[int]) -> Sliced[dict[int, float]]:
        verdicts = yield from self.guesses.verdicts(line, numbers)
        self.undecided_left -= len(having("unknown", verdicts))
        return {number: _WORTH[verdict] for number, verdict in verdicts.items()}

    def begin(self, route: Moves) -> Sliced[None]:
        """Try the first route. Where guesses are hard to decide, fewer of them are used."""
        self.best, kept_for_rivals = route, self.undecided_left * 2 // 3
        for batch in _batches(range(len(self.guesses)), 2 * _BATCH):
            worth = (yield from self._worth(route, batch)) if route else dict.fromkeys(batch, 0.0)
            now = yield from self._worth((), [number for number in batch if worth[number] < 1])
            self.worth |= worth
            self.ceiling |= {number: max(worth[number], now.get(number, 0)) for number in batch}
            if self.undecided_left <= kept_for_rivals:
                break
        self.undecided_left = kept_for_rivals

    def challenge(self, route: Moves) -> Sliced[None]:
        """Let `route` take over if it is worth more. It is dropped once that is unlikely."""
        if self.is_over or not self._is_new(route):
            return
        worth = dict(self.worth)

        def lead() -> float:
            return sum(worth.values()) - sum(self.worth.values())

        missed = self.missed()
        for batch in _batches(missed, _BATCH):
            worth |= yield from self._worth(route, batch)
            if lead() < 1:
                return
        won = [number for number in worth if self.worth[number] == 1]
        for batch in _batches(won, _BATCH):
            if lead() < self._lead_needed():
                return
            worth |= yield from self._worth(route, batch)
        if lead() >= self._lead_needed():
            self.best, self.worth = route, worth
            self.ceiling = {number: max(worth[number], self.ceiling[number]) for number in worth}

    def _is_new(self, route: Moves) -> bool:
        outcome = after_moves(self.guesses.start, route).key()
        is_new = outcome not in self.tried
        self.tried.add(outcome)
        return is_new

    def challenge_with_win(self, number: int) -> Sliced[None]:
        """Try the route of a win of this guess, and first that route without what it can spare."""
        start, unseen = self.guesses.start, self.guesses.unseen
        position, nodes = self.guesses.position(number), 4 * self.guesses.max_nodes
        solution = yield from solve_in_slices(position, Limit(nodes=nodes), shorten=False)
        whole = route = first_route(position, solution.moves, unseen)
        if solution.verdict != "winnable" or after_moves(start, route).key() in self.tried:
            return
        for left_out in reversed(range(len(split_into_plays(start, route)) - 1)):
            shorter = without_play(start, route, left_out, unseen)
            if shorter and (yield from self._worth(shorter, [number]))[number] == 1:
                route = shorter
        yield from self.challenge(route)
        yield from self.challenge(whole)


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


def _winning_stride(position: Position, effort: Effort) -> Sliced[Moves]:
    """With every card known: the nearest stride that keeps the win, if one is found."""
    nearest = sorted(strides(position, Unseen(0, 0)), key=len)
    for stride in nearest[:_STRIDES_TO_TRY]:
        after = after_moves(position, stride)
        if (yield from decide_in_slices(after, effort.nodes_for_a_guess)) == "winnable":
            return stride
    solution = yield from solve_in_slices(
        position, Limit(nodes=effort.nodes_for_a_win), shorten=False
    )
    return solution.moves if solution.verdict == "winnable" else ()


def _while_looking(observation: Observation, effort: Effort) -> Sliced[Moves]:
    """Go on through the unseen stock, unless the only card that plays so far has just come up.

    Passing that card would mean a whole round of draws to come back to it.
    """
    plays = [play for play in observation.plays() if play.card]
    if not plays or any(play.move.source != "W" for play in plays):
        return (DRAW,)
    if any(play.card in observation.waste[:-1] for play in stand_in(observation).plays()):
        return (DRAW,)  # a card that was passed plays too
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
