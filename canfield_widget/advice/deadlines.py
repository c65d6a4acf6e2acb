"""Cutting sliced work short, for explanations that say less when time runs out."""

import time
from collections.abc import Callable
from typing import TypeAlias

from ..solver.slices import Result, Sliced
from ..solver.solving import checked_timeout

MustStop: TypeAlias = Callable[[], bool]


def never() -> bool:
    return False


def deadline(timeout: float | None) -> MustStop:
    """A test of whether `timeout` seconds have passed since this call."""
    end = time.perf_counter() + checked_timeout(timeout)
    return lambda: time.perf_counter() >= end


def until(must_stop: MustStop, work: Sliced[Result]) -> Sliced[Result | None]:
    """The result of some work, or None if it had to stop first."""
    try:
        while not must_stop():
            next(work)
            yield
    except StopIteration as end:
        result: Result = end.value
        return result
    finally:
        work.close()
    return None
