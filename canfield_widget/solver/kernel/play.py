"""Making one ordinary move."""

from .layout import (
    ANY_CARD,
    ARRANGEMENT,
    AT_HOME,
    BOTTOM,
    GROUND,
    HEIGHT,
    HOME,
    IN_RESERVE,
    KEY,
    KEY_LANES,
    KIND,
    NO_CARD,
    OUT,
    RESERVE,
    RESERVE_SIZE,
    SHUFFLES,
    SUPPORTS,
    TALON,
    TOP,
    UNDER,
    Ints,
    Setup,
    card_of,
    holds,
    rank_of,
    source_of,
    suit_of,
    target_of,
)
from .talon import take


def fits(setup: Setup, state: Ints, card: int, pile: int) -> bool:
    """Whether a card may be built on the top card of a pile."""
    top = state[TOP + pile]
    return top != NO_CARD and holds(setup.accepts[top & KIND], card)


def first_space(setup: Setup, state: Ints) -> int:
    """The first empty pile, or -1."""
    for pile in range(setup.piles):
        if state[TOP + pile] == NO_CARD:
            return pile
    return -1


def toggle_lanes(setup: Setup, state: Ints, field: int, card: int, support: int) -> None:
    at = (card * SUPPORTS + support) * KEY_LANES
    for lane in range(KEY_LANES):
        state[field + lane] ^= setup.fingerprints[at + lane]


def toggle_key(setup: Setup, state: Ints, card: int, support: int) -> None:
    """Add to the fingerprint, or take out of it, the fact that a card lies on a support."""
    toggle_lanes(setup, state, KEY, card, ANY_CARD if support < GROUND else support)
    if support < GROUND and not setup.twins:
        toggle_lanes(setup, state, ARRANGEMENT, card, support)


def lift_reserve(state: Ints) -> None:
    state[TOP + RESERVE] = state[UNDER + state[TOP + RESERVE]] - IN_RESERVE
    state[RESERVE_SIZE] -= 1


def put_on_pile(setup: Setup, state: Ints, card: int, top: int, pile: int) -> None:
    """Put down the run from `card` up to `top`."""
    support = state[TOP + pile]
    if support == NO_CARD:
        state[BOTTOM + pile] = card
    state[UNDER + card] = support
    state[TOP + pile] = top
    toggle_key(setup, state, card, support)


def put_home(setup: Setup, state: Ints, card: int) -> None:
    foundation = HEIGHT + suit_of(card)
    while state[foundation] != rank_of(card):
        foundation += 4
    state[foundation] += 1
    state[OUT] -= 1
    state[UNDER + card] = AT_HOME
    toggle_key(setup, state, card, AT_HOME)


def play(setup: Setup, state: Ints, move: int) -> None:
    """Make a legal move, and fill the space that it leaves if the rules do."""
    card, source, target = card_of(move), source_of(move), target_of(move)
    top = card
    if source == TALON:
        take(setup, state, move)
    elif source == RESERVE:
        lift_reserve(state)
    else:
        top = state[TOP + source]
        support = state[UNDER + card]
        state[TOP + source] = support
        toggle_key(setup, state, card, support)
        if support != GROUND and target != HOME:
            state[SHUFFLES] += 1
        if support == GROUND and setup.auto_fill and state[RESERVE_SIZE] > 0:
            filler = state[TOP + RESERVE]
            lift_reserve(state)
            put_on_pile(setup, state, filler, filler, source)
    if target == HOME:
        put_home(setup, state, card)
    else:
        put_on_pile(setup, state, card, top, target)
