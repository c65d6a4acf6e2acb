"""The memory of the search: its counters, its arrays and its log."""

from typing import NamedTuple

from .frontier import MOVE, PARENT, RECORD_WORDS
from .layout import MOVE_BITS, Ints

DIVE_DEPTH = 256
MOST_PATIENCE = 256  # dead ends in one dive
DIVE_STATES = DIVE_DEPTH + MOST_PATIENCE  # the most that a dive can enter
LANE_NODES = 8000  # in one round

# The counters of the search from one root, which start at 0.
NODES = 0  # states, with those of the relaxed game and a share of the outlines
STATES = 1
SLOTS_USED = 2
RECORDS_END = 3
LEVEL = 4
BEST_DISTANCE = 5  # from the goal
BEST_RECORD = 6
STAGE = 7
SWEEP = 8  # its outcome so far
SWEPT = 9  # outlines
RELAXED_NODES = 10
MEMO_WORDS = 11  # how much of the memo is in use
LOG_END = 12
HEAD_CARDS = 13
NEXT_HEAD_AT = 14  # states
ROOT_COUNTERS = 15
# The counters of all the roots.
ROOTS_STARTED = 15
ROOTS_DONE = 16
EARLIER_NODES = 17
RESERVE_GOAL = 18  # the goal is a reserve of this size, or a win if it is negative
RELAX_AFTER = 19  # the nodes to search before the relaxed game is first played
LONG_AFTER = 20  # the states after which a search is long, and skims and sweeps where it may
PAIR_AFTER = 21  # the states after which it may go on in two lanes
COUNTERS = 22

# The stages of the search from one root.
OPENING = 0
SKIMMING = 1
PROVING = 2

# The outcome of a root, or why `search` returned.
WON = 0
LOST = 1
UNDECIDED = 2
PAUSED = 3
NEEDS_ROOM = 4
SWEEP_DUE = 5
PAIR_DUE = 6
FINISHED = 7

# What the log says of a state. An entry is the state's depth, then its move and one of these.
RESUMED = 0  # it lies on the way back to a state that was waiting
OPENED = 1
NO_MOVES = 2
NO_NEW_MOVES = 3  # a state with the same cards has tried all that it could
MET_BEFORE = 4
COVERED_BEFORE = 5
LOST_RELAXED = 6  # or past its deadline, in a search that is longer than any that is shown


class Work(NamedTuple):
    """The memory of a search from each of several roots in turn."""

    roots: Ints
    outcomes: Ints  # one for each root
    counters: Ints
    table: Ints
    shared: Ints  # in a lane, the table of the whole search; otherwise empty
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
    # The relaxed game. The deadlines use the memo too, and keep their notes in the stack.
    origin: Ints
    memo: Ints
    stack: Ints


def is_paired(work: Work) -> bool:
    return work.counters[STATES] >= work.counters[PAIR_AFTER]


def is_lane(work: Work) -> bool:
    return len(work.shared) > 0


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
            work.counters[RECORDS_END] += RECORD_WORDS * (2 if is_lane(work) else 1)
            work.records[record + PARENT] = work.path[at - 1]
            work.records[record + MOVE] = work.made[at]
            work.path[at] = record
    return work.path[depth]


def states_to_come(work: Work) -> int:
    """The most that the next dive can enter, or the next round of two lanes."""
    return 2 * (LANE_NODES + 1) if is_paired(work) else DIVE_STATES


def table_is_full(work: Work) -> bool:
    """Whether those could fill more than two slots in three."""
    return (work.counters[SLOTS_USED] + states_to_come(work)) * 3 > len(work.table)


def records_are_full(work: Work) -> bool:
    return work.counters[RECORDS_END] + states_to_come(work) * RECORD_WORDS > len(work.records)
