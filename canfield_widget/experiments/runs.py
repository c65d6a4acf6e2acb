"""Sharing deals out among workers, and gathering what they find."""

import math
import re
import warnings
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from itertools import islice
from numbers import Real
from typing import SupportsIndex

from ..engine import CanfieldError, DealError, Rules, as_rules
from ..engine.arguments import normalised, number_between
from ..engine.deals import numbered_position, read_deal
from ..engine.wording.phrases import name_of, quoted
from ..formats.files import PathLike
from ..players import Player
from ..solver import solve
from .checkpoint import Checkpoint
from .progress import progress_bar
from .results import Results
from .rows import Row, Rows
from .trials import MOST_HANGS, PlayerTrial, SolverTrial, Trial, is_hang

Deals = Iterable[SupportsIndex | str] | str

MAX_DEALS = 100_000_000
_BATCH_SECONDS = 0.3
_LARGEST_BATCH = 1000


def simulate(
    player: Player,
    deals: Deals = range(1, 1001),
    rules: Rules | str = "canfield",
    *,
    name: str | None = None,
    n_jobs: int = -1,
    seed: int = 0,
    max_idle_moves: int = 1000,
    timeout: float | None = 30,
    checkpoint: PathLike | None = None,
    progress: bool = True,
) -> Results:
    """Let a player play many deals, with no undo. An interrupt returns what is done.

    A player that raises, makes an illegal move, loops or hangs loses that deal. The results
    name the deal and the move, and a warning says so. Three hangs end the run.

    Args:
        player: A function from an `Observation` to a move, or to None to give up.
        deals: The deal numbers.
        rules: A `Rules`, or a preset's name.
        name: What to call the player in the results, if not by its function's name.
        n_jobs: How many workers, as in joblib: -1 is every core.
        seed: With the deal number, it seeds `random` and `numpy.random` for each game.
        max_idle_moves: This many draws and moves between piles in a row count as a loop.
        timeout: Seconds for one move, after which the player counts as hung; or None.
        checkpoint: A file that keeps the results, so that the same call resumes.
        progress: Whether to show a progress bar.
    """
    if not callable(player):
        raise CanfieldError(f"A player is a function such as players.greedy, not {quoted(player)}.")
    if not isinstance(name, str | None):
        raise CanfieldError(f"name must be text, not {quoted(name)}.")
    trial = PlayerTrial(
        player,
        as_rules(rules),
        number_between("seed", seed, 0, 2**64),
        number_between("max_idle_moves", max_idle_moves, 1, 10_000),
        _read_timeout(timeout),
        name or name_of(player),
    )
    return _run(trial, deals, n_jobs, checkpoint, progress)


def survey(
    deals: Deals = range(1, 1001),
    rules: Rules | str = "canfield",
    *,
    n_jobs: int = -1,
    max_nodes: int | None = 1_000_000,
    timeout: float | None = None,
    checkpoint: PathLike | None = None,
    progress: bool = True,
) -> Results:
    """Solve many deals, to measure how many can be won. An interrupt returns what is done.

    Args:
        deals: The deal numbers.
        rules: A `Rules`, or a preset's name.
        n_jobs: How many workers, as in joblib: -1 is every core.
        max_nodes: The limit on each search, past which the deal is undecided; or None.
        timeout: Seconds for each search. Setting it makes results depend on the machine.
        checkpoint: A file that keeps the results, so that the same call resumes.
        progress: Whether to show a progress bar.
    """
    nodes = None if max_nodes is None else number_between("max_nodes", max_nodes, 1, 2**62)
    trial = SolverTrial(as_rules(rules), nodes, _read_timeout(timeout))
    # Compile once here, for all the workers.
    solve(numbered_position(1, trial.rules), None, 1, shorten=False)
    return _run(trial, deals, n_jobs, checkpoint, progress)


