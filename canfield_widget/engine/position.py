"""Where every card lies, and what a move does to that."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, reduce
from itertools import accumulate
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from .arguments import normalised
from .cards import BLANK, Card, Pile, cards_left
from .errors import AmbiguousMoveError, CanfieldError, IllegalMoveError
from .immutable import Immutable
from .knowledge import Known
from .legality import (
    PILE_NAMES,
    TableMoves,
    cards_wanted_home,
    find_legal_moves,
    find_table_moves,
    foundation_for,
    is_legal,
)
from .limits import MAX_DECKS
from .moves import DRAW, Move, pile_index
from .notation import move_text, position_text
from .plays import Play, draws_come_round, find_plays
from .position_checks import checked_fields
from .rules import Rules
from .status import Status, is_stuck
from .talon import after_draw
from .wording import explanations
from .wording.phrases import quoted
from .wording.refusals import why_illegal

if TYPE_CHECKING:
    from ..drawing import Diagram

_CARD_INDEX = attrgetter("index")


# What a position's unknown cards are, by the name that files give them: made up by `parse`,
# not yet named on a real table, or truly dealt but never seen.
UNKNOWN_KINDS = ("filled", "unknown", "unturned")


class Told(NamedTuple):
    """What is known of a position, where that is not just its face-up cards."""

    position: Position
    known: Known
    kind: str  # one of UNKNOWN_KINDS


@dataclass(frozen=True, kw_only=True, repr=False)
class Position(Immutable):
    """Where every card lies: immutable, hashable, and checked when made.

    Every pile is a tuple from bottom to top. `str(position)` is text that `parse` reads back.

    Attributes:
        rules: The rules in force.
        base_rank: The rank that starts each foundation, 1 (ace) to 13 (king).
        reserve: The reserve.
        stock: The stock, whose last card is the next one turned.
        waste: The waste.
        tableau: The piles, left to right.
        foundations: A pile for each deck of spades, then hearts, clubs and diamonds.
        pass_number: The pass through the stock, from 1. It stops counting where later passes
            play alike, so under the default rules it stays 1.
    """

    rules: Rules
    base_rank: int
    reserve: Pile
    stock: Pile
    waste: Pile
    tableau: tuple[Pile, ...]
    foundations: tuple[Pile, ...]
    pass_number: int = 1

    # Caches. The values here are defaults, until an instance stores its own.
    _status: ClassVar[Status | None] = None
    _wanted_home: ClassVar[frozenset[Card]]
    _table: ClassVar[TableMoves | None] = None
    _legal: ClassVar[tuple[Move, ...] | None] = None

    # These pass from a position to those that follow it, and have no part in equality.
    _talon_numbers: ClassVar[bytes] = bytes(range(52 * MAX_DECKS))  # see knowledge.py
    _told: ClassVar[Told | None] = None
    _has_blanks: ClassVar[bool] = False

    def __post_init__(self) -> None:
        vars(self).update(checked_fields(self))
        vars(self)["_has_blanks"] = BLANK in sum(
            self.tableau, self.reserve + self.stock + self.waste
        )
        vars(self)["_wanted_home"] = frozenset(cards_wanted_home(self.base_rank, self.foundations))

    @classmethod
    def parse(cls, text: str, rules: Rules | str | None = None) -> Position:
        """Read a position. Piles run from bottom to top:

            rules: canfield draw=1
            foundations: 9H-JH 9S
            reserve: ? ? 4C
            T1: 8S 7H
            waste: 6C
            rest: stock

        `rest` is "stock", "waste" or "home", and places the cards that are not named, `?`
        among them; `seed: 2` places them differently. The other labels are `base`, `stock` and
        `pass`. `rules` serves for text that has no rules line.

        Where cards are filled in, fair advice takes the named ones as known, and no others.
        """
        fields, unnamed = position_text.read_fields(text, rules, fill=True)
        position = cls(**fields)
        if not unnamed:
            return position
        return position._as_told(Known.all_but(position, unnamed), "filled")

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow here."""
        return list(self._legal_moves())

    def plays(self) -> list[Play]:
        """Every way to move a card next, each with the fewest draws that it needs."""
        return find_plays(self)

    def key(self) -> Hashable:
        """A value that is equal for positions that differ only in the order of their piles."""
        piles = sorted([bytes(map(_CARD_INDEX, pile)) for pile in self.tableau])
        loose = self.reserve, self.stock, self.waste
        return self.rules, self.base_rank, self.pass_number, *loose, *piles

    def after(self, move: Move | Play | str) -> Position:
        """The position after a move or a play. A refusal raises a `MoveError` that says why."""
        if isinstance(move, Move) and (move in (self._legal or ()) or is_legal(self, move)):
            return self._after_draw() if move is DRAW else self._after(move)
        if isinstance(move, Play):
            return reduce(Position.after, move.moves, self)
        return self._after(self.parse_move(move))

    def parse_move(self, move: Move | str) -> Move:
        """The legal move that text such as `T1>T3`, `7H>8S` or `7H` means here."""
        found = move_text.read_move(self, move)
        if not is_legal(self, found):
            raise IllegalMoveError(why_illegal(self, found))
        return found

    def explain(self, move: Move | Play | str) -> str:
        """What the move or the play does, or which rule forbids it."""
        try:
            if isinstance(move, Play):
                self.after(move)
                return explanations.describe_with_draws(self, move)
            return explanations.describe(self, self.parse_move(move))
        except (IllegalMoveError, AmbiguousMoveError) as refusal:
            return str(refusal)

    def tap(self, pile: str, count: int = 1) -> Move | None:
        """The move that a tap makes on the card `count` from the top of `pile`, if any."""
        self.pile(pile)
        return move_text.best_spot(self, normalised(pile), count)

    def pile(self, name: str) -> Pile:
        """The cards of "S", "W", "R", "T1"... or "F1"..."""
        if name in ("S", "W", "R"):
            return self.waste if name == "W" else self.reserve if name == "R" else self.stock
        if name in PILE_NAMES[: len(self.tableau)]:
            return self.tableau[pile_index(name)]
        piles = piles_of(self)
        key = name if isinstance(name, str) and name in piles else normalised(str(name))
        if key not in piles:
            raise CanfieldError(f"There is no pile {quoted(name)}. Choose from {', '.join(piles)}.")
        return piles[key]

    @property
    def is_won(self) -> bool:
        """Whether every card is home."""
        return not self._wanted_home

    @property
    def status(self) -> Status:
        """One of "playing", "won" and "stuck"."""
        status = self._status
        if status is None:
            status = "won" if not self._wanted_home else "stuck" if is_stuck(self) else "playing"
            self.__dict__["_status"] = status
        return status

    @property
    def cards_home(self) -> int:
        """How many cards are on the foundations."""
        return sum(map(len, self.foundations))

    @property
    def score(self) -> int | None:
        """The casino score, or None where the rules keep no score."""
        return 5 * self.cards_home - 52 * self.rules.decks if self.rules.scoring else None

    @property
    def passes_left(self) -> int | None:
        """How many more times the waste may be turned over, or None for no limit."""
        return None if self.rules.passes is None else self.rules.passes - self.pass_number

    def diagram(self, **options: Any) -> Diagram:
        """A picture of this position. The options are those of `Diagram`."""
        from ..drawing import Diagram

        return Diagram(self, **options)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return self.diagram()._repr_mimebundle_()

    def _as_told(self, known: Known, kind: str) -> Position:
        told = self._with()
        vars(told)["_told"] = Told(told, known, kind)
        return told

    def _filled_with(self, cards: Iterable[Card]) -> Position:
        """The blanks take these cards, the last first: in the reserve, stock, waste and piles."""
        left = list(cards)
        reserve, stock, waste, *tableau = [
            tuple([left.pop() if card is BLANK else card for card in pile])
            if BLANK in pile
            else pile
            for pile in (self.reserve, self.stock, self.waste, *self.tableau)
        ]
        return self._with(
            reserve=reserve, stock=stock, waste=waste, tableau=tuple(tableau), _has_blanks=False
        )

    def _legal_moves(self) -> tuple[Move, ...]:
        moves = self._legal
        if moves is None:
            moves = self.__dict__["_legal"] = find_legal_moves(self)
        return moves

    def _table_moves(self) -> TableMoves:
        table = self._table
        if table is None:
            table = self.__dict__["_table"] = find_table_moves(self)
        return table

    @classmethod
    def _unchecked(cls, **fields: Any) -> Position:
        position = object.__new__(cls)
        wanted_home = frozenset(cards_wanted_home(fields["base_rank"], fields["foundations"]))
        vars(position).update(fields, _wanted_home=wanted_home)
        return position

    def _with(self, **changes: Any) -> Position:
        """A changed copy, unchecked: the checks cost far more than a move."""
        copy = object.__new__(Position)
        fields = self.__dict__ | changes
        fields["_legal"] = fields["_status"] = fields["_table"] = None
        object.__setattr__(copy, "__dict__", fields)
        return copy

    def _after(self, move: Move) -> Position:
        """The position after a move that is known to be legal."""
        if move is DRAW:
            return self._after_draw()
        reserve, waste, tableau = self.reserve, self.waste, list(self.tableau)
        numbers = self._talon_numbers
        if move.source == "R":
            reserve, cards = reserve[:-1], reserve[-1:]
        elif move.source == "W":
            waste, cards = waste[:-1], waste[-1:]
            numbers = numbers[: len(waste)] + numbers[len(waste) + 1 :]
        else:
            source = pile_index(move.source)
            pile = tableau[source]
            tableau[source], cards = pile[: -move.count], pile[-move.count :]
            if not tableau[source] and self.rules.auto_fill:
                reserve, tableau[source] = reserve[:-1], reserve[-1:]

        if move.target != "F":
            tableau[pile_index(move.target)] += cards
            return self._with(
                reserve=reserve, waste=waste, tableau=tuple(tableau), _talon_numbers=numbers
            )
        slot = foundation_for(cards[0], self.base_rank, self.foundations)
        assert slot is not None
        piles = list(self.foundations)
        piles[slot] += cards
        foundations = tuple(piles)
        return self._with(
            reserve=reserve,
            waste=waste,
            tableau=tuple(tableau),
            foundations=foundations,
            _talon_numbers=numbers,
            _wanted_home=frozenset(cards_wanted_home(self.base_rank, foundations)),
        )

    def _after_draw(self) -> Position:
        """Most moves are draws, so this keeps what it can of the work done for this position."""
        waste, stock, fields = self.waste, self.stock, self.__dict__.copy()
        size = len(waste) + len(stock)
        turned, fields["pass_number"] = after_draw(self.rules, len(waste), size, self.pass_number)
        if turned:
            left = size - turned
            fields["stock"], fields["waste"] = stock[:left], waste + stock[left:][::-1]
        else:
            fields["stock"], fields["waste"] = waste[::-1], ()
        fields["_legal"] = None
        if self._status and not draws_come_round(self):
            fields["_status"] = None
        drawn = object.__new__(Position)
        object.__setattr__(drawn, "__dict__", fields)
        return drawn

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        return restored_position, (str(self), told_of(self))

    def __str__(self) -> str:
        return position_text.write(self)

    def __repr__(self) -> str:
        return f'Position.parse("""\n{self}\n""")'


