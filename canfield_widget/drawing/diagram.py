"""A still picture of a position."""

import os
import re
import textwrap
from collections.abc import Iterable

from ..engine import CanfieldError, Card, Game, Position, as_position
from ..engine.arguments import one_of
from ..engine.game_access import unseen_in
from ..engine.immutable import Immutable
from ..engine.visibility import Unseen
from ..engine.wording.phrases import quoted
from ..formats.files import write_atomically
from .description import describe_arrow, describe_highlights, describe_table
from .layout import MARGIN, Layout
from .markup import escape, figure, path_ending_in, printable, svg_document
from .options import (
    Arrow,
    ArrowsGiven,
    all_piles,
    read_arrows,
    read_highlights,
    read_legend,
    read_piles,
    read_revealed,
    revealed_cards,
)
from .painting import LEGEND_HEIGHT, paint_legend, paint_table
from .styles import STYLES

MAX_CAPTION = 2_000

_CAPTION_SIZE, _LINE_HEIGHT, _LETTER_WIDTH = 20, 1.4, 0.575
_FIXED_CAPTION_HEIGHT = 56


class Diagram(Immutable):
    """A picture of a position that needs no kernel, script or network, with a description.

    It displays itself in a notebook, and `print` gives the description. Neither names a hidden
    card unless it is revealed. `position.diagram(...)` and `game.diagram(...)` make one too.

    Args:
        position: A `Position`, or a `Game` as it stands now.
        highlight: Cards or piles to mark, such as "7H 8S" or "reserve".
        arrows: Moves to point out, such as "R>T2 7H>8S", each from this position. One that the
            rules forbid is grey and crossed out. A `Play` is one arrow, tagged with its draws.
        winning: Moves to draw as good: solid blue arrows with a tick.
        losing: Moves to draw as bad: dashed orange arrows with a cross.
        legend: What the legend under the table calls those two kinds.
        piles: Show only these, side by side: "S", "W", "R", "T1"..., "F1"..., or "stock",
            "waste", "reserve", "tableau" and "foundations".
        reveal: True spreads out the reserve, the stock and the waste; or name which of them.
            "seen" spreads out the stock and the waste as far as the player has seen them.
        caption: Plain text to go under the picture.
        four_colour: Give each suit its own colour.
        style: "felt", or "print" for dark lines on white.
        fixed_size: Give every position under these rules and options the same size, with each
            pile in the same place, so that the frames of a game line up.
    """

    # Defaults for a diagram that was pickled before these existed.
    _style = "felt"
    _is_fixed = False
    # The index of a reserve card to mark with a cross. Only an obstacle's diagram has one.
    _blocked: int | None = None

    def __init__(
        self,
        position: Position | Game,
        *,
        highlight: Card | str | Iterable[Card | str] | None = None,
        arrows: ArrowsGiven = None,
        winning: ArrowsGiven = None,
        losing: ArrowsGiven = None,
        legend: tuple[str, str] = ("Wins", "Loses"),
        piles: str | Iterable[str] | None = None,
        reveal: bool | str | Iterable[str] = False,
        caption: str = "",
        four_colour: bool = False,
        style: str = "felt",
        fixed_size: bool = False,
    ) -> None:
        source, position = position, as_position(position)
        if not isinstance(caption, str) or len(caption) > MAX_CAPTION:
            raise CanfieldError(
                f"caption must be text of up to {MAX_CAPTION:,} characters, not {quoted(caption)}."
            )
        shown = all_piles(position) if piles is None else read_piles(position, "piles", piles)
        if not shown:
            raise CanfieldError("piles names no pile. Leave it out to show them all.")
        unseen = unseen_in(source) if isinstance(source, Game) else Unseen.at_start(position)
        spreads = revealed_cards(position, unseen, read_revealed(position, reveal))
        cards, marked_piles = read_highlights(position, highlight)
        moves = [
            *read_arrows(position, "arrows", arrows),
            *read_arrows(position, "losing", losing),
            *read_arrows(position, "winning", winning),
        ]
        kinds = {arrow.kind for arrow in moves}
        meanings = {kind: words for kind, words in read_legend(legend).items() if kind in kinds}
        self._style = one_of("style", style, STYLES, CanfieldError)
        self._is_fixed = bool(fixed_size)

        layout = Layout(position, None if piles is None else shown, spreads, self._is_fixed)
        _check_in_view(layout, cards, marked_piles, moves)
        colours = STYLES[self._style]
        table = paint_table(
            position, layout, cards, marked_piles, moves, four_colour, colours, self._blocked
        )
        legend_line, legend_width = paint_legend(meanings, layout.height, colours)
        if self._is_fixed:
            legend_width = paint_legend(read_legend(legend), layout.height, colours)[1]
        self._table = table + legend_line
        self._size = (
            max(layout.width, legend_width),
            layout.height + (LEGEND_HEIGHT if meanings or self._is_fixed else 0),
        )
        self._caption = printable(caption)
        self._description = "\n".join(
            describe_table(position, shown, spreads)
            + describe_highlights(position, cards, marked_piles)
            + [describe_arrow(position, layout, arrow, meanings) for arrow in moves]
        )

    def to_svg(self) -> str:
        """The picture, with its caption, as a whole SVG document."""
        width, top = self._size
        # In a picture of fixed size, the type shrinks until the caption fits.
        for size in range(_CAPTION_SIZE, 0, -1):
            letters = int((width - 2 * MARGIN) / (_LETTER_WIDTH * size))
            lines, step = textwrap.wrap(self._caption, letters), _LINE_HEIGHT * size
            if not self._is_fixed or step * len(lines) <= _FIXED_CAPTION_HEIGHT:
                break
        words = "".join(
            f"<text x='{MARGIN}' y='{top + step * (row + 0.5):g}' "
            f"fill='{STYLES[self._style].words}' font-size='{size}'>{escape(line)}</text>"
            for row, line in enumerate(lines)
        )
        height = _FIXED_CAPTION_HEIGHT if self._is_fixed else step * len(lines)
        svg = self._svg(words, height and height + 10)
        # Tools that know only SVG 1.1 do not follow a plain href.
        return re.sub(r"<use (href='#\w+')", r"<use \1 xlink:\1", svg)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to an .svg file."""
        write_atomically(path_ending_in(".svg", "A diagram", path), self.to_svg())

    def _svg(self, words: str = "", words_height: float = 0) -> str:
        width, height = self._size[0], self._size[1] + words_height
        fill = STYLES[self._style].ground
        ground = f"<rect width='{width:g}' height='{height:g}' rx='14' fill='{fill}'/>"
        return svg_document(width, height, self._description, ground + self._table + words)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        html = figure(self._svg(), self._description, self._caption)
        return {"text/html": html, "text/plain": str(self)}

    def __str__(self) -> str:
        return f"{self._description}\n{self._caption}".strip()

    def __repr__(self) -> str:
        return f"<Diagram: {self._description.splitlines()[0].rstrip('.')}>"


def _check_in_view(
    layout: Layout, cards: list[Card], piles: list[str], arrows: list[Arrow]
) -> None:
    # An arrow for a card that draws must bring up starts on the stock, unless the card shows.
    starts = [
        arrow.move.source if not arrow.sought else "S"
        for arrow in arrows
        if not (arrow.sought and layout.find(*arrow.sought))
    ]
    for name in (*piles, *starts, *(arrow.target for arrow in arrows)):
        if name not in layout.heaps:
            raise CanfieldError(f"An arrow or a highlight needs {name}, so add it to piles.")
    heaps = (*layout.heaps.values(), *layout.spreads.values())
    showing = {placed.card for heap in heaps for placed in heap.cards}
    for card in cards:
        if card not in showing:
            raise CanfieldError(
                f"Cannot highlight the {card.name}, which is not in view. See reveal and piles."
            )
