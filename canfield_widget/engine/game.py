"""A game in play: a starting position, the lines tried from it, and a place in them."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from . import naming
from .arguments import is_number
from .cards import Card
from .daily import daily_deal
from .deals import deck_position, numbered_position, random_deal, read_deal
from .errors import CanfieldError, DealError, IllegalMoveError, PositionError
from .finish import finish_is_sure, finishing_moves
from .knowledge import Known, is_face_up
from .limits import MAX_MOVES, MAX_SECONDS
from .marks import ArrowsGiven, HighlightsGiven, read_marks
from .moves import Move
from .notation.game_text import Tags, read_game_text, write_game_text
from .notation.move_text import MovesGiven, read_line
from .observation import Observation, masked, observe
from .plays import Play, find_plays
from .position import Position
from .rules import PRESETS, Rules, as_rules
from .status import Status, status_as_known
from .subscribers import Subscribers
from .tree import Tree, read_comment
from .wording.phrases import counted, game_title, quoted

if TYPE_CHECKING:
    from ..drawing import Diagram

# An "edit" leaves the position as it is: a comment, for one.
Change = Literal["move", "undo", "redo", "jump", "edit"]

# One lock guards every game and board, so no two locks can be taken in opposite orders.
LOCK = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=LOCK.release
    )


class Game:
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

    def _begin(self, tree: Tree, deal: int | None, known: Known | None = None) -> None:
        self.id = os.urandom(8).hex()
        self.tree = tree
        played = [node.position for node in tree.line[: tree.played + 1]]
        # Whatever the moves played have shown is known.
        self.known = (known or Known.at(played[0])).along(played)
        self._deal = deal
        self._tags = Tags()
        self._seconds = 0.0
        self._revision = 0
        self._followers: Subscribers[Change] = Subscribers()
        self._subscribers: Subscribers[Game] = Subscribers()

    @classmethod
    def daily(cls, date: date | str | None = None, rules: Rules | str | None = "canfield") -> Game:
        """The deal of a date, or of today by UTC. It can be won, and is the same everywhere."""
        return cls(daily_deal(date, as_rules(rules)), rules)

    @classmethod
    def from_tree(cls, tree: Tree, deal: int | None = None, known: Known | None = None) -> Game:
        """A game that takes this tree for its own."""
        game = object.__new__(cls)
        game._begin(tree, deal, known)
        return game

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
        return cls.from_tree(Tree(position))

    @classmethod
    def from_observation(cls, observation: Observation | str) -> Game:
        """A game on a real table, whose unknown cards are named as they come up.

        It takes an `Observation`, or text for `Observation.parse`.
        """
        seen = Observation.parse(observation) if isinstance(observation, str) else observation
        if not isinstance(seen, Observation):
            raise PositionError(f"Expected an Observation or its text, not {quoted(seen)}.")
        return cls.from_position(naming.opening(masked(seen)))

    @classmethod
    def from_text(cls, text: str) -> Game:
        """Read what `to_text` wrote, as it is or as pasted from a chat or a document."""
        read = read_game_text(text)
        game = cls.from_tree(read.tree, read.deal, read.known)
        game.seconds, game._tags = read.seconds, read.tags
        return game

    def to_text(self) -> str:
        """The whole game as text: the rules, the deal, the moves, (variations) and {comments}."""
        with LOCK:
            return write_game_text(self)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Open a saved game, checking every move."""
        from ..formats.saves import read_save

        return read_save(path)[0]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game as JSON. If that fails, any earlier file is left whole."""
        from ..formats.autosave import write_save

        write_save(self, path)

    @property
    def deal(self) -> int | None:
        """The deal number, or None for a game made from a deck or a position."""
        return self._deal

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.start.rules

    @property
    def tags(self) -> Tags:
        """Your own tags, such as `game.tags["Event"] = "Club night"`. Saves and text keep them."""
        return self._tags

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self.tree.root.position

    @property
    def position(self) -> Position:
        """The position now."""
        with LOCK:
            return self.tree.current.position

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each move played."""
        with LOCK:
            return tuple([node.position for node in self.tree.line[: self.tree.played + 1]])

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played."""
        with LOCK:
            return tuple(self.tree.moves[: self.tree.played])

    @property
    def redo_moves(self) -> tuple[Move, ...]:
        """The moves that `redo` would play, next first."""
        with LOCK:
            return tuple(self.tree.moves[self.tree.played :])

    @property
    def move_count(self) -> int:
        """How many moves have been played."""
        return self.tree.played

    @property
    def last_move(self) -> Move | None:
        """The move just played, or None at the start."""
        with LOCK:
            return self.tree.moves[self.tree.played - 1] if self.tree.played else None

    @property
    def status(self) -> Status:
        """One of "playing", "won" and "stuck". It is "stuck" only if the known cards prove it."""
        with LOCK:
            return status_as_known(self.tree.current.position, self.known)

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
        """Hold this to look and then move with no thread or click between. All games share it."""
        return LOCK

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow now."""
        with LOCK:
            position = self.tree.line[self.tree.played].position
            if position._has_blanks and self.unnamed:
                return []
        return list(position._legal or position._legal_moves())

    def plays(self) -> list[Play]:
        """Every way to move a card next, each with the fewest draws that it needs."""
        position = self.position
        return [] if position._has_blanks and self.unnamed else find_plays(position)

    def explain(self, move: Move | Play | str) -> str:
        """What the move or the play does, or which rule forbids it."""
        return self.position.explain(move)

    def observation(self) -> Observation:
        """What someone with perfect memory has seen, in moves since undone too."""
        with LOCK:
            return observe(self.position, self.known, self.moves)

    def play(self, *moves: MovesGiven) -> None:
        """Play all of these moves or none: each a `Move`, a `Play`, text or a list of those.

        Text is such as "D D W>T2". Moves that were undone stay in the game, as a side line.
        """
        with LOCK:
            tree = self.tree
            before, room = tree.line[tree.played].position, MAX_MOVES - tree.played
            is_plain = room and not before._has_blanks
            if len(moves) == 1 and isinstance(only := moves[0], Move) and is_plain:
                position = before.after(only)
                self.known = self.known.after(before, position)
                tree.play(only, position)
                if not (self._followers or self._subscribers):  # as in a script's search
                    self._revision += 1
                    return
            else:
                naming.refuse_moves_while_waiting(tree.current)
                line, positions = read_line(before, moves, room)
                if not line:
                    return
                naming.refuse_moves_past_a_blank([before, *positions], line)
                self.known = self.known.along([before, *positions])
                for step in zip(line, positions, strict=True):
                    tree.play(*step)
            errors = self._changed("move")
        self._announce(errors)

    @property
    def unnamed(self) -> int:
        """How many face-up cards of a real table wait for `name_cards`, and hold up play."""
        with LOCK:
            return len(naming.waiting_places(self.tree.current))

    def name_cards(self, *cards: Card | str | Iterable[Card | str]) -> None:
        """Say which cards have come up on a real table, in that order. All are taken, or none."""
        with self.editing() as tree:
            naming.name_cards(tree, cards)
            self.known = Known(self.known | Known.at(self.start))

    def rename_card(self, wrong: Card | str, right: Card | str, pile: str | None = None) -> None:
        """Correct a name given on a real table. Moves that are then illegal go, with what follows.

        `pile` says where the card now lies, if it has a twin. Two names that were mixed up change
        places, where that costs no move.
        """
        with self.editing() as tree:
            naming.rename_card(tree, self.known, wrong, right, pile)

    @property
    def variations(self) -> tuple[Move, ...]:
        """The moves already tried from here. The first is the one that Redo follows."""
        with LOCK:
            return tuple(node.move for node in self.tree.current.variations() if node.move)

    def lines(self) -> list[tuple[Move, ...]]:
        """Every line tried, from the start to its end. The first runs through this position."""
        with LOCK:
            return self.tree.lines()

    @property
    def comment(self) -> str:
        """A note on the move that led here, or on the start. It can be set."""
        with LOCK:
            return self.tree.current.comment

    @comment.setter
    def comment(self, text: str) -> None:
        with self.editing() as tree:
            tree.current.comment = read_comment(text)

    def annotate(
        self,
        *,
        highlight: HighlightsGiven = None,
        arrows: ArrowsGiven = None,
        winning: ArrowsGiven = None,
        losing: ArrowsGiven = None,
    ) -> None:
        """Mark this position as `diagram` would, in place of its earlier marks.

        The marks show on boards, in replays and in diagrams, and are saved as comments are.
        """
        with self.editing() as tree:
            node = tree.current
            marks = read_marks(node.position, highlight, arrows, winning, losing)
            for card in marks.cards:
                if not is_face_up(node.position, card):
                    raise CanfieldError(f"Cannot highlight the {card.name}, which is not in view.")
            node.marks = marks

    def delete_line(self) -> None:
        """Drop the move that led here and all that follows it, and go back one move."""
        with self.editing() as tree:
            tree.cut(tree.current)

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return self.tree.played > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to play again."""
        with LOCK:
            return self.tree.played < len(self.tree.line) - 1

    def undo(self, count: int = 1) -> None:
        """Take back `count` moves."""
        with LOCK:
            self.tree.undo(count)
            errors = self._changed("undo")
        self._announce(errors)

    def redo(self, count: int = 1) -> None:
        """Play `count` undone moves again."""
        with LOCK:
            start = self.tree.played
            self.tree.redo(count)
            for before, after in pairwise(self.tree.line[start : self.tree.played + 1]):
                self.known = self.known.after(before.position, after.position)
            errors = self._changed("redo")
        self._announce(errors)

    def restart(self) -> None:
        """Go back to the start and zero the time. The moves can still be redone."""
        with self.editing("jump") as tree:
            self._seconds = 0.0
            tree.played = 0

    def finishing_moves(self) -> tuple[Move, ...]:
        """The moves that `finish` would play: none unless the known cards prove that it wins."""
        with LOCK:
            position, known = self.position, self.known
        moves = finishing_moves(position)
        return moves if moves and finish_is_sure(known.mask(position)) else ()

    @property
    def can_finish(self) -> bool:
        """Whether sending home whatever can go, and otherwise drawing, is known to win."""
        return bool(self.finishing_moves())

    def finish(self) -> None:
        """Play the rest of the cards home. Each card and each draw is a move."""
        with LOCK:
            moves = self.finishing_moves()
            if not moves:
                raise IllegalMoveError(
                    "The game is already won."
                    if self.position.is_won
                    else "Finish is not sure to win from here: it only draws and sends cards home."
                )
            self.play(moves)

    def subscribe(self, callback: Callable[[Game], object]) -> Callable[[], None]:
        """Call `callback(game)` after each change. Returns a function that stops the calls.

        If a callback raises, the change stands and the others are called before the error rises.
        """
        return self._subscribers.add(callback)

    def copy(self) -> Game:
        """An independent game with the same history, and no boards or subscribers."""
        with LOCK:
            copy = self.from_tree(self.tree.copy(), self._deal, self.known)
            copy._seconds, copy._tags = self._seconds, Tags(self._tags)
            return copy

    def diagram(self, **options: Any) -> Diagram:
        """A picture of the position, with its marks. The options are those of `Diagram`."""
        from ..drawing import Diagram

        return Diagram(self, **options)

    # The package's other layers also use `id`, `tree`, `known` and these.

    @contextmanager
    def editing(self, change: Change | None = None) -> Iterator[Tree]:
        """Lock the game and hand out its tree to be changed, then tell whoever is listening."""
        with LOCK:
            tree, before = self.tree, self.tree.current
            was = before.position, len(tree.line)
            yield tree
            now = tree.current
            has_moved = now is not before or was != (now.position, len(tree.line))
            if has_moved:
                self.known = self.known.along(self.positions)
            errors = self._changed(change or ("jump" if has_moved else "edit"))
        self._announce(errors)

    def follow(self, callback: Callable[[Change], object]) -> Callable[[], None]:
        """As `subscribe`, but called under the lock, so changes are heard one by one, in order."""
        return self._followers.add(callback)

    def merge(self, other: Game, shared_start: Position | None = None) -> None:
        """Quietly add the lines, annotations and known cards of a game with the same start."""
        with LOCK:
            before = self.start
            naming.take_names(self.tree, other.start, shared_start)
            self._revision += self.start is not before
            self.tree.take_in(other.tree.root, self.tree.root)
            theirs = Known.all_but(self.start, other.known.unknown_places(other.start))
            self.known = Known(self.known | theirs)
            self._tags = Tags({**other.tags, **self._tags})

    def carry_on(self, other: Game) -> None:
        """Become the other game, which has the same start, from where it has got to."""
        with self.editing("jump") as tree:
            self.merge(other)
            self.id, self._seconds = other.id, other.seconds
            tree.go_to(tree.extend(tree.root, other.tree.moves), redo_count=0)
            tree.played = other.move_count

    def from_here(self) -> Game:
        """A game with no moves that starts where this one stands, and knows what it knows."""
        with LOCK:
            deal = None if self.move_count else self._deal
            start = self.position
            if self.known.unseen_text(start) != Known.at(start).unseen_text(start):
                kind = start._told.kind if start._told else "unturned"
                start = start._as_told(self.known, kind)  # which a review goes by
            return self.from_tree(Tree(start), deal, self.known)

    def _changed(self, change: Change) -> list[BaseException]:
        """Call this under the lock, and then `_announce` with what it returns."""
        self._revision += change != "edit"
        return self._followers.tell(change) if self._followers else []

    def _announce(self, errors: list[BaseException]) -> None:
        if (errors or self._subscribers) and (errors := errors + self._subscribers.tell(self)):
            raise errors[0]

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        with LOCK:
            return self.diagram(caption=summary_of(self))._repr_mimebundle_()

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    # A pickle holds the save format, so that it outlives changes to this class.
    def __getstate__(self) -> dict[str, Any]:
        from ..formats.saves import game_to_json

        return game_to_json(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        from ..formats.saves import game_from_json

        vars(self).update(vars(game_from_json(state)))

    def __str__(self) -> str:
        return f"# {summary_of(self)}\n{self.position}"

    def __repr__(self) -> str:
        return f"<Game: {summary_of(self)}>"


def as_position(given: Game | Position) -> Position:
    """The position of a `game` argument, for a use that needs every card."""
    if not isinstance(given, Game | Position | Observation):
        raise CanfieldError(f"Expected a Game or a Position, not {quoted(given)}.")
    position = given.position if isinstance(given, Game) else given
    position = masked(position) if isinstance(position, Observation) else position
    if position._has_blanks:
        return naming.with_every_card(position)
    return position


def summary_of(game: Game) -> str:
    title = game_title(game.rules.title, game.deal)
    return f"{title}, {counted(game.move_count, 'move')}, {game.status}"
