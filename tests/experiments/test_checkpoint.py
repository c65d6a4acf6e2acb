import importlib
import json
import os
import random
import runpy
import shutil
import sys
import time

import pytest

from canfield_widget import FileFormatError, Game, StorageError, players, simulate, survey
from canfield_widget.experiments import checkpoint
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
    lines = [json.loads(line) for line in path.read_bytes().splitlines() if line.endswith(b"}")]
    return [row for line in lines for row in line.get("rows", [])]


def stored_deals(path):
    return [row[0] for row in stored_rows(path)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_run_resumes_where_it_stopped(path, encoding):
    expected = run(None, 5)
    run(path, 3)
    path.write_bytes(path.read_text().replace("\n", "\r\n\r\n").encode(encoding))
    assert table(run(path, 5)) == table(run(path, 5)) == table(expected)
    assert stored_deals(path) == list(range(1, 6))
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
        (lambda: run(path, 3, players.greedy, name="random"), "plays deal 1 differently"),
        (lambda: survey([1], checkpoint=path, **QUIET), "player random, not solver"),
        (lambda: simulate(players.random, [7], checkpoint=path, **QUIET), "deal 1 where"),
    ):
        with pytest.raises(FileFormatError, match=message):
            call()
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [b"my notes", '{"format": 1}'.encode("utf-16")])
def test_some_other_file_is_never_written_to(path, content):
    path.write_bytes(content)
    with pytest.raises(FileFormatError, match=r"run\.jsonl.*not a checkpoint.*UTF-8"):
        run(path, 1)
    assert path.read_bytes() == content


def test_a_second_run_is_kept_out_while_the_first_lasts(path):
    def player(view):
        with pytest.raises(StorageError, match="Another run or program is using"):
            run(path, 1)
        return None if view.moves else "D"

    assert table(run(path, 1, player))["moves"] == table(run(path, 1, player))["moves"] == [1]


def test_a_missing_folder_is_named_and_not_made(path):
    with pytest.raises(StorageError, match="No such file"):
        run(path / "run.jsonl", 1)
    assert not path.exists()


def patient(patience=10):
    return lambda view: players.greedy(view) if len(view.moves) < patience else None


def test_a_player_is_known_by_its_moves_and_not_by_its_code(path):
    run(path, 3, patient())
    notes = []
    run(path, 4, lambda view: notes.append(view) or patient()(view))
    assert stored_deals(path) == [1, 2, 3, 4]
    for patience in (9, 11):  # a draw more or less, with the same cards home
        with pytest.raises(FileFormatError, match="code or its settings have changed"):
            run(path, 4, patient(patience))


def test_a_changed_helper_module_is_noticed_in_a_single_deal(path, monkeypatch):
    monkeypatch.setattr(checkpoint, "_REPLAY_SECONDS", 500)  # however slow this machine is
    monkeypatch.syspath_prepend(path.parent)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (source := path.parent / "my_helper.py").write_text("def draws(tableau): return 2")
    helper = importlib.import_module("my_helper")
    monkeypatch.delitem(sys.modules, "my_helper")

    def player(view):
        return "D" if len(view.moves) < helper.draws(view.tableau) else None

    run(path, 90, player)
    rare = str(Game(77).position.tableau)
    source.write_text(f"def draws(tableau): return 1 if str(tableau) == {rare!r} else 2")
    helper.__spec__.loader.exec_module(helper)
    with pytest.raises(FileFormatError, match="plays deal 77 differently"):
        run(path, 90, player)


