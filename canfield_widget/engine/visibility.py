"""Which cards are visible now, and which have been seen. Every other module asks this one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from .rules import Rules, draw_sizes

if TYPE_CHECKING:
    from .cards import Card
    from .position import Position

_SMALLEST_FAN = 3


def waste_fan(rules: Rules) -> int:
    """How many cards of the waste show. A whole draw does, so every drawn card has been seen."""
    return max(_SMALLEST_FAN, *draw_sizes(rules))


def cards_showing(position: Position, pile: str) -> int:
    """How many cards of a pile lie face up, counting from its top."""
    if pile == "S":
        return 0
    if pile == "W":
        return min(len(position.waste), waste_fan(position.rules))
    if pile == "R":
        size = len(position.reserve)
        return size if position.rules.open_reserve else min(size, 1)
    return len(position.pile(pile))


def is_face_up(position: Position, card: Card) -> bool:
    piles = [position.pile(name)[::-1][: cards_showing(position, name)] for name in "RW"]
    tops = [pile[-1:] for pile in position.foundations]
    return any(card in pile for pile in (*piles, *position.tableau, *tops))


def is_known(position: Position, pile: str, depth: int) -> bool:
    """Whether the card `depth` from the top of a pile has been seen. All of the waste has."""
    return pile == "W" or depth <= cards_showing(position, pile)


class Unseen(NamedTuple):
    """How many cards at the bottom of the reserve and of the stock have never been face up."""

    reserve: int
    stock: int

    @classmethod
    def at_start(cls, position: Position) -> Unseen:
        """What is unseen for someone who has only this position to go by."""
        return cls(
            len(position.reserve) - cards_showing(position, "R"),
            len(position.stock) if position.pass_number == 1 else 0,
        )

    def hidden_piles(self, position: Position, _: None) -> dict[str, Any]:
        return {
            "reserve": (None,) * self.reserve + position.reserve[self.reserve :],
            "stock": (None,) * self.stock + position.stock[self.stock :],
        }

    def after(self, *positions: Position) -> Unseen:
        """What is still unseen once these positions have been on the table."""
        unseen = self
        for position in positions:
            if 0 < unseen.reserve >= len(position.reserve) or unseen.stock > len(position.stock):
                reserve = max(0, min(unseen.reserve, len(position.reserve) - 1))
                unseen = Unseen(reserve, min(unseen.stock, len(position.stock)))
        return unseen
