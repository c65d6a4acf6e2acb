"""Finish: send home whatever can go, and otherwise draw.

A board asks whether that wins before it confirms each move, and the routine often runs a long
way. So it plays on plain lists, several times as fast as through a `Position` for each step.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .cards import NEXT_OF_SUIT, Card
from .legality import PILE_NAMES, cards_wanted_home
from .moves import DRAW, Move, move_of
from .rules import last_distinct_pass

if TYPE_CHECKING:
    from .position import Position


def finishing_moves(position: Position) -> tuple[Move, ...]:
    """The moves by which Finish wins, or none if it does not."""
    base_rank, auto_fill = position.base_rank, position.rules.auto_fill
    reserve, talon = list(position.reserve), _Talon(position)
    # The waste comes last, since a copy of its card in the reserve or a pile blocks other cards.
    table = [("R", reserve), *zip(PILE_NAMES, map(list, position.tableau), strict=False)]
    wanted = cards_wanted_home(base_rank, position.foundations)
    moves: list[Move] = []
    while wanted:
        for name, pile in table:
            if pile and pile[-1] in wanted:
                card = pile.pop()
                if auto_fill and reserve and not pile:
                    pile.append(reserve.pop())
                moves.append(move_of(name, "F"))
                break
        else:
            draws = talon.draw_until(wanted)
            if draws is None:
                return ()
            card = talon.take()
            moves += [DRAW] * draws + [move_of("W", "F")]
        wanted.remove(card)
        following = NEXT_OF_SUIT[card]
        if following.rank != base_rank:
            wanted.append(following)
    return tuple(moves)


class _Talon:
    """The waste and then the stock, in the order of drawing. The first `turned` are the waste."""

    def __init__(self, position: Position) -> None:
        self.rules = position.rules
        self.cards = [*position.waste, *reversed(position.stock)]
        self.turned = len(position.waste)
        self.pass_number = position.pass_number

    def draw_until(self, wanted: list[Card]) -> int | None:
        """How many draws it took to show one of these cards, or None if none can be shown."""
        rules, cards, turned = self.rules, self.cards, self.turned
        size = rules.draw_on(self.pass_number)
        draws, passes_begun = 0, set()
        while not turned or cards[turned - 1] not in wanted:
            draws += 1
            if turned < len(cards):
                turned = min(turned + size, len(cards))
                continue
            next_pass = min(self.pass_number + 1, last_distinct_pass(rules))
            if self.pass_number == rules.passes or next_pass in passes_begun:
                return None
            passes_begun.add(next_pass)
            turned, size, self.pass_number = 0, rules.draw_on(next_pass), next_pass
        self.turned = turned
        return draws

    def take(self) -> Card:
        self.turned -= 1
        return self.cards.pop(self.turned)
