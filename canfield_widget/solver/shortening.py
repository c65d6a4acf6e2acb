"""Running the beam search that makes a line short."""

from __future__ import annotations

from collections.abc import Callable

from ..engine import Position
from .driver import NO_LIMIT, ROOT, unfolded
from .encoding import Prunings, encode, moves_in, setup_for
from .kernel import search
from .kernel.beam import KNOWN, Beam
from .kernel.frontier import MOVE, PARENT, RECORD_WORDS, enqueue, write_line
from .kernel.layout import MOVE_MASK, NO_MOVE
from .machine import Machine

# The beam counts real moves, so it keeps every arrangement of the piles and point of the talon.
BEAM_PRUNINGS = Prunings(twins=False, covering=False)
NO_PRUNINGS = Prunings(twins=False, safe_moves=False, covering=False, relaxation=False)
# A beam can fill up with lost states that look good. So later rounds follow the known line for a
# share of its length, past the hard part, before they widen.
KEPT_SHARES = (0, 0.2, 0.4, 0.65)
RECORDS_FOR_EACH_STATE = 16
TABLE_WORDS_FOR_EACH_STATE = 3


def shortened(
    machine: Machine,
    position: Position,
    steps: list[int],
    max_bytes: int,
    must_stop: Callable[[], bool],
) -> list[int]:
    """A line that sends as many cards home as `steps` in no more moves, or sends more."""
    for kept in KEPT_SHARES:
        steps = _beam(machine, position, steps, kept, max_bytes, must_stop)
    return steps


def _beam(
    machine: Machine,
    position: Position,
    steps: list[int],
    kept: float,
    max_bytes: int,
    must_stop: Callable[[], bool],
) -> list[int]:
    setup = setup_for(position.rules, BEAM_PRUNINGS)
    root = encode(position, setup)
    levels = sum(map(moves_in, steps)) + 1
    state_bytes = 4 * setup.width + 8 * (
        RECORDS_FOR_EACH_STATE * RECORD_WORDS + TABLE_WORDS_FOR_EACH_STATE
    )
    width = min(machine.beam_width // setup.decks, max_bytes // (state_bytes * levels) - 1)
    if width < 1:
        return steps
    states = width * levels + 1
    beam = Beam(
        root=machine.state(root),
        counters=machine.zeros(search.COUNTERS),
        table=machine.zeros(2 * (states * TABLE_WORDS_FOR_EACH_STATE // 2 + 1)),
        records=machine.empty((states * RECORDS_FOR_EACH_STATE + 1) * RECORD_WORDS),
        heaps=machine.zeros(levels),
        states=machine.states(setup, states),
        moves=machine.empty(setup.most_moves),
    )
    record, parent, cost = ROOT, 0, 0
    for step in (NO_MOVE, *steps):
        cost += moves_in(step) if parent else 0
        beam.records[record + PARENT] = parent
        beam.records[record + MOVE] = step & MOVE_MASK
        enqueue(beam.records, beam.heaps, record, cost, KNOWN)
        record, parent = record + RECORD_WORDS, record
    beam.counters[search.RECORDS_END] = record
    beam.counters[search.BEST_OUT] = NO_LIMIT

    packed = machine.packed(position.rules, BEAM_PRUNINGS)
    for cost in range(levels):
        if must_stop():
            return steps
        machine.expand_level(packed, beam, cost, width if cost >= kept * levels else 1)
        if beam.counters[search.BEST_OUT] == 0:
            break
    line = machine.empty(levels)
    length = write_line(beam.records, beam.counters[search.BEST_RECORD], line)
    return unfolded(machine, machine.packed(position.rules, NO_PRUNINGS), root, line[:length])
