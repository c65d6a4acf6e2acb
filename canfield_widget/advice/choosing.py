"""How the strong player chooses: the route after which most guesses can still be won.

It starts with the shortest route, which leaves the most choices for later. Usually that wins
every guess that can be won, and nothing else is tried. Otherwise another route can do better
only by winning a guess that was thrown away, so rivals are tried on those few first.

Effort is counted in verdicts and never in time, so the choice is the same on every machine.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..engine import DRAW, Position, as_position
from ..engine.cards import BLANK
from ..engine.legality import moves_of_card
from ..engine.plays import draws_come_round, split_into_plays
from ..engine.position import after_moves, table_moves_of
from ..engine.safe_moves import safe_moves_home
from ..engine.talon import cards_in_reach
from ..solver import (
    Limit,
    Sliced,
    Verdict,
    decide_in_slices,
    decide_roots,
    guessed_position,
    guessed_roots,
    solve_in_slices,
)
from .guesses import Sampling, estimate, guesses_at, having, is_deducible
from .routes import Moves, first_route, first_stride, near_routes, outcome, strides, without_play
from .rules_of_thumb import rule_of_thumb


class Effort(NamedTuple):
    """How hard to think about one choice."""

    guesses: int = 120
    nodes_for_a_guess: int = 2000
    near_routes: int = 9
    solved_guesses: int = 24
    undecided: int = 200  # verdicts of "unknown", which cost the most
    nodes_for_a_win: int = 500_000  # once every card is known
    heeds_the_odds: bool = False


FULL_EFFORT = Effort()
HINT_EFFORT = Effort(heeds_the_odds=True)
# For a board's hints while the solver is interpreted, and so about a hundred times slower.
LIGHT_EFFORT = Effort(12, 300, near_routes=3, solved_guesses=1, undecided=8, nodes_for_a_win=50_000)
_SEED = 2**64 + 1  # none that `odds` takes, so a review judges a choice on other guesses
_WORTH = {"winnable": 1.0, "unknown": 0.5, "unwinnable": 0.0}
_BATCH = 12
_STRIDES_TO_TRY = 8
# How much of the chance may go to spare a round of draws: early in the first pass, and at its end.
_EARLY_COST, _LATE_COST = 0.02, 0.1
# A play is as good as another if its chance is within this much, and clearly worse beyond the next.
AS_GOOD, CLEARLY_WORSE = 0.05, 0.1
_FIRST_LOOK = 50  # guesses


def choose_line(table: Position, effort: Effort = FULL_EFFORT) -> Sliced[Moves]:
    """Moves that begin with the best stride, or none where nothing can make progress."""
    if safe := safe_moves_home(table):
        return safe[:1]
    if BLANK in table.stock and draws_come_round(table):
        line = yield from _while_looking(table, effort)
    else:  # with no win in sight, play what can be played
        line = (yield from best_route(table, effort)) or rule_of_thumb(table, False)
    route = first_route(table, line) if effort.heeds_the_odds else ()
    if route and not (yield from _is_plainly_best(table, route, effort)):
        return (yield from clearly_better(table, route, strides(table))) or line
    return line


def _is_plainly_best(table: Position, line: Moves, effort: Effort) -> Sliced[bool]:
    """Whether the verdicts that chose a line show that it gives up next to nothing."""
    if line == (DRAW,) and draws_come_round(table):
        return True
    guesses = _Guesses(table, effort)
    after = yield from guesses.verdicts(line, range(min(len(guesses), 2 * _FIRST_LOOK)))
    now = yield from guesses.verdicts((), [n for n in after if after[n] != "winnable"])
    wins = len(having("winnable", after))
    # A guess that is open both before and after has seldom been lost in between.
    doubt = sum((_WORTH[now[n]] - _WORTH[after[n]]) or _WORTH[now[n]] / 4 for n in now)
    return doubt <= min(AS_GOOD / 2 * len(after), wins / 4)


def clearly_better(table: Position, line: Moves, rivals: Iterable[Moves]) -> Sliced[Moves]:
    """The rival with the best figure in `odds`, if that is clearly above the figure of `line`."""
    end = after_moves(table, first_stride(table, line))
    for first in (_FIRST_LOOK, None):
        own = yield from estimate(end, first=first)
        if own.bounds[1] > 1 - AS_GOOD / 2 and own.chance is None:
            return ()
        # No rival does better than the table as it stands.
        now = yield from estimate(table, settled=having("winnable", own.verdicts), first=first)
        if now.likeliest <= own.likeliest or (not first and not own.falls_short_of(now, AS_GOOD)):
            return ()
    figures = {}
    for rival in rivals:
        figures[rival] = yield from estimate(after_moves(table, rival))
    better = [rival for rival in figures if own.falls_short_of(figures[rival], CLEARLY_WORSE)]
    return max(better, key=lambda rival: figures[rival].likeliest, default=())


def best_route(table: Position, effort: Effort = FULL_EFFORT) -> Sliced[Moves]:
    """The route that wins most guesses, or none if no guess is won."""
    if is_deducible(table):
        return (yield from _winning_stride(as_position(table), effort))
    # With limited passes every draw is a choice, so each gets less thought.
    undecided = effort.undecided // (5 if table.rules.passes else 1)
    contest = _Contest(_Guesses(table, effort), undecided)
    routes = _likely_routes(table)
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


class _Guesses:
    """The player's own guesses at a table, each with a quick verdict after any line."""

    def __init__(self, table: Position, effort: Effort) -> None:
        self.start, self._count, self.max_nodes = table, effort.guesses, effort.nodes_for_a_guess
        sampling = Sampling(effort.guesses, _SEED)
        self._orders, self.is_exact = guesses_at(table, sampling, is_balanced=True)

    def __len__(self) -> int:
        return len(self._orders)

    def position(self, number: int) -> Position:
        return guessed_position(self.start, self._orders[number])

    def verdicts(self, line: Moves, numbers: Iterable[int]) -> Sliced[dict[int, Verdict]]:
        numbers, end = list(numbers), after_moves(self.start, line)
        known = _remembered(end, self._count, self.max_nodes)
        if new := [number for number in numbers if number not in known]:
            roots = guessed_roots(end, [self._orders[number] for number in new])
            found, _ = yield from decide_roots(end.rules, roots, self.max_nodes)
            known.update(zip(new, found, strict=True))
            yield
        return {number: known[number] for number in numbers}


