"""A board steered from Python: `allowed`, `controls`, `disabled` and `on_move`."""

import pytest
import traitlets
from ipywidgets import Checkbox

from canfield_widget import CanfieldError, CanfieldWidget, Exercise, Game, Move, Replay, players
from canfield_widget.engine.safe_moves import safe_moves_home
from canfield_widget.widgets.session.gate import BOARD_CONTROLS, EXERCISE_CONTROLS

from .games import TWO_SAFE, from_text, ready_to_finish
from .wire import Wire, wait_until


def listening(board):
    heard = []
    board.on_move(lambda e: heard.append((e.kind, " ".join(map(str, e.moves)), e.by_player)))
    return heard


@pytest.mark.parametrize(
    "allowed",
    [["R>T4"], "r>t4", [Move.parse("R>T4")], ["QC"], "QC>KH", lambda _, m: m.source == "R"],
)
def test_only_allowed_moves_glow_and_can_be_made(allowed):
    wire = Wire(CanfieldWidget(deal=1, allowed=allowed))
    assert wire.view["legal"] == wire.view["taps"] == [["R", 1, "T4"]]
    assert "not allowed" in wire.ask("move", move="D")["refusal"]
    assert "not allowed" in wire.ask("tap", pile="S", count=1)["refusal"]
    assert "refusal" not in wire.ask("move", move="R>T4")
    wire.widget.game.play("D")
    wire.widget.allowed = None
    wire.settle()
    assert ["S", 3, "W"] in wire.view["legal"]


@pytest.mark.parametrize("allowed", [5, ["R>>T4"], [None], True])
def test_a_bad_value_of_allowed_is_refused_at_once(allowed):
    board = CanfieldWidget(deal=1, allowed=iter(["D"]))
    with pytest.raises(CanfieldError):
        board.allowed = allowed
    assert board.allowed == ["D"]


def test_a_tap_takes_the_allowed_spot_and_not_the_best():
    game = from_text("foundations: 2S  reserve: TH  T1: JS  T2: JC  T3: 5D  T4: 5H  rest: stock")
    wire = Wire(CanfieldWidget(game, allowed=["R>T2"]))
    assert wire.view["taps"] == [["R", 1, "T2"]]
    wire.ask("tap", pile="R", count=1)
    assert str(game.last_move) == "R>T2"


def test_finish_redo_and_jumps_keep_to_allowed():
    wire = Wire(CanfieldWidget(ready_to_finish(), allowed=lambda *_: "Not yet."))
    game = wire.widget.game
    start = game.position
    assert not wire.view["canFinish"]
    game.finish()
    end = game.move_count
    game.undo(end - game.positions.index(start))
    assert not wire.view["canRedo"]
    wire.ask("panel", open=True)
    for kind in ("finish", "redo", "goto"):
        assert wire.ask(kind, node=end)["refusal"] == "Not yet."
    assert game.position == start


def test_safe_cards_home_sends_only_those_allowed():
    game = from_text(TWO_SAFE)
    both = safe_moves_home(game.position)
    wire = Wire(CanfieldWidget(game, allowed=["D"]))
    assert not wire.view["hasSafeCards"]
    assert "not allowed" in wire.ask("safe")["refusal"]
    wire.widget.allowed = both[:1]
    wire.ask("safe")
    assert game.moves == both[:1] != both


def test_an_error_in_the_authors_function_is_shown_and_loses_nothing():
    wire = Wire(CanfieldWidget(deal=1))
    wire.ask("move", move="D")
    wire.widget.allowed = lambda position, move: 1 / 0
    assert "ZeroDivisionError" in wire.view["problem"]
    assert "ZeroDivisionError" in wire.ask("move", move="D")["refusal"]
    wire.widget.allowed = None
    assert not wire.view["problem"]
    assert wire.view["moveCount"] == 1


