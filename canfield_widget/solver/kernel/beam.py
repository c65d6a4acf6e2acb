"""Shortening a line by a beam search over ordinary moves, draws counted.

Level n holds the states reached in n moves, and only the most promising of each are expanded.
The states of the known line always are, so the result is never worse than that line. States
that look short are often lost, so the relaxed game weeds those out where it can.

Nothing here is a proof. A state is dropped without harm when a better one takes its slot.
"""

from typing import NamedTuple

from .forced import safe_move
from .layout import (
    CURSOR,
    GROUND,
    HOME,
    KEY,
    MOVE_BITS,
    MOVE_MASK,
    NO_MOVE,
    OUT,
    PASS,
    RESERVE,
    TALON,
    UNDER,
    Ints,
    Setup,
    card_of,
    copy,
    holds,
    row,
    source_of,
    target_of,
)
from .moves import add_moves, wanted_at_home
from .outlook import moves_left
from .play import play
from .relaxed import refute
from .table import FIRST
from .talon import draws_before

# An offer is a cost above the number of its slot, so that sorting puts the best first.
SLOT_BITS = 32
KNOWN = 0  # the cost of the known line's next state
WON = 1
USUAL_COST = 1 << 20
NO_OFFER = 1 << 62
LEVEL_BITS = 16
BUDGET = 200  # nodes of the relaxed game for each state

# The counters.
NODES = 0  # the states expanded. Node 0 is where the root waits to become node 1.
BEST_OUT = 1  # the fewest cards not home
BEST_NODE = 2
FOLLOWED = 3  # how many of the known line's moves have been offered
SLOTS = 4  # in each level
LAST_LEVEL = 5  # the length of the known line
KNOWN_OUT = 6  # how many cards it leaves out
TURN = 7  # how many rounds came before
COUNTERS = 8


class Beam(NamedTuple):
    """The memory of one beam search. A move leads only so many levels on, so most is reused."""

    counters: Ints
    known: Ints  # the moves of the known line
    offers: Ints  # the slots of the levels to come
    links: Ints  # for each slot, the node and the move that lead to its state
    trail: Ints  # the same for each node
    recent: Ints  # a cache of states, each with the first level that it was offered to
    states: Ints  # those of the latest nodes, after one row of scratch
    moves: Ints
    # The relaxed game, with an empty memo where it is not to be played.
    origin: Ints
    memo: Ints
    stack: Ints


def state_of(setup: Setup, beam: Beam, node: int) -> Ints:
    return beam.states[row(setup, 1 + node % (len(beam.states) // setup.width - 1))]


def is_idle(setup: Setup, state: Ints, move: int, home: int) -> bool:
    """Whether a move takes part of a pile off a card that cannot go home, when it could wait."""
    if not setup.part_moves or source_of(move) >= RESERVE or target_of(move) == HOME:
        return False
    under = state[UNDER + card_of(move)]
    return under != GROUND and not holds(home, under)


def is_new(beam: Beam, key: int, level: int) -> bool:
    slot, word = (key & 0x7FFFFFFF) * len(beam.recent) >> 31, key >> LEVEL_BITS << LEVEL_BITS
    if word <= beam.recent[slot] <= word + level:
        return False
    beam.recent[slot] = word + level
    return True


def offer(setup: Setup, beam: Beam, state: Ints, level: int, move: int, is_known: bool) -> None:
    """Offer the state after a move of the latest node to the level that it belongs to."""
    counters, child = beam.counters, beam.states[row(setup, 0)]
    level += 1 + (draws_before(setup, state, move) if source_of(move) == TALON else 0)
    to_go_home = state[OUT] - int(target_of(move) == HOME) - counters[KNOWN_OUT]
    if level + max(to_go_home, 0) > counters[LAST_LEVEL]:
        return
    copy(state, child)
    play(setup, child, move)
    key = child[KEY] << 31 | child[KEY + 1]
    key ^= (child[PASS] << 8 | child[CURSOR] | counters[TURN] << 16) * 0x9E3779B97
    if is_new(beam, key, level) or is_known:
        slot = level * counters[SLOTS] % len(beam.offers) + ((key >> 31) * counters[SLOTS] >> 31)
        cost = KNOWN if is_known else USUAL_COST + moves_left(setup, child)
        if child[OUT] == 0 and not is_known:
            cost = WON
        if cost << SLOT_BITS < beam.offers[slot]:
            beam.offers[slot] = cost << SLOT_BITS | slot
            beam.links[slot] = counters[NODES] << MOVE_BITS | move


def expand(setup: Setup, beam: Beam, state: Ints, level: int, is_known: bool) -> None:
    """Offer the known line's next move, and a safe move or else all but the far and the idle."""
    counters, moves, end = beam.counters, beam.moves, 0
    if state[OUT] < counters[BEST_OUT]:
        counters[BEST_OUT], counters[BEST_NODE] = state[OUT], counters[NODES]
    if is_known and counters[FOLLOWED] < len(beam.known):
        moves[0], end = beam.known[counters[FOLLOWED]] & MOVE_MASK, 1
        counters[FOLLOWED] += 1
    known_moves, moves[end] = end, safe_move(setup, state)
    if moves[end] != NO_MOVE and source_of(moves[end]) != TALON:
        end += 1
    else:
        end = add_moves(setup, state, FIRST, moves, end)
    home, far_moves = wanted_at_home(setup, state), -setup.weights.talon_moves - counters[TURN]
    for index in range(end):
        far_moves += int(source_of(moves[index]) == TALON)
        if index < known_moves or not (far_moves > 0 or is_idle(setup, state, moves[index], home)):
            offer(setup, beam, state, level, moves[index], index < known_moves)


def expand_level(setup: Setup, beam: Beam, offers: Ints, level: int, width: int) -> None:
    """Expand up to `width` states of a level, whose offers have been sorted."""
    counters = beam.counters
    for index in range(len(offers)):
        if offers[index] == NO_OFFER or width == 0 or counters[BEST_OUT] == 0:
            return
        cost, slot = divmod(offers[index], 1 << SLOT_BITS)
        link = beam.links[slot]
        state = state_of(setup, beam, counters[NODES] + 1)
        copy(state_of(setup, beam, link >> MOVE_BITS), state)
        if level > 0:
            play(setup, state, link & MOVE_MASK)
        if len(beam.memo) > 0:
            is_lost, _ = refute(setup, beam.origin, beam.memo, beam.stack, state, -1, BUDGET)
            if is_lost:
                continue
        width -= 1
        counters[NODES] += 1
        beam.trail[counters[NODES]] = link
        expand(setup, beam, state, level, cost == KNOWN)