def piles_of(position: Position) -> dict[str, Pile]:
    return dict(zip(pile_names(position.rules.piles), every_pile(position), strict=False))


def every_pile(position: Position) -> tuple[Pile, ...]:
    """In the order of `pile_names`."""
    loose = position.stock, position.waste, position.reserve
    return loose + position.tableau + position.foundations


@cache
def pile_names(piles: int) -> tuple[str, ...]:
    """It ends with as many foundations as any rules have."""
    return ("S", "W", "R", *PILE_NAMES[:piles], *(f"F{n + 1}" for n in range(4 * MAX_DECKS)))


def missing_cards(table: Position) -> Pile:
    """The cards that the blanks stand for, in the order of a new deck."""
    if not table._has_blanks:
        return ()
    piles = (table.reserve, table.stock, table.waste, *table.tableau, *table.foundations)
    return tuple(cards_left((card for pile in piles for card in pile), table.rules.decks))


def with_full_piles(table: Position, **piles: Any) -> Position:
    """A table with these piles, in which each blank has become one of the missing cards."""
    return table._with(_has_blanks=False, _told=None, **piles)


def told_of(position: Position) -> dict[str, str]:
    """Which cards are unknown, where that is not the face-down ones, as files keep it."""
    if not position._told:
        return {}
    return {position._told.kind: Known.at(position).unseen_text(position)}


