"""The notebook widgets: a board, a replay, an exercise and a course."""

from .board import CanfieldWidget
from .course import Course
from .exercise import Exercise
from .replay import Replay

__all__ = ["CanfieldWidget", "Course", "Exercise", "Replay"]
