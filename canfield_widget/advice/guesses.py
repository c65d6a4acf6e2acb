"""The one judge of chances: guess the unknown cards of a masked table, and solve each guess.

Odds, fair hints, reviews and puzzles all ask `estimate`. Its answer depends on the table alone, so
a play's figure is the very figure of the table that the play leads to.

Most guesses are decided at once, and a few take a hundred times as long. So each gets a deep
search for as long as the table's budget lasts, and otherwise a shallow one. Which it gets depends
only on the guesses before it. The hard guesses that got a deep search are therefore a fair sample
of the hard ones that did not, and stand for them.
"""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, permutations
from math import ceil, factorial
from typing import NamedTuple

from ..engine import CanfieldError, Game, Observation, Position
from ..engine.arguments import number_between
from ..engine.knowledge import Known
from ..engine.observation import observe
from ..engine.plays import draws_come_round
from ..engine.position import missing_cards, with_changes
from ..engine.wording.phrases import quoted
from ..solver import Sliced, Verdict, decide_roots, guessed_roots
from .intervals import wilson

SAMPLES = 200
MOST_SAMPLES = 100_000
_MOST_TO_LIST = 8  # with more unknown cards, there are more orders than `MOST_SAMPLES`
_PLAYERS_SEED = 2**64 + 1  # none that `odds` takes, so a review judges a choice on other guesses

_SHALLOW_NODES, _DEEP_NODES = 1000, 200_000
_BUDGET_TO_START, _BUDGET_FOR_A_GUESS = 200_000, 3000
_NODES_FOR_EVERY_WAY = 1_000_000  # the budget to start, where the guesses are all the ways
_FIRST_ROUND, _ROOTS_AT_ONCE = 25, 200
_MOST_DOUBT = 0.2  # a figure is within 10 points of what deciding every guess would give
_LEAST_GUESSES_APART = 3


class Sampling(NamedTuple):
    """How many guesses to make, and which."""

    samples: int = SAMPLES
    seed: int = 0

    @classmethod
    def of(cls, samples: object, seed: object) -> "Sampling":
        """The sampling that a public call's arguments give, once they are checked."""
        return cls(
            number_between("samples", samples, 1, MOST_SAMPLES),
            number_between("seed", seed, 0, 2**64),
        )


USUAL = Sampling()


def observation_of(game: Game | Observation | Position) -> Observation:
    """What is known. A position has no past, so only its face-up or named cards count."""
    if isinstance(game, Observation):
        return game
    if isinstance(game, Game):
        return game.observation()
    if isinstance(game, Position):
        return observe(game, Known.at(game))
    raise CanfieldError(f"Give a Game, an Observation or a Position, not {quoted(game)}.")


def is_deducible(table: Position) -> bool:
    """Whether the unknown cards can lie in only one way."""
    return len(set(missing_cards(table))) <= 1


def guesses_at(table: Position, sampling: Sampling) -> tuple[Sequence[bytes], bool]:
    """Ways that the unknown cards could lie, and whether they are all the ways."""
    missing = missing_cards(table)
    if len(set(missing)) <= 1:
        return [bytes(range(len(missing)))], True
    orders = _orders(len(missing), *sampling)
    return orders, len(orders) == factorial(len(missing))


@lru_cache(maxsize=8)
def _orders(cards: int, count: int, seed: int) -> Sequence[bytes]:
    """Orders of this many cards. They are kept as bytes, since there can be very many."""
    rng = random.Random(seed)
    if cards <= _MOST_TO_LIST and factorial(cards) <= count:
        every = list(map(bytes, permutations(range(cards))))
        rng.shuffle(every)
        return every
    return [bytes(rng.sample(range(cards), cards)) for _ in range(count)]


@lru_cache(maxsize=64)
def balanced_guesses(cards: int, count: int) -> Sequence[bytes]:
    """Orders in which the cards take turns to come first, and after each of them, to come next.

    They are better for comparing lines, but are not independent, as a confidence interval assumes.
    """
    return _balanced(range(cards), min(count, factorial(cards)), random.Random(_PLAYERS_SEED))


def _balanced(cards: Sequence[int], count: int, rng: random.Random) -> list[bytes]:
    cards = rng.sample(cards, len(cards))
    if count == 1:
        return [bytes(cards)]
    groups = []
    for first in cards[:count]:
        rests = _balanced([c for c in cards if c != first], ceil(count / len(cards)), rng)
        groups.append([bytes([first]) + rest for rest in rests])
    return list(chain(*zip(*groups, strict=True)))[:count]


def having(verdict: Verdict, verdicts: Mapping[int, Verdict]) -> dict[int, Verdict]:
    """The guesses that have this verdict, by number."""
    return {number: found for number, found in verdicts.items() if found == verdict}


