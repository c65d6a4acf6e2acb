"""What the player has seen, as arrays."""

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


class Encoder:
    """Turns the positions of one episode into arrays. Each pile has its top card first."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._cards, self._reserve, self._tableau = _sizes(rules)
        piles, longest = self._tableau
        sizes = self._cards, self._cards, self._reserve, piles * longest, 4 * rules.decks, 2
        # Writing to bytes is several times quicker than making small arrays.
        self._bytes = [bytearray(size) for size in sizes]
        self._arrays = [np.frombuffer(each, np.uint8) for each in self._bytes]
        self._arrays[3] = self._arrays[3].reshape(self._tableau)
        self._last: Position | None = None
        self._talon = b""  # the waste from its bottom, then the stock from its top

    def encode(self, position: Position, unseen: Unseen) -> Arrays:
        """New arrays each time, since a learner keeps them."""
        # A draw leaves the tableau the very same object, and the talon in the same order.
        if self._last is None or position.tableau is not self._last.tableau:
            self._write_cards(position, unseen, self._last)
        self._last, talon, turned = position, self._talon, len(position.waste)
        stock, waste, _, _, _, base_and_pass = self._bytes
        seen = talon[turned : len(talon) - unseen.stock]
        stock[:] = (seen + _UNSEEN_CARD * unseen.stock).ljust(self._cards, b"\0")
        waste[:] = talon[:turned][::-1].ljust(self._cards, b"\0")
        base_and_pass[1] = position.pass_number
        arrays = self._arrays
        return {
            "stock": arrays[0].copy(),
            "waste": arrays[1].copy(),
            "reserve": arrays[2].copy(),
            "tableau": arrays[3].copy(),
            "foundations": arrays[4].copy(),
            "base_and_pass": arrays[5].copy(),
        }

    def _write_cards(self, position: Position, unseen: Unseen, last: Position | None) -> None:
        _, _, reserve, tableau, foundations, base_and_pass = self._bytes
        if last is None or position.waste is not last.waste or position.stock is not last.stock:
            self._talon = bytes(map(_code, position.waste + position.stock[::-1]))
        if last is None or position.reserve is not last.reserve:
            seen = _top_first(position.reserve[unseen.reserve :])
            reserve[:] = (seen + _UNSEEN_CARD * unseen.reserve).ljust(self._reserve, b"\0")
        longest = self._tableau[1]
        for row, pile in enumerate(position.tableau):
            if last is None or pile is not last.tableau[row]:
                tableau[row * longest : (row + 1) * longest] = _top_first(pile).ljust(
                    longest, b"\0"
                )
        if last is None or position.foundations is not last.foundations:
            foundations[:] = map(len, position.foundations)
            base_and_pass[0] = position.base_rank

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (self._rules,)  # a copied array would no longer share its bytes


def _top_first(pile: Pile) -> bytes:
    return bytes(map(_code, reversed(pile)))
