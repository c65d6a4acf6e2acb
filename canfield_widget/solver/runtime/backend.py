"""The kernel's entry points, compiled or interpreted, and the memory that they work in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ...engine import Rules
from ..encoding import Prunings, setup_for
from ..kernel import beam, search, table, unfold
from ..kernel.layout import Ints, Setup


def as_it_is(value: Any) -> Any:
    return value


def as_memoryview(array: Any) -> Any:
    """This yields Python's own integers, where an array yields slow ones that overflow."""
    return memoryview(array)


@lru_cache(maxsize=32)
def _packed(rules: Rules, prunings: Prunings, pack: Callable[[Setup], Setup]) -> Setup:
    return pack(setup_for(rules, prunings))


class Backend(NamedTuple):
    """One way to run the kernel."""

    search: Callable[[Setup, search.Work, int, int], int]
    transfer: Callable[[Ints, Ints], None]
    unfold: Callable[[Setup, Ints, Ints, Ints], int]
    expand_level: Callable[[Setup, beam.Beam, int, int], None]
    view: Callable[[Any], Ints]  # gives the kernel its form of a NumPy array
    pack: Callable[[Setup], Setup]  # and its form of the rules
    stride: int  # nodes between looks at the clock
    beam_width: int

    def packed(self, rules: Rules, prunings: Prunings) -> Setup:
        return _packed(rules, prunings, self.pack)

    def zeros(self, size: int) -> Ints:
        return self.view(np.zeros(size, np.int64))

    def empty(self, size: int) -> Ints:
        return self.view(np.empty(size, np.int64))

    def words(self, values: Sequence[int]) -> Ints:
        return self.view(np.array(values, np.int64))

    def state(self, values: Sequence[int]) -> Ints:
        return self.view(np.array(values, np.int32))

    def states(self, setup: Setup, count: int) -> Ints:
        return self.view(np.empty(setup.width * count, np.int32))


ENTRY_POINTS: tuple[Any, Any, Any, Any] = (
    search.search,
    table.transfer,
    unfold.unfold,
    beam.expand_level,
)

INTERPRETED = Backend(*ENTRY_POINTS, view=as_memoryview, pack=as_it_is, stride=200, beam_width=9)
