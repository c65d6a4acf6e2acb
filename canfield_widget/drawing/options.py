"""Reading a diagram's options: which piles, which cards and which moves they name."""

from collections.abc import Iterable
from itertools import islice, product
from typing import NamedTuple, TypeVar

from ..engine import DRAW, CanfieldError, Card, IllegalMoveError, Move, Position
from ..engine.arguments import items, one_of
from ..engine.cards import CARD_BY_WORD, not_a_card
from ..engine.legality import foundation_for, foundation_slots
from ..engine.moves import DRAW_WORDS

MAX_ITEMS = 200

Item = TypeVar("Item")


class Arrow(NamedTuple):
    move: Move
    target: str  # the very pile: "F3", not "F"
    is_legal: bool


def _listed(option: str, given: object, kind: type[Item]) -> list[Item | str]:
    words = list(islice(items(() if given is None else given, kind, CanfieldError), MAX_ITEMS + 1))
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


def read_arrows(position: Position, given: object) -> list[Arrow]:
    return [_arrow(position, word) for word in _listed("arrows", given, Move)]


def _arrow(position: Position, word: Move | str) -> Arrow:
    try:
        move, is_legal = position.parse_move(word), True
    except IllegalMoveError as refusal:
        move, is_legal = _forbidden_move(position, word, refusal), False
    if move.target != "F":
        return Arrow(move, move.target, is_legal)
    card = position.pile(move.source)[-1]
    slot = foundation_for(card, position.base_rank, position.foundations)
    if slot is None:
        slot = foundation_slots(card, position.rules.decks)[0]
    return Arrow(move, f"F{slot + 1}", is_legal)


def _forbidden_move(position: Position, word: Move | str, refusal: IllegalMoveError) -> Move:
    """A lesson may point at a move that breaks a rule, so long as both its ends are in view."""
    if str(word) in DRAW_WORDS:
        return DRAW
    route, _, count = str(word).partition(":")
    start, _, end = route.partition(">")
    sources = [
        (name, depth)
        for name in read_piles(position, "arrows", "T R W")
        for depth, card in enumerate(reversed(position.pile(name)), 1)
        if (name[0] == "T" or depth == 1)
        and (card is CARD_BY_WORD.get(start) or (name, depth) == (start, int(count or 1)))
    ]
    targets = ["F"] if end == "F" else []
    targets += [
        name if name[0] == "T" else "F"
        for name in read_piles(position, "arrows", "T F")
        if name == end or position.pile(name)[-1:] == (CARD_BY_WORD.get(end),)
    ]
    for (source, depth), target in product(sources, targets):
        if source != target and (depth == 1 or target != "F"):
            return Move(source, target, depth)
    raise IllegalMoveError(f"arrows, {word}: {refusal}")
