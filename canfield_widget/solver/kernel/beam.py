"""Shortening a line by a beam search over ordinary moves, draws counted.

List n holds the states reached in n moves, and only the most promising of each are expanded.
The states of the known line always are, so the result is never worse than that line.
"""

from typing import NamedTuple

from .forced import safe_move
from .frontier import LEFT, MOVE, PARENT, PRIORITY, RECORD_WORDS
from .layout import (
    GROUND,
    HOME,
    MOVE_MASK,
    NO_MOVE,
    OUT,
    RESERVE,
    TALON,
    UNDER,
    Ints,
    Setup,
    card_of,
    clear,
    copy,
    holds,
    row,
    source_of,
    target_of,
)
from .moves import add_moves, wanted_at_home
from .order import cost_of
from .play import play
from .table import COVERED, FIRST, visit
from .talon import draws_before
from .work import BEST_DISTANCE, BEST_RECORD, RECORDS_END, SLOTS_USED

KNOWN = -(1 << 40)  # the priority of a state on the known line
# An expanded record no longer needs its priority, so that field holds the row of its state.
# Row 0 is scratch.
STATE = PRIORITY
NEXT = LEFT  # the next record of its list
BUCKETS = 128


class Beam(NamedTuple):
    """The memory of one beam search. The fields are like those of Work."""

    root: Ints
    counters: Ints
    table: Ints
    records: Ints
    lists: Ints  # the first record of each
    buckets: Ints  # the same, for the list in hand when it has been sorted by priority
    states: Ints
    moves: Ints


def link(records: Ints, lists: Ints, index: int, record: int) -> None:
    records[record + NEXT], lists[index] = lists[index], record


def sort_list(beam: Beam, first: int) -> None:
    """Spread a list over the buckets. The known line comes first, and the worst share the last."""
    records = beam.records
    clear(beam.buckets)
    least, record = -KNOWN, first
    while record != 0:
        if records[record + PRIORITY] != KNOWN:
            least = min(least, records[record + PRIORITY])
        record = records[record + NEXT]
    while first != 0:
        record, first = first, records[first + NEXT]
        bucket = min(max(records[record + PRIORITY] - least + 1, 0), BUCKETS - 1)
        link(records, beam.buckets, bucket, record)


def is_idle(setup: Setup, state: Ints, move: int, home: int) -> bool:
    """Whether a move takes part of a pile off a card that cannot go home, when it could wait."""
    if not setup.part_moves or source_of(move) >= RESERVE or target_of(move) == HOME:
        return False
    under = state[UNDER + card_of(move)]
    return under != GROUND and not holds(home, under)


def offer(setup: Setup, beam: Beam, parent: int, cost: int, move: int) -> None:
    """Queue the state after a move, unless it is too far or there is no room."""
    state, child = beam.states[row(setup, beam.records[parent + STATE])], beam.states[row(setup, 0)]
    cost += 1 + (draws_before(setup, state, move) if source_of(move) == TALON else 0)
    record = beam.counters[RECORDS_END]
    if cost < len(beam.lists) and record + RECORD_WORDS <= len(beam.records):
        beam.counters[RECORDS_END] += RECORD_WORDS
        copy(state, child)
        play(setup, child, move)
        beam.records[record + PARENT] = parent
        beam.records[record + MOVE] = move
        beam.records[record + PRIORITY] = cost_of(setup, setup.weights.short_win, child)
        link(beam.records, beam.lists, cost, record)


def expand_level(setup: Setup, beam: Beam, cost: int, width: int) -> None:
    """Expand up to `width` new states that take `cost` moves to reach."""
    counters, records = beam.counters, beam.records
    sort_list(beam, beam.lists[cost])
    bucket = 0
    while bucket < BUCKETS and width > 0 and counters[BEST_DISTANCE] > 0:
        record = beam.buckets[bucket]
        if record == 0:
            bucket += 1
            continue
        beam.buckets[bucket] = records[record + NEXT]
        state = beam.states[row(setup, counters[SLOTS_USED] + 1)]
        if records[record + PARENT] == 0:
            copy(beam.root, state)
        else:
            copy(beam.states[row(setup, records[records[record + PARENT] + STATE])], state)
            play(setup, state, records[record + MOVE] & MOVE_MASK)
        is_known = visit(setup, beam.table, state, is_skimming=False) <= COVERED
        if is_known and records[record + PRIORITY] != KNOWN:
            continue
        width -= 1
        counters[SLOTS_USED] += 1
        records[record + STATE] = counters[SLOTS_USED]
        if state[OUT] < counters[BEST_DISTANCE]:
            counters[BEST_DISTANCE], counters[BEST_RECORD] = state[OUT], record
        move = safe_move(setup, state)
        if move != NO_MOVE and source_of(move) != TALON:
            offer(setup, beam, record, cost, move)
        else:
            home = wanted_at_home(setup, state)
            for index in range(add_moves(setup, state, FIRST, beam.moves, 0)):
                if not is_idle(setup, state, beam.moves[index], home):
                    offer(setup, beam, record, cost, beam.moves[index])
