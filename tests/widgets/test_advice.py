import threading

import pytest

from canfield_widget import CanfieldError, CanfieldWidget, Game, players, solve, solver
from canfield_widget.advice import hints
from canfield_widget.widgets import advised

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


def test_hint_answers_before_the_solver_is_ready_and_again_after(monkeypatch):
    ready = threading.Event()
    for module in (solver, hints):
        monkeypatch.setattr(module, "is_ready", ready.is_set)
    monkeypatch.setattr(hints, "_wins", {})
    wire = Wire(CanfieldWidget(from_text(LAST_CHANCE)))
    wire.ask("hint")
    assert "leads to a win" not in wait_until(lambda: wire.note)
    ready.set()
    wait_until(lambda: "leads to a win" in wire.note)


def test_hint_says_when_nothing_helps():
    wire = Wire(CanfieldWidget(deal=3))
    wire.ask("hint")
    assert "No move helps" in wait_until(lambda: wire.note)


def test_the_light_never_shows_an_earlier_positions_answer(monkeypatch):
    searches = []

    def held_verdict(game, _stop):
        searches.append(release := threading.Event())
        release.wait()
        return f"verdict after {game.move_count}"

    monkeypatch.setattr(advised, "_verdict", held_verdict)
    wire = Wire(CanfieldWidget(deal=1))
    assert not searches
    wire.write(winnable_light=True)
    for played in range(3):
        wait_until(lambda played=played: len(searches) > played)
        if played == 1:  # this one answers in time, and the first too late
            searches[0].set()
            searches[1].set()
            wait_until(lambda: wire.view["light"])
        if played < 2:
            wire.ask("move", move="D")
    searches[2].set()
    wait_until(lambda: wire.view["light"])
    lit = {(u["_view"]["moveCount"], u["_view"]["light"]) for u in wire.updates if "_view" in u}
    assert {each for each in lit if each[1]} == {(1, "verdict after 1"), (2, "verdict after 2")}


def test_a_failed_search_is_shown_on_the_board(monkeypatch):
    monkeypatch.setattr(advised, "_verdict", lambda game, stop: [][0])
    wire = Wire(CanfieldWidget(deal=1))
    wire.write(winnable_light=True)
    assert "IndexError" in wait_until(lambda: wire.note)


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
    assert wait_until(lambda: wire.state["_line"])["verdict"] == "winnable"
    wire.widget.game.play("D")
    assert wire.state["_line"] is None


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
