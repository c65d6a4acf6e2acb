"""What the player may do. Each of their intents and moves passes here, and none of Python's."""

from collections.abc import Callable, Collection, Iterable, Sequence

from ...engine import CanfieldError, Game, IllegalMoveError, Move, MoveError, Play, Position
from ...engine.arguments import items
from ...engine.notation.move_text import MovesGiven, is_way_to_write, read_written_move
from ...engine.safe_moves import safe_moves_home
from ...engine.wording.phrases import listed, quoted
from ...view.intents import Message
from ...view.table import legal_transfers

# True allows a legal move. False refuses it, and so does text, which says why.
MoveTest = Callable[[Position, Move], bool | str]
Allowed = MoveTest | MovesGiven | None

_VIEWER = ("viewerReveal", "viewerAccept", "viewerStop", "viewerMove")
_PANEL = ("panel", "goto", "comment", "delete", "restore", "download")
_REVIEW = ("review", "endReview", "retry", "whyLost", "practise")
# Each control, named as its button is, with the intents that it sends.
BOARD_CONTROLS = {
    "undo": ("undo",),
    "redo": ("redo",),
    "hint": ("hint",),
    "finish": ("finish",),
    "restart": ("restart",),
    "new game": ("new", "describe", "daily", "realTable", "reopen", "rewatch", *_VIEWER),
    "options": ("set", "resetRecord"),
    "safe cards home": ("safe",),
    "show solution": ("solution", "follow", *_VIEWER),
    "back to winnable": ("rewind",),
    "stop": ("stop",),
    "moves": (*_PANEL, *_REVIEW, *_VIEWER),
    "full screen": (),
}
EXERCISE_CONTROLS = {
    "undo": ("undo",),
    "finish": ("finish",),
    "try again": ("again",),
    "hint": ("hint",),
    "show me": ("show",),
    "full screen": (),
}
_CONTROLS = BOARD_CONTROLS | EXERCISE_CONTROLS
_DISABLED = "This board is only for looking at."
_NOT_ALLOWED = "That move is not allowed here."


class Refusal(IllegalMoveError):
    """Something that the player tried and may not do, with its moves if it had any."""

    def __init__(self, reason: str, moves: Sequence[Move] = ()) -> None:
        super().__init__(reason)
        self.moves = tuple(moves)


class Gate:
    def __init__(self, offered: Collection[str]) -> None:
        self.offered = offered
        self.disabled = False
        self.controls: list[str] | None = None
        self.fault: str | None = None  # the latest error in an author's function
        self._tests: dict[object, MoveTest] = {}

    @property
    def is_limiting(self) -> bool:
        return self.disabled or bool(self._tests)

    def limit(self, author: object, test: MoveTest | None) -> None:
        """Put a test on the player's moves, in place of this author's last."""
        self._tests.pop(author, None)
        if test:
            self._tests[author] = test

    def why_not(self, position: Position, move: Move) -> str | None:
        """Why the player may not make a legal move, if they may not."""
        if self.disabled:
            return _DISABLED
        for test in tuple(self._tests.values()):
            try:
                verdict = test(position, move)
                if isinstance(verdict, str):
                    return verdict or _NOT_ALLOWED
                if not verdict:
                    return _NOT_ALLOWED
            except Exception as error:
                self.fault = f"The function `allowed` failed. {type(error).__name__}: {error}"
                return self.fault
        return None

    def allows(self, position: Position, *moves: Move) -> bool:
        return self._why_not_line(position, moves) is None

    def check_moves(self, position: Position, moves: Sequence[Move]) -> None:
        if reason := self._why_not_line(position, moves):
            raise Refusal(reason, moves)

    def check_intent(self, message: Message) -> None:
        kind = message["type"]
        # Putting something away is always allowed.
        if kind in ("dismiss", "endPractice") or (
            kind == "panel" and message.get("open") is not True
        ):
            return
        if self.disabled:
            raise Refusal(_DISABLED)
        senders = {name for name, intents in _CONTROLS.items() if kind in intents}
        if kind == "set" and message.get("name") == "difficulty":
            senders.add("new game")
        if senders and senders.isdisjoint(self.offered if self.controls is None else self.controls):
            raise Refusal("This board has no control for that.")

    def tap(self, position: Position, pile: str, count: int) -> Move | None:
        """Where a tap sends cards: to their best spot, or else to one that is allowed."""
        best = position.tap(pile, count)
        if best is None or best.is_draw or self.allows(position, best):
            return best
        others = (m for m in position.legal_moves() if (m.source, m.count) == (best.source, count))
        return next((move for move in others if self.allows(position, move)), best)

    def narrowed(self, game: Game) -> dict[str, object]:
        """The fields of a view that say what can be done, with only what is allowed."""
        self.fault = None
        if not self.is_limiting:
            return {}
        position = game.position
        moves = [move for move in game.legal_moves() if self.allows(position, move)]
        legal, taps = legal_transfers(position, moves, self.tap)
        return {
            "legal": legal,
            "taps": taps,
            "canRedo": game.can_redo and game.tree.moves[game.move_count] in moves,
            "canFinish": game.can_finish and self.allows(position, *game.finishing_moves()),
            "hasSafeCards": bool(safe_moves_home(position, self.allows)),
        }

    def _why_not_line(self, position: Position, moves: Sequence[Move]) -> str | None:
        for move in moves if self.is_limiting else ():
            if reason := self.why_not(position, move):
                return reason
            position = position.after(move)
        return None


def read_allowed(allowed: Allowed) -> MoveTest | None:
    """The test that a value of `allowed` stands for."""
    if allowed is None or callable(allowed):
        return allowed
    if not isinstance(allowed, Move | Play | Iterable):
        raise CanfieldError(
            f"allowed takes moves, a function (position, move) or None, not {quoted(allowed)}."
        )
    given = items([allowed] if isinstance(allowed, Play) else allowed, Move, MoveError, also=Play)
    words = (word for each in given for word in (each.moves if isinstance(each, Play) else [each]))
    ways = list(map(read_written_move, words))
    return lambda position, move: any(is_way_to_write(way, position, move) for way in ways)


def read_controls(controls: object, offered: Collection[str]) -> list[str] | None:
    """The names in a value of `controls`, as `offered` spells them."""
    if controls is None:
        return None
    given = controls.split(",") if isinstance(controls, str) else controls
    if not isinstance(given, Iterable):
        raise CanfieldError(f"controls takes a list of names or None, not {quoted(controls)}.")
    names = []
    for each in given:
        name = " ".join(str(each).lower().replace("_", " ").replace("-", " ").split())
        if name not in offered:
            choices = listed(map(repr, offered), "or")
            raise CanfieldError(f"There is no control {quoted(each)}. Choose from {choices}.")
        names.append(name)
    return names
