"""Players to watch, measure and beat.

A player is any function from an `Observation` to a move (a `Move` or its text), or to None to
give up. These three keep no secrets and never undo, and each plays a deal the same way every time.
"""

from collections.abc import Callable

from ..engine import Move, Observation
from ._sampling import sampling
from ._simple import greedy, random

Player = Callable[[Observation], Move | str | None]

__all__ = ["greedy", "random", "sampling"]
