"""Listing the moves of a state. Spaces are all alike, so only the first is ever a target."""

from .layout import (
    BOTTOM,
    COPY,
    CURSOR,
    GROUND,
    HEIGHT,
    HOME,
    KIND,
    KINDS,
    NO_CARD,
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
    drawn_to,
    holds,
    kind_of,
    move_of,
    source_of,
    with_target,
)
from .play import first_space, fits
from .talon import covers, draw_size
from .twins import destination, pile_of


def wanted_at_home(setup: Setup, state: Ints) -> int:
    kinds = 0
    for foundation in range(4 * setup.decks):
        height = state[HEIGHT + foundation]
        if height < 13:
            kinds |= 1 << kind_of(foundation & 3, height)
    return kinds


def wanted_on_piles(setup: Setup, state: Ints) -> int:
    kinds = 0
    for pile in range(setup.piles):
        top = state[TOP + pile]
        if top != NO_CARD:
            kinds |= setup.accepts[top & KIND]
    return kinds


def add_builds(setup: Setup, state: Ints, move: int, space: int, moves: Ints, end: int) -> int:
    """Add a move, which has no target yet, once for each place in the tableau that takes it."""
    card, source = card_of(move), source_of(move)
    for pile in range(setup.piles):
        if pile != source and fits(setup, state, card, pile):
            moves[end] = with_target(move, pile)
            end += 1
            if setup.twins:
                return end
    if space >= 0:
        moves[end] = with_target(move, space)
        end += 1
    return end


def add_pile_moves(setup: Setup, state: Ints, home: int, space: int, moves: Ints, end: int) -> int:
    """Add the moves from the tableau, just as the rules have them."""
    builds = wanted_on_piles(setup, state)
    if not setup.any_fills_space and state[RESERVE_SIZE] == 0:
        space = -1
    for pile in range(setup.piles):
        card = top = state[TOP + pile]
        if top != NO_CARD and holds(home, top):
            moves[end] = move_of(top, pile, HOME)
            end += 1
        while card != NO_CARD:
            under = state[UNDER + card]
            is_whole = under == GROUND
            is_allowed = (setup.top_moves and card == top) or (setup.whole_moves and is_whole)
            if (is_allowed or setup.part_moves) and (space >= 0 or holds(builds, card)):
                spare = -1 if is_whole else space
                end = add_builds(setup, state, move_of(card, pile, 0), spare, moves, end)
            card = under if is_whole or setup.part_moves else state[BOTTOM + pile]
    return end


def add_twin_moves(setup: Setup, state: Ints, home: int, space: int, moves: Ints, end: int) -> int:
    """Add the moves from the tableau that matter when twins are interchangeable."""
    builds = wanted_on_piles(setup, state)
    for pile in range(setup.piles):
        bottom = state[BOTTOM + pile]
        if state[TOP + pile] != NO_CARD and holds(builds, bottom):
            target = destination(setup, state, bottom, pile)
            if target >= 0:
                moves[end] = move_of(bottom, pile, target)
                end += 1
    for foundation in range(4 * setup.decks):
        kind = kind_of(foundation & 3, min(state[HEIGHT + foundation], 12))
        if not holds(home, kind):
            continue
        home ^= 1 << kind
        # A card can be freed by way of a space or an uncovered twin. If nothing may be built on
        # it, it is free already.
        if space >= 0 or setup.accepts[kind] & ~builds == 0:
            for card in range(kind, COPY * setup.decks, COPY):
                if state[UNDER + card] <= GROUND:
                    moves[end] = move_of(card, pile_of(setup, state, card), HOME)
                    end += 1
    return end


def add_talon_moves(
    setup: Setup, state: Ints, home: int, space: int, rival: int, moves: Ints, end: int
) -> int:
    """Add the moves of each card that draws can reach, except those that `rival` also has.

    Passes after the next add nothing once the size of a draw is steady.
    """
    size, now = state[TALON_SIZE], state[PASS]
    builds = KINDS if space >= 0 else wanted_on_piles(setup, state)
    rounds = max(now + 1, setup.steady_pass) + 1
    if not setup.endless:
        rounds = min(rounds, setup.last_pass + 1)
    for turn in range(now, rounds):
        step = draw_size(setup, turn)
        pass_index = min(turn, setup.last_pass)
        start = state[CURSOR] if turn == now else 0
        for reach in range(start if start > 0 else step, size + step, step):
            cursor = min(reach, size)
            card = state[setup.talon + cursor - 1]
            if not holds(home | builds, card):
                continue
            is_repeat = turn > now >= setup.steady_pass and (
                cursor == size or (cursor >= state[CURSOR] and state[CURSOR] % step == 0)
            )
            if is_repeat or (
                rival >= 0 and covers(setup, size, rival >> 8, rival & 255, pass_index, cursor)
            ):
                continue
            move = drawn_to(move_of(card, TALON, 0), pass_index, cursor)
            if holds(home, card):
                moves[end] = with_target(move, HOME)
                end += 1
            if holds(builds, card):
                end = add_builds(setup, state, move, space, moves, end)
    return end


def add_moves(setup: Setup, state: Ints, rival: int, moves: Ints, end: int) -> int:
    """Write the moves of a state from moves[end] on, and return the new end.

    `rival` is the talon point of an earlier state with the same cards, or -1.
    """
    home, space = wanted_at_home(setup, state), first_space(setup, state)
    if state[RESERVE_SIZE] > 0:
        card = state[TOP + RESERVE]
        if holds(home, card):
            moves[end] = move_of(card, RESERVE, HOME)
            end += 1
        end = add_builds(setup, state, move_of(card, RESERVE, 0), space, moves, end)
    if setup.twins:
        end = add_twin_moves(setup, state, home, space, moves, end)
    else:
        end = add_pile_moves(setup, state, home, space, moves, end)
    return add_talon_moves(setup, state, home, space, rival, moves, end)
