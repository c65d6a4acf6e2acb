"""Players to watch, measure and beat.

A player is any function from an `Observation` to a move (a `Move`, its text or a `Play`), or to
None to give up. These three never peek or undo, and each plays a deal the same way every time.
"""

from hashlib import blake2b

from ..advice.following import strong_line
from ..advice.rules_of_thumb import rule_of_thumb
from ..engine import Move, Observation
from ..engine.observation import check_observation, masked
from ..solver import run_to_end
from .episode import Player as Player

__all__ = ["greedy", "random", "sampling"]


def random(observation: Observation) -> Move | None:
    """Play any legal move, each as likely as the next."""
    check_observation(observation)
    moves = observation.legal_moves()
    return moves[_seed_from(observation) % len(moves)] if moves else None


def greedy(observation: Observation) -> Move | None:
    """Follow the rules of thumb: the reserve first, then the foundations, then the waste."""
    check_observation(observation)
    moves = rule_of_thumb(masked(observation), bool(observation.moves))
    return moves[0] if moves else None


def sampling(observation: Observation) -> Move | None:
    """Sample the hidden cards, search each sample, and play what wins most often."""
    check_observation(observation)
    line = run_to_end(strong_line(observation))
    return line[0] if line else None


def _seed_from(observation: Observation) -> int:
    """A random number that depends only on the observation, so a game repeats on any machine."""
    piles = (*observation.tableau, observation.waste)
    cards = bytes(card.index for pile in piles for card in pile if card)
    digest = blake2b(cards + len(observation.moves).to_bytes(4), digest_size=8)
    return int.from_bytes(digest.digest())
