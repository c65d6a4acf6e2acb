"""The arithmetic of draws. Outside the solver's kernel, it is done nowhere else."""

from __future__ import annotations

from collections.abc import Callable, Container
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING

from .rules import Rules, draw_sizes, last_distinct_pass

if TYPE_CHECKING:
    from .cards import Card, Pile
    from .position import Position


def after_draw(rules: Rules, turned: int, size: int, pass_number: int) -> tuple[int, int]:
    """How many of a talon's `size` cards are in the waste after a draw, and on which pass."""
    if turned == size:
        return 0, min(pass_number + 1, last_distinct_pass(rules))
    turned += rules.draw if type(rules.draw) is int else rules.draw_on(pass_number)
    return turned if turned < size else size, pass_number


class Talon:
    """The waste and then the stock of a position, in the order of drawing. It changes in place.

    Drawing never changes that order. It only moves the line between the two.

    Attributes:
        turned: How many of the cards are in the waste.
        step: How many cards a whole draw turns on this pass.
    """

    __slots__ = ("cards", "pass_number", "rules", "step", "turned")

    def __init__(self, position: Position) -> None:
        self.rules, self.pass_number = position.rules, position.pass_number
        self.cards = [*position.waste, *position.stock[::-1]]
        self.turned = len(position.waste)
        self.step = self.rules.draw_on(self.pass_number)

    @property
    def waste(self) -> Pile:
        return tuple(self.cards[: self.turned])

    @property
    def stock(self) -> Pile:
        return tuple(self.cards[self.turned :][::-1])

    def spot(self, index: int) -> tuple[str, int]:
        """The pile that holds `cards[index]`, and the card's index from the bottom of it."""
        return ("W", index) if index < self.turned else ("S", len(self.cards) - 1 - index)

    @property
    def next_draw(self) -> int:
        """How many cards the next draw turns: none if the stock is empty."""
        return min(self.step, len(self.cards) - self.turned)

    def draw(self) -> bool:
        """Draw, or turn the waste over. Returns whether the rules allowed it."""
        size = len(self.cards)
        if self.turned + self.step <= size:  # a whole draw, which a long line makes by the hundred
            self.turned += self.step
        elif self.turned < size or (size and self.pass_number != self.rules.passes):
            self._stop_at(*after_draw(self.rules, self.turned, size, self.pass_number))
        else:
            return False
        return True

    def _stop_at(self, turned: int, pass_number: int) -> None:
        self.turned = turned
        if pass_number != self.pass_number:
            self.pass_number, self.step = pass_number, self.rules.draw_on(pass_number)

    def take(self) -> Card:
        """Remove the top card of the waste."""
        self.turned -= 1
        return self.cards.pop(self.turned)

    def draw_until(self, wanted: Container[Card]) -> int | None:
        """Draw until one of these cards is on top. Returns how many draws, or None if none is."""
        cards = self.cards
        for draws, (turned, pass_number) in enumerate(self.stops()):
            if turned and cards[turned - 1] in wanted:
                self._stop_at(turned, pass_number)
                return draws
        return None

    def stops(self) -> tuple[tuple[int, int], ...]:
        """`turned` and the pass as they are now, and then after each draw.

        It ends once a further pass would bring no other card to the top.
        """
        rules = self.rules
        return stops_of(rules.draw, rules.passes, self.pass_number, self.turned, len(self.cards))


def stops_at(position: Position) -> tuple[tuple[int, int], ...]:
    """`Talon.stops`, without the cost of making a talon."""
    rules, turned = position.rules, len(position.waste)
    size = turned + len(position.stock)
    return stops_of(rules.draw, rules.passes, position.pass_number, turned, size)


def cards_in_reach(position: Position) -> Pile:
    """The waste's top card, and each that draws alone can bring there, some of them twice."""
    rules, waste = position.rules, position.waste
    cards = waste + position.stock
    if not cards:
        return ()
    return _tops(rules.draw, rules.passes, position.pass_number, len(waste), len(cards))(cards)


@lru_cache(maxsize=4096)
def _tops(
    draw: int | tuple[int, ...], passes: int | None, pass_number: int, turned: int, size: int
) -> Callable[[Pile], Pile]:
    """Picks the top card at each stop out of a waste and a stock, joined."""
    stops = stops_of(draw, passes, pass_number, turned, size)
    places = [stop - 1 if stop <= turned else turned + size - stop for stop, _ in stops if stop]
    return itemgetter(*places, places[0])  # with two or more, it always gives a tuple


_rules = lru_cache(Rules)


# The stops depend on no card, and few kinds of talon come up, so they are worked out once.
@lru_cache(maxsize=4096)
def stops_of(
    draw: int | tuple[int, ...], passes: int | None, pass_number: int, turned: int, size: int
) -> tuple[tuple[int, int], ...]:
    """`Talon.stops` for any talon of this size."""
    rules, stops, is_last_pass = _rules(draw=draw, passes=passes), [(turned, pass_number)], False
    while turned < size or (size and pass_number != passes and not is_last_pass):
        turned, pass_number = after_draw(rules, turned, size, pass_number)
        is_last_pass |= not turned and pass_number >= len(draw_sizes(rules))
        stops.append((turned, pass_number))
    return tuple(stops)
