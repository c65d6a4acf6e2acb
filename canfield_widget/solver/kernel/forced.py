"""Moves that lose nothing, and so are made without trying the others.

**Safe moves home.** Call a kind *settled* when every copy of it is home or can go home at once,
and every kind that may be built on it is settled. Nothing ever has to be built on a settled
card, as whatever would be can go home instead. So take any winning line and send an uncovered
settled card home first: the line still plays. It takes no foundation from another copy, and if
it leaves a space that the reserve fills, that card is as free there as it was in the reserve.
This holds under all rules. It excludes a base card while cards can be built on it, and:

- the waste, where taking a card changes later draws, unless they turn one card;
- the reserve's last card, when spaces that are open to any card would close with it.

**Joining piles.** Under `Setup.twins`, once the reserve fills no spaces, moving a whole pile
onto another can be undone by moving it back, so it loses nothing.
"""

from .layout import (
    BOTTOM,
    CURSOR,
    HEIGHT,
    HOME,
    NO_CARD,
    NO_MOVE,
    PASS,
    RESERVE,
    RESERVE_SIZE,
    TALON,
    TALON_SIZE,
    TOP,
    Ints,
    Setup,
    drawn_to,
    holds,
    kind_of,
    move_of,
)
from .play import play
from .twins import destination, preparation


def settled_kinds(setup: Setup, state: Ints) -> int:
    """The set of kinds that can safely go home, with those that are all home already."""
    settled = 0
    for suit in range(4):
        # Foundations of one suit are filled in order, so the last is the lowest.
        height = state[HEIGHT + suit + 4 * (setup.decks - 1)]
        settled |= setup.lowest[14 * suit + height]
    before = -1
    while settled != before:
        before = settled
        for suit in range(4):
            kind = kind_of(suit, min(state[HEIGHT + suit + 4 * (setup.decks - 1)], 12))
            if setup.accepts[kind] & ~settled == 0:
                settled |= 1 << kind
    return settled


def safe_talon_move(setup: Setup, state: Ints, settled: int) -> int:
    if state[PASS] < setup.steady_pass or setup.draws[setup.steady_pass] > 1:
        return NO_MOVE
    # With limited passes, only the waste's top card and the next can go without burying others.
    first = 1 if setup.endless else max(state[CURSOR], 1)
    last = state[TALON_SIZE] if setup.endless else min(state[CURSOR] + 1, state[TALON_SIZE])
    for cursor in range(first, last + 1):
        card = state[setup.talon + cursor - 1]
        if holds(settled, card):
            return drawn_to(move_of(card, TALON, HOME), state[PASS], cursor)
    return NO_MOVE


def safe_move(setup: Setup, state: Ints) -> int:
    if not setup.safe_moves:
        return NO_MOVE
    settled = settled_kinds(setup, state)
    for pile in range(setup.piles):
        card = state[TOP + pile]
        if card != NO_CARD and holds(settled, card):
            return move_of(card, pile, HOME)
    keep = 0 if setup.auto_fill or setup.any_fills_space else 1
    if state[RESERVE_SIZE] > keep and holds(settled, state[TOP + RESERVE]):
        return move_of(state[TOP + RESERVE], RESERVE, HOME)
    return safe_talon_move(setup, state, settled)


def forced_move(setup: Setup, state: Ints) -> int:
    move = safe_move(setup, state)
    if move != NO_MOVE or not setup.twins or (setup.auto_fill and state[RESERVE_SIZE] > 0):
        return move
    for pile in range(setup.piles):
        if state[TOP + pile] != NO_CARD:
            target = destination(setup, state, state[BOTTOM + pile], pile)
            if target >= 0:
                return move_of(state[BOTTOM + pile], pile, target)
    return NO_MOVE


def advance(setup: Setup, state: Ints, move: int) -> None:
    """Make a move (or none), with what prepares it and all that is forced after it."""
    if move == NO_MOVE:
        move = forced_move(setup, state)
    while move != NO_MOVE:
        first = preparation(setup, state, move)
        play(setup, state, move if first == NO_MOVE else first)
        if first == NO_MOVE:
            move = forced_move(setup, state)