class Estimate(NamedTuple):
    """The share of the ways that the unknown cards could lie in which a table can be won."""

    verdicts: Mapping[int, Verdict]  # by the number of the guess
    likeliest: float
    bounds: tuple[float, float]  # on the share of these guesses, given those left open
    is_exact: bool

    @property
    def chance(self) -> float | None:
        """The figure, unless too much is open for one."""
        low, high = self.bounds
        return self.likeliest if round(high - low, 9) <= _MOST_DOUBT else None

    @property
    def interval(self) -> tuple[float, float]:
        (low, high), count = self.bounds, len(self.verdicts)
        if self.is_exact:
            return low, high
        return wilson(low * count, count)[0], wilson(high * count, count)[1]

    def falls_short_of(self, other: "Estimate", margin: float) -> bool:
        """Whether this is lower by `margin`, or by half. A range must lie wholly below."""
        own, better = self.chance, other.chance
        if own is None or better is None:
            own, better = self.bounds[1], other.bounds[0]
        luck = 0 if self.is_exact else _LEAST_GUESSES_APART / len(self.verdicts)
        return better > own and round(better - own, 9) >= max(min(margin, better / 2), luck)


class _Searched(NamedTuple):
    verdict: Verdict
    nodes: int
    is_deep: bool


def estimate(
    table: Position,
    sampling: Sampling = USUAL,
    settled: Mapping[int, Verdict] | None = None,
    report: Callable[[Estimate], object] | None = None,
    first: int | None = None,
) -> Sliced[Estimate]:
    """The chance of a masked table.

    Args:
        settled: Verdicts that need no search: guesses won later on a line, or lost earlier.
        report: Gets the estimate so far, each time that the guesses have doubled.
        first: Stop after this many guesses.
    """
    table = standard(table)
    guesses, is_exact = guesses_at(table, sampling)
    budget = _NODES_FOR_EVERY_WAY if is_exact else _BUDGET_TO_START
    deep_nodes = max(_DEEP_NODES, budget // len(guesses))
    known = _remembered(table, sampling)
    searched: list[_Searched] = []
    roots: dict[int, object] = {}
    for number in range(min(len(guesses), first or len(guesses))):
        if settled and number in settled:
            searched.append(_Searched(settled[number], 0, False))
            continue
        limit = deep_nodes if budget > 0 else _SHALLOW_NODES
        if (number, limit) not in known:
            if number not in roots:
                rows = guessed_roots(table, guesses[number : number + _ROOTS_AT_ONCE])
                roots = dict(enumerate(rows[:, None], number))
            (verdict,), nodes = yield from decide_roots(table.rules, roots[number], limit)
            known[number, limit] = _Searched(verdict, nodes, budget > 0)
            yield
        searched.append(known[number, limit])
        budget += _BUDGET_FOR_A_GUESS - searched[-1].nodes
        rounds, rest = divmod(len(searched), _FIRST_ROUND)
        if report and not rest and rounds.bit_count() == 1 and len(searched) < len(guesses):
            report(_estimate_from(searched, False))
    return _estimate_from(searched, is_exact and len(searched) == len(guesses))


def standard(table: Position) -> Position:
    """One table for all that differ only in the order of the piles, or by draws that come round."""
    piles = sorted(table.tableau, key=lambda pile: [card.index for card in pile])
    if draws_come_round(table):
        table = with_changes(table, stock=table.stock + table.waste[::-1], waste=())
    return with_changes(table, tableau=tuple(piles))


@lru_cache(maxsize=256)
def _remembered(_table: Position, _sampling: Sampling) -> dict[tuple[int, int], _Searched]:
    """A cached dict to hold a table's searches, by the number of the guess and the limit."""
    return {}


def _estimate_from(searched: Sequence[_Searched], is_exact: bool) -> Estimate:
    hard = Counter(e.verdict for e in searched if e.is_deep and e.nodes >= _SHALLOW_NODES)
    every = Counter(each.verdict for each in searched)
    won, left_open, tried = hard["winnable"], hard["unknown"], hard.total()
    skipped = every["unknown"] - left_open
    # Nothing is known of a guess that even a deep search leaves open, so it counts as half.
    likeliest = left_open / 2 + skipped * ((won + left_open / 2) / tried if tried else 1 / 2)
    low = skipped * wilson(won, tried)[0]
    high = left_open + skipped * wilson(won + left_open, tried)[1]
    low, likeliest, high = ((every["winnable"] + n) / len(searched) for n in (low, likeliest, high))
    verdicts = {number: each.verdict for number, each in enumerate(searched)}
    return Estimate(verdicts, likeliest, (low, high), is_exact)
