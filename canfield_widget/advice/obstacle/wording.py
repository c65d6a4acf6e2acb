"""The English of an obstacle. Each sentence says only what the facts given to it prove."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from ...engine import DECK, Card, Position
from ...engine.cards import SUIT_NAMES, rank_name
from ...engine.legality import CHILDREN, builds_on, foundation_slots
from ...engine.wording.phrases import card_symbol, listed
from .facts import Facts, foundation_card

_ORDINALS = ("top", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


class Fate(NamedTuple):
    """Why a card is no help, as it is said of one card and of several."""

    one: str
    several: str


DEEPER = Fate("lies deeper in the reserve", "lie deeper in the reserve")
HOME = Fate("is already home", "are already home")
NEVER_UP = Fate("never comes up in the draws", "never come up in the draws")


def _the(cards: Iterable[Card], joiner: str = "and") -> str:
    return f"the {listed(map(card_symbol, cards), joiner)}"


def place_in_reserve(position: Position, kept: int) -> str:
    """Such as "third card", for the card that is on top when `kept` are left."""
    above = len(position.reserve) - kept
    if kept == 1 and above:
        return "last card"
    if above < len(_ORDINALS):
        return f"{_ORDINALS[above]} card"
    number = above + 1
    ending = "th" if number // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending} card"


class Explainer:
    """Words the reasons, and collects the cards that they name.

    Args:
        kept: How many cards no line takes from the reserve; 0 if none, or if it is not known.
        anywhere: The facts of all positions that can be reached, or a bound on them.
        at_the_end: Likewise for those with only `kept` cards in the reserve.
    """

    def __init__(self, position: Position, kept: int, anywhere: Facts, at_the_end: Facts) -> None:
        self.position = position
        self.anywhere = anywhere
        self.at_the_end = at_the_end
        self.deeper = position.reserve[: max(kept - 1, 0)]
        self.stuck = position.reserve[:kept]
        self.is_on_top = kept == len(position.reserve)
        self.named: list[Card] = []

    def ways_out(self) -> list[str]:
        """Why the first card that stays in the reserve has no way out."""
        card = self.stuck[-1]
        self.named.append(card)
        return [self._not_home(card), self._not_on_a_card(card), self._not_in_a_space()]

    def _name(self, *cards: Card, joiner: str = "and") -> str:
        self.named += cards
        return _the(cards, joiner)

    def _not_home(self, card: Card) -> str:
        position = self.position
        height = (card.rank - position.base_rank) % 13
        slots = foundation_slots(card, position.rules.decks)
        # Some foundation of the suit is still below the card, and so is any after it.
        slot = next(slot for slot in slots if len(position.foundations[slot]) < height)
        lower = [
            foundation_card(position, slot, below)
            for below in range(len(position.foundations[slot]), height)
        ]
        is_the_only_way = all(len(pile) > height for pile in position.foundations[slots[0] : slot])
        for other in reversed(lower) if is_the_only_way else ():
            if self._copies_home(other) + self.deeper.count(other) == position.rules.decks:
                return f"It cannot go home before {self._name(other)}, which {DEEPER.one}."
        reached = self.at_the_end.heights[slot]
        if reached < height and slot == slots[0]:
            blocker = foundation_card(position, slot, reached)
            if self.anywhere.heights[slot] > reached:
                why = "never gets there in a line that goes this far"
            else:
                why = self._why_never_home(blocker)
            return f"It cannot go home before {self._name(blocker)}, which {why}."
        when = "" if self.is_on_top else " once it is on top"
        return f"It cannot go home: no foundation ever shows {self._name(lower[-1])}{when}."

    def _copies_home(self, card: Card) -> int:
        return sum(card in pile for pile in self.position.foundations)

    def _why_never_home(self, card: Card) -> str:
        """Why a card never goes home, where the one before it may."""
        if card not in self.anywhere.in_tableau:
            if card in self.position.reserve:
                return "is never free when its turn comes"
            if card not in self.anywhere.turned_up:
                return NEVER_UP.one
            return "never comes up when its turn has come"
        is_in_a_pile = any(card in pile for pile in self.position.tableau)
        covers = self._covers(card, self.anywhere)
        if self.position.rules.decks == 1 and is_in_a_pile and covers:
            return f"is always under {self._name(*covers, joiner='or')} when its turn comes"
        return "is never free when its turn comes"

    def _covers(self, card: Card, facts: Facts) -> list[Card]:
        rules, base_rank = self.position.rules, self.position.base_rank
        return [c for c in DECK if c in facts.in_tableau and builds_on(rules, base_rank, c, card)]

    def _not_on_a_card(self, card: Card) -> str:
        rules = self.position.rules
        parents = [parent for parent in DECK if card in CHILDREN[rules.build][parent]]
        if not builds_on(rules, self.position.base_rank, card, parents[0]):
            return "It cannot go on another card, as nothing may be built on the base rank."
        subjects: dict[Fate, list[tuple[Card, int]]] = {}
        for parent in parents:
            deeper, home = self.deeper.count(parent), self._copies_home(parent)
            for fate, count in ((DEEPER, deeper), (HOME, home)):
                if count:
                    subjects.setdefault(fate, []).append((parent, count))
            self.named.append(parent)
            if others := rules.decks - deeper - home:
                subjects.setdefault(self._fate_as_a_place(parent), []).append((parent, others))
        clauses = [self._clause(cards, fate) for fate, cards in subjects.items()]
        if len(parents) == rules.decks == 1:
            return f"It cannot go on {_the(parents)}, which {next(iter(subjects)).one}."
        joined = ", and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))
        return f"It cannot go on {self._kind_above(card)}: {joined}."

    def _clause(self, cards: list[tuple[Card, int]], fate: Fate) -> str:
        if self.position.rules.decks == 1:
            subject = _the(card for card, _ in cards)
        else:
            amounts = ("one", "two", "three") if self.position.rules.decks > 2 else ("one", "both")
            subject = listed(
                f"{amounts[count - 1]} {card_symbol(card)}{'s' * (count > 1)}"
                for card, count in cards
            )
        return f"{subject} {fate.one if sum(count for _, count in cards) == 1 else fate.several}"

    def _kind_above(self, card: Card) -> str:
        """What a card goes on, such as "a black jack"."""
        rank, build = rank_name(card.rank + 1), self.position.rules.build
        if build == "alternate":
            return f"a {'black' if card.is_red else 'red'} {rank}"
        article = "an" if rank in ("ace", "8") else "a"
        return f"{article} {rank}" + (f" of {SUIT_NAMES[card.suit]}" if build == "suit" else "")

    def _fate_as_a_place(self, card: Card) -> Fate:
        """Why the stuck card can never be put on this card."""
        position = self.position
        is_to_be_drawn = card not in position.reserve[len(self.stuck) :] and not any(
            card in pile for pile in position.tableau
        )
        if card not in self.anywhere.in_tableau and is_to_be_drawn:
            if card not in self.anywhere.turned_up:
                return NEVER_UP
            above = self._kind_above(card)
            return Fate(f"never has {above} to go on", f"never have {above} to go on")
        if card not in self.at_the_end.in_tableau:
            if not is_to_be_drawn and position.rules.decks == 1:
                return Fate("has to go home on the way", "have to go home on the way")
            return Fate("is never in the tableau by then", "are never in the tableau by then")
        covers = self._covers(card, self.at_the_end)
        if not self.at_the_end.bottoms or position.rules.decks > 1:
            return Fate("is never free for it", "are never free for it")
        cover = self._name(*covers, joiner="or")
        if card not in self.at_the_end.always_in_tableau:
            only = f"can only be in the tableau by then under {cover}"
            return Fate(only, only)
        if self.is_on_top:
            return Fate(f"stays under {cover}", f"stay under {cover}")
        return Fate(f"is under {cover} by then", f"are under {cover} by then")

    def _not_in_a_space(self) -> str:
        layouts = self.at_the_end.bottoms
        in_order = dict.fromkeys(chain(*self.position.tableau, self.position.reserve[::-1], DECK))
        bottoms = [card for card in in_order if any(card in layout for layout in layouts)]
        when = "" if self.is_on_top else "by then "
        if len(layouts) == len(bottoms) == 1:
            why = f"{when}{self._name(*bottoms)} never leaves the bottom of its pile"
        elif len(layouts) == 1:
            why = f"{when}the piles stand on {self._name(*bottoms)}, and none of those can move"
        elif layouts and len(bottoms) <= self.position.rules.piles + 2:
            names = self._name(*bottoms, joiner="or")
            why = f"{when}each pile stands on {names}, and none can be cleared"
        else:
            why = "no pile can be cleared" + ("" if self.is_on_top else " once it is on top")
        return f"It cannot fill a space: {why}."

    def never_home(self) -> list[tuple[Card, str]]:
        """For each suit that cannot be finished, its first card that never goes home, and why."""
        position, found = self.position, []
        decks = position.rules.decks
        for first in range(0, 4 * decks, decks):
            height = self.anywhere.heights[first]
            if height < 13:
                card = foundation_card(position, first, height)
                self.named.append(card)
                found.append((card, self._why_never_home(card)))
        # A card that never comes up is the plainest cause, so it leads.
        return sorted(found, key=lambda pair: pair[1] != NEVER_UP.one)
