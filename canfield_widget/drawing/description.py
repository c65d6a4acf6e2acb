"""A diagram in words, for a screen reader or a terminal. It names only what the picture shows."""

from collections.abc import Collection, Iterable

from ..engine import Card, Position
from ..engine.cards import SUIT_NAMES, rank_name
from ..engine.wording.explanations import moving_cards
from ..engine.wording.phrases import counted, listed
from ..engine.wording.refusals import place_name
from .layout import cards_in_view, foundation_suit, tallies
from .options import Arrow


def describe_table(position: Position, piles: list[str], revealed: Collection[str]) -> list[str]:
    lines = [f"{position.rules.title}, base rank {rank_name(position.base_rank)}."]
    home = [_foundation(position, name) for name in piles if name[0] == "F"]
    if home:
        lines.append(f"Foundations: {', '.join(home)}.")
    lines += [_pile(position, name, revealed) for name in piles if name[0] != "F"]
    if "S" in piles:
        lines += [f"{tally}." for tally in tallies(position)]
    return lines


def describe_marks(
    position: Position, cards: list[Card], piles: list[str], arrows: list[Arrow]
) -> list[str]:
    marked = [f"the {card.name}" for card in cards] + [_place(position, name) for name in piles]
    lines = [f"Highlighted: {listed(marked)}."] if marked else []
    for move, target, is_legal in arrows:
        if move.is_draw:
            route = "draw" if position.stock else "turn the waste over"
        else:
            route = f"{moving_cards(position, move)} to {_place(position, target)}"
        lines.append(f"{'Arrow' if is_legal else 'Arrow, not allowed'}: {route}.")
    return lines


def _place(position: Position, name: str) -> str:
    if name[0] == "F":
        return f"a foundation of {SUIT_NAMES[foundation_suit(position, name)]}"
    return place_name(name)


def _names(cards: Iterable[Card]) -> str:
    return ", ".join(card.name for card in cards)


def _foundation(position: Position, name: str) -> str:
    pile, suit = position.pile(name), SUIT_NAMES[foundation_suit(position, name)]
    return f"{suit} up to {rank_name(pile[-1].rank)}" if pile else f"{suit} empty"


def _pile(position: Position, name: str, revealed: Collection[str]) -> str:
    pile = position.pile(name)
    title = place_name(name).removeprefix("the ").capitalize()
    seen = cards_in_view(position, name, revealed)
    if not pile:
        return f"{title}: empty."
    if name == "S":
        cards = f"in the order drawn: {_names(reversed(pile))}" if seen else "face down"
        return f"{title}: {counted(len(pile), 'card')}, {cards}."
    covered = f"{counted(len(pile) - seen, 'card')} under " if seen < len(pile) else ""
    return f"{title}: {covered}{_names(pile[-seen:])}{' on top' if seen > 1 else ''}."