def _run(trial: Trial, given: Deals, n_jobs: int, path: PathLike | None, progress: bool) -> Results:
    deals, rows = _read_deals(given), Rows()
    if not number_between("n_jobs", n_jobs, -10_000, 10_000):
        raise CanfieldError("n_jobs cannot be 0. Use 1 for no workers, or -1 for every core.")
    checkpoint = None if path is None else Checkpoint(path, trial.rules, trial.settings())
    if checkpoint:
        checkpoint.resume(deals, rows)

    bar = progress_bar(trial.name, len(deals), len(rows), progress)
    batches = _batches(trial, deals, len(rows), int(n_jobs))
    try:
        with bar as count_done, warnings.catch_warnings(), closing(batches):
            warnings.filterwarnings("ignore", module="joblib", message=r"\d+ tasks")  # unfinished
            for batch in batches:
                if checkpoint:
                    checkpoint.add(len(rows), deals[len(rows) : len(rows) + len(batch)], batch)
                rows.extend(batch)
                count_done(len(batch))
    except KeyboardInterrupt:
        pass
    except BrokenExecutor:
        message = (
            f"A worker crashed or ran out of memory on deal {deals[len(rows)]} or a later one, "
            "which ended the run. The results stop before that deal."
        )
        warnings.warn(message, RuntimeWarning, stacklevel=3)

    results = Results(trial, deals, rows)
    if rows.faults:
        warnings.warn(results._fault_report(), RuntimeWarning, stacklevel=3)
    elif isinstance(trial, PlayerTrial) and len(rows) > 1 and not any(rows.moves):
        message = f"{trial.name} gave up every deal without a move. Does it return its move?"
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    return results


def _batches(
    trial: Trial, deals: Sequence[int], done: int, n_jobs: int
) -> Generator[list[Row], None, None]:
    """Each batch's rows, in the order of the deals, up to the hang that ends the run."""
    from joblib import Parallel, delayed

    timed_deals, seconds, hangs = 0, 0.0, 0

    def tasks() -> Iterator[object]:
        start = done
        while start < len(deals):
            # Large enough to be worth sending, small enough that the workers finish together.
            size = _BATCH_SECONDS * timed_deals / seconds if seconds else 1
            size = max(1, int(min(size, timed_deals, _LARGEST_BATCH, (len(deals) - start) / 8)))
            yield delayed(trial.run)(deals[start : start + size])
            start += size

    with closing(Parallel(n_jobs=n_jobs, batch_size=1, return_as="generator")(tasks())) as answers:
        for batch in answers:
            timed_deals, seconds = timed_deals + len(batch), seconds + sum(r.seconds for r in batch)
            for count, row in enumerate(batch, 1):
                hangs += is_hang(row)
                if hangs == MOST_HANGS:
                    yield batch[:count]
                    return
            yield batch


def _read_deals(given: Deals) -> Sequence[int]:
    if isinstance(given, str):
        if re.search(r"(?<![0-9])[0-9]{1,3},[0-9]{3}(?![0-9])", given):
            raise DealError(
                f"In {quoted(given)}, a comma may part two deals or mark thousands. "
                "Put a space after it, or leave it out."
            )
        given = normalised(given, DealError).split()
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise DealError(
            f"deals must list deal numbers, as range(1, 1001) does, not {quoted(given)}."
        )
    deals: Sequence[int]
    if isinstance(given, range):
        deals = given[: MAX_DEALS + 1]
        for end in (*deals[:1], *deals[-1:]):
            read_deal(end)
    else:
        deals = [read_deal(deal) for deal in islice(given, MAX_DEALS + 1)]
        if len(set(deals)) < len(deals):
            repeated = Counter(deals).most_common(1)[0][0]
            raise DealError(f"Deal {repeated} is listed twice, which would skew the interval.")
    if not 1 <= len(deals) <= MAX_DEALS:
        raise DealError(f"deals must list from 1 to {MAX_DEALS:,} deal numbers.")
    return deals


def _read_timeout(timeout: object) -> float | None:
    if timeout is None or timeout == math.inf:
        return None
    if not isinstance(timeout, Real) or not float(timeout) > 0:
        raise CanfieldError(f"timeout must be a number of seconds, or None, not {quoted(timeout)}.")
    return float(timeout)
