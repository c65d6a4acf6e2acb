"""What can ever happen in a game: exactly, from a full search, or as a bound without one."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise

from ...engine import Card, Position
from ...engine.cards import Pile, card_of
from ...engine.legality import builds_on
from ...engine.rules import draw_sizes


@dataclass
class Facts:
    """All that happens in some set of positions. What is not here never happens in them.

    Attributes:
        heights: The greatest height of each foundation.
        turned_up: The cards that are ever on top of the waste.
        in_tableau: The cards that are ever in the tableau.
        always_in_tableau: The cards that are known to be there in every position.
        bottoms: Each set of cards that is ever at the bottoms of the piles, where that is known.
    """

    heights: list[int]
    turned_up: set[Card] = field(default_factory=set)
    in_tableau: set[Card] = field(default_factory=set)
    always_in_tableau: set[Card] = field(default_factory=set)
    bottoms: set[Pile] = field(default_factory=set)


def generous_facts(position: Position, reserve_kept: int) -> Facts:
    """A bound on the facts of all lines that leave the last `reserve_kept` cards in the reserve.

    It is that of an easier game, in which a card that has once been within reach stays so, and
    any number of cards may lie on one.
    """
    rules, base_rank = position.rules, position.base_rank
    facts = Facts(list(map(len, position.foundations)))
    facts.in_tableau.update(*position.tableau, position.reserve[reserve_kept:])
    spaces_stay_open = not (rules.auto_fill and reserve_kept)
    playable: set[Card] = set()
    while True:
        known = len(playable), len(facts.turned_up), sum(facts.heights)
        facts.turned_up |= _turned_up(position, playable)
        for card in facts.turned_up:
            if spaces_stay_open or any(
                builds_on(rules, base_rank, card, parent) for parent in facts.in_tableau
            ):
                facts.in_tableau.add(card)
                playable.add(card)
        for slot, height in enumerate(facts.heights):
            card = foundation_card(position, slot, height)
            if height < 13 and (card in facts.in_tableau or card in facts.turned_up):
                facts.heights[slot] += 1
                playable.add(card)
        if known == (len(playable), len(facts.turned_up), sum(facts.heights)):
            return facts


def foundation_card(position: Position, slot: int, height: int) -> Card:
    """The card that a foundation takes when it has that height."""
    return card_of(position.base_rank + height, "SHCD"[slot // position.rules.decks])


def _turned_up(position: Position, playable: set[Card]) -> set[Card]:
    """The cards that could top the waste, if any of the playable ones may have been taken."""
    talon, sizes = position.waste + position.stock[::-1], draw_sizes(position.rules)
    found = set(talon[-1:] + position.waste[-1:])
    found.update(card for card, over in pairwise(talon) if over in playable)
    # Draws count from the top of the waste, or from the start in a later pass.
    for start in {len(position.waste), *[0] * (position.passes_left != 0)}:
        taken = 0
        for count, card in enumerate(talon[start:], 1):
            if any(count % size <= taken for size in sizes):
                found.add(card)
            taken += card in playable
    return found
