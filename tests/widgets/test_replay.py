import json

import ipywidgets
import pytest

from canfield_widget import CanfieldError, Game, Replay, Solution

from .games import winning_line
from .wire import Wire


@pytest.fixture
def won():
    deck, moves = winning_line("canfield")
    game = Game.from_deck(deck)
    game.play(moves)
    return game


def test_step_links_with_a_slider_and_moves_the_position(won):
    replay, slider = Replay(won), ipywidgets.IntSlider()
    ipywidgets.link((replay, "step"), (slider, "value"))
    slider.value = 10
    assert replay.position == won.positions[10]
    assert Replay(won, step=5).position == won.positions[5]


def test_a_step_out_of_range_changes_nothing(won):
    wire = Wire(Replay(won, step=3))
    with pytest.raises(CanfieldError, match="from 0 to 140"):
        wire.widget.step = 141
    wire.state["step"] = -1
    wire.write(step=-1)
    assert wire.widget.step == wire.state["step"] == 3


def test_a_plain_list_of_moves_is_checked_and_the_game_left_alone():
    game = Game(deal=1)
    game.play("D")
    replay = Replay(game, ["qc>t4", "D"])
    assert (replay.position, list(map(str, replay.moves))) == (game.position, ["R>T4", "D"])
    assert game.move_count == 1
    with pytest.raises(CanfieldError, match="move 2, R>T1"):
        Replay(game.start, "D R>T1")
    with pytest.raises(CanfieldError, match="takes a Solution"):
        Replay(["D"])


def test_a_solution_shows_as_a_replay_with_its_verdict(won):
    solution = Solution("winnable", won.start, won.moves, 1, 0.1)
    assert Wire(Replay(solution)).state["_line"]["summary"] == "Winnable in 140 moves"
    lost = Solution("unwinnable", won.start, won.moves[:3], 1, 0.1)
    assert Wire(Replay(lost)).state["_line"]["summary"].startswith("Unwinnable")


def test_the_line_has_sentences_and_landmarks(won):
    steps = Wire(Replay(won)).state["_line"]["steps"]
    assert [step["text"] for step in steps] == [
        position.explain(move) for position, move in zip(won.positions, won.moves, strict=False)
    ]
    landmarks = [step["landmark"] for step in steps]
    emptied = next(i for i, position in enumerate(won.positions) if not position.reserve)
    assert (landmarks[emptied - 1], landmarks[-1]) == ("Reserve emptied", "Won")
    assert "New pass" in landmarks


def test_hidden_cards_are_sent_only_when_asked_for():
    game = Game(deal=1)
    wire, buried = Wire(Replay(game, "D")), "".join(map(str, game.position.reserve[:2]))
    assert buried not in json.dumps(wire.updates)
    wire.deliver({"type": "reveal", "reveal": True})
    assert buried in json.dumps(wire.state["_line"])
    assert buried in json.dumps(Wire(Replay(game, reveal=True)).state["_line"])


def test_play_from_here_has_seen_only_what_came_before(won, tmp_path):
    game = Replay(won, step=3).play_from_here().game
    game.save(tmp_path / "game.json")
    fresh = Game.from_position(won.start)
    fresh.play(won.moves[:3])
    loaded = Game.load(tmp_path / "game.json")
    assert game.observation() == loaded.observation() == fresh.observation()
    game.redo(40)
    fresh.play(won.moves[3:43])
    assert game.observation() == fresh.observation()


def test_play_from_here_gives_a_board_that_closes_with_the_replay(won):
    replay = Replay(won, step=10)
    board = replay.play_from_here()
    assert board is replay.board
    assert (board.game.position, board.game.redo_moves) == (won.positions[10], won.moves[10:])
    board.game.undo()
    assert (won.move_count, replay.step) == (140, 10)
    replay.close()
    assert board.comm is None
