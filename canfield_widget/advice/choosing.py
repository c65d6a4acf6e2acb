"""How the strong player chooses: the route after which most guesses can still be won.

It starts with the shortest route, which leaves the most choices for later. Usually that wins
every guess that can be won, and nothing else is tried. Otherwise another route can do better
only by winning a guess that was thrown away, so rivals are tried on those few first. The guesses
double from round to round, so poor routes cost little and only close ones meet them all.

Thought is counted in nodes and never in time, so the choice is the same on every machine.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..engine import DRAW, Position, as_position
from ..engine.cards import BLANK
from ..engine.legality import moves_of_card
from ..engine.plays import draws_come_round, split_into_plays
from ..engine.position import after_moves, missing_cards, table_moves_of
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
from .guesses import balanced_guesses, estimate, having, is_deducible
from .routes import Moves, first_route, first_stride, near_routes, outcome, strides, without_play
from .rules_of_thumb import rule_of_thumb


class Thought(NamedTuple):
    """How hard to think about one choice."""

    guesses: int = 192
    nodes_for_a_guess: int = 2500
    deep_failures: int = 4  # searches are deeper until so many have ended open
    near_routes: int = 6
    solved_guesses: int = 10  # in each round
    nodes_for_a_choice: int = 1_200_000
    nodes_for_a_win: int = 500_000  # once every card is known
    heeds_the_odds: bool = False


FULL_THOUGHT = Thought()
HINT_THOUGHT = Thought(heeds_the_odds=True)
# For a board's hints while the solver is interpreted, and so about a hundred times slower.
LIGHT_THOUGHT = Thought(12, 300, 0, 3, 1, nodes_for_a_choice=12_000, nodes_for_a_win=50_000)
_WORTH = {"winnable": 1.0, "unknown": 0.5, "unwinnable": 0.0}
_BATCH = 12
_FIRST_ROUND, _ENOUGH = 24, 96  # guesses; a route that throws away none of so many is taken
# The guesses that a route throws away are mostly hard to win, so a shallow search misses them.
_DEEPER = 10
_WINS_TO_COMPARE = 4
_NODES_TO_START = 100  # what setting up a search costs
_STRIDES_TO_TRY = 8
# How much of the chance may go to spare a round of draws: early in the first pass, and at its end.
_EARLY_COST, _LATE_COST = 0.02, 0.1
# A play is as good as another if its chance is within this much, and clearly worse beyond the next.
AS_GOOD, CLEARLY_WORSE = 0.05, 0.1
_FIRST_LOOK = 50  # guesses


def choose_line(table: Position, thought: Thought = FULL_THOUGHT) -> Sliced[Moves]:
    """Moves that begin with the best stride, or none where nothing can make progress."""
    if safe := safe_moves_home(table):
        return safe[:1]
    if BLANK in table.stock and draws_come_round(table):
        line = yield from _while_looking(table, thought)
    else:  # with no win in sight, play what can be played
        line = (yield from best_route(table, thought)) or rule_of_thumb(table, False)
    route = first_route(table, line) if thought.heeds_the_odds else ()
    if route and not (yield from _is_plainly_best(table, route, thought)):
        return (yield from clearly_better(table, route, strides(table))) or line
    return line


def _is_plainly_best(table: Position, line: Moves, thought: Thought) -> Sliced[bool]:
    """Whether the verdicts that chose a line show that it gives up next to nothing."""
    if line == (DRAW,) and draws_come_round(table):
        return True
    guesses = _Guesses(table, thought)
    after = yield from guesses.verdicts(line, guesses.numbers[:_ENOUGH])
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


def best_route(table: Position, thought: Thought = FULL_THOUGHT) -> Sliced[Moves]:
    """The route that wins most guesses, or none if no guess is won."""
    if is_deducible(table):
        return (yield from _winning_stride(as_position(table), thought))
    return (yield from _Contest(table, thought).winner())


class _Guesses:
    """The player's own guesses at a table, their verdicts after any line, and what those cost."""

    def __init__(self, table: Position, thought: Thought) -> None:
        self.start, self._thought = table, thought
        self._orders = balanced_guesses(len(missing_cards(table)), thought.guesses)
        self.numbers = range(len(self._orders))
        self.nodes = 0  # remembered searches count too, so that the past changes no choice
        self._deep_failures_left = 0 if table.rules.passes else thought.deep_failures
        self._found: dict[Hashable, dict[int, Verdict]] = {}

    @property
    def _limit(self) -> int:
        return self._thought.nodes_for_a_guess * (_DEEPER if self._deep_failures_left > 0 else 1)

    def found(self, line: Moves) -> dict[int, Verdict]:
        """The verdicts after a line that have been asked for so far."""
        return self._found.setdefault(_end_of(self.start, line).key(), {})

    def verdicts(self, line: Moves, numbers: Sequence[int]) -> Sliced[dict[int, Verdict]]:
        found, end = self.found(line), _end_of(self.start, line)
        known, roots = _remembered(end, self._thought.guesses), None
        new = [number for number in numbers if number not in found]
        for row, number in enumerate(new):
            if (search := (number, self._limit)) not in known:
                if roots is None:
                    roots = guessed_roots(end, [self._orders[each] for each in new])
                (verdict,), nodes = yield from decide_roots(end.rules, roots[[row]], self._limit)
                known[search] = verdict, nodes
                yield
            found[number], nodes = known[search]
            # A search that ends open tells little, so where many do, thinking stops sooner.
            is_open = found[number] == "unknown"
            self.nodes += _NODES_TO_START + nodes * (3 if is_open else 1)
            self._deep_failures_left -= is_open
        return {number: found[number] for number in numbers}

    def winning_route(self, number: int) -> Sliced[Moves]:
        """The first route of a win of this guess, if one is found."""
        position = guessed_position(self.start, self._orders[number])
        solution = yield from solve_in_slices(position, Limit(nodes=4 * self._limit), shorten=False)
        self.nodes += 20 * _NODES_TO_START + solution.nodes
        return first_route(self.start, solution.moves) if solution.verdict == "winnable" else ()


