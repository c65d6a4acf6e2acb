"""The exhaustive search: short depth-first dives from the states of a frontier.

Each state is entered once, and none is forgotten while it has a move untried, so an empty
frontier proves that there is no win.
"""

from typing import NamedTuple

from .forced import advance
from .frontier import MOVE, PARENT, RECORD_WORDS, ROOT, dequeue, enqueue, next_level, write_line
from .layout import (
    MOVE_BITS,
    MOVE_MASK,
    NO_MOVE,
    OUT,
    RESERVE_SIZE,
    TALON_SIZE,
    Ints,
    Setup,
    clear,
    copy,
    row,
)
from .moves import add_moves
from .order import best_score, cost_of, score_moves
from .relaxed import refute, write_origin
from .table import COVERED, FIRST, MET, visit

DIVE_DEPTH = 256
DIVE_STATES = DIVE_DEPTH + 64  # the most that a dive can enter: its depth plus its dead ends
DIVE_BUDGET = 2000  # nodes, with those of the relaxed game
HEAD_STEP = 3  # cards
EASY_SHARE = 4  # relaxed nodes for each state, below which the head may grow
FIRST_MEMO_WORDS = 1 << 12

# The counters of the search from one root, which start at 0.
NODES = 0
SLOTS_USED = 1
RECORDS_END = 2
LEVEL = 3
BEST_DISTANCE = 4  # from the goal
BEST_RECORD = 5
RELAXED_NODES = 6
MEMO_WORDS = 7  # how much of the memo is in use
LOG_END = 8
HEAD_CARDS = 9
NEXT_HEAD_AT = 10  # states
ROOT_COUNTERS = 11
# The counters of all the roots.
ROOTS_STARTED = 11
ROOTS_DONE = 12
EARLIER_NODES = 13
MISSES_LEFT = 14  # the search ends once this many more roots have not been won
RESERVE_GOAL = 15  # the goal is a reserve of this size, or a win if it is negative
RELAX_AFTER = 16  # the nodes to search before the relaxed game is first played
COUNTERS = 17

# The outcome of a root, or why `search` returned.
WON = 0
LOST = 1
UNDECIDED = 2
PAUSED = 3
NEEDS_ROOM = 4
FINISHED = 5

# What the log says of a state. An entry is the state's depth, then its move and one of these.
RESUMED = 0  # it lies on the way back to a state that was waiting
OPENED = 1
NO_MOVES = 2
NO_NEW_MOVES = 3  # a state with the same cards has tried all that it could
MET_BEFORE = 4
COVERED_BEFORE = 5
LOST_RELAXED = 6


class Work(NamedTuple):
    """The memory of a search from each of several roots in turn."""

    roots: Ints
    outcomes: Ints  # one for each root
    counters: Ints
    table: Ints
    records: Ints
    heaps: Ints
    line: Ints  # room for one move for each record
    log: Ints  # empty unless the search is being watched
    # The dive, by depth.
    states: Ints
    path: Ints  # the record of the state, or 0 while it has none
    made: Ints  # the move that led to it
    ends: Ints  # where its untried moves end
    starts: Ints
    moves: Ints
    # The relaxed game.
    origin: Ints
    memo: Ints
    stack: Ints


def write_log(work: Work, depth: int, move: int, event: int) -> None:
    end = work.counters[LOG_END]
    if end < len(work.log):
        work.log[end], work.log[end + 1] = depth, move | event << MOVE_BITS
        work.counters[LOG_END] = end + 2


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
    """Take out the move with the best score. The last move fills the gap that it leaves."""
    best = 0
    for index in range(1, len(moves)):
        if moves[index] > moves[best]:
            best = index
    move = moves[best]
    moves[best] = moves[len(moves) - 1]
    return move & MOVE_MASK


