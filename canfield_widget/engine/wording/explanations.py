"""What a legal move does, why it may, and what follows from it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..cards import SUIT_NAMES, Card, rank_above
from ..legality import foundation_slots
from ..moves import Move
from ..talon import Talon
from .phrases import counted, times
from .refusals import colour, place_name

if TYPE_CHECKING:
    from ..plays import Play
    from ..position import Position

_ORDINALS = ("first", "second", "third")


def describe(position: Position, move: Move) -> str:
    """A legal move in words. They name no card that is face down before the move."""
    if move.is_draw:
        return _draw(position)
    card = position.pile(move.source)[-move.count]
    subject = f"{moving_cards(position, move).capitalize()} from {place_name(move.source)}"
    if move.target == "F":
        action = _going_home(position, card)
    else:
        action = _going_to_pile(position, card, move.target)
    return " ".join([f"{subject} {action}.", *_consequences(position, move)])


def describe_with_draws(position: Position, play: Play) -> str:
    """A legal play in words: how often it draws, and then what its card does."""
    if len(play.moves) == 1:
        return describe(position, play.move)
    draws = f"Draw {times(play.draws)}."
    for draw in play.moves[:-1]:
        position = position._after(draw)
    return draws if play.move.is_draw else f"{draws} {describe(position, play.move)}"


def moving_cards(position: Position, move: Move) -> str:
    """Such as "the 7 of hearts" or "the run of 3 headed by the 7 of hearts"."""
    card = f"the {position.pile(move.source)[-move.count].name}"
    return card if move.count == 1 else f"the run of {move.count} headed by {card}"


def _draw(position: Position) -> str:
    if position.stock:
        size = Talon(position).next_draw
        cards = counted(size, "card")
        if size == len(position.stock):
            cards = "the last card" if size == 1 else f"the last {cards}"
        return f"Draw {cards} from the stock onto the waste."
    passes, next_pass = position.rules.passes, position.pass_number + 1
    which = "a new pass" if passes is None else f"pass {next_pass} of {passes}"
    size = position.rules.draw_on(next_pass)
    changed = size != position.rules.draw_on(position.pass_number)
    return f"Turn the waste over, unshuffled, to start {which}" + (
        f", drawing {size} at a time." if changed else "."
    )


def _going_home(position: Position, card: Card) -> str:
    suit, decks = SUIT_NAMES[card.suit], position.rules.decks
    if card.rank == position.base_rank:
        started = sum(bool(position.foundations[slot]) for slot in foundation_slots(card, decks))
        which = f"{_ORDINALS[started]} " if decks > 1 else ""
        return f"starts the {which}foundation of {suit}, because it has the base rank"
    if rank_above(card.rank) == position.base_rank:
        return f"goes home and completes a foundation of {suit}"
    if card.rank == 1:
        return f"goes home on the king of {suit}, because foundations wrap from king to ace"
    return f"goes home, as the next card up in {suit}"


def _going_to_pile(position: Position, card: Card, target: str) -> str:
    pile = position.pile(target)
    if not pile:
        return f"fills the space in {place_name(target)}"
    parent = pile[-1]
    rank = "a king goes on an ace" if card.rank == 13 else "one rank down"
    suit = {
        "alternate": f"{colour(card.is_red)} on {colour(parent.is_red)}",
        "suit": "in the same suit",
        "any": "in any suit",
    }[position.rules.build]
    base = ", even on the base rank" if parent.rank == position.base_rank else ""
    return f"goes on the {parent.name} in {place_name(target)}: {rank}, {suit}{base}"


def _consequences(position: Position, move: Move) -> list[str]:
    rules, reserve, said = position.rules, position.reserve, []
    if move.target == "F" and position.cards_home == 52 * rules.decks - 1:
        return ["That wins the game."]
    is_cleared = move.source[0] == "T" and move.count == len(position.pile(move.source))
    if is_filled := is_cleared and reserve and rules.auto_fill:
        said.append(f"The {reserve[-1].name} from the reserve fills the space.")
    elif is_cleared:
        said.append(f"That leaves a space in {place_name(move.source)}.")
    if len(reserve) == 1 and (is_filled or move.source == "R"):
        said.append("The reserve is now empty.")
    return said
