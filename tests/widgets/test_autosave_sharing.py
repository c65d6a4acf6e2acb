"""Several boards or processes on one autosave."""

import os
import subprocess
import sys

import filelock
import pytest

from canfield_widget import (
    CanfieldWidget,
    Game,
)
from canfield_widget.widgets.session.keeper import Keeper
from tests.cases import DATA

from .autosaves import kept, problem
from .wire import Wire, wait_until


def python(script, path):
    start = f"import os, sys; from canfield_widget import *; path = {str(path)!r}\nif True:"
    return subprocess.Popen([sys.executable, "-c", start + script], cwd=DATA.parents[1])


def test_two_boards_on_one_file_keep_both_games(tmp_path):
    first, second = (Wire(CanfieldWidget(deal=1, autosave=tmp_path / "game.json")) for _ in "12")
    second.ask("move", move="D")
    first.ask("move", move="R>T4")
    lines = Game.load(tmp_path / "game.json").lines()
    assert [str(move) for (move,) in lines] == ["R>T4", "D"]


@pytest.mark.parametrize("light", [False, True])
@pytest.mark.parametrize("given", [False, True])
def test_a_board_that_is_opening_takes_back_no_move_of_another(path, monkeypatch, given, light):
    player, first_game = CanfieldWidget(deal=1, autosave=path), Keeper.first_game
    player.game.play("D")

    def overtaken(keeper, asked, given):
        game = first_game(keeper, asked, given)
        player.game.play("D D")
        return game

    with monkeypatch.context() as patch:
        patch.setattr(Keeper, "first_game", overtaken)
        late = CanfieldWidget(Game(1) if given else None, autosave=path, winnable_light=light)
    late.game = Game(2)
    late.close()
    (entry,) = CanfieldWidget(autosave=path).history
    assert (entry.moves, entry.game.move_count, entry.helped) == (3, 3, light)


def test_a_hint_on_a_board_that_is_behind_counts_and_takes_back_no_move(path):
    player, behind = (Wire(CanfieldWidget(deal=1, autosave=path)) for _ in "12")
    player.widget.game.play("D D")
    behind.ask("hint")
    behind.settle()
    (entry,) = CanfieldWidget(autosave=path).history
    assert (entry.moves, entry.game.move_count, entry.helped) == (2, 2, True)
    behind.ask("move", move="R>T4")
    assert [len(line) for line in Game.load(path).lines()] == [1, 2]


def test_two_boards_with_different_games_take_turns_in_the_file(path):
    boards = [CanfieldWidget(Game(deal), autosave=path) for deal in (1, 2)]
    for board in boards * 3:
        board.game.play("D")
    assert kept(path) == [(1, 3), (2, 3)]
    assert [len(board.history) for board in boards] == [2, 2]
    assert [board.record.played for board in boards] == [2, 2]


def test_processes_that_share_a_file_lose_no_move_though_one_is_killed(path):
    script = """
        board = CanfieldWidget(autosave=path)
        for deal in deals:
            board.game = Game(deal)
            for _ in range(4):
                board.game.play("D")
            board.game.undo()"""
    child = python(f"\n        deals = range(1, 6){script}\n        os._exit(9)", path)
    wait_until(lambda: path.exists() or child.poll())
    exec(f"if True:{script}", globals() | {"path": path, "deals": range(6, 11)})
    assert child.wait() == 9
    games = [entry.game for entry in CanfieldWidget(autosave=path).history]
    assert sorted(game.deal for game in games) == list(range(1, 11))
    assert {(game.move_count, len(game.redo_moves)) for game in games} == {(3, 1)}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_in_a_write_keeps_no_lock_and_a_normal_exit_writes_the_last_moves(path):
    script = """
        board, (wait, release), fsync = CanfieldWidget(deal=1, autosave=path), os.pipe(), os.fsync
        def forking(file):
            os.fsync = fsync
            if not os.fork():
                os.close(release)
                os.read(wait, 1)  # so that it outlives its parent
                os._exit(0)
        os.fsync = forking
        board.game.play("D")
        board.game.play("D")
        assert os.fsync is fsync and Game.load(path).move_count == 2
        Game(2).save(path)
        board.game.play(["D"] * 1100)
        board.game.play("D")"""
    assert python(script, path).wait() == 0
    assert Game.load(path).move_count == 1103


def test_a_lock_that_is_not_freed_is_reported_and_loses_nothing(path, monkeypatch):
    monkeypatch.setattr("canfield_widget.widgets.session.keeper.LOCK_SECONDS", 0.01)
    board = CanfieldWidget(deal=1, autosave=path)
    with filelock.FileLock(path.with_name(".game.json.lock")):
        board.game.play("D")
        board.game = Game(2)
        assert "program is using" in problem(board)
    board.game.play("D D")
    assert (problem(board), kept(path)) == (None, [(1, 1), (2, 2)])


def test_an_autosave_needs_no_lock_in_the_browser(path, monkeypatch):
    board = CanfieldWidget(deal=1, autosave=path)
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "filelock", None)
    board.game.play("D")
    assert Game.load(path).move_count == 1


def test_an_old_board_does_not_take_the_file_back_by_closing(path):
    old = CanfieldWidget(deal=1, autosave=path)
    old.game.play("D")
    new = CanfieldWidget(autosave=path)
    new.game.play("D")
    old.game.seconds = 5
    old.close()
    assert (Game.load(path).move_count, problem(new)) == (2, None)
