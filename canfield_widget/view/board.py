"""The view of a game in play: everything that the browser needs to draw a board."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from ..engine import Game, Position
from ..engine.safe_moves import safe_moves_home
from ..engine.status import Status
from ..engine.tree import Node
from ..engine.wording.explanations import describe
from ..engine.wording.phrases import counted
from .coaching import Gauge
from .menu import Rows, Win
from .picker import Picker
from .table import (
    ArrowView,
    Frame,
    MarksView,
    Shape,
    Transfer,
    frame,
    frames,
    legal_transfers,
    shape,
)

Tone: TypeAlias = Literal["plain", "hint", "refusal"]
Outcome: TypeAlias = Literal["trying", "solved", "failed", "shown"]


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


class Page(TypedDict):
    """A file for the browser to download."""

    name: str
    html: str


class Sentence(TypedDict):
    """A sentence that stays until the position changes."""

    id: int
    text: str
    tone: Tone
    arrow: ArrowView | None


class Task(TypedDict):
    """What an exercise adds to the view of its board."""

    prompt: str
    within: int | None
    offersFinish: bool
    hasHint: bool
    isCutOff: NotRequired[bool]  # whether a saved page can follow this line no further
    outcome: Outcome
    feedback: str
    spread: list[str]  # which of "S" and "W" are laid out in order
    draw: int  # how many cards a draw turns now


class PositionView(TypedDict):
    """The part of the view that changes only with the position."""

    shape: Shape
    frame: Frame
    legal: list[Transfer]
    taps: list[Transfer]
    status: Status
    moveCount: int
    canUndo: bool
    canRedo: bool
    canFinish: bool
    hasSafeCards: bool
    said: str  # the last change in full, with its rule
    brief: str  # the few words of that, if any, that a player needs
    trail: list[Frame]  # the changes that Finish went through to get here


class View(PositionView):
    game: int  # grows when another game is put on the board
    revision: int  # grows with each position sent
    seconds: float
    ticking: bool
    answer: Answer | None
    note: Sentence | None
    settings: dict[str, object]
    comment: str
    marks: MarksView
    controls: list[str] | None  # None for all
    disabled: bool
    problem: NotRequired[str | None]  # with the autosave, or an author's function
    light: NotRequired[Literal["winnable", "unwinnable", "unknown"] | None]
    odds: NotRequired[Gauge | None]
    node: NotRequired[int]  # the position's number in the tree, while the Moves panel is open
    canRestore: NotRequired[bool]  # whether a deleted line can be put back
    reviewing: NotRequired[tuple[int, int] | None]  # how many moves are judged, of how many
    retrying: NotRequired[bool]  # whether the player is looking for a review's better play
    picker: NotRequired[Picker]  # in a game on a real table
    win: NotRequired[Win]
    watching: NotRequired[bool]
    task: NotRequired[Task]


def position_view(game: Game, before: Node | None) -> PositionView:
    """The game as it stands, for a browser that last showed the node `before` of it."""
    position = game.position
    legal, taps = legal_transfers(position, game.legal_moves(), Position.tap)
    said, brief = what_happened(game, before) if before else ("", "")
    return {
        "shape": shape(game.start),
        "frame": frame(position),
        "legal": legal,
        "taps": taps,
        "status": game.status,
        "moveCount": game.move_count,
        "canUndo": game.can_undo,
        "canRedo": game.can_redo,
        "canFinish": game.can_finish,
        "hasSafeCards": bool(safe_moves_home(position)),
        "said": said,
        "brief": brief,
        "trail": _trail(game, before) if before else [],
    }


def what_happened(game: Game, before: Node) -> tuple[str, str]:
    """In full, and in brief."""
    now, line = game.tree.current, game.tree.line
    if now is before:
        return "", ""
    if now.parent is None or now.move is None:
        return "Back at the start.", ""
    if before.depth >= len(line) or line[before.depth] is not before:
        return f"Went to move {now.depth:,} of another line.", ""
    if now.depth < before.depth:
        return f"Took back {counted(before.depth - now.depth, 'move')}.", ""
    earlier, position = now.parent.position, now.position
    said = describe(earlier, now.move)
    if now.move.is_draw and position.waste and not game.unnamed:
        said += f" The {position.waste[-1].name} is on top."
    if earlier.reserve and not position.reserve and not position.is_won:
        return said, "The reserve is empty."
    if position.pass_number > earlier.pass_number and position.rules.passes:
        return said, f"Pass {position.pass_number} of {position.rules.passes}."
    return said, ""


def _trail(game: Game, before: Node) -> list[Frame]:
    if not game.position.is_won or game.move_count <= before.depth + 1:
        return []
    nodes = game.tree.line[before.depth : game.move_count + 1]
    is_finish = nodes[0] is before and all(
        node.move and node.move.target in "FW" for node in nodes[1:]
    )
    return frames([node.position for node in nodes]) if is_finish else []
