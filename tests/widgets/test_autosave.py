import os
import shutil
import subprocess
import sys

import pytest

from canfield_widget import (
    CanfieldWidget,
    FileFormatError,
    Game,
    Position,
    Record,
    Solution,
    StorageError,
)
from tests.cases import DATA, read_cases

from .games import ready_to_finish
from .wire import Wire, wait_until

WIN = read_cases("winning-lines")[0]
WINNING_MOVES = WIN["moves"].split()
SAVE = (DATA / "save-version-2.json").read_text()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def problem(board):
    return Wire(board).view["problem"]


def win(board, seconds, detour=""):
    board.game = Game.from_deck(WIN["deck"])
    board.game.seconds = seconds
    board.game.play(detour, WINNING_MOVES)


def test_running_the_cell_again_resumes_the_game_and_its_time(tmp_path):
    def cell():
        return Wire(CanfieldWidget(deal=1, autosave=tmp_path / "game.json"))

    wire = cell()
    wire.ask("new", deal="8")
    wire.ask("move", move="D")
    wire.deliver(wire.message("clock", seconds=42))
    resumed = cell()
    game = resumed.widget.game
    assert (game.deal, game.move_count, game.seconds) == (8, 1, 42)
    assert "not the one that the cell asks for" in resumed.note
    assert not resumed.view["ticking"]


def test_a_fresh_copy_of_the_saved_game_resumes_it_and_another_game_displaces_it(tmp_path):
    path = tmp_path / "game.json"
    CanfieldWidget(Game(1), autosave=path).game.play("D")
    assert CanfieldWidget(Game(1), autosave=path).move_count == 1
    wire = Wire(CanfieldWidget(Game(2), autosave=path))
    assert "is kept as" in wire.view["problem"]
    assert sorted(Game.load(each).deal for each in tmp_path.glob("*.json")) == [1, 2]


def test_a_win_reaches_the_record_on_the_board(tmp_path):
    wire = Wire(CanfieldWidget(ready_to_finish(), autosave=tmp_path / "game.json"))
    wire.ask("finish")
    record = dict(wire.state["_menu"]["record"])
    assert (record["Played"], record["Won"], record["Streak"]) == ("1", "1", "1")
    assert record["Fewest moves"] == str(wire.widget.move_count)
    assert wire.widget.record.won == 1
    assert CanfieldWidget().record is None


def test_a_failed_save_is_said_and_play_goes_on(tmp_path):
    (tmp_path / "saves").mkdir()
    wire = Wire(CanfieldWidget(deal=1, autosave=tmp_path / "saves" / "game.json"))
    (tmp_path / "saves").rename(tmp_path / "moved")
    wire.ask("move", move="D")
    assert "not saved" in wire.view["problem"]
    (tmp_path / "moved").rename(tmp_path / "saves")
    wire.ask("move", move="D")
    assert wire.view["problem"] is None
    assert Game.load(tmp_path / "saves" / "game.json").move_count == 2


def test_two_boards_on_one_file_keep_both_games(tmp_path):
    first, second = (Wire(CanfieldWidget(deal=1, autosave=tmp_path / "game.json")) for _ in "12")
    second.ask("move", move="D")
    first.ask("move", move="R>T4")
    lines = Game.load(tmp_path / "game.json").lines()
    assert [str(move) for (move,) in lines] == ["R>T4", "D"]


def test_two_boards_with_different_games_take_turns_in_the_file(path):
    boards = [CanfieldWidget(Game(deal), autosave=path) for deal in (1, 2)]
    for board in boards * 3:
        board.game.play("D")
    saved = [Game.load(path.with_name(name)) for name in ("game.earlier-1.json", "game.json")]
    assert [(game.deal, game.move_count) for game in saved] == [(1, 3), (2, 3)]
    assert (boards[1].record.played, len(os.listdir(path.parent))) == (2, 3)


def test_a_killed_process_loses_no_move(path):
    script = f"""if True:
        import os
        from canfield_widget import CanfieldWidget
        game = CanfieldWidget(deal=1, autosave={str(path)!r}).game
        for _ in range(7):
            game.play("D")
        game.undo()
        os._exit(9)"""
    assert subprocess.run([sys.executable, "-c", script], cwd=DATA.parents[1]).returncode == 9
    game = CanfieldWidget(autosave=path).game
    assert (game.move_count, len(game.redo_moves)) == (6, 1)


def test_a_version_1_autosave_opens(path):
    shutil.copy(DATA / "autosave-version-1.json", path)
    board = CanfieldWidget(autosave=path)
    assert (board.game.deal, board.move_count, problem(board)) == (2, 2, None)
    assert board.record == Record(played=1)
    board.game = Game(5)
    assert board.record == Record(1, 1, 1, 1, 300, len(WINNING_MOVES))


