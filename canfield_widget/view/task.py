"""Exercises and courses in the form that the browser draws, live or from a saved page."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import NotRequired, TypedDict

from ..engine import Card, Game
from ..engine.status import Status
from ..lessons.assignment import Assignment
from .board import Outcome, View
from .table import ArrowView, Frame, Transfer


class CourseView(TypedDict):
    title: str
    index: int
    solved: list[bool]
    view: View  # of the exercise on show
    results: dict[str, object] | None  # the file to hand in, but for the student's name


class StoredTable(TypedDict):
    """A position on a saved page. Numbers stand for texts. It has more if it can be played on."""

    frame: Frame
    status: Status
    draw: int
    legal: NotRequired[list[Transfer]]
    taps: NotRequired[list[Transfer]]
    finish: NotRequired[str]  # the moves of Finish
    said: NotRequired[dict[str, int]]  # for each legal move
    # For cards such as "T1:2": why no tap moves them, why they cannot go home, and then to a pile.
    refusals: NotRequired[dict[str, list[int]]]


class StoredStop(TypedDict):
    """Where some lines of an attempt lead. If it is open and has no `next`, the page ends there."""

    table: int
    outcome: Outcome
    feedback: int
    next: NotRequired[dict[str, int]]


class ShownMove(TypedDict):
    move: str
    text: str
    arrow: ArrowView
    seconds: float


class StoredExercise(TypedDict):
    """All that a student can reach, for a page with no Python. The first stop is the start."""

    view: View
    tables: list[StoredTable]
    stops: list[StoredStop]
    texts: list[str]
    hint: str
    over: str  # the refusal of a move once the attempt has ended
    answer: list[ShownMove]
    closing: str  # what Show me ends with


class StoredCourse(TypedDict):
    title: str
    exercises: list[StoredExercise]
    results: dict[str, object] | None  # with no work in it; None for an exercise by itself


def add_task(view: View, assignment: Assignment, game: Game, outcome: Outcome, words: str) -> None:
    """Make the view of a board into that of an exercise."""
    revealed, goal = assignment.revealed_in(game), assignment.goal
    if revealed:
        piles = {name: _as_in_a_frame(cards) for name, cards in revealed.items()}
        view["frame"] = {**view["frame"], "piles": view["frame"]["piles"] | piles}
        view["trail"] = []  # its frames would turn the revealed cards face down
    if "R" in revealed:
        view["shape"] = {**view["shape"], "openReserve": True}
    view["task"] = {
        "prompt": assignment.prompt,
        "within": None if goal.within == 1 else goal.within,
        "offersFinish": goal.kind == "win",
        "hasHint": bool(assignment.hint),
        "outcome": outcome,
        "feedback": words,
        "spread": [name for name in revealed if name != "R"],
        "draw": game.rules.draw_on(game.position.pass_number),
    }


def _as_in_a_frame(cards: Sequence[Card | None]) -> tuple[int, str]:
    """On a typed table an unseen card can lie above a known one, and each keeps its place."""
    above = [str(card or "??") for card in dropwhile(lambda card: card is None, cards)]
    return len(cards) - len(above), "".join(above)
