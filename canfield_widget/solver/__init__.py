"""Deciding whether a position can be won. Importing this loads neither Numba nor NumPy."""

from .runtime.loading import is_loading, is_ready, prepare
from .solution import Solution, Verdict
from .solving import decide, solve

__all__ = ["Solution", "Verdict", "decide", "is_loading", "is_ready", "prepare", "solve"]
