"""What the player has seen, as arrays."""

from math import prod
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine import Position, Rules
from ..engine.cards import BLANK, DECK
from ..engine.knowledge import Known, reserve_numbers, talon_numbers
from ..engine.rules import last_distinct_pass
from ..engine.talon import Talon

Arrays = dict[str, NDArray[Any]]

# 0 is no card, and 1 to 52 are `card.index + 1`.
UNSEEN = 53
_code = ({card: card.index + 1 for card in DECK} | {BLANK: UNSEEN}).__getitem__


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


class Encoder:
    """Turns the positions of one episode into arrays. Each pile has its top card first.

    It writes only what differs from the position before. A draw changes just the place where the
    waste ends and the stock begins, so those two arrays are windows on the talon.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._cards, self._deepest, (piles, self._longest) = _sizes(rules)
        self._forwards, self._backwards = _Row(2 * self._cards), _Row(2 * self._cards)
        self._reserve, self._tableau = _Row(self._deepest), _Row(piles, self._longest)
        self._foundations, self._base_and_pass = _Row(4 * rules.decks), _Row(2)
        self._last: Position | None = None
        self._known: Known | None = None
        self._numbers = b""
        # By a talon card's number: the code that it shows, and the one that it has yet to show.
        self._faces = bytearray()
        self._hidden: dict[int, int] = {}

    def start_episode(self) -> None:
        """Forget the last position, so that all of the next one is written."""
        self._last = None

    def encode(self, position: Position, known: Known | None = None) -> Arrays:
        """New arrays each time, as a learner keeps them. Without `known`, give a masked table."""
        last, self._last = self._last, position
        turned, left, size = len(position.waste), len(position.stock), self._cards
        numbers = talon_numbers(position)
        if last is None:
            self._faces = bytearray([UNSEEN]) * 256
            self._hidden = dict(zip(numbers, map(_code, Talon(position).cards), strict=False))
        if has_learnt := last is None or known is not self._known:
            self._known = known
            for number in known.intersection(self._hidden) if known else list(self._hidden):
                self._faces[number] = self._hidden.pop(number)
        # A draw leaves the numbers and the tableau the very same objects.
        if has_learnt or numbers is not self._numbers:
            self._numbers = numbers
            talon = numbers[: turned + left].translate(self._faces)
            self._forwards.bytes[:size] = talon.ljust(size, b"\0")
            self._backwards.bytes[:size] = talon[::-1].ljust(size, b"\0")
        if last is None or position.tableau is not last.tableau:
            self._write_piles(position, last, known)
        self._base_and_pass.bytes[1] = position.pass_number
        return {
            "stock": self._forwards.array[turned : turned + size].copy(),
            "waste": self._backwards.array[left : left + size].copy(),
            "reserve": self._reserve.array.copy(),
            "tableau": self._tableau.array.copy(),
            "foundations": self._foundations.array.copy(),
            "base_and_pass": self._base_and_pass.array.copy(),
        }

    def _write_piles(self, position: Position, last: Position | None, known: Known | None) -> None:
        reserve, tableau, longest = position.reserve, self._tableau.bytes, self._longest
        if last is None or reserve is not last.reserve:
            cards = zip(reserve_numbers(len(reserve)), reserve, strict=False)
            seen = [_code(card) if not known or n in known else UNSEEN for n, card in cards]
            self._reserve.bytes[:] = bytes(seen[::-1]).ljust(self._deepest, b"\0")
        for row, pile in enumerate(position.tableau):
            if last is None or pile is not last.tableau[row]:
                start = row * longest
                codes = bytes(map(_code, reversed(pile)))
                tableau[start : start + longest] = codes.ljust(longest, b"\0")
        if last is None or position.foundations is not last.foundations:
            self._foundations.bytes[:] = map(len, position.foundations)
            self._base_and_pass.bytes[0] = position.base_rank

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (self._rules,)  # a copied array would no longer share its bytes
