"""A whole replay, prepared for the browser, so that stepping through it needs no kernel."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from ..advice.obstacle.finding import blocked_index
from ..advice.plan.steps import footnotes
from ..engine import DRAW, Move, Position
from ..engine.position import is_filled_in
from ..engine.tree import Node
from ..engine.wording.explanations import describe
from ..engine.wording.phrases import FILLED_IN, counted
from .recording import Recording
from .review import ReviewView, review_view
from .table import (
    ArrowView,
    Frame,
    MarksView,
    Shape,
    Transfer,
    arrow_view,
    frame,
    marks_view,
    pile_text,
    shape,
    transfer,
)
from .tree import MoveTree

# One move: its transfer, the place of its sentence in `texts`, the arrow for its whole play if it
# follows a draw, and then the fields of a `Frame` that has only the piles that it changed.
ReplayStep: TypeAlias = tuple[
    Transfer, int, ArrowView | None, dict[str, tuple[int, str]], int | None, int | None
]

_NO_KEY_MOMENT = "This win has no key moment: no tempting play was proved to lose."


class Reply(TypedDict):
    """To the viewer's message with this ticket."""

    id: str
    node: NotRequired[int]  # where the move led
    refusal: NotRequired[str]


class Live(TypedDict):
    """What a replay has only with a kernel behind it."""

    legal: list[list[Transfer]]  # for the start, and then after each step
    reply: Reply | None
    remark: tuple[int, str] | None  # on a play that was tried in place of a mistake
    offer: Literal["search", "review"] | None  # work that Python can be asked for
    working: Literal["explain", "search", "review"] | None
    unjudged: list[int]  # the positions that wait for a verdict
    problem: str | None


class ReplayView(TypedDict):
    """Numbers are nodes of `tree`, and a play goes by the number of its last move."""

    serial: int  # the same for as long as the nodes keep their numbers
    title: str
    verdict: Literal["winnable", "unwinnable", "unknown"] | None
    summary: str
    opening: str
    ending: str
    shape: Shape
    draw: int
    start: Frame
    tree: MoveTree
    end: int  # of the line that `step` counts along
    followed: int  # the end of the line that the controls follow
    isSearch: bool
    steps: list[ReplayStep]  # a long game repeats itself, so each is sent once
    stepOf: list[int]  # for each node after the start, its place in `steps`
    texts: list[str]
    revealed: bool
    # For the start and then each step, the whole of any changed pile that has face-down cards.
    hidden: list[dict[str, str]] | None
    landmarks: dict[int, str]
    marks: dict[int, MarksView]
    verdicts: dict[int, Literal["winnable", "unwinnable", "unknown"]]  # a loss holds from there on
    blocked: int | None  # the index of the reserve card that can never be freed
    review: ReviewView | None
    live: NotRequired[Live]


class Steps:
    """The different steps of a replay. A live one keeps this, so that a new move costs little."""

    def __init__(self) -> None:
        self.steps: list[ReplayStep] = []
        self.texts: dict[str, int] = {}
        self._indexes: dict[tuple[Position, Move, bool], int] = {}
        self._results: list[Position] = []
        self._hidden: list[dict[str, str]] = []
        self._legal: list[list[Transfer]] = []

    def index(self, node: Node) -> int:
        assert node.parent
        assert node.move
        before, move, earlier = node.parent.position, node.move, node.parent.parent
        is_drawn = node.parent.move is DRAW and not move.is_draw
        index = self._indexes.setdefault((before, move, is_drawn), len(self.steps))
        if index == len(self.steps):
            text = self.texts.setdefault(describe(before, move), len(self.texts))
            whole = arrow_view(earlier.position, DRAW, move) if earlier and is_drawn else None
            now = frame(node.position, since=before)
            change = now["piles"], now["passesLeft"], now["score"]
            self.steps.append((transfer(before, move), text, whole, *change))
            self._results.append(node.position)
        return index

    def hidden(self, start: Position) -> list[dict[str, str]]:
        for index in range(len(self._hidden), len(self.steps)):
            self._hidden.append(_hidden(self._results[index], self.steps[index][3]))
        return [_hidden(start, frame(start)["piles"]), *self._hidden]

    def legal(self, start: Position) -> list[list[Transfer]]:
        self._legal += map(_transfers, self._results[len(self._legal) :])
        return [_transfers(start), *self._legal]


def replay_view(
    recording: Recording, reveal: bool, with_hidden: bool = False, steps: Steps | None = None
) -> ReplayView:
    """The face-down cards are left out unless `reveal` or `with_hidden` is true."""
    numbered, start, steps = recording.numbered, recording.game.start, steps or Steps()
    tree, number, nodes = numbered.payload(), numbered.number, numbered.nodes
    step_of = [steps.index(node) for node in nodes[1:]]
    review, with_hidden = recording.review, reveal or with_hidden
    return {
        "serial": recording.serial,
        "title": recording.title,
        "verdict": recording.solution.verdict if recording.solution else None,
        "summary": recording.summary,
        "opening": _opening(recording),
        "ending": _ending(recording),
        "shape": shape(start),
        "draw": start.rules.draw_on(start.pass_number),
        "start": frame(start),
        "tree": tree,
        "end": number(recording.line[-1]),
        "followed": number(recording.followed),
        "isSearch": recording.is_search,
        "steps": list(steps.steps),
        "stepOf": step_of,
        "texts": list(steps.texts),
        "revealed": reveal,
        "hidden": steps.hidden(start) if with_hidden else None,
        "landmarks": {n: text for n, node in enumerate(nodes) if (text := _landmark(node))},
        "marks": {
            n: marks_view(node.position, node.marks, with_hidden)
            for n, node in enumerate(nodes)
            if node.marks
        },
        "verdicts": {number(node): verdict for node, verdict in recording.verdicts.items()},
        "blocked": blocked_index(recording.obstacle) if recording.obstacle else None,
        "review": review_view(review, recording.line, numbered) if review else None,
    }


def _transfers(position: Position) -> list[Transfer]:
    return [transfer(position, move) for move in position.legal_moves()]


def _hidden(position: Position, piles: dict[str, tuple[int, str]]) -> dict[str, str]:
    return {name: pile_text(position.pile(name)) for name, (unseen, _) in piles.items() if unseen}


def _landmark(node: Node) -> str:
    if node.position.is_won:
        return "Won"
    emptied = node.parent and node.parent.position.reserve and not node.position.reserve
    return "Reserve emptied" if emptied else ""


def _opening(recording: Recording) -> str:
    if not (solution := recording.solution):
        return ""
    if solution.verdict == "winnable":
        plan = recording.plan
        is_calm = recording.is_explained and plan and not plan.key_moments
        return " ".join([_NO_KEY_MOMENT] * bool(is_calm) + footnotes(plan))
    said = "Every line was ruled out."
    if solution.verdict == "unknown":
        searched = counted(solution.nodes, "position")
        said = f"The search stopped after {searched}, so this game may still be winnable."
    # An obstacle says for itself that cards were filled in.
    return (
        f"{said} {FILLED_IN}"
        if is_filled_in(solution.position) and not recording.obstacle
        else said
    )


def _ending(recording: Recording) -> str:
    position, known = recording.followed.position, recording.game.known
    totals = recording.review.totals if recording.review else ""
    if position.is_won:
        return f"Every card is home. The game is won. {totals}".strip()
    home = f"{position.cards_home} of {52 * position.rules.decks} cards home"
    seen = position if recording.solution else known.mask(position)
    outcome = "game is stuck" if seen.status == "stuck" else "line ends here"
    return f"The {outcome}, with {home}. {totals or _opening(recording)}".strip()
