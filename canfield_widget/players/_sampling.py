"""The strong player. `advice/choosing.py` says how it chooses."""

from ..advice.following import strong_line
from ..engine import Move, Observation
from ..engine.observation import check_observation
from ..solver import run_to_end


def sampling(observation: Observation) -> Move | None:
    """Sample the hidden cards, search each sample, and play what wins most often."""
    check_observation(observation)
    line = run_to_end(strong_line(observation))
    return line[0] if line else None
