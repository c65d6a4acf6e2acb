"""The payloads on their way to the browser.

Some hosts drop whatever a background thread sends. So while there is work in hand the browser
polls, and the answer to a poll repeats what was sent from the background. Where there are no
threads, polls also do the work, a slice at a time.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from ...engine.game import LOCK
from ...view.board import Pending

Listener = Callable[[dict[str, object]], object]
JOB_THREAD = "canfield-"  # how the name of a job's thread begins
_PENDING = "_pending"
_SECONDS_WHERE_SENDS_ARRIVE = 1


class Worker(Protocol):
    def run_slices(self) -> None: ...

    def seconds_to_wait(self) -> float | None: ...


class Feed:
    """Holds the latest payload of each name, and sends those that change to its listeners."""

    def __init__(self) -> None:
        self.payloads: dict[str, object] = {}
        self.listeners: list[Listener] = []
        self.workers: list[Worker] = []
        self._staged: set[str] = set()
        self._maybe_dropped: set[str] = set()
        self._pending: Pending = {"poll": None, "wait": None}

    def put(self, name: str, payload: object) -> None:
        """Stage a payload for the next `flush`, unless the browser has it already."""
        with LOCK:
            old = self.payloads.get(name)
            if payload is not old and payload != old:
                self.payloads[name] = payload
                self._staged.add(name)

    def flush(self) -> None:
        """Send what is staged, in one message."""
        with LOCK:
            # Only the answer to a poll tells the browser to stop polling.
            wait = self._seconds_to_wait()
            thread = threading.current_thread()
            if wait is not None and (self._staged or self._pending["wait"] is None):
                # A browser that hears from a job's thread has little need to poll.
                least = _SECONDS_WHERE_SENDS_ARRIVE if thread.name.startswith(JOB_THREAD) else 0
                self._stage_pending(self._pending["poll"], max(wait, least))
            if thread is threading.main_thread():
                self._send()
            else:
                self._maybe_dropped |= self._staged
                with suppress(LookupError):  # how ipykernel 7.0.1 drops a background send
                    self._send()

    def answer_poll(self, ticket: str) -> None:
        for worker in tuple(self.workers):
            worker.run_slices()
        with LOCK:
            self._staged |= self._maybe_dropped
            self._maybe_dropped = set()
            self._stage_pending(ticket, self._seconds_to_wait())
            self._send()

    def _seconds_to_wait(self) -> float | None:
        waits = [worker.seconds_to_wait() for worker in self.workers]
        return min((wait for wait in waits if wait is not None), default=None)

    def _stage_pending(self, ticket: str | None, wait: float | None) -> None:
        self.payloads[_PENDING] = self._pending = {"poll": ticket, "wait": wait}
        self._staged.add(_PENDING)

    def _send(self) -> None:
        changes = {name: self.payloads[name] for name in self._staged}
        if changes:
            for listener in tuple(self.listeners):
                listener(changes)
        self._staged = set()  # last, so that a send that is interrupted is made again
