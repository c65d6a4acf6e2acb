"""A whole replay, prepared for the browser, so that stepping through it needs no kernel."""

from typing import Literal, TypedDict

from ..advice.obstacle.finding import blocked_index
from ..engine import Move, Position
from ..engine.tree import Node
from ..engine.wording.explanations import describe
from ..engine.wording.phrases import counted
from .recording import Recording
from .review import ReviewView, review_view
from .table import Frame, Route, Shape, frame, route, shape
from .tree import MoveTree


class ReplayStep(TypedDict):
    """One move from one position."""

    route: Route
    text: int  # its place in `texts`
    change: Frame  # only the piles that it changed


class KeyMoment(TypedDict):
    warning: str
    isOnlyWin: bool


class ObstacleView(TypedDict):
    headline: str
    reasons: list[str]
    blocked: int | None  # the index of the reserve card that can never be freed
    cards: list[str]  # all those that the reasons name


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
    reasons: dict[int, str]
    chapters: dict[int, str]
    moments: dict[int, KeyMoment]
    traps: list[int]
    obstacle: ObstacleView | None
    review: ReviewView | None
    offer: Literal["search", "review"] | None  # work that Python can be asked for
    working: Literal["explain", "search", "review"] | None
    problem: str | None


def replay_view(recording: Recording, reveal: bool, with_hidden: bool = False) -> ReplayView:
    """The face-down cards are left out unless `reveal` or `with_hidden` is true."""
    tree, start = recording.tree, recording.game.start
    moves = tree.payload()
    steps = _Steps(start, reveal or with_hidden)
    step_of = [steps.index(node) for node in tree.nodes[1:]]
    number, obstacle, review = tree.number, recording.obstacle, recording.review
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
        "tree": moves,
        "end": number(recording.line[-1]),
        "followed": number(recording.followed),
        "isSearch": recording.is_search and review is None,
        "steps": steps.steps,
        "stepOf": step_of,
        "texts": list(steps.texts),
        "revealed": reveal,
        "hidden": steps.hidden,
        "landmarks": {n: text for n, node in enumerate(tree.nodes) if (text := _landmark(node))},
        "reasons": {number(node): reason for node, reason in recording.reasons.items()},
        "chapters": {number(node): title for node, title in recording.chapters.items()},
        "moments": {
            number(node): {"warning": moment.warning, "isOnlyWin": moment.is_only_win}
            for node, moment in recording.moments.items()
        },
        "traps": [number(node) for node in recording.traps],
        "obstacle": None
        if obstacle is None
        else {
            "headline": obstacle.headline,
            "reasons": list(obstacle.reasons),
            "blocked": blocked_index(obstacle),
            "cards": [str(card) for card in obstacle.named_cards],
        },
        "review": None if review is None else review_view(review, recording.line, tree),
        "offer": None,
        "working": None,
        "problem": None,
    }


class _Steps:
    """The different steps of a replay, gathered as its nodes are looked up."""

    def __init__(self, start: Position, with_hidden: bool) -> None:
        self.steps: list[ReplayStep] = []
        self.texts: dict[str, int] = {}
        self.hidden = [_hidden(start, frame(start))] if with_hidden else None
        self._indexes: dict[tuple[Position, Move], int] = {}

    def index(self, node: Node) -> int:
        assert node.parent
        assert node.move
        before, move = node.parent.position, node.move
        index = self._indexes.setdefault((before, move), len(self.steps))
        if index == len(self.steps):
            text = self.texts.setdefault(describe(before, move), len(self.texts))
            change = frame(node.position, since=before)
            self.steps.append({"route": route(before, move), "text": text, "change": change})
            if self.hidden is not None:
                self.hidden.append(_hidden(node.position, change))
        return index


def _hidden(position: Position, change: Frame) -> dict[str, str]:
    names = [name for name, (unseen, _) in change["piles"].items() if unseen]
    piles = frame(position, reveal=True)["piles"] if names else {}
    return {name: piles[name][1] for name in names}


def _landmark(node: Node) -> str:
    if node.position.is_won:
        return "Won"
    emptied = node.parent and node.parent.position.reserve and not node.position.reserve
    return "Reserve emptied" if emptied else ""


def _opening(recording: Recording) -> str:
    solution, obstacle = recording.solution, recording.obstacle
    if solution is None or solution.verdict == "winnable":
        return ""
    if solution.verdict == "unknown":
        searched = counted(solution.nodes, "position")
        return f"The search stopped after {searched}, so this game may still be winnable."
    return f"Every line was ruled out. {obstacle.headline if obstacle else ''}".strip()


def _ending(recording: Recording) -> str:
    position = recording.followed.position
    if position.is_won:
        return "Every card is home. The game is won."
    home = f"{position.cards_home} of {52 * position.rules.decks} cards home"
    outcome = "game is stuck" if position.status == "stuck" else "line ends here"
    return f"The {outcome}, with {home}. {_opening(recording)}".strip()
