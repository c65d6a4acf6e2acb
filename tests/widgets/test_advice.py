import random
import threading
import time

import pytest

from canfield_widget import CanfieldError, CanfieldWidget, Game, players, solve, solver

from .games import LAST_CHANCE, from_text
from .wire import Wire, wait_until


@pytest.fixture(autouse=True, scope="module")
def _solver_ready():
    solver.prepare()
    wait_until(solver.is_ready, seconds=600)


def test_peek_decides_whether_a_hint_knows_the_win():
    wire = Wire(CanfieldWidget(from_text(LAST_CHANCE)))
    wire.ask("hint")
    assert "leads to a win" in wait_until(lambda: wire.note)
    assert wire.view["note"]["route"] == ["W", 1, "F1"]
    wire.write(peek=False)
    wire.ask("hint")
    wait_until(lambda: "leads to a win" not in wire.note)


def test_hint_says_when_nothing_helps():
    wire = Wire(CanfieldWidget(deal=3))
    wire.ask("hint")
    assert "No move helps" in wait_until(lambda: wire.note)


def test_the_light_never_shows_an_earlier_positions_answer():
    wire = Wire(CanfieldWidget(from_text(LAST_CHANCE), winnable_light=True))
    for _ in range(10):
        for intent, details in (("move", {"move": "D"}), ("undo", {})):
            wire.ask(intent, **details)
            time.sleep(random.choice([0, 0.001, 0.02]))
    wire.ask("move", move="D")
    wire.settle()
    wire.ask("undo")
    wire.settle()
    lit = {(u["_view"]["moveCount"], u["_view"]["light"]) for u in wire.updates if "_view" in u}
    assert {each for each in lit if each[1]} == {(0, "winnable"), (1, "unwinnable")}


def test_winnable_only_deals_winnable_games():
    # Most deals of this game are lost, so chance would not pass this.
    wire = Wire(CanfieldWidget(rules="acme", winnable_only=True))
    for _ in range(4):
        wait_until(lambda: wire.note == "This deal can be won.")
        assert solve(wire.widget.game, timeout=None, shorten=False).verdict == "winnable"
        wire.ask("new")


def test_a_move_from_python_closes_the_solution():
    wire = Wire(CanfieldWidget(from_text(LAST_CHANCE)))
    wire.ask("solution")
    assert wait_until(lambda: wire.state["_solution"])["verdict"] == "winnable"
    wire.widget.game.play("D")
    assert wire.state["_solution"] is None


def test_a_watched_player_plays_its_own_game():
    board, alone = CanfieldWidget(deal=1), Game(deal=1)
    while alone.status == "playing" and (move := players.greedy(alone.observation())):
        alone.play(move)
    board.watch(players.greedy, pace=0)
    wait_until(lambda: not board.watching)
    assert board.game.moves == alone.moves


@pytest.mark.parametrize("interruption", ["stop()", "stop", "undo", "new"])
def test_a_player_makes_no_move_once_interrupted(interruption):
    wire, thinking, release = Wire(CanfieldWidget(deal=1)), threading.Event(), threading.Event()
    board, game = wire.widget, wire.widget.game
    wire.ask("move", move="D")

    def slow(_observation):
        thinking.set()
        release.wait()
        return "R>T4"

    board.watch(slow, pace=0)
    thinking.wait()
    assert wire.view["watching"]
    board.stop() if interruption == "stop()" else wire.ask(interruption)
    assert not board.watching
    assert not wire.view["watching"]
    release.set()
    board.close()
    assert "R>T4" not in map(str, game.moves)


@pytest.mark.parametrize(
    ("player", "said"),
    [
        (lambda _: None, "gave up"),
        (lambda _: "R>T1", "failed at move 1: " + Game(1).explain("R>T1")),
        (lambda _: {}["x"], "failed at move 1: KeyError('x')"),
    ],
)
def test_a_players_ending_is_said_on_the_board(player, said):
    wire = Wire(CanfieldWidget(deal=1))
    wire.widget.watch(player, pace=0)
    wait_until(lambda: not wire.widget.watching)
    assert said in wire.note


@pytest.mark.parametrize("arguments", [("greedy",), (players.greedy, -1), (players.greedy, "fast")])
def test_watch_refuses_bad_arguments(arguments):
    with pytest.raises(CanfieldError):
        CanfieldWidget(deal=1).watch(*arguments)
