"""The view of a game in play: everything that the browser needs to draw a board."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from ..engine import Game
from ..engine.game import current_line, current_node
from ..engine.status import Status
from ..engine.tree import Node
from ..engine.wording.explanations import describe
from ..engine.wording.phrases import counted
from .menu import Rows
from .table import Frame, Route, Shape, frame, frames, legal_routes, shape
from .task import Task

Tone: TypeAlias = Literal["plain", "hint", "refusal"]


class Pending(TypedDict):
    """Whether Python has work in hand. While it has, the browser keeps asking for news."""

    poll: str | None  # the id of the last poll answered
    wait: float | None  # seconds until it is worth asking, or None where there is no work


class Answer(TypedDict):
    """Python's reply to the intent with this id."""

    id: str
    refusal: NotRequired[str]
    stale: NotRequired[bool]
    rules: NotRequired[Rows]


class Note(TypedDict):
    """A sentence that stays until the position changes."""

    id: int
    text: str
    tone: Tone
    route: Route | None


class PositionView(TypedDict):
    """The part of the view that changes only with the position."""

    shape: Shape
    frame: Frame
    legal: list[Route]
    taps: list[Route]
    status: Status
    moveCount: int
    canUndo: bool
    canRedo: bool
    canFinish: bool
    said: str  # a sentence on the last change
    trail: list[Frame]  # the changes that Finish went through to get here


class View(PositionView):
    game: int  # grows when another game is put on the board
    revision: int  # grows with each position sent
    seconds: float
    ticking: bool
    answer: Answer | None
    note: Note | None
    settings: dict[str, object]
    problem: NotRequired[str | None]  # with the autosave
    light: NotRequired[Literal["winnable", "unwinnable", "unknown"] | None]
    watching: NotRequired[bool]
    task: NotRequired[Task]


def position_view(game: Game, before: Node | None) -> PositionView:
    """The game as it stands, for a browser that last showed the node `before` of it."""
    position = game.position
    legal, taps = legal_routes(position)
    return {
        "shape": shape(game.start),
        "frame": frame(position),
        "legal": legal,
        "taps": taps,
        "status": position.status,
        "moveCount": game.move_count,
        "canUndo": game.can_undo,
        "canRedo": game.can_redo,
        "canFinish": game.can_finish,
        "said": _what_happened(before, current_node(game)) if before else "",
        "trail": _trail(game, before) if before else [],
    }


def _what_happened(before: Node, now: Node) -> str:
    if now.parent is None or now.move is None:
        return "Back at the start." if before.depth else ""
    if now.depth < before.depth:
        return f"Took back {counted(before.depth - now.depth, 'move')}."
    said = describe(now.parent.position, now.move)
    if now.move.is_draw and now.position.waste:
        said += f" The {now.position.waste[-1].name} is on top."
    return said


def _trail(game: Game, before: Node) -> list[Frame]:
    if not game.position.is_won or game.move_count <= before.depth + 1:
        return []
    nodes = current_line(game)[before.depth : game.move_count + 1]
    is_finish = nodes[0] is before and all(
        node.move and node.move.target in "FW" for node in nodes[1:]
    )
    return frames([node.position for node in nodes]) if is_finish else []