def adjust_relaxed_game(setup: Setup, work: Work) -> None:
    """Start the relaxed game afresh if it should have a longer head or a larger memo.

    A longer head proves more and costs more, so it is taken only when the real search is growing
    and the relaxed one is not. A small memo spares a small search from clearing a large one.
    """
    counters = work.counters
    is_too_easy = counters[RELAXED_NODES] <= EASY_SHARE * counters[SLOTS_USED]
    needs_head = is_too_easy and counters[SLOTS_USED] >= counters[NEXT_HEAD_AT]
    needs_memo = counters[MEMO_WORDS] < min(8 * counters[RELAXED_NODES] + 1, len(work.memo))
    if needs_head:
        counters[HEAD_CARDS] += HEAD_STEP
        counters[NEXT_HEAD_AT] = max(4 * counters[SLOTS_USED], setup.weights.longer_head_at)
        root = work.roots[row(setup, counters[ROOTS_DONE])]
        write_origin(setup, root, counters[HEAD_CARDS], work.origin)
    if needs_memo:
        counters[MEMO_WORDS] = min(max(4 * counters[MEMO_WORDS], FIRST_MEMO_WORDS), len(work.memo))
    if needs_head or needs_memo:
        clear(work.memo[: counters[MEMO_WORDS]])


def is_refuted(setup: Setup, work: Work, state: Ints, limit: int) -> bool:
    """Whether the relaxed game shows a state to be lost. Past its share, it only recalls."""
    counters, share = work.counters, setup.weights.relaxed_share
    if not setup.relaxation or share == 0 or counters[NODES] < counters[RELAX_AFTER]:
        return False
    adjust_relaxed_game(setup, work)
    has_share = counters[RELAXED_NODES] <= share * counters[SLOTS_USED]
    budget = limit - counters[NODES] if has_share else 0
    memo, goal = work.memo[: counters[MEMO_WORDS]], counters[RESERVE_GOAL]
    is_lost, nodes = refute(setup, work.origin, memo, work.stack, state, goal, budget)
    counters[NODES] += nodes
    counters[RELAXED_NODES] += nodes
    return is_lost


def enter(setup: Setup, work: Work, depth: int, rival: int, limit: int) -> int:
    """Note the state at a depth if it is the best yet, list its moves, and say how that went."""
    state, goal = work.states[row(setup, depth)], work.counters[RESERVE_GOAL]
    distance = state[OUT] if goal < 0 else state[RESERVE_SIZE] - goal
    if distance < work.counters[BEST_DISTANCE]:
        work.counters[BEST_DISTANCE] = distance
        work.counters[BEST_RECORD] = record_path(work, depth)
    start = work.ends[depth - 1] if depth > 0 else 0
    work.starts[depth] = work.ends[depth] = start
    if is_refuted(setup, work, state, limit):
        return LOST_RELAXED
    end = work.ends[depth] = add_moves(setup, state, rival, work.moves, start)
    score_moves(setup, state, work.moves[start:end])
    return OPENED if end > start else NO_MOVES if rival == FIRST else NO_NEW_MOVES


def resume(setup: Setup, work: Work, record: int) -> int:
    """Set up a dive at a record, and return the number of moves that lead to it."""
    state = work.states[row(setup, 0)]
    copy(work.roots[row(setup, work.counters[ROOTS_DONE])], state)
    length = write_line(work.records, record, work.line)
    for index in range(length):
        advance(setup, state, work.line[index])
        write_log(work, index, work.line[index], RESUMED)
    work.path[0], work.made[0] = record, work.line[length - 1]
    return length - 1


def dive(setup: Setup, work: Work, record: int, limit: int) -> int:
    """Search depth first until too many dead ends are met, and return the depth reached.

    Moves that an earlier dive tried from the same record end at once in the table.
    """
    counters = work.counters
    above = resume(setup, work, record)
    depth = dead_ends = 0
    rival, is_new = FIRST, True
    while True:
        if is_new:
            write_log(
                work, above + depth, work.made[depth], enter(setup, work, depth, rival, limit)
            )
            is_new = False
        if depth == DIVE_DEPTH or counters[NODES] >= limit or counters[BEST_DISTANCE] <= 0:
            return depth
        if work.ends[depth] == work.starts[depth]:
            depth -= 1
            dead_ends += 1
            if depth < 0 or dead_ends == setup.weights.patience:
                return depth
            continue
        if work.ends[depth] + setup.most_moves > len(work.moves):
            return depth
        move = take_best(work.moves[work.starts[depth] : work.ends[depth]])
        work.ends[depth] -= 1
        state = work.states[row(setup, depth + 1)]
        copy(work.states[row(setup, depth)], state)
        advance(setup, state, move)
        rival = visit(setup, work.table, state)
        if rival <= COVERED:
            write_log(work, above + depth + 1, move, MET_BEFORE if rival == MET else COVERED_BEFORE)
        else:
            counters[NODES] += 1
            counters[SLOTS_USED] += 1
            depth += 1
            work.path[depth], work.made[depth], is_new = 0, move, True


