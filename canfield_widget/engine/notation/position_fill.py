"""Placing the cards that the text of a position leaves unnamed."""

import random
from dataclasses import dataclass

from ..cards import Card, Pile, cards_left, rank_name, surplus
from ..errors import PositionError
from ..legality import PILE_NAMES, builds_on, foundation_for
from ..rules import Rules, foundation_cards_dealt
from ..shuffling import shuffled
from ..wording.phrases import counted


@dataclass
class Sketch:
    """A position as typed: only the piles that were named, with None for each `?`."""

    rules: Rules
    base_rank: int
    foundations: list[Pile]
    piles: dict[str, list[Card | None]]


def place_the_rest(sketch: Sketch, rest: str, seed: int) -> list[tuple[str, int]]:
    """Complete `sketch`, and return where the made-up cards lie."""
    pool = shuffled(_cards_not_named(sketch), random.Random(seed))
    _make_room(sketch, rest, pool)
    made_up = [
        (name if name in PILE_NAMES else name[0].upper(), index)
        for name, pile in sketch.piles.items()
        for index, card in enumerate(pile)
        if card is None
    ]
    spare = len(pool) - len(made_up)
    _fill(sketch, pool)
    under = "waste" if rest == "waste" else "stock"
    sketch.piles.setdefault(under, [])[:0] = pool
    letter = under[0].upper()
    made_up = [(pile, index + spare * (pile == letter)) for pile, index in made_up]
    return made_up + [(letter, index) for index in range(spare)]


def leave_the_rest_unknown(sketch: Sketch, rest: str | None) -> None:
    """Give `sketch` a `?` for each card that `rest` places."""
    pool = _cards_not_named(sketch)
    if not any(sketch.foundations) and not sketch.rules.base:
        raise PositionError("Name the cards that are home, as in 'foundations: 9H'.")
    if rest == "home" and _gaps(sketch):
        raise PositionError("With ? marks, 'rest: home' does not say which cards are home.")
    if rest is None:
        _start_foundations(sketch, pool)
        return
    _make_room(sketch, rest, pool)
    under = sketch.piles.setdefault("waste" if rest == "waste" else "stock", [])
    under[:0] = [None] * (len(pool) - _gaps(sketch))


def _cards_not_named(sketch: Sketch) -> list[Card]:
    home = [card for pile in sketch.foundations for card in pile]
    if extra := surplus({**sketch.piles, "the foundations": home}, sketch.rules.decks):
        raise PositionError(f"{extra[0]}.")
    named = home + [card for pile in sketch.piles.values() for card in pile]
    return cards_left(named, sketch.rules.decks)


def _gaps(sketch: Sketch) -> int:
    return sum(pile.count(None) for pile in sketch.piles.values())


def _make_room(sketch: Sketch, rest: str, pool: list[Card]) -> None:
    """Add the piles that the text leaves out, and take from `pool` the cards that go home."""
    _start_foundations(sketch, pool)
    _add_unnamed_piles(sketch, rest, len(pool))
    gaps = _gaps(sketch)
    if gaps > len(pool):
        raise PositionError(
            f"The ? marks and unnamed piles need {counted(gaps, 'card')}, but {len(pool)} are left."
        )
    if rest == "home":
        for card in sorted(pool, key=lambda card: (card.rank - sketch.base_rank) % 13):
            if len(pool) > gaps:
                _send_home(sketch, pool, card)


def _fill(sketch: Sketch, pool: list[Card]) -> None:
    for name, pile in sketch.piles.items():
        if name != "stock" and pile and pile[-1] is None:
            top = next((card for card in pool if _is_bystander(sketch, card)), pool[0])
            pool.remove(top)
            pile[-1] = top
    for pile in sketch.piles.values():
        pile[:] = [card or pool.pop() for card in pile]


def _start_foundations(sketch: Sketch, pool: list[Card]) -> None:
    """Put out the base cards that the deal would have."""
    for card in [card for card in pool if card.rank == sketch.base_rank]:
        if sum(map(bool, sketch.foundations)) < foundation_cards_dealt(sketch.rules):
            _send_home(sketch, pool, card)
    if not any(sketch.foundations):
        raise PositionError(f"Leave one {rank_name(sketch.base_rank)} for the foundations.")


def _add_unnamed_piles(sketch: Sketch, rest: str, spare: int) -> None:
    """Fill the piles that the text leaves out, as a fresh deal would.

    An endgame gets no reserve, and nor does a position with a space that the reserve would fill.
    """
    names = PILE_NAMES[: sketch.rules.piles]
    if rest != "home" or sketch.piles.get("reserve"):
        for name in names:
            sketch.piles.setdefault(name, [None])
    has_space = any(not sketch.piles.get(name) for name in names)
    if rest != "home" and not (has_space and sketch.rules.auto_fill):
        spare -= _gaps(sketch)
        sketch.piles.setdefault("reserve", [None] * min(sketch.rules.reserve, spare))


def _send_home(sketch: Sketch, pool: list[Card], card: Card) -> None:
    slot = foundation_for(card, sketch.base_rank, sketch.foundations)
    if slot is not None:
        sketch.foundations[slot] += (card,)
        pool.remove(card)


def _is_bystander(sketch: Sketch, card: Card) -> bool:
    """Whether showing `card` adds no move, so that a lesson has only the moves meant for it."""
    shown = [
        other
        for name, pile in sketch.piles.items()
        for other in (pile if name in PILE_NAMES else pile[-1:])
        if other
    ]
    rules, base_rank = sketch.rules, sketch.base_rank
    return foundation_for(card, base_rank, sketch.foundations) is None and not any(
        builds_on(rules, base_rank, card, other) or builds_on(rules, base_rank, other, card)
        for other in shown
    )
