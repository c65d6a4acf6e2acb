"""Every game is kept, and the chooser leads back to it."""

import threading
from datetime import UTC, datetime

import pytest

from canfield_widget import CanfieldWidget, Game, Record, Replay, Rules, solve
from tests.cases import read_cases

from .games import ready_to_finish
from .wire import Wire

WIN = read_cases("winning-lines")[0]
STOREHOUSE = Rules.named("storehouse").to_dict()


def started():
    wire = Wire(CanfieldWidget(deal=1))
    wire.ask("move", move="R>T4")
    return wire, wire.widget.game


def recent(wire):
    return wire.state["_menu"]["recent"]


@pytest.mark.parametrize("details", [{}, {"deal": "1"}, {"rules": STOREHOUSE}])
def test_a_new_deal_keeps_the_game_whole_and_the_chooser_resumes_it(details):
    wire, game = started()
    game.comment = "Hm."
    wire.ask("restart")
    wire.ask("new", **details)
    assert (wire.widget.game is not game, "is kept" in wire.note) == (True, True)
    [row] = recent(wire)
    assert row["name"] == "Canfield, deal 1"
    wire.ask("reopen", kept=row["id"])
    assert (wire.widget.game.to_text(), recent(wire)) == (game.to_text(), [])
    assert [entry.game for entry in wire.widget.history] == [wire.widget.game]
    assert "not in this board's history" in wire.ask("reopen", kept=[])["refusal"]


def test_a_kept_game_is_replayed_and_played_on_from_any_move():
    wire, game = started()
    game.play("D D")
    wire.ask("new", deal="2")
    wire.ask("rewatch", kept=game.id)
    assert (bool(wire.state["_solution"]), wire.widget.game.deal) == (True, 2)
    wire.ask("follow", node=1)
    board = wire.widget
    assert (board.game.id, board.game.moves, board.game.lines()) == (
        game.id,
        game.moves[:1],
        game.lines(),
    )
    assert not board.history[0].helped


def test_seeing_the_hidden_cards_in_a_replay_is_help(tmp_path):
    wire = Wire(CanfieldWidget(deal=1, autosave=tmp_path / "game.json"))
    wire.ask("move", move="D")
    wire.ask("new", deal="2")
    wire.ask("rewatch", kept=recent(wire)[0]["id"])
    wire.ask("viewerReveal", reveal=True)
    again = CanfieldWidget(autosave=tmp_path / "game.json")
    assert (again.game.deal, again.history[0].helped) == (2, True)


def test_an_older_copy_of_a_kept_game_loses_none_of_its_lines(tmp_path):
    board = CanfieldWidget(deal=1)
    board.game.save(tmp_path / "game.json")
    board.game.play("D D")
    board.game = Game.load(tmp_path / "game.json")
    assert [len(line) for entry in board.history for line in entry.game.lines()] == [2]


def test_a_game_begun_inside_a_replay_is_kept():
    replay = Replay(Game(1), "D D")
    board = replay.play_from_here()
    board.game = Game.from_text('[Deal "7"] D {Mine.}')
    replay.play_from_here()
    assert [entry.game.comment for entry in board.history if entry.deal == 7] == ["Mine."]


def test_the_lines_tried_in_a_boards_viewer_are_kept_as_one_game(tmp_path):
    wire = Wire(CanfieldWidget(deal=1, autosave=tmp_path / "game.json"))
    wire.ask("solution")
    wire.settle()
    for move in ("T2>T3", "R>T4"):
        wire.ask("viewerMove", node=0, move=move)
    wire.ask("dismiss")
    again = CanfieldWidget(autosave=tmp_path / "game.json")
    (entry,) = again.history
    assert {"T2>T3:1", "R>T4"} <= {str(line[0]) for line in entry.game.lines()}
    assert (entry.helped, again.game.id, again.record.played) == (True, wire.widget.game.id, 0)


def test_the_history_as_a_frame():
    board = CanfieldWidget(Game(1))
    columns = ["date", "rules", "deal", "outcome", "moves", "seconds", "helped"]
    assert (list(board.history.to_frame()), len(board.history)) == (columns, 0)
    board.game = Game(10**30 + 1, "canfield draw=1")
    board.game.play("D")
    board.game.seconds = 4
    board.game = ready_to_finish()
    board.game.finish()
    frame = board.history.to_frame()
    assert frame.drop(columns="date").to_numpy().tolist() == [
        ["canfield draw=1", 10**30 + 1, "unfinished", 1, 4, False],
        ["canfield", board.game.deal, "won", board.move_count, board.game.seconds, False],
    ]
    assert frame.date[0] <= frame.date[1] <= datetime.now(UTC)


@pytest.mark.parametrize(
    ("settings", "intent", "is_help"),
    [
        ({"peek": False}, "hint", False),
        ({}, "hint", True),
        ({"winnable_light": True}, "stop", True),
        ({}, "solution", True),
    ],
)
def test_a_win_that_used_the_hidden_cards_earns_no_best(tmp_path, settings, intent, is_help):
    path = tmp_path / "game.json"
    wire = Wire(CanfieldWidget(Game.from_deck(WIN["deck"]), autosave=path, **settings))
    wire.ask(intent)
    wire.settle()
    wire.widget.winnable_light = False
    wire.widget.close()
    board = CanfieldWidget(autosave=path)
    board.game.seconds = 60
    board.game.play(WIN["moves"])
    bests = () if is_help else (60, board.move_count)
    assert (board.record, board.history[-1].helped) == (Record(1, 1, 1, 1, *bests), is_help)


def test_the_win_rate_the_averages_and_looking_at_an_old_game(tmp_path):
    board = CanfieldWidget(deal=1, autosave=tmp_path / "game.json")
    board.game.play("D")
    for seconds, detour in ((60, ""), (120, "D " * 13)):
        board.game = Game.from_deck(WIN["deck"])
        board.game.seconds = seconds
        board.game.play(detour, WIN["moves"])
    record = board.record
    assert (record.win_rate, record.average_seconds) == (2 / 3, 90)
    assert (record.average_moves, record.streak) == (len(WIN["moves"].split()) + 6.5, 2)
    assert [game["isWon"] for game in Wire(board).state["_menu"]["results"]] == [False, True, True]
    for entry in board.history:
        board.game = entry.game
        assert board.record == record


def test_a_deal_that_is_being_searched_for_outlasts_a_move_but_not_another_deal(monkeypatch):
    found = threading.Event()

    def search(rules, grade):
        while not found.wait(0.001):
            yield
        return 285

    monkeypatch.setattr("canfield_widget.widgets.session.dealer.deal_in_slices", search)
    for meanwhile, deal in (({"kind": "move", "move": "D"}, 285), ({"kind": "new", "deal": 2}, 2)):
        found.clear()
        wire, game = started()
        wire.ask("new", difficulty="easy")
        wire.ask(**meanwhile)
        found.set()
        wire.settle()
        assert (wire.widget.game.deal, wire.widget.history[0].game.moves) == (deal, game.moves)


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
    again = CanfieldWidget(autosave=tmp_path / "game.json")
    assert (again.record, len(again.history)) == (Record(), 1)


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
