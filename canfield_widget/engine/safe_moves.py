"""The cards that can go home without ever costing the game.

A card is safe when every copy of it is home or can go home next, and the same is true of every
card that could be built on it. Nothing then needs it in the tableau. The solver's
`kernel/forced.py` gives the whole argument, and the two exceptions below.
"""

from collections.abc import Callable

from .cards import DECK, Card, card_of
from .legality import CHILDREN, builds_on
from .moves import Move
from .naming import blanks_shown
from .plays import moved_card
from .position import Position
from .rules import draw_sizes


def safe_moves_home(
    position: Position, allows: Callable[[Position, Move], bool] = lambda _position, _move: True
) -> tuple[Move, ...]:
    """Moves that send home every safe card on the table, and those that become safe in turn."""
    moves = []
    while move := next((m for m in _safe_moves(position) if allows(position, m)), None):
        moves.append(move)
        before, position = position, position._after(move)
        if position._has_blanks and blanks_shown(before, position):  # it must first be named
            break
    return tuple(moves)


def _safe_moves(position: Position) -> list[Move]:
    rules = position.rules
    moves = [move for move in position._legal_moves() if move.target == "F"]
    # Taking a card from the waste changes what later draws show, unless they turn one card.
    sizes = draw_sizes(rules)
    if position.pass_number < len(sizes) or sizes[-1] > 1:
        moves = [move for move in moves if move.source != "W"]
    # Under these rules, the reserve's last card is what keeps spaces open to any card.
    if len(position.reserve) == 1 and not rules.auto_fill and rules.spaces == "waste":
        moves = [move for move in moves if move.source != "R"]
    safe = _safe_cards(position) if moves else set()
    return [move for move in moves if moved_card(position, move) in safe]


def _safe_cards(position: Position) -> set[Card]:
    rules, base_rank = position.rules, position.base_rank
    # Each suit's foundations are kept longest first, so every copy of its last one's cards is home.
    shortest = position.foundations[rules.decks - 1 :: rules.decks]
    safe = {card for pile in shortest for card in pile}
    due = {
        card_of(base_rank + len(pile), DECK[13 * suit].suit) for suit, pile in enumerate(shortest)
    }
    while ready := {
        card
        for card in due - safe
        if all(
            child in safe or not builds_on(rules, base_rank, child, card)
            for child in CHILDREN[rules.build][card]
        )
    }:
        safe |= ready
    return safe
