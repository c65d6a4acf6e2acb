"""A still picture of a position."""

import os
import re
import textwrap
from collections.abc import Iterable

from ..engine import CanfieldError, Game, Observation, Position
from ..engine.arguments import one_of, switch
from ..engine.immutable import Immutable
from ..engine.knowledge import Known
from ..engine.marks import (
    Arrow,
    ArrowKind,
    ArrowsGiven,
    HighlightsGiven,
    Marks,
    read_marks,
    read_piles,
)
from ..engine.observation import masked
from ..engine.wording.phrases import quoted
from ..formats.files import write_atomically
from .description import describe_arrow, describe_highlights, describe_table
from .layout import MARGIN, Layout, read_revealed, revealed_cards
from .markup import escape, figure, path_ending_in, printable, svg_document
from .painting import LEGEND_HEIGHT, paint_large_labels, paint_legend, paint_table
from .styles import STYLES

MAX_CAPTION = 2_000
MAX_LEGEND = 40

_CAPTION_SIZE, _LINE_HEIGHT, _LETTER_WIDTH = 20, 1.4, 0.575
_FIXED_CAPTION_HEIGHT = 56


class Diagram(Immutable):
    """A picture of a position that needs no kernel, script or network, with a description.

    It displays itself in a notebook, and `print` gives the description. Neither names a hidden
    card unless it is revealed. `position.diagram(...)` and `game.diagram(...)` make one too.

    Args:
        position: A `Position`, an `Observation`, or a `Game` as it stands now, with its marks.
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
    _large_labels = ""
    # The index of a reserve card to mark with a cross. Only an obstacle's diagram has one.
    _blocked: int | None = None

    def __init__(
        self,
        position: Position | Observation | Game,
        *,
        highlight: HighlightsGiven = None,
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
        position, known, own = _subject(position)
        if not isinstance(caption, str) or len(caption) > MAX_CAPTION:
            raise CanfieldError(
                f"caption must be text of up to {MAX_CAPTION:,} characters, not {quoted(caption)}."
            )
        shown = read_piles(position, "piles", "S W R T F" if piles is None else piles)
        if not shown:
            raise CanfieldError("piles names no pile. Leave it out to show them all.")
        spreads = revealed_cards(position, known, read_revealed(position, reveal))
        asked = read_marks(position, highlight, arrows, winning, losing)
        self._style = one_of("style", style, STYLES, CanfieldError)
        self._is_fixed = switch("fixed_size", fixed_size)
        four_colour = switch("four_colour", four_colour)

        layout = Layout(position, None if piles is None else shown, spreads, self._is_fixed)
        _check_in_view(layout, asked)
        cards, marked_piles, moves = _in_view(layout, own).joined(asked)
        kinds = {arrow.kind for arrow in moves}
        meanings = {kind: words for kind, words in _read_legend(legend).items() if kind in kinds}
        colours = STYLES[self._style]
        table = paint_table(
            position, layout, cards, marked_piles, moves, four_colour, colours, self._blocked
        )
        legend_line, legend_width = paint_legend(meanings, layout.height, colours)
        if self._is_fixed:
            legend_width = paint_legend(_read_legend(legend), layout.height, colours)[1]
        self._table = table + legend_line
        self._large_labels = paint_large_labels(layout, colours)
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
        html = figure(self._svg(self._large_labels), self._description, self._caption)
        return {"text/html": html, "text/plain": str(self)}

    def __str__(self) -> str:
        return f"{self._description}\n{self._caption}".strip()

    def __repr__(self) -> str:
        return f"<Diagram: {self._description.splitlines()[0].rstrip('.')}>"


def _subject(given: object) -> tuple[Position, Known, Marks]:
    if isinstance(given, Game):
        with given.lock:
            return given.position, given.known, given.tree.current.marks
    if isinstance(given, Observation):
        return masked(given), Known.all_but(masked(given), []), Marks()
    if isinstance(given, Position):
        return given, Known.at(given), Marks()
    raise CanfieldError(f"Expected a Game or a Position, not {quoted(given)}.")


def _piles_under(layout: Layout, arrow: Arrow) -> list[str]:
    if not arrow.sought:
        return [arrow.move.source, arrow.target]
    # An arrow for a card that draws must bring up starts on the stock, unless the card shows.
    return [arrow.target] if layout.find(*arrow.sought) else ["S", arrow.target]


def _in_view(layout: Layout, marks: Marks) -> Marks:
    heaps = (*layout.heaps.values(), *layout.spreads.values())
    showing = {placed.card for heap in heaps for placed in heap.cards}
    return Marks(
        tuple(card for card in marks.cards if card in showing),
        tuple(pile for pile in marks.piles if pile in layout.heaps),
        tuple(each for each in marks.arrows if {*_piles_under(layout, each)} <= {*layout.heaps}),
    )


def _check_in_view(layout: Layout, marks: Marks) -> None:
    for name in (*marks.piles, *(n for each in marks.arrows for n in _piles_under(layout, each))):
        if name not in layout.heaps:
            raise CanfieldError(f"An arrow or a highlight needs {name}, so add it to piles.")
    for card in marks.cards:
        if card not in _in_view(layout, marks).cards:
            raise CanfieldError(
                f"Cannot highlight the {card.name}, which is not in view. See reveal and piles."
            )


def _read_legend(given: object) -> dict[ArrowKind, str]:
    """The words for winning and for losing arrows."""
    words = list(given) if isinstance(given, tuple | list) else []
    if len(words) != 2 or not all(isinstance(w, str) and 0 < len(w) <= MAX_LEGEND for w in words):
        raise CanfieldError(
            f"legend must be two texts of up to {MAX_LEGEND} characters, "
            f"such as ('Better', 'Worse'), not {quoted(given)}."
        )
    return {"winning": printable(words[0]), "losing": printable(words[1])}


def as_html(diagram: Diagram) -> str:
    return diagram._repr_mimebundle_()["text/html"]
