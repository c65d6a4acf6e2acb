"""The exhaustive search: short depth-first dives from the states of a frontier.

Each state is entered once, and none is forgotten while it has a move untried, so an empty
frontier proves that there is no win.
"""

from typing import NamedTuple

from .forced import advance
from .frontier import MOVE, PARENT, RECORD_WORDS, dequeue, enqueue, next_level, write_line
from .layout import MOVE_MASK, OUT, RESERVE_SIZE, TALON_SIZE, Ints, Setup, copy, row
from .moves import add_moves
from .order import cost_of, score_moves
from .relaxed import refute
from .table import COVERED, FIRST, visit

DIVE_DEPTH = 256
DIVE_STATES = DIVE_DEPTH + 64  # that a dive can enter: its depth, and any weights' patience
DIVE_BUDGET = 2000  # nodes, with those of the relaxed game
RELAXED_SHARE = 12  # nodes of the relaxed game for each real one

# Counters.
NODES = 0
SLOTS_USED = 1
RECORDS_END = 2
LEVEL = 3
BEST_OUT = 4
BEST_RECORD = 5
RELAXED_NODES = 6
COUNTERS = 7

# Why `search` returned.
PAUSED = 0
WON = 1
LOST = 2
NEEDS_ROOM = 3


class Work(NamedTuple):
    """The memory of one search."""

    root: Ints
    counters: Ints
    table: Ints
    records: Ints
    heaps: Ints
    line: Ints  # room for one move for each record
    # The dive, by depth.
    states: Ints
    path: Ints  # the record of the state, or 0 while it has none
    made: Ints  # the move that led to it
    ends: Ints  # where its untried moves end
    starts: Ints
    moves: Ints
    # The relaxed game, which is not played while the memo is empty.
    origin: Ints
    memo: Ints
    stack: Ints


def record_path(work: Work, depth: int) -> int:
    """Make sure that the dive has records down to a depth, and return the deepest."""
    for at in range(1, depth + 1):
        if work.path[at] == 0:
            record = work.counters[RECORDS_END]
            work.counters[RECORDS_END] += RECORD_WORDS
            work.records[record + PARENT] = work.path[at - 1]
            work.records[record + MOVE] = work.made[at]
            work.path[at] = record
    return work.path[depth]


def take_best(moves: Ints) -> int:
    """Return the greatest move, having put the last in its place."""
    best = 0
    for index in range(1, len(moves)):
        if moves[index] > moves[best]:
            best = index
    move = moves[best]
    moves[best] = moves[len(moves) - 1]
    return move & MOVE_MASK


def is_refuted(setup: Setup, work: Work, state: Ints, limit: int) -> bool:
    """Whether the relaxed game shows a state to be lost. Past its share, it only recalls."""
    counters = work.counters
    if len(work.memo) == 0 or state[RESERVE_SIZE] == 0:
        return False
    has_share = counters[RELAXED_NODES] <= RELAXED_SHARE * counters[SLOTS_USED]
    budget = limit - counters[NODES] if has_share else 0
    is_lost, nodes = refute(setup, work.origin, work.memo, work.stack, state, budget)
    counters[NODES] += nodes
    counters[RELAXED_NODES] += nodes
    return is_lost


def enter(setup: Setup, work: Work, depth: int, rival: int, limit: int) -> None:
    """Note the state at a depth if it is the best yet, and list its moves."""
    state = work.states[row(setup, depth)]
    if state[OUT] < work.counters[BEST_OUT]:
        work.counters[BEST_OUT] = state[OUT]
        work.counters[BEST_RECORD] = record_path(work, depth)
    start = end = work.ends[depth - 1] if depth > 0 else 0
    if not is_refuted(setup, work, state, limit):
        end = add_moves(setup, state, rival, work.moves, start)
        score_moves(setup, state, work.moves[start:end])
    work.starts[depth], work.ends[depth] = start, end


def resume(setup: Setup, work: Work, record: int, limit: int) -> None:
    """Start a dive at a record. Moves that were tried before now end at once in the table."""
    state = work.states[row(setup, 0)]
    copy(work.root, state)
    for index in range(write_line(work.records, record, work.line)):
        advance(setup, state, work.line[index])
    work.path[0] = record
    enter(setup, work, 0, FIRST, limit)


def dive(setup: Setup, work: Work, limit: int) -> int:
    """Search depth first until too many dead ends are met, and return the depth reached."""
    counters = work.counters
    depth = dead_ends = 0
    while 0 <= depth < DIVE_DEPTH and counters[NODES] < limit and counters[BEST_OUT] > 0:
        if work.ends[depth] == work.starts[depth]:
            depth -= 1
            dead_ends += 1
            if dead_ends == setup.weights.patience:
                break
            continue
        if work.ends[depth] + setup.most_moves > len(work.moves):
            break
        move = take_best(work.moves[work.starts[depth] : work.ends[depth]])
        work.ends[depth] -= 1
        state = work.states[row(setup, depth + 1)]
        copy(work.states[row(setup, depth)], state)
        advance(setup, state, move)
        rival = visit(setup, work.table, state)
        if rival != COVERED:
            counters[NODES] += 1
            counters[SLOTS_USED] += 1
            depth += 1
            work.path[depth], work.made[depth] = 0, move
            enter(setup, work, depth, rival, limit)
    return depth


def suspend(setup: Setup, work: Work, deepest: int) -> None:
    """Queue the states of a dive that have moves untried, by how many cards are yet to come out."""
    if deepest >= 0:
        record_path(work, deepest)
    for depth in range(deepest + 1):
        if work.ends[depth] > work.starts[depth]:
            state = work.states[row(setup, depth)]
            level = state[RESERVE_SIZE] + state[TALON_SIZE]
            cost = cost_of(setup, setup.weights.any_win, state)
            enqueue(work.records, work.heaps, work.path[depth], level, cost)


def table_is_full(work: Work) -> bool:
    """Whether another dive could fill more than two slots in three."""
    return (work.counters[SLOTS_USED] + DIVE_STATES) * 3 > len(work.table)


def records_are_full(work: Work) -> bool:
    return work.counters[RECORDS_END] + DIVE_STATES * RECORD_WORDS > len(work.records)


def search(setup: Setup, work: Work, pause: int, limit: int) -> int:
    """Dive until the outcome is known, memory is short, or `pause` nodes have been searched.

    `limit` is the most nodes allowed. Where the pauses fall does not affect the search.
    """
    counters = work.counters
    while counters[BEST_OUT] > 0:
        level = next_level(work.heaps, counters[LEVEL])
        if level < 0:
            return LOST
        if counters[NODES] >= pause:
            return PAUSED
        if table_is_full(work) or records_are_full(work):
            return NEEDS_ROOM
        counters[LEVEL] = level
        dive_limit = min(limit, counters[NODES] + DIVE_BUDGET)
        resume(setup, work, dequeue(work.records, work.heaps, level), dive_limit)
        suspend(setup, work, dive(setup, work, dive_limit))
    return WON
