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
from .weights import Costs

_NEUTRAL = 1 << 20  # keeps scores positive


def cards_drawn(setup: Setup, state: Ints, move: int) -> int:
    """How far into the talon a move reaches."""
    turns = pass_of(move) - state[PASS]
    # An early card is best while the reserve lasts. After that, the next keeps the line short.
    if setup.endless and state[RESERVE_SIZE] == 0 and cursor_of(move) < state[CURSOR]:
        turns = 2
    return turns * state[TALON_SIZE] + cursor_of(move) - (0 if setup.endless else state[CURSOR])


def score_of(setup: Setup, state: Ints, move: int, waiting: int) -> int:
    scores = setup.weights.scores
    card, source, target = card_of(move), source_of(move), target_of(move)
    is_home = target == HOME
    if source == RESERVE:
        score = scores.reserve_home if is_home else scores.reserve_build
    elif source == TALON:
        score = scores.talon_home if is_home else scores.talon_build
        score -= scores.delay * cards_drawn(setup, state, move) >> 3
        if not is_home and setup.accepts[card & KIND] & waiting:
            score += scores.opening
    elif state[UNDER + card] == GROUND:
        score = scores.bottom_home if is_home else scores.bottom_build
    elif is_home:
        score = scores.pile_home
    else:
        is_freeing = holds(wanted_at_home(setup, state), state[UNDER + card])
        score = scores.freeing_shuffle if is_freeing else scores.shuffle
    if is_home:
        return score
    if state[TOP + target] == NO_CARD:
        return score + scores.into_space
    return score + (scores.onto_base if rank_of(card) == 12 else 0)


def score_moves(setup: Setup, state: Ints, moves: Ints) -> None:
    """Put a score above each move, so that the greatest is the one to try first."""
    waiting = 1 << (state[TOP + RESERVE] & KIND) if state[RESERVE_SIZE] > 0 else 0
    for pile in range(setup.piles):
        if state[TOP + pile] != NO_CARD:
            waiting |= 1 << (state[BOTTOM + pile] & KIND)
    for index in range(len(moves)):
        score = score_of(setup, state, moves[index], waiting)
        moves[index] |= (_NEUTRAL + score) << MOVE_BITS


def best_score(moves: Ints) -> int:
    best = 0
    for index in range(len(moves)):
        best = max(best, moves[index])
    return (best >> MOVE_BITS) - _NEUTRAL


def pile_cost(costs: Costs, state: Ints, pile: int) -> int:
    card = state[TOP + pile]
    cost = costs.pile + costs.top_rank * rank_of(card)
    cost += costs.bottom_rank * rank_of(state[BOTTOM + pile])
    above = 0
    while card != GROUND:
        if above > 0 and rank_of(card) == 0:
            cost += costs.covered_base + costs.card_above_base * above
        card = state[UNDER + card]
        above += 1
    return cost


def talon_cost(setup: Setup, costs: Costs, state: Ints) -> int:
    size = state[TALON_SIZE]
    turns_left = 0 if setup.endless else setup.last_pass - state[PASS]
    to_draw = (turns_left + 1) * size - state[CURSOR]
    stranded = 0 if setup.endless or turns_left > 0 else state[CURSOR]
    cost = costs.talon_card * size + costs.last_waste_card * stranded
    below = 0
    for index in range(stranded):
        card = state[setup.talon + index]
        if below & setup.lowest[14 * suit_of(card) + rank_of(card)]:
            cost += costs.blocking_card
        below |= 1 << (card & KIND)
    return cost - (costs.card_to_draw * to_draw >> 2)


def cost_of(setup: Setup, state: Ints) -> int:
    """How far a state looks from a win."""
    costs = setup.weights.any_win
    cost = 10 * state[OUT] + costs.reserve_card * state[RESERVE_SIZE]
    for pile in range(setup.piles):
        if state[TOP + pile] != NO_CARD:
            cost += pile_cost(costs, state, pile)
    for foundation in range(4 * setup.decks):
        lacking = 13 - state[HEIGHT + foundation]
        cost += costs.lag * lacking * lacking >> 4
    return cost + talon_cost(setup, costs, state) + costs.past_shuffle * state[SHUFFLES]