def test_a_version_2_autosave_opens(path):
    shutil.copy(DATA / "autosave-version-2.json", path)
    board = CanfieldWidget(autosave=path)
    assert (board.game.deal, board.game.comment, board.peek) == (4, "Here.", False)
    assert board.record == Record(2, 1, 1, 1, 95, len(WINNING_MOVES))
    assert CanfieldWidget(Game(2, "storehouse"), autosave=path).move_count == 2


def test_each_set_of_rules_keeps_its_game_and_its_streak(path):
    board = CanfieldWidget(autosave=path)
    win(board, 90)
    board.game = Game(1)
    board.game.play("D R>T4")
    board.game = Game(7, "storehouse")
    board.game.play("D")
    board.close()
    assert CanfieldWidget(autosave=path).game.rules.name == "storehouse"
    board = CanfieldWidget(Game(1), autosave=path)
    assert (board.move_count, board.record.played, board.record.streak) == (2, 2, 1)
    assert os.listdir(path.parent) == ["game.json"]


def test_settings_are_kept_and_an_argument_wins(path):
    board = CanfieldWidget(autosave=path, four_colour=True)
    board.peek = False
    again = CanfieldWidget(autosave=path, four_colour=False)
    assert (again.peek, again.four_colour) == (False, False)
    board.game.play("D")  # the board of the first run has changed no setting since
    assert not CanfieldWidget(autosave=path).four_colour
    assert CanfieldWidget().peek


def test_the_record_follows_wins_and_abandoned_games(path):
    board = CanfieldWidget(autosave=path)
    win(board, 90, detour="D " * 13)
    win(board, 120)
    board.game.undo(50)
    board.game.redo(50)
    board.game = Game(5)  # looked at, not played
    assert board.record == Record(2, 2, 2, 2, 90, len(WINNING_MOVES))
    board.game.play("D")
    for deal in range(6, 40):  # more games than the file lists one by one
        Wire(board).ask("new", deal=str(deal), agreed=True)
        board.game.play("D")
    board.close()
    assert CanfieldWidget(autosave=path).record == Record(37, 2, 0, 2, 90, len(WINNING_MOVES))
    assert CanfieldWidget(Game(1, "rainbow"), autosave=path).record == Record()


def test_a_game_that_finish_can_win_counts_once(path):
    board = CanfieldWidget(Game.from_deck(WIN["deck"]), autosave=path)
    for move in WINNING_MOVES:
        assert board.record.won == 0
        board.game.play(move)
        if board.game.can_finish:
            break
    assert (board.record.won, board.status) == (1, "playing")
    board = CanfieldWidget(autosave=path)
    board.game.finish()
    assert board.record == Record(1, 1, 1, 1, None, board.move_count)


def test_a_best_time_includes_the_time_before_a_restart(path):
    game = CanfieldWidget(Game.from_deck(WIN["deck"]), autosave=path).game
    game.seconds = 330
    game.play(WINNING_MOVES[:-1])
    game.restart()
    board = CanfieldWidget(autosave=path)
    board.game.seconds = 5
    board.game.play(WINNING_MOVES)
    assert board.record.best_seconds == 335


def test_a_watched_player_earns_nothing_even_after_a_restart_of_the_kernel(path):
    board = CanfieldWidget(Game.from_deck(WIN["deck"]), autosave=path)
    board.watch(lambda seen: WINNING_MOVES[len(seen.moves)] if len(seen.moves) < 9 else None, 0)
    wait_until(lambda: not board.watching)
    board.close()
    board = CanfieldWidget(autosave=path)
    board.game.play(WINNING_MOVES[9:])
    assert (board.status, board.record) == ("won", Record(played=1))


def test_a_position_set_up_by_hand_stays_out_of_the_record(path):
    board = CanfieldWidget(Position.parse("base: 9  T1: 8H  rest: home"), autosave=path)
    board.game.finish()
    assert (Game.load(path).status, board.record) == ("won", Record())


def test_saving_over_the_autosave_keeps_the_record(path):
    board = CanfieldWidget(autosave=path)
    win(board, 90)
    board.game = Game(1)
    board.game.save(path)
    game = Game.load(path)
    game.play("D")
    game.save(path)
    Game(2).save(path)
    with pytest.raises(StorageError, match="it is an autosave"):
        Solution("unknown", game.start, (), 0, 0).save(path)
    again = CanfieldWidget(autosave=path)
    assert (again.game.deal, again.record.played, again.record.won) == (2, 2, 1)
    assert Game.load(path.with_name("game.earlier-1.json")).moves == game.moves


