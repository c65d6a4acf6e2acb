"""Making a root for each guess at the hidden cards, with a line played from it."""

from .layout import (
    CURSOR,
    IN_RESERVE,
    IN_TALON,
    NO_CARD,
    NO_MOVE,
    PASS,
    RESERVE,
    RESERVE_SIZE,
    TALON,
    TALON_RANKS,
    TALON_SIZE,
    TOP,
    UNDER,
    Ints,
    Setup,
    card_of,
    copy,
    drawn_to,
    move_of,
    rank_of,
    row,
    source_of,
    target_of,
)
from .play import play
from .talon import after_draw


def arrange(setup: Setup, state: Ints, in_stock: int, cards: Ints, order: Ints) -> None:
    """Deal the hidden cards again: the stock's as they are drawn, then the reserve's downward."""
    for index in range(in_stock):
        card = cards[order[index]]
        state[setup.talon + state[TALON_SIZE] - in_stock + index] = card
        state[TALON_RANKS] += rank_of(card) - rank_of(cards[index])
        state[UNDER + card] = IN_TALON
    if in_stock < len(cards):
        card = state[TOP + RESERVE]
        for _ in range(state[RESERVE_SIZE] - (len(cards) - in_stock) - 1):
            card = state[UNDER + card] - IN_RESERVE
        for index in range(in_stock, len(cards)):
            state[UNDER + card] = IN_RESERVE + cards[order[index]]
            card = cards[order[index]]
        state[UNDER + card] = IN_RESERVE + NO_CARD


def follow(setup: Setup, state: Ints, move: int) -> None:
    """Make one of the engine's moves. It has a count in place of a card, and NO_MOVE is a draw."""
    pass_index, cursor = state[PASS], state[CURSOR]
    if move == NO_MOVE:
        state[PASS], state[CURSOR] = after_draw(setup, state[TALON_SIZE], pass_index, cursor)
        return
    source = source_of(move)
    card = state[setup.talon + cursor - 1 if source == TALON else TOP + source]
    for _ in range(card_of(move) - 1):
        card = state[UNDER + card]
    play(setup, state, drawn_to(move_of(card, source, target_of(move)), pass_index, cursor))


def write_roots(
    setup: Setup, start: Ints, hidden: Ints, orders: Ints, line: Ints, roots: Ints
) -> None:
    """Write a root for each order of the hidden cards.

    `hidden` holds how many of them are in the stock, and then the cards.
    """
    count = len(hidden) - 1
    for index in range(len(roots) // setup.width):
        root = roots[row(setup, index)]
        copy(start, root)
        arrange(setup, root, hidden[0], hidden[1:], orders[index * count : (index + 1) * count])
        for move in line:
            follow(setup, root, move)
