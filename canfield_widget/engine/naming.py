"""A game on a real table, whose unknown cards are blanks until the player names them.

A name goes into the starting position, and every line is then played again from there.
"""

import dataclasses
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from .cards import BLANK, Card, read_cards
from .errors import CanfieldError, IllegalMoveError, PositionError
from .knowledge import Known, numbers_in, numbers_shown
from .legality import PILE_NAMES, cards_wanted_home, is_legal
from .moves import Move
from .position import Position, as_named, every_pile, missing_cards
from .position_checks import stack_foundations
from .tree import Node, Tree
from .wording.phrases import counted, listed, quoted
from .wording.refusals import place_name

Place = tuple[str, int]  # a pile, and an index from its bottom
_FIRST_HOME = -2  # the number of the card that gave the base rank


def opening(table: Position) -> Position:
    """The start of a game from a masked table."""
    return _with_names(as_named(table), {})


def is_real_table(start: Position) -> bool:
    return bool(start._told and start._told.kind == "unknown")


def is_corrected(earlier: Position, later: Position) -> bool:
    """Whether a game's start now has another name for a card that it had already named."""
    cards = zip(chain(*every_pile(earlier)), chain(*every_pile(later)), strict=True)
    return any(old not in (BLANK, new) for old, new in cards)


def first_card_home(start: Position) -> Card | None:
    """The card that gave the base rank, where the rules leave that open and no other is home."""
    home = sum(start.foundations, ())
    return home[0] if len(home) == 1 and not start.rules.base else None


def with_every_card(table: Position) -> Position:
    """The table with no blanks, where they can be deduced. Otherwise it raises why not."""
    missing = missing_cards(table)
    if len(set(missing)) > 1:
        raise CanfieldError(
            f"This needs every card, and {len(missing)} are unknown. "
            "odds and hint(peek=False) work from the cards that are known."
        )
    return table._filled_with(missing)


def waiting_places(node: Node) -> list[Place]:
    """Where the face-up cards lie that have no name yet, in the order in which they came up."""
    if not node.position._has_blanks:
        return []
    return blanks_shown(node.parent.position if node.parent else node.position, node.position)


def blanks_shown(before: Position, after: Position) -> list[Place]:
    shown = numbers_shown(before, after)
    return [
        (pile, index)
        for pile, numbers in numbers_in(after).items()
        for index, number in enumerate(numbers)
        if number in shown or (pile == "R" and after.rules.open_reserve)
        if after.pile(pile)[index] is BLANK
    ]


def refuse_moves_while_waiting(node: Node) -> None:
    if places := waiting_places(node):
        raise IllegalMoveError(f"First name {_in_words(places)}, with name_cards.")


def refuse_moves_past_a_blank(positions: Sequence[Position], moves: Sequence[Move]) -> None:
    if positions[0]._has_blanks:
        for number, step in enumerate(pairwise(positions[:-1]), 1):
            if places := blanks_shown(*step):
                raise IllegalMoveError(
                    f"move {number + 1}, {moves[number]}: Stop before this move, and name "
                    f"{_in_words(places)}."
                )


def _in_words(places: Sequence[Place]) -> str:
    cards = "the card that has" if len(places) == 1 else f"the {len(places)} cards that have"
    return f"{cards} come up in {listed(dict.fromkeys(place_name(pile) for pile, _ in places))}"


def name_cards(tree: Tree, given: Iterable[object]) -> None:
    cards = [card for group in given for card in read_cards(group, "the names", PositionError)]
    position, places = tree.current.position, waiting_places(tree.current)
    if not cards or len(cards) > len(places):
        wait = "waits" if len(places) == 1 else "wait"
        raise PositionError(
            f"{counted(len(places), 'card')} {wait} for a name, and this names {len(cards)}."
        )
    missing = missing_cards(position)
    for index, card in enumerate(cards):
        if cards[: index + 1].count(card) > missing.count(card):
            twice = f"The {card.name} is named too often."
            raise PositionError(twice if card in missing else _is_elsewhere(position, card))
    numbers = numbers_in(position)
    names = {numbers[pile][index]: card for (pile, index), card in zip(places, cards, strict=False)}
    start = _with_names(tree.root.position, names)
    if tree.current is tree.root:  # no move showed these, so they are known from the start
        start = start._as_told(Known(Known.at(start) | names.keys()), "unknown")
    tree.start_from(start)


def take_names(tree: Tree, other: Position, shared: Position | None) -> None:
    """Add the names in another start of the same game. Both grew from `shared`, if it is given.

    Where they disagree, one that has been corrected since is right, or else the one with more.
    """
    own = tree.root.position
    if own == other or not is_real_table(own):
        return
    first, second = sorted(
        (own, other),
        key=lambda start: (not (shared and is_corrected(shared, start)), len(missing_cards(start))),
    )
    names, missing = _cards_by_number(first), list(missing_cards(first))
    for number, card in _cards_by_number(second).items():
        if names.get(number) is BLANK and card in missing:
            names[number] = missing.pop(missing.index(card))
    if home := first_card_home(first):
        names[_FIRST_HOME] = home
    known = Known(Known.at(own) | Known.at(other))
    if (start := _with_names(own, names)._as_told(known, "unknown")) != own:
        tree.start_from(start)