def with_told(position: Position, fields: Mapping[str, Any]) -> Position:
    """The reverse of `told_of`."""
    for key in UNKNOWN_KINDS:
        if key in fields:
            return position._as_told(Known.read(position, fields[key]), key)
    return as_named(position) if position._has_blanks else position


def as_named(table: Position) -> Position:
    """The same table, for a player who knows all its cards but the blanks."""
    piles = piles_of(table)
    blanks = [(n, i) for n, pile in piles.items() for i, card in enumerate(pile) if card is BLANK]
    return table._as_told(Known.all_but(table, blanks), "unknown")


def restored_position(text: str, told: Mapping[str, Any], rules: Rules | None = None) -> Position:
    return with_told(Position(**position_text.read_fields(text, rules, fill=False)[0]), told)


def is_filled_in(position: Position) -> bool:
    """Whether `Position.parse` made up some cards, so that this is only one way they could lie."""
    return bool(position._told and position._told.kind == "filled")


def after_moves(position: Position, moves: Iterable[Move]) -> Position:
    """The position after moves that are known to be legal."""
    return reduce(Position._after, moves, position)


def positions_along(position: Position, moves: Iterable[Move]) -> list[Position]:
    """The position, and the one after each of some moves that are known to be legal."""
    return list(accumulate(moves, Position._after, initial=position))


# For other layers' inner loops. These check nothing and copy nothing, so a position does not offer
# them to programs.
after_legal_move = Position._after
legal_moves_of = Position._legal_moves
table_moves_of = Position._table_moves
with_changes = Position._with
