"""Telling an author of each change on a board: once, in order, and with who made it."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar, Literal

from ...engine import CanfieldError, Game, Move, Position
from ...engine.game import Change

Kind = Literal["move", "undo", "redo", "jump", "new game", "refused"]

_MOST_REPLIES = 2000


@dataclass(frozen=True)
class MoveEvent:
    """What `on_move` tells a callback.

    Attributes:
        kind: "move", "undo", "redo", "jump", "new game" or "refused".
        moves: Those played, taken back, redone or refused, in the order of play. After a jump or
            a new game, all those from the start.
        by_player: False for what Python did.
        position: The position after it. An earlier callback's reply may have moved the game on.
    """

    kind: Kind
    moves: tuple[Move, ...]
    by_player: bool
    position: Position


class Events:
    """Notes changes as they happen, and delivers them when it is safe to reply. Hold the lock."""

    # The game that a player is acting on, at its revision then. Boards can share a game, so they
    # share this. Any later change is an observer's reply, and so is Python's.
    _acted_on: ClassVar[tuple[Game, int] | None] = None

    def __init__(self, game: Game) -> None:
        self.listeners: list[Callable[[MoveEvent], object]] = []
        self._game, self._node = game, game.tree.current
        self._waiting: deque[MoveEvent] = deque()
        self._is_held = False

    @property
    def is_players_turn(self) -> bool:
        """Whether a change made now would be the player's."""
        return Events._acted_on == (self._game, self._game.revision)

    @contextmanager
    def player_acting(self) -> Iterator[None]:
        before, Events._acted_on = Events._acted_on, (self._game, self._game.revision)
        try:
            with self._held():
                yield
        finally:
            Events._acted_on = before

    def changed(self, change: Change) -> None:
        game, before, now = self._game, self._node, self._game.tree.current
        self._node = now
        if change == "edit" or not self.listeners or (now is before and change != "move"):
            return
        first, last = (0, now.depth) if change == "jump" else sorted([before.depth, now.depth])
        by_player = Events._acted_on == (game, game.revision - 1)
        self._note(change, game.tree.moves[first:last], by_player)

    def replaced(self, game: Game) -> None:
        by_player = self.is_players_turn
        self._game, self._node = game, game.tree.current
        self._note("new game", game.moves, by_player)

    def refused(self, moves: Sequence[Move]) -> None:
        self._note("refused", moves, True)

    def deliver(self) -> bool:
        """Call the listeners, unless an outer call is about to. Returns whether any was called."""
        if self._is_held or not self._waiting:
            return False
        replies = 0
        with self._held():
            while self._waiting:
                event = self._waiting.popleft()
                waiting = len(self._waiting)
                for listener in tuple(self.listeners):
                    listener(event)
                replies += len(self._waiting) > waiting
                if replies > _MOST_REPLIES:
                    self._waiting.clear()
                    raise CanfieldError(
                        "An on_move callback keeps replying to its own moves, and was stopped. "
                        "Have it look at event.by_player."
                    )
        return True

    def _note(self, kind: Kind, moves: Sequence[Move], by_player: bool) -> None:
        if self.listeners:
            self._waiting.append(MoveEvent(kind, tuple(moves), by_player, self._game.position))

    @contextmanager
    def _held(self) -> Iterator[None]:
        before, self._is_held = self._is_held, True
        try:
            yield
        finally:
            self._is_held = before
