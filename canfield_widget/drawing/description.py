"""A diagram in words, for a screen reader or a terminal. It names only what the picture shows."""

from collections.abc import Iterable, Mapping

from ..engine import Card, Position
from ..engine.cards import SUIT_NAMES, rank_name
from ..engine.knowledge import cards_showing
from ..engine.marks import Arrow, ArrowKind
from ..engine.wording.explanations import moving_cards
from ..engine.wording.phrases import counted, listed
from ..engine.wording.refusals import place_name
from .layout import Layout, Spreads, foundation_suit, tallies


def describe_table(position: Position, piles: list[str], spreads: Spreads) -> list[str]:
    lines = [f"{position.rules.title}, base rank {rank_name(position.base_rank)}."]
    home = [_foundation(position, name) for name in piles if name[0] == "F"]
    if home:
        lines.append(f"Foundations: {', '.join(home)}.")
    lines += [_pile(position, name, spreads) for name in piles if name[0] != "F"]
    if "S" in piles:
        lines += [f"{tally}." for tally in tallies(position)]
    return lines


def describe_highlights(
    position: Position, cards: Iterable[Card], piles: Iterable[str]
) -> list[str]:
    marked = [f"the {card.name}" for card in cards] + [_place(position, name) for name in piles]
    return [f"Highlighted: {listed(marked)}."] if marked else []


def describe_arrow(
    position: Position, layout: Layout, arrow: Arrow, legend: Mapping[ArrowKind, str]
) -> str:
    move, target = arrow.move, _place(position, arrow.target)
    if move.is_draw and arrow.draws:
        words = counted(arrow.draws + 1, "draw")
    elif move.is_draw:
        words = "draw" if position.stock else "turn the waste over"
    elif arrow.sought:
        placed = layout.find(*arrow.sought)
        card = f"the {placed.card.name}" if placed and placed.card else "the waste's top card"
        words = f"{card} to {target}"
    else:
        words = f"{moving_cards(position, move)} to {target}"
    if arrow.draws and not move.is_draw:
        words = f"{counted(arrow.draws, 'draw')}, then {words}"
    meaning = "not allowed" if arrow.kind == "forbidden" else legend.get(arrow.kind, "")
    return f"Arrow{meaning and ', '}{meaning[:1].lower()}{meaning[1:]}: {words}."


def _place(position: Position, name: str) -> str:
    if name[0] == "F":
        return f"a foundation of {SUIT_NAMES[foundation_suit(position, name)]}"
    return place_name(name)


def _names(cards: Iterable[Card | None]) -> str:
    return ", ".join(card.name for card in cards if card)


def _foundation(position: Position, name: str) -> str:
    pile, suit = position.pile(name), SUIT_NAMES[foundation_suit(position, name)]
    return f"{suit} up to {rank_name(pile[-1].rank)}" if pile else f"{suit} empty"


def _pile(position: Position, name: str, spreads: Spreads) -> str:
    pile = position.pile(name)
    title = place_name(name).removeprefix("the ").capitalize()
    seen = sum(map(bool, spreads[name])) if name in spreads else cards_showing(position, name)
    if not pile:
        return f"{title}: empty."
    if name == "S":
        cards = f"in the order drawn: {_names(reversed(spreads[name]))}" if seen else "face down"
        rest = f", then {len(pile) - seen} face down" if 0 < seen < len(pile) else ""
        return f"{title}: {counted(len(pile), 'card')}, {cards}{rest}."
    covered = f"{counted(len(pile) - seen, 'card')} under " if seen < len(pile) else ""
    return f"{title}: {covered}{_names(pile[-seen:])}{' on top' if seen > 1 else ''}."
