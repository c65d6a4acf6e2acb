"""A game in play: a starting position, the lines tried from it, and a place in them."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex

from .arguments import is_number
from .cards import Card
from .deals import deck_position, numbered_position, random_deal, read_deal
from .errors import CanfieldError, DealError, IllegalMoveError, PositionError
from .finish import finishing_moves
from .hooks import Displayed, hook
from .limits import MAX_MOVES, MAX_SECONDS
from .moves import Move
from .notation.game_text import StoredGame, read_game_text, write_game_text
from .notation.line_text import Moves, read_line
from .observation import Observation, observe
from .plays import Play
from .position import Position
from .presets import PRESETS
from .rules import Rules, as_rules
from .status import Status
from .subscribers import Subscribers
from .tree import Node, Tree, read_comment
from .visibility import Unseen
from .wording.phrases import counted, quoted

if TYPE_CHECKING:
    from ..drawing import Diagram


class Game(Displayed):
    """A game of Canfield, which keeps every line tried. It is safe to use from several threads.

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
        self._begin(Tree(numbered_position(number, as_rules(rules))), number)

    def _begin(self, tree: Tree, deal: int | None) -> None:
        self._tree = tree
        self._deal = deal
        self._unseen = Unseen.at_start(tree.root.position)
        self._seconds = 0.0
        self._revision = 0
        self._lock = threading.RLock()
        self._subscribers = Subscribers()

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
        game._begin(Tree(position), None)
        return game

    @classmethod
    def from_text(cls, text: str) -> Game:
        """Read what `to_text` wrote, as it is or as pasted from a chat or a document."""
        return restored(read_game_text(text), cls)

    def to_text(self) -> str:
        """The whole game as text: the rules, the deal, the moves, (variations) and {comments}."""
        with self._lock:
            return write_game_text(stored(self))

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
        return self._tree.root.position

    @property
    def position(self) -> Position:
        """The position now."""
        with self._lock:
            return self._tree.line[self._tree.played].position

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each move played."""
        with self._lock:
            return tuple([node.position for node in self._tree.line[: self._tree.played + 1]])

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played."""
        with self._lock:
            return tuple(self._tree.moves[: self._tree.played])

    @property
    def redo_moves(self) -> tuple[Move, ...]:
        """The moves that `redo` would play, next first."""
        with self._lock:
            return tuple(self._tree.moves[self._tree.played :])

    @property
    def move_count(self) -> int:
        """How many moves have been played."""
        return self._tree.played

    @property
    def last_move(self) -> Move | None:
        """The move just played, or None at the start."""
        with self._lock:
            return self._tree.moves[self._tree.played - 1] if self._tree.played else None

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
        if not (is_number(seconds) and 0 <= seconds <= MAX_SECONDS):
            raise CanfieldError(
                f"seconds must be from 0 to {MAX_SECONDS:,}, not {quoted(seconds)}."
            )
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
        with self._lock:
            return list(self._tree.line[self._tree.played].position._legal_moves())

    def plays(self) -> list[Play]:
        """Every way to move a card next, each with the fewest draws that it needs."""
        return self.position.plays()

    def explain(self, move: Move | Play | str) -> str:
        """What the move or the play does, or which rule forbids it."""
        return self.position.explain(move)

    def observation(self) -> Observation:
        """What someone with perfect memory has seen, in moves since undone too."""
        with self._lock:
            return observe(self.position, self._unseen, self.moves)

    def play(self, *moves: Moves) -> None:
        """Play all of these moves or none: each a `Move`, a `Play`, text or a list of those.

        Text is such as "D D W>T2". Moves that were undone stay in the game, as a side line.
        """
        with self._lock:
            tree = self._tree
            position, room = tree.line[tree.played].position, MAX_MOVES - tree.played
            if len(moves) == 1 and isinstance(only := moves[0], Move) and room:
                position = position.after(only)
                self._revision += 1
                self._unseen = self._unseen.after(position)
                tree.play(only, position)
            else:
                line, positions = read_line(position, moves, room)
                if not line:
                    return
                self._revision += 1
                self._unseen = self._unseen.after(*positions)
                for step in zip(line, positions, strict=True):
                    tree.play(*step)
        if self._subscribers:
            self._notify()

    @property
    def variations(self) -> tuple[Move, ...]:
        """The moves already tried from here. The first is the one that Redo follows."""
        with self._lock:
            return tuple(node.move for node in current_node(self).variations() if node.move)

    def lines(self) -> list[tuple[Move, ...]]:
        """Every line tried, from the start to its end. The first runs through this position."""
        with self._lock:
            return self._tree.lines()

    @property
    def comment(self) -> str:
        """A note on the move that led here, or on the start. It can be set."""
        return current_node(self).comment

    @comment.setter
    def comment(self, text: str) -> None:
        set_comment(self, current_node(self), text)

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return self._tree.played > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to play again."""
        with self._lock:
            return self._tree.played < len(self._tree.line) - 1

    def undo(self, count: int = 1) -> None:
        """Take back `count` moves."""
        with self._lock:
            self._tree.undo(count)
            self._revision += 1
        self._notify()

    def redo(self, count: int = 1) -> None:
        """Play `count` undone moves again."""
        with self._lock:
            self._unseen = self._unseen.after(*self._tree.redo(count))
            self._revision += 1
        self._notify()

    def restart(self) -> None:
        """Go back to the start and zero the time. The moves can still be redone."""
        with self._lock:
            self._seconds = 0.0
            self._tree.played = 0
            self._revision += 1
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
        return self._subscribers.add(callback)

    def copy(self) -> Game:
        """An independent game with the same history, and no boards or subscribers."""
        with self._lock:
            return restored(stored(self)._replace(tree=self._tree.copy()), type(self))

    def diagram(self, **options: Any) -> Diagram:
        """A picture of the position. The options are those of `Diagram`."""
        diagram: Diagram = hook("Diagram")(self, **options)
        return diagram

    def _notify(self) -> None:
        self._subscribers.notify(self)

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

    def __str__(self) -> str:
        return f"# {summary_of(self)}\n{self.position}"

    def __repr__(self) -> str:
        return f"<Game: {summary_of(self)}>"


def as_position(given: Game | Position) -> Position:
    """The position of a `game` argument."""
    if isinstance(given, Observation):
        raise CanfieldError(
            "Expected a Game or a Position, not an Observation, which lacks the hidden cards. "
            "Its sample() gives a Position with a guess at them."
        )
    if not isinstance(given, Game | Position):
        raise CanfieldError(f"Expected a Game or a Position, not {quoted(given)}.")
    return given.position if isinstance(given, Game) else given


def current_node(game: Game) -> Node:
    with game.lock:
        return game._tree.line[game._tree.played]


def set_comment(game: Game, node: Node, text: str) -> None:
    with game.lock:
        node.comment = read_comment(text)
    game._notify()


def stored(game: Game) -> StoredGame:
    """The game's parts, which are not copies."""
    return StoredGame(game._tree, game.deal, game.seconds, game._unseen)


def restored(parts: StoredGame, kind: type[Game] = Game) -> Game:
    """The game with these parts. Whatever its moves have shown counts as seen."""
    game = object.__new__(kind)
    game._begin(parts.tree, parts.deal)
    game.seconds = parts.seconds
    game._unseen = Unseen(*map(min, game._unseen.after(*game.positions), parts.unseen))
    return game


def summary_of(game: Game) -> str:
    deal = f", deal {game.deal}" if game.deal else ""
    return f"{game.rules.title}{deal}, {counted(game.move_count, 'move')}, {game.status}"