@pytest.mark.parametrize("peek", [True, False])
def test_hints_keep_to_allowed(peek):
    wire = Wire(CanfieldWidget(deal=1, peek=peek))
    for allowed in (["D"], ["R>T4"], ["T2>T3"], ["T2>T3", "R>T4"]):
        wire.widget.allowed = allowed
        wire.ask("hint")
        wire.settle()
        assert wire.view["note"]["arrow"]["transfer"] in wire.view["legal"]
    wire.widget.allowed = []
    assert wire.view["note"] is None
    wire.ask("hint")
    wire.settle()
    assert wire.note == "No move is allowed here."


def test_python_enforces_controls_and_disabled():
    wire = Wire(CanfieldWidget(deal=1, controls=["Undo"]))
    board, game = wire.widget, wire.widget.game
    wire.ask("move", move="D")
    kinds = {kind for kinds in BOARD_CONTROLS.values() for kind in kinds} - {"undo"}
    for kind in kinds & set(board._session.handlers):
        assert "no control" in wire.ask(kind, open=True)["refusal"]
    wire.deliver(wire.message("draft", node=1, text="Hm."))
    board.disabled = True
    wire.write(disabled=False, controls=None)
    assert wire.view["legal"] == []
    for kind in ("move", "undo"):
        assert wire.ask(kind, move="D")["refusal"]
    assert (board.game, game.move_count, game.comment) == (game, 1, "")
    board.disabled = False
    assert "refusal" not in wire.ask("undo")
    with pytest.raises(CanfieldError, match="no control 'show me'"):
        board.controls = ["show me"]


def test_every_intent_but_a_move_belongs_to_a_control():
    exercise = Exercise(Game(1), "Play the queen.", "QC")
    for widget, controls in ((CanfieldWidget(), BOARD_CONTROLS), (exercise, EXERCISE_CONTROLS)):
        owned = {kind for kinds in (BOARD_CONTROLS | controls).values() for kind in kinds}
        free = {"move", "tap", "dismiss", "endPractice", "name", "rename"}
        assert set(widget._session.handlers) - owned <= free


def test_on_move_reports_each_change_once_across_new_game():
    wire = Wire(CanfieldWidget(deal=1))
    board, heard = wire.widget, listening(wire.widget)
    wire.ask("move", move="R>T4")
    board.game.play("D D")
    board.game.comment = "Not a move."
    wire.settle()
    wire.ask("undo")
    board.game.play("D")
    board.game.undo(2)
    wire.settle()
    wire.ask("redo")
    wire.ask("move", move="T1>T2:1")
    wire.ask("restart")
    wire.ask("new", deal="2")
    wire.ask("move", move="D")
    board.game = Game.from_text('[Deal "1"] D')
    assert heard == [
        ("move", "R>T4", True),
        ("move", "D D", False),
        ("undo", "D", True),
        ("move", "D", False),
        ("undo", "D D", False),
        ("redo", "D", True),
        ("refused", "T1>T2:1", True),
        ("jump", "", True),
        ("new game", "", True),
        ("move", "D", True),
        ("new game", "D", False),
    ]


def test_a_deal_that_is_searched_for_is_the_players_and_a_watched_move_is_not():
    wire = Wire(CanfieldWidget(deal=1, winnable_only=True))
    heard = listening(wire.widget)
    wire.ask("new")
    wire.settle()
    wire.widget.watch(players.greedy, pace=0.01)
    wait_until(lambda: len(heard) > 1)
    assert [(kind, mine) for kind, _, mine in heard[:2]] == [("new game", True), ("move", False)]


def test_replies_are_heard_in_order_on_both_boards_of_a_game():
    wire = Wire(CanfieldWidget(deal=1))
    game = wire.widget.game
    other = CanfieldWidget(game)
    for board in (wire.widget, other):
        board.on_move(lambda event: event.by_player and game.play("D"))
    heard = [listening(wire.widget), listening(other)]
    wire.ask("move", move="R>T4")
    assert heard == [[("move", "R>T4", True), ("move", "D", False), ("move", "D", False)]] * 2
    wire.settle()
    assert wire.view["moveCount"] == 3


