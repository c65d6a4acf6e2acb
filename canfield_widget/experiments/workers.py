"""Sharing deals out among workers, on this machine or on a Dask cluster."""

import pickle
import random
import time
import warnings
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import closing, suppress
from itertools import islice
from typing import Any

from ..engine import CanfieldError
from .deals import Deal
from .rows import Row
from .trials import MOST_HANGS, Trial, is_hang

Batches = Generator[list[Row], None, None]

_BATCH_SECONDS = 0.3
_LARGEST_BATCH = 1000
_CRASHED = "A worker crashed or ran out of memory"


class WorkerFailure(Exception):
    """The workers cannot go on. The text says why."""


def batches(trial: Trial, deals: Sequence[Deal], start: int, n_jobs: int) -> Batches:
    """The rows of `deals[start:]` in order, a batch at a time, up to the hang that ends a run."""
    from joblib.parallel import get_active_backend

    timed_deals, seconds, hangs = 0, 0.0, 0

    def shares(start: int) -> Iterator[Sequence[Deal]]:
        while start < len(deals):
            # Large enough to be worth sending, small enough that the workers finish together.
            size = _BATCH_SECONDS * timed_deals / seconds if seconds else 1
            size = max(1, int(min(size, timed_deals, _LARGEST_BATCH, (len(deals) - start) / 8)))
            yield deals[start : start + size]
            start += size

    backend, _ = get_active_backend()
    if n_jobs != 1 and type(backend).__name__ == "DaskDistributedBackend":
        answers = _on_dask(trial, shares(start), n_jobs, backend)
    else:
        answers = _on_joblib(trial, shares(start), n_jobs)
    with closing(answers):
        for batch in answers:
            timed_deals, seconds = timed_deals + len(batch), seconds + sum(r.seconds for r in batch)
            for count, row in enumerate(batch, 1):
                hangs += is_hang(row)
                if hangs == MOST_HANGS:
                    yield batch[:count]
                    return
            yield batch


def _on_joblib(trial: Trial, shares: Iterator[Sequence[Deal]], n_jobs: int) -> Batches:
    from joblib import Parallel, delayed

    run = Parallel(
        n_jobs, "sequential" if n_jobs == 1 else None, batch_size=1, return_as="generator"
    )
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="joblib", message=r"\d+ tasks")  # unfinished
            yield from run(delayed(trial.run)(share) for share in shares)
    except pickle.PicklingError as error:
        raise _unsendable(_last_line(error.__cause__ or error)) from error
    except BrokenExecutor as error:
        # Only a task that could not be unpickled comes back with a traceback.
        cause = error.__cause__ and _unloadable(_last_line(error.__cause__))
        raise cause or WorkerFailure(_CRASHED) from error


def _on_dask(trial: Trial, shares: Iterator[Sequence[Deal]], n_jobs: int, backend: Any) -> Batches:
    """Use the backend's client directly, since joblib waits for ever on a task that Dask lost."""
    from cloudpickle import dumps  # type: ignore[import-untyped]
    from distributed import KilledWorker, wait

    try:
        packed = dumps(trial)
    except Exception as error:  # a class may raise anything when it is pickled
        raise _unsendable(f"{type(error).__name__}: {error}") from error
    client, options = backend.client, {"pure": False} | backend.submit_kwargs
    patience, had_workers_at = backend.wait_for_workers_timeout, time.monotonic()
    sent: deque[Any] = deque()
    try:
        while True:
            if threads := sum(client.nthreads().values()):
                had_workers_at = time.monotonic()
            elif patience and time.monotonic() - had_workers_at > patience:
                raise WorkerFailure(f"The Dask cluster has had no worker for {patience:g} s")
            running = [future for future in sent if not future.done()]
            # Each thread has its next batch waiting, unless the caller has set a number.
            room = n_jobs if n_jobs > 0 else 2 * max(1, threads + 1 + n_jobs)
            for share in islice(shares, max(0, room - len(running))):
                running.append(client.submit(_run_packed, packed, share, **options))
                sent.append(running[-1])
            if not sent:
                return
            if running and not sent[0].done():
                with suppress(TimeoutError):
                    wait(running, timeout=1, return_when="FIRST_COMPLETED")  # type: ignore[no-untyped-call]
            while sent and sent[0].done():
                with suppress(TimeoutError):  # its worker has died since, and it is to be run again
                    yield sent[0].result(timeout=1)
                    sent.popleft()
    except KilledWorker as error:
        raise WorkerFailure(_CRASHED) from error
    except (CancelledError, OSError) as error:
        raise WorkerFailure(f"The Dask cluster was lost ({type(error).__name__})") from error
    finally:
        for future in sent:
            future.release()


def _run_packed(packed: bytes, deals: Sequence[Deal]) -> list[Row]:
    import dask.sizeof

    # Dask sizes each message by sampling it, which would take numbers from a seeded game.
    vars(dask.sizeof)["random"] = random.Random()
    try:
        trial: Trial = pickle.loads(packed)
    except Exception as error:
        raise _unloadable(f"{type(error).__name__}: {error}") from None
    return trial.run(deals)


def _unsendable(cause: str) -> CanfieldError:
    return CanfieldError(f"The player cannot be sent to a worker ({cause}). Use n_jobs=1.")


def _unloadable(cause: str) -> WorkerFailure:
    return WorkerFailure(f"A worker could not load the player ({cause})")


def _last_line(error: BaseException) -> str:
    return str(error).strip('"\n').rpartition("\n")[2] or type(error).__name__
