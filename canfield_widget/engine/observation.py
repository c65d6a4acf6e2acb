"""What a player who does not peek knows."""

from __future__ import annotations

import random
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from .arguments import whole_number
from .cards import BLANK, Card, Pile
from .errors import CanfieldError
from .immutable import Immutable
from .knowledge import Known
from .moves import Move
from .notation import position_text
from .plays import Play, find_plays
from .position import Position, missing_cards
from .rules import Rules
from .wording.phrases import quoted


class Shuffler(Protocol):
    def shuffle(self, cards: list[Any], /) -> None: ...


@dataclass(frozen=True, kw_only=True, repr=False)
class Observation(Immutable):
    """What someone with perfect memory knows of a game. Get one from `Game.observation`.

    It prints as a position does, with ? for each unknown card, and `parse` reads that back.

    Attributes:
        rules: The rules in force.
        base_rank: The rank that starts each foundation.
        waste: The waste, from bottom to top. Only on a typed table can it have None.
        tableau: The piles, left to right.
        foundations: The foundations, as in a `Position`.
        pass_number: The pass through the stock, as in a `Position`.
        reserve: The reserve, with None for each unknown card.
        stock: The stock, with None for each unknown card.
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

    @classmethod
    def parse(cls, text: str, rules: Rules | str | None = None) -> Observation:
        """Read the text that `Position.parse` reads. A named card is known, and `?` is unknown.

        That holds wherever the card lies, and no card is made up.
        """
        return observe(Position(**position_text.read_fields(text, rules, fill=False)[0]))

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow. No hidden card has a say in that."""
        return list(self._legal)

    def plays(self) -> list[Play]:
        """Every way to move a known card next. A draw that shows new cards is a play too."""
        return find_plays(self._masked)

    def key(self) -> Hashable:
        """A value that is equal where the same is known, whatever moves led there.

        As with `Position.key`, the order of the piles makes no difference.
        """
        return self._masked.key()

    def pile(self, name: str) -> tuple[Card | None, ...]:
        """The cards of "S", "W", "R", "T1"... or "F1"..., such as a move's `source`."""
        return _without_blanks(self._masked.pile(name))

    @property
    def cards_home(self) -> int:
        """How many cards are on the foundations."""
        return self._masked.cards_home

    @property
    def passes_left(self) -> int | None:
        """How many more times the waste may be turned over, or None for no limit."""
        return self._masked.passes_left

    @cached_property
    def unseen(self) -> Pile:
        """The unknown cards, in the order of a new deck."""
        return missing_cards(self._masked)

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
        return self._masked._filled_with(cards)

    @cached_property
    def _masked(self) -> Position:
        def blanked(pile: tuple[Card | None, ...]) -> Pile:
            return tuple([card or BLANK for card in pile])

        return Position._unchecked(
            rules=self.rules,
            base_rank=self.base_rank,
            reserve=blanked(self.reserve),
            stock=blanked(self.stock),
            waste=blanked(self.waste),
            tableau=tuple(map(blanked, self.tableau)),
            foundations=self.foundations,
            pass_number=self.pass_number,
            _has_blanks=True,
        )

    @cached_property
    def _legal(self) -> tuple[Move, ...]:
        return self._masked._legal_moves()

    def __str__(self) -> str:
        return position_text.write(self)

    def __repr__(self) -> str:
        return f"<Observation\n{self}>"


def masked(observation: Observation) -> Position:
    """The table as it is known: a position with a blank for each unknown card."""
    return observation._masked


def check_observation(given: object) -> None:
    if not isinstance(given, Observation):
        raise CanfieldError(f"A player takes game.observation(), not {quoted(given)}.")


def observe(
    position: Position, known: Known | None = None, moves: tuple[Move, ...] = ()
) -> Observation:
    """What is known of a position. With no `known`, that is every card but the blanks."""
    fields: dict[str, Any] = {
        "rules": position.rules,
        "base_rank": position.base_rank,
        "reserve": position.reserve,
        "stock": position.stock,
        "waste": position.waste,
        "tableau": position.tableau,
        "foundations": position.foundations,
        "pass_number": position.pass_number,
        "moves": moves,
    }
    if known is not None:
        fields |= known.hidden_piles(position, None)
    if position._has_blanks:
        fields |= {name: _without_blanks(fields[name]) for name in ("reserve", "stock", "waste")}
        fields["tableau"] = tuple(map(_without_blanks, fields["tableau"]))
    elif not position._told:  # every card that can move is known, so the work can be shared
        fields["_legal"] = position._legal_moves()
    observation = object.__new__(Observation)
    object.__setattr__(observation, "__dict__", fields)
    return observation


def _without_blanks(pile: tuple[Card | None, ...]) -> tuple[Card | None, ...]:
    return tuple([None if card is BLANK else card for card in pile])
