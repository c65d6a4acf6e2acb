"""A review of a game, for the browser's graph and its marks on the moves."""

from functools import reduce
from typing import Literal, TypedDict

from ..engine import Play, Position
from ..engine.wording.phrases import card_symbol
from .table import Route, route


class PlayArrow(TypedDict):
    route: Route
    label: str


class ReviewMark(TypedDict):
    node: int  # the marked move
    before: int  # the position in which the play was chosen
    kind: Literal["mistake", "blunder", "unlucky"]
    text: str
    played: PlayArrow
    better: PlayArrow | None


class ReviewView(TypedDict):
    nodes: list[int]  # the line that was reviewed, from the start
    chances: list[float]  # one for each node
    summary: str
    marks: list[ReviewMark]


def play_arrow(position: Position, play: Play) -> PlayArrow:
    """One arrow for a whole play. If the play begins with draws, it starts at the stock."""
    if play.card is None or not play.draws:
        return {"route": route(position, play.moves[0]), "label": ""}
    *_, target = route(reduce(Position.after, play.moves[:-1], position), play.move)
    return {"route": ("S", 1, target), "label": f"Draw to {card_symbol(play.card)}"}
