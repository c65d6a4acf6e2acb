"""The ways into the search: `solve`, a verdict alone, and verdicts on guesses at unknown cards.

Each imports the search when it is called, so that NumPy is not loaded before then.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

from ..engine import CanfieldError, Game, Move, Position, Rules
from ..engine.arguments import number_between, switch
from ..engine.cards import BLANK
from ..engine.position import missing_cards, with_full_piles
from .runtime.loading import available_backend
from .slices import Clock, Limit, Sliced, run_to_end
from .solution import Origin, Solution, Verdict, position_and_origin, with_origin

LEAST_MEMORY_MB = 16
DEFAULT_MEMORY_MB = 512
DEFAULT_LIMIT = Limit(seconds=5)
MOST_EFFORT = 1000


def solve(
    game: Game | Position,
    timeout: float | Literal["auto"] | None = "auto",
    max_nodes: int | None = None,
    shorten: bool = True,
    *,
    effort: int = 1,
    max_memory_mb: int = DEFAULT_MEMORY_MB,
    stop: threading.Event | None = None,
) -> Solution:
    """Find out whether a game can be won from where it stands, with every card known.

    The game is left as it is. Reaching any limit gives the verdict "unknown".

    Args:
        game: A `Game` or a `Position`.
        timeout: Seconds, or None for no limit. "auto" is 5 for each unit of effort. While the
            solver is being compiled, which happens once on a machine, it finds the same answer
            slowly, and that time is not counted.
        max_nodes: How many states to examine, or None for no limit. With `timeout=None` the
            result is the same on every run.
        shorten: False returns the first line found, which is quicker but longer.
        effort: From 1 to 1000. Each doubling spends about twice as long on making a win short,
            and never gives a longer one. An interrupt then returns the shortest so far.
        max_memory_mb: The most memory that the search may take.
        stop: An event that another thread can set to end the search.
    """
    effort, shorten = number_between("effort", effort, 1, MOST_EFFORT), switch("shorten", shorten)
    if effort > 1 and not shorten:
        raise CanfieldError("effort buys a shorter win, so it cannot go with shorten=False.")
    is_auto = isinstance(timeout, str) and timeout == "auto"
    seconds: Any = DEFAULT_LIMIT.seconds * effort if is_auto else timeout
    clock = Clock(Limit.of(seconds, max_nodes, stop))
    memory_mb = number_between("max_memory_mb", max_memory_mb, LEAST_MEMORY_MB, 32_000)
    wins: list[Solution] = []
    work = _solve(*position_and_origin(game), clock, memory_mb << 20, shorten, effort, wins.append)

    def progress() -> str:
        return f"The shortest win so far has {len(wins[-1].moves)} moves" if wins else "Searching"

    try:
        return run_to_end(
            clock.timing(work), progress, lambda: "Interrupt to keep it." * bool(wins)
        )
    except KeyboardInterrupt:
        if not wins:
            raise
        return wins[-1]


def solve_in_slices(
    game: Game | Position, limit: Limit = DEFAULT_LIMIT, shorten: bool = True
) -> Sliced[Solution]:
    """`solve` as sliced work. It reads the game at once."""
    clock = Clock(limit)
    return clock.timing(_solve(*position_and_origin(game), clock, DEFAULT_MEMORY_MB << 20, shorten))


def _solve(
    position: Position,
    origin: Origin,
    clock: Clock,
    max_bytes: int,
    shorten: bool,
    effort: int = 1,
    before_wider_round: Callable[[Solution], object] = id,
) -> Sliced[Solution]:
    from .encoding import decode
    from .search import Search
    from .shortening import Shortening

    kept_for_the_line = min(clock.limit.seconds / 10, 0.3) if shorten else 0
    with Search.of(position, max_bytes=max_bytes) as search:
        yield from search.run(clock.limit.nodes, lambda: clock.is_up(early=kept_for_the_line))
        backend = yield from available_backend()
        verdict, nodes = search.verdict, search.nodes
        line = Shortening(position, search.best_steps(backend), max_bytes)
    del search  # its memory is free for the shortening

    def solution_of(moves: list[Move]) -> Solution:
        # The beam, or forced moves alone, may win where the search had not. Making the solution
        # replays its moves, which checks the search.
        found = "winnable" if verdict == "unknown" and line.is_win else verdict
        return with_origin(Solution(found, position, tuple(moves), nodes, clock.seconds), origin)

    def must_stop() -> bool:
        return clock.is_up(early=kept_for_the_line / 4)

    if not (shorten and clock.limit.nodes) or clock.is_up():
        return solution_of(decode(line.steps))
    yield from line.usual_rounds(must_stop)
    moves = line.moves(clock.is_up)
    for doublings in range(1, effort.bit_length() if line.is_win else 0):
        before_wider_round(solution_of(moves))
        yield from line.wider_round(2**doublings, must_stop)
        moves = min(moves, line.moves(clock.is_up), key=len)
    return solution_of(moves)


def decide_in_slices(position: Position, max_nodes: int) -> Sliced[Verdict]:
    """The verdict alone, for callers that make many small searches. No line is built or checked."""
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


# For each blank, an index into the missing cards. The blanks go by the piles, then the talon as it
# is drawn, then the reserve from its top. Draws do not change that order, so a guess keeps its
# meaning along a line.
Guess: TypeAlias = Sequence[int]


def guessed_position(table: Position, guess: Guess) -> Position:
    """The full position that a guess stands for."""
    missing = missing_cards(table)
    cards = (missing[index] for index in guess)
    *tableau, waste, stock, reserve = [
        tuple([next(cards) if card is BLANK else card for card in pile])
        for pile in (*table.tableau, table.waste, table.stock[::-1], table.reserve[::-1])
    ]
    piles = {"waste": waste, "stock": stock[::-1], "reserve": reserve[::-1]}
    return with_full_piles(table, tableau=tuple(tableau), **piles)


def guessed_roots(table: Position, guesses: Sequence[Guess]) -> Any:
    """The kernel's state for each guess, as rows."""
    import numpy as np

    from .encoding import encode_guesses

    count = len(missing_cards(table))
    orders = np.array([list(guess) for guess in guesses], np.int64).reshape(len(guesses), count)
    if (np.sort(orders) != np.arange(count)).any():  # the kernel takes its cards on trust
        raise CanfieldError("A guess must place each unknown card once.")
    return encode_guesses(table, guessed_position(table, range(count)), orders)


def decide_roots(rules: Rules, roots: Any, max_nodes: int) -> Sliced[tuple[list[Verdict], int]]:
    """The verdict on each of `guessed_roots`, and the nodes that they took in all."""
    from .search import Search

    with Search(rules) as search:
        search.begin(roots.ravel())
        yield from search.run(max_nodes)
        verdicts = search.verdicts
        verdicts += ["unknown"] * (len(roots) - len(verdicts))  # if it ran out of memory
        return verdicts, search.nodes
