"""A laid-out table as SVG elements."""

import math
from collections.abc import Collection

from ..engine import DRAW, Card, Position
from .art import HEIGHT, WIDTH, Artist
from .layout import Heap, Layout, foundation_suit
from .options import Arrow

FELT = "#1b6444"
_MARK, _FORBIDDEN, _SHADOW = "#ffc933", "#f0483e", "#13261d"


def paint_table(
    position: Position,
    layout: Layout,
    marked_cards: Collection[Card],
    marked_piles: Collection[str],
    arrows: list[Arrow],
    four_colour: bool,
) -> str:
    artist = Artist(four_colour)
    body = []
    for heap in (*layout.heaps.values(), *layout.spreads):
        if not heap.cards:
            body.append(_empty_slot(position, heap, artist))
        for card, x, y in heap.cards:
            body.append(artist.card(card, x, y))
            if card in marked_cards:
                body.append(_mark(x, y, WIDTH, HEIGHT, wash=0.22))
    for name in marked_piles:
        _, x, y = (heap := layout.heaps[name]).at(len(heap.cards))
        body.append(_mark(x - 4, y - 4, heap.right - x + 8, heap.bottom - y + 8, wash=0))
    body.append("<g fill='#e4f1e8' font-size='19'>")
    body += [f"<text x='{x:g}' y='{y:g}'>{text}</text>" for text, x, y in layout.labels]
    body.append("</g>")
    routes = {(arrow.move.source, arrow.target) for arrow in arrows}
    body += [_arrow(layout, each, (each.target, each.move.source) in routes) for each in arrows]
    return artist.definitions() + "".join(body)


def _empty_slot(position: Position, heap: Heap, artist: Artist) -> str:
    slot = (
        f"<rect x='{heap.x + 1:g}' y='{heap.y + 1:g}' width='{WIDTH - 2}' height='{HEIGHT - 2}' "
        "rx='7' fill-opacity='.14' stroke='#fff' stroke-opacity='.3' stroke-width='2'/>"
    )
    if heap.name[0] == "F":
        suit = foundation_suit(position, heap.name)
        return slot + artist.base_card(position.base_rank, suit, heap.x, heap.y)
    if heap.name != "S":
        return slot
    can_turn = DRAW in position.legal_moves()
    sign = "M19-11A22 22 0 1 0 22 4M21-25V-10H6" if can_turn else "M-16-16 16 16M16-16-16 16"
    return (
        f"{slot}<path transform='translate({heap.x + WIDTH / 2:g} {heap.y + HEIGHT / 2:g})' "
        f"d='{sign}' fill='none' stroke='#fff' stroke-width='6' stroke-linecap='round' "
        "stroke-linejoin='round' opacity='.5'/>"
    )


def _mark(x: float, y: float, width: float, height: float, wash: float) -> str:
    return (
        f"<rect x='{x:g}' y='{y:g}' width='{width:g}' height='{height:g}' rx='8' "
        f"fill='{_MARK}' fill-opacity='{wash}' stroke='{_MARK}' stroke-width='6'/>"
    )


def _arrow(layout: Layout, arrow: Arrow, is_opposed: bool) -> str:
    move, target = arrow.move, arrow.target
    source = move.source
    if move.is_draw and not layout.heaps["S"].cards:
        source, target = "W", "S"
    _, x0, y0 = layout.heaps[source].at(move.count)
    _, x1, y1 = layout.heaps[target].at()
    # A run is held by the strip that shows of its deepest card.
    x0, y0 = x0 + WIDTH / 2, y0 + (18 if move.count > 1 else HEIGHT * 0.55)
    x1, y1 = x1 + WIDTH / 2, y1 + HEIGHT * 0.55
    length = math.hypot(x1 - x0, y1 - y0)
    # Bowing downwards keeps the arrow off the indexes of the cards that it passes.
    # One that runs against another bows the other way, or it would cover that one.
    bow = min(length * 0.3, 110) * (1 if x1 >= x0 or is_opposed else -1)
    if is_opposed:
        y0, y1 = (y + math.copysign(20, x1 - x0) for y in (y0, y1))
    heading = math.degrees(math.atan2(y1 - y0, x1 - x0))
    tip = math.degrees(math.atan2(-bow, length / 2))
    end = length - 12
    colour = _MARK if arrow.is_legal else _FORBIDDEN
    shaft = f"d='M0 0Q{length / 2:.0f} {bow:.0f} {end:.0f} 0' fill='none'"
    shapes = (
        f"<path {shaft} stroke-width='12'/><path {shaft} stroke='{colour}' stroke-width='7.5'/>"
        f"<path d='M-12-15 18 0-12 15-6 0z' transform='translate({end:.0f})rotate({tip:.0f})'/>"
    )
    if not arrow.is_legal:
        # Near the head: half way along, the cross could seem to belong to a pile in between.
        along = 1 - min(0.5, 36 / length)
        x, y = along * end, 2 * along * (1 - along) * bow
        shapes += (
            f"<g transform='translate({x:.0f} {y:.0f})rotate({-heading:.0f})'>"
            "<circle r='16'/><path d='M-6-6 6 6M6-6-6 6' stroke='#fff' stroke-width='4'/></g>"
        )
    return (
        f"<g transform='translate({x0:g} {y0:g})rotate({heading:.1f})' fill='{colour}' "
        f"stroke='{_SHADOW}' stroke-width='2.3' stroke-linecap='round' stroke-linejoin='round'>"
        f"{shapes}</g>"
    )
