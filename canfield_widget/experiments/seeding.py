"""Seeding `random` and `numpy.random` for each game, so that players which call them repeat."""

import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

import numpy as np

from .deals import Deal

# A process's threads share the two generators, so their games take turns.
_turn = threading.Lock()
# True inside a player, which may start a run of its own.
_has_turn = ContextVar("has_turn", default=False)


def seed_game(seed: int, deal: Deal) -> None:
    random.seed(f"{seed} {deal}")
    np.random.seed(random.Random(f"numpy {seed} {deal}").getrandbits(32))


@contextmanager
def borrowing_random() -> Iterator[None]:
    """Let this thread seed the shared generators, and give them back as they were."""
    # Dask measures each message by sampling it, which would take numbers from a game under way.
    if sizes := sys.modules.get("dask.sizeof"):
        vars(sizes)["random"] = random.Random()
    with nullcontext() if _has_turn.get() else _turn:
        token, ours, numpys = _has_turn.set(True), random.getstate(), np.random.get_state()
        try:
            yield
        finally:
            _has_turn.reset(token)
            random.setstate(ours)
            np.random.set_state(numpys)