def suspend(setup: Setup, work: Work, deepest: int) -> None:
    """Queue the states of a dive that have moves untried, by how many cards are yet to come out."""
    if deepest < 0 or work.counters[BEST_DISTANCE] <= 0:
        return
    record_path(work, deepest)
    out = work.states[row(setup, deepest)][OUT]
    for depth in range(deepest + 1):
        untried = work.moves[work.starts[depth] : work.ends[depth]]
        if len(untried) > 0:
            state = work.states[row(setup, depth)]
            cost = cost_of(setup, setup.weights.any_win, state) + setup.weights.shortfall * out
            cost -= setup.weights.regret * best_score(untried) >> 4
            level = state[RESERVE_SIZE] + state[TALON_SIZE]
            enqueue(work.records, work.heaps, work.path[depth], level, cost)


def table_is_full(work: Work) -> bool:
    """Whether another dive could fill more than two slots in three."""
    return (work.counters[SLOTS_USED] + DIVE_STATES) * 3 > len(work.table)


def records_are_full(work: Work) -> bool:
    return work.counters[RECORDS_END] + DIVE_STATES * RECORD_WORDS > len(work.records)


def start(setup: Setup, work: Work) -> None:
    """Forget the last root, and queue the next."""
    counters = work.counters
    counters[EARLIER_NODES] += counters[NODES]
    counters[ROOTS_STARTED] += 1
    clear(counters[:ROOT_COUNTERS])
    clear(work.table)
    clear(work.heaps)
    work.records[ROOT + PARENT], work.records[ROOT + MOVE] = 0, NO_MOVE
    enqueue(work.records, work.heaps, ROOT, 0, 0)
    counters[RECORDS_END], counters[BEST_RECORD] = ROOT + RECORD_WORDS, ROOT
    counters[BEST_DISTANCE] = setup.width  # more than any state's


def search_root(setup: Setup, work: Work, pause: int, limit: int) -> int:
    """Dive until the outcome is known, memory is short, or `pause` nodes have been searched."""
    counters = work.counters
    while counters[BEST_DISTANCE] > 0:
        level = next_level(work.heaps, counters[LEVEL])
        if level < 0:
            return LOST
        if counters[NODES] >= limit:
            return UNDECIDED
        if counters[NODES] >= pause:
            return PAUSED
        if table_is_full(work) or records_are_full(work):
            return NEEDS_ROOM
        counters[LEVEL] = level
        record = dequeue(work.records, work.heaps, level)
        suspend(setup, work, dive(setup, work, record, min(limit, counters[NODES] + DIVE_BUDGET)))
    return WON


def search(setup: Setup, work: Work, stride: int, limit: int) -> int:
    """Go on through the roots for about `stride` nodes, giving each root `limit` at most.

    Where the pauses fall does not affect the search.
    """
    counters = work.counters
    pause = counters[EARLIER_NODES] + counters[NODES] + stride
    while counters[ROOTS_DONE] < len(work.outcomes) and counters[MISSES_LEFT] > 0:
        if counters[ROOTS_STARTED] == counters[ROOTS_DONE]:
            start(setup, work)
        outcome = search_root(setup, work, pause - counters[EARLIER_NODES], limit)
        if outcome >= PAUSED:
            return outcome
        work.outcomes[counters[ROOTS_DONE]] = outcome
        counters[ROOTS_DONE] += 1
        counters[MISSES_LEFT] -= outcome != WON
    return FINISHED
