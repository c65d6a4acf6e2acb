"""Runs on a real Dask cluster, of two processes on this machine."""

import os
import random
import time

import dask
import joblib
import pytest
from distributed import Client, LocalCluster

from canfield_widget import players, simulate, survey
from tests.experiments.test_runs import (
    DEALS,
    QUICK,
    QUIET,
    UNLOADABLE,
    notebook_player,
    on_deal,
    table,
    unloadable_player,
)

LOCAL = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
}


@pytest.fixture(scope="module")
def client():
    # Dask would otherwise let a deadly task kill four workers in turn.
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=2, threads_per_worker=2, **LOCAL) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def on_dask(client):
    with joblib.parallel_config(backend="dask", client=client, wait_for_workers_timeout=120):
        yield


@pytest.mark.usefixtures("on_dask")
def test_runs_are_the_same_on_a_cluster(client):
    played = simulate(notebook_player(), DEALS, progress=False)
    solved = survey(QUICK, progress=False)
    counts = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert sum(counts.values()) > 1
    assert table(played) == table(simulate(notebook_player(), DEALS, **QUIET))
    assert table(solved) == table(survey(QUICK, **QUIET))
    assert client.run(lambda dask_worker: dask_worker.state.executed_count) == counts  # n_jobs=1


@pytest.mark.usefixtures("on_dask")
def test_dask_takes_no_random_numbers_from_a_game():
    def player(view):
        before = random.getstate()
        dask.sizeof.sizeof(list(range(100)))  # as the worker does to a message, at any moment
        assert random.getstate() == before

    assert simulate(player, [1], progress=False).faults == {}


@pytest.mark.usefixtures("on_dask")
def test_a_player_that_the_workers_cannot_load_ends_the_run():
    with pytest.warns(RuntimeWarning, match=UNLOADABLE):
        assert len(simulate(unloadable_player(), DEALS, progress=False)) == 0


@pytest.mark.usefixtures("on_dask")
def test_a_worker_that_dies_ends_the_run_with_what_is_done(tmp_path):
    path = tmp_path / "run.jsonl"

    def die():
        while '"first"' not in path.read_text():
            time.sleep(0.01)
        os._exit(1)

    with pytest.warns(RuntimeWarning, match=r"worker crashed .* stop before deal \d+"):
        results = simulate(on_deal(6, die), DEALS, checkpoint=path, progress=False)
    assert (0 < len(results) < 6, results.is_complete) == (True, False)
    assert table(results) == table(simulate(players.greedy, results.deals(), **QUIET))


def test_a_cluster_with_no_workers_left_ends_the_run():
    cluster = LocalCluster(n_workers=0, **LOCAL)
    with cluster, Client(cluster, set_as_default=False) as client:
        config = {"backend": "dask", "client": client, "wait_for_workers_timeout": 0.1}
        with joblib.parallel_config(**config), pytest.warns(RuntimeWarning, match="no worker"):
            assert len(simulate(players.greedy, DEALS, progress=False)) == 0
