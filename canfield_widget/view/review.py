"""A review of a game, for the browser's graph and its marks on the moves."""

from collections.abc import Sequence
from functools import reduce
from typing import Literal, TypedDict

from ..advice.judging import Note
from ..advice.review import Review
from ..engine import Play, Position
from ..engine.tree import Node
from ..engine.wording.phrases import card_symbol
from .table import Route, route
from .tree import NumberedTree


class PlayArrow(TypedDict):
    route: Route
    label: str


class ReviewMark(TypedDict):
    node: int  # the marked move
    before: int  # the position in which the play was chosen
    kind: Literal["mistake", "blunder", "unlucky", "losing"]
    text: str
    played: PlayArrow
    better: PlayArrow | None


class ReviewView(TypedDict):
    nodes: list[int]  # the line that was reviewed, from the start
    chances: list[float]  # one for each node
    summary: str
    marks: list[ReviewMark]


def review_view(review: Review, line: Sequence[Node], tree: NumberedTree) -> ReviewView:
    """`line` has the nodes of the reviewed game, from its root."""
    nodes = [tree.number(node) for node in line[: len(review.chances) or None]]
    marks = [_mark(note, nodes) for _, note in sorted(review.notes.items())]
    return {
        "nodes": nodes,
        "chances": [
            round(sum(span) / 2 if chance is None else chance, 3)
            for chance, span in zip(review.chances, review.intervals, strict=True)
        ],
        "summary": review.summary,
        "marks": marks if review.chances else _losing_mark(review, nodes),
    }


def _mark(note: Note, nodes: list[int]) -> ReviewMark:
    return {
        "node": nodes[note.move_number],
        "before": nodes[note.move_number - 1],
        "kind": note.mark,
        "text": note.summary,
        "played": play_arrow(note.position, note.played),
        "better": play_arrow(note.position, note.better) if note.better else None,
    }


def _losing_mark(review: Review, nodes: list[int]) -> list[ReviewMark]:
    """A review that looked at the hidden cards has no chances, and marks one move at most."""
    position, number, better = review.position, review.move_number, review.better_move
    if not (position and number and review.move):
        return []
    mark: ReviewMark = {
        "node": nodes[number],
        "before": nodes[number - 1],
        "kind": "losing",
        "text": review.summary,
        "played": {"route": route(position, review.move), "label": ""},
        "better": {"route": route(position, better), "label": ""} if better else None,
    }
    return [mark]


def play_arrow(position: Position, play: Play) -> PlayArrow:
    """One arrow for a whole play. A card that is still to be drawn starts from the stock."""
    if play.card is None or not play.draws:
        return {"route": route(position, play.moves[0]), "label": ""}
    source, count, target = route(reduce(Position.after, play.moves[:-1], position), play.move)
    if source != "W":
        return {"route": (source, count, target), "label": "Draw first"}
    return {"route": ("S", 1, target), "label": f"Draw to {card_symbol(play.card)}"}
