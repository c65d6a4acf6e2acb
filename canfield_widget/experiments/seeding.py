"""Giving each game its own repeatable luck, for players that call `random` or `numpy.random`."""

import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

# A process's threads share those modules, so their games take turns.
_turn = threading.RLock()


def seed_game(seed: int, deal: int) -> None:
    random.seed(f"{seed} {deal}")
    np.random.seed(random.Random(f"numpy {seed} {deal}").getrandbits(32))


@contextmanager
def borrowing_random() -> Iterator[None]:
    """Let this thread seed the shared generators, and give them back as they were."""
    with _turn, _other_threads_diverted():
        ours, numpys = random.getstate(), np.random.get_state()
        try:
            yield
        finally:
            random.setstate(ours)
            np.random.set_state(numpys)


@contextmanager
def _other_threads_diverted() -> Iterator[None]:
    """A Dask worker's event loop calls `random.sample` whenever it sends a message, which would
    take numbers from the middle of a game. So other threads get a spare generator meanwhile."""
    if threading.current_thread() is threading.main_thread():
        yield
        return
    owner, spare = threading.get_ident(), random.Random()
    originals = {name: getattr(random, name) for name in random.__all__ if hasattr(spare, name)}

    def by_thread(name: str) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            function = originals[name] if threading.get_ident() == owner else getattr(spare, name)
            return function(*arguments, **options)

        return call

    vars(random).update({name: by_thread(name) for name in originals})
    try:
        yield
    finally:
        vars(random).update(originals)
