import random
import threading
import time

import pytest

from canfield_widget import (
    CanfieldError,
    CanfieldWidget,
    Game,
    difficulty,
    hint,
    odds,
    players,
    solve,
    solver,
)
from canfield_widget.engine.wording.phrases import card_symbol
from tests.cases import read_cases

from .games import LAST_CHANCE, from_text
from .wire import Wire, wait_until


@pytest.fixture(autouse=True, scope="module")
def _solver_ready():
    solver.prepare()
    wait_until(solver.is_ready, seconds=600)


def hinted(wire):
    wire.ask("hint")
    wire.settle()
    return wire.note


def test_peek_decides_whether_a_hint_knows_the_win():
    wire = Wire(CanfieldWidget(deal=1))
    assert "leads to a win" in hinted(wire)
    assert wire.view["note"]["arrow"]["transfer"] in wire.view["legal"]
    wire.write(peek=False)
    assert "leads to a win" not in hinted(wire)
    assert wire.view["note"]["tone"] == "hint"


def test_a_hint_shows_the_whole_play_and_stays_through_its_draws():
    game = Game(1)
    while not ((play := hint(game).play).card and play.draws > 1):
        game.play(play)
    wire = Wire(CanfieldWidget(game))
    hinted(wire)
    card = f"{card_symbol(play.card)}\N{VARIATION SELECTOR-15}"
    for _ in range(play.draws):
        arrow = wire.view["note"]["arrow"]
        assert (arrow["transfer"][0], arrow["label"]) == ("S", f"Draw to {card}")
        wire.ask("move", move="D")
    assert wire.view["note"]["arrow"]["transfer"][0] == "W"
    wire.ask("move", move=str(play.move))
    assert wire.view["note"] is None


def test_a_hint_suggests_undo_only_where_an_earlier_position_wins():
    lost_from_the_start = Wire(CanfieldWidget(deal=3))
    lost_from_the_start.ask("move", move="D")
    assert "Try a new game" in hinted(lost_from_the_start)
    assert "Undo" not in lost_from_the_start.note
    thrown_away = Wire(CanfieldWidget(from_text(LAST_CHANCE)))
    thrown_away.widget.game.play("D D KC")
    thrown_away.settle()
    assert "Try Undo: the game could be won 3 moves ago" in hinted(thrown_away)


def test_back_to_winnable_names_the_move_that_it_took_back():
    wire = Wire(CanfieldWidget(from_text(LAST_CHANCE)))
    wire.ask("move", move="D")
    wire.ask("rewind")
    wire.settle()
    assert wire.widget.move_count == 0
    assert "drawing past the J♠" in wire.note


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


def test_new_game_deals_the_chosen_grade():
    wire = Wire(CanfieldWidget(deal=1))
    for grade in ("easy", "hard"):
        wire.ask("set", name="difficulty", value=grade)
        wire.ask("new")
        wire.settle()
        assert wire.widget.difficulty == difficulty(wire.widget.game) == grade
        assert wire.note == f"This deal is {grade}, and can be won."
    assert "cannot be" in wire.ask("set", name="difficulty", value="fiendish")["refusal"]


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


@pytest.mark.parametrize("peek", [True, False])
def test_while_a_mistake_is_tried_again_hints_and_odds_know_what_its_judge_knows(peek):
    case = read_cases("losing-moves")[1]
    game, then = Game(case["deal"]), Game(case["deal"])
    then.play(case["moves"].split()[: case["move_number"] - 1])
    game.play([*then.moves, *solve(then, shorten=False).moves])  # which shows every card
    game.undo(game.move_count)
    game.play(case["moves"])
    assert game.observation().unseen != then.observation().unseen
    wire = Wire(CanfieldWidget(game, peek=peek, show_odds=True))
    wire.ask("panel", open=True)
    wire.ask("review")
    wire.settle()
    wire.ask("retry", node=then.move_count)
    wire.settle()
    assert wire.view["odds"]["summary"].startswith(odds(then).summary)
    assert hinted(wire) == hint(then, peek=False).reason
    while wire.view["retrying"]:
        move = hint(then, peek=False).move
        then.play(move)
        wire.ask("move", move=str(move))
        wire.settle()
        assert "try another" not in (wire.view["note"] or {}).get("text", "")
    assert wire.note.startswith("Yes")
