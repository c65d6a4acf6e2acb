"""Reading a diagram's options: which piles, which cards and which moves they name."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple, TypeVar

from ..engine import CanfieldError, Card, Move, MoveError, Play, Position
from ..engine.arguments import items, one_of
from ..engine.cards import CARD_BY_WORD, not_a_card
from ..engine.legality import foundation_for, foundation_slots
from ..engine.notation.move_text import intended_move
from ..engine.visibility import Unseen
from ..engine.wording.phrases import quoted
from .arrows import ArrowKind
from .layout import Spreads
from .markup import printable

MAX_ITEMS = 200
MAX_LEGEND = 40

Item = TypeVar("Item")
ArrowsGiven = Move | Play | str | Iterable[Move | Play | str] | None


class Arrow(NamedTuple):
    move: Move
    target: str  # one particular pile: "F3", not "F"
    kind: ArrowKind
    draws: int  # how many come before the move
    # Where the card that those draws reach lies now: its pile, and its index from the bottom.
    sought: tuple[str, int] | None


class Revealed(NamedTuple):
    piles: frozenset[str]
    hides_unseen: bool  # cards of the stock that were never face up stay face down


def _listed(
    option: str, given: object, kind: type[Item], also: type | None = None
) -> list[Item | str]:
    found = items(() if given is None else given, kind, CanfieldError, also=also)
    words = list(islice(found, MAX_ITEMS + 1))
    if len(words) > MAX_ITEMS:
        raise CanfieldError(f"{option} is limited to {MAX_ITEMS} items.")
    return words


def _pile_groups(position: Position) -> dict[str, list[str]]:
    tableau = [f"T{number + 1}" for number in range(len(position.tableau))]
    home = [f"F{number + 1}" for number in range(len(position.foundations))]
    groups = {"stock": ["S"], "waste": ["W"], "reserve": ["R"], "tableau": tableau}
    groups |= {"foundations": home, "T": tableau, "F": home}
    return groups | {name: [name] for name in ("S", "W", "R", *tableau, *home)}


def all_piles(position: Position) -> list[str]:
    return read_piles(position, "piles", "S W R T F")


def read_piles(position: Position, option: str, given: str | Iterable[str]) -> list[str]:
    groups = _pile_groups(position)
    # Card stands in for "no other kind of item": with str, text would not be split into words.
    words = _listed(option, given, Card)
    names = [one_of(f"pile in {option}", word, groups, CanfieldError) for word in words]
    return list(dict.fromkeys(pile for name in names for pile in groups[name]))


def read_highlights(position: Position, given: object) -> tuple[list[Card], list[str]]:
    """The cards and the piles to highlight."""
    cards, piles = [], []
    for word in _listed("highlight", given, Card):
        if isinstance(word, Card) or word in CARD_BY_WORD:
            cards.append(word if isinstance(word, Card) else CARD_BY_WORD[word])
        elif len(word) <= 3 and word[0] not in "TFSWR":
            raise CanfieldError(f"highlight: {not_a_card(word)}")
        else:
            piles += read_piles(position, "highlight", word)
    return cards, piles


def read_revealed(position: Position, given: bool | str | Iterable[str]) -> Revealed:
    """The piles to spread out. "seen" stands for the stock and the waste, as far as seen."""
    if isinstance(given, bool):
        given = "R S W" if given else ""
    words = _listed("reveal", given, Card)
    whole = read_piles(position, "reveal", [str(word) for word in words if word != "SEEN"])
    piles = {*whole, *("SW" if "SEEN" in words else "")} & {"R", "S", "W"}
    return Revealed(frozenset(piles), hides_unseen="SEEN" in words and "S" not in whole)


def revealed_cards(position: Position, unseen: Unseen, revealed: Revealed) -> Spreads:
    """The cards of each revealed pile, with None for those that stay face down."""
    piles = {name: position.pile(name) for name in "RSW" if name in revealed.piles}
    if not revealed.hides_unseen:
        return piles
    return {**piles, "S": (None,) * unseen.stock + position.stock[unseen.stock :]}


def read_legend(given: object) -> dict[ArrowKind, str]:
    """The words for winning and for losing arrows."""
    words = list(given) if isinstance(given, tuple | list) else []
    if len(words) != 2 or not all(isinstance(w, str) and 0 < len(w) <= MAX_LEGEND for w in words):
        raise CanfieldError(
            f"legend must be two texts of up to {MAX_LEGEND} characters, "
            f"such as ('Better', 'Worse'), not {quoted(given)}."
        )
    return {"winning": printable(words[0]), "losing": printable(words[1])}


def read_arrows(position: Position, option: str, given: object) -> list[Arrow]:
    """The arrows that one of the options `arrows`, `winning` and `losing` asks for."""
    arrows = []
    for item in _listed(option, [given] if isinstance(given, Play) else given, Move, also=Play):
        try:
            arrows.append(_arrow(position, option, item))
        except MoveError as refusal:
            raise type(refusal)(f"{option}, {str(item)[:40]}: {refusal}") from None
    return arrows


def _arrow(position: Position, option: str, item: Move | Play | str) -> Arrow:
    *draws, last = item.moves if isinstance(item, Play) else [item]
    kind: ArrowKind = "winning" if option == "winning" else "losing"
    before = position
    for draw in draws:
        before = before.after(draw)
    if option == "arrows":
        move, is_legal = intended_move(before, last)
        kind = "plain" if is_legal else "forbidden"
    else:
        move = before.parse_move(last)
    if move.is_draw:
        return Arrow(move, "W", kind, len(draws), None)
    card = before.pile(move.source)[-move.count]
    target = move.target
    if target == "F":
        slot = foundation_for(card, position.base_rank, position.foundations)
        if slot is None:
            slot = foundation_slots(card, position.rules.decks)[0]
        target = f"F{slot + 1}"
    if not draws or move.source != "W":
        return Arrow(move, target, kind, len(draws), None)
    # Drawing keeps the order of the waste and the stock taken together, so this finds the card.
    place, waste = len(before.waste) - 1, len(position.waste)
    spot = ("W", place) if place < waste else ("S", waste + len(position.stock) - 1 - place)
    return Arrow(move, target, kind, len(draws), spot)
