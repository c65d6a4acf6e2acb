"""Guesses at the hidden cards, and which of them a line can still win."""

import random
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import permutations
from math import factorial

from ..engine import CanfieldError, Game, Move, Observation, Position
from ..engine.arguments import number_between
from ..engine.observation import observe, stand_in, unseen_of
from ..engine.visibility import Unseen
from ..engine.wording.phrases import quoted
from ..solver import Sliced, Verdict, decide_guesses, guessed_position
from .routes import after_moves

_NODES_FOR_ODDS = 5000
_NODES_FOR_EXACT_ODDS = 1_000_000  # shared among all the ways
MOST_SAMPLES = 100_000
_MOST_TO_LIST = 8  # with more hidden cards, there are more orders than `MOST_SAMPLES`


def observation_of(game: Game | Observation | Position) -> Observation:
    """What has been seen. A bare position has no past, so only its face-up cards count."""
    if isinstance(game, Observation):
        return game
    if isinstance(game, Game):
        return game.observation()
    if isinstance(game, Position):
        return observe(game, Unseen.at_start(game))
    raise CanfieldError(f"Give a Game, an Observation or a Position, not {quoted(game)}.")


def checked_sampling(samples: object, seed: object) -> tuple[int, int]:
    return (
        number_between("samples", samples, 1, MOST_SAMPLES),
        number_between("seed", seed, 0, 2**64),
    )


def is_deducible(observation: Observation) -> bool:
    """Whether the hidden cards can lie in only one way."""
    return len(set(observation.unseen)) <= 1


@lru_cache(maxsize=8)
def _orders(cards: int, count: int, seed: int, is_balanced: bool) -> Sequence[bytes]:
    """Orders of this many cards. They are kept as bytes, since there can be very many."""
    rng = random.Random(seed)
    if cards <= _MOST_TO_LIST and factorial(cards) <= count:
        every = list(map(bytes, permutations(range(cards))))
        rng.shuffle(every)
        return every
    orders: list[bytes] = []
    while len(orders) < count:
        order = bytes(rng.sample(range(cards), cards))
        # Rotating one order puts each card in each place once, which evens out the luck.
        turns = min(cards, 12) if is_balanced else 1
        orders += [order[turn:] + order[:turn] for turn in range(turns)]
    return orders[:count]


@lru_cache(maxsize=256)
def _remembered(_question: object) -> dict[int, Verdict]:
    """A cached dict to hold the verdicts after one line, by the number of the guess."""
    return {}


class Guesses:
    """Numbered ways that the hidden cards could lie. They depend on nothing that is hidden.

    Where there are no more than `count` ways, these are all of them. `is_balanced` guesses are
    better for comparing lines, but are not independent, as a confidence interval assumes.
    """

    def __init__(
        self,
        observation: Observation,
        count: int,
        seed: int = 0,
        max_nodes: int | None = None,
        is_balanced: bool = False,
    ) -> None:
        self.observation = observation
        self.start, self.unseen = stand_in(observation), unseen_of(observation)
        cards = len(observation.unseen)
        self.is_certain = is_deducible(observation)
        count = 1 if self.is_certain else count
        self._orders = _orders(cards, count, seed, is_balanced)
        self.is_exact = self.is_certain or len(self) == factorial(cards)
        shared = _NODES_FOR_EXACT_ODDS // len(self) if self.is_exact else 0
        self.max_nodes = max_nodes or max(_NODES_FOR_ODDS, shared)
        self._identity = observation.unseen, self.unseen, count, seed, is_balanced, self.max_nodes

    def __len__(self) -> int:
        return len(self._orders)

    def position(self, number: int) -> Position:
        return guessed_position(self.observation, self._orders[number])

    def verdicts(self, line: Sequence[Move], numbers: Iterable[int]) -> Sliced[dict[int, Verdict]]:
        """The verdict on each of these guesses after `line`, which moves no hidden card."""
        numbers = list(numbers)
        end = after_moves(self.start, line)
        # With two decks, only the last move tells a newly shown card from its known copy.
        shown_by = line[-1] if self.unseen.after(end) != self.unseen else None
        known = _remembered((self._identity, end, shown_by))
        if new := [number for number in numbers if number not in known]:
            orders = [list(self._orders[number]) for number in new]
            (found,) = yield from decide_guesses(self.observation, orders, [line], self.max_nodes)
            known.update(zip(new, found, strict=True))
        return {number: known[number] for number in numbers}


def having(verdict: Verdict, verdicts: dict[int, Verdict]) -> list[int]:
    """The numbers of the guesses that have this verdict."""
    return [number for number, found in verdicts.items() if found == verdict]
