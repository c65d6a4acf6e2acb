"""The notebook widgets: a board, a replay and an exercise."""

from .board import CanfieldWidget
from .exercise import Exercise
from .replay import Replay

__all__ = ["CanfieldWidget", "Exercise", "Replay"]
