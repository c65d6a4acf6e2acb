"""Turning the search's moves into ordinary ones."""

from .forced import forced_move
from .layout import (
    MOVE_BITS,
    MOVE_MASK,
    NO_MOVE,
    RESERVE,
    TALON,
    TOP,
    UNDER,
    Ints,
    Setup,
    card_of,
    source_of,
)
from .play import play
from .talon import draws_before
from .twins import preparation


def run_length(state: Ints, move: int) -> int:
    length = 1
    if source_of(move) < RESERVE:
        card = state[TOP + source_of(move)]
        while card != card_of(move):
            card = state[UNDER + card]
            length += 1
    return length


def unfold(setup: Setup, state: Ints, line: Ints, steps: Ints) -> int:
    """Play a line, writing each ordinary move; return their number, even if they did not fit.

    Above each move goes a note: the draws before it if it is from the talon, else its cards.
    """
    count = 0
    for index in range(len(line)):
        move = line[index] & MOVE_MASK
        if move == NO_MOVE:
            move = forced_move(setup, state)
        while move != NO_MOVE:
            first = preparation(setup, state, move)
            step = move if first == NO_MOVE else first
            from_talon = source_of(step) == TALON
            note = draws_before(setup, state, step) if from_talon else run_length(state, step)
            if count < len(steps):
                steps[count] = step | note << MOVE_BITS
            count += 1
            play(setup, state, step)
            if first == NO_MOVE:
                move = forced_move(setup, state)
    return count
