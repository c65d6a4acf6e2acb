"""One dive: a short depth-first search from a waiting state, which leaves others waiting."""

from .deadlines import is_overdue, write_notes
from .forced import advance
from .frontier import enqueue, write_line
from .layout import (
    MOVE_MASK,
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
from .table import COVERED, FIRST, MET, look_ahead, visit
from .work import (
    BEST_DISTANCE,
    BEST_RECORD,
    COVERED_BEFORE,
    DIVE_DEPTH,
    HEAD_CARDS,
    LONG_AFTER,
    LOST_RELAXED,
    MEMO_WORDS,
    MET_BEFORE,
    NEXT_HEAD_AT,
    NO_MOVES,
    NO_NEW_MOVES,
    NODES,
    OPENED,
    RELAX_AFTER,
    RELAXED_NODES,
    RESERVE_GOAL,
    RESUMED,
    ROOTS_DONE,
    SKIMMING,
    SLOTS_USED,
    STAGE,
    STATES,
    Work,
    is_lane,
    record_path,
    write_log,
)

HEAD_STEP = 3  # cards
EASY_SHARE = 4  # relaxed nodes for each state, below which the head may grow
FIRST_MEMO_WORDS = 1 << 12
DEADLINE_WORDS = 1 << 19
CACHED_WORDS = 1 << 16  # a table of this size stays in the processor's cache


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
    is_due = is_too_easy and counters[STATES] >= counters[NEXT_HEAD_AT]
    needs_head = is_due or counters[HEAD_CARDS] == 0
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


def has_dead_waste(setup: Setup, work: Work, state: Ints) -> bool:
    """Whether a long search's state is past its deadline. No rules have the relaxed game too."""
    counters = work.counters
    if (
        not setup.deadlines
        or counters[STATES] < counters[LONG_AFTER]
        or counters[RESERVE_GOAL] >= 0
    ):
        return False
    if counters[MEMO_WORDS] == 0:
        counters[MEMO_WORDS] = min(DEADLINE_WORDS, len(work.memo))
        clear(work.memo[: counters[MEMO_WORDS]])
        write_notes(setup, work.roots[row(setup, counters[ROOTS_DONE])], work.stack)
    return is_overdue(setup, work.stack, work.memo[: counters[MEMO_WORDS]], state)


def enter(setup: Setup, work: Work, depth: int, rival: int, limit: int) -> int:
    """Note the state at a depth if it is the best yet, list its moves, and say how that went."""
    state, goal = work.states[row(setup, depth)], work.counters[RESERVE_GOAL]
    distance = state[OUT] if goal < 0 else state[RESERVE_SIZE] - goal
    if distance < work.counters[BEST_DISTANCE]:
        work.counters[BEST_DISTANCE] = distance
        work.counters[BEST_RECORD] = record_path(work, depth)
    start = work.ends[depth - 1] if depth > 0 else 0
    work.starts[depth] = work.ends[depth] = start
    if is_refuted(setup, work, state, limit) or has_dead_waste(setup, work, state):
        return LOST_RELAXED
    end = work.ends[depth] = add_moves(setup, state, rival, work.moves, start)
    table = work.shared if is_lane(work) else work.table
    if len(table) > CACHED_WORDS:
        look_ahead(setup, table, state, work.moves[start:end], work.counters[STAGE] == SKIMMING)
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
    is_long = counters[STATES] >= counters[LONG_AFTER]
    patience = setup.weights.long_patience if is_long else setup.weights.patience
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
        rival = visit(setup, work.shared, work.table, state, counters[STAGE] == SKIMMING)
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
            cost = cost_of(setup, state) + setup.weights.shortfall * out
            cost -= setup.weights.regret * best_score(untried) >> 4
            level = state[RESERVE_SIZE] + state[TALON_SIZE]
            enqueue(work.records, work.heaps, work.path[depth], level, cost)
