"""What the browser asks of a session. Nothing in a message is trusted: each handler checks it."""

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from .menu import RuleFields

# A message as it arrives.
Message = Mapping[str, Any]


class Stamp(TypedDict):
    """Sent with every intent, so that one made on an earlier position can be refused."""

    game: int
    revision: int
    seconds: float
    running: bool  # whether the browser's clock is


class PlainIntent(TypedDict):
    type: Literal[
        "undo",
        "redo",
        "restart",
        "finish",
        "safe",
        "review",
        "endReview",
        "whyLost",
        "practise",
        "endPractice",
        "delete",
        "restore",
        "download",
        "resetRecord",
        "hint",
        "rewind",
        "solution",
        "dismiss",
        "stop",
        "again",
        "show",
        "viewerAccept",
        "viewerStop",
    ]


class MoveIntent(TypedDict):
    type: Literal["move"]
    move: str


class TapIntent(TypedDict):
    """Sent only for a card that the view has no tap for, to learn why."""

    type: Literal["tap"]
    pile: str
    count: int


class RulesIntent(TypedDict):
    type: Literal["describe", "daily"]
    rules: RuleFields


class DealIntent(TypedDict):
    type: Literal["new"]
    rules: NotRequired[RuleFields]
    deal: NotRequired[str]
    difficulty: NotRequired[object]


class KeptIntent(TypedDict):
    """Put a game of the history on the board, or open a replay of it."""

    type: Literal["reopen", "rewatch"]
    kept: str


class RealTableIntent(TypedDict):
    """Begin a game on a real table. At the deal `table` has only "F", the foundations' card."""

    type: Literal["realTable"]
    rules: RuleFields
    table: dict[str, str]


class NameIntent(TypedDict):
    type: Literal["name"]
    cards: str


class RenameIntent(TypedDict):
    type: Literal["rename"]
    wrong: str
    right: str
    pile: NotRequired[str]


class PanelIntent(TypedDict):
    type: Literal["panel"]
    open: bool


class NodeIntent(TypedDict):
    type: Literal["goto", "retry"]
    node: int


class CommentIntent(TypedDict):
    type: Literal["comment"]
    node: int
    text: str


class SettingIntent(TypedDict):
    type: Literal["set"]
    name: str
    value: object


class FollowIntent(TypedDict):
    """Take over at a node: of a board's open solution, or of a replay."""

    type: Literal["follow", "play"]
    node: int


class SideMoveIntent(TypedDict):
    """A move in a replay: a drop names its move, and a tap only its cards."""

    type: Literal["viewerMove"]
    node: int
    move: NotRequired[str]
    pile: NotRequired[str]
    count: NotRequired[int]


class RevealIntent(TypedDict):
    type: Literal["viewerReveal"]
    reveal: bool


Intent: TypeAlias = (
    PlainIntent
    | MoveIntent
    | TapIntent
    | RulesIntent
    | DealIntent
    | KeptIntent
    | RealTableIntent
    | NameIntent
    | RenameIntent
    | PanelIntent
    | NodeIntent
    | CommentIntent
    | SettingIntent
    | FollowIntent
    | RevealIntent
    | SideMoveIntent
)
