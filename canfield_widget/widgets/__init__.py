"""The notebook widgets: a board, a replay and an exercise."""

from .board import CanfieldWidget
from .replay import Replay

__all__ = ["CanfieldWidget", "Replay"]
