"""`solve`: checking its arguments, running the search, and checking its answer."""

from __future__ import annotations

import math
import threading
import time
from numbers import Real

from ..engine import CanfieldError, Game, Position, as_position
from ..engine.arguments import number_between
from ..engine.wording.phrases import quoted
from .runtime.loading import wait_for_backend
from .solution import Solution, Verdict
from .tidying import without_idle_moves

MOST_NODES = 10**18
LEAST_MEMORY_MB = 16
DEFAULT_MEMORY_MB = 512


def solve(
    game: Game | Position,
    timeout: float | None = 5,
    max_nodes: int | None = None,
    shorten: bool = True,
    *,
    max_memory_mb: int = DEFAULT_MEMORY_MB,
    stop: threading.Event | None = None,
) -> Solution:
    """Find out whether a game can be won from where it stands, with every card known.

    The game is left as it is. Reaching any limit gives the verdict "unknown".

    Args:
        game: A `Game` or a `Position`.
        timeout: Seconds, or None for no limit. The first call on a machine also waits for the
            solver to be compiled, which is not counted.
        max_nodes: How many states to examine, or None for no limit. With `timeout=None` the
            result is the same on every run.
        shorten: False returns the first line found, which is quicker but longer.
        max_memory_mb: The most memory that the search may take.
        stop: An event that another thread can set to end the search.
    """
    position = as_position(game)
    seconds = _checked_timeout(timeout)
    nodes = _checked_nodes(max_nodes)
    max_bytes = number_between("max_memory_mb", max_memory_mb, LEAST_MEMORY_MB, 32_000) << 20
    if stop is not None and not hasattr(stop, "is_set"):
        raise CanfieldError(f"stop must be a threading.Event or None, not {quoted(stop)}.")
    backend = wait_for_backend(stop)
    if backend is None:
        return Solution("winnable" if position.is_won else "unknown", position, (), 0, 0.0)

    from .encoding import decode
    from .search import Search
    from .shortening import shortened

    started = time.perf_counter()

    def must_stop(early: float = 0) -> bool:
        is_late = time.perf_counter() - started + early > seconds
        return is_late or (stop is not None and stop.is_set())

    kept_for_the_line = min(seconds / 10, 0.3) if shorten else 0
    search = Search(backend, position)
    verdict = search.run(nodes, max_bytes, lambda: must_stop(early=kept_for_the_line))
    steps, nodes = search.best_steps(), search.nodes
    del search  # its memory is free for the shortening
    if shorten and not must_stop():
        steps = shortened(
            backend, position, steps, max_bytes, lambda: must_stop(early=kept_for_the_line / 4)
        )
        moves = without_idle_moves(position, decode(steps), must_stop)
    else:
        moves = decode(steps)

    end = position
    for move in moves:
        end = end.after(move)
    if end.is_won and verdict == "unknown":  # the shortening came upon a win
        verdict = "winnable"
    if end.is_won != (verdict == "winnable"):
        raise AssertionError(f"The solver's line contradicts its verdict on:\n{position}")
    return Solution(verdict, position, tuple(moves), nodes, time.perf_counter() - started)


def decide(position: Position, max_nodes: int) -> Verdict:
    """The verdict alone, for callers that make many small searches. No line is built or checked."""
    from .search import Search

    backend = wait_for_backend(None)
    assert backend is not None
    return Search(backend, position).run(max_nodes, DEFAULT_MEMORY_MB << 20, lambda: False)


def _checked_timeout(seconds: float | None) -> float:
    if seconds is None:
        return math.inf
    given: object = seconds
    if isinstance(given, bool) or not isinstance(given, Real) or not 0 <= seconds <= math.inf:
        raise CanfieldError(f"timeout must be 0 or more seconds, or None, not {quoted(given)}.")
    return seconds


def _checked_nodes(max_nodes: object) -> int:
    if max_nodes is None:
        return MOST_NODES
    return number_between("max_nodes", max_nodes, 0, MOST_NODES)
