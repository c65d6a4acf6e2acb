"""Shortening a line by a beam search over ordinary moves, draws counted.

Heap n holds the states reached in n moves, and only the most promising of each are expanded.
The states of the known line always are, so the result is never worse than that line.
"""

from typing import NamedTuple

from .forced import safe_move
from .frontier import MOVE, PARENT, PRIORITY, RECORD_WORDS, dequeue, enqueue
from .layout import MOVE_MASK, NO_MOVE, OUT, TALON, Ints, Setup, copy, row, source_of
from .moves import add_moves
from .order import cost_of
from .play import play
from .search import BEST_DISTANCE, BEST_RECORD, RECORDS_END, SLOTS_USED
from .table import COVERED, FIRST, visit
from .talon import draws_before

KNOWN = -(1 << 40)  # the priority of a state on the known line
# Once a record is expanded, its priority gives way to the row of its state. Row 0 is scratch.
STATE = PRIORITY


class Beam(NamedTuple):
    """The memory of one beam search. The fields are like those of search.Work."""

    root: Ints
    counters: Ints
    table: Ints
    records: Ints
    heaps: Ints
    states: Ints
    moves: Ints


def offer(setup: Setup, beam: Beam, parent: int, cost: int, move: int) -> None:
    """Queue the state after a move, unless it is too far or there is no room."""
    state, child = beam.states[row(setup, beam.records[parent + STATE])], beam.states[row(setup, 0)]
    cost += 1 + (draws_before(setup, state, move) if source_of(move) == TALON else 0)
    record = beam.counters[RECORDS_END]
    if cost < len(beam.heaps) and record + RECORD_WORDS <= len(beam.records):
        beam.counters[RECORDS_END] += RECORD_WORDS
        copy(state, child)
        play(setup, child, move)
        beam.records[record + PARENT] = parent
        beam.records[record + MOVE] = move
        priority = cost_of(setup, setup.weights.short_win, child)
        enqueue(beam.records, beam.heaps, record, cost, priority)


def expand_level(setup: Setup, beam: Beam, cost: int, width: int) -> None:
    """Expand up to `width` new states that take `cost` moves to reach."""
    counters, records = beam.counters, beam.records
    while beam.heaps[cost] != 0 and width > 0 and counters[BEST_DISTANCE] > 0:
        record = dequeue(records, beam.heaps, cost)
        state = beam.states[row(setup, counters[SLOTS_USED] + 1)]
        if records[record + PARENT] == 0:
            copy(beam.root, state)
        else:
            copy(beam.states[row(setup, records[records[record + PARENT] + STATE])], state)
            play(setup, state, records[record + MOVE] & MOVE_MASK)
        if visit(setup, beam.table, state) <= COVERED and records[record + PRIORITY] != KNOWN:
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
            for index in range(add_moves(setup, state, FIRST, beam.moves, 0)):
                offer(setup, beam, record, cost, beam.moves[index])