@pytest.mark.parametrize("played", [0, 5, len(WINNING_MOVES)])
def test_running_the_cell_again_with_the_same_game_changes_nothing(path, played):
    win(CanfieldWidget(autosave=path), 90)
    game = Game.from_deck(WIN["deck"], "canfield")
    CanfieldWidget(autosave=path).game = game
    game.play(WINNING_MOVES[:played])
    boards = [CanfieldWidget(game, autosave=path) for _ in range(3)]
    assert {(board.game, problem(board)) for board in boards} == {(game, None)}
    wins = 1 + (game.status == "won")
    assert (boards[-1].record.played, boards[-1].record.streak) == (1 + bool(played), wins)
    game.play(WINNING_MOVES[played:])
    assert CanfieldWidget(autosave=path).record == Record(2, 2, 2, 2, 90, len(WINNING_MOVES))
    assert os.listdir(path.parent) == ["game.json"]


def test_an_old_board_does_not_take_the_file_back_by_closing(path):
    old = CanfieldWidget(deal=1, autosave=path)
    old.game.play("D")
    new = CanfieldWidget(autosave=path)
    new.game.play("D")
    old.game.seconds = 5
    old.close()
    assert (Game.load(path).move_count, problem(new)) == (2, None)


def test_another_game_leaves_a_link_and_keeps_a_restarted_game(path, tmp_path_factory):
    target = tmp_path_factory.mktemp("synced") / "real.json"
    path.symlink_to(target)
    game = CanfieldWidget(deal=1, autosave=path).game
    game.play("D " * 50)
    game.restart()
    CanfieldWidget(Game(2), autosave=path)
    assert (path.is_symlink(), Game.load(target).deal) == (True, 2)
    assert len(Game.load(path.with_name("game.earlier-1.json")).redo_moves) == 50


@pytest.mark.parametrize(
    "content", ["{ half a sa", '{"format": "canfield-widget", "version": 7}', SAVE[:300], "\0" * 99]
)
def test_a_damaged_autosave_is_kept_and_reported(path, content):
    for number in (1, 2):
        path.write_text(content + " " * number)
        board = CanfieldWidget(autosave=path)
        assert f"kept as game.damaged-{number}.json" in problem(board)
        assert path.with_name(f"game.damaged-{number}.json").read_text() == content + " " * number
        assert Game.load(path).position == board.game.position


@pytest.mark.parametrize(
    "other",
    [
        DATA / "release-0.1" / "solution.json",
        DATA / "checkpoint-version-1.jsonl",
        DATA / "README.md",
        DATA.parents[1] / "notebooks" / "01_play.ipynb",
    ],
    ids=lambda other: other.name,
)
def test_a_file_that_was_never_an_autosave_is_refused_and_left_alone(path, other):
    board = CanfieldWidget(deal=1, autosave=path)
    shutil.copy(other, path)
    with pytest.raises(FileFormatError, match="not an autosave, so it is left alone"):
        CanfieldWidget(autosave=path)
    board.game.play("D")
    assert "not saved" in problem(board)
    assert (os.listdir(path.parent), path.read_bytes()) == (["game.json"], other.read_bytes())


def test_a_read_only_file_is_left_alone(path):
    path.write_text(SAVE)
    path.chmod(0o444)
    board = CanfieldWidget(autosave=path)
    board.game.play("D")
    assert "read-only" in problem(board)
    assert (os.listdir(path.parent), path.read_text()) == (["game.json"], SAVE)


def test_only_our_own_stale_temporary_files_are_cleared(path):
    names = [".game.json.0123abcd.tmp", ".game.json.mine.tmp", ".other.json.0123abcd.tmp"]
    for name in [*names, ".game.json.fedcba98.tmp"]:
        path.with_name(name).touch()
    for name in names:
        os.utime(path.with_name(name), (0, 0))
    CanfieldWidget(autosave=path)
    assert set(os.listdir(path.parent)) == {*names[1:], ".game.json.fedcba98.tmp", "game.json"}


def test_a_long_script_gathers_its_writes_and_loses_none(path, monkeypatch):
    board = CanfieldWidget(deal=1, autosave=path)
    board.game.play(["D"] * 1000)
    writes = []
    monkeypatch.setattr(os, "fsync", writes.append)
    for _ in range(500):
        board.game.play("D")
    wait_until(lambda: Game.load(path).move_count == 1500)
    assert 0 < len(writes) < 250
