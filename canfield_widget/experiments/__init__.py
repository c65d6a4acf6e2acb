"""A player, or the solver, over many deals."""

from .results import Comparison, Results
from .runs import simulate, survey

__all__ = ["Comparison", "Results", "simulate", "survey"]
