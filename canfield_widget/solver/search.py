"""Running the search within limits of time, nodes and memory."""

from __future__ import annotations

from collections.abc import Callable

from ..engine import Position
from .encoding import Prunings, encode, origin_of, setup_for
from .kernel import search
from .kernel.frontier import LEVELS, MOVE, PARENT, RECORD_WORDS, enqueue, write_line
from .kernel.layout import NO_MOVE, Ints, Setup
from .kernel.relaxed import STACK_WORDS
from .runtime.backend import Backend, as_memoryview
from .solution import Verdict

NO_LIMIT = 1 << 62
FIRST_TABLE_WORDS = 1 << 11
FIRST_RECORD_WORDS = RECORD_WORDS << 10
MOST_MEMO_WORDS = 1 << 20
ROOT = RECORD_WORDS
ALL_PRUNINGS = Prunings()


class Search:
    """One search from one position. The kernel runs in short strides, with the GIL released."""

    def __init__(
        self, backend: Backend, position: Position, prunings: Prunings = ALL_PRUNINGS
    ) -> None:
        self.backend = backend
        self.position = position
        self.setup = setup = setup_for(position.rules, prunings)
        self.packed = backend.packed(position.rules, prunings)
        self.root = encode(position, setup)
        depths = search.DIVE_DEPTH + 1
        nothing = backend.empty(0)
        self.work = work = search.Work(
            root=backend.state(self.root),
            counters=backend.zeros(search.COUNTERS),
            table=backend.zeros(FIRST_TABLE_WORDS),
            records=backend.empty(FIRST_RECORD_WORDS),
            heaps=backend.zeros(LEVELS),
            line=backend.empty(FIRST_RECORD_WORDS // RECORD_WORDS),
            states=backend.states(setup, depths),
            path=backend.empty(depths),
            made=backend.empty(depths),
            ends=backend.empty(depths),
            starts=backend.empty(depths),
            moves=backend.empty(2 * setup.most_moves + 4096),
            origin=nothing,
            memo=nothing,
            stack=nothing,
        )
        work.records[ROOT + PARENT] = 0
        work.records[ROOT + MOVE] = NO_MOVE
        enqueue(work.records, work.heaps, ROOT, 0, 0)
        work.counters[search.RECORDS_END] = ROOT + RECORD_WORDS
        work.counters[search.BEST_OUT] = NO_LIMIT
        work.counters[search.BEST_RECORD] = ROOT

    @property
    def nodes(self) -> int:
        return int(self.work.counters[search.NODES])

    def run(self, max_nodes: int, max_bytes: int, must_stop: Callable[[], bool]) -> Verdict:
        while True:
            pause = min(self.nodes + self.backend.stride, max_nodes)
            outcome = self.backend.search(self.packed, self.work, pause, max_nodes)
            if outcome == search.WON:
                return "winnable"
            if outcome == search.LOST:
                return "unwinnable"
            if self.nodes >= max_nodes or must_stop():
                return "unknown"
            if outcome == search.NEEDS_ROOM and not self._grow(max_bytes // 8, must_stop):
                return "unknown"

    def best_steps(self) -> list[int]:
        work = self.work
        record = int(work.counters[search.BEST_RECORD])
        length = write_line(as_memoryview(work.records), record, as_memoryview(work.line))
        return unfolded(self.backend, self.packed, self.root, work.line[:length])

    def _grow(self, max_words: int, must_stop: Callable[[], bool]) -> bool:
        """Enlarge what is full, if the old and the new fit in memory together."""
        work = self.work
        spare = max_words - sum(map(len, work)) - STACK_WORDS
        if search.records_are_full(work):
            return self._grow_records(spare)
        # The records grow too, so the table leaves them a share.
        size = min(4 * len(work.table), spare * 3 // 4) & ~1
        if size < len(work.table) * 5 // 4:
            return False
        table = self.backend.zeros(size)
        part = 40 * self.backend.stride
        for start in range(0, len(work.table), part):
            self.backend.transfer(work.table[start : start + part], table)
            if must_stop():
                return False
        self.work = work._replace(table=table)
        if len(work.memo) < MOST_MEMO_WORDS:
            self.relax(min(size, spare // 8, MOST_MEMO_WORDS))
        return True

    def relax(self, memo_words: int) -> None:
        """Play the relaxed game from now on, with a new memo. Easy deals end before this."""
        if self.setup.relaxation:
            self.work = self.work._replace(
                origin=self.backend.words(origin_of(self.position, self.setup)),
                memo=self.backend.zeros(memo_words),
                stack=self.backend.empty(STACK_WORDS),
            )

    def _grow_records(self, spare: int) -> bool:
        old = self.work.records
        count = min(4 * len(old) // RECORD_WORDS, spare // (RECORD_WORDS + 1))
        if count * RECORD_WORDS < len(old) * 3 // 2:
            return False
        records = self.backend.empty(count * RECORD_WORDS)
        records[: len(old)] = old
        self.work = self.work._replace(records=records, line=self.backend.empty(count))
        return True


def unfolded(backend: Backend, setup: Setup, root: list[int], line: Ints) -> list[int]:
    """The ordinary moves of a line, each with its note."""
    room = 512
    while True:
        steps = backend.empty(room)
        count = backend.unfold(setup, backend.state(root), line, steps)
        if count <= room:
            return list(as_memoryview(steps[:count]))
        room = count
