"""A still picture of a position."""

import os
import textwrap
from collections.abc import Iterable
from pathlib import Path

from ..engine import CanfieldError, Card, Game, Move, Position, as_position
from ..engine.wording.phrases import quoted
from ..formats.files import write_atomically
from .description import describe_marks, describe_table
from .layout import MARGIN, Layout
from .markup import escape, figure, printable, svg_document
from .options import all_piles, read_arrows, read_highlights, read_piles
from .painting import FELT, paint_table

MAX_CAPTION = 2_000


class Diagram:
    """A picture of a position that needs no kernel, script or network, with a description.

    It displays itself in a notebook, and `print` gives the description. Neither names a hidden
    card unless it is revealed. `position.diagram(...)` and `game.diagram(...)` make one too.

    Args:
        position: A `Position`, or a `Game` as it stands now.
        highlight: Cards or piles to mark, such as "7H 8S" or "reserve".
        arrows: Moves to point out, such as "R>T2 7H>8S", each from this position. One that the
            rules forbid is drawn crossed out.
        piles: Show only these, side by side: "S", "W", "R", "T1"..., "F1"..., or "stock",
            "waste", "reserve", "tableau" and "foundations".
        reveal: True spreads out the reserve, the stock and the waste; or name which of them.
        caption: Plain text to go under the picture.
        four_colour: Give each suit its own colour.
    """

    def __init__(
        self,
        position: Position | Game,
        *,
        highlight: Card | str | Iterable[Card | str] | None = None,
        arrows: Move | str | Iterable[Move | str] | None = None,
        piles: str | Iterable[str] | None = None,
        reveal: bool | str | Iterable[str] = False,
        caption: str = "",
        four_colour: bool = False,
    ) -> None:
        position = as_position(position)
        if not isinstance(caption, str) or len(caption) > MAX_CAPTION:
            raise CanfieldError(
                f"caption must be text of up to {MAX_CAPTION:,} characters, not {quoted(caption)}."
            )
        shown = all_piles(position) if piles is None else read_piles(position, "piles", piles)
        if not shown:
            raise CanfieldError("piles names no pile. Leave it out to show them all.")
        if isinstance(reveal, bool):
            reveal = "R S W" if reveal else ""
        revealed = set(read_piles(position, "reveal", reveal)) & {"R", "S", "W"}
        cards, marked_piles = read_highlights(position, highlight)
        moves = read_arrows(position, arrows)

        layout = Layout(position, None if piles is None else shown, revealed)
        ends = [name for arrow in moves for name in (arrow.move.source, arrow.target)]
        _check_in_view(layout, cards, marked_piles + ends)
        self._size = layout.width, layout.height
        self._table = paint_table(position, layout, cards, marked_piles, moves, four_colour)
        self._caption = printable(caption)
        self._description = "\n".join(
            describe_table(position, shown, revealed)
            + describe_marks(position, cards, marked_piles, moves)
        )

    def to_svg(self) -> str:
        """The picture, with its caption, as a whole SVG document."""
        letters = int((self._size[0] - 2 * MARGIN) / 11.5)
        return self._svg(textwrap.wrap(self._caption, letters))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to an .svg file."""
        if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() != ".svg":
            raise CanfieldError(f"A diagram is saved as SVG, so {quoted(path)} must end in .svg.")
        write_atomically(Path(path), self.to_svg())

    def _svg(self, caption: list[str]) -> str:
        width, top = self._size
        height = top + 28 * len(caption) + (10 if caption else 0)
        words = "".join(
            f"<text x='{MARGIN}' y='{top + 14 + 28 * row:g}' fill='#fff' font-size='20'>"
            f"{escape(line)}</text>"
            for row, line in enumerate(caption)
        )
        felt = f"<rect width='{width:g}' height='{height:g}' rx='14' fill='{FELT}'/>"
        return svg_document(width, height, self._description, felt + self._table + words)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        html = figure(self._svg([]), self._description, self._caption)
        return {"text/html": html, "text/plain": str(self)}

    def __str__(self) -> str:
        return f"{self._description}\n{self._caption}".strip()

    def __repr__(self) -> str:
        return f"<Diagram: {self._description.splitlines()[0].rstrip('.')}>"


def _check_in_view(layout: Layout, cards: list[Card], piles: list[str]) -> None:
    for name in piles:
        if name not in layout.heaps:
            raise CanfieldError(f"An arrow or a highlight needs {name}, so add it to piles.")
    heaps = (*layout.heaps.values(), *layout.spreads)
    showing = {placed.card for heap in heaps for placed in heap.cards}
    for card in cards:
        if card not in showing:
            raise CanfieldError(
                f"Cannot highlight the {card.name}, which is not in view. See reveal and piles."
            )
