"""Saved games, the autosave with its record, and other programs' deals."""

from .record import Record
from .solvitaire import read_solvitaire, write_solvitaire

__all__ = ["Record", "read_solvitaire", "write_solvitaire"]
