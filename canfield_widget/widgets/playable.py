"""A table that can be played on: the seam between one `Game` and the browser."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, Literal

import traitlets

from ..drawing import Diagram
from ..engine import CanfieldError, Game, IllegalMoveError, Move, Position
from ..engine.arguments import number_between
from ..engine.game import current_line
from ..engine.limits import MAX_MOVES
from ..engine.wording.explanations import describe, why_no_tap
from ..engine.wording.phrases import counted, quoted
from ..view import table as views
from .base import Message, SettingError, TableWidget
from .jobs import HAS_THREADS, Jobs

# The browser paints every update that it is sent, so a script's are sent no closer than this.
_GATHER_SECONDS = 0.05
_STALE = "The game changed before that reached it, so nothing was done."


class GameTrait(traitlets.Instance[Game]):
    klass = Game

    def validate(self, obj: object, value: object) -> Game:
        if not isinstance(value, Game):
            raise SettingError(f"game must be a Game, not {quoted(value)}.")
        return value

    def set(self, obj: Any, value: object) -> None:
        game = self.validate(obj, value)
        # With both games locked, no thread sees a board that is between them.
        with obj._locked() if obj._shown else nullcontext(), game.lock:
            super().set(obj, game)


class PlayableWidget(TableWidget):
    """Shows `game`, and plays the browser's moves on it.

    A message of type "x" goes to `_intent_x(message)`, with the game locked. A `CanfieldError`
    from there is shown as a refusal. Subclasses set their own fields before calling `__init__`.
    """

    game = GameTrait(help="The game on the board. Play on it, or put another in its place.")
    status = traitlets.Unicode("playing", read_only=True, help='"playing", "won" or "stuck".').tag(
        sync=True, gathered=True
    )
    move_count = traitlets.Int(0, read_only=True, help="How many moves have been played.").tag(
        sync=True, gathered=True
    )
    _view = traitlets.Dict().tag(sync=True, gathered=True)

    # Intents that make sense whatever has happened to the game since they were sent.
    _TIMELESS: frozenset[str] = frozenset()

    _unsubscribe: Callable[[], None] | None = None
    _note: views.Json | None = None
    _problem: str | None = None

    def __init__(self, game: Game, **traits: Any) -> None:
        self._jobs = Jobs(self._show_error)
        self._answer: Message | None = None
        self._answering = False
        self._notes = 0
        self._games = 0
        self._revision = 0
        self._shown: tuple[Game, int] | None = None
        self._shown_moves = 0
        self._shown_position: Position | None = None
        self._position_view: views.Json = {}
        self._sent_at = 0.0
        self._send_due = False
        self._ticking = False
        super().__init__(game=game, **traits)
        self._follow()
        self.observe(self._follow, "game")

    def _picture(self) -> Position | Diagram:
        return self.game.position

    # Hooks for subclasses. Each is called with the game locked.

    def _after_change(self, game: Game) -> None:
        """After every change of position, and when a game is put on the board."""

    def _position_shown(self, game: Game) -> None:
        """After the browser is sent a new position. A script's are not all sent."""

    def _why_frozen(self) -> str | None:
        """Why no card may be moved just now, if that is so."""
        return None

    def _view_extras(self) -> views.Json:
        return {}

    # Following the game

    @contextmanager
    def _locked(self) -> Iterator[Game]:
        """The game's lock guards the widget too. A second lock would deadlock with New game."""
        while True:
            game = self.game
            with game.lock:
                if game is self.game:
                    yield game
                    return

    def _follow(self, _change: object = None) -> None:
        with self._locked() as game:
            if self._unsubscribe:
                self._unsubscribe()
            if self.comm:
                self._unsubscribe = game.subscribe(self._changed)
            self._games += 1
            self._ticking = False
            self._sent_at = 0.0
            self._take_change(game)

    def _changed(self, changed: Game) -> None:
        with self._locked() as game:
            if game is changed:
                self._ticking = bool(game.move_count or game.seconds)
                self._take_change(game)

    def _take_change(self, game: Game) -> None:
        self._note = None
        # An observer's error must not keep the move from the browser, or from the autosave.
        for update in (
            lambda: self.set_trait("move_count", self.game.move_count),
            lambda: self.set_trait("status", self.game.status),
            lambda: self._after_change(self.game),
        ):
            try:
                update()
            except Exception as error:
                self._show_error(error)
        if (
            self._answering
            or not HAS_THREADS
            or time.monotonic() - self._sent_at >= _GATHER_SECONDS
        ):
            self._publish()
        elif not self._send_due:
            self._send_due = True
            self._jobs.start("publish", self._publish_later)

    def _publish_later(self, stop: threading.Event) -> None:
        stop.wait(_GATHER_SECONDS)
        with self._locked():
            if not stop.is_set():
                self._publish()

    def _publish(self) -> None:
        """Send the browser the view, if it has changed."""
        with self._locked() as game:
            is_new = self._shown != (game, game.revision)
            if is_new:
                self._position_view = self._describe(game)
            view = {
                **self._position_view,
                **({"legal": [], "taps": []} if self._why_frozen() else {}),
                **self._view_extras(),
                "seconds": game.seconds,
                "ticking": self._ticking and not game.position.is_won,
                "answer": self._answer,
                "note": self._note,
                "problem": self._problem,
            }
            self._send_due = False
            self._jobs.cancel("publish")
            if view != self._view:
                self._view = view
                self.send_state(["_view", "status", "move_count"])
                self._sent_at = time.monotonic()
            if is_new:
                self._position_shown(game)

    def _describe(self, game: Game) -> views.Json:
        position, played = game.position, game.move_count
        same_game = self._shown is not None and self._shown[0] is game
        said, trail = self._recount(game) if same_game else ("", [])
        self._revision += 1
        self._shown, self._shown_moves = (game, game.revision), played
        self._shown_position = position
        return {
            "game": self._games,
            "revision": self._revision,
            "shape": views.shape(game.start),
            "frame": views.frame(position),
            **views.choices(position),
            "status": position.status,
            "moveCount": played,
            "canUndo": game.can_undo,
            "canRedo": game.can_redo,
            "canFinish": game.can_finish,
            "said": said,
            "trail": trail,
        }

    def _recount(self, game: Game) -> tuple[str, list[views.Frame]]:
        """A sentence on what has happened since the last view, and any Finish to play out."""
        before, played = self._shown_moves, game.move_count
        if played < before:
            taken = counted(before - played, "move")
            return f"Took back {taken}." if played else "Back at the start.", []
        move = game.last_move
        if move is None:
            return "", []
        # Slices of the history, since a copy of it all would make each move cost more.
        said = describe(current_line(game)[played - 1].position, move)
        if move.is_draw and game.position.waste:
            said += f" The {game.position.waste[-1].name} is on top."
        finished = (
            game.position.is_won
            and played > before + 1
            and current_line(game)[before].position is self._shown_position
            and all(each.target in "FW" for each in game.moves[before:])
        )
        return said, views.frames(game.positions[before:]) if finished else []

    # Speaking to the player

    def _say(
        self,
        text: str,
        tone: Literal["plain", "hint", "refusal"] = "plain",
        move: Move | None = None,
    ) -> None:
        """Show a sentence until the next change, with an arrow for a legal `move`."""
        with self._locked() as game:
            self._notes += 1
            route = views.route(game.position, move) if move else None
            self._note = {"id": self._notes, "text": text, "tone": tone, "route": route}
            self._publish()

    def _show_error(self, error: Exception) -> None:
        # A notebook shows nothing of an error in a callback or a thread.
        known = isinstance(error, CanfieldError)
        self._say(str(error) if known else f"{type(error).__name__}: {error}", "refusal")

    # Hearing from the browser

    def _receive(self, message: Message) -> None:
        kind, ticket = message["type"], message.get("id")
        with self._locked() as game:
            current = self._shown == (game, game.revision)
            current &= message.get("revision") == self._revision
            if current and (self._ticking or kind == "clock"):
                with suppress(CanfieldError, TypeError):
                    game.seconds = max(game.seconds, message.get("seconds", 0))
            if kind == "clock":
                self._clock_stopped()
            elif isinstance(ticket, str):
                # A change is published as it happens, ahead of the autosave, and carries this.
                self._answer = {"id": ticket[:40]}
                same_game = message.get("game") == self._games
                if current or (same_game and kind in self._TIMELESS):
                    self._act(kind, message)
                else:
                    self._answer = self._answer | {"stale": True, "refusal": _STALE}
                self._publish()

    def _act(self, kind: str, message: Message) -> None:
        self._answering = True
        try:
            handler = getattr(self, f"_intent_{kind}", None)
            if not handler:
                raise CanfieldError(f"This board cannot do {quoted(kind)}.")
            details = handler(message) or {}
        except CanfieldError as refusal:
            details = {"refusal": str(refusal)}
        except Exception as error:
            details = {}
            self._show_error(error)
        finally:
            self._answering = False
        self._answer = (self._answer or {}) | details

    def _clock_stopped(self) -> None:
        """The browser has reported the time, with no move."""

    def _game_in_play(self) -> Game:
        """The game, for the player to change."""
        if reason := self._why_frozen():
            raise IllegalMoveError(reason)
        return self.game

    def _intent_move(self, message: Message) -> None:
        game = self._game_in_play()
        game.play(game.position.parse_move(message.get("move", "")))

    def _intent_tap(self, message: Message) -> None:
        """The browser sends this only for a card that has nowhere to go, to learn why."""
        position, pile = self._game_in_play().position, str(message.get("pile"))
        count = number_between("count", message.get("count"), 1, MAX_MOVES)
        if position.tap(pile, count) is None:
            raise IllegalMoveError(why_no_tap(position, pile, count))

    def _intent_undo(self, _message: Message) -> None:
        self._game_in_play().undo()

    def _intent_redo(self, _message: Message) -> None:
        self._game_in_play().redo()

    def _intent_restart(self, _message: Message) -> None:
        self._game_in_play().restart()

    def _intent_finish(self, _message: Message) -> None:
        if not self.game.position.is_won:  # a double-click asks twice
            self._game_in_play().finish()

    def close(self) -> None:
        """Remove the widget from the page, and free its threads and listeners."""
        if self._unsubscribe:
            self._unsubscribe()
            self._unsubscribe = None
            self._jobs.close()
        super().close()