_end_of = lru_cache(maxsize=256)(after_moves)


@lru_cache(maxsize=256)
def _remembered(_table: Position, _guesses: int) -> dict[tuple[int, int], tuple[Verdict, int]]:
    """A cached dict to hold a table's verdicts and nodes, by the guess's number and the limit."""
    return {}


class _Contest:
    """The best route so far, what each guess is worth after it, and the most it could be worth."""

    def __init__(self, table: Position, thought: Thought) -> None:
        self.table, self.thought, self.guesses = table, thought, _Guesses(table, thought)
        # With limited passes every draw is a choice, so each gets less thought.
        self.budget = thought.nodes_for_a_choice // (5 if table.rules.passes else 1)
        # The lower rank wins a tie: the likely routes in their order, and then others by length.
        self.ranks: dict[Moves, tuple[bool, int]] = {}
        self.best: Moves = ()
        self.worth: dict[int, float] = {}
        self.ceiling: dict[int, float] = {}
        self.solved: set[int] = set()
        self.upsets: Counter[int] = Counter()  # how often each guess has told two routes apart

    def winner(self) -> Sliced[Moves]:
        likely = _likely_routes(self.table)
        self.best = next(likely, ())
        self.ranks[self.best] = False, 0
        near = islice(likely, self.thought.near_routes)
        while True:
            yield from self._add_guesses(max(_FIRST_ROUND, len(self.worth)))
            for route in list(self.ranks):
                if route and self._is_open():
                    yield from self._challenge(route)
            while self._is_open() and (route := next(near, ())):
                self.ranks.setdefault(route, (False, len(self.ranks)))
                yield from self._challenge(route)
            yield from self._try_wins()
            count = len(self.worth)
            is_settled = count == len(self.guesses.numbers) or (count >= _ENOUGH and self._room < 1)
            if is_settled or self._has_spent(0.6):  # too little is left for another round
                return self.best if any(self.worth.values()) else ()

    @property
    def _room(self) -> float:
        """The most that any other route could gain."""
        return sum(self.ceiling.values()) - sum(self.worth.values())

    def _has_spent(self, share: float) -> bool:
        return self.guesses.nodes > share * self.budget

    def _is_open(self) -> bool:
        return self._room >= 1 and not self._has_spent(1)

    def _missed(self) -> list[int]:
        """The guesses on which another route might do better, the plainest losses first."""
        missed = [n for n in self.worth if self.worth[n] < self.ceiling[n]]
        return sorted(missed, key=lambda number: self.worth[number] - self.ceiling[number])

    def _worth(self, line: Moves, numbers: Sequence[int]) -> Sliced[dict[int, float]]:
        verdicts = yield from self.guesses.verdicts(line, numbers)
        return {number: _WORTH[verdict] for number, verdict in verdicts.items()}

    def _add_guesses(self, count: int) -> Sliced[None]:
        for batch in _batches(self.guesses.numbers[len(self.worth) :][:count], _BATCH):
            worth = dict.fromkeys(batch, 0.0)
            if self.best:
                worth = yield from self._worth(self.best, batch)
            now = yield from self._worth((), [number for number in batch if worth[number] < 1])
            self.worth |= worth
            self.ceiling |= {number: max(worth[number], now.get(number, 0)) for number in batch}
            if self._has_spent(0.8):
                return

    def _challenge(self, route: Moves) -> Sliced[None]:
        """Let `route` take over if it is worth more. It is dropped once that is unlikely."""
        if route == self.best:
            return
        lead = 0 if self.ranks[route] < self.ranks[self.best] else 1
        needed = sum(self.worth.values()) + lead
        tried = list(self.guesses.found(route))
        # Until a guess is tried it counts at its ceiling, so this can only fall.
        worth = self.ceiling | (yield from self._worth(route, tried))
        missed = self._missed()
        won = sorted(self.worth.keys() - missed - set(tried), key=lambda n: (-self.upsets[n], n))
        batches = [*_batches(missed, _BATCH // 2), *_batches([n for n in won if worth[n]], 8)]
        for batch in batches:
            gain = sum(worth[number] - self.worth[number] for number in missed[:_BATCH])
            if sum(worth.values()) < needed or gain < lead or self._has_spent(1.5):
                return
            worth |= yield from self._worth(route, batch)
            self.upsets.update(number for number in batch if worth[number] < self.worth[number])
        if sum(worth.values()) >= needed:
            self.upsets.update(number for number in worth if worth[number] > self.worth[number])
            self.best, self.worth = route, worth
            self.ceiling = {number: max(worth[number], self.ceiling[number]) for number in worth}

    def _try_wins(self) -> Sliced[None]:
        """Find routes that are not near, in the wins of guesses that were thrown away."""
        for _ in range(self.thought.solved_guesses):
            unsolved = [number for number in self._missed() if number not in self.solved]
            if not unsolved or not self._is_open():
                break
            yield from self._challenge_with_win(unsolved[0])
        # Such a route can wander, and the win of another guess may begin with a shorter one.
        for number in [n for n in self.worth if self.worth[n] == 1 and n not in self.solved]:
            is_from_a_win, _ = self.ranks[self.best]
            if not is_from_a_win or len(self.solved) >= _WINS_TO_COMPARE or self._has_spent(1):
                return
            yield from self._challenge_with_win(number)

    def _challenge_with_win(self, number: int) -> Sliced[None]:
        """Try the route of a win of this guess, and first that route without what it can spare."""
        self.solved.add(number)
        whole = route = yield from self.guesses.winning_route(number)
        if not route or route in self.ranks:
            return
        for left_out in reversed(range(len(split_into_plays(self.table, route)) - 1)):
            shorter = without_play(self.table, route, left_out)
            if shorter and (yield from self._worth(shorter, [number]))[number] == 1:
                route = shorter
        for each in (route, whole):
            if each not in self.ranks:
                self.ranks[each] = True, len(each)
                yield from self._challenge(each)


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


def _winning_stride(position: Position, thought: Thought) -> Sliced[Moves]:
    """With every card known: the nearest stride that keeps the win, if one is found."""
    nearest = sorted(strides(position), key=len)
    for stride in nearest[:_STRIDES_TO_TRY]:
        after = after_moves(position, stride)
        if (yield from decide_in_slices(after, thought.nodes_for_a_guess)) == "winnable":
            return stride
    solution = yield from solve_in_slices(
        position, Limit(nodes=thought.nodes_for_a_win), shorten=False
    )
    return solution.moves if solution.verdict == "winnable" else ()


def _while_looking(table: Position, thought: Thought) -> Sliced[Moves]:
    """Go on through the unseen stock, unless the only card that plays so far has just come up.

    Passing that card would mean a whole round of draws to come back to it.
    """
    plays = [play for play in table.plays() if play.card]
    if not plays or any(play.move.source != "W" for play in plays):
        return (DRAW,)
    if _a_passed_card_plays(table):
        return (DRAW,)
    guesses = _Guesses(table, thought)
    is_late = len(table.stock) <= 2 * table.rules.draw_on(1)
    numbers, thrown_away = guesses.numbers[:_ENOUGH], 0
    for batch in _batches(numbers, _BATCH):
        won = having("winnable", (yield from guesses.verdicts(plays[0].moves, batch)))
        rest = yield from guesses.verdicts((), [each for each in batch if each not in won])
        thrown_away += len(having("winnable", rest))
        if thrown_away > (_LATE_COST if is_late else _EARLY_COST) * len(numbers):
            return (DRAW,)
    return plays[0].moves


def _a_passed_card_plays(table: Position) -> bool:
    passed = set(table.waste[:-1]).intersection(cards_in_reach(table)) - {BLANK}
    takers, spaces, _, _ = table_moves_of(table)
    return any(moves_of_card("W", card, table, takers, spaces) for card in passed)
