"""Deciding whether a position can be won. Importing this loads neither Numba nor NumPy."""

from .runtime.loading import COMPILING, is_compiling, is_loading, is_ready, prepare
from .slices import Clock, Limit, MustStop, Sliced, never, run_to_end, until, with_updates
from .solution import Solution, Verdict, solution_deal, solution_game
from .solving import (
    decide_in_slices,
    decide_roots,
    freeing_in_slices,
    guessed_position,
    guessed_roots,
    solve,
    solve_in_slices,
)

# Raise this whenever the search changes what it decides within a limit of nodes, so that
# checkpoints try their undecided deals again.
SOLVER_VERSION = 5

__all__ = [
    "COMPILING",
    "SOLVER_VERSION",
    "Clock",
    "Limit",
    "MustStop",
    "Sliced",
    "Solution",
    "Verdict",
    "decide_in_slices",
    "decide_roots",
    "freeing_in_slices",
    "guessed_position",
    "guessed_roots",
    "is_compiling",
    "is_loading",
    "is_ready",
    "never",
    "prepare",
    "run_to_end",
    "solution_deal",
    "solution_game",
    "solve",
    "solve_in_slices",
    "until",
    "with_updates",
]
