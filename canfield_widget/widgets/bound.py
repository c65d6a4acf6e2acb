"""Widgets that bind their traits to a session."""

from collections.abc import Callable, Collection, Iterator
from typing import TYPE_CHECKING, Any

import traitlets
from ipywidgets import CallbackDispatcher

from ..drawing import Diagram
from ..engine import CanfieldError, Game, Position
from ..engine.game import LOCK
from ..engine.wording.phrases import quoted
from ..view.intents import Message
from .base import SettingError, TableWidget, payload_trait
from .session.events import MoveEvent
from .session.gate import BOARD_CONTROLS, read_allowed, read_controls
from .session.session import Part, Session
from .session.settings import SETTING_NAMES, Settings

# Before traitlets 5.10 a trait's class takes no type argument.
if TYPE_CHECKING:
    _GameInstance = traitlets.Instance[Game]
else:
    _GameInstance = traitlets.Instance


class SessionWidget(TableWidget):
    """Passes the browser's messages to a session, and keeps the settings of the two alike."""

    _view = payload_trait()
    _menu = payload_trait()
    _solution = payload_trait()
    _tree = payload_trait()
    _review = payload_trait()
    _page = payload_trait()
    _course = payload_trait()

    _session: Session | None = None

    def _settings(self) -> Settings:
        return Settings(**{name: getattr(self, name) for name in self._setting_names()})

    def _setting_names(self) -> list[str]:
        return [name for name in SETTING_NAMES if self.has_trait(name)]

    def _bind(self, session: Session) -> None:
        with LOCK:
            self._session = session
            session.add(_SettingTraits(self, session))
            self.observe(self._configure, self._setting_names())

    def _configure(self, change: Any) -> None:
        if self._session:
            self._session.configure(change["name"], change["new"])

    def _receive(self, message: Message) -> None:
        if self._session:
            self._session.receive(message)

    def close(self) -> None:
        """Remove the widget from the page, and free its threads and listeners."""
        if self._session:
            self._session.close()
        super().close()


class GameTrait(_GameInstance):
    """Setting it goes through the session, which stores the value by way of `show`."""

    klass = Game

    def validate(self, obj: Any, value: object) -> Game:
        if not isinstance(value, Game):
            raise SettingError(f"game must be a Game, not {quoted(value)}.")
        return value

    def set(self, obj: Any, value: object) -> None:
        if not obj._session:
            raise SettingError("This widget makes its own game, so it takes no `game`.")
        game = self._validate(obj, value)
        obj._session.put(game)
        self.show(obj, obj._session.game)

    def show(self, obj: Any, game: Game) -> None:
        super().set(obj, game)


class GameWidget(SessionWidget):
    """Shows the session's game, and has traits that follow it."""

    game = GameTrait(help="The game on the board. Play on it, or put another in its place.")
    status = traitlets.Unicode("playing", read_only=True, help='"playing", "won" or "stuck".').tag(
        sync=True, gathered=True
    )
    move_count = traitlets.Int(0, read_only=True, help="How many moves have been played.").tag(
        sync=True, gathered=True
    )

    allowed = traitlets.Any(help="The moves that the player may make. None is all.")
    controls = traitlets.Any(help="The names of the buttons to show. None is all.")
    disabled = traitlets.Bool(False, help="Make it a board to look at.")

    _CONTROLS: Collection[str] = BOARD_CONTROLS

    def on_move(self, callback: Callable[[MoveEvent], object], remove: bool = False) -> None:
        """Call `callback(event)` for each change on the board, or with `remove` stop calling it.

        The event has `kind`, `moves`, `by_player` and `position`.
        """
        if not callable(callback):
            raise CanfieldError(f"on_move takes a function of an event, not {quoted(callback)}.")
        with LOCK:
            if remove:
                self._move_callbacks.pop(callback, None)
            else:
                self._move_callbacks[callback] = None

    def _dispatch(self, event: MoveEvent) -> None:
        def call(callback: Callable[[MoveEvent], object]) -> None:
            try:
                callback(event)
            except Exception as error:
                if self._session:
                    self._session.show_error(error)
                raise

        dispatcher = CallbackDispatcher()  # which shows the traceback, as for any widget
        dispatcher.register_callback(call)
        for callback in tuple(self._move_callbacks):
            dispatcher(callback)

    @traitlets.validate("allowed", "controls")
    def _check_steering(self, proposal: Any) -> Any:
        value = list(proposal.value) if isinstance(proposal.value, Iterator) else proposal.value
        try:
            if proposal.trait.name == "allowed":
                read_allowed(value)
            else:
                read_controls(value, self._CONTROLS)
        except CanfieldError as error:
            raise SettingError(str(error)) from None
        return value

    @traitlets.observe("allowed", "controls", "disabled")
    def _steer(self, _change: object = None) -> None:
        if self._session:
            with self._session.steering() as gate:
                gate.limit("allowed", read_allowed(self.allowed))
                gate.controls = read_controls(self.controls, self._CONTROLS)
                gate.disabled = self.disabled

    def _bind(self, session: Session) -> None:
        with LOCK:
            super()._bind(session)
            self._move_callbacks: dict[Callable[[MoveEvent], object], None] = {}
            session.events.listeners.append(self._dispatch)
            if self.disabled or self.allowed is not None or self.controls is not None:
                self._steer()
            session.add(_GameTraits(self, session)).changed(session.game)
            self.send_state(["status", "move_count"])

    def _picture(self) -> Position | Diagram:
        return self.game.position

    def _send_payloads(self, names: list[str]) -> None:
        super()._send_payloads([*names, "status", "move_count"] if "_view" in names else names)


class _SettingTraits(Part):
    def __init__(self, widget: SessionWidget, session: Session) -> None:
        self._widget = widget
        self._session = session

    def configured(self, name: str) -> None:
        if self._widget.has_trait(name):
            setattr(self._widget, name, getattr(self._session.settings, name))


class _GameTraits(Part):
    def __init__(self, widget: GameWidget, session: Session) -> None:
        self._widget = widget
        self._session = session

    def changed(self, game: Game) -> None:
        # An observer may raise, or change the game again, so each trait is set by itself.
        widget, session = self._widget, self._session
        if widget._trait_values.get("game") is not game:
            with session.showing_errors():
                vars(GameWidget)["game"].show(widget, game)
        with session.showing_errors():
            widget.set_trait("move_count", session.game.move_count)
        widget.set_trait("status", session.game.status)
