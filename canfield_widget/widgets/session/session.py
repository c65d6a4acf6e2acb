"""The seam between one `Game` and the browser: a session, and what it asks of its parts."""

import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from ...engine import CanfieldError, Game, Move
from ...engine.game import LOCK, Change
from ...engine.tree import Node
from ...engine.wording.phrases import quoted
from ...view.board import Answer, PositionView, Sentence, Tone, View, position_view
from ...view.intents import Message
from ...view.table import arrow_view, marks_view
from .clock import PlayClock
from .events import Events
from .feed import Feed
from .gate import BOARD_CONTROLS, Gate, Refusal
from .jobs import Jobs, Pause, Work
from .settings import Settings

# The browser paints every update that it is sent, so a script's are sent no closer than this.
_GATHER_SECONDS = 0.05
_STALE = "The game changed before that reached it, so nothing was done."


@dataclass(frozen=True)
class Handler:
    """Acts on one type of intent. A `CanfieldError` from it is shown as a refusal.

    Attributes:
        act: Takes the message, and may return fields to add to the answer.
        timeless: Whether the intent still makes sense if the position has changed since it was
            sent.
    """

    act: Callable[[Message], Mapping[str, Any] | None]
    timeless: bool = False


class Part:
    """One job of a session. Every method is optional, and is called with the lock held."""

    def handlers(self) -> dict[str, Handler]:
        """The intents that this part answers. They replace an earlier part's of the same type."""
        return {}

    def replaced(self, game: Game) -> None:
        """A game has been put on the board."""

    def changed(self, game: Game) -> None:
        """The position has changed, or the game has. The browser has not yet been told."""

    def shown(self, game: Game) -> None:
        """A new position is about to be sent. A fast script's are not all sent."""

    def store(self, game: Game) -> None:
        """The moves, a comment, the time or a setting has changed, and the browser knows."""

    def helped(self, game: Game) -> None:
        """The moves about to be played are the solver's or a watched player's."""

    def peeked(self, game: Game) -> None:
        """The player has been shown something that rests on the hidden cards."""

    def configured(self, name: str) -> None:
        """The setting with this name has changed."""

    def player_acts(self) -> None:
        """The player is about to change the game."""

    def fill(self, view: View) -> None:
        """Add this part's fields to the view that is about to be sent."""

    def close(self) -> None:
        """The session is over."""


AnyPart = TypeVar("AnyPart", bound=Part)


