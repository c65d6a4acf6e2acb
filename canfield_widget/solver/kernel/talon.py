"""The stock and waste as one row of cards, the talon, with a cursor between them.

Draws are not moves. A draw changes nothing but the cursor, and only a move from the waste
depends on the cursor, so every draw can wait until just before such a move. A move therefore
takes any card that draws alone can bring to the top. This holds under all rules.
"""

from .layout import (
    CURSOR,
    PASS,
    TALON_SIZE,
    Ints,
    Setup,
    cursor_of,
    pass_of,
)


def draw_size(setup: Setup, pass_index: int) -> int:
    return setup.draws[min(pass_index, setup.steady_pass)]


def after_draw(setup: Setup, size: int, pass_index: int, cursor: int) -> tuple[int, int]:
    """The pass and the cursor after one draw or turn-over."""
    if cursor == size:
        return min(pass_index + 1, setup.last_pass), 0
    return pass_index, min(cursor + draw_size(setup, pass_index), size)


def covers(setup: Setup, size: int, pass_a: int, cursor_a: int, pass_b: int, cursor_b: int) -> bool:
    """Whether every line of play open at point b of a talon is also open at point a.

    It is when draws lead from a to b, or to b's cursor on an earlier pass after which the
    size of a draw no longer changes: the same play then follows, with passes to spare.
    """
    if pass_a > pass_b:
        return False
    step = draw_size(setup, pass_b)
    turns_over = pass_a < pass_b or (setup.endless and pass_a == setup.last_pass)
    if turns_over and (cursor_b == size or cursor_b % step == 0):
        return True
    if cursor_a > cursor_b or (pass_a < pass_b and pass_a < setup.steady_pass):
        return False
    return cursor_b == size or (cursor_b - cursor_a) % step == 0


def draws_before(setup: Setup, state: Ints, move: int) -> int:
    """How many draws, turn-overs included, bring the card of a move to the top of the waste."""
    size, goal = state[TALON_SIZE], cursor_of(move)
    pass_index, cursor = state[PASS], state[CURSOR]
    draws = 0
    while cursor != goal or pass_index != pass_of(move):
        pass_index, cursor = after_draw(setup, size, pass_index, cursor)
        draws += 1
    return draws


def take(setup: Setup, state: Ints, move: int) -> None:
    """Draw to the card of a move, and lift it from the waste."""
    cursor = cursor_of(move) - 1
    state[TALON_SIZE] -= 1
    rest = state[setup.talon + cursor : setup.talon + state[TALON_SIZE] + 1]
    for index in range(len(rest) - 1):
        rest[index] = rest[index + 1]
    state[CURSOR] = cursor
    state[PASS] = pass_of(move)
