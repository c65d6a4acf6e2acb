from canfield_widget import CanfieldWidget, Game

from .games import ready_to_finish
from .wire import Wire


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


def test_a_damaged_file_is_reported_and_kept(tmp_path):
    (tmp_path / "game.json").write_text("{broken")
    wire = Wire(CanfieldWidget(autosave=tmp_path / "game.json"))
    assert "could not be opened" in wire.view["problem"]
    assert "{broken" in [each.read_text() for each in tmp_path.iterdir()]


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
    assert "Another board" in first.view["problem"]
    saved = {str(Game.load(each).last_move) for each in tmp_path.glob("*.json")}
    assert saved == {"D", "R>T4"}
