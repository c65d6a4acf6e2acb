import json
import os
import shutil

import pytest

from canfield_widget import (
    CanfieldWidget,
    FileFormatError,
    Game,
    Record,
    Solution,
    StorageError,
)
from canfield_widget.formats.entry import Entry
from tests.cases import DATA

from .autosaves import WIN, WINNING_MOVES, kept, problem, win
from .wire import Wire, wait_until

SAVE = (DATA / "save-version-2.json").read_text()


def files(path):
    return sorted(name for name in os.listdir(path.parent) if not name.endswith(".lock"))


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


def test_an_unplayed_game_in_the_cell_resumes_the_saved_one_with_its_cards(path):
    first = CanfieldWidget(Game(1), autosave=path).game
    first.play("D")
    game = Game(1)
    assert CanfieldWidget(game, autosave=path).game is game
    assert (game.id, game.move_count) == (first.id, 1)
    assert problem(CanfieldWidget(Game(2), autosave=path)) is None
    assert (Game.load(path).deal, kept(path)) == (2, [(1, 1)])


def test_games_with_the_same_cards_are_kept_apart(path):
    board = CanfieldWidget(deal=1, autosave=path)
    board.game.play("D D D")
    board.game = Game.from_text('[Deal "1"] T2>T3')
    board.game = Game(1)
    board.game.comment = "Only a thought."
    board.game = Game(1)
    assert (kept(path), board.record.played) == ([(1, 3), (1, 1), (1, 0)], 2)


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


@pytest.mark.parametrize("kept_bytes", [1, 500, -1, None])
def test_a_crash_while_a_game_is_filed_loses_nothing(path, kept_bytes):
    board, history = CanfieldWidget(deal=1, autosave=path), path.with_name("game.history.jsonl")
    board.game.play("D")
    board.game = Game(2)
    board.game.play("D D")
    saved, filed = path.read_bytes(), history.read_bytes()
    board.game = Game(3)
    board.close()
    path.write_bytes(saved)
    history.write_bytes(filed + history.read_bytes()[len(filed) :][:kept_bytes])
    board = CanfieldWidget(autosave=path)
    board.game.play("D")
    board.game = Game(4)
    assert (kept(path), problem(CanfieldWidget(autosave=path))) == ([(1, 1), (2, 3)], None)


@pytest.mark.parametrize("junk", [b"{", b"\xff\xfe\0", b"[]", b'{"totals": 1}', b'{"entry": {}}'])
def test_a_damaged_line_of_the_history_is_reported_and_costs_no_other_game(path, junk):
    board, history = CanfieldWidget(autosave=path), path.with_name("game.history.jsonl")
    for deal in (1, 2, 3):
        board.game = Game.from_text(f'[Deal "{deal}"] D')
    first, second = history.read_bytes().splitlines()
    history.write_bytes(b"\xef\xbb\xbf" + first + b"\r" + junk + b"\r\n\r\n" + second)
    assert "1 line of game.history.jsonl" in problem(CanfieldWidget(autosave=path))
    assert kept(path) == [(1, 1), (2, 1), (3, 1)]


def test_a_kept_game_with_an_illegal_move_is_refused_only_when_it_is_opened(path):
    board, history = CanfieldWidget(deal=1, autosave=path), path.with_name("game.history.jsonl")
    board.game.play("D D")
    board.game = Game(2)
    history.write_text(history.read_text().replace("D D", "F>F"))
    wire = Wire(CanfieldWidget(autosave=path))
    assert "The game of 20" in wire.ask("reopen", kept=board.history[0].id)["refusal"]


def test_a_move_does_no_work_on_the_games_that_are_kept(path, monkeypatch):
    board = CanfieldWidget(deal=1, autosave=path)
    board.game.play("D")
    line = json.loads(path.read_text())
    lines = "".join(json.dumps(line | {"id": f"{number:032x}"}) + "\n" for number in range(50))
    path.with_name("game.history.jsonl").write_text(lines)
    board.game = Game(2)
    old, looked_at = {entry.id for entry in board.history}, set()

    def look(entry, name):
        looked_at.add(object.__getattribute__(entry, "__dict__").get("id"))
        return object.__getattribute__(entry, name)

    board.game.play("D")
    monkeypatch.setattr(Entry, "__getattribute__", look)
    board.game.play("D")
    assert len(old) == board.record.played - 1 == 51
    assert len(looked_at & old) == 1  # the newest, for its date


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


