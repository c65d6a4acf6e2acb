"""The arrays that the kernel works in."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .kernel.deadlines import NOTES_WORDS, SLOT_WORDS
from .kernel.frontier import LEVELS, RECORD_WORDS
from .kernel.outline import OUTLINE_WORDS, PROGRESS_WORDS, Sweep
from .kernel.pool import ORIGIN_WORDS
from .kernel.relaxed import STACK_WORDS
from .kernel.work import COUNTERS, DIVE_DEPTH, Work

FIRST_TABLE_WORDS = 1 << 13
FIRST_RECORDS = 1 << 12


def zeros(size: int) -> Any:
    return np.zeros(size, np.int64)


def filled(size: int, word: int) -> Any:
    return np.full(size, word, np.int64)


def empty(size: int) -> Any:
    return np.empty(size, np.int64)


def words(values: Sequence[int] | Sequence[Sequence[int]]) -> Any:
    return np.array(values, np.int64, order="C")


def state(values: Sequence[int]) -> Any:
    return np.array(values, np.int32)


def states(width: int, count: int) -> Any:
    return np.empty(width * count, np.int32)


def view(array: Any) -> Any:
    """A view that yields Python's own integers, for calling the kernel's functions directly."""
    return array.data


def new_work(width: int, most_moves: int, memo_words: int) -> Work:
    depths = DIVE_DEPTH + 1
    return Work(
        roots=state([]),
        outcomes=empty(0),
        counters=zeros(COUNTERS),
        table=empty(FIRST_TABLE_WORDS),
        shared=empty(0),
        records=empty(FIRST_RECORDS * RECORD_WORDS),
        heaps=zeros(LEVELS),
        line=empty(FIRST_RECORDS),
        log=empty(0),
        states=states(width, depths),
        path=empty(depths),
        made=empty(depths),
        ends=empty(depths),
        starts=empty(depths),
        moves=empty(2 * most_moves + 4096),
        origin=empty(ORIGIN_WORDS),
        memo=empty(memo_words),
        stack=empty(STACK_WORDS if memo_words else 0),
    )


def new_sweep(outlines: int) -> Sweep:
    """The memory of a sweep that can hold so many outlines at once."""
    return Sweep(
        progress=empty(PROGRESS_WORDS),
        outlines=empty(OUTLINE_WORDS * outlines),
        slots=empty(2 * outlines),
        wastes=empty(outlines // 2),
        deadlines=empty(outlines + SLOT_WORDS),
        notes=empty(NOTES_WORDS),
    )
