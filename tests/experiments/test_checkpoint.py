from functools import partial

import pytest

from canfield_widget import FileFormatError, players, simulate, survey
from canfield_widget.experiments.trials import PlayerTrial
from tests.cases import DATA
from tests.experiments.test_runs import QUIET, table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.jsonl"


@pytest.fixture
def played(monkeypatch):
    """The deals that are really played."""
    deals, run = [], PlayerTrial.run
    monkeypatch.setattr(
        PlayerTrial, "run", lambda self, some: deals.extend(some) or run(self, some)
    )
    return deals


def run(path, last, **options):
    return simulate(players.random, range(1, last + 1), checkpoint=path, **QUIET, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_run_resumes_where_it_stopped(path, played, encoding):
    expected = run(None, 9)
    run(path, 5)
    path.write_bytes(path.read_text().replace("\n", "\r\n\r\n").encode(encoding))
    played.clear()
    assert table(run(path, 9)) == table(run(path, 9)) == table(expected)
    assert played == [6, 7, 8, 9]
    assert run(path, 3).game(3).moves == expected.game(3).moves


def test_a_line_cut_short_is_run_again(path, played):
    expected = table(run(path, 5))
    path.write_bytes(path.read_bytes()[:-9])
    played.clear()
    with pytest.warns(RuntimeWarning, match="damaged after 4 deals"):
        assert table(run(path, 5)) == expected
    assert table(run(path, 5)) == expected
    assert played == [5]


def test_a_version_1_checkpoint_opens(path, played):
    path.write_bytes((DATA / "checkpoint-version-1.jsonl").read_bytes())
    results = run(path, 3)
    assert played == []
    assert results.game(1).move_count == 167
    assert (
        " ".join(map(str, results.game(1).moves[:12]))
        == "T2>T3:1 R>T3 D T2>T4:1 W>F D T1>T3:1 D D D D D"
    )


def test_another_runs_checkpoint_is_refused_and_left_alone(path):
    run(path, 3)
    before = path.read_bytes()
    for call, message in (
        (lambda: run(path, 3, seed=1), "seed 0, not 1"),
        (lambda: run(path, 3, rules="rainbow"), "rules canfield, not rainbow"),
        (lambda: survey([1], checkpoint=path, **QUIET), "player random, not solver"),
        (lambda: simulate(players.random, [7], checkpoint=path, **QUIET), "deal 1 where"),
    ):
        with pytest.raises(FileFormatError, match=message):
            call()
    assert path.read_bytes() == before


def test_an_edited_player_does_not_inherit_old_results(path):
    simulate(lambda _: None, [1], checkpoint=path, **QUIET)
    with pytest.raises(FileFormatError, match="code has changed"):
        simulate(lambda view: players.greedy(view), [1], checkpoint=path, **QUIET)


def patient(view, patience):
    return players.greedy(view) if len(view.moves) < patience else None


class Patient:
    def __init__(self, patience):
        self.patience = patience

    def __call__(self, view):
        return patient(view, self.patience)


@pytest.mark.parametrize(
    "make",
    [
        lambda patience: partial(patient, patience=patience),
        lambda patience: lambda view: patient(view, patience),
        lambda patience: lambda view, most=patience: patient(view, most),
        lambda patience: Patient(patience).__call__,
        Patient,
    ],
    ids=["partial", "closure", "default", "method", "object"],
)
def test_a_player_resumes_only_with_the_same_settings(path, played, make):
    simulate(make(10), [1], checkpoint=path, **QUIET)
    simulate(make(10), [1, 2], checkpoint=path, **QUIET)
    assert played == [1, 2]
    with pytest.raises(FileFormatError, match="its settings have"):
        simulate(make(500), [1], checkpoint=path, **QUIET)


def test_some_other_file_is_never_written_to(path):
    path.write_text("my notes")
    with pytest.raises(FileFormatError, match=r"run\.jsonl"):
        run(path, 1)
    assert path.read_text() == "my notes"