@pytest.mark.parametrize("crashes", [False, True])
def test_an_old_autosave_and_its_earlier_files_come_in_whole_and_once(tmp_path, crashes):
    old = DATA / "release-0.2" / "autosave"
    path = shutil.copytree(old, tmp_path / "old") / "game.json"
    document = json.loads(path.read_text(encoding="utf-8"))
    wanted = [Game.load(old / f"game.earlier-{number}.json") for number in (1, 2)]
    for save in [*document["other_games"], document]:
        (tmp_path / "one.json").write_text(json.dumps(save))
        wanted.append(Game.load(tmp_path / "one.json"))
    # Two boards that took turns left a shorter copy of a game that is still in the autosave.
    shorter = document | {"moves": "", "redo": document["moves"], "lines": []}
    path.with_name("game.earlier-3.json").write_text(json.dumps(shorter))
    if crashes:
        CanfieldWidget(autosave=path).close()
        shutil.copy(old / "game.json", path)
        history = path.with_name("game.history.jsonl")
        history.write_bytes(history.read_bytes()[:3000])
    for _ in range(3):
        board = CanfieldWidget(autosave=path)
        assert [entry.game.to_text() for entry in board.history] == [g.to_text() for g in wanted]
        assert (board.record, problem(board)) == (Record(4, 1, 1, 1, 95, 204), None)
    board.game = board.history[0].game
    board.game.play("D")
    assert (len(board.history), board.record.played) == (len(wanted), 4)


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
    assert files(path) == ["game.history.jsonl", "game.json"]


def test_settings_are_kept_and_an_argument_wins(path):
    board = CanfieldWidget(autosave=path, four_colour=True)
    board.peek = False
    again = CanfieldWidget(autosave=path, four_colour=False)
    assert (again.peek, again.four_colour) == (False, False)
    board.game.play("D")  # the board of the first run has changed no setting since
    assert not CanfieldWidget(autosave=path).four_colour
    assert CanfieldWidget().peek
    path.write_text(path.read_text().replace('"peek": false', '"peek": "no"'))
    assert "peek cannot be 'no'" in problem(CanfieldWidget(autosave=path))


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
    assert again.history[-1].game.moves == game.moves


@pytest.mark.parametrize(
    "damage", [lambda text: text[:-30], lambda text: text.replace("D D", "F>F")]
)
def test_saving_over_a_damaged_autosave_keeps_a_copy(path, damage):
    CanfieldWidget(deal=1, autosave=path).game.play("D D")
    path.write_text(damaged := damage(path.read_text()))
    Game(2).save(path)
    assert (Game.load(path).deal, path.with_name("game.damaged-1.json").read_text()) == (2, damaged)


def test_plain_saves_leave_nothing_beside_them(path):
    for deal in (1, 2):
        Game(deal).save(path)
    assert os.listdir(path.parent) == ["game.json"]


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
    assert len(boards[0].history) == 2


def test_another_game_leaves_a_link_and_keeps_a_restarted_game(path, tmp_path_factory):
    target = tmp_path_factory.mktemp("synced") / "real.json"
    path.symlink_to(target)
    game = CanfieldWidget(deal=1, autosave=path).game
    game.play("D " * 50)
    game.restart()
    CanfieldWidget(Game(2), autosave=path)
    assert (path.is_symlink(), Game.load(target).deal) == (True, 2)
    assert len(CanfieldWidget(autosave=target).history[0].game.redo_moves) == 50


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
    with pytest.raises(FileFormatError):
        CanfieldWidget(autosave=shutil.copy(other, path.with_name("other")))
    assert not path.with_name(".other.lock").exists()
    board.game.play("D")
    assert "not saved" in problem(board)
    assert (files(path), path.read_bytes()) == (["game.json", "other"], other.read_bytes())


def test_a_read_only_file_is_left_alone(path):
    path.write_text(SAVE)
    path.chmod(0o444)
    board = CanfieldWidget(autosave=path)
    board.game.play("D")
    assert "read-only" in problem(board)
    assert (files(path), path.read_text()) == (["game.json"], SAVE)


def test_only_our_own_stale_temporary_files_are_cleared(path):
    names = [".game.json.0123abcd.tmp", ".game.json.mine.tmp", ".other.json.0123abcd.tmp"]
    for name in [*names, ".game.json.fedcba98.tmp"]:
        path.with_name(name).touch()
    for name in names:
        os.utime(path.with_name(name), (0, 0))
    CanfieldWidget(autosave=path)
    assert set(files(path)) == {*names[1:], ".game.json.fedcba98.tmp", "game.json"}


def test_a_long_script_gathers_its_writes_and_loses_none(path, monkeypatch):
    board = CanfieldWidget(deal=1, autosave=path)
    board.game.play(["D"] * 1000)
    writes = []
    monkeypatch.setattr(os, "fsync", writes.append)
    for _ in range(500):
        board.game.play("D")
    wait_until(lambda: Game.load(path).move_count == 1500)
    assert 0 < len(writes) < 250
