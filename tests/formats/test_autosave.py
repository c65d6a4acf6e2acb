import os
import shutil
import subprocess
import sys

import pytest

from canfield_widget import Game, Position, Record, Rules
from canfield_widget.formats import autosave_file
from canfield_widget.formats.autosave import Autosave
from tests.cases import DATA, read_cases

WIN = read_cases("winning-lines")[0]
WINNING_MOVES = WIN["moves"].split()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def board(path, game=None):
    """What a board does on opening: the keeper, its game, and the problems reported."""
    problems = []
    keeper = Autosave(path, problems.append)
    game = game or keeper.resume() or Game(1)
    keeper.follow(game)
    return keeper, game, problems


def win(keeper, seconds, detour=""):
    game = Game.from_deck(WIN["deck"])
    keeper.follow(game)
    game.seconds = seconds
    game.play(detour, WINNING_MOVES)
    return game


def test_a_killed_process_loses_no_move(path):
    script = f"""if True:
        import os
        from tests.formats.test_autosave import board
        _, game, _ = board({str(path)!r})
        for _ in range(7):
            game.play("D")
        game.undo()
        os._exit(9)"""
    assert subprocess.run([sys.executable, "-c", script], cwd=DATA.parents[1]).returncode == 9
    _, game, problems = board(path)
    assert (game.move_count, len(game.redo_moves), problems) == (6, 1, [])


def test_a_version_1_autosave_opens(path):
    shutil.copy(DATA / "autosave-version-1.json", path)
    keeper, game, problems = board(path)
    assert (game.deal, game.move_count, problems) == (2, 2, [])
    assert keeper.record(Rules()) == Record(1, 1, 1, 1, 300, len(WINNING_MOVES))
    assert keeper.record(game.rules) == Record(played=1)


def test_the_record_follows_wins_and_abandoned_games(path):
    keeper, _, _ = board(path)
    win(keeper, 90, detour="D " * 13)
    game = win(keeper, 120)
    game.undo(50)
    game.redo(50)
    keeper.follow(Game(5))  # looked at, not played
    assert keeper.record(Rules()) == Record(2, 2, 2, 2, 90, len(WINNING_MOVES))
    keeper.follow(abandoned := Game(6))
    abandoned.play("D")
    keeper.follow(Game(7, "rainbow"))
    keeper.close()
    keeper, _, _ = board(path)
    assert keeper.record(Rules()) == Record(3, 2, 0, 2, 90, len(WINNING_MOVES))
    assert keeper.record(Rules.named("rainbow")) == Record()


def test_a_game_that_finish_can_win_counts_once(path):
    keeper, game, _ = board(path, Game.from_deck(WIN["deck"]))
    for move in WINNING_MOVES:
        assert keeper.record(Rules()).won == 0
        game.play(move)
        if game.can_finish:
            break
    assert (keeper.record(Rules()).won, game.status) == (1, "playing")
    keeper.close()
    keeper, game, _ = board(path)
    game.finish()
    assert keeper.record(Rules()) == Record(1, 1, 1, 1, None, game.move_count)


def test_a_best_time_includes_the_time_before_a_restart(path):
    keeper, game, _ = board(path, Game.from_deck(WIN["deck"]))
    game.seconds = 330
    game.play(WINNING_MOVES[:-1])
    game.restart()
    keeper.close()
    keeper, game, _ = board(path)
    game.seconds = 5
    game.play(WINNING_MOVES)
    assert keeper.record(Rules()).best_seconds == 335


def test_a_position_set_up_by_hand_stays_out_of_the_record(path):
    ending = Position.parse("base: 9  T1: 8H  rest: home")
    keeper, game, _ = board(path, Game.from_position(ending))
    game.finish()
    assert (Game.load(path).status, keeper.record(Rules())) == ("won", Record())


@pytest.mark.parametrize("content", ["{ half a sa", '{"format": "canfield-widget", "version": 7}'])
def test_a_damaged_autosave_is_kept_and_reported(path, content):
    for number in (1, 2):
        path.write_text(content)
        _, game, problems = board(path)
        assert f"kept as game.damaged-{number}.json" in problems[-1]
        assert path.with_name(f"game.damaged-{number}.json").read_text() == content
        assert Game.load(path).position == game.position


def test_two_boards_keep_both_games(path):
    _, first, first_problems = board(path)
    _, second, second_problems = board(path)
    first.play("D")
    second.play("R>T4")
    first.play("D")
    assert Game.load(path).moves == first.moves
    assert Game.load(path.with_name("game.conflict-1.json")).moves == second.moves
    assert first_problems == []
    assert "saved as game.conflict-1.json" in second_problems[-1]


def test_running_the_cell_again_is_no_conflict(path):
    old_keeper, old_game, old_problems = board(path)
    old_game.play("D")
    _, game, problems = board(path)
    old_game.seconds = 5
    old_keeper.save()
    game.play("D")
    old_keeper.close()
    assert (Game.load(path).move_count, problems, old_problems) == (2, [], [])
    assert os.listdir(path.parent) == ["game.json"]


def test_opening_with_another_game_keeps_the_one_in_progress(path):
    board(path)[1].play("D")
    _, _, problems = board(path, Game(2))
    assert Game.load(path).deal == 2
    assert Game.load(path.with_name("game.earlier-1.json")).move_count == 1
    assert "game.earlier-1.json" in problems[-1]


def test_a_failed_save_is_reported_and_play_goes_on(tmp_path):
    path = tmp_path / "later" / "game.json"
    _, game, problems = board(path)
    game.play("D")
    assert "was not saved" in problems[-1]
    path.parent.mkdir()
    game.play("D")
    assert (problems[-1], Game.load(path).move_count) == (None, 2)


def test_a_long_script_gathers_its_writes_and_loses_none(path, monkeypatch):
    keeper, game, _ = board(path)
    game.play(["D"] * 1000)
    writes, write_json = [], autosave_file.write_json
    monkeypatch.setattr(autosave_file, "write_json", lambda *a: writes.append(write_json(*a)))
    for _ in range(500):
        game.play("D")
    keeper.close()
    assert Game.load(path).move_count == 1500
    assert len(writes) < 250
