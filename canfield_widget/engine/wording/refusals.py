"""Which rule forbids a move, told with the cards concerned."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..cards import SUIT_NAMES, Card, card_of, rank_above, rank_name
from ..knowledge import is_known
from ..legality import foundation_slots, movable_counts
from ..moves import Move, pile_index
from .phrases import counted, listed, sentence
from .rulebook import BETWEEN_PILES, BUILDING

if TYPE_CHECKING:
    from ..position import Position
    from ..rules import Rules

_PLACES = {"R": "the reserve", "W": "the waste", "S": "the stock", "F": "the foundations"}


def place_name(pile: str) -> str:
    return f"pile {pile[1:]}" if pile[0] == "T" else _PLACES[pile[0]]


def a_rank(rank: int, colour: str = "") -> str:
    """Such as "an 8" or "a red queen"."""
    words = f"{colour} {rank_name(rank)}".strip()
    return f"{'an' if words[0] in 'a8' else 'a'} {words}"


def colour(is_red: bool) -> str:
    return "red" if is_red else "black"


def neighbour(rules: Rules, card: Card, step: int) -> str:
    """What lies under `card` in a pile (step 1), or on it (step -1)."""
    if rules.build == "suit":
        return f"the {card_of(card.rank + step, card.suit).name}"
    return a_rank(card.rank + step, colour(not card.is_red) if rules.build == "alternate" else "")


def why_illegal(position: Position, move: Move) -> str:
    if position.is_won:
        return "The game is won: every card is home."
    if move.is_draw:
        return _why_no_draw(position)
    if reason := why_no_such_pile(position, move.source, move.target):
        return reason
    if reason := why_not_lifted(position, move.source, move.count):
        return reason
    pile = position.pile(move.source)
    card = pile[-move.count]
    if move.target == "F":
        reason = why_not_home(card, position.base_rank, position.foundations)
        return f"The {card.name} cannot go home: {reason}."
    if move.source == move.target:
        return f"The {card.name} is already in {place_name(move.source)}."
    if reason := why_not_between_piles(position, move.source, move.count):
        return f"The {card.name} cannot go to {place_name(move.target)}: {reason}."
    target = position.pile(move.target)
    if not target:
        return (
            f"The {card.name} cannot fill the space: with the reserve gone, only the waste's "
            "top card may."
        )
    reason = why_not_on(position.rules, position.base_rank, card, target[-1])
    return f"The {card.name} cannot go on the {target[-1].name}: {reason}."


def why_no_such_pile(position: Position, *names: str) -> str | None:
    for name in names:
        if name[0] == "T" and pile_index(name) >= position.rules.piles:
            piles = counted(position.rules.piles, "pile")
            return f"There is no {place_name(name)}: this game has {piles}."
    return None


def why_not_lifted(position: Position, source: str, count: int) -> str | None:
    """Why the card `count` from the top cannot be picked up at all."""
    pile = position.pile(source)
    if not pile:
        return sentence(f"{place_name(source)} is empty")
    if count > len(pile):
        return sentence(f"{place_name(source)} has only {counted(len(pile), 'card')}")
    if source[0] == "F":
        return f"The {pile[-count].name} is home, and cards never come back from a foundation."
    if count > 1 and source[0] != "T":
        # Naming a buried card would tell where it lies.
        card = f"The {pile[-count].name}" if is_known(position, source, count) else "That card"
        return f"{card} is covered: only the top card of {place_name(source)} plays."
    return None


def why_not_between_piles(position: Position, source: str, count: int) -> str | None:
    rules = position.rules
    if source[0] == "T" and count not in movable_counts(rules, len(position.pile(source))):
        return f"in this game {BETWEEN_PILES[rules.moves]}"
    return None


def why_not_on(rules: Rules, base_rank: int, card: Card, parent: Card) -> str:
    if parent.rank == base_rank and not rules.build_on_base:
        return f"in this game nothing is built on the base rank, {rank_name(base_rank)}"
    wanted = neighbour(rules, parent, -1)
    if rank_above(card.rank) != parent.rank:
        wrap = " and wrap from ace to king" if parent.rank == 1 else ""
        return f"piles build down one rank at a time{wrap}, so it takes {wanted}"
    clash = f"both are {colour(card.is_red)}" if rules.build == "alternate" else "the suits differ"
    return f"{clash}, and piles build down {BUILDING[rules.build]}, so it takes {wanted}"


def why_not_home(card: Card, base_rank: int, foundations: Sequence[Sequence[Card]]) -> str:
    suit = SUIT_NAMES[card.suit]
    heights = [len(foundations[slot]) for slot in foundation_slots(card, len(foundations) // 4)]
    if not any(heights):
        return f"foundations start with the base rank, so {suit} start with {a_rank(base_rank)}"
    wanted = [
        f"the {card_of(base_rank + height, card.suit).name}"
        for height in dict.fromkeys(heights)
        if 0 < height < 13
    ]
    clauses = [f"{suit} need {listed(wanted, 'or')} next"] if wanted else []
    if 0 in heights:
        clauses.append(f"another foundation of {suit} would start with {a_rank(base_rank)}")
    return f"foundations climb in suit, and {', while '.join(clauses) or f'{suit} are complete'}"


def _why_no_draw(position: Position) -> str:
    if not position.waste:
        return "There is nothing to draw: the stock and the waste are both empty."
    passes = counted(position.pass_number, "pass")
    return f"The waste cannot be turned over: this game allows only {passes} through the stock."


def why_no_tap(position: Position, pile: str, count: int = 1) -> str:
    """Why a tap on the card `count` from the top of `pile` moves nothing."""
    if pile == "S":
        return _why_no_draw(position)
    if reason := why_not_lifted(position, pile, count):
        return reason
    rules, cards = position.rules, position.pile(pile)
    card = cards[-count]
    if any((move.source, move.count) == (pile, count) for move in position.legal_moves()):
        return (
            f"The {card.name} can only move to a space, which would just leave another. "
            "Drag it there if you want to."
        )
    if count > 1:
        not_home = f"It is covered by the {cards[-1].name}, so it cannot go home"
    else:
        not_home = sentence(why_not_home(card, position.base_rank, position.foundations))[:-1]
    if reason := why_not_between_piles(position, pile, count):
        not_on_pile = reason
    elif rank_above(card.rank) == position.base_rank and not rules.build_on_base:
        not_on_pile = f"in this game nothing is built on {a_rank(position.base_rank)}, the base"
    else:
        not_on_pile = f"no other pile ends in {neighbour(rules, card, 1)}"
    return f"The {card.name} has nowhere to go: {not_on_pile}. {not_home}."
