"""What a player who does not peek knows."""

from __future__ import annotations

import random
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from .arguments import normalised, whole_number
from .cards import Card, Pile, cards_left
from .errors import CanfieldError
from .immutable import Immutable
from .moves import Move
from .notation import position_text
from .plays import Play, find_plays
from .position import Position
from .rules import Rules
from .visibility import Unseen
from .wording.phrases import quoted


class Shuffler(Protocol):
    def shuffle(self, cards: list[Any], /) -> None: ...


@dataclass(frozen=True, kw_only=True, repr=False)
class Observation(Immutable):
    """What someone with perfect memory has seen of a game. Get one from `Game.observation`.

    It prints as a position does, with ? for each unseen card.

    Attributes:
        rules: The rules in force.
        base_rank: The rank that starts each foundation.
        waste: The waste, from bottom to top.
        tableau: The piles, left to right.
        foundations: The foundations, as in a `Position`.
        pass_number: The pass through the stock, as in a `Position`.
        reserve: The reserve, with None for each card that has never been face up.
        stock: The stock, with None for each card that has never been face up.
        moves: The moves played so far.
    """

    rules: Rules
    base_rank: int
    reserve: tuple[Card | None, ...]
    stock: tuple[Card | None, ...]
    waste: Pile
    tableau: tuple[Pile, ...]
    foundations: tuple[Pile, ...]
    pass_number: int
    moves: tuple[Move, ...]
    _legal: tuple[Move, ...]

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow. No hidden card has a say in that."""
        return list(self._legal)

    def plays(self) -> list[Play]:
        """Every way to move a known card next. A draw that shows new cards is a play too."""
        return find_plays(self._unshuffled, unseen_stock=self.stock.count(None))

    def key(self) -> Hashable:
        """A value that is equal where the same is known, whatever moves led there.

        As with `Position.key`, the order of the piles makes no difference.
        """
        return self._unshuffled.key(), self.reserve.count(None), self.stock.count(None)

    def pile(self, name: str) -> tuple[Card | None, ...]:
        """The cards of "S", "W", "R", "T1"... or "F1"..., such as a move's `source`."""
        cards = self._unshuffled.pile(name)
        return {"R": self.reserve, "S": self.stock}.get(normalised(name), cards)

    @property
    def cards_home(self) -> int:
        """How many cards are on the foundations."""
        return self._unshuffled.cards_home

    @property
    def passes_left(self) -> int | None:
        """How many more times the waste may be turned over, or None for no limit."""
        return self._unshuffled.passes_left

    @cached_property
    def unseen(self) -> Pile:
        """The cards that have never been face up, in the order of a new deck."""
        piles = (self.reserve, self.stock, self.waste, *self.tableau, *self.foundations)
        return tuple(cards_left((card for pile in piles for card in pile), self.rules.decks))

    def sample(self, rng: Shuffler | int | None = None) -> Position:
        """A full position that agrees with everything seen, with the unseen cards shuffled.

        `rng` is a `random.Random`, a NumPy generator or a seed. None uses the `random` module.
        """
        seed = whole_number(rng)
        shuffler: Any = random if rng is None else rng if seed is None else random.Random(seed)
        if not hasattr(shuffler, "shuffle"):
            raise CanfieldError(f"rng must be a random generator or a seed, not {quoted(rng)}.")
        cards = list(self.unseen)
        shuffler.shuffle(cards)
        return self._unshuffled._with(**self._hidden_piles(cards))

    @cached_property
    def _unshuffled(self) -> Position:
        """A stand-in with the unseen cards in deck order."""
        return Position._unchecked(
            rules=self.rules,
            base_rank=self.base_rank,
            waste=self.waste,
            tableau=self.tableau,
            foundations=self.foundations,
            pass_number=self.pass_number,
            **self._hidden_piles(list(self.unseen)),
        )

    def _hidden_piles(self, cards: list[Card]) -> dict[str, Pile]:
        return {
            "reserve": tuple(card or cards.pop() for card in self.reserve),
            "stock": tuple(card or cards.pop() for card in self.stock),
        }

    def __str__(self) -> str:
        return position_text.write(self)

    def __repr__(self) -> str:
        return f"<Observation\n{self}>"


def stand_in(observation: Observation) -> Position:
    """A position that agrees with the observation, with the unseen cards in a fixed order."""
    return observation._unshuffled


def unseen_of(observation: Observation) -> Unseen:
    return Unseen(observation.reserve.count(None), observation.stock.count(None))


def check_observation(given: object) -> None:
    if not isinstance(given, Observation):
        raise CanfieldError(f"A player takes game.observation(), not {quoted(given)}.")


def observe(position: Position, unseen: Unseen, moves: tuple[Move, ...] = ()) -> Observation:
    return Observation(
        rules=position.rules,
        base_rank=position.base_rank,
        reserve=(None,) * unseen.reserve + position.reserve[unseen.reserve :],
        stock=(None,) * unseen.stock + position.stock[unseen.stock :],
        waste=position.waste,
        tableau=position.tableau,
        foundations=position.foundations,
        pass_number=position.pass_number,
        moves=moves,
        _legal=position._legal_moves(),
    )
