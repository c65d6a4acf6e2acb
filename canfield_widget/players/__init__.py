"""Players to watch, measure and beat.

A player is any function from an `Observation` to a move (a `Move`, its text or a `Play`), or to
None to give up. These three never peek or undo, and each plays a deal the same way every time.
"""

from ._sampling import sampling
from ._simple import greedy, random
from .episode import Player as Player

__all__ = ["greedy", "random", "sampling"]
