"""Running the search within limits of time, nodes and memory."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, Self

from ..engine import Position, Rules
from . import memory
from .encoding import Prunings, encode, setup_for
from .kernel import work as kernel
from .kernel.frontier import MOVE, PARENT, RECORD_WORDS
from .kernel.layout import Ints, Setup
from .kernel.outline import Sweep
from .kernel.search import is_sweep_due
from .kernel.weights import Weights
from .kernel.work import Work
from .lanes import Lanes
from .runtime.backend import Backend
from .runtime.loading import available_backend
from .slices import Sliced
from .solution import Verdict

NO_LIMIT = 1 << 62
DEFAULT_BYTES = 512 << 20
MOST_MEMO_WORDS = 1 << 22
MOST_OUTLINES = 1 << 22
SMALL_SEARCH = 100_000  # nodes
RELAX_AFTER = 150  # nodes; easy deals are won sooner without the relaxed game
LONG_AFTER = 6000  # states; more than `Solution.search` shows, so that its comments stay true
PAIR_AFTER = 20_000  # states
SWEEP_TURN = 500  # nodes
ALL_PRUNINGS = Prunings()
VERDICTS: dict[int, Verdict] = {
    kernel.WON: "winnable",
    kernel.LOST: "unwinnable",
    kernel.UNDECIDED: "unknown",
}

# Allocating takes longer than a small search does, so the last search leaves its first memory here.
_spare: dict[tuple[int, int, int], Work] = {}


@cache
def _for_a_small_search(prunings: Prunings) -> Prunings:
    """Moving single cards exactly proves far more, at a cost that only a long search repays."""
    return prunings._replace(exact_singles=False)


class Search:
    """A search from one root, or from several in turn. Use it in a `with` statement.

    The kernel runs in short strides, with the GIL released.
    """

    def __init__(
        self, rules: Rules, prunings: Prunings = ALL_PRUNINGS, max_bytes: int = DEFAULT_BYTES
    ) -> None:
        self.setup = setup = setup_for(rules, prunings)
        self.max_words = max_bytes // 8
        has_memo = setup.relaxation or setup.deadlines
        memo_words = min(self.max_words // 16, MOST_MEMO_WORDS) if has_memo else 0
        self._shape = (setup.width, setup.most_moves, memo_words)
        spare = _spare.pop(self._shape, None)
        self._first = self.work = memory.new_work(*self._shape) if spare is None else spare
        self._rules, self._all_prunings = rules, prunings
        self._prunings = _for_a_small_search(prunings)
        self._sweep: Sweep | None = None
        self._lanes: Lanes | None = None
        self.weights: Weights | None = None  # others than the fitted ones, to try them

    @classmethod
    def of(
        cls, position: Position, prunings: Prunings = ALL_PRUNINGS, max_bytes: int = DEFAULT_BYTES
    ) -> Self:
        """A search from one position."""
        made = cls(position.rules, prunings, max_bytes)
        made.begin(memory.state(encode(position, made.setup)))
        return made

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        _spare.clear()
        if self._first.counters[kernel.NODES] < SMALL_SEARCH:  # a large one has filled the memo
            _spare[self._shape] = self._first

    def begin(self, roots: Ints) -> None:
        """Start on new roots."""
        outcomes = memory.empty(len(roots) // self.setup.width)
        self.work = Work(roots, outcomes, *self._first[2:])
        self.counters = memory.view(self.work.counters)
        self._first.counters.fill(0)  # type: ignore[attr-defined]
        self.counters[kernel.RESERVE_GOAL] = -1
        self.counters[kernel.RELAX_AFTER] = RELAX_AFTER
        self.counters[kernel.LONG_AFTER] = LONG_AFTER
        # In Canfield itself the relaxed game does most of the work, and each lane would repeat it.
        is_relaxed = self.setup.relaxation and self.setup.endless and self.setup.whole_moves
        may_pair = len(outcomes) == 1 and not is_relaxed
        self.counters[kernel.PAIR_AFTER] = PAIR_AFTER if may_pair else NO_LIMIT
        self._lanes = None

    def use_all_prunings(self) -> None:
        """There is no way back, as the memo may then hold losses that the looser game wins."""
        self._prunings = self._all_prunings

    def aim_for_reserve_of(self, size: int) -> None:
        """Count it as a win when the reserve is down to `size` cards."""
        self.counters[kernel.RESERVE_GOAL] = size

    def keep_log(self, entries: int) -> None:
        """Have the kernel write down each state that it meets, up to so many."""
        self.work = self.work._replace(log=memory.empty(2 * entries))

    @property
    def log(self) -> list[int]:
        return list(memory.view(self.work.log)[: self.counters[kernel.LOG_END]])

    @property
    def is_log_full(self) -> bool:
        return bool(self.counters[kernel.LOG_END] == len(self.work.log))

    @property
    def distance(self) -> int:
        """How many cards the best line leaves out of the goal."""
        distance: int = self.counters[kernel.BEST_DISTANCE]
        return distance

    @property
    def states(self) -> int:
        """How many states of the real game have been entered from the latest root."""
        states: int = self.counters[kernel.STATES]
        return states

    def packed(self, backend: Backend) -> Setup:
        return backend.packed(self._rules, self._prunings, self.weights)

    @property
    def nodes(self) -> int:
        nodes: int = self.counters[kernel.EARLIER_NODES] + self.counters[kernel.NODES]
        return nodes

    @property
    def verdicts(self) -> list[Verdict]:
        """One for each root that is done with."""
        done = memory.view(self.work.outcomes)[: self.counters[kernel.ROOTS_DONE]]
        return [VERDICTS[outcome] for outcome in done]

    @property
    def verdict(self) -> Verdict:
        return (self.verdicts or ["unknown"])[0]

    def advance(self, backend: Backend, max_nodes: int) -> int:
        """Search for one stride, and return why the kernel paused."""
        setup = self.packed(backend)
        outcome = backend.search(setup, self.work, backend.stride, max_nodes)
        if outcome != kernel.SWEEP_DUE:
            return outcome
        nodes = min(SWEEP_TURN, max_nodes - self.counters[kernel.NODES])
        backend.take_turn(setup, self._made_sweep(), self.work.counters, self.work.roots, nodes)
        return kernel.PAUSED

    def _made_sweep(self) -> Sweep:
        self._sweep = self._sweep or memory.new_sweep(min(self.max_words // 16, MOST_OUTLINES))
        return self._sweep

    def _round_in_two_lanes(self, backend: Backend, must_stop: Callable[[], bool]) -> Sliced[None]:
        self.use_all_prunings()
        lanes = self._lanes = self._lanes or Lanes(self.setup, self.work)
        is_sweeping = is_sweep_due(self.setup, self.counters)
        lanes.part(backend, self.work, self._made_sweep() if is_sweeping else None)
        while not (lanes.advance(backend, self.packed(backend)) or must_stop()):
            yield
            backend = yield from available_backend()
        lanes.join(backend, self.work)

    def run(self, max_nodes: int, must_stop: Callable[[], bool] = bool) -> Sliced[None]:
        """Give each root `max_nodes`. Being stopped or short of memory ends the whole run."""
        while True:
            backend = yield from available_backend()
            outcome = self.advance(backend, max_nodes)
            if outcome == kernel.PAIR_DUE:
                yield from self._round_in_two_lanes(backend, must_stop)
            if outcome == kernel.FINISHED or must_stop():
                return
            yield
            if outcome == kernel.NEEDS_ROOM and not (yield from self._grow(backend, must_stop)):
                return

    def best_steps(self, backend: Backend) -> list[int]:
        """The line that came nearest to the goal, in a search from one position."""
        line = line_to(self.work.records, self.counters[kernel.BEST_RECORD])
        return unfolded(backend, self.packed(backend), self.work.roots, line)

    def _grow(self, backend: Backend, must_stop: Callable[[], bool]) -> Sliced[bool]:
        """Enlarge what is full, if the old and the new fit in memory together."""
        work = self.work
        spare = self.max_words - sum(map(len, work + (self._sweep or ())))
        spare -= self._lanes.words if self._lanes else 0
        if kernel.records_are_full(work):
            return self._grow_records(spare)
        # The records grow too, so the table leaves them a share.
        size = min(4 * len(work.table), spare * 3 // 4) & ~1
        if size < len(work.table) * 5 // 4:
            return False
        table = memory.zeros(size)
        part = 40 * backend.stride
        for start in range(0, len(work.table), part):
            backend.transfer(work.table[start : start + part], table)
            yield
            if must_stop():
                return False
        self.work = work._replace(table=table)
        return True

    def _grow_records(self, spare: int) -> bool:
        old = self.work.records
        count = min(4 * len(old) // RECORD_WORDS, spare // (RECORD_WORDS + 2))  # and lines
        if count * RECORD_WORDS < len(old) * 3 // 2:
            return False
        records = memory.empty(count * RECORD_WORDS)
        records[: len(old)] = old
        self.work = self.work._replace(records=records, line=memory.empty(count))
        return True


def line_to(records: Any, record: int) -> Any:
    """The moves that lead to a record."""
    words, line = memory.view(records), []
    while record:
        line.append(words[record + MOVE])
        record = words[record + PARENT]
    return memory.words(line[::-1])


def unfolded(backend: Backend, setup: Setup, root: Any, line: Ints) -> list[int]:
    """The ordinary moves of a line, each with its note."""
    room = 512
    while True:
        steps = memory.empty(room)
        count = backend.unfold(setup, memory.state(root), line, steps)
        if count <= room:
            unfolded_steps: list[int] = steps[:count].tolist()
            return unfolded_steps
        room = count