@lru_cache(maxsize=256)
def _remembered(_table: Position, _guesses: int, _nodes: int) -> dict[int, Verdict]:
    """A cached dict to hold a table's verdicts, by the number of the guess."""
    return {}


class _Contest:
    """The best route so far, what each guess is worth after it, and the most it could be worth."""

    def __init__(self, guesses: _Guesses, undecided: int) -> None:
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
        start = self.guesses.start
        position, nodes = self.guesses.position(number), 4 * self.guesses.max_nodes
        solution = yield from solve_in_slices(position, Limit(nodes=nodes), shorten=False)
        whole = route = first_route(start, solution.moves) if solution.verdict == "winnable" else ()
        if not route or after_moves(start, route).key() in self.tried:
            return
        for left_out in reversed(range(len(split_into_plays(start, route)) - 1)):
            shorter = without_play(start, route, left_out)
            if shorter and (yield from self._worth(shorter, [number]))[number] == 1:
                route = shorter
        yield from self.challenge(route)
        yield from self.challenge(whole)


def _batches(numbers: Sequence[int], size: int) -> Iterator[Sequence[int]]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def _likely_routes(table: Position) -> Iterator[Moves]:
    # With limited passes a card that is passed may be gone for good, so shortest is not safest.
    if table.rules.passes and (route := _route_by_rules_of_thumb(table)):
        yield route
    yield from near_routes(table)


def _route_by_rules_of_thumb(table: Position) -> Moves:
    route: Moves = ()
    while moves := first_route(table, rule_of_thumb(table, bool(route))):
        (table, is_route), route = outcome(table, moves), route + moves
        if is_route:
            return route
    return ()


def _winning_stride(position: Position, effort: Effort) -> Sliced[Moves]:
    """With every card known: the nearest stride that keeps the win, if one is found."""
    nearest = sorted(strides(position), key=len)
    for stride in nearest[:_STRIDES_TO_TRY]:
        after = after_moves(position, stride)
        if (yield from decide_in_slices(after, effort.nodes_for_a_guess)) == "winnable":
            return stride
    solution = yield from solve_in_slices(
        position, Limit(nodes=effort.nodes_for_a_win), shorten=False
    )
    return solution.moves if solution.verdict == "winnable" else ()


def _while_looking(table: Position, effort: Effort) -> Sliced[Moves]:
    """Go on through the unseen stock, unless the only card that plays so far has just come up.

    Passing that card would mean a whole round of draws to come back to it.
    """
    plays = [play for play in table.plays() if play.card]
    if not plays or any(play.move.source != "W" for play in plays):
        return (DRAW,)
    if _a_passed_card_plays(table):
        return (DRAW,)
    guesses = _Guesses(table, effort)
    is_late = len(table.stock) <= 2 * table.rules.draw_on(1)
    thrown_away = 0
    for batch in _batches(range(len(guesses)), _BATCH):
        won = having("winnable", (yield from guesses.verdicts(plays[0].moves, batch)))
        rest = yield from guesses.verdicts((), [each for each in batch if each not in won])
        thrown_away += len(having("winnable", rest))
        if thrown_away > (_LATE_COST if is_late else _EARLY_COST) * len(guesses):
            return (DRAW,)
    return plays[0].moves


def _a_passed_card_plays(table: Position) -> bool:
    passed = set(table.waste[:-1]).intersection(cards_in_reach(table)) - {BLANK}
    takers, spaces, _, _ = table_moves_of(table)
    return any(moves_of_card("W", card, table, takers, spaces) for card in passed)