class Session:
    """Follows a game, sends its view to a feed, and hands the browser's intents to its parts.

    Add the parts, then call `begin`.
    """

    def __init__(
        self, game: Game, feed: Feed, settings: Settings, controls: Collection[str] = BOARD_CONTROLS
    ) -> None:
        self.game = game
        self.feed = feed
        self.settings = settings
        self.gate = Gate(controls)
        self.events = Events(game)
        self.changes = 0  # how many of any kind, a comment's too
        self.jobs = Jobs(feed, self._up_to_date, self.show_error)
        self.handlers = {"set": Handler(self._set, timeless=True)}
        self._clock = PlayClock(self)
        self._parts: list[Part] = []
        self._subscriptions: list[Callable[[], None]] = []  # none once the session is closed
        self._position_jobs: set[str] = set()
        self._games = 0
        self._followed: tuple[int, int] | None = None  # the `_now` that the parts last heard of
        self._shown: tuple[int, int] | None = None  # and that the browser was last sent
        self._shown_node: Node | None = None
        self._position_view: PositionView | None = None
        self._narrowed: dict[str, object] | None = None
        self._revision = 0
        self._note: Sentence | None = None
        self._hinted: Move | None = None
        self._notes = 0
        self._answer: Answer | None = None
        self._is_answering = False
        self._is_ticking = False
        self._is_gathering = False
        self._telling = 0
        self._sent_at = 0.0

    def add(self, part: AnyPart) -> AnyPart:
        self._parts.append(part)
        self.handlers |= part.handlers()
        return part

    def begin(self) -> None:
        with LOCK:
            self._follow(self.game)

    def close(self) -> None:
        with LOCK:
            if not self._subscriptions:
                return
            self._clock.catch_up()
            self._tell(lambda part: part.close())
            self._unsubscribe()
        self.jobs.close()

    # Changing the game

    def put(self, game: Game) -> None:
        """Put another game on the board."""
        with LOCK:
            if game is not self.game:
                self.game = game
                self.events.replaced(game)
                if self._subscriptions:
                    self._unsubscribe()
                    self._follow(game)
                    self._deliver()

    def game_in_play(self, moves: Sequence[Move] = ()) -> Game:
        """The game, for the player to change, if the gate allows the moves that they mean."""
        self.gate.check_moves(self.game.position, moves)
        self._tell(lambda part: part.player_acts())
        return self.game

    def play_for_player(self, moves: Sequence[Move]) -> None:
        """Play moves that the solver or a watched player chose."""
        if self.events.is_players_turn:
            self.gate.check_moves(self.game.position, moves)
        if moves:
            self._tell(lambda part: part.helped(self.game))
            self.game.play(moves)

    def note_peek(self) -> None:
        """The player has been shown something that rests on the hidden cards."""
        with LOCK:
            self._tell(lambda part: part.peeked(self.game))

    def go_to(self, node: Node) -> None:
        """Take the player to any position in the game's tree."""
        played, path = self.game.tree.line[: self.game.move_count + 1], node.path()
        shared = sum(one is other for one, other in zip(played, path, strict=False))
        self.gate.check_moves(path[shared - 1].position, node.moves()[shared - 1 :])
        with self.game_in_play().editing("jump") as tree:
            tree.go_to(node)

    @contextmanager
    def steering(self) -> Iterator[Gate]:
        """Hand out the gate to be changed, and then show what it now allows."""
        with self._up_to_date() as game:
            yield self.gate
            self._narrowed = None
            if self._note and self._hinted and not self.gate.allows(game.position, self._hinted):
                self._note = None
            if self._shown == self._now:  # or else a view is on its way
                self.publish()

    def configure(self, name: object, value: object) -> None:
        """Change one setting."""
        with LOCK:
            before, self.settings = self.settings, self.settings.changed(name, value)
            if self.settings != before:
                self._tell(lambda part: part.configured(str(name)))
                self.publish()
                self.store()

    def start(self, name: str, work: Work, for_position: bool = True) -> None:
        """Start a job. One that is `for_position` is dropped when the position changes."""
        (self._position_jobs.add if for_position else self._position_jobs.discard)(name)
        self.jobs.start(name, self._for_player(work) if self.events.is_players_turn else work)

    def _for_player(self, work: Work) -> Work:
        """What a job does in the end is the doing of the player who asked for it."""

        def act(action: Callable[[], object]) -> None:
            with self.events.player_acting():
                action()
            self._deliver()

        with closing(work):
            for step in work:
                yield partial(act, step) if callable(step) else step

    # Speaking to the player

    def say(self, text: str, tone: Tone = "plain", moves: Sequence[Move] = ()) -> None:
        """Show a sentence until the next change, with an arrow for the `moves` of a legal play."""
        with self._up_to_date() as game:
            self._notes += 1
            arrow = arrow_view(game.position, *moves) if moves else None
            self._hinted = moves[0] if moves else None
            self._note = {"id": self._notes, "text": text, "tone": tone, "arrow": arrow}
            self.publish()

    def show_error(self, error: Exception) -> None:
        """Say it on the board: a notebook shows nothing of an error in a callback or a thread."""
        known = isinstance(error, CanfieldError)
        self.say(str(error) if known else f"{type(error).__name__}: {error}", "refusal")

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.show_error(error)

    def publish(self) -> None:
        """Send the browser whatever has changed."""
        with self._up_to_date() as game:
            if self._telling or not self._subscriptions:
                return
            if self._position_view is None or self._shown != self._now:
                self._position_view = position_view(game, self._shown_node)
                self._shown, self._shown_node = self._now, game.tree.current
                self._narrowed = None
                self._revision += 1
                self._tell(lambda part: part.shown(game))
            if self._narrowed is None:
                self._narrowed = self.gate.narrowed(game)
            view: View = {
                **cast(View, {**self._position_view, **self._narrowed}),
                "game": self._games,
                "revision": self._revision,
                "seconds": game.seconds,
                "ticking": self._is_ticking and not game.position.is_won,
                "answer": self._answer,
                "note": self._note,
                "settings": vars(self.settings),
                "comment": game.comment,
                "marks": marks_view(game.position, game.tree.current.marks),
                "controls": self.gate.controls,
                "disabled": self.gate.disabled,
            }
            for part in self._parts:
                part.fill(view)
            view["problem"] = view.get("problem") or self.gate.fault
            self.feed.put("_view", view)
            self.feed.flush()
            self._sent_at = time.monotonic()

    # Hearing from the browser

    def receive(self, message: Message) -> None:
        """Act on a message whose "type" is text. The rest of it is unchecked."""
        kind, ticket = message["type"], message.get("id")
        with self._up_to_date() as game:
            is_current = self._shown == self._now and message.get("revision") == self._revision
            is_timed = (self._is_ticking or kind == "clock") and not game.position.is_won
            if is_current and is_timed:
                self._clock.hear(game, message)
            if kind == "clock":
                self._clock.store()
            elif kind == "draft":
                # A comment as far as it has been typed. Nothing waits for an answer to it.
                if "comment" in self.handlers and message.get("game") == self._games:
                    with suppress(CanfieldError):
                        self.gate.check_intent({"type": "comment"})
                        self.handlers["comment"].act(message)
            elif isinstance(ticket, str):
                # A change is published as it happens, ahead of the autosave, and carries this.
                self._answer = {"id": ticket[:40]}
                handler = self.handlers.get(kind)
                same_game = message.get("game") == self._games
                if not handler:
                    self._add_to_answer({"refusal": f"This board cannot do {quoted(kind)}."})
                elif is_current or (same_game and handler.timeless):
                    self._act(handler, message)
                else:
                    self._add_to_answer({"stale": True, "refusal": _STALE})
                self.publish()
                self._deliver()

    def _act(self, handler: Handler, message: Message) -> None:
        self._is_answering = True
        try:
            self.gate.check_intent(message)
            with self.events.player_acting():
                self._add_to_answer(handler.act(message) or {})
        except CanfieldError as refusal:
            if isinstance(refusal, Refusal):
                self.events.refused(refusal.moves)
            self._add_to_answer({"refusal": str(refusal)})
        except Exception as error:
            self.show_error(error)
        finally:
            self._is_answering = False

    def _add_to_answer(self, fields: Message) -> None:
        self._answer = cast(Answer, {**(self._answer or {}), **fields})

    def _set(self, message: Message) -> None:
        self.configure(message.get("name"), message.get("value"))

    # Following the game

    @property
    def _now(self) -> tuple[int, int]:
        return self._games, self.game.revision

    @contextmanager
    def _up_to_date(self) -> Iterator[Game]:
        """Lock the game, and take in a move that another thread has made but not yet announced."""
        with LOCK:
            game = self.game
            if self._subscriptions and self._followed != self._now:
                self._game_changed(game)
            yield game

    def _follow(self, game: Game) -> None:
        self._subscriptions = [game.follow(self._count), game.subscribe(self._game_announced)]
        self._games += 1
        self._shown_node = None
        self._is_ticking = False
        self._clock.stop()
        self._take_position(is_new_game=True)
        try:
            self.publish()
        finally:  # even after an interrupt
            self.store()

    def _unsubscribe(self) -> None:
        while self._subscriptions:
            self._subscriptions.pop()()

    def _count(self, change: Change) -> None:
        self.changes += 1
        self.events.changed(change)

    def _game_announced(self, game: Game) -> None:
        with LOCK:
            self._game_changed(game)
            self._deliver()

    def _deliver(self) -> None:
        """Call the author's callbacks, now that the browser and the autosave have the change."""
        with self.showing_errors():
            # They may have changed whatever an `allowed` function depends on.
            if not self._telling and self.events.deliver() and self.gate.is_limiting:
                self._narrowed = None
                self.publish_soon()

    def _game_changed(self, game: Game) -> None:
        with LOCK:
            if game is not self.game:
                return
            if self._followed != self._now:  # and not only a comment
                self._is_ticking = bool(game.move_count or game.seconds)
                if game.position.is_won or not self._is_ticking:
                    self._clock.stop()
                self._take_position()
            try:
                self.publish_soon()
            finally:  # even after an interrupt
                self.store()

    def _take_position(self, is_new_game: bool = False) -> None:
        self._followed = self._now
        self._note = None
        self.jobs.cancel(*self._position_jobs)
        # Nothing is published until every part has heard, so that the view is all of one position.
        self._telling += 1
        try:
            if is_new_game:
                self._tell(lambda part: part.replaced(self.game))
            self._tell(lambda part: part.changed(self.game))
        finally:
            self._telling -= 1

    def store(self) -> None:
        """Have the parts keep the game as it is now."""
        self._tell(lambda part: part.store(self.game))

    def _tell(self, call: Callable[[Part], object]) -> None:
        # One part's error must not keep a move from the browser, or from the autosave.
        for part in self._parts:
            try:
                call(part)
            except Exception as error:
                self.show_error(error)

    def publish_soon(self) -> None:
        """Publish now, unless a script is changing the game faster than the browser can paint."""
        if not self._is_answering and not (self._is_gathering and self.jobs.is_running("gather")):
            self._is_gathering = True
            self.jobs.start("gather", self._gather())
            self.publish()
        elif self._is_answering or time.monotonic() - self._sent_at >= _GATHER_SECONDS:
            self.publish()

    def _gather(self) -> Work:
        def catch_up() -> None:
            if time.monotonic() - self._sent_at >= _GATHER_SECONDS:
                self._is_gathering = self._shown != self._now
                self.publish()

        while self._is_gathering:
            yield Pause(_GATHER_SECONDS)
            yield catch_up
