"""`solve`: checking its arguments, running the search, and checking its answer."""

from __future__ import annotations

import math
import threading
import time
from numbers import Real

from ..engine import CanfieldError, Game, Move, Position
from ..engine.arguments import check_stop, number_between
from ..engine.wording.phrases import quoted
from .runtime.loading import available_backend, final_backend, is_ready
from .slices import Sliced, run_to_end
from .solution import Origin, Solution, Verdict, position_and_origin, with_origin
from .tidying import without_idle_moves

MOST_NODES = 10**18
LEAST_MEMORY_MB = 16
DEFAULT_MEMORY_MB = 512
SHORTENING_WHILE_COMPILING = 0.3  # seconds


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
        timeout: Seconds, or None for no limit. While the solver is being compiled, which happens
            once on a machine, it searches slowly and that time is not counted.
        max_nodes: How many states to examine, or None for no limit. With `timeout=None` the
            result is the same on every run.
        shorten: False returns the first line found, which is quicker but longer.
        max_memory_mb: The most memory that the search may take.
        stop: An event that another thread can set to end the search.
    """
    return run_to_end(
        solve_in_slices(game, timeout, max_nodes, shorten, max_memory_mb=max_memory_mb, stop=stop)
    )


def solve_in_slices(
    game: Game | Position,
    timeout: float | None = 5,
    max_nodes: int | None = None,
    shorten: bool = True,
    *,
    max_memory_mb: int = DEFAULT_MEMORY_MB,
    stop: threading.Event | None = None,
) -> Sliced[Solution]:
    """`solve` as sliced work. It checks its arguments and reads the game at once."""
    position, origin = position_and_origin(game)
    seconds = checked_timeout(timeout)
    nodes = _checked_nodes(max_nodes)
    max_bytes = number_between("max_memory_mb", max_memory_mb, LEAST_MEMORY_MB, 32_000) << 20
    check_stop(stop)
    clock = _Clock(seconds, stop)
    return clock.timing(_solve(position, origin, clock, nodes, max_bytes, shorten))


class _Clock:
    """The time that a call has spent in its own slices, once the solver was ready."""

    def __init__(self, limit: float, stop: threading.Event | None) -> None:
        self.limit = limit
        self.stop = stop
        self.earlier_slices = 0.0
        self.slice_started: float | None = None

    @property
    def seconds(self) -> float:
        started = self.slice_started
        return self.earlier_slices + (0 if started is None else time.perf_counter() - started)

    @property
    def is_stopped(self) -> bool:
        return self.stop is not None and self.stop.is_set()

    def must_stop(self, early: float = 0) -> bool:
        return self.is_stopped or (is_ready() and self.seconds + early > self.limit)

    def timing(self, work: Sliced[Solution]) -> Sliced[Solution]:
        while True:
            self.slice_started = time.perf_counter() if is_ready() else None
            try:
                next(work)
            except StopIteration as end:
                solution: Solution = end.value
                return solution
            self.earlier_slices = self.seconds
            yield


def _solve(
    position: Position, origin: Origin, clock: _Clock, max_nodes: int, max_bytes: int, shorten: bool
) -> Sliced[Solution]:
    from .encoding import decode, sends_all_home
    from .search import Search

    kept_for_the_line = min(clock.limit / 10, 0.3) if shorten else 0
    with Search.of(position, max_bytes=max_bytes) as search:
        yield from search.run(max_nodes, lambda: clock.must_stop(early=kept_for_the_line))
        backend = yield from available_backend()
        verdict, steps, nodes = search.verdict, search.best_steps(backend), search.nodes
    del search  # its memory is free for the shortening
    if shorten and not clock.must_stop():
        steps = yield from _shortened(position, steps, clock, max_bytes, kept_for_the_line / 4)
        moves = without_idle_moves(position, decode(steps), clock.must_stop)
    else:
        moves = decode(steps)
    if verdict == "unknown" and sends_all_home(position, steps):  # the shortening found a win
        verdict = "winnable"
    # Making the solution replays its moves, which checks the search.
    return with_origin(Solution(verdict, position, tuple(moves), nodes, clock.seconds), origin)


def _shortened(
    position: Position, steps: list[int], clock: _Clock, max_bytes: int, early: float
) -> Sliced[list[int]]:
    from .shortening import shortened

    # The interpreted kernel shortens less, so a call that must be repeatable waits for the other.
    if clock.limit == math.inf:
        for _ in final_backend():
            if clock.is_stopped:
                return steps
            yield
    backend = yield from available_backend()
    deadline = math.inf if is_ready() else time.perf_counter() + SHORTENING_WHILE_COMPILING

    def must_stop() -> bool:
        return clock.must_stop(early) or time.perf_counter() > deadline

    return (yield from shortened(backend, position, steps, max_bytes, must_stop))


def decide(position: Position, max_nodes: int) -> Verdict:
    """The verdict alone, for callers that make many small searches. No line is built or checked."""
    return run_to_end(decide_in_slices(position, max_nodes))


def decide_in_slices(position: Position, max_nodes: int) -> Sliced[Verdict]:
    """`decide` as sliced work."""
    from .search import Search

    with Search.of(position) as search:
        yield from search.run(max_nodes)
        return search.verdict


def freeing_in_slices(
    position: Position, count: int, max_nodes: int
) -> Sliced[tuple[Verdict, list[Move]]]:
    """Whether the top `count` cards can all leave the reserve, and the line that frees most.

    "winnable" means that they can, and "unwinnable" that they are proved unable to.
    """
    from .encoding import decode
    from .search import Search

    with Search.of(position) as search:
        search.aim_for_reserve_of(max(len(position.reserve) - count, 0))
        yield from search.run(max_nodes)
        return search.verdict, decode(search.best_steps((yield from available_backend())))


def checked_timeout(seconds: float | None) -> float:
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
