"""Running the search within limits of time, nodes and memory."""

from __future__ import annotations

from collections.abc import Callable

from ..engine import Position
from . import memory
from .encoding import Prunings, encode, origin_of, setup_for
from .kernel import search
from .kernel.frontier import LEVELS, MOVE, PARENT, RECORD_WORDS, enqueue, write_line
from .kernel.layout import NO_MOVE, Ints, Setup
from .kernel.relaxed import STACK_WORDS
from .runtime.backend import Backend
from .runtime.loading import available_backend
from .slices import Sliced
from .solution import Verdict

NO_LIMIT = 1 << 62
FIRST_TABLE_WORDS = 1 << 11
FIRST_RECORD_WORDS = RECORD_WORDS << 10
MOST_MEMO_WORDS = 1 << 20
ROOT = RECORD_WORDS
ALL_PRUNINGS = Prunings()


class Search:
    """One search from one position. The kernel runs in short strides, with the GIL released."""

    def __init__(self, position: Position, prunings: Prunings = ALL_PRUNINGS) -> None:
        self.position = position
        self.setup = setup = setup_for(position.rules, prunings)
        self.prunings = prunings
        self.root = encode(position, setup)
        depths = search.DIVE_DEPTH + 1
        nothing = memory.empty(0)
        self.work = work = search.Work(
            root=memory.state(self.root),
            counters=memory.zeros(search.COUNTERS),
            table=memory.zeros(FIRST_TABLE_WORDS),
            records=memory.empty(FIRST_RECORD_WORDS),
            heaps=memory.zeros(LEVELS),
            line=memory.empty(FIRST_RECORD_WORDS // RECORD_WORDS),
            states=memory.states(setup, depths),
            path=memory.empty(depths),
            made=memory.empty(depths),
            ends=memory.empty(depths),
            starts=memory.empty(depths),
            moves=memory.empty(2 * setup.most_moves + 4096),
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

    def advance(self, backend: Backend, max_nodes: int) -> int:
        """Search for one stride, and return why the kernel paused."""
        pause = min(self.nodes + backend.stride, max_nodes)
        setup = backend.packed(self.position.rules, self.prunings)
        return backend.search(setup, self.work, pause, max_nodes)

    def run(self, max_nodes: int, max_bytes: int, must_stop: Callable[[], bool]) -> Sliced[Verdict]:
        while True:
            backend = yield from available_backend()
            outcome = self.advance(backend, max_nodes)
            if outcome == search.WON:
                return "winnable"
            if outcome == search.LOST:
                return "unwinnable"
            yield
            if self.nodes >= max_nodes or must_stop():
                return "unknown"
            if outcome == search.NEEDS_ROOM:
                has_grown = yield from self._grow(backend, max_bytes // 8, must_stop)
                if not has_grown:
                    return "unknown"

    def best_steps(self, backend: Backend) -> list[int]:
        work = self.work
        record = int(work.counters[search.BEST_RECORD])
        length = write_line(memory.view(work.records), record, memory.view(work.line))
        setup = backend.packed(self.position.rules, self.prunings)
        return unfolded(backend, setup, self.root, work.line[:length])

    def _grow(
        self, backend: Backend, max_words: int, must_stop: Callable[[], bool]
    ) -> Sliced[bool]:
        """Enlarge what is full, if the old and the new fit in memory together."""
        work = self.work
        spare = max_words - sum(map(len, work)) - STACK_WORDS
        if search.records_are_full(work):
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
        if len(work.memo) < MOST_MEMO_WORDS:
            self.relax(min(size, spare // 8, MOST_MEMO_WORDS))
        return True

    def relax(self, memo_words: int) -> None:
        """Play the relaxed game from now on, with a new memo. Easy deals end before this."""
        if self.setup.relaxation:
            self.work = self.work._replace(
                origin=memory.words(origin_of(self.position, self.setup)),
                memo=memory.zeros(memo_words),
                stack=memory.empty(STACK_WORDS),
            )

    def _grow_records(self, spare: int) -> bool:
        old = self.work.records
        count = min(4 * len(old) // RECORD_WORDS, spare // (RECORD_WORDS + 1))
        if count * RECORD_WORDS < len(old) * 3 // 2:
            return False
        records = memory.empty(count * RECORD_WORDS)
        records[: len(old)] = old
        self.work = self.work._replace(records=records, line=memory.empty(count))
        return True


def unfolded(backend: Backend, setup: Setup, root: list[int], line: Ints) -> list[int]:
    """The ordinary moves of a line, each with its note."""
    room = 512
    while True:
        steps = memory.empty(room)
        count = backend.unfold(setup, memory.state(root), line, steps)
        if count <= room:
            return list(memory.view(steps[:count]))
        room = count
