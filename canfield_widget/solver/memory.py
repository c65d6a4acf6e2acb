"""The arrays that the kernel works in."""

from collections.abc import Sequence
from typing import Any

import numpy as np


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
