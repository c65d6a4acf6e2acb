"""Plays: a card's move, together with the draws that bring the card up."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from .arguments import items
from .cards import BLANK, Card
from .errors import CanfieldError, UnreadableMoveError
from .immutable import Immutable
from .legality import moves_of_card
from .moves import DRAW, Move, pile_index
from .rules import draw_sizes
from .talon import Talon
from .wording.phrases import quoted

if TYPE_CHECKING:
    from .observation import Observation
    from .position import Position


@dataclass(frozen=True, repr=False)
class Play(Immutable):
    """What a person thinks of as one move. `Game.play` and `Position.after` take one.

    Get them from `plays()`. A play prints as its moves, such as `D D W>T2`.

    Attributes:
        moves: The draws that bring the card up, if any, and then the card's move.
        card: The card that moves, or the deepest card of a run. None where the play only draws.
    """

    moves: tuple[Move, ...]
    card: Card | None

    def __post_init__(self) -> None:
        moves = tuple(
            word if isinstance(word, Move) else Move.parse(word)
            for word in items(self.moves, Move, UnreadableMoveError)
        )
        if not moves or any(move is not DRAW for move in moves[:-1]):
            raise CanfieldError(
                f"A play is any number of draws and then one move, not {quoted(self.moves)}."
            )
        card = self.card
        if card is not None and not isinstance(card, Card):
            card = Card.parse(card)
        vars(self).update(moves=moves, card=card)

    @property
    def move(self) -> Move:
        """The last of the moves: the card's own, unless the play only draws."""
        return self.moves[-1]

    @property
    def draws(self) -> int:
        """How many of the moves are draws or turn-overs."""
        return len(self.moves) - (not self.move.is_draw)

    def __str__(self) -> str:
        return " ".join(map(str, self.moves))

    def __repr__(self) -> str:
        return f"Play('{self}', {self.card and str(self.card)!r})"


def _play_of(moves: tuple[Move, ...], card: Card | None) -> Play:
    """The play, without the checks, which would cost more than finding it."""
    play = object.__new__(Play)
    object.__setattr__(play, "__dict__", {"moves": moves, "card": card})
    return play


def draws_come_round(table: Position | Observation) -> bool:
    """Whether drawing on comes back to this same position, so that a draw loses no chance."""
    rules = table.rules
    if rules.passes or type(rules.draw) is not int:
        return False
    return not table.stock or len(table.waste) % rules.draw == 0


def find_plays(position: Position, every_pass: bool = False) -> list[Play]:
    """Every way to move a card next, those with fewer draws first.

    On a masked table, the draw that turns up a blank is the last play.

    Args:
        every_pass: Where the size of a draw changes from pass to pass, list a card again for each
            size. Taking it later can then reach other cards, so a proof needs them all.
    """
    plays = [
        _play_of((move,), card)
        for move in position._legal_moves()
        if move is not DRAW and (card := moved_card(position, move)) is not BLANK
    ]
    talon, wanted_home = Talon(position), position._wanted_home
    takers, spaces, _, _ = position._table_moves()
    cards, before, listed = talon.cards, talon.turned, set()
    has_blanks = position._has_blanks and BLANK in cards
    kinds_of_pass = len(draw_sizes(position.rules)) if every_pass else 1
    for draws, (turned, pass_number) in enumerate(talon.stops()):
        if has_blanks and BLANK in cards[before:turned]:
            plays.append(_play_of((DRAW,) * draws, None))
            break
        before = turned
        # Most cards have no move.
        if turned and ((card := cards[turned - 1]) in takers or spaces or card in wanted_home):
            place = turned, min(pass_number, kinds_of_pass)
            if draws and place not in listed:
                for move in moves_of_card("W", card, position, takers, spaces):
                    plays.append(_play_of((DRAW,) * draws + (move,), card))
            listed.add(place)
    return plays


def split_into_plays(position: Position, moves: Iterable[Move]) -> list[Play]:
    """A legal line as plays whose moves, joined, are the line. Draws at its end have no card."""
    line = tuple(moves)
    return plays_along(accumulate(line, type(position)._after, initial=position), line)


def plays_along(positions: Iterable[Position], moves: Iterable[Move]) -> list[Play]:
    """The same for a line whose positions are at hand."""
    plays, pending = [], []
    for move, position in zip(moves, positions, strict=False):
        pending.append(move)
        if move is not DRAW:
            plays.append(_play_of(tuple(pending), moved_card(position, move)))
            pending = []
    return [*plays, _play_of(tuple(pending), None)] if pending else plays


def moved_card(position: Position, move: Move) -> Card:
    """The card that a move takes, or the deepest card of its run. The move is not a draw."""
    if move.source in "RW":
        return (position.reserve if move.source == "R" else position.waste)[-1]
    return position.tableau[pile_index(move.source)][-move.count]


def target_card(position: Position, move: Move) -> Card | None:
    """The card of the tableau that a move builds on."""
    pile = position.tableau[pile_index(move.target)] if move.target[0] == "T" else ()
    return pile[-1] if pile else None


class Meaning(NamedTuple):
    """A play in terms of cards, which keeps its meaning when the piles and the stock change."""

    card: Card | None
    source: str  # "R", "W", "T", or "S" for a draw
    goes_home: bool
    onto: Card | None  # None for home or a space


def meaning_of(position: Position, play: Play | Move) -> Meaning:
    if isinstance(play, Play):
        card, move = play.card, play.move
    else:
        card, move = None if play.is_draw else moved_card(position, play), play
    return Meaning(card, move.source[0], move.target == "F", target_card(position, move))
