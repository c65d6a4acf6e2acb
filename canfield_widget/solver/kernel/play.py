"""Making one ordinary move."""

from .layout import (
    AT_BOTTOM,
    AT_HOME,
    BOTTOM,
    COPY,
    GROUND,
    HEIGHT,
    HOME,
    IN_RESERVE,
    KEY_WORDS,
    KIND,
    NO_CARD,
    ON_FOUNDATION,
    OUT,
    OUT_OF_TALON,
    PLACES,
    RESERVE,
    RESERVE_SIZE,
    SHUFFLES,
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


def place_on(support: int) -> int:
    return AT_BOTTOM if support == GROUND else suit_of(support) + 4 * (support // COPY)


def change_key(setup: Setup, state: Ints, card: int, place: int, sign: int) -> None:
    """Add to the fingerprints, or take out of them, the fact that a card is in a place."""
    at = (card * PLACES + place) * KEY_WORDS
    for word in range(KEY_WORDS):
        state[word] = state[word] + sign * setup.fingerprints[at + word] & 0x7FFFFFFF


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
    change_key(setup, state, card, place_on(support), 1)


def put_home(setup: Setup, state: Ints, card: int) -> None:
    foundation = HEIGHT + suit_of(card)
    while state[foundation] != rank_of(card):
        foundation += 4
    state[foundation] += 1
    state[OUT] -= 1
    state[UNDER + card] = AT_HOME
    change_key(setup, state, card, ON_FOUNDATION, 1)


def play(setup: Setup, state: Ints, move: int) -> None:
    """Make a legal move, and fill the space that it leaves if the rules do."""
    card, source, target = card_of(move), source_of(move), target_of(move)
    top = card
    if source == TALON:
        take(setup, state, move)
        change_key(setup, state, card, OUT_OF_TALON, 1)
    elif source == RESERVE:
        lift_reserve(state)
    else:
        top = state[TOP + source]
        support = state[UNDER + card]
        state[TOP + source] = support
        change_key(setup, state, card, place_on(support), -1)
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
