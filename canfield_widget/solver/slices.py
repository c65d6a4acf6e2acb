"""Long work as a generator, and the limits on it.

Such a generator yields at least every 50 ms of work or so, and returns its result. So it can run
on a thread or a slice at a time. One calls another with `yield from`.
"""

from __future__ import annotations

import math
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from ..engine import CanfieldError
from ..engine.arguments import is_number, number_between
from ..engine.wording.phrases import quoted
from .runtime.loading import COMPILING, is_compiling, is_interpreted, is_ready

Result = TypeVar("Result")
Sliced: TypeAlias = Generator[None, None, Result]
MustStop: TypeAlias = Callable[[], bool]

MOST_NODES = 10**18
QUIET_SECONDS = 2  # a call that waits longer than this for the compiled solver shows its progress


class Limit(NamedTuple):
    """How far work may go. At 0 seconds or 0 nodes nothing is searched.

    Seconds are those spent in the work's own slices. Until the solver is compiled they are not
    counted, so that the answer is the same either way, unless somebody `is_waiting` at a board.
    """

    seconds: float = math.inf
    nodes: int = MOST_NODES
    stop: threading.Event | None = None
    is_waiting: bool = False

    @classmethod
    def of(
        cls,
        timeout: float | None = None,
        max_nodes: int | None = None,
        stop: threading.Event | None = None,
    ) -> Limit:
        """The limit that a public call's arguments give, once they are checked."""
        seconds = math.inf if timeout is None else timeout
        if not (is_number(seconds) and seconds >= 0):
            raise CanfieldError(
                f"timeout must be 0 or more seconds, or None, not {quoted(timeout)}."
            )
        nodes = MOST_NODES if max_nodes is None else max_nodes
        nodes = number_between("max_nodes", nodes, 0, MOST_NODES)
        if stop is not None and not hasattr(stop, "is_set"):
            raise CanfieldError(f"stop must be a threading.Event or None, not {quoted(stop)}.")
        return cls(seconds, nodes if seconds else 0, stop)


class Slices(Generic[Result]):
    """The one driver of sliced work. Each turn of a loop over it runs one slice.

    If the loop ran to its end, `result` is set.
    """

    result: Result

    def __init__(self, work: Sliced[Result]) -> None:
        self._work = work

    def __iter__(self) -> Iterator[None]:
        self.result = yield from self._work

    def close(self) -> None:
        self._work.close()


class Clock:
    """What some work has used of a limit. Give the work `is_up`, and wrap it in `timing`."""

    def __init__(self, limit: Limit) -> None:
        self.limit = limit
        self._earlier_slices = 0.0
        self._slice_started: float | None = None

    @property
    def seconds(self) -> float:
        started = self._slice_started
        return self._earlier_slices + (0 if started is None else time.perf_counter() - started)

    def is_up(self, early: float = 0) -> bool:
        """Whether the work must stop, if it is to have `early` seconds left."""
        stop = self.limit.stop
        return (stop is not None and stop.is_set()) or self.seconds + early >= self.limit.seconds

    def timing(self, work: Sliced[Result]) -> Sliced[Result]:
        with closing(Slices(work)) as slices:
            self._resume()
            for _ in slices:
                self._earlier_slices, self._slice_started = self.seconds, None
                yield
                self._resume()
        return slices.result

    def _resume(self) -> None:
        if is_ready() or self.limit.is_waiting:
            self._slice_started = time.perf_counter()


def never() -> bool:
    return False


def until(must_stop: MustStop, work: Sliced[Result]) -> Sliced[Result | None]:
    """The result of some work, or None if it had to stop first."""
    with closing(Slices(work)) as slices:
        if must_stop():
            return None
        for _ in slices:
            yield
            if must_stop():
                return None
    return slices.result


def with_updates(
    work: Sliced[Result], update: Callable[[], object], seconds: float = 0.1
) -> Generator[Callable[[], object] | None, None, Result]:
    """Do `work`, and after a slice yield `update` every so many seconds, for the caller to call."""
    due = time.monotonic() + seconds
    with closing(Slices(work)) as slices:
        for _ in slices:
            if time.monotonic() < due:
                yield None
            else:
                yield update
                due = time.monotonic() + seconds
    return slices.result


def run_to_end(
    work: Sliced[Result],
    progress: Callable[[], str] = lambda: "Searching",
    advice: Callable[[], str] = str,
) -> Result:
    """Run every slice. If that is slow and there is advice or a reason, show how far it has got."""
    started, shown = time.monotonic(), ""
    due = started + QUIET_SECONDS
    try:
        with closing(Slices(work)) as slices:
            for _ in slices:
                if (now := time.monotonic()) > due and (why := _why_slow(advice())):
                    line = f"{progress()}, {now - started:.0f} s. {why}"
                    shown, due = line.ljust(len(shown)), now + 1
                    print(f"\r{shown}", end="", file=sys.stderr, flush=True)
        return slices.result
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def _why_slow(advice: str) -> str:
    # Output from another thread would land in whichever cell ran last.
    if threading.current_thread() is not threading.main_thread():
        return ""
    return advice or (
        COMPILING if is_compiling() else "It is slow without Numba." * is_interpreted()
    )
