"""A player, or the solver, over many deals."""

from .comparison import Comparison
from .results import Results
from .runs import simulate, survey

__all__ = ["Comparison", "Results", "simulate", "survey"]
