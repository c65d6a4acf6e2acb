"""`simulate` and `survey`: reading their arguments, and gathering what the workers find."""

import math
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from ..engine import CanfieldError, Rules
from ..engine.arguments import is_number, number_between, switch
from ..engine.wording.phrases import name_of, quoted
from ..formats.files import PathLike
from ..players.episode import MAX_IDLE_MOVES, Episode, Player
from ..solver import solve
from .checkpoint import Checkpoint, EarlierPlayerError
from .deals import Deal, Deals, deal_name, read_deals, rules_of, start_of
from .results import Results
from .rows import Row, Rows
from .trials import PlayerTrial, SolverTrial, Trial
from .workers import WorkerFailure, batches


def simulate(
    player: Player,
    deals: Deals = range(1, 1001),
    rules: Rules | str | None = None,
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
        rules: A `Rules`, or a preset's name. Without it, that of the positions, or Canfield.
        name: What to call the player in the results, if not by its function's name.
        n_jobs: How many workers, as in joblib: -1 is every core.
        seed: With the deal number, it seeds `random` and `numpy.random` for each game.
        max_idle_moves: This many draws and moves between piles in a row count as a loop.
        timeout: Seconds for one move, after which the player counts as hung. With None the
            player runs on the calling thread, and not on one of its own.
        checkpoint: A file that keeps the results, so that the same call resumes. The player
            first plays some of its deals again, and is refused if any move differs.
        progress: Whether to show a progress bar.
    """
    if not callable(player):
        raise CanfieldError(f"A player is a function such as players.greedy, not {quoted(player)}.")
    if not isinstance(name, str | None):
        raise CanfieldError(f"name must be text, not {quoted(name)}.")
    listed = read_deals(deals)
    trial = PlayerTrial(
        player,
        rules_of(listed, rules),
        number_between("seed", seed, 0, 2**64),
        number_between("max_idle_moves", max_idle_moves, 1, 10_000),
        _read_timeout(timeout),
        name or name_of(player),
    )
    return _run(trial, listed, n_jobs, checkpoint, progress)


def survey(
    deals: Deals = range(1, 1001),
    rules: Rules | str | None = None,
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
        rules: A `Rules`, or a preset's name. Without it, that of the positions, or Canfield.
        n_jobs: How many workers, as in joblib: -1 is every core.
        max_nodes: The limit on each search, past which the deal is undecided; or None.
        timeout: Seconds for each search. Setting it makes results depend on the machine.
        checkpoint: A file that keeps the results, so that the same call resumes.
        progress: Whether to show a progress bar.
    """
    nodes = None if max_nodes is None else number_between("max_nodes", max_nodes, 1, 2**62)
    listed = read_deals(deals)
    trial = SolverTrial(rules_of(listed, rules), nodes, _read_timeout(timeout))
    # Compile once here, for all the workers.
    solve(start_of(1, trial.rules), None, 1, shorten=False)
    return _run(trial, listed, n_jobs, checkpoint, progress)


def _run(
    trial: Trial, deals: Sequence[Deal], n_jobs: int, path: PathLike | None, progress: bool
) -> Results:
    if not number_between("n_jobs", n_jobs, -10_000, 10_000):
        raise CanfieldError("n_jobs cannot be 0. Use 1 for no workers, or -1 for every core.")
    checkpoint = None if path is None else Checkpoint(path, trial, deals)
    run = _Run(trial, deals, int(n_jobs), switch("progress", progress))
    try:
        with checkpoint.opened() if checkpoint else nullcontext():
            if checkpoint:
                run.resume(checkpoint)
            run.finish(checkpoint)
    except KeyboardInterrupt:
        pass
    except EarlierPlayerError:
        # Going on would give one win rate for two players.
        message = f"{path} holds an earlier release's games of {trial.name}, which plays otherwise"
        advice = "These are the stored results. To play more deals, name a new file."
        warnings.warn(f"{message} now. {advice}", RuntimeWarning, stacklevel=3)
    except WorkerFailure as failure:
        index = min(len(run.rows), len(deals) - 1)
        name = deal_name(deals[index], index)
        message = f"{failure}, which ended the run. The results stop before {name}."
        warnings.warn(message, RuntimeWarning, stacklevel=3)

    rows = run.rows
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


@dataclass
class _Run:
    trial: Trial
    deals: Sequence[Deal]
    n_jobs: int
    progress: bool
    rows: Rows = field(default_factory=Rows)

    def resume(self, checkpoint: Checkpoint) -> None:
        """Take the stored rows, once they are known to be this player's."""
        rows = checkpoint.rows
        try:
            if isinstance(self.trial, PlayerTrial):
                self._run_again(checkpoint.to_replay(), "checking", checkpoint.check_replay)
        except EarlierPlayerError:
            self.rows = rows
            raise
        self.rows = rows
        if checkpoint.is_damaged:
            damage = f"{checkpoint.path} is damaged after {len(rows):,} deals."
            warnings.warn(f"{damage} The rest are run again.", RuntimeWarning, stacklevel=4)

        def settle(index: int, row: Row) -> None:
            checkpoint.add_rows(index, [row])
            rows.replace(index, row)

        self._run_again(sorted(checkpoint.unsettled), "trying again", settle)

    def finish(self, checkpoint: Checkpoint | None) -> None:
        work = batches(self.trial, self.deals, len(self.rows), self.n_jobs)
        bar = _progress_bar(self.trial.name, len(self.deals), len(self.rows), self.progress)
        with closing(work), bar as count:
            for batch in work:
                if checkpoint:
                    checkpoint.add_rows(len(self.rows), batch)
                self.rows.extend(batch)
                count(len(batch))

    def _run_again(self, indexes: list[int], label: str, take: Callable[[int, Row], None]) -> None:
        if not indexes:
            return
        work = batches(self.trial, [self.deals[index] for index in indexes], 0, self.n_jobs)
        with closing(work), _progress_bar(label, len(indexes), 0, self.progress) as count:
            for row, index in zip(chain.from_iterable(work), indexes, strict=False):
                take(index, row)
                count(1)


@contextmanager
def _progress_bar(
    name: str, total: int, done: int, shown: bool
) -> Iterator[Callable[[int], object]]:
    """Gives a function that counts more deals as done. Nothing is left behind afterwards."""
    from tqdm.auto import tqdm

    if sys.platform == "emscripten":
        tqdm.monitor_interval = 0  # or it warns that it cannot start a thread
    is_widget = shown and any(base.__module__ == "tqdm.notebook" for base in tqdm.__mro__)
    options = {"desc": name, "total": total, "initial": done, "unit": "deal", "leave": False}
    with ExitStack() as stack:
        bar = tqdm(**options, disable=not shown, **({"display": False} if is_widget else {}))
        stack.enter_context(bar)
        if is_widget:
            from IPython.display import display

            # A closed widget's output stays in the notebook, and exports as a bar stuck at 0%.
            output = display(bar.container, display_id=True)
            stack.callback(output.update, {"text/plain": ""}, raw=True)
        yield bar.update


def _read_timeout(timeout: Any) -> float | None:
    if timeout is None or timeout == math.inf:
        return None
    if not is_number(timeout) or not timeout > 0:
        raise CanfieldError(f"timeout must be a number of seconds, or None, not {quoted(timeout)}.")
    return float(timeout)
