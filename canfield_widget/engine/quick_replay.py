"""Checking a whole line quickly, when the positions along it are not wanted."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast

from .cards import DECK, Card, rank_above
from .legality import can_draw, cards_wanted_home, foundation_for, is_legal
from .moves import DRAW, Move, pile_index
from .position import Position
from .rules import last_distinct_pass


class _Table:
    """What `is_legal` reads of a position, in lists that each move changes in place."""

    def __init__(self, position: Position) -> None:
        self.rules, self.base_rank = position.rules, position.base_rank
        self.reserve, self.stock = list(position.reserve), list(position.stock)
        self.waste, self.pass_number = list(position.waste), position.pass_number
        self.tableau = list(map(list, position.tableau))
        self.foundations = list(map(list, position.foundations))
        self.passes_left = position.passes_left
        self.draw_size = self.rules.draw_on(self.pass_number)
        self._wanted_home = cards_wanted_home(self.base_rank, position.foundations)

    def turn_over(self) -> None:
        self.stock, self.waste = self.waste[::-1], []
        self.pass_number = min(self.pass_number + 1, last_distinct_pass(self.rules))
        self.draw_size = self.rules.draw_on(self.pass_number)
        if self.passes_left is not None:
            self.passes_left -= 1

    def send_home(self, card: Card) -> None:
        pile = self.foundations[cast(int, foundation_for(card, self.base_rank, self.foundations))]
        pile.append(card)
        self._wanted_home.remove(card)
        if len(pile) < 13:
            self._wanted_home.append(DECK[card.index - card.rank + rank_above(card.rank)])


def line_wins(position: Position, moves: Iterable[object]) -> bool | None:
    """Whether the moves win, or None if one of them is not a legal `Move`."""
    table = _Table(position)
    seen_as = cast(Position, table)
    tableau, reserve = table.tableau, table.reserve
    for move in moves:
        if move is DRAW:
            if stock := table.stock:
                table.waste += stock[: -table.draw_size - 1 : -1]
                del stock[-table.draw_size :]
            elif can_draw(seen_as):
                table.turn_over()
            else:
                return None
            continue
        if type(move) is not Move or not is_legal(seen_as, move):
            return None
        source = move.source
        pile = table.waste if source == "W" else reserve if source == "R" else None
        if is_from_tableau := pile is None:
            pile = tableau[pile_index(source)]
        assert pile is not None
        if move.target == "F":
            table.send_home(pile.pop())
        else:
            tableau[pile_index(move.target)] += pile[-move.count :]
            del pile[-move.count :]
        if is_from_tableau and not pile and reserve and table.rules.auto_fill:
            pile.append(reserve.pop())
    return not table._wanted_home
