import threading

import pytest
import traitlets
from hypothesis import given, settings
from hypothesis import strategies as st

from canfield_widget import CanfieldError, Exercise, Game, Position
from canfield_widget.widgets.session.jobs import Pause
from tests.drawing.pictures import Html
from tests.strategies import games

from .games import LAST_CHANCE, STUCK_DEAL
from .wire import Wire, wait_until

START = "foundations: 9H  reserve: 8D KC  T1: AH  T2: 9S  T3: 4C  T4: 6C  waste: 10H  rest: stock"
ENDING = "base: 9  reserve: 7S 6H  T1: 8H  T2: 8S 7H  T3: 8C  T4: 8D  rest: home"

# A position, the exercise's options, a line that solves it and one that fails it.
GOALS = {
    "moves": (START, {"goal": "R>T1 10♥"}, "W>F", "D"),
    "later move": (START, {"goal": "8d->9s", "within": 2}, "KC 8D", "KC 9S"),
    "reserve": (START, {"goal": "Empty the reserve", "within": 3}, "D KC 8D", "D D"),
    "win": (LAST_CHANCE, {"goal": "win"}, "JS QS D KS D KC", "D D KC"),
    "quick win": (ENDING, {"goal": "win", "within": 7}, "6H 7S 7H 8H 8S 8C 8D", "7H>8C"),
    "keeping": (START, {"goal": lambda p: len(p.reserve) == 2, "within": 1}, "TH", "KC"),
    "function": (START, {"goal": lambda p: p.cards_home == 3, "within": 2}, "9S TH", "9S D"),
}
each_goal = pytest.mark.parametrize(
    ("text", "options", "right", "wrong"), GOALS.values(), ids=GOALS
)


@pytest.fixture
def hurried(monkeypatch):
    """Every pause is over as soon as it begins."""
    monkeypatch.setattr("canfield_widget.widgets.session.task.Pause", lambda _: Pause(0))


def play(wire, moves):
    for move in moves.split():
        assert "refusal" not in wire.ask("move", move=move)


@each_goal
def test_fail_then_try_again_and_solve(text, options, right, wrong):
    exercise = Exercise(text, "Do it.", explanation="That is why.", **options)
    wire = Wire(exercise)
    changes = []
    exercise.observe(changes.append, "solved")
    exercise.game.play(wrong)
    assert (exercise.outcome, exercise.solved) == ("failed", False)
    wait_until(lambda: wire.view["task"]["outcome"] == "failed")
    assert "That is why." not in wire.view["task"]["feedback"]
    for move in exercise.game.legal_moves():
        assert "Try again" in wire.ask("move", move=str(move))["refusal"]

    wire.ask("again")
    assert (exercise.game.position, exercise.feedback) == (Position.parse(text), "")
    play(wire, right)
    assert (wire.view["task"]["outcome"], wire.state["solved"]) == ("solved", True)
    assert wire.view["task"]["feedback"].endswith("That is why.")

    exercise.try_again()
    assert (exercise.outcome, exercise.solved, len(changes)) == ("trying", True, 1)


@each_goal
def test_show_me_meets_the_goal_and_earns_nothing(hurried, text, options, right, wrong):
    exercise = Exercise(text, "Do it.", **options)
    wire = Wire(exercise)
    wire.ask("show")
    wait_until(lambda: "yourself" in wire.view["task"]["feedback"])
    shown = exercise.game.moves
    assert (exercise.outcome, exercise.solved, exercise.answer_shown) == ("shown", False, True)
    for intent in ("undo", "redo", "restart"):
        assert "refusal" in wire.ask(intent)

    wire.ask("again")
    assert "refusal" in wire.ask("redo")
    assert not exercise.solved
    exercise.game.play(shown)
    assert exercise.solved


@pytest.mark.parametrize(
    "goal", ["win", "empty-reserve", lambda position: position.cards_home >= 30]
)
@pytest.mark.parametrize("rules", ["canfield", "double-canfield"])
def test_an_answer_is_found_from_a_fresh_deal(goal, rules):
    exercise = Exercise(Game(1, rules), "Do it.", goal)
    exercise.game.play(exercise.answer)
    assert exercise.solved


@settings(max_examples=25)
@given(games(most_moves=60), st.data())
def test_whatever_three_moves_reach_has_an_answer(game, data):
    start = target = game.position
    for _ in range(3):
        if target.legal_moves():
            target = target.after(data.draw(st.sampled_from(target.legal_moves())))
    if target != start:
        exercise = Exercise(start, "Get there.", target.__eq__, within=3)
        exercise.game.play(exercise.answer)
        assert exercise.solved


def test_a_given_answer_is_the_one_shown():
    exercise = Exercise(START, "Empty it.", "empty-reserve", answer="D KC 8D D")
    assert [str(move) for move in exercise.answer] == ["D", "R>T1", "R>T2"]


@pytest.mark.parametrize(
    ("start", "options"), [(START, {"goal": "2C>F", "within": 2}), (Game(5), {"goal": "win"})]
)
def test_show_me_says_when_there_is_no_answer(start, options):
    exercise = Exercise(start, "Do it.", **options)
    exercise.show_me()
    wait_until(lambda: "has no answer" in exercise.feedback)
    assert not exercise.answer_shown


