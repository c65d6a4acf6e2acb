"""Checking a whole line quickly, when the positions along it are not wanted."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast

from .cards import NEXT_OF_SUIT
from .legality import PILE_NAMES, can_draw, cards_wanted_home, is_legal
from .moves import DRAW, Move
from .position import Position
from .rules import last_distinct_pass


class _Table:
    """What `is_legal` reads of a position, in lists that each move changes in place."""

    def __init__(self, position: Position) -> None:
        self.rules, self.base_rank = position.rules, position.base_rank
        self.reserve, self.stock = list(position.reserve), list(position.stock)
        self.waste, self.pass_number = list(position.waste), position.pass_number
        self.tableau = list(map(list, position.tableau))
        self.passes_left = position.passes_left

    def turn_over(self) -> None:
        self.stock[:], self.waste[:] = self.waste[::-1], ()
        self.pass_number = min(self.pass_number + 1, last_distinct_pass(self.rules))
        if self.passes_left is not None:
            self.passes_left -= 1


def line_wins(position: Position, moves: Iterable[object]) -> bool | None:
    """Whether the moves win, or None if one of them is not a legal `Move`."""
    rules, base_rank, table = position.rules, position.base_rank, _Table(position)
    seen_as = cast(Position, table)
    stock, waste, reserve = table.stock, table.waste, table.reserve
    piles = dict(zip(PILE_NAMES, table.tableau, strict=False), R=reserve, W=waste)
    wanted_home = cards_wanted_home(base_rank, position.foundations)
    draw_size = rules.draw_on(table.pass_number)
    for move in moves:
        if move is DRAW:
            if stock:
                waste += stock[: -draw_size - 1 : -1]
                del stock[-draw_size:]
            elif can_draw(seen_as):
                table.turn_over()
                draw_size = rules.draw_on(table.pass_number)
            else:
                return None
            continue
        if type(move) is not Move or not (pile := piles.get(move.source)):
            return None
        if move.target == "F":
            if (card := pile.pop()) not in wanted_home:
                return None
            wanted_home.remove(card)
            if (card := NEXT_OF_SUIT[card]).rank != base_rank:
                wanted_home.append(card)
        elif is_legal(seen_as, move):
            piles[move.target] += pile[-move.count :]
            del pile[-move.count :]
        else:
            return None
        if not pile and reserve and pile is not waste and rules.auto_fill:
            pile.append(reserve.pop())
    return not wanted_home
