import json
import re
import subprocess
import sys
import time
from itertools import chain
from pathlib import Path
from typing import get_args, get_type_hints

import ipywidgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import canfield_widget
from canfield_widget import CanfieldError, CanfieldWidget, Exercise, Game, Replay, Rules, players
from canfield_widget.view.intents import Intent
from tests.strategies import any_rules

from .games import STUCK_DEAL, THROUGH_THE_STOCK, TWO_SAFE, from_text, ready_to_finish
from .wire import Wire, wait_until


def test_a_board_takes_a_game_a_position_or_a_deal():
    game = Game(deal=7)
    assert CanfieldWidget(game).game is game
    assert CanfieldWidget(game.position).game.start == game.position
    double = CanfieldWidget(deal=7, rules="double-canfield").game
    assert double.start == Game(7, "double-canfield").start
    assert CanfieldWidget().game.deal >= 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": 5}, "write deal="),
        ({"game": Game(1), "deal": 2}, "either a game"),
        ({"deal": 0}, "1 or more"),
        ({"rules": "dubble-canfield"}, "double-canfield"),
        ({"four_color": True}, "Did you mean 'four_colour'"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(CanfieldError, match=cause):
        CanfieldWidget(**arguments)


def test_plain_traits_follow_the_game_at_once():
    board, counter, statuses = CanfieldWidget(ready_to_finish()), ipywidgets.IntText(), []
    ipywidgets.dlink((board, "move_count"), (counter, "value"))
    board.observe(lambda change: statuses.append(change.new), "status")
    board.game.finish()
    assert counter.value == board.game.move_count
    board.game = Game(STUCK_DEAL)
    board.game.play(THROUGH_THE_STOCK)
    assert (counter.value, statuses) == (12, ["won", "playing", "stuck"])


def test_a_replaced_game_no_longer_moves_the_board():
    board = CanfieldWidget(deal=1)
    first, board.game = board.game, Game(deal=2)
    first.play("D")
    assert board.move_count == 0
    with pytest.raises(CanfieldError, match="must be a Game"):
        board.game = "D"


def test_a_move_is_answered_in_one_message():
    wire = Wire(CanfieldWidget(deal=1))
    assert "refusal" not in wire.ask("move", move="R>T4")
    assert len(wire.updates[1:]) == 1
    assert wire.view["frame"]["piles"]["T4"] == [0, "KHQC"]
    assert wire.view["said"] == Game(1).explain("R>T4")
    assert wire.view["brief"] == ""


def test_only_news_is_said_in_brief():
    position = (
        "rules: canfield passes=2 auto_fill=False\nbase: A\nreserve: JS\nwaste: KS QS\nrest: home"
    )
    wire = Wire(CanfieldWidget(from_text(position)))
    briefs = [wire.ask("move", move=move) and wire.view["brief"] for move in ("R>F", "D", "D")]
    assert briefs == ["The reserve is empty.", "Pass 2 of 2.", ""]


def test_safe_cards_go_home_when_asked_as_one_step():
    wire = Wire(CanfieldWidget(from_text(TWO_SAFE)))
    game = wire.widget.game
    wire.ask("move", move="D")
    assert (wire.view["hasSafeCards"], game.position.cards_home) == (True, 4)
    wire.ask("safe")
    assert (wire.view["hasSafeCards"], game.position.cards_home) == (False, 6)
    assert "No card is safe" in wire.ask("safe")["refusal"]
    steps = ["undo", "undo", "redo", "redo", "undo"]
    assert [wire.ask(step) and game.move_count for step in steps] == [1, 0, 1, 3, 1]
    for move in game.redo_moves:  # the same moves, one at a time
        wire.ask("move", move=str(move))
    wire.ask("undo")
    assert game.move_count == 2


def test_every_intent_has_a_handler():
    kinds = [get_args(get_type_hints(intent)["type"]) for intent in get_args(Intent)]
    replay = Replay(Game(1), "D")
    Wire(replay).deliver({"type": "play", "node": 1, "id": "#"})
    assert replay.board  # which is the one intent that no session sees
    for kind in set(chain(*kinds)) - {"play"}:
        wires = Wire(CanfieldWidget(deal=3)), Wire(Exercise(Game(1), "Draw.", "D"))
        assert any("cannot do" not in wire.ask(kind).get("refusal", "") for wire in wires), kind


def test_the_banner_says_who_won_and_never_in_no_time():
    wire = Wire(CanfieldWidget(ready_to_finish()))
    wire.ask("finish")
    won = wire.widget.game
    assert wire.view["win"] == {
        "title": "You won!",
        "text": f"{won.move_count} moves",
        "isOwn": True,
    }
    assert Wire(CanfieldWidget(won.copy())).view["win"]["title"] == "The game is won"
    wire.ask("undo")
    wire.widget.watch(players.greedy, pace=0)
    wire.settle()
    assert wire.view["win"]["title"] == "The game is won"


def test_a_refusal_gives_the_engines_reason():
    wire = Wire(CanfieldWidget(deal=1))
    assert wire.ask("move", move="R>T1")["refusal"] == Game(1).explain("R>T1")
    assert "nowhere to go" in wire.ask("tap", pile="T1", count=1)["refusal"]
    assert wire.widget.move_count == 0


def test_a_long_script_is_gathered_into_few_updates():
    wire = Wire(CanfieldWidget(deal=1))
    began = time.monotonic()
    for _ in range(10_000):
        wire.widget.game.play("D")
    wait_until(lambda: wire.view["moveCount"] == 10_000)
    assert len(wire.updates) <= 3 + 20 * (time.monotonic() - began)
    assert wire.state["move_count"] == 10_000


def test_finish_sends_each_step_once():
    wire = Wire(CanfieldWidget(ready_to_finish()))
    steps = len(wire.widget.game.finishing_moves())
    wire.ask("finish")
    assert len(wire.view["trail"]) == steps + 1
    assert "refusal" not in wire.ask("finish")
    wire.ask("undo")
    assert wire.view["trail"] == []


def test_the_browser_keeps_the_time_and_restart_zeroes_it():
    wire = Wire(CanfieldWidget(deal=1))
    assert not wire.view["ticking"]
    wire.ask("move", move="D", seconds=0)
    wire.ask("move", move="D", seconds=4.5)
    assert (wire.widget.game.seconds, wire.view["ticking"]) == (4.5, True)
    late = wire.message("clock", seconds=9)
    wire.ask("restart", seconds=5)
    wire.deliver(late)
    assert (wire.widget.game.seconds, wire.view["ticking"]) == (0, False)


@pytest.mark.parametrize("running", [True, False])
def test_a_cell_that_is_run_again_keeps_the_time_since_the_last_report(tmp_path, running):
    wire = Wire(CanfieldWidget(deal=1, autosave=tmp_path / "game.json"))
    wire.ask("move", move="D")
    wire.deliver(wire.message("clock", seconds=7, running=running))
    seconds = CanfieldWidget(autosave=tmp_path / "game.json").game.seconds
    assert 7 < seconds <= 12 if running else seconds == 7


def test_new_game_takes_rules_and_a_deal_number():
    wire = Wire(CanfieldWidget(deal=1))
    rules = Rules.named("demon").replace(draw=1)
    wire.ask("new", rules=rules.to_dict(), deal="#12,345")
    assert wire.widget.game.start == Game(12345, rules).start
    assert "not 'soon'" in wire.ask("new", deal="soon")["refusal"]
    wire.ask("new")
    assert wire.widget.game.rules == rules


@settings(max_examples=25)
@given(any_rules, st.integers(1, 10**6), st.randoms())
def test_only_cards_on_show_reach_the_browser(rules, deal, random):
    wire = Wire(CanfieldWidget(deal=deal, rules=rules))
    game, shown = wire.widget.game, set()
    fan = max(3, *([rules.draw] if isinstance(rules.draw, int) else rules.draw))
    for _ in range(12):
        position = game.position
        reserve = position.reserve if rules.open_reserve else position.reserve[-1:]
        shown.update(position.waste[-fan:], reserve, *position.tableau, *position.foundations)
        if moves := game.legal_moves():
            assert "refusal" not in wire.ask("move", move=str(random.choice(moves)))
    last = game.position
    shown.update(last.waste[-fan:], last.reserve[-1:], *last.tableau)
    sent = json.dumps(wire.updates)
    codes = {
        code
        for run in re.findall(r'"((?:[A2-9TJQK][SHCD])+)"', sent)
        for code in re.findall("..", run)
    }
    assert {str(card) for card in game.start.tableau[0]} <= codes <= set(map(str, shown))
    assert not [card for card in set(game.start.stock) - shown if card.name in sent]
    wire.widget.close()


@pytest.mark.parametrize("make", [CanfieldWidget, Replay])
def test_every_widget_carries_a_diagram(make):
    data, _ = make(Game(1))._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert "data:image/svg+xml" in data["text/html"]
    assert data["text/plain"]


def test_showing_a_board_loads_no_numba_and_writes_nothing(tmp_path):
    code = (
        "import sys, canfield_widget as c; w = c.CanfieldWidget(); w._repr_mimebundle_(); "
        "w.game.play('D'); assert not {'numba', 'joblib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert not list(tmp_path.iterdir())


def test_the_bundle_is_small_and_keeps_its_styles_to_itself():
    static = Path(canfield_widget.__file__).parent / "static"
    sent = CanfieldWidget(deal=1).get_state(["_esm", "_css"])
    assert sum(len(text.encode()) for text in sent.values()) <= 120_000
    preludes = re.findall(r"([^{}]+)\{", (static / "widget.css").read_text(encoding="utf-8"))
    for prelude in preludes:
        selectors = re.sub(r"\([^()]*\)", "", re.sub(r"\([^()]*\)", "", prelude)).split(",")
        assert all(
            re.match(r"(dialog)?\.canfield|@|(\d+%|to|from)$", each) for each in selectors
        ), prelude


def test_a_random_deal_is_not_stuck_from_the_start(monkeypatch):
    assert Game(3).position.status == "stuck"
    monkeypatch.setattr("canfield_widget.engine.game.random_deal", iter([3, 1]).__next__)
    assert CanfieldWidget().game.deal == 1
    assert CanfieldWidget(deal=3).game.deal == 3