def test_a_long_run_replays_a_sample_with_its_best_games_and_its_faults(path, monkeypatch):
    monkeypatch.setattr(checkpoint, "_REPLAY_SECONDS", 0)
    deals = {Game(deal).observation(): deal for deal in range(1, 401)}
    asked, broken = [], {203}

    def player(view):
        if not view.moves:
            asked.append(deals[view])
            return 1 / 0 if asked[-1] in broken else players.greedy(view)

    for _ in ("first", "resumed"):
        asked.clear()
        with pytest.warns(RuntimeWarning, match="went wrong on 1 deal"):
            homes = table(run(path, 400, player))["cards_home"]
    assert 50 <= len(asked) <= 70
    assert {203, homes.index(max(homes)) + 1} <= set(asked)
    assert max(asked) > 390
    broken.clear()
    with pytest.raises(FileFormatError, match="plays deal 203 differently"):
        run(path, 400, player)


def test_a_player_that_cannot_repeat_itself_is_told_why(path):
    rng = random.Random(1)
    run(path, 1, lambda view: rng.choice(view.legal_moves()))
    with pytest.raises(FileFormatError, match="differently each time"):
        run(path, 1, lambda view: rng.choice(view.legal_moves()))


def test_results_that_are_not_yet_checked_are_never_returned(path):
    def interrupted(view):
        raise KeyboardInterrupt

    run(path, 3)
    results = run(path, 3, interrupted, name="random")
    assert (len(results), results.is_complete) == (0, False)


def test_a_deal_that_timed_out_is_tried_again_and_a_new_hang_is_no_proof(path):
    def slow_on(deal):
        start = Game(deal).observation()
        return lambda view: time.sleep(5) if view == start else patient(60)(view)

    with pytest.warns(RuntimeWarning, match="deal 2, move 1: gave no move"):
        run(path, 3, slow_on(2), timeout=0.3)
    expected = run(None, 4, patient(60))
    for _ in ("tried again", "read back"):
        results = run(path, 4, patient(60))
        assert (table(results), stored_deals(path)) == (table(expected), [1, 2, 3, 2, 4])
        assert all(results.game(deal).moves == expected.game(deal).moves for deal in range(1, 5))
    with pytest.raises(FileFormatError, match=r"On deal 1, it gave no move.*Raise timeout"):
        run(path, 4, slow_on(1), timeout=0.3)


def test_a_version_1_checkpoint_opens(path):
    shutil.copy(DATA / "checkpoint-version-1.jsonl", path)
    game = run(path, 4).game(1)
    assert (game.move_count, stored_deals(path)) == (167, [1, 2, 3, 4])
    assert " ".join(map(str, game.moves[:7])) == "T2>T3:1 R>T3 D T2>T4:1 W>F D T1>T3:1"


def test_a_version_1_checkpoint_knows_its_own_player(path):
    first_move = runpy.run_path(str(RELEASE / "first_move_player.py"))["first_move"]
    shutil.copy(RELEASE / "checkpoint-own-player.jsonl", path)
    for other in (lambda view: "D", patient()):
        with pytest.raises(FileFormatError, match="differently"):
            run(path, 7, other, name="first_move")
    assert table(run(path, 7, first_move))["moves"][:6] == [40, 40, 30, 40, 31, 40]
    assert stored_deals(path) == list(range(1, 8))


def test_one_of_our_players_does_not_take_anothers_results(path):
    text = (RELEASE / "checkpoint-player.jsonl").read_text()
    path.write_text(text.replace('"greedy"', '"random"'))
    with pytest.raises(FileFormatError, match="plays deal 1 differently"):
        run(path, 12, players.random)


def test_what_an_older_solver_left_undecided_is_tried_again_once(path):
    shutil.copy(RELEASE / "checkpoint-survey-undecided.jsonl", path)
    undecided = [row[0] for row in stored_rows(path) if row[1] == "undecided"]
    # The old solver is made to have missed deal 3, which takes no search at all.
    path.write_text(path.read_text().replace('[3,"lost"', '[3,"undecided"'))
    for _ in range(2):
        results = survey(range(1, 14), max_nodes=100, checkpoint=path, **QUIET)
        assert 3 in results.deals("lost")
        assert stored_deals(path) == [*range(1, 13), *sorted([3, *undecided]), 13]
