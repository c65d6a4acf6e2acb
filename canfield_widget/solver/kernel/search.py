"""The exhaustive search: short depth-first dives from the states of a frontier.

Each state is entered once, and none is forgotten while it has a move untried, so an empty
frontier proves that there is no win.

Where twins.py does not apply, many states differ only in how the piles are arranged or in which
twin lies where, and a win is seldom open to only one of them. So a long search *skims*: it enters
only the first of them that it meets. That may miss a win, so running out of states then proves
nothing, and the search starts again without skimming. With one pass, a long search also takes
turns with the sweep in sweep.py. A longer one still goes on in the two lanes of ../lanes.py.
"""

from .dive import dive, suspend
from .frontier import MOVE, PARENT, RECORD_WORDS, ROOT, dequeue, enqueue, next_level
from .layout import (
    NO_MOVE,
    Ints,
    Setup,
    clear,
)
from .outline import GOING, NO_WIN
from .work import (
    BEST_DISTANCE,
    BEST_RECORD,
    EARLIER_NODES,
    FINISHED,
    LANE_NODES,
    LEVEL,
    LONG_AFTER,
    LOST,
    NEEDS_ROOM,
    NODES,
    OPENING,
    PAIR_DUE,
    PAUSED,
    PROVING,
    RECORDS_END,
    ROOT_COUNTERS,
    ROOTS_DONE,
    ROOTS_STARTED,
    SKIMMING,
    SLOTS_USED,
    STAGE,
    STATES,
    SWEEP,
    SWEEP_DUE,
    SWEPT,
    UNDECIDED,
    WON,
    Work,
    is_lane,
    is_paired,
    records_are_full,
    table_is_full,
)

DIVE_BUDGET = 2000  # nodes, with those of the relaxed game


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
    is_behind = counters[SWEPT] <= setup.weights.sweep_share * counters[STATES]
    return setup.sweeping and counters[SWEEP] == GOING and is_behind


def search_root(setup: Setup, work: Work, pause: int, limit: int) -> int:
    """Dive until the outcome is known, the caller must act, or `pause` nodes have been searched."""
    counters = work.counters
    while counters[BEST_DISTANCE] > 0:
        level = next_level(work.heaps, counters[LEVEL])
        if level < 0 and counters[STAGE] == SKIMMING and not is_lane(work):
            counters[STAGE] = PROVING
            queue_root(work)
            continue
        if level < 0 or counters[SWEEP] == NO_WIN:
            return LOST
        if counters[NODES] >= limit:
            return UNDECIDED
        if counters[NODES] >= pause:
            return PAUSED
        if not is_lane(work):
            if table_is_full(work) or records_are_full(work):
                return NEEDS_ROOM
            is_long = counters[STATES] >= counters[LONG_AFTER]
            if is_long and setup.skimming and counters[STAGE] == OPENING:
                counters[STAGE] = SKIMMING
            if is_paired(work) and counters[NODES] + 2 * LANE_NODES <= limit:
                return PAIR_DUE
            if is_long and is_sweep_due(setup, counters):
                return SWEEP_DUE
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
    while counters[ROOTS_DONE] < len(work.outcomes):
        if counters[ROOTS_STARTED] == counters[ROOTS_DONE]:
            start(setup, work)
        outcome = search_root(setup, work, pause - counters[EARLIER_NODES], limit)
        if outcome >= PAUSED:
            return outcome
        work.outcomes[counters[ROOTS_DONE]] = outcome
        counters[ROOTS_DONE] += 1
    return FINISHED