def test_try_again_stops_show_me_and_close_frees_its_thread():
    exercise = Exercise(START, "Empty it.", "empty-reserve")
    wire = Wire(exercise)
    wire.ask("show")
    wait_until(lambda: wire.note)
    assert wire.view["note"]["arrow"]["transfer"] == ["R", 1, "T1"]
    wire.ask("again")
    exercise.close()
    assert "canfield-show" not in [thread.name for thread in threading.enumerate()]
    assert (exercise.outcome, exercise.game.move_count) == ("trying", 0)


def test_show_me_and_try_again_from_two_threads(hurried):
    exercise = Exercise(START, "Empty it.", "empty-reserve")
    threads = [
        threading.Thread(target=lambda press=press: [press() for _ in range(200)], daemon=True)
        for press in (exercise.show_me, exercise.try_again)
    ]
    for thread in threads:
        thread.start()
    wait_until(lambda: not any(thread.is_alive() for thread in threads))
    exercise.try_again()
    assert (exercise.outcome, exercise.solved, exercise.game.move_count) == ("trying", False, 0)


def test_a_batch_of_moves_is_judged_move_by_move():
    passing = Exercise(START, "Play the king.", "KC>AH")
    passing.game.play("KC D D")
    late = Exercise(START, "Empty it.", "empty-reserve", within=2)
    late.game.play("D KC 8D")
    assert (passing.outcome, late.outcome) == ("solved", "failed")


def test_undo_takes_back_a_failure():
    exercise = Exercise(START, "Empty it.", "empty-reserve", within=2)
    wire = Wire(exercise)
    play(wire, "KC D")
    wire.ask("undo")
    assert exercise.outcome == "trying"
    play(wire, "8D")
    assert exercise.solved


def test_an_illegal_move_is_explained_and_costs_nothing():
    exercise = Exercise(START, "Play the king.", "KC")
    assert "king of clubs" in Wire(exercise).ask("move", move="R>T3")["refusal"]
    assert exercise.outcome == "trying"


def test_a_win_that_has_been_thrown_away_fails_at_once():
    exercise = Exercise(Game(168), "Win.", "win")
    play(Wire(exercise), "4C>F")
    wait_until(lambda: exercise.outcome == "failed")
    assert exercise.game.status == "playing"


def test_nobody_else_can_set_solved():
    exercise = Exercise(ENDING, "Win.", "win")
    wire = Wire(exercise)
    wire.write(solved=True, outcome="solved", _view={"outcome": "solved"})
    assert (exercise.solved, wire.state["solved"], exercise.outcome) == (False, False, "trying")
    with pytest.raises(traitlets.TraitError):
        exercise.solved = True
    won = Game.from_position(Position.parse(ENDING))
    won.finish()
    with pytest.raises(CanfieldError, match="its own game"):
        exercise.game = won
    assert not exercise.solved


def test_an_error_in_the_goal_is_shown_on_the_board():
    exercise = Exercise(START, "Do it.", lambda position: position.reserve[1] is None)
    wire = Wire(exercise)
    play(wire, "KC")
    assert "The goal's function raised IndexError" in wire.view["task"]["feedback"]
    exercise.show_me()
    wait_until(lambda: "IndexError" in exercise.feedback)


def test_the_game_given_is_left_alone():
    game = Game(1)
    Exercise(game, "Draw.", "D").game.play("D")
    assert game.move_count == 0


def test_the_fallback_is_the_position_with_its_prompt():
    data, _ = Exercise(START, "Is <b> bold?", "KC")._repr_mimebundle_()
    html = Html(data["text/html"])
    assert html.text == "Exercise: Is <b> bold?"
    assert "under king of clubs" in html.image["alt"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": "emty reserve"}, "Did you mean 'empty-reserve'"),
        ({"goal": "R>T3"}, "goal, R>T3: The king of clubs"),
        ({"goal": "R>X", "within": 2}, "not a move"),
        ({"goal": "KC 8D", "within": 2}, "alternatives, not steps"),
        ({"explaination": "So."}, "Did you mean 'explanation'"),
        *(({"goal": never, "within": 3}, f"goal, {never}") for never in ("T9>F", "R>W", "T1>T1")),
        ({"goal": []}, "from 1 to"),
        ({"goal": 3}, "Expected text"),
        ({"goal": lambda position: True}, "already met"),
        ({"goal": "win", "within": 5}, "51 cards cannot be played in 5 moves"),
        ({"goal": "win", "within": 0}, "within must be"),
        ({"goal": "win", "position": Game(STUCK_DEAL)}, "cannot be met"),
        ({"answer": "D"}, "does not meet the goal"),
        ({"answer": "8D"}, "answer: "),
        ({"mistakes": {"KC": "No."}}, "cannot be a mistake"),
        ({"mistakes": ["D"]}, "must be a dict"),
        ({"prompt": None}, "prompt must be text"),
        ({"position": 7}, "Expected a Game or a Position"),
    ],
)
def test_a_faulty_exercise_is_refused(options, cause):
    with pytest.raises(CanfieldError, match=cause):
        Exercise(**{"position": START, "prompt": "Do it.", "goal": "KC"} | options)
