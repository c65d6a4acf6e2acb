"""Running a trained policy as a player."""

from collections.abc import Callable
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..engine import CanfieldError, IllegalMoveError, Move, Observation, Play
from ..engine.arguments import whole_number
from ..engine.observation import check_observation, masked
from ..engine.wording.phrases import name_of, quoted
from ..players import Player
from .actions import actions_for, read_kind
from .arrays import Arrays, Encoder

Policy = Callable[[Arrays, NDArray[np.int8]], SupportsIndex]


def as_player(policy: Policy, *, actions: str = "moves") -> Player:
    """A player for `simulate` and `watch` that asks a policy for each action.

    Args:
        policy: A function from the environment's observation and action mask to an action.
        actions: The kind of actions that the policy knows, "moves" or "plays".
    """
    if not callable(policy):
        raise CanfieldError(f"A policy is a function of arrays and a mask, not {quoted(policy)}.")
    return _PolicyPlayer(policy, read_kind(actions))


class _PolicyPlayer:
    def __init__(self, policy: Policy, actions: str) -> None:
        self.policy, self.actions, self.__name__ = policy, actions, name_of(policy)

    def __call__(self, observation: Observation) -> Move | Play | None:
        check_observation(observation)
        table = masked(observation)
        meanings, mask = actions_for(table.rules, self.actions).allowed(table)
        if not meanings:
            return None
        answer = self.policy(Encoder(table.rules).encode(table), mask.copy())
        action = whole_number(answer)
        if action is None:
            raise IllegalMoveError(f"A policy returns one whole number, not {quoted(answer)}.")
        if action not in meanings:
            raise IllegalMoveError(f"The policy chose {action}, which the mask forbids.")
        return meanings[action]
