"""A position's highlights and arrows, in the form that the browser draws."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from ..engine import Move, Position
from ..engine.knowledge import cards_showing
from ..engine.marks import Arrow, Marks, arrow_for
from ..engine.position import piles_of
from ..engine.wording.phrases import card_symbol
from .table import Route, route

_Tone = Literal["winning", "losing", "forbidden"]
_LOOKS: dict[str, tuple[_Tone, str]] = {
    "winning": ("winning", "Wins"),
    "losing": ("losing", "Loses"),
    "forbidden": ("forbidden", "Not allowed"),
    "played": ("losing", "Played"),
    "better": ("winning", "Better"),
}


class ArrowView(TypedDict):
    route: Route
    tone: NotRequired[_Tone]
    meaning: NotRequired[str]  # what the key says of that tone
    label: NotRequired[str]


class Highlight(TypedDict):
    pile: str
    index: NotRequired[int]  # from the bottom; without it, the top card or the outline


class MarksView(TypedDict):
    arrows: list[ArrowView]
    marked: list[Highlight]


def marks_view(position: Position, marks: Marks, reveal: bool = False) -> MarksView:
    """Face-down cards are highlighted only with `reveal`."""
    marked: list[Highlight] = [{"pile": name} for name in marks.piles]
    for name, pile in piles_of(position).items() if marks.cards else ():
        showing = range(0 if reveal else len(pile) - cards_showing(position, name), len(pile))
        marked += [{"pile": name, "index": at} for at in showing if pile[at] in marks.cards]
    return {"arrows": [_view(position, arrow) for arrow in marks.arrows], "marked": marked}


def arrow_view(position: Position, moves: Sequence[Move]) -> ArrowView:
    """A plain arrow for a legal play."""
    return _view(position, arrow_for(position, moves))


def _view(position: Position, arrow: Arrow) -> ArrowView:
    move = arrow.move
    view: ArrowView = {"route": (move.source, move.count, arrow.target)}
    if move.is_draw:
        view["route"] = route(position, move)
    elif arrow.sought:  # a card that is still to be drawn starts from the stock
        pile, index = arrow.sought
        card = card_symbol(position.pile(pile)[index])
        view = {"route": ("S", 1, arrow.target), "label": f"Draw to {card}\ufe0e"}
    elif arrow.draws:
        view["label"] = "Draw first"
    if arrow.kind != "plain":
        view["tone"], view["meaning"] = _LOOKS[arrow.kind]
    return view
