"""No click ends a game without asking."""

from canfield_widget import CanfieldWidget, Rules, solve

from .games import ready_to_finish
from .wire import Wire

CANFIELD, STOREHOUSE = (Rules.named(name).to_dict() for name in ("canfield", "storehouse"))


def started():
    wire = Wire(CanfieldWidget(deal=1))
    wire.ask("move", move="R>T4")
    return wire, wire.widget.game


def test_a_game_with_moves_ends_only_once_that_is_agreed():
    wire, game = started()
    wire.ask("restart")
    for details in ({}, {"deal": "5"}, {"rules": CANFIELD}):
        assert "ends your game of Canfield" in wire.ask("new", **details)["question"]
        assert wire.widget.game is game
    wire.ask("new", agreed=True)
    assert wire.widget.game is not game
    assert "question" not in wire.ask("new")


def test_other_rules_keep_the_game_and_going_back_resumes_it():
    wire, game = started()
    assert "question" not in wire.ask("new", rules=STOREHOUSE)
    assert (wire.state["_menu"]["kept"], "is kept" in wire.note) == ([CANFIELD], True)
    assert "ends your game of Canfield" in wire.ask("new", rules=CANFIELD, deal="9")["question"]
    wire.ask("new", rules=CANFIELD)
    assert (wire.widget.game.start, wire.widget.game.moves) == (game.start, game.moves)
    assert wire.state["_menu"]["kept"] == []


def test_a_won_game_is_asked_about_only_if_it_has_comments():
    for comment in ("", "Phew."):
        wire = Wire(CanfieldWidget(ready_to_finish()))
        wire.ask("finish")
        wire.widget.game.comment = comment
        assert ("question" in wire.ask("new")) == bool(comment)


def test_the_banner_and_the_record_agree_after_a_restart_and_the_record_resets(tmp_path):
    game = ready_to_finish()
    played = game.move_count
    game.restart()
    wire = Wire(CanfieldWidget(game, autosave=tmp_path / "game.json"))
    wire.ask("redo")
    wire.ask("restart", seconds=7)
    wire.ask("redo")
    wire.ask("redo", seconds=43)
    game.redo(played - 2)
    wire.settle()
    wire.ask("finish", seconds=43)
    assert wire.view["win"]["text"].endswith("in 0:50")
    assert dict(wire.state["_menu"]["record"])["Best time"] == "0:50"
    wire.ask("resetRecord")
    assert dict(wire.state["_menu"]["record"])["Won"] == "0"


def test_a_win_played_for_the_player_is_not_in_the_record(tmp_path):
    board = CanfieldWidget(deal=1, autosave=tmp_path / "game.json")
    wire = Wire(board)
    wire.ask("solution")
    wire.settle()
    wire.ask("follow", node=len(solve(board.game).moves) - 1)
    wire.ask("restart")
    while wire.view["canRedo"]:
        wire.ask("redo")
    wire.ask("finish")
    assert "played for you" in wire.view["win"]["text"]
    assert (board.record.won, board.record.fewest_moves) == (0, None)
