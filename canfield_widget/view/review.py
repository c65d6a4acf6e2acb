"""A review as annotations on its game, and as a graph for the browser."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from ..advice.odds import figure_or_range
from ..advice.review import Review
from ..engine import CanfieldError, Position
from ..engine.marks import Marks, arrow_for
from ..engine.tree import GLYPHS, Node
from .table import ArrowView, marks_view
from .tree import NumberedTree

_SIGNS = {"mistake": "?", "blunder": "??", "unlucky": "~"}


class ReviewMark(TypedDict):
    node: int  # the marked move
    before: int  # the position in which the play was chosen
    sign: str
    text: str
    arrows: list[ArrowView]


class ReviewView(TypedDict):
    nodes: list[int]  # the line that was reviewed, from the start
    # For each node: the chance in words, then its lowest and highest value on the graph.
    chances: list[tuple[str, float, float]]
    summary: str
    marks: list[ReviewMark]


class _Finding(NamedTuple):
    move_number: int
    position: Position
    sign: str
    text: str
    marks: Marks


def add_review(line: Sequence[Node], review: Review) -> None:
    """Annotate the nodes of the reviewed game, which are given from its root."""
    found, positions = list(_findings(review)), dict(enumerate(n.position for n in line[:-1]))
    game = line[0].position, line[-1].moves()
    if (
        (review._played or game)[:2] != game
        or len(review.chances) not in (0, len(line))
        or any(positions.get(each.move_number - 1) != each.position for each in found)
    ):
        raise CanfieldError("That review is of another game, or of fewer or more of its moves.")
    for number, _, sign, text, marks in found:
        before, node = line[number - 1 : number + 1]
        before.marks = before.marks.joined(marks)
        node.add_comment(text)
        node.glyph = sign if sign in GLYPHS else node.glyph


def review_view(review: Review, line: Sequence[Node], tree: NumberedTree) -> ReviewView:
    nodes = [tree.number(node) for node in line]
    return {
        "nodes": nodes,
        "chances": [
            (figure_or_range(chance, span), *_on_the_graph(chance, span))
            for chance, span in zip(review.chances, review.intervals, strict=True)
        ],
        "summary": f"{review.summary} {review.totals}".strip(),
        "marks": [
            {
                "node": nodes[number],
                "before": nodes[number - 1],
                "sign": sign,
                "text": text,
                "arrows": marks_view(position, marks)["arrows"],
            }
            for number, position, sign, text, marks in _findings(review)
        ],
    }


def first_mistake(review: Review) -> int:
    """How many moves came before it, or 0 if there was none."""
    return next((each.move_number - 1 for each in _findings(review) if each.sign != "~"), 0)


def _on_the_graph(chance: float | None, span: tuple[float, float]) -> tuple[float, float]:
    low, high = span if chance is None else (chance, chance)
    return round(low, 3), round(high, 3)


def _findings(review: Review) -> Iterator[_Finding]:
    for number, note in sorted(review.notes.items()):
        # Bad luck is not drawn as a fault.
        arrows = [arrow_for(note.position, note.played.moves, "played" if note.better else "plain")]
        if note.better:
            arrows.append(arrow_for(note.position, note.better.moves, "better"))
        marks = Marks(arrows=tuple(arrows))
        yield _Finding(number, note.position, _SIGNS[note.mark], note.summary, marks)
    # A review that looked at the hidden cards has no chances, and marks one move at most.
    position, move, better = review.position, review.move, review.better_move
    if not review.chances and position and move and better and review.move_number:
        both = arrow_for(position, [move], "losing"), arrow_for(position, [better], "winning")
        yield _Finding(review.move_number, position, "×", review.summary, Marks(arrows=both))
