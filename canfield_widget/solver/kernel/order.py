"""Which moves and states look best. These are guesses: they order the search and never cut it."""

from .layout import (
    BOTTOM,
    CURSOR,
    GROUND,
    HOME,
    KIND,
    MOVE_BITS,
    NO_CARD,
    OUT,
    PASS,
    RESERVE,
    RESERVE_SIZE,
    TALON,
    TALON_SIZE,
    TOP,
    UNDER,
    Ints,
    Setup,
    card_of,
    cursor_of,
    pass_of,
    rank_of,
    source_of,
    target_of,
)


def distance(setup: Setup, state: Ints) -> int:
    """Roughly how many moves, in tenths, are still needed."""
    return 10 * state[OUT] + setup.w[0] * state[RESERVE_SIZE] + setup.w[1] * state[TALON_SIZE]


def score_moves(setup: Setup, state: Ints, moves: Ints) -> None:
    """Put a score above each move, so that the greatest is the one to try first."""
    w = setup.w
    waiting = 0
    if state[RESERVE_SIZE] > 0:
        waiting = 1 << (state[TOP + RESERVE] & KIND)
    for pile in range(setup.piles):
        if state[TOP + pile] != NO_CARD:
            waiting |= 1 << (state[BOTTOM + pile] & KIND)
    for index in range(len(moves)):
        move = moves[index]
        card, source, target = card_of(move), source_of(move), target_of(move)
        if source == RESERVE:
            score = w[2] if target == HOME else w[3]
        elif source == TALON:
            if target == HOME:
                score = w[4]
            else:
                score = w[5] + w[14] * rank_of(card) // 4
                if setup.accepts[card & KIND] & waiting:
                    score += w[6]
                if state[TOP + target] == NO_CARD:
                    score += w[7]
            if setup.endless:
                score += w[8] * cursor_of(move) // 8
            else:
                delay = (
                    (pass_of(move) - state[PASS]) * state[TALON_SIZE]
                    + cursor_of(move)
                    - state[CURSOR]
                )
                score -= w[9] * delay // 4
        elif state[UNDER + card] == GROUND:
            score = w[10] if target == HOME else w[11]
        elif target == HOME:
            score = w[12]
        else:
            score = w[13]
        moves[index] = move | (score + 100000) << MOVE_BITS


def moves_to_go(setup: Setup, state: Ints) -> int:
    """Roughly how many moves, in tenths, are still needed."""
    return 10 * state[OUT] + setup.w[20] * state[RESERVE_SIZE] + setup.w[21] * state[TALON_SIZE]
