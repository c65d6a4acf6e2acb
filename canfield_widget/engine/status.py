"""Looking ahead without a solver: what draws and shuffles reach, and whether that is all."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from .legality import can_draw
from .moves import Move

if TYPE_CHECKING:
    from .position import Position

Status = Literal["playing", "won", "stuck"]

# Past this many rearrangements the game is called "playing", which is the safe error.
MOST_LAYOUTS = 5000


def draw_cycle(position: Position) -> Iterator[Position]:
    """`position`, then each new position that drawing alone reaches."""
    seen = set()
    while (place := (len(position.stock), position.pass_number)) not in seen:
        seen.add(place)
        yield position
        if can_draw(position):
            position = position._after_draw()


def is_progress(position: Position, move: Move) -> bool:
    """Whether `move` takes a card home, or out of the reserve or the waste."""
    if move.target == "F" or move.source in "RW":
        return True
    refills = position.rules.auto_fill and bool(position.reserve)
    return refills and not move.is_draw and move.count == len(position.pile(move.source))


def shuffles(position: Position) -> Iterator[tuple[Position, tuple[Move, ...]]]:
    """Each layout that moves between piles reach without progress, nearest first, and the way."""
    queue: list[tuple[Position, tuple[Move, ...]]] = [(position, ())]
    seen = {_layout(position)}
    for current, way in queue:
        yield current, way
        for move in current._legal_moves():
            if not move.is_draw and not is_progress(current, move):
                after = current._after(move)
                if (layout := _layout(after)) not in seen:
                    seen.add(layout)
                    queue.append((after, (*way, move)))


def _layout(position: Position) -> tuple[bytes, ...]:
    # Which pile is where makes no difference.
    return tuple(sorted(bytes(card.index for card in pile) for pile in position.tableau))


def is_stuck(position: Position) -> bool:
    # Draws and shuffles do not affect each other, so any waste card may meet any layout.
    wastes = None
    for tried, (layout, _) in enumerate(shuffles(position)):
        if tried > MOST_LAYOUTS or any(is_progress(layout, m) for m in layout._legal_moves()):
            return False
        if wastes is None:
            wastes = {drawn.waste[-1:] for drawn in draw_cycle(position)}
        for waste in wastes:
            if any(move.source == "W" for move in layout._with(waste=waste)._legal_moves()):
                return False
    return True
