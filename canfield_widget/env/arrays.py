"""What the player has seen, as arrays."""

from math import prod
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine import Position, Rules
from ..engine.cards import DECK, Pile
from ..engine.rules import last_distinct_pass
from ..engine.visibility import Unseen

Arrays = dict[str, NDArray[Any]]

# 0 is no card, and 1 to 52 are `card.index + 1`.
UNSEEN = 53
_UNSEEN_CARD = bytes([UNSEEN])
_code = {card: card.index + 1 for card in DECK}.__getitem__


def longest_pile(rules: Rules) -> int:
    """Ranks wrap round, so only a ban on building, or a lack of cards, ends a pile."""
    if not rules.build_on_base:
        return 13
    return 13 * rules.decks if rules.build == "suit" else 52 * rules.decks


def space_for(rules: Rules) -> spaces.Dict:
    cards, reserve, tableau = _sizes(rules)
    highest = [13, max(2, last_distinct_pass(rules))]  # Gymnasium warns of a fixed value
    return spaces.Dict(
        {
            "stock": spaces.Box(0, UNSEEN, (cards,), np.uint8),
            "waste": spaces.Box(0, UNSEEN, (cards,), np.uint8),
            "reserve": spaces.Box(0, UNSEEN, (reserve,), np.uint8),
            "tableau": spaces.Box(0, UNSEEN, tableau, np.uint8),
            "foundations": spaces.Box(0, 13, (4 * rules.decks,), np.uint8),
            "base_and_pass": spaces.Box(1, np.array(highest, np.uint8), dtype=np.uint8),
        }
    )


def _sizes(rules: Rules) -> tuple[int, int, tuple[int, int]]:
    """Of the stock and the waste, of the reserve, and of the tableau. No array is empty."""
    return 52 * rules.decks, max(1, rules.reserve), (rules.piles, longest_pile(rules))


class _Row:
    """An array that is written as bytes, which is several times quicker than writing to NumPy."""

    def __init__(self, *shape: int) -> None:
        self.bytes = bytearray(prod(shape))
        self.array = np.ndarray(shape, np.uint8, self.bytes)

    def write(self, codes: bytes) -> None:
        self.bytes[:] = codes.ljust(len(self.bytes), b"\0")


class Encoder:
    """Turns the positions of one episode into arrays. Each pile has its top card first.

    It writes only what differs from the position before. A draw changes just the place where the
    waste ends and the stock begins, so those two arrays are windows on the talon.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._cards, reserve, (piles, self._longest) = _sizes(rules)
        self._forwards, self._backwards = _Row(2 * self._cards), _Row(2 * self._cards)
        self._reserve, self._tableau = _Row(reserve), _Row(piles, self._longest)
        self._foundations, self._base_and_pass = _Row(4 * rules.decks), _Row(2)
        self._last: Position | None = None
        self._talon = b""  # the waste from its bottom, then the stock from its top
        self._unseen_stock = 0

    def start_episode(self) -> None:
        """Forget the last position, so that all of the next one is written."""
        self._last = None

    def encode(self, position: Position, unseen: Unseen) -> Arrays:
        """New arrays each time, since a learner keeps them."""
        last, self._last = self._last, position
        # Only a draw leaves the tableau the very same object.
        if last is None or position.tableau is not last.tableau:
            self._write_cards(position, unseen, last)
        elif unseen.stock != self._unseen_stock:
            self._hide_stock(unseen.stock)
        self._base_and_pass.bytes[1] = position.pass_number
        turned, left, size = len(position.waste), len(position.stock), self._cards
        return {
            "stock": self._forwards.array[turned : turned + size].copy(),
            "waste": self._backwards.array[left : left + size].copy(),
            "reserve": self._reserve.array.copy(),
            "tableau": self._tableau.array.copy(),
            "foundations": self._foundations.array.copy(),
            "base_and_pass": self._base_and_pass.array.copy(),
        }

    def _write_cards(self, position: Position, unseen: Unseen, last: Position | None) -> None:
        if last is None or position.waste is not last.waste or position.stock is not last.stock:
            self._talon = bytes(map(_code, position.waste + position.stock[::-1]))
            self._backwards.write(self._talon[::-1])
            self._hide_stock(unseen.stock)
        if last is None or position.reserve is not last.reserve:
            seen = _top_first(position.reserve[unseen.reserve :])
            self._reserve.write(seen + _UNSEEN_CARD * unseen.reserve)
        tableau, longest = self._tableau.bytes, self._longest
        for row, pile in enumerate(position.tableau):
            if last is None or pile is not last.tableau[row]:
                start = row * longest
                tableau[start : start + longest] = _top_first(pile).ljust(longest, b"\0")
        if last is None or position.foundations is not last.foundations:
            self._foundations.bytes[:] = map(len, position.foundations)
            self._base_and_pass.bytes[0] = position.base_rank

    def _hide_stock(self, count: int) -> None:
        self._forwards.write(self._talon[: len(self._talon) - count] + _UNSEEN_CARD * count)
        self._unseen_stock = count

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (self._rules,)  # a copied array would no longer share its bytes


def _top_first(pile: Pile) -> bytes:
    return bytes(map(_code, reversed(pile)))
