"""The exhaustive search: short depth-first dives from the states of a frontier.

Each state is entered once, and none is forgotten while it has a move untried, so an empty
frontier proves that there is no win.

Where twins.py does not apply, the same cards can be arranged in many ways, and a win is seldom open
to only one of them. So a long search *skims*: it enters only the first arrangement that it meets.
That may miss a win, so running out of states then proves nothing, and the search starts again
without skimming.
"""

from .forced import advance
from .frontier import MOVE, PARENT, RECORD_WORDS, ROOT, dequeue, enqueue, next_level, write_line
from .layout import (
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
from .outline import GOING, NO_WIN
from .relaxed import refute, write_origin
from .table import COVERED, FIRST, MET, visit
from .work import (
    BEST_DISTANCE,
    BEST_RECORD,
    COVERED_BEFORE,
    DIVE_DEPTH,
    EARLIER_NODES,
    FINISHED,
    HEAD_CARDS,
    LEVEL,
    LONG_AFTER,
    LOST,
    LOST_RELAXED,
    MEMO_WORDS,
    MET_BEFORE,
    MISSES_LEFT,
    MOST_PATIENCE,
    NEEDS_ROOM,
    NEXT_HEAD_AT,
    NO_MOVES,
    NO_NEW_MOVES,
    NODES,
    OPENED,
    OPENING,
    PAUSED,
    PROVING,
    RECORDS_END,
    RELAX_AFTER,
    RELAXED_NODES,
    RESERVE_GOAL,
    RESUMED,
    ROOT_COUNTERS,
    ROOTS_DONE,
    ROOTS_STARTED,
    SKIMMING,
    SLOTS_USED,
    STAGE,
    STATES,
    SWEEP,
    SWEEP_DUE,
    SWEPT_NODES,
    UNDECIDED,
    WON,
    Work,
    record_path,
    records_are_full,
    table_is_full,
    write_log,
)

DIVE_BUDGET = 2000  # nodes, with those of the relaxed game
HEAD_STEP = 3  # cards
EASY_SHARE = 4  # relaxed nodes for each state, below which the head may grow
FIRST_MEMO_WORDS = 1 << 12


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
    is_too_easy = counters[RELAXED_NODES] <= EASY_SHARE * counters[STATES]
    needs_head = is_too_easy and counters[STATES] >= counters[NEXT_HEAD_AT]
    needs_memo = counters[MEMO_WORDS] < min(8 * counters[RELAXED_NODES] + 1, len(work.memo))
    if needs_head:
        counters[HEAD_CARDS] += HEAD_STEP
        counters[NEXT_HEAD_AT] = max(4 * counters[STATES], setup.weights.longer_head_at)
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
    has_share = counters[RELAXED_NODES] <= share * counters[STATES]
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
    # Going back to a waiting state takes time, and helps only to find a win.
    patience = MOST_PATIENCE if counters[STAGE] == PROVING else setup.weights.patience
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
            if depth < 0 or dead_ends == patience:
                return depth
            continue
        if work.ends[depth] + setup.most_moves > len(work.moves):
            return depth
        move = take_best(work.moves[work.starts[depth] : work.ends[depth]])
        work.ends[depth] -= 1
        state = work.states[row(setup, depth + 1)]
        copy(work.states[row(setup, depth)], state)
        advance(setup, state, move)
        rival = visit(setup, work.table, state, counters[STAGE] == SKIMMING)
        if rival <= COVERED:
            write_log(work, above + depth + 1, move, MET_BEFORE if rival == MET else COVERED_BEFORE)
        else:
            counters[NODES] += 1
            counters[STATES] += 1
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


def queue_root(work: Work) -> None:
    """Forget which states have been met, and begin at the root."""
    clear(work.table)
    clear(work.heaps)
    work.counters[SLOTS_USED] = 0
    enqueue(work.records, work.heaps, ROOT, 0, 0)


def start(setup: Setup, work: Work) -> None:
    """Forget the last root, and queue the next."""
    counters = work.counters
    counters[EARLIER_NODES] += counters[NODES]
    counters[ROOTS_STARTED] += 1
    clear(counters[:ROOT_COUNTERS])
    work.records[ROOT + PARENT], work.records[ROOT + MOVE] = 0, NO_MOVE
    queue_root(work)
    counters[RECORDS_END], counters[BEST_RECORD] = ROOT + RECORD_WORDS, ROOT
    counters[BEST_DISTANCE] = setup.width  # more than any state's


def is_sweep_due(setup: Setup, counters: Ints) -> bool:
    is_behind = counters[SWEPT_NODES] <= setup.weights.sweep_share * counters[STATES]
    return setup.sweeping and counters[SWEEP] == GOING and is_behind


def search_root(setup: Setup, work: Work, pause: int, limit: int) -> int:
    """Dive until the outcome is known, the caller must act, or `pause` nodes have been searched."""
    counters = work.counters
    while counters[BEST_DISTANCE] > 0:
        level = next_level(work.heaps, counters[LEVEL])
        if level < 0 and counters[STAGE] == SKIMMING:
            counters[STAGE] = PROVING
            queue_root(work)
            continue
        if level < 0 or counters[SWEEP] == NO_WIN:
            return LOST
        if counters[NODES] >= limit:
            return UNDECIDED
        if counters[NODES] >= pause:
            return PAUSED
        if table_is_full(work) or records_are_full(work):
            return NEEDS_ROOM
        if counters[STATES] >= counters[LONG_AFTER]:
            if is_sweep_due(setup, counters):
                return SWEEP_DUE
            if setup.skimming and counters[STAGE] == OPENING:
                counters[STAGE] = SKIMMING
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
