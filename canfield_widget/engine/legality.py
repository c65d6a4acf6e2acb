"""Which moves are legal. This is the engine's hot path."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from operator import getitem
from typing import TYPE_CHECKING

from .cards import BLANK, DECK, SUITS, Card, Pile, card_of, rank_above
from .limits import MAX_PILES
from .moves import DRAW, Move, move_of, pile_index

if TYPE_CHECKING:
    from .position import Position
    from .rules import Rules

PILE_NAMES = tuple(f"T{number}" for number in range(1, MAX_PILES + 1))
_DRAW_ALONE = (DRAW,)


def _suits_agree(build: str, card: Card, parent: Card) -> bool:
    if build == "alternate":
        return card.is_red != parent.is_red
    return build == "any" or card.suit == parent.suit


# For each way of building, the cards that may lie on each card.
CHILDREN = {
    build: {
        parent: tuple(
            card
            for card in DECK
            if rank_above(card.rank) == parent.rank and _suits_agree(build, card, parent)
        )
        for parent in (*DECK, BLANK)
    }
    for build in ("alternate", "suit", "any")
}


def builds_on(rules: Rules, base_rank: int, card: Card, parent: Card) -> bool:
    """Whether `card` may lie on `parent` in the tableau."""
    banned = parent.rank == base_rank and not rules.build_on_base
    return not banned and card in CHILDREN[rules.build][parent]


def cards_wanted_home(base_rank: int, foundations: tuple[Pile, ...]) -> Iterator[Card]:
    """The next card of each unfinished foundation."""
    full = _full_foundations(base_rank, len(foundations) // 4)
    return filter(None, map(getitem, full, map(len, foundations)))


@cache
def _full_foundations(base_rank: int, decks: int) -> list[list[Card | None]]:
    """The cards of each in order, and then None."""
    ranks = range(base_rank, base_rank + 13)
    return [[*(card_of(r, suit) for r in ranks), None] for suit in SUITS for _ in range(decks)]


def foundation_slots(card: Card, decks: int) -> range:
    first = card.index // 13 * decks
    return range(first, first + decks)


def foundation_for(card: Card, base_rank: int, foundations: Sequence[Sequence[Card]]) -> int | None:
    """The first slot that takes `card`, which keeps each suit's foundations longest first."""
    height = (card.rank - base_rank) % 13
    for slot in foundation_slots(card, len(foundations) // 4):
        if len(foundations[slot]) == height:
            return slot
    return None


def movable_counts(rules: Rules, size: int) -> Sequence[int]:
    """How many cards may leave a pile of `size` for another pile."""
    if rules.moves == "runs":
        return range(1, size + 1)
    if size == 1 or rules.moves == "single":
        return (1,)
    return (size,) if rules.moves == "whole" else (1, size)


def spaces_take_any(position: Position) -> bool:
    return position.rules.spaces == "any" or bool(position.reserve)


def can_draw(position: Position) -> bool:
    return bool(position.stock or (position.waste and position.passes_left != 0))


def is_legal(position: Position, move: Move) -> bool:
    """Whether `find_legal_moves` would list `move`, at a fraction of the cost."""
    if move is DRAW:
        return can_draw(position)
    rules, source, target = position.rules, move.source, move.target
    names = PILE_NAMES[: rules.piles]
    if source in names:
        cards = position.tableau[pile_index(source)]
    else:
        cards = position.reserve if source == "R" else position.waste if source == "W" else ()
    if len(cards) < move.count:
        return False
    if target == "F":
        return cards[-1] in position._wanted_home
    if target == source or target not in names:
        return False
    if source in names and move.count not in movable_counts(rules, len(cards)):
        return False
    pile = position.tableau[pile_index(target)]
    if not pile:
        return source not in names or spaces_take_any(position)
    return builds_on(rules, position.base_rank, cards[-move.count], pile[-1])


# All that is legal apart from the stock and the waste, so a draw changes none of it: the piles on
# which each card could be built, the spaces, the reserve's moves and the piles' moves.
TableMoves = tuple[dict[Card, tuple[str, ...]], tuple[str, ...], tuple[Move, ...], tuple[Move, ...]]


def find_table_moves(position: Position) -> TableMoves:
    rules, wanted_home = position.rules, position._wanted_home
    children = CHILDREN[rules.build]
    banned_rank = 0 if rules.build_on_base else position.base_rank
    takers: dict[Card, tuple[str, ...]] = {}
    spaces: tuple[str, ...] = ()
    for name, pile in zip(PILE_NAMES, position.tableau):  # noqa: B905
        if not pile:
            spaces += (name,)
        elif pile[-1].rank != banned_rank:
            for child in children[pile[-1]]:
                takers[child] = (*takers[child], name) if child in takers else (name,)

    moves, has_no_taker = [], takers.keys().isdisjoint
    open_to_piles = spaces if spaces and spaces_take_any(position) else ()
    for name, pile in zip(PILE_NAMES, position.tableau):  # noqa: B905
        if not pile:
            continue
        if pile[-1] in wanted_home:
            moves.append(move_of(name, "F"))
        if open_to_piles or not has_no_taker(pile):
            for count in movable_counts(rules, len(pile)):
                for target in takers.get(pile[-count], ()) + open_to_piles:
                    if target != name:
                        moves.append(move_of(name, target, count))

    from_reserve: tuple[Move, ...] = ()
    if position.reserve:
        card = position.reserve[-1]
        if spaces or card in takers or card in wanted_home:
            from_reserve = moves_of_card("R", card, position, takers, spaces)
    return takers, spaces, from_reserve, tuple(moves)


def moves_of_card(
    source: str,
    card: Card,
    position: Position,
    takers: dict[Card, tuple[str, ...]],
    spaces: tuple[str, ...],
) -> tuple[Move, ...]:
    """The moves that `card` would have on top of the reserve or the waste."""
    targets = takers.get(card, ()) + spaces
    if card in position._wanted_home:
        targets = ("F", *targets)
    return tuple([move_of(source, target) for target in targets]) if targets else ()


def find_legal_moves(position: Position) -> tuple[Move, ...]:
    takers, spaces, moves, from_piles = position._table or position._table_moves()
    if position.waste:
        card = position.waste[-1]
        if spaces or card in takers or card in position._wanted_home:  # most cards have no move
            moves += moves_of_card("W", card, position, takers, spaces)
    moves += from_piles
    return moves + _DRAW_ALONE if position.stock or can_draw(position) else moves
