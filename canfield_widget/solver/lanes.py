"""A long search goes on in two lanes, on two cores, with the same result as on one.

For one round, each lane takes part of the frontier and a number of nodes. It reads the table as it
stood when the round began, and writes to a small one of its own, so neither lane's work depends on
how far the other has got. Then all is joined into one search again.

A state that both lanes meet in a round is entered twice. None is left out, and a lane drops a state
only for one that was entered earlier, so an empty frontier still proves a loss.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial

from . import memory
from .kernel import work as kernel
from .kernel.frontier import RECORD_WORDS
from .kernel.layout import Setup
from .kernel.outline import GOING, Sweep
from .kernel.work import LANE_NODES, Work
from .runtime.backend import Backend

TABLE_WORDS = 6 * LANE_NODES
# The counters that both lanes add to.
TOTALS = [kernel.NODES, kernel.STATES, kernel.SLOTS_USED, kernel.RELAXED_NODES, kernel.SWEPT]
# Those that describe a lane's own memo of the relaxed game.
MEMO = [kernel.MEMO_WORDS, kernel.HEAD_CARDS, kernel.NEXT_HEAD_AT]


def side_by_side(first: Callable[[], object], second: Callable[[], object]) -> None:
    thread = threading.Thread(target=second, name="canfield-solver-lane")
    try:
        thread.start()
    except RuntimeError:  # Pyodide has no threads
        first(), second()
        return
    try:
        first()
    finally:
        thread.join()


class Lanes:
    """The two lanes of a search from one root. The second may sweep instead of searching."""

    def __init__(self, setup: Setup, work: Work) -> None:
        second = self._second = memory.new_work(setup.width, setup.most_moves, len(work.memo))
        used = slice(work.counters[kernel.MEMO_WORDS])
        second.counters[:], second.origin[:] = work.counters, work.origin
        second.memo[used], second.stack[:] = work.memo[used], work.stack
        self._tables = [memory.empty(TABLE_WORDS) for _ in range(2)]
        self._lanes: list[Work] = []
        self._sweep: Sweep | None = None
        self._limit = 0

    @property
    def words(self) -> int:
        return sum(map(len, (*self._second, *self._tables)))

    def part(self, backend: Backend, work: Work, sweep: Sweep | None) -> None:
        """Begin a round."""
        self._sweep, self._limit = sweep, int(work.counters[kernel.NODES]) + LANE_NODES
        if len(self._second.line) < len(work.line):
            self._second = self._second._replace(line=memory.empty(len(work.line)))
        self._lanes = []
        for own, table in zip((work, self._second), self._tables, strict=True):
            counters = memory.words(work.counters)
            counters[MEMO] = memory.words(own.counters)[MEMO]
            counters[kernel.RECORDS_END] += RECORD_WORDS * len(self._lanes)  # they take turns
            table.fill(0)
            shared = {"roots": work.roots, "records": work.records, "shared": work.table}
            lane = own._replace(counters=counters, table=table, outcomes=memory.empty(1), **shared)
            self._lanes.append(lane)
        backend.regroup(work.records, work.heaps, self._second.heaps, sweep is None)

    def advance(self, backend: Backend, setup: Setup) -> bool:
        """Go on with the round for one stride, and return whether it is over."""
        jobs: list[Callable[[], object]] = [
            partial(backend.search, setup, lane, backend.stride, self._limit)
            for lane in self._lanes
        ]
        second = self._lanes[1]
        if self._sweep:
            nodes = min(backend.stride, self._limit - second.counters[kernel.NODES])
            jobs[1] = partial(
                backend.take_turn, setup, self._sweep, second.counters, second.roots, nodes
            )
        side_by_side(*jobs)
        return all(map(self._is_done, self._lanes))

    def _is_done(self, lane: Work) -> bool:
        counters = lane.counters
        if self._sweep and lane is self._lanes[1]:
            return counters[kernel.NODES] >= self._limit or counters[kernel.SWEEP] != GOING
        return bool(counters[kernel.ROOTS_DONE])

    def join(self, backend: Backend, work: Work) -> None:
        """End the round, whether or not it is over."""
        backend.regroup(work.records, work.heaps, self._second.heaps, False)
        for lane in self._lanes:
            backend.transfer(lane.table, work.table)
        counters, first, second = map(
            memory.words, (each.counters for each in (work, *self._lanes))
        )
        first[TOTALS] += second[TOTALS] - counters[TOTALS]
        first[kernel.SWEEP], first[kernel.ROOTS_DONE] = second[kernel.SWEEP], 0
        first[kernel.RECORDS_END] = max(first[kernel.RECORDS_END], second[kernel.RECORDS_END])
        if second[kernel.BEST_DISTANCE] < first[kernel.BEST_DISTANCE]:
            best = [kernel.BEST_DISTANCE, kernel.BEST_RECORD]
            first[best] = second[best]
        work.counters[:], self._second.counters[:] = first, second
        self._lanes = []
