"""Work that takes a while: on a thread, or in slices where there are no threads."""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial

from ...engine.game import LOCK
from .feed import JOB_THREAD, Feed

# A job is a generator that runs with nothing locked, and yields often. It can yield:
#   a Pause, to sleep;
#   a function, which is called under the guard if the job is still wanted;
#   anything else, to mark the end of a slice of work.
Work = Generator[object, None, None]

_SLICE_SECONDS = 0.05
_POLL_SECONDS = 0.1
_LONGEST_WAIT_SECONDS = 5
_CLOSING_SECONDS = 2


@dataclass(frozen=True)
class Pause:
    seconds: float


@dataclass(eq=False)
class _Job:
    work: Work
    over: threading.Event = field(default_factory=threading.Event)
    thread: threading.Thread | None = None
    wakes_at: float = 0

    def seconds_asleep(self) -> float:
        return max(0, self.wakes_at - time.monotonic())


class Jobs:
    """At most one live job of each name. Start and cancel them while holding the guard."""

    def __init__(
        self,
        feed: Feed,
        guard: Callable[[], AbstractContextManager[object]],
        on_error: Callable[[Exception], object],
    ) -> None:
        self._guard = guard
        self._on_error = on_error
        self._jobs: dict[str, _Job] = {}
        self._threads: list[threading.Thread] = []
        self._closed = False
        self._acting = 0
        feed.workers.append(self)

    def start(self, name: str, work: Work) -> None:
        """Run `work` in place of the job that had this name."""
        self.cancel(name)
        if self._closed:
            return
        job = _Job(work)
        job.thread = threading.Thread(
            target=self._run, args=[job], name=JOB_THREAD + name, daemon=True
        )
        try:
            job.thread.start()
        except RuntimeError:  # Pyodide has no threads
            job.thread = None
        else:
            self._threads = [*filter(threading.Thread.is_alive, self._threads), job.thread]
        self._jobs[name] = job

    def is_running(self, name: str) -> bool:
        return name in self._jobs and not self._jobs[name].over.is_set()

    def cancel(self, *names: str) -> None:
        for name in names:
            if job := self._jobs.pop(name, None):
                job.over.set()

    def close(self) -> None:
        """Cancel every job, and wait a moment for the threads."""
        with self._guard():
            self._closed = True
            self.cancel(*self._jobs)
        # A callback holds the lock, and they cannot end until it lets go.
        for thread in () if LOCK._is_owned() else self._threads:  # type: ignore[attr-defined]
            if thread is not threading.current_thread():
                thread.join(_CLOSING_SECONDS)

    def run_slices(self) -> None:
        """Give the jobs that have no thread a short turn."""
        deadline = time.monotonic() + _SLICE_SECONDS
        while time.monotonic() < deadline:
            due = [job for job in self._live() if not job.thread and not job.seconds_asleep()]
            if not due:
                return
            for job in due:
                self._step(job)

    def seconds_to_wait(self) -> float | None:
        """How soon the browser should poll, or None if no job is live."""
        waits = [job.seconds_asleep() + _POLL_SECONDS * bool(job.thread) for job in self._live()]
        waits += [_POLL_SECONDS] * self._acting
        return round(min(_LONGEST_WAIT_SECONDS, *waits), 3) if waits else None

    def _live(self) -> list[_Job]:
        return [job for job in tuple(self._jobs.values()) if not job.over.is_set()]

    def _run(self, job: _Job) -> None:
        # Wait for whoever started the job, so that its answer leaves before the work begins.
        with self._guard():
            pass
        while not job.over.wait(job.seconds_asleep()):
            self._step(job)
        job.work.close()

    def _step(self, job: _Job) -> None:
        if job.over.is_set():
            return
        try:
            step = next(job.work)
            if isinstance(step, Pause):
                job.wakes_at = time.monotonic() + step.seconds
            elif callable(step):
                self._act(job, step)
        except StopIteration:
            job.over.set()
        except Exception as error:
            self._act(job, partial(self._fail, job, error))

    def _fail(self, job: _Job, error: Exception) -> None:
        job.over.set()
        self._on_error(error)

    def _act(self, job: _Job, action: Callable[[], object]) -> None:
        with self._guard():
            if not job.over.is_set():
                # An action may end its own job, and the browser must keep polling until it is done.
                self._acting += 1
                try:
                    action()
                finally:
                    self._acting -= 1
