"""A game in play: a starting position and its history."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable
from numbers import Real
from typing import TYPE_CHECKING, Any, SupportsIndex

from .arguments import items, number_between
from .cards import Card
from .deals import deck_position, numbered_position, random_deal, read_deal
from .errors import (
    CanfieldError,
    DealError,
    IllegalMoveError,
    MoveError,
    PositionError,
    UnreadableMoveError,
)
from .finish import finishing_moves
from .hooks import Displayed, hook
from .limits import MAX_MOVES, MAX_SECONDS
from .moves import Move
from .notation.move_text import read_word
from .observation import Observation, Unseen, observe
from .position import Position
from .presets import PRESETS
from .rules import Rules, as_rules
from .status import Status
from .wording.phrases import counted, quoted

if TYPE_CHECKING:
    from ..drawing import Diagram

Moves = Move | str | Iterable[Move | str]


class Game(Displayed):
    """A game of Canfield, with unlimited undo. It is safe to use from several threads.

    Args:
        deal: A deal number, 1 or more. None picks one at random.
        rules: A `Rules`, or a preset's name such as "double-canfield".
    """

    def __init__(
        self, deal: SupportsIndex | str | None = None, rules: Rules | str | None = "canfield"
    ) -> None:
        if isinstance(deal, Position):
            raise DealError("A position is not a deal number. Use Game.from_position(position).")
        if isinstance(deal, Rules) or (isinstance(deal, str) and deal.lower() in PRESETS):
            raise DealError(f"The deal number comes first. Write Game(rules={quoted(deal)}).")
        number = random_deal() if deal is None else read_deal(deal)
        self._begin(numbered_position(number, as_rules(rules)), number)

    def _begin(self, start: Position, deal: int | None) -> None:
        self._deal = deal
        # Both lists run on past `_played`, into the moves that can be redone.
        self._positions = [start]
        self._moves: list[Move] = []
        self._played = 0
        self._unseen = Unseen.at_start(start)
        self._seconds = 0.0
        self._revision = 0
        self._lock = threading.RLock()
        self._subscribers: dict[object, Callable[[Game], object]] = {}

    @classmethod
    def from_deck(
        cls, deck: str | Iterable[Card | str], rules: Rules | str | None = "canfield"
    ) -> Game:
        """Deal the cards given: the foundation card or cards, the reserve from the bottom, the
        piles from the left, then the stock in the order drawn."""
        return cls.from_position(deck_position(deck, as_rules(rules)))

    @classmethod
    def from_position(cls, position: Position) -> Game:
        """A game that starts at `position`."""
        if not isinstance(position, Position):
            raise PositionError(f"Expected a Position, not {quoted(position)}. See Position.parse.")
        game = object.__new__(cls)
        game._begin(position, None)
        return game

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Open a saved game, checking every move."""
        game: Game = hook("read_save")(path)[0]
        return game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game as JSON. If that fails, any earlier file is left whole."""
        hook("write_save")(self, path)

    @property
    def deal(self) -> int | None:
        """The deal number, or None for a game made from a deck or a position."""
        return self._deal

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.start.rules

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._positions[0]

    @property
    def position(self) -> Position:
        """The position now."""
        with self._lock:
            return self._positions[self._played]

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each move played."""
        with self._lock:
            return tuple(self._positions[: self._played + 1])

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played."""
        with self._lock:
            return tuple(self._moves[: self._played])

    @property
    def redo_moves(self) -> tuple[Move, ...]:
        """The moves that `redo` would play, next first."""
        with self._lock:
            return tuple(self._moves[self._played :])

    @property
    def move_count(self) -> int:
        """How many moves have been played."""
        return self._played

    @property
    def last_move(self) -> Move | None:
        """The move just played, or None at the start."""
        with self._lock:
            return self._moves[self._played - 1] if self._played else None

    @property
    def status(self) -> Status:
        """One of "playing", "won" and "stuck"."""
        return self.position.status

    @property
    def seconds(self) -> float:
        """The playing time. A board keeps it, and a save stores it."""
        return self._seconds

    @seconds.setter
    def seconds(self, seconds: float) -> None:
        given: object = seconds
        if (
            isinstance(given, bool)
            or not isinstance(given, Real)
            or not 0 <= seconds <= MAX_SECONDS
        ):
            raise CanfieldError(f"seconds must be from 0 to {MAX_SECONDS:,}, not {quoted(given)}.")
        self._seconds = float(seconds)

    @property
    def revision(self) -> int:
        """A number that grows with every change of position."""
        return self._revision

    @property
    def lock(self) -> threading.RLock:
        """Hold this to look and then move without another thread or a click coming between."""
        return self._lock

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow now."""
        return self.position.legal_moves()

    def explain(self, move: Move | str) -> str:
        """What the move does, or which rule forbids it."""
        return self.position.explain(move)

    def observation(self) -> Observation:
        """What someone with perfect memory has seen, in moves since undone too."""
        with self._lock:
            return observe(self.position, self._unseen, self.moves)

    def play(self, *moves: Moves) -> None:
        """Play moves given as `Move`, text such as "D D W>T2", or lists: all of them or none."""
        with self._lock:
            position = self._positions[self._played]
            only = moves[0] if len(moves) == 1 else None
            if isinstance(only, Move) and self._played < MAX_MOVES:
                line, positions = [only], [position.after(only)]
            else:
                line, positions = read_line(position, moves, MAX_MOVES - self._played)
            if not line:
                return
            self._moves[self._played :] = line
            self._positions[self._played + 1 :] = positions
            self._unseen = self._unseen.after(*positions)
            self._go_to(self._played + len(line))
        self._notify()

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return self._played > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to play again."""
        with self._lock:
            return self._played < len(self._moves)

    def undo(self, count: int = 1) -> None:
        """Take back `count` moves."""
        with self._lock:
            self._go_to(self._played - _steps("undo", count, self._played))
        self._notify()

    def redo(self, count: int = 1) -> None:
        """Play `count` undone moves again."""
        with self._lock:
            end = self._played + _steps("redo", count, len(self._moves) - self._played)
            self._unseen = self._unseen.after(*self._positions[self._played : end + 1])
            self._go_to(end)
        self._notify()

    def restart(self) -> None:
        """Go back to the start and zero the time. The moves can still be redone."""
        with self._lock:
            self._seconds = 0.0
            self._go_to(0)
        self._notify()

    def finishing_moves(self) -> tuple[Move, ...]:
        """The moves that `finish` would play: none where it cannot win."""
        return finishing_moves(self.position)

    @property
    def can_finish(self) -> bool:
        """Whether sending home whatever can go, and otherwise drawing, wins from here."""
        return bool(self.finishing_moves())

    def finish(self) -> None:
        """Play the rest of the cards home. Each card and each draw is a move."""
        with self._lock:
            moves = self.finishing_moves()
            if not moves:
                raise IllegalMoveError(
                    "The game is already won."
                    if self.position.is_won
                    else "Finish cannot win from here: it only draws and sends cards home."
                )
            self.play(moves)

    def subscribe(self, callback: Callable[[Game], object]) -> Callable[[], None]:
        """Call `callback(game)` after each change. Returns a function that stops the calls.

        If a callback raises, the change stands and the others are called before the error rises.
        """
        if not callable(callback):
            raise CanfieldError(f"subscribe takes a function of a Game, not {quoted(callback)}.")
        key = object()
        self._subscribers[key] = callback

        def unsubscribe() -> None:
            self._subscribers.pop(key, None)

        return unsubscribe

    def copy(self) -> Game:
        """An independent game with the same history, and no boards or subscribers."""
        twin = self.from_position(self.start)
        with self._lock:
            twin._positions, twin._moves = self._positions.copy(), self._moves.copy()
            twin._deal, twin._played = self._deal, self._played
            twin._unseen, twin._seconds = self._unseen, self._seconds
        return twin

    def diagram(self, **options: Any) -> Diagram:
        """A picture of the position. The options are those of `Diagram`."""
        return self.position.diagram(**options)

    def _forget_undone(self) -> None:
        """Count as seen only what the moves now played have shown."""
        self._unseen = Unseen.at_start(self.start).after(*self.positions)

    def _go_to(self, played: int) -> None:
        self._played = played
        self._revision += 1

    def _notify(self) -> None:
        # One subscriber's error must not keep the change from a board or an autosave.
        errors = []
        for callback in tuple(self._subscribers.values()):
            try:
                callback(self)
            except Exception as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    # A pickle holds the save format, so that it outlives changes to this class.
    def __getstate__(self) -> dict[str, Any]:
        state: dict[str, Any] = hook("game_to_json")(self)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(hook("game_from_json")(state)))

    def _summary(self) -> str:
        deal = f", deal {self._deal}" if self._deal else ""
        return f"{self.rules.title}{deal}, {counted(self._played, 'move')}, {self.status}"

    def __str__(self) -> str:
        return f"# {self._summary()}\n{self.position}"

    def __repr__(self) -> str:
        return f"<Game: {self._summary()}>"


def as_position(given: Game | Position) -> Position:
    """The position of a `game` argument."""
    if not isinstance(given, Game | Position):
        raise CanfieldError(f"Expected a Game or a Position, not {quoted(given)}.")
    return given.position if isinstance(given, Game) else given


def read_line(
    position: Position, groups: Iterable[Moves], room: int
) -> tuple[list[Move], list[Position]]:
    """The moves that `groups` spell out from `position`, and the position after each."""
    words: list[Move | str] = []
    for group in groups:
        for word in items(group, Move, UnreadableMoveError):
            if len(words) >= room:
                raise MoveError(f"A game is limited to {MAX_MOVES:,} moves.")
            words.append(word)
    moves, positions = [], []
    for number, word in enumerate(words, 1):
        try:
            move = read_word(position, word)
            position = position.after(move)
        except MoveError as refusal:
            if len(words) == 1:
                raise
            raise type(refusal)(f"move {number}, {str(word)[:20]}: {refusal}") from None
        moves.append(move)
        positions.append(position)
    return moves, positions


def _steps(action: str, count: object, available: int) -> int:
    steps = number_between("count", count, 0, MAX_MOVES)
    if steps > available:
        raise IllegalMoveError(
            f"Cannot {action} {steps:,} moves, only {available:,}."
            if available
            else f"There is no move to {action}."
        )
    return steps
