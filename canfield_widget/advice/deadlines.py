"""To be deleted once plans and obstacles use `Clock`."""

import time

from ..solver import Limit, MustStop, never, until

__all__ = ["MustStop", "deadline", "never", "until"]


def deadline(timeout: float | None) -> MustStop:
    end = time.perf_counter() + Limit.of(timeout).seconds
    return lambda: time.perf_counter() >= end
