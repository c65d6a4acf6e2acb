"""Saved games, a board's history with its record, and other programs' deals."""

from .history import History
from .record import Record
from .solvitaire import read_solvitaire, write_solvitaire

__all__ = ["History", "Record", "read_solvitaire", "write_solvitaire"]
