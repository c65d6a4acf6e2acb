"""Which moves and states look best. These are guesses: they order the search and never cut it."""

from .layout import (
    BOTTOM,
    CURSOR,
    GROUND,
    HEIGHT,
    HOME,
    KIND,
    MOVE_BITS,
    NO_CARD,
    OUT,
    PASS,
    RESERVE,
    RESERVE_SIZE,
    SHUFFLES,
    TALON,
    TALON_SIZE,
    TOP,
    UNDER,
    Ints,
    Setup,
    card_of,
    cursor_of,
    holds,
    pass_of,
    rank_of,
    source_of,
    suit_of,
    target_of,
)
from .moves import wanted_at_home

_NEUTRAL = 1 << 20  # keeps scores positive


def cards_drawn(setup: Setup, state: Ints, move: int) -> int:
    """How far into the talon a move reaches."""
    turns = pass_of(move) - state[PASS]
    # An early card is best while the reserve lasts. After that, the next keeps the line short.
    if setup.endless and state[RESERVE_SIZE] == 0 and cursor_of(move) < state[CURSOR]:
        turns = 2
    return turns * state[TALON_SIZE] + cursor_of(move) - (0 if setup.endless else state[CURSOR])


def score_of(setup: Setup, state: Ints, move: int, waiting: int) -> int:
    weights = setup.weights
    card, source, target = card_of(move), source_of(move), target_of(move)
    is_home = target == HOME
    if source == RESERVE:
        score = weights.reserve_home if is_home else weights.reserve_build
    elif source == TALON:
        score = weights.talon_home if is_home else weights.talon_build
        score -= weights.delay * cards_drawn(setup, state, move) >> 3
        if not is_home and setup.accepts[card & KIND] & waiting:
            score += weights.opening
    elif state[UNDER + card] == GROUND:
        score = weights.bottom_home if is_home else weights.bottom_build
    elif is_home:
        score = weights.pile_home
    else:
        is_freeing = holds(wanted_at_home(setup, state), state[UNDER + card])
        score = weights.freeing_shuffle if is_freeing else weights.shuffle
    if is_home:
        return score
    if state[TOP + target] == NO_CARD:
        return score + weights.into_space
    return score + (weights.onto_base if rank_of(card) == 12 else 0)


def score_moves(setup: Setup, state: Ints, moves: Ints) -> None:
    """Put a score above each move, so that the greatest is the one to try first."""
    waiting = 1 << (state[TOP + RESERVE] & KIND) if state[RESERVE_SIZE] > 0 else 0
    for pile in range(setup.piles):
        if state[TOP + pile] != NO_CARD:
            waiting |= 1 << (state[BOTTOM + pile] & KIND)
    for index in range(len(moves)):
        moves[index] |= (_NEUTRAL + score_of(setup, state, moves[index], waiting)) << MOVE_BITS


def pile_cost(setup: Setup, state: Ints, pile: int) -> int:
    weights = setup.weights
    card = state[TOP + pile]
    cost = weights.pile + weights.top_rank * rank_of(card)
    cost += weights.bottom_rank * rank_of(state[BOTTOM + pile])
    above = 0
    while card != GROUND:
        if above > 0 and rank_of(card) == 0:
            cost += weights.covered_base + weights.card_above_base * above
        card = state[UNDER + card]
        above += 1
    return cost


def talon_cost(setup: Setup, state: Ints) -> int:
    weights = setup.weights
    cost = weights.talon_card * state[TALON_SIZE]
    if setup.endless:
        return cost
    to_draw = (setup.last_pass + 1 - state[PASS]) * state[TALON_SIZE] - state[CURSOR]
    below = 0
    for index in range(state[CURSOR] if state[PASS] == setup.last_pass else 0):
        card = state[setup.talon + index]
        cost += weights.last_waste_card
        if below & setup.lowest[14 * suit_of(card) + rank_of(card)]:
            cost += weights.blocking_card
        below |= 1 << (card & KIND)
    return cost - (weights.card_to_draw * to_draw >> 2)


def cost_of(setup: Setup, state: Ints) -> int:
    """How far a state looks from any win."""
    weights = setup.weights
    cost = 10 * state[OUT] + weights.reserve_card * state[RESERVE_SIZE] + talon_cost(setup, state)
    for pile in range(setup.piles):
        if state[TOP + pile] != NO_CARD:
            cost += pile_cost(setup, state, pile)
    for foundation in range(4 * setup.decks):
        lacking = 13 - state[HEIGHT + foundation]
        cost += weights.lag * lacking * lacking >> 4
    return cost + weights.past_shuffle * state[SHUFFLES]


def moves_to_go(setup: Setup, state: Ints) -> int:
    """How far a state looks from the shortest win, in tenths of a move."""
    moves = 10 * state[OUT] + 16 * state[RESERVE_SIZE] + 5 * state[TALON_SIZE]
    if not setup.endless and state[PASS] == setup.last_pass:
        moves += 10 * state[CURSOR]
    return moves + 2 * state[SHUFFLES]
