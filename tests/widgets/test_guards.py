import copy
import gc
import pickle
import random
import threading
import weakref

import pytest
import traitlets
from hypothesis import given, settings
from hypothesis import strategies as st

from canfield_widget import CanfieldWidget, Game, Replay, players

from .wire import Wire, wait_until

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner),
    max_leaves=4,
)
KINDS = ["move", "tap", "undo", "redo", "restart", "finish", "clock", "describe", "new"]
KINDS += [
    "follow",
    "viewerReveal",
    "viewerAccept",
    "viewerStop",
    "dismiss",
    "stop",
    "play",
    "poll",
    "set",
    "resume",
    "close",
    "",
]
KINDS += ["safe", "panel", "goto", "comment", "retry", "endReview", "whyLost", "resetRecord"]
KINDS += ["daily", "reopen", "rewatch"]
FIELDS = ["move", "pile", "count", "rules", "deal", "node", "seconds", "reveal", "name", "value"]
FIELDS += ["text", "open", "kept", "difficulty"]
DETAILS = st.dictionaries(st.sampled_from(FIELDS), JSON | st.sampled_from(["D", "R>T4", "T1", 1]))


def assert_is_legal(game):
    again = Game.from_position(game.start)
    again.play(game.moves)
    assert again.position == game.position


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(KINDS), DETAILS), max_size=8), JSON)
def test_malformed_messages_leave_a_legal_game(intents, noise):
    wire, replay = Wire(CanfieldWidget(deal=1)), Replay(Game(1), "D D")
    for kind, details in intents:
        message = wire.message(kind, **details)
        wire.deliver(message)
        Wire(replay).deliver(message)
    for junk in (noise, {"type": noise}, {"type": "move", "id": noise, "revision": noise}):
        wire.deliver(junk)
    # An error that is not a refusal becomes a note that begins with its class.
    notes = [update["_view"]["note"] for update in wire.updates if "_view" in update]
    assert not [note for note in notes if note and "Error: " in note["text"]]
    assert_is_legal(wire.widget.game)
    assert 0 <= wire.widget.game.seconds <= 1e9
    assert 0 <= replay.step <= 2
    wire.widget.close()
    replay.close()


@pytest.mark.parametrize(("kind", "details"), [("move", {"move": "D"}), ("new", {})])
def test_a_repeated_message_acts_once(kind, details):
    wire = Wire(CanfieldWidget(deal=1))
    message = wire.message(kind, **details)
    wire.deliver(message)
    game, moves = wire.widget.game, wire.widget.game.moves
    wire.deliver(message)
    assert wire.view["answer"]["stale"]
    assert (wire.widget.game, game.moves) == (game, moves)


def test_a_move_overtaken_by_another_is_refused():
    wire = Wire(CanfieldWidget(deal=1))
    overtaken = wire.message("move", move="R>T4")
    wire.ask("move", move="D")
    wire.deliver(overtaken)
    assert wire.view["answer"]["stale"]
    assert list(map(str, wire.widget.game.moves)) == ["D"]


def test_a_move_is_stale_even_before_the_browser_hears_of_the_change():
    wire = Wire(CanfieldWidget(deal=1))
    with wire.widget.game.lock:  # holds back the gathered update
        wire.widget.game.play("D")
        wire.widget.game.play("D")
        assert wire.ask("move", move="R>T4")["stale"]


def test_the_browser_cannot_write_what_python_owns():
    wire = Wire(CanfieldWidget(deal=1))
    frame = wire.view["frame"]
    wire.state.update(status="won", move_count=99, _view={}, peek="no")
    wire.write(status="won", move_count=99, _view={}, game=None, peek="no", four_colour=True)
    board = wire.widget
    assert (board.status, board.move_count, board.peek) == ("playing", 0, True)
    assert (wire.state["status"], wire.state["peek"], wire.view["frame"]) == (
        "playing",
        True,
        frame,
    )
    assert board.four_colour
    with pytest.raises(traitlets.TraitError, match="read-only"):
        board.status = "won"


def test_a_script_and_clicks_on_two_threads_leave_a_legal_game():
    game = Game(deal=1)
    wires = [Wire(CanfieldWidget(game)), Wire(CanfieldWidget(game))]
    done, scripted = threading.Event(), []

    def script():
        while not done.is_set():
            game.play("D")
            scripted.append("D")
            done.wait(0.0005)

    thread = threading.Thread(target=script)
    thread.start()
    clicked, chooser = 0, random.Random(1)
    while clicked < 40:
        answer = chooser.choice(wires).ask("move", move=str(chooser.choice(game.legal_moves())))
        clicked += "refusal" not in answer
    done.set()
    thread.join()
    assert game.move_count == clicked + len(scripted)
    assert_is_legal(game)
    wait_until(lambda: all(wire.view["moveCount"] == game.move_count for wire in wires))


def test_new_games_never_deadlock_with_a_script(tmp_path):
    wire = Wire(CanfieldWidget(deal=1, autosave=tmp_path / "game.json"))
    board, done = wire.widget, threading.Event()

    def script():
        while not done.wait(0.0002):
            with (game := board.game).lock:
                game.play("D")
            board.stop()

    def clicks():
        for _ in range(60):
            wire.deliver(wire.message("new"))
        done.set()

    threads = [threading.Thread(target=work, daemon=True) for work in (script, clicks)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(60)
        assert not thread.is_alive()
    wait_until(lambda: wire.view["moveCount"] == board.game.move_count)
    assert Game.load(tmp_path / "game.json").position == board.game.position


def test_an_observers_error_is_shown_and_the_move_stands(tmp_path):
    wire = Wire(CanfieldWidget(deal=1, autosave=tmp_path / "game.json"))
    wire.widget.observe(lambda change: 1 / 0, "move_count")
    wire.ask("move", move="D")
    assert "ZeroDivisionError" in wire.note
    assert wire.view["moveCount"] == Game.load(tmp_path / "game.json").move_count == 1


def test_a_game_on_a_board_pickles_and_copies_without_it():
    board = CanfieldWidget(deal=1)
    for twin in (pickle.loads(pickle.dumps(board.game)), copy.deepcopy(board.game)):
        twin.play("D")
    assert board.move_count == 0


def test_closing_frees_threads_listeners_and_the_widget(tmp_path):
    game, before = Game(deal=1), set(threading.enumerate())
    board = CanfieldWidget(game, autosave=tmp_path / "game.json")
    board.watch(players.greedy, pace=60)
    game.play("D")
    game.play("D")
    started = set(threading.enumerate()) - before
    assert started
    board.close()
    board.close()
    assert not [thread for thread in started if thread.is_alive()]
    assert not game._subscribers
    reference = weakref.ref(board)
    del board
    gc.collect()
    assert reference() is None
