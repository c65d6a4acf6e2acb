"""Refusing positions that cannot exist."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any

from .arguments import number_between
from .cards import SUIT_NAMES, Card, Pile, miscount, rank_above, rank_name, read_cards, read_rank
from .errors import PositionError
from .legality import builds_on, foundation_for
from .rules import Rules, as_rules, last_distinct_pass
from .wording.phrases import counted, quoted
from .wording.refusals import why_not_home, why_not_on

if TYPE_CHECKING:
    from .position import Position


def checked_fields(given: Position) -> dict[str, Any]:
    """The fields of a newly made position, in their standard forms."""
    rules = as_rules(given.rules)
    base_rank = read_rank(given.base_rank, PositionError)
    if rules.base not in (None, base_rank):
        raise PositionError(
            f"The base rank is {rank_name(base_rank)}, but these rules fix it at "
            f"{rank_name(rules.base or 0)}."
        )
    loose = {
        name: read_cards(getattr(given, name), f"the {name}", PositionError)
        for name in ("reserve", "stock", "waste")
    }
    tableau = _piles(given.tableau, "tableau", "T", rules.piles)
    home = _piles(given.foundations, "foundations", "F", 4 * rules.decks)
    places = {f"the {name}": pile for name, pile in loose.items()} | tableau | home
    if wrong := miscount(places, rules.decks):
        raise PositionError(f"{wrong}.")
    if len(loose["reserve"]) > rules.reserve:
        raise PositionError(
            f"The reserve has {len(loose['reserve'])} cards, but these rules deal it only "
            f"{rules.reserve}."
        )
    for name, pile in tableau.items():
        _check_pile(name, pile, rules, base_rank, loose["reserve"])
    for name, pile in home.items():
        _check_one_suit(name, pile)
    pass_number = number_between(
        "The pass", given.pass_number, 1, rules.passes or 10**9, PositionError
    )
    return loose | {
        "rules": rules,
        "base_rank": base_rank,
        "tableau": tuple(tableau.values()),
        "foundations": stack_foundations(
            (card for pile in home.values() for card in pile), base_rank, rules.decks
        ),
        "pass_number": min(pass_number, last_distinct_pass(rules)),
    }


def stack_foundations(cards: Iterable[Card], base_rank: int, decks: int) -> tuple[Pile, ...]:
    """The foundations after `cards` have gone home in that order."""
    foundations: list[Pile] = [()] * (4 * decks)
    for card in cards:
        slot = foundation_for(card, base_rank, foundations)
        if slot is None:
            raise PositionError(
                f"{card} is out of order on the foundation of {SUIT_NAMES[card.suit]}: "
                f"{why_not_home(card, base_rank, foundations)}."
            )
        foundations[slot] += (card,)
    return tuple(foundations)


def _piles(given: object, what: str, letter: str, count: int) -> dict[str, Pile]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise PositionError(f"The {what} must be a list of piles, not {quoted(given)}.")
    piles = list(islice(given, 100))
    if len(piles) != count:
        raise PositionError(f"The {what} must have {counted(count, 'pile')}, not {len(piles)}.")
    return {
        f"{letter}{number}": read_cards(pile, f"{letter}{number}", PositionError)
        for number, pile in enumerate(piles, 1)
    }


def _check_pile(name: str, pile: Pile, rules: Rules, base_rank: int, reserve: Pile) -> None:
    if not pile and reserve and rules.auto_fill:
        raise PositionError(f"{name} is empty, but {reserve[-1]} from the reserve would fill it.")
    for parent, card in pairwise(pile):
        if not builds_on(rules, base_rank, card, parent):
            reason = why_not_on(rules, base_rank, card, parent)
            raise PositionError(f"{card} cannot lie on {parent} in {name}: {reason}.")


def _check_one_suit(name: str, pile: Sequence[Card]) -> None:
    for below, card in pairwise(pile):
        if card.suit != below.suit or card.rank != rank_above(below.rank):
            raise PositionError(
                f"{card} cannot lie on {below} in {name}: a foundation climbs in suit."
            )