def test_a_callback_can_go_and_its_error_stops_nothing(caplog):
    wire = Wire(CanfieldWidget(deal=1))

    def once(event):
        wire.widget.on_move(once, remove=True)
        raise ValueError("Oops")

    wire.widget.on_move(once)
    heard = listening(wire.widget)
    wire.ask("move", move="D")
    assert wire.note == "ValueError: Oops"
    wire.ask("move", move="D")
    assert (len(heard), wire.note) == (2, "")


def test_a_callback_can_close_its_board_and_the_move_is_kept(tmp_path):
    wire = Wire(CanfieldWidget(deal=1, winnable_light=True, autosave=tmp_path / "game.json"))
    wire.widget.on_move(lambda event: wire.widget.close())
    wire.ask("move", move="D")
    assert Game.load(tmp_path / "game.json").move_count == 1


def test_a_callback_that_replies_to_itself_is_stopped():
    wire = Wire(CanfieldWidget(deal=1))
    game = wire.widget.game
    wire.widget.on_move(lambda event: game.undo() if event.kind == "move" else game.play("D"))
    wire.ask("move", move="D")
    assert "its own moves" in wire.note


def test_comments_and_marks_come_back_with_undo_and_redo():
    wire = Wire(CanfieldWidget(deal=1))
    game = wire.widget.game
    game.comment = "Start here."
    game.annotate(highlight="KH waste", arrows="R>T4")
    wire.settle()
    marks = wire.view["marks"]
    assert [arrow["transfer"] for arrow in marks["arrows"]] == [["R", 1, "T4"]]
    assert {mark["pile"] for mark in marks["marked"]} == {"T4", "W"}
    wire.ask("move", move="D")
    assert (wire.view["comment"], wire.view["marks"]["arrows"]) == ("", [])
    wire.ask("undo")
    assert (wire.view["comment"], wire.view["marks"]) == ("Start here.", marks)


SETTABLE = {
    "allowed": ["D"],
    "controls": ["undo"],
    "difficulty": "easy",
    "game": Game(2),
    **dict.fromkeys(["disabled", "four_colour", "left_handed", "show_odds"], True),
    **{"winnable_light": True, "winnable_only": True, "peek": False},
}


def test_every_settable_trait_links_and_is_observed():
    one, other = CanfieldWidget(deal=1), CanfieldWidget(deal=1)
    own = {n for n, t in one.traits().items() if not t.read_only and not Checkbox().has_trait(n)}
    assert {name for name in own if name[0] != "_"} <= set(SETTABLE)
    for name, value in SETTABLE.items():
        traitlets.link((one, name), (other, name))
        changes = []
        one.observe(changes.append, name)
        setattr(other, name, value)
        assert [change.new for change in changes] == [getattr(one, name)] == [value]
    wire = Wire(one)
    one.disabled, one.controls = False, None
    wire.ask("set", name="peek", value=True)
    wire.ask("new", deal="3")
    assert (other.peek, other.game) == (True, one.game)


def test_no_value_is_taken_and_ignored():
    board, replay = CanfieldWidget(deal=1), Replay(Game(1))
    for widget, name in [(board, "deal"), (board, "autosave"), (replay, "disabled")]:
        with pytest.raises(CanfieldError, match=name):
            setattr(widget, name, 2)
    with pytest.raises(CanfieldError, match="own game"):
        Exercise(Game(1), "Play the queen.", "QC", game=Game(2))
    assert "from the next" in Wire(CanfieldWidget(deal=3, winnable_only=True)).note


def test_an_exercise_is_steered_by_the_same_parts():
    wire = Wire(Exercise(Game(1), "Play the queen.", "QC", allowed=["QC"], controls=["try again"]))
    heard = listening(wire.widget)
    assert "not allowed" in wire.ask("move", move="D")["refusal"]
    assert "no control" in wire.ask("show")["refusal"]
    wire.ask("move", move="R>T4")
    wire.widget.allowed = None
    assert "Try again" in wire.ask("move", move="D")["refusal"]
    wire.ask("again")
    assert [kind for kind, *_ in heard] == ["refused", "refused", "move", "refused", "jump"]
