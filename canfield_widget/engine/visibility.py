"""Which cards lie face up. Those that have ever done so are in knowledge.py."""

from __future__ import annotations

from typing import TYPE_CHECKING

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
