"""A position as an RGB array, laid out as a diagram is.

NumPy cannot draw SVG, so sprites.npz holds the card art as pixels. `python -m tests.env.sprites`
makes it again.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from ..drawing.layout import Layout, foundation_suit
from ..drawing.styles import STYLES
from ..engine import Card, Position

Pixels = NDArray[np.uint8]

SCALE = 0.7  # pixels to a unit of the layout
# The sprites, in order: each card, each empty foundation by the card that starts it, then these.
BACK, SLOT = 104, 105
LETTERS = "".join(map(chr, range(32, 127)))
BASELINE = 13  # pixels from the top of a letter
_BLOCK = 16  # video encoders want both sides to be a multiple of this


@cache
def _sprites() -> tuple[Pixels, Pixels]:
    with files(__package__).joinpath("sprites.npz").open("rb") as file, np.load(file) as stored:
        return stored["palette"][stored["cards"]], stored["palette"][stored["letters"]]


def picture(position: Position) -> Pixels:
    """What shows on the table. Its shape depends on the rules alone."""
    cards, letters = _sprites()
    layout = Layout(position, None, {}, is_fixed=True)
    size = (-int(-side * SCALE // _BLOCK) * _BLOCK for side in (layout.height, layout.width))
    table = np.tile(np.frombuffer(bytes.fromhex(STYLES["felt"].ground[1:]), np.uint8), (*size, 1))
    for heap in layout.heaps.values():
        empty = SLOT
        if heap.name[0] == "F":
            empty = 52 + Card(position.base_rank, foundation_suit(position, heap.name)).index
        for card, x, y in heap.cards or [heap.at()]:
            sprite = cards[card.index if card else BACK if heap.cards else empty]
            _paste(table, sprite, round(x * SCALE), round(y * SCALE))
    for text, x, y in layout.labels:
        line = np.hstack([letters[LETTERS.index(letter)] for letter in text])
        _paste(table, line, round(x * SCALE), round(y * SCALE) - BASELINE)
    return table


def _paste(table: Pixels, sprite: Pixels, left: int, top: int) -> None:
    under = table[top : top + sprite.shape[0], left : left + sprite.shape[1]]
    over = sprite[: under.shape[0], : under.shape[1]].astype(np.uint16)
    alpha = over[..., 3:]
    under[:] = (over[..., :3] * alpha + under * (255 - alpha) + 127) // 255
