"""Running quickly to the end of a game: Finish, and checking that a line wins.

A board asks about Finish before it confirms each move, and every solution is checked. So both
play on plain lists, several times as fast as through a `Position` for each step.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import permutations
from typing import cast

from .cards import BLANK, NEXT_OF_SUIT, Card
from .legality import PILE_NAMES, cards_wanted_home, is_legal
from .moves import DRAW, Move, move_of
from .position import Position, missing_cards
from .talon import Talon

_MOST_UNKNOWN_TO_TRY = 5  # every order of them is tried


class _Table:
    """A position in lists that each move changes in place."""

    def __init__(self, position: Position) -> None:
        self.rules, self.base_rank = position.rules, position.base_rank
        self.reserve, self.talon = list(position.reserve), Talon(position)
        self.tableau = list(map(list, position.tableau))
        self.piles = {"R": self.reserve, **dict(zip(PILE_NAMES, self.tableau, strict=False))}
        self.wanted_home = list(cards_wanted_home(self.base_rank, position.foundations))

    @property
    def waste(self) -> list[Card]:
        return self.talon.cards[: self.talon.turned]

    def lift(self, source: str, count: int = 1) -> list[Card]:
        if source == "W":
            return [self.talon.take()]
        pile = self.piles[source]
        cards = pile[-count:]
        del pile[-count:]
        if not pile and self.reserve and self.rules.auto_fill:
            pile.append(self.reserve.pop())
        return cards

    def send_home(self, source: str) -> bool:
        """Returns whether the card could go."""
        (card,) = self.lift(source)
        if card not in self.wanted_home:
            return False
        self.wanted_home.remove(card)
        if (following := NEXT_OF_SUIT[card]).rank != self.base_rank:
            self.wanted_home.append(following)
        return True


def finishing_moves(position: Position) -> tuple[Move, ...]:
    """Send home whatever can go, and otherwise draw. Returns the moves if that wins, or none."""
    table = _Table(position)
    wanted, piles = table.wanted_home, list(table.piles.items())
    moves: list[Move] = []
    while wanted:
        for source, pile in piles:  # noqa: B007
            if pile and pile[-1] in wanted:
                break
        else:  # The waste comes last, since a copy of its card on the table blocks other cards.
            draws, source = table.talon.draw_until(wanted), "W"
            if draws is None:
                return ()
            moves += [DRAW] * draws
        table.send_home(source)
        moves.append(move_of(source, "F"))
    return tuple(moves)


def finish_is_sure(masked: Position) -> bool:
    """Whether Finish is proved to win, whichever cards the blanks of this table are."""
    unknown, rules = missing_cards(masked), masked.rules
    are_in_talon = (masked.waste + masked.stock).count(BLANK) == len(unknown)
    # Here draws reach every card in the end, and no card has a twin that could go in its place.
    if are_in_talon and (rules.draw, rules.passes, rules.decks) == (1, None, 1):
        return bool(finishing_moves(masked._filled_with(unknown)))
    return len(unknown) <= _MOST_UNKNOWN_TO_TRY and all(
        finishing_moves(masked._filled_with(order)) for order in permutations(unknown)
    )


def line_wins(position: Position, moves: Iterable[object]) -> bool | None:
    """Whether the moves win, or None if one of them is not a legal `Move`."""
    table = _Table(position)
    piles, talon = table.piles, table.talon
    for move in moves:
        if move is DRAW:
            if not talon.draw():
                return None
        elif type(move) is not Move:
            return None
        elif move.target == "F":
            has_card = talon.turned if move.source == "W" else piles.get(move.source)
            if not has_card or not table.send_home(move.source):
                return None
        elif is_legal(cast(Position, table), move):  # it reads only what a table has too
            piles[move.target] += table.lift(move.source, move.count)
        else:
            return None
    return not table.wanted_home
