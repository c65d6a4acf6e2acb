"""A laid-out table, with its marks and arrows, as SVG elements."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..engine import DRAW, Card, Position
from ..engine.marks import Arrow, ArrowKind
from ..engine.wording.phrases import counted
from .art import HEIGHT, WIDTH, Artist
from .layout import MARGIN, Heap, Layout, Placed, foundation_suit
from .markup import escape
from .styles import HIGHLIGHT, LOSING, WINNING, Style

LEGEND_HEIGHT = 40


Point = tuple[float, float]

_LEGEND_ARROW_WIDTH = 104

_OUTLINE = "#13261d"


class _Look(NamedTuple):
    colour: str
    is_dashed: bool
    sign: str  # a path, drawn in a disc on the shaft


# Each kind has its own colour and its own shape, so that it reads in grey too.
_LOOKS: dict[ArrowKind, _Look] = {
    "plain": _Look(HIGHLIGHT, False, ""),
    "winning": _Look(WINNING, False, "M-8 0L-2 7L8 -6"),
    "losing": _Look(LOSING, True, "M-6 -6L6 6M6 -6L-6 6"),
    "forbidden": _Look("#c9ced4", False, "M-10 10L10 -10"),
}


def paint_table(
    position: Position,
    layout: Layout,
    marked_cards: Collection[Card],
    marked_piles: Collection[str],
    arrows: Sequence[Arrow],
    four_colour: bool,
    style: Style,
    blocked: int | None,
) -> str:
    artist = Artist(four_colour, style.is_light)
    body = []
    for heap in (*layout.heaps.values(), *layout.spreads.values()):
        if not heap.cards and heap is layout.heaps[heap.name]:
            body.append(_empty_slot(position, heap, artist, style))
        # Every heap of the reserve ends with its top card, however many of the others it shows.
        first = len(position.reserve) - len(heap.cards)
        for index, (card, x, y) in enumerate(heap.cards, first):
            body.append(artist.card(card, x, y))
            if card and heap.name == "R" and index == blocked:
                body.append(
                    _mark(x, y, WIDTH, HEIGHT, 0.3, LOSING) + _cross(x + 12, y + HEIGHT - 4)
                )
            elif card in marked_cards:
                body.append(_mark(x, y, WIDTH, HEIGHT, wash=0.22))
    for name in marked_piles:
        _, x, y = (heap := layout.heaps[name]).at(len(heap.cards))
        body.append(_mark(x - 4, y - 4, heap.right - x + 8, heap.bottom - y + 8, wash=0))
    body.append(f"<g class='labels' fill='{style.words}' font-size='19'>")
    body += [f"<text x='{x:g}' y='{y:g}'>{text}</text>" for text, x, y in layout.labels]
    body.append("</g>")
    body += [_arrow(layout, each, arrows) for each in arrows]
    return artist.definitions() + "".join(body)


def paint_large_labels(layout: Layout, style: Style) -> str:
    """Labels that take the place of the others where the picture is shown at half its size.

    They have no room for a pile's count, which goes on the pile instead.
    """
    body = []
    for text, x, y in layout.labels:
        name, _, count = text.removesuffix(")").partition(" (")
        body.append(f"<text x='{x:g}' y='{y + 2:g}'>{name}</text>")
        if count:
            top = y + (30 if name == "Stock" else HEIGHT - 16)  # clear of an arrow for a draw
            body.append(
                f"<rect x='{x + 22:g}' y='{top:g}' width='56' height='36' rx='18' "
                f"fill='{style.ground}'/><text x='{x + 50:g}' y='{top + 29:g}' "
                f"text-anchor='middle'>{count}</text>"
            )
    return (
        f"<style>@media(max-width:{layout.width / 2:.0f}px){{.labels{{display:none}}"
        ".large{display:inline}.tag *{transform:scale(1.6)}.legend{font-size:30px}}</style>"
        f"<g class='large' display='none' fill='{style.words}' font-size='32'>{''.join(body)}</g>"
    )


def paint_legend(words: Mapping[ArrowKind, str], top: float, style: Style) -> tuple[str, float]:
    """A line that says what each kind of arrow means, and the width that it needs."""
    x, y, body = float(MARGIN), top + 12, []
    for kind, meaning in words.items():
        body.append(_shaped_arrow(kind, (x + 6, y), (x + _LEGEND_ARROW_WIDTH - 6, y)))
        x += _LEGEND_ARROW_WIDTH + 10
        place = f"class='legend' x='{x:g}' y='{y + 7:g}' fill='{style.words}' font-size='20'"
        body.append(f"<text {place}>{escape(meaning)}</text>")
        x += 15 * len(meaning) + 26  # enough for the larger type of a phone
    return "".join(body), x


def _arrow_start(layout: Layout, each: Arrow) -> Placed | None:
    """The card that an arrow starts on. None if draws must bring it up and it does not show."""
    if each.sought:
        return layout.find(*each.sought)
    return layout.heaps[each.move.source].at(each.move.count)


def _empty_slot(position: Position, heap: Heap, artist: Artist, style: Style) -> str:
    slot = (
        f"<rect x='{heap.x + 1:g}' y='{heap.y + 1:g}' width='{WIDTH - 2}' height='{HEIGHT - 2}' "
        f"rx='7' fill='#000' fill-opacity='{0.03 if style.is_light else 0.14}' "
        f"stroke='{style.faint}' stroke-opacity='.6' stroke-width='2'/>"
    )
    if heap.name[0] == "F":
        suit = foundation_suit(position, heap.name)
        return slot + artist.base_card(position.base_rank, suit, heap.x, heap.y, style.faint)
    if heap.name != "S":
        return slot
    can_turn = DRAW in position.legal_moves()
    sign = "M19 -11A22 22 0 1 0 22 4M21 -25V-10H6" if can_turn else "M-16 -16L16 16M16 -16L-16 16"
    return (
        f"{slot}<path transform='translate({heap.x + WIDTH / 2:g} {heap.y + HEIGHT / 2:g})' "
        f"d='{sign}' fill='none' stroke='{style.faint}' stroke-width='6' stroke-linecap='round' "
        "stroke-linejoin='round'/>"
    )


def _mark(
    x: float, y: float, width: float, height: float, wash: float, colour: str = HIGHLIGHT
) -> str:
    return (
        f"<rect x='{x:g}' y='{y:g}' width='{width:g}' height='{height:g}' rx='8' "
        f"fill='{colour}' fill-opacity='{wash}' stroke='{colour}' stroke-width='6'/>"
    )


def _arrow(layout: Layout, each: Arrow, arrows: Sequence[Arrow]) -> str:
    move = each.move
    is_opposed = any((o.target, o.move.source) == (move.source, each.target) for o in arrows)
    start = _arrow_start(layout, each) or layout.heaps["S"].at()
    end = layout.heaps[each.target].at()
    if move.is_draw:
        return _draw_arrow(layout, each)
    # A run is held by the strip that shows of its deepest card.
    x0, y0 = start.x + WIDTH / 2, start.y + (18 if move.count > 1 else HEIGHT * 0.55)
    x1, y1 = end.x + WIDTH / 2, end.y + HEIGHT * 0.55
    # Tags that would share a spot are set one above another, and so are heads.
    y0 += _lane(each, [other for other in arrows if other.draws])
    y1 += _lane(each, [other for other in arrows if other.target == each.target])
    if each.sought and each.sought[0] == "W" and start.card:
        x0 = start.x + 14  # only its left edge shows
    # Bowing downwards keeps the arrow off the indexes of the cards that it passes.
    # One that runs against another bows the other way, or it would cover that one.
    bow = min(math.hypot(x1 - x0, y1 - y0) * 0.3, 110) * (1 if x1 >= x0 or is_opposed else -1)
    if is_opposed:
        y0, y1 = (y + math.copysign(20, x1 - x0) for y in (y0, y1))
    tag = counted(each.draws, "draw") if each.draws else ""
    return _shaped_arrow(each.kind, (x0, y0), (x1, y1), bow, tag)


def _draw_arrow(layout: Layout, each: Arrow) -> str:
    """It stops at the pile's edge, so that it does not seem to point at the waste's top card."""
    start, end = layout.heaps["S"], layout.heaps["W"]
    tag = counted(each.draws + 1, "draw") if each.draws else "Draw"
    if not start.cards:
        start, end, tag = end, start, tag if each.draws else "Turn"
    towards = math.copysign(1, end.x - start.x)
    x0, x1 = start.x + WIDTH / 2 - 16 * towards, end.x + WIDTH / 2 - 24 * towards
    return _shaped_arrow(each.kind, (x0, start.y + HEIGHT - 26), (x1, end.y + HEIGHT - 26), 0, tag)


def _lane(each: Arrow, rivals: list[Arrow]) -> float:
    if each not in rivals:
        return 0
    return min(44, 100 / len(rivals)) * (rivals.index(each) - (len(rivals) - 1) / 2)


def _shaped_arrow(kind: ArrowKind, start: Point, end: Point, bow: float = 0, tag: str = "") -> str:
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


def _cross(x: float, y: float) -> str:
    """The sign of a losing arrow, by itself."""
    paint = f"fill='{LOSING}' stroke='{_OUTLINE}' stroke-width='2.3' stroke-linecap='round'"
    return f"<g {paint}>{_sign(_LOOKS['losing'], x, y, 0)}</g>"


def _sign(look: _Look, x: float, y: float, turn: float) -> str:
    return (
        f"<g transform='translate({x:.0f} {y:.0f}) rotate({turn:.0f})'><circle r='15'/>"
        f"<path d='{look.sign}' fill='none' stroke-width='4'/></g>"
    )