def rename_card(
    tree: Tree, known: Known, wrong: Card | str, right: Card | str, pile: str | None
) -> None:
    start, (old, new) = tree.root.position, map(_one_card, (wrong, right))
    if not is_real_table(start):
        raise PositionError("Only a game from Game.from_observation has names to correct.")
    # A name that was only deduced may rest on the wrong one, so it is worked out afresh.
    cards = {n: card if n in known else BLANK for n, card in _cards_by_number(start).items()}
    if card := first_card_home(start):
        cards = {_FIRST_HOME: card} | cards
    lying = _piles_by_number(tree)
    numbers = [number for number, card in cards.items() if card is old]
    if pile is not None:
        wanted = str(pile).strip().upper()
        numbers = [n for n in numbers if lying[n] == ("F" if wanted[:1] == "F" else wanted)]
    if not numbers:
        where = "" if pile is None else f" in {quoted(pile)}"
        raise PositionError(f"No card{where} has been named the {old.name}, so none was changed.")
    if len(piles := {lying[number] for number in numbers}) > 1:
        raise PositionError(f"The {old.name} lies in {listed(sorted(piles))}. Give the pile.")
    names = cards | {numbers[-1]: new}
    if new is old or new in missing_cards(_with_names(start, cards, deduce=False)):
        tree.start_from(_checked(_with_names(start, names)))
        return
    for other in [number for number, card in cards.items() if card is new]:
        swapped = _with_names(start, names | {other: old})
        if _can_play(swapped, tree.moves):
            tree.start_from(_checked(swapped))
            return
    raise PositionError(_is_elsewhere(tree.current.position, new))


def _one_card(given: Card | str) -> Card:
    return given if isinstance(given, Card) else Card.parse(given)


def _checked(start: Position) -> Position:
    dataclasses.replace(start)  # which makes a new position, and so checks it
    return start


def _can_play(position: Position, moves: Iterable[Move]) -> bool:
    for move in moves:
        if not is_legal(position, move):
            return False
        position = position._after(move)
    return True


def _cards_by_number(start: Position) -> dict[int, Card]:
    return {
        number: card
        for pile, numbers in numbers_in(start).items()
        for number, card in zip(numbers, start.pile(pile), strict=False)
    }


def _piles_by_number(tree: Tree) -> dict[int, str]:
    """The pile in which each numbered card of the start now lies, with "F" for home."""
    start = tree.root.position
    piles: dict[str, list[int]] = {
        pile: [*numbers, *[-1] * (len(start.pile(pile)) - len(numbers))]
        for pile, numbers in numbers_in(start).items()
        if pile not in "SW"
    }
    piles["F"] = [_FIRST_HOME]
    for node, following in pairwise(tree.line[: tree.played + 1]):
        move, position = following.move, node.position
        if move and not move.is_draw:
            source = piles.get(move.source, [*numbers_in(position)["W"]])
            piles[move.target] += source[-move.count :]
            del source[-move.count :]
            if not source and move.source[0] == "T" and following.position.pile(move.source):
                source.append(piles["R"].pop())
    now = numbers_in(tree.current.position)
    piles |= {"S": list(now["S"]), "W": list(now["W"])}
    return {number: pile for pile, numbers in piles.items() for number in numbers}


def _is_elsewhere(position: Position, card: Card) -> str:
    names = ["R", "W", "S", *PILE_NAMES[: position.rules.piles]]
    places = [f"in {place_name(name)}" for name in names if card in position.pile(name)]
    places += ["home"] * any(card in pile for pile in position.foundations)
    return f"The {card.name} is already {listed(places)}."


def _with_names(start: Position, names: dict[int, Card], deduce: bool = True) -> Position:
    """The start with these cards at these numbers, and any that can then be deduced."""
    assert start._told
    piles = {
        pile: (*map(names.get, numbers, start.pile(pile)), *start.pile(pile)[len(numbers) :])
        for pile, numbers in numbers_in(start).items()
    }
    reserve, waste, stock = (piles.pop(pile) for pile in "RWS")
    named = start._with(
        reserve=reserve, waste=waste, stock=stock, tableau=tuple(piles.values()), _has_blanks=True
    )
    if card := names.get(_FIRST_HOME):
        home = stack_foundations([card], card.rank, start.rules.decks)
        wanted = frozenset(cards_wanted_home(card.rank, home))
        named = named._with(base_rank=card.rank, foundations=home, _wanted_home=wanted)
    if deduce and len(set(missing := missing_cards(named))) <= 1:
        named = named._filled_with(missing)
    return named._as_told(start._told.known, "unknown")
