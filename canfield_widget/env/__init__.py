"""Canfield for Gymnasium. Importing this registers the environment "Canfield-v0"."""

from ..formats.extras import import_extra

import_extra("gymnasium")

import gymnasium  # noqa: E402

from .environment import CanfieldEnv  # noqa: E402
from .policies import as_player  # noqa: E402

__all__ = ["CanfieldEnv", "as_player"]

# With no wrappers around it, `make` gives an object that has `action_masks` and `game`.
gymnasium.register(
    "Canfield-v0", f"{__name__}:CanfieldEnv", order_enforce=False, disable_env_checker=True
)
