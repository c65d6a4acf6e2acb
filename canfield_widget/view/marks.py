"""A position's highlights and arrows, in the form that the browser draws."""

from typing import Literal, NotRequired, TypedDict

from ..engine import Position
from ..engine.marks import Arrow, Marks
from ..engine.visibility import cards_showing
from ..engine.wording.phrases import card_symbol
from .table import Route, piles_of, route


class ArrowView(TypedDict):
    route: Route
    tone: Literal["hint", "winning", "losing"]
    label: str
    meaning: NotRequired[str]


class Highlight(TypedDict):
    pile: str
    index: NotRequired[int]  # from the bottom; without it, the top card or the outline


class MarksView(TypedDict):
    arrows: list[ArrowView]
    marked: list[Highlight]


def marks_view(position: Position, marks: Marks) -> MarksView:
    marked: list[Highlight] = [{"pile": name} for name in marks.piles]
    for name, pile in piles_of(position).items() if marks.cards else ():
        showing = range(len(pile) - cards_showing(position, name), len(pile))
        marked += [{"pile": name, "index": at} for at in showing if pile[at] in marks.cards]
    return {"arrows": [_arrow_view(position, arrow) for arrow in marks.arrows], "marked": marked}


def _arrow_view(position: Position, arrow: Arrow) -> ArrowView:
    move, label = arrow.move, ""
    way = route(position, move) if move.is_draw else (move.source, move.count, arrow.target)
    if arrow.sought:
        pile, index = arrow.sought
        way, label = ("S", 1, arrow.target), f"Draw to {card_symbol(position.pile(pile)[index])}"
    elif arrow.draws and not move.is_draw:
        label = "Draw first"
    if arrow.kind == "forbidden":
        return {"route": way, "tone": "losing", "label": label, "meaning": "Not allowed"}
    return {"route": way, "tone": "hint" if arrow.kind == "plain" else arrow.kind, "label": label}
