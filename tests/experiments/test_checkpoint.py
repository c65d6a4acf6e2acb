import functools
import json
import os
import runpy
import shutil
import subprocess
import sys
import threading
from dataclasses import dataclass
from functools import partial

import numpy as np
import pytest

from canfield_widget import Card, FileFormatError, players, simulate, survey
from tests.cases import DATA
from tests.experiments.test_runs import ENDGAMES, QUIET, table

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
RELEASE = DATA / "release-0.1"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.jsonl"


def run(path, last, player=players.random, **options):
    return simulate(player, range(1, last + 1), checkpoint=path, **QUIET, **options)


def stored_rows(path):
    """A deal is listed once for each time that it was run."""
    lines = [json.loads(line) for line in path.read_text().splitlines() if line.endswith("}")]
    return [row for line in lines for row in line.get("rows", [])]


def stored_deals(path):
    return [row[0] for row in stored_rows(path)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_run_resumes_where_it_stopped(path, encoding):
    expected = run(None, 9)
    run(path, 5)
    path.write_bytes(path.read_text().replace("\n", "\r\n\r\n").encode(encoding))
    assert table(run(path, 9)) == table(run(path, 9)) == table(expected)
    assert stored_deals(path) == list(range(1, 10))
    assert run(path, 3).game(3).moves == expected.game(3).moves


def test_a_line_cut_short_is_run_again(path):
    expected = table(run(path, 5))
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.warns(RuntimeWarning, match="damaged after 4 deals"):
        assert table(run(path, 5)) == expected
    assert table(run(path, 5)) == expected
    assert stored_deals(path) == [1, 2, 3, 4, 5]


def test_a_run_of_positions_resumes(path):
    first = simulate(players.greedy, ENDGAMES[:1], checkpoint=path, **QUIET)
    both = simulate(players.greedy, ENDGAMES, checkpoint=path, **QUIET)
    assert both.game(ENDGAMES[0]).moves == first.game(ENDGAMES[0]).moves != ()
    assert stored_deals(path) == list(map(str, ENDGAMES))
    with pytest.raises(FileFormatError, match="another position where this run has the position"):
        simulate(players.greedy, ENDGAMES[::-1], checkpoint=path, **QUIET)


def test_a_relative_path_stays_where_the_run_began(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    (elsewhere := path.parent / "elsewhere").mkdir()
    run(path.name, 3, lambda view: os.chdir(elsewhere) or players.greedy(view))
    assert (stored_deals(path), list(elsewhere.iterdir())) == ([1, 2, 3], [])


def test_another_runs_checkpoint_is_refused_and_left_alone(path):
    run(path, 3)
    before = path.read_bytes()
    for call, message in (
        (lambda: run(path, 3, seed=1), "seed 0, not 1"),
        (lambda: run(path, 3, rules="rainbow"), "rules canfield, not rainbow"),
        (lambda: run(path, 3, players.greedy, name="random"), "code has changed"),
        (lambda: survey([1], checkpoint=path, **QUIET), "player random, not solver"),
        (lambda: simulate(players.random, [7], checkpoint=path, **QUIET), "deal 1 where"),
    ):
        with pytest.raises(FileFormatError, match=message):
            call()
    assert path.read_bytes() == before


def test_some_other_file_is_never_written_to(path):
    path.write_text("my notes")
    with pytest.raises(FileFormatError, match=r"run\.jsonl"):
        run(path, 1)
    assert path.read_text() == "my notes"


def patient(view, patience=10):
    return players.greedy(view) if len(view.moves) < patience else None


def ignoring(view, setting):
    """Its moves never show a change of setting, so only the fingerprint can."""
    return patient(view)


class Ignoring:
    def __init__(self, setting):
        self.setting = setting

    def __call__(self, view):
        return patient(view)


@dataclass(frozen=True, slots=True)
class Settings:
    patience: int


def wrapped(player):
    @functools.wraps(player)
    def wrapper(view):
        return player(view)

    return wrapper


@pytest.mark.parametrize(
    "bind",
    [
        lambda setting: partial(ignoring, setting=setting),
        lambda setting: lambda view: ignoring(view, setting),
        lambda setting: lambda view, given=setting: ignoring(view, given),
        lambda setting: Ignoring(setting).__call__,
        lambda setting: wrapped(Ignoring(setting)),
        Ignoring,
    ],
    ids=["partial", "closure", "default", "method", "wrapped", "object"],
)
@pytest.mark.parametrize(
    "make",
    [
        int,
        lambda number: {"F", number},
        lambda number: frozenset({Card(number, "H")}),
        lambda number: Card(number, "S"),
        Settings,
        lambda number: np.full(2000, number),
        lambda number: lambda: number,
    ],
    ids=["number", "set", "frozenset", "card", "dataclass", "array", "function"],
)
def test_a_player_resumes_only_with_the_same_settings(path, bind, make):
    run(path, 1, bind(make(1)))
    run(path, 2, bind(make(1)))
    assert stored_deals(path) == [1, 2]
    with pytest.raises(FileFormatError, match="its settings have changed"):
        run(path, 1, bind(make(2)))


@pytest.mark.parametrize(
    "pair",
    [
        (lambda view: patient(view, 5), lambda view: patient(view, 6)),
        (patient, wrapped(patient)),
        (players.greedy, wrapped(players.greedy)),
        (wrapped(patient), wrapped(wrapped(patient))),
    ],
)
def test_other_code_does_not_inherit_the_results(path, pair):
    run(path, 1, pair[0])
    with pytest.raises(FileFormatError, match="has changed"):
        run(path, 1, pair[1])


def test_a_player_is_known_again_in_another_process(path):
    script = """
from dataclasses import dataclass
from enum import Enum
from random import choice
from canfield_widget import Card, simulate

class Mood(Enum):
    CALM = 1

@dataclass
class Picky:
    liked: set
    mood: Mood = Mood.CALM

    def __call__(self, view):
        return choice(view.legal_moves()) if str(view.moves[-1:]) not in {"a", "b", "c"} else None

player = Picky({"x", "y", "z", Card(1, "S"), Card(2, "H")})
simulate(player, [1], n_jobs=1, checkpoint="run.jsonl", progress=False)
"""
    for seed in (1, 2):
        command = [sys.executable, "-W", "error::RuntimeWarning", "-c", "\n" * seed + script]
        env = os.environ | {"PYTHONHASHSEED": str(seed)}
        subprocess.run(command, cwd=path.parent, env=env, check=True)
    assert stored_deals(path) == [1]


def taking_notes(notes, patience=10):
    return lambda view: notes.append(view.cards_home) or patient(view, patience)


def test_a_player_that_takes_notes_resumes(path):
    player = taking_notes(notes := [])
    run(path, 1, player)
    run(path, 2, player)
    run(path, 3, taking_notes([]))  # as after a restart
    assert (len(notes), stored_deals(path)) == (22, [1, 2, 3])
    with pytest.raises(FileFormatError, match="variable patience has changed"):
        run(path, 3, taking_notes([], 11))
    with pytest.warns(RuntimeWarning, match="Cannot be sure.*variable notes has changed"):
        run(path, 4, taking_notes(["from another run"]))


def from_a_cell(**names):
    exec("def helper(): return PATIENCE\ndef mine(view): return patient(view, helper())", names)
    names["patient"] = patient
    return names["mine"]


def test_a_changed_global_is_noticed(path):
    run(path, 2, from_a_cell(PATIENCE=1000))
    run(path, 3, from_a_cell(PATIENCE=1000))
    with pytest.raises(FileFormatError, match=r"global PATIENCE.*plays deal 1 differently"):
        run(path, 3, from_a_cell(PATIENCE=5))
    with pytest.warns(RuntimeWarning, match="global PATIENCE has changed"):
        run(path, 3, from_a_cell(PATIENCE=2000))


def test_a_player_that_cannot_be_identified_is_said_to_be(path):
    def holding(patience):
        return partial(lambda view, held: patient(view, held[1]), held=(threading.Lock(), patience))

    run(path, 1, holding(10))
    with pytest.warns(RuntimeWarning, match="argument held cannot be pickled"):
        run(path, 2, holding(10))
    with pytest.raises(FileFormatError, match="plays deal 1 differently"):
        run(path, 2, holding(5))


def test_a_version_1_checkpoint_opens(path):
    shutil.copy(DATA / "checkpoint-version-1.jsonl", path)
    game = run(path, 4).game(1)
    assert (game.move_count, stored_deals(path)) == (167, [1, 2, 3, 4])
    assert " ".join(map(str, game.moves[:7])) == "T2>T3:1 R>T3 D T2>T4:1 W>F D T1>T3:1"


def test_a_version_1_checkpoint_knows_its_own_player(path):
    first_move = runpy.run_path(str(RELEASE / "first_move_player.py"))["first_move"]
    shutil.copy(RELEASE / "checkpoint-own-player.jsonl", path)
    for other, message in ((lambda view: "D", "code has changed"), (patient, "differently")):
        with pytest.raises(FileFormatError, match=message):
            run(path, 7, other, name="first_move")
    assert table(run(path, 7, first_move))["moves"][:6] == [40, 40, 30, 40, 31, 40]
    assert stored_deals(path) == list(range(1, 8))

    shutil.copy(RELEASE / "checkpoint-own-player.jsonl", path)
    with pytest.warns(RuntimeWarning, match="does not hold enough"):
        assert len(run(path, 7, wrapped(first_move))) == 7


def test_a_version_1_checkpoint_of_the_weaker_sampling_player_says_so(path):
    text = (RELEASE / "checkpoint-player.jsonl").read_text()
    path.write_text(text.replace('"greedy"', '"sampling"'))
    with pytest.warns(RuntimeWarning, match="release 0.1's weaker player"):
        assert len(run(path, 12, players.sampling)) == 12


def test_what_an_older_solver_left_undecided_is_tried_again_once(path):
    shutil.copy(RELEASE / "checkpoint-survey-undecided.jsonl", path)
    undecided = [row[0] for row in stored_rows(path) if row[1] == "undecided"]
    # The old solver is made to have missed deal 3, which takes no search at all.
    path.write_text(path.read_text().replace('[3,"lost"', '[3,"undecided"'))
    for _ in range(2):
        results = survey(range(1, 14), max_nodes=100, checkpoint=path, **QUIET)
        assert 3 in results.deals("lost")
        assert stored_deals(path) == [*range(1, 13), *sorted([3, *undecided]), 13]
