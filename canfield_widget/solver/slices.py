"""Long work as a generator, so that it can run on a thread or a slice at a time.

Such a generator yields at least every 50 ms of work or so, and returns its result. One calls
another with `yield from`.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Generator
from typing import TypeAlias, TypeVar, overload

from .runtime.loading import announce_compiling

Result = TypeVar("Result")
Sliced: TypeAlias = Generator[None, None, Result]

QUIET_SECONDS = 2  # a call that takes longer than this while the solver compiles says why


@overload
def run_to_end(work: Sliced[Result]) -> Result: ...
@overload
def run_to_end(work: Sliced[Result], stop: threading.Event | None) -> Result | None: ...
def run_to_end(work: Sliced[Result], stop: threading.Event | None = None) -> Result | None:
    """Run every slice and return the result, or give up and return None once `stop` is set."""
    started = time.monotonic()
    try:
        while stop is None or not stop.is_set():
            next(work)
            if time.monotonic() - started > QUIET_SECONDS:
                announce_compiling()
    except StopIteration as end:
        result: Result = end.value
        return result
    work.close()
    return None
