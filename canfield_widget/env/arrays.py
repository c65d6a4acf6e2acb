"""What the player has seen, as arrays."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine import Position, Rules
from ..engine.cards import DECK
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
        self._sizes = _sizes(rules)
        self._last: Position | None = None
        self._arrays: Arrays = {}

    def encode(self, position: Position, unseen: Unseen) -> Arrays:
        """New arrays each time, since a learner keeps them. Only changed piles are read again."""
        last, arrays = self._last, self._arrays
        cards, reserve, shape = self._sizes
        if last is None or position.stock is not last.stock:
            arrays["stock"] = _pile(position.stock, unseen.stock, cards)
        if last is None or position.waste is not last.waste:
            arrays["waste"] = _pile(position.waste, 0, cards)
        if last is None or position.reserve is not last.reserve:
            arrays["reserve"] = _pile(position.reserve, unseen.reserve, reserve)
        if last is None or position.tableau is not last.tableau:
            rows = [
                bytes(map(_code, pile[::-1])).ljust(shape[1], b"\0") for pile in position.tableau
            ]
            arrays["tableau"] = np.ndarray(shape, np.uint8, b"".join(rows))
        if last is None or position.foundations is not last.foundations:
            arrays["foundations"] = np.frombuffer(bytes(map(len, position.foundations)), np.uint8)
        if last is None or position.pass_number != last.pass_number:
            arrays["base_and_pass"] = np.array([position.base_rank, position.pass_number], np.uint8)
        self._last = position
        return {name: array.copy() for name, array in arrays.items()}


def _pile(cards: tuple[Any, ...], unseen: int, size: int) -> NDArray[np.uint8]:
    codes = bytes(map(_code, cards[unseen:][::-1])) + _UNSEEN_CARD * unseen
    return np.frombuffer(codes.ljust(size, b"\0"), np.uint8)
