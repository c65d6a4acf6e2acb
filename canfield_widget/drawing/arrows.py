"""Arrows as SVG. Each kind has its own colour and its own shape, so that it reads in grey too."""

import math
from typing import NamedTuple

from ..engine.marks import ArrowKind
from .styles import HIGHLIGHT, LOSING, WINNING

Point = tuple[float, float]

LEGEND_ARROW_WIDTH = 104

_OUTLINE = "#13261d"


class _Look(NamedTuple):
    colour: str
    is_dashed: bool
    sign: str  # a path, drawn in a disc on the shaft


_LOOKS: dict[ArrowKind, _Look] = {
    "plain": _Look(HIGHLIGHT, False, ""),
    "winning": _Look(WINNING, False, "M-8 0L-2 7L8 -6"),
    "losing": _Look(LOSING, True, "M-6 -6L6 6M6 -6L-6 6"),
    "forbidden": _Look("#c9ced4", False, "M-10 10L10 -10"),
}


def arrow(kind: ArrowKind, start: Point, end: Point, bow: float = 0, tag: str = "") -> str:
    """An arrow that bends `bow` to its right, with a few words at its tail if `tag` is given."""
    look = _LOOKS[kind]
    (x0, y0), (x1, y1) = start, end
    length = math.hypot(x1 - x0, y1 - y0)
    heading = math.degrees(math.atan2(y1 - y0, x1 - x0))
    tip = math.degrees(math.atan2(-bow, length / 2))
    neck = length - 12
    shaft = f"d='M0 0Q{length / 2:.0f} {bow:.0f} {neck:.0f} 0' fill='none'"
    shaft += " stroke-dasharray='9 17'" if look.is_dashed else ""
    shapes = (
        f"<path {shaft} stroke-width='12'/>"
        f"<path {shaft} stroke='{look.colour}' stroke-width='7.5'/>"
        f"<path d='M-12 -15L18 0L-12 15L-6 0z' transform='translate({neck:.0f} 0) "
        f"rotate({tip:.0f})'/>"
    )
    if look.sign:
        # The sign sits near the head. Half way along, it could seem to belong to a pile between.
        along = 1 - min(0.5, 38 / length)
        x, y = along * neck, 2 * along * (1 - along) * bow
        shapes += _sign(look, x, y, -heading)
    if tag:
        half = 5.5 * len(tag) + 8
        shapes += (
            f"<g class='tag' transform='rotate({-heading:.1f})'><rect x='{-half:g}' y='-14' "
            f"width='{2 * half:g}' height='28' rx='14'/><text y='6' text-anchor='middle' "
            f"font-size='18' fill='{_OUTLINE}' stroke='none'>{tag}</text></g>"
        )
    return (
        f"<g transform='translate({x0:g} {y0:g}) rotate({heading:.1f})' fill='{look.colour}' "
        f"stroke='{_OUTLINE}' stroke-width='2.3' stroke-linecap='round' stroke-linejoin='round'>"
        f"{shapes}</g>"
    )


def cross(x: float, y: float) -> str:
    """The sign of a losing arrow, by itself."""
    paint = f"fill='{LOSING}' stroke='{_OUTLINE}' stroke-width='2.3' stroke-linecap='round'"
    return f"<g {paint}>{_sign(_LOOKS['losing'], x, y, 0)}</g>"


def _sign(look: _Look, x: float, y: float, turn: float) -> str:
    return (
        f"<g transform='translate({x:.0f} {y:.0f}) rotate({turn:.0f})'><circle r='15'/>"
        f"<path d='{look.sign}' fill='none' stroke-width='4'/></g>"
    )
