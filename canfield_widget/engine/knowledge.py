"""Which cards lie face up, and which a player knows, wherever they lie.

Twin cards look alike, so a card goes by a number here. A card of the reserve or a pile is
numbered by its place, and a position carries the numbers of its talon from move to move.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Any

from .cards import BLANK, Card
from .errors import FileFormatError
from .legality import PILE_NAMES
from .rules import Rules, draw_sizes
from .wording.phrases import quoted

if TYPE_CHECKING:
    from .position import Position

_RESERVE = 200  # the number of its bottom card
_PILES = tuple(range(400, 400 + len(PILE_NAMES)))  # the number of each one's bottom card
_ALWAYS = (_RESERVE - 1, *_PILES)  # the first stands for the top of an empty reserve
_SMALLEST_FAN = 3
_PLACES = re.compile(r"(R|W|S|T[1-8]):([0-9]{1,3})(?:-([0-9]{1,3}))?")


def talon_numbers(position: Position) -> bytes:
    """In the order of drawing, and then some to spare. A draw leaves it the very same object."""
    return position._talon_numbers


def reserve_numbers(size: int) -> range:
    return range(_RESERVE, _RESERVE + size)


def numbers_in(position: Position) -> dict[str, Sequence[int]]:
    """For each pile, the numbers of those cards that could be unknown, from the bottom."""
    turned, numbers = len(position.waste), position._talon_numbers
    piles = zip(PILE_NAMES, _PILES, position.tableau, strict=False)
    return {
        "R": reserve_numbers(len(position.reserve)),
        **{name: [number] * bool(pile) for name, number, pile in piles},
        "W": numbers[:turned],
        "S": numbers[turned : turned + len(position.stock)][::-1],
    }


def numbers_shown(before: Position, after: Position) -> tuple[int, ...]:
    """The cards on top of the reserve, the piles and the waste, and any that a move has drawn."""
    turned = len(after.waste)
    drawn = after._talon_numbers[min(len(before.waste), turned - 1) : turned] if turned else b""
    return (_RESERVE - 1 + len(after.reserve), *_PILES, *drawn)


class Known(frozenset[int]):
    """The cards that are known. It fits the position it was made for, and all that follow it."""

    __slots__ = ()

    @classmethod
    def at(cls, position: Position) -> Known:
        """What someone knows who has only this position to go by."""
        if told := position._told:
            same = told.position == position
            return told.known if same else told.known.with_tops(position)
        numbers = numbers_in(position)
        reserve = numbers["R"] if position.rules.open_reserve else numbers["R"][-1:]
        stock = numbers["S"] if position.pass_number > 1 else ()
        return cls((*_ALWAYS, *reserve, *numbers["W"], *stock))

    @classmethod
    def all_but(cls, position: Position, places: Iterable[tuple[str, int]]) -> Known:
        """Every card but those at these places: a pile, and an index from its bottom."""
        numbers = numbers_in(position)
        unknown = {numbers[pile][index] for pile, index in places}
        return cls({*_ALWAYS}.union(*numbers.values()) - unknown)

    def after(self, before: Position, after: Position) -> Known:
        """What is known once a move has led from one position to the other."""
        # Every move asks this, and most show nothing new. In a deal, two cards settle that.
        if not after._told and _RESERVE - 1 + len(after.reserve) in self:  # noqa: SIM102
            if not after.waste or after._talon_numbers[len(after.waste) - 1] in self:
                return self
        shown = numbers_shown(before, after)
        return self if self.issuperset(shown) else Known(self.union(shown))

    def with_tops(self, position: Position) -> Known:
        """What is known to someone who looks at the position: even top cards that were made up."""
        return self.after(position, position)

    def along(self, positions: Iterable[Position]) -> Known:
        """What is known once a line has been played through these positions."""
        known = self
        for step in pairwise(positions):
            known = known.after(*step)
        return known

    def has_last_of_stock(self, position: Position) -> bool:
        """Whether the stock is empty, or its bottom card is known. Draws always bring that up."""
        stock = position.stock
        return not stock or position._talon_numbers[len(position.waste) + len(stock) - 1] in self

    def has_all_in_play(self, position: Position) -> bool:
        """Whether every card is known but those under the top of the reserve."""
        talon = position._talon_numbers[: len(position.waste) + len(position.stock)]
        return not position._told and self.issuperset(talon)

    def unknown_places(self, position: Position) -> list[tuple[str, int]]:
        return [
            (pile, index)
            for pile, numbers in numbers_in(position).items()
            for index, number in enumerate(numbers)
            if number not in self
        ]

    def hidden_piles(self, position: Position, stand_in: Card | None) -> dict[str, Any]:
        """The fields of a position that have unknown cards, with `stand_in` for each of those."""
        reserve, stock = position.reserve, position.stock
        talon = position._talon_numbers[: len(position.waste) + len(stock)]
        counts = _unknown_at_bottom(self, len(reserve), talon)
        fields: dict[str, Any]
        if counts and counts[1] <= len(stock):
            fields = {
                "reserve": (stand_in,) * counts[0] + reserve[counts[0] :],
                "stock": (stand_in,) * counts[1] + stock[counts[1] :],
            }
        else:
            numbers = numbers_in(position)
            fields = {
                name: tuple(
                    card if number in self else stand_in
                    for card, number in zip(position.pile(pile), numbers[pile], strict=True)
                )
                for name, pile in (("reserve", "R"), ("waste", "W"), ("stock", "S"))
            }
        if position._told:
            fields["tableau"] = tuple(
                pile if number in self or not pile else (stand_in, *pile[1:])
                for pile, number in zip(position.tableau, _PILES, strict=False)
            )
        return fields

    def mask(self, position: Position) -> Position:
        """The table as the player knows it, with a blank for each unknown card."""
        table = position._with(_told=None, _has_blanks=True, **self.hidden_piles(position, BLANK))
        if table.tableau is position.tableau and table.reserve[-1:] == position.reserve[-1:]:
            vars(table)["_table"] = position._table_moves()  # which lasts through draws
        return table

    def unseen_text(self, position: Position) -> str:
        """Where the unknown cards lie, counted from the bottom: "R:1-12 S:1-34"."""
        runs = groupby(
            enumerate(self.unknown_places(position)), lambda p: (p[1][0], p[1][1] - p[0])
        )
        words = []
        for (pile, _), run in runs:
            first, *later = [index + 1 for _, (_, index) in run]
            words.append(f"{pile}:{first}" + (f"-{later[-1]}" if later else ""))
        return " ".join(words)

    @classmethod
    def read(cls, position: Position, unseen: object) -> Known:
        """The reverse of `unseen_text`. Older files have two counts: the reserve's and stock's."""
        sizes = {pile: len(numbers) for pile, numbers in numbers_in(position).items()}
        places = []
        if isinstance(unseen, dict) and unseen.keys() == {"reserve", "stock"}:
            unseen = unseen["reserve"], unseen["stock"]
        text = " ".join(map(str, unseen)) if isinstance(unseen, list | tuple) else unseen
        if not isinstance(text, str) or len(text) > 1000:
            raise FileFormatError(f'The unseen cards are given as "R:1-12", not {quoted(unseen)}.')
        if counts := re.fullmatch(r"\s*([0-9]{1,3})\s+([0-9]{1,3})\s*", text):
            for pile, count in zip("RS", map(int, counts.groups()), strict=True):
                places += [(pile, index) for index in range(min(count, sizes[pile]))]
            return cls(cls.all_but(position, places) | cls.at(position))
        for word in text.upper().split():
            run = _PLACES.fullmatch(word)
            if not run or not 0 < int(run[2]) <= int(run[3] or run[2]) <= sizes.get(run[1], 0):
                raise FileFormatError(f"No unseen cards can lie at {quoted(word)}.")
            places += [(run[1], index) for index in range(int(run[2]) - 1, int(run[3] or run[2]))]
        return cls.all_but(position, places)


@lru_cache(maxsize=256)
def _unknown_at_bottom(known: Known, reserve: int, talon: bytes) -> tuple[int, int] | None:
    """How many cards of the reserve and the talon are unknown, if they lie as they do in a deal."""
    numbers = reserve_numbers(reserve)
    in_reserve = reserve - len(known.intersection(numbers))
    seen = len(known.intersection(talon))
    is_as_dealt = known.issuperset(numbers[in_reserve:]) and known.issuperset(talon[:seen])
    return (in_reserve, len(talon) - seen) if is_as_dealt else None


def waste_fan(rules: Rules) -> int:
    """How many cards of the waste show. A whole draw does, so every drawn card has been seen."""
    return max(_SMALLEST_FAN, *draw_sizes(rules))


def cards_showing(position: Position, pile: str) -> int:
    """How many cards of a pile lie face up, counting from its top."""
    if pile == "S":
        return 0
    if pile == "W":
        return min(len(position.waste), waste_fan(position.rules))
    if pile == "R":
        size = len(position.reserve)
        return size if position.rules.open_reserve else min(size, 1)
    return len(position.pile(pile))


def is_face_up(position: Position, card: Card) -> bool:
    piles = [position.pile(name)[::-1][: cards_showing(position, name)] for name in "RW"]
    tops = [pile[-1:] for pile in position.foundations]
    return any(card in pile for pile in (*piles, *position.tableau, *tops))


def is_known(position: Position, pile: str, depth: int) -> bool:
    """Whether the card `depth` from the top of a pile has been seen. All of the waste has."""
    return pile == "W" or depth <= cards_showing(position, pile)
