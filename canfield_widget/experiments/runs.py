"""Sharing deals out among workers, and gathering what they find."""

import math
import warnings
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from numbers import Real

from ..engine import CanfieldError, Rules, as_rules
from ..engine.arguments import number_between
from ..engine.wording.phrases import name_of, quoted
from ..formats.files import PathLike, naming_file
from ..players.episode import MAX_IDLE_MOVES, Episode, Player
from ..solver import solve
from .checkpoint import Checkpoint
from .deals import Deal, Deals, deal_name, read_deals, rules_of, start_of
from .fingerprint import fingerprint_of
from .progress import progress_bar
from .results import Results
from .resuming import check_player
from .rows import Row, Rows
from .trials import MOST_HANGS, PlayerTrial, SolverTrial, Trial, is_hang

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
    max_idle_moves: int = MAX_IDLE_MOVES,
    timeout: float | None = 30,
    checkpoint: PathLike | None = None,
    progress: bool = True,
) -> Results:
    """Let a player play many deals, with no undo. An interrupt returns what is done.

    A player that raises, makes an illegal move, loops or hangs loses that deal. The results
    name the deal and the move, and a warning says so. Three hangs end the run.

    Args:
        player: A function from an `Observation` to a move or a play, or to None to give up.
        deals: Deal numbers, or positions to start from.
        rules: A `Rules`, or a preset's name. Positions bring their own.
        name: What to call the player in the results, if not by its function's name.
        n_jobs: How many workers, as in joblib: -1 is every core.
        seed: With the deal number, it seeds `random` and `numpy.random` for each game.
        max_idle_moves: This many draws and moves between piles in a row count as a loop.
        timeout: Seconds for one move, after which the player counts as hung. With None the
            player runs on the calling thread, and not on one of its own.
        checkpoint: A file that keeps the results, so that the same call resumes.
        progress: Whether to show a progress bar.
    """
    if not callable(player):
        raise CanfieldError(f"A player is a function such as players.greedy, not {quoted(player)}.")
    if not isinstance(name, str | None):
        raise CanfieldError(f"name must be text, not {quoted(name)}.")
    listed = read_deals(deals)
    trial = PlayerTrial(
        player,
        rules_of(listed, as_rules(rules)),
        number_between("seed", seed, 0, 2**64),
        number_between("max_idle_moves", max_idle_moves, 1, 10_000),
        _read_timeout(timeout),
        name or name_of(player),
    )
    return _run(trial, listed, n_jobs, checkpoint, progress)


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
        deals: Deal numbers, or positions to start from.
        rules: A `Rules`, or a preset's name. Positions bring their own.
        n_jobs: How many workers, as in joblib: -1 is every core.
        max_nodes: The limit on each search, past which the deal is undecided; or None.
        timeout: Seconds for each search. Setting it makes results depend on the machine.
        checkpoint: A file that keeps the results, so that the same call resumes.
        progress: Whether to show a progress bar.
    """
    nodes = None if max_nodes is None else number_between("max_nodes", max_nodes, 1, 2**62)
    listed = read_deals(deals)
    trial = SolverTrial(rules_of(listed, as_rules(rules)), nodes, _read_timeout(timeout))
    # Compile once here, for all the workers.
    solve(start_of(1, trial.rules), None, 1, shorten=False)
    return _run(trial, listed, n_jobs, checkpoint, progress)


def _run(
    trial: Trial, deals: Sequence[Deal], n_jobs: int, path: PathLike | None, progress: bool
) -> Results:
    if not number_between("n_jobs", n_jobs, -10_000, 10_000):
        raise CanfieldError("n_jobs cannot be 0. Use 1 for no workers, or -1 for every core.")
    checkpoint = None if path is None else Checkpoint(path, deals)
    rows = _resume(trial, deals, checkpoint) if checkpoint else Rows()
    outdated = sorted(checkpoint.outdated) if checkpoint else []
    bar = progress_bar(trial.name, len(deals), len(rows) - len(outdated), progress)
    batches = _work_left(trial, deals, outdated, len(rows), int(n_jobs))
    try:
        with bar as count, warnings.catch_warnings(), closing(batches):
            warnings.filterwarnings("ignore", module="joblib", message=r"\d+ tasks")  # unfinished
            for index, batch in batches:
                if checkpoint:
                    checkpoint.add_rows(index, batch)
                if index < len(rows):
                    rows.replace_search(index, batch[0])
                else:
                    rows.extend(batch)
                count(len(batch))
    except KeyboardInterrupt:
        pass
    except BrokenExecutor:
        index = min(len(rows), len(deals) - 1)
        message = (
            f"A worker crashed or ran out of memory on {deal_name(deals[index], index)} or a later "
            "one, which ended the run. The results stop before that deal."
        )
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    finally:
        if checkpoint and isinstance(trial, PlayerTrial):  # it may have taken notes
            checkpoint.add_fingerprint(fingerprint_of(trial.player))

    results = Results(trial, deals, rows)
    if rows.faults:
        warnings.warn(results._fault_report(), RuntimeWarning, stacklevel=3)
    elif isinstance(trial, PlayerTrial) and _never_moved(trial, deals, rows):
        message = f"{trial.name} gave up every deal without a move. Does it return its move?"
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    return results


def _never_moved(trial: PlayerTrial, deals: Sequence[Deal], rows: Rows) -> bool:
    """Whether the player made no move in several games, although it was asked for one."""
    was_asked = (not Episode(start_of(deal, trial.rules)).ending for deal in deals[: len(rows)])
    return len(rows) > 1 and not any(rows.moves) and any(was_asked)


def _resume(trial: Trial, deals: Sequence[Deal], checkpoint: Checkpoint) -> Rows:
    doubt = None
    with naming_file(checkpoint.path):
        rows = checkpoint.read(trial.rules, trial.settings())
        if isinstance(trial, PlayerTrial):
            fingerprint = fingerprint_of(trial.player)
            doubt = check_player(trial, fingerprint, checkpoint, deals, rows)
            checkpoint.add_fingerprint(fingerprint)
    if doubt:
        message = (
            f"Cannot be sure that {checkpoint.path} holds this player's results: {doubt}. "
            "If the player may play differently now, name a new file."
        )
        warnings.warn(message, RuntimeWarning, stacklevel=4)
    if checkpoint.is_damaged:
        message = f"{checkpoint.path} is damaged after {len(rows):,} deals. The rest are run again."
        warnings.warn(message, RuntimeWarning, stacklevel=4)
    return rows


def _work_left(
    trial: Trial, deals: Sequence[Deal], outdated: list[int], done: int, n_jobs: int
) -> Generator[tuple[int, list[Row]], None, None]:
    """Each batch with the index of its first deal. Those to try again come first, one by one."""
    if outdated:
        again = _batches(trial, [deals[index] for index in outdated], 0, n_jobs)
        yield from zip(outdated, ([row] for batch in again for row in batch), strict=True)
    for batch in _batches(trial, deals, done, n_jobs):
        yield done, batch
        done += len(batch)


def _batches(
    trial: Trial, deals: Sequence[Deal], done: int, n_jobs: int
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

    answers = Parallel(n_jobs=n_jobs, batch_size=1, return_as="generator")(tasks())
    with closing(answers):
        for batch in answers:
            timed_deals, seconds = timed_deals + len(batch), seconds + sum(r.seconds for r in batch)
            for count, row in enumerate(batch, 1):
                hangs += is_hang(row)
                if hangs == MOST_HANGS:
                    yield batch[:count]
                    return
            yield batch


def _read_timeout(timeout: object) -> float | None:
    if timeout is None or timeout == math.inf:
        return None
    if not isinstance(timeout, Real) or not float(timeout) > 0:
        raise CanfieldError(f"timeout must be a number of seconds, or None, not {quoted(timeout)}.")
    return float(timeout)
