"""Answers that take a while arrive in hosts that drop background sends, or have no threads."""

import threading

import pytest

from canfield_widget import CanfieldWidget, Exercise, Game, Replay, players

from .games import LAST_CHANCE, blundered, from_text
from .wire import Wire


@pytest.fixture(params=["background sends dropped", "no threads"])
def host(request, monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    if request.param == "no threads":
        monkeypatch.setattr(threading.Thread, "start", refuse)
    return lambda widget: Wire(widget, drops=True)


def test_a_hint_arrives(host):
    wire = host(CanfieldWidget(from_text(LAST_CHANCE)))
    wire.ask("hint")
    assert wire.view["note"] is None
    wire.settle()
    assert wire.view["note"]["tone"] == "hint"


def test_the_light_comes_after_the_move(host):
    wire = host(CanfieldWidget(from_text(LAST_CHANCE), winnable_light=True))
    wire.settle()
    assert wire.view["light"] == "winnable"
    wire.ask("move", move="D")
    assert (wire.view["moveCount"], wire.view["light"]) == (1, None)
    wire.settle()
    assert wire.view["light"] == "unwinnable"


def test_a_solution_arrives(host):
    wire = host(CanfieldWidget(from_text(LAST_CHANCE)))
    wire.ask("solution")
    wire.settle()
    assert wire.state["_solution"]["verdict"] == "winnable"


def test_the_odds_arrive(host):
    wire = host(CanfieldWidget(from_text(LAST_CHANCE), show_odds=True))
    wire.settle()
    assert wire.view["odds"]["text"] == "100%"


def test_a_review_arrives(host):
    wire = host(CanfieldWidget(blundered()))
    wire.ask("review")
    assert wire.view["reviewing"] == [0, 25]
    wire.settle()
    assert wire.view["reviewing"] is None
    assert len(wire.state["_review"]["review"]["chances"]) == 26


def test_watch_returns_at_once_and_its_game_arrives(host):
    wire = host(CanfieldWidget(deal=1))
    with wire.widget.game.lock:
        wire.widget.watch(players.greedy, pace=0)
        assert (wire.view["watching"], wire.widget.move_count) == (True, 0)
    wire.settle()
    assert not wire.view["watching"]
    assert wire.view["moveCount"] == wire.state["move_count"] == wire.widget.move_count > 10


def test_the_last_move_of_a_script_arrives(host):
    wire = host(CanfieldWidget(deal=1))
    for moves in (500, 1000):
        for _ in range(500):
            wire.widget.game.play("D")
        wire.settle()
        assert wire.view["moveCount"] == moves
    assert len(wire.updates) < 200


def test_a_hint_arrives_on_the_board_inside_a_replay(host):
    wire = host(Replay(Game(1), "D D"))
    wire.deliver({"type": "play", "node": 1})
    wire.ask("hint")
    wire.settle()
    assert wire.view["note"]["tone"] == "hint"


def test_an_exercise_spots_a_loss(host):
    wire = host(Exercise(Game(168), "Win.", "win"))
    wire.ask("move", move="4C>F")
    wire.settle()
    assert wire.view["task"]["outcome"] == "failed"


def test_a_failure_is_said_and_the_polling_ends(host):
    wire = host(CanfieldWidget(deal=1))
    wire.widget.watch(lambda _: {}["x"], pace=0)
    wire.settle()
    assert "KeyError" in wire.note


def test_a_solver_that_cannot_run_is_said_on_the_board(host, monkeypatch):
    def fail(*_):
        raise MemoryError("no room for the table")

    monkeypatch.setattr("canfield_widget.solver.search.Search.__init__", fail)
    wire = host(CanfieldWidget(deal=987))
    wire.ask("hint")
    wire.settle()
    assert wire.note == "MemoryError: no room for the table"
