import json
import pickle
import random

import pandas
import pytest

from canfield_widget import (
    CanfieldError,
    CanfieldWidget,
    Course,
    Exercise,
    FileFormatError,
    Game,
    Position,
    review,
)
from canfield_widget.formats.files import locked
from canfield_widget.widgets import exercise_page

from .games import blundered
from .test_exercise import ENDING, GOALS, START
from .wire import Wire, wait_until


def exercises(prompt="Empty the reserve."):
    return [
        Exercise(START, "Send a heart home.", "10H>F", hint="Look at the waste."),
        Exercise(START, prompt, "empty-reserve", within=2),
        Exercise(START, "Two home.", lambda position: position.cards_home == 3, within=3),
    ]


class CourseWire(Wire):
    """Speaks to the exercise on show."""

    @property
    def view(self):
        return self.state["_course"]["view"]

    def deliver(self, content):
        index = self.state["_course"]["index"]
        super().deliver({"type": "course", "index": index, "message": content})

    def choose(self, index):
        super().deliver({"type": "course", "index": index})


def hand_in(path, student, *work, title="Week 1"):
    """`work` has each exercise's attempts, with commas between them."""
    course = Course(exercises(), title)
    for exercise, attempts in zip(course.exercises, work, strict=False):
        for line in filter(None, attempts.split(",")):
            exercise.try_again()
            exercise.game.play(line)
    course.save_results(path, student=student)
    return path


def test_a_course_shows_one_exercise_and_follows_its_index():
    course = Course(exercises(), "Week 1")
    wire = CourseWire(course)
    wire.ask("hint")
    assert wire.note == "Look at the waste."
    wire.ask("move", move="W>F")
    assert wire.state["_course"]["solved"] == [True, False, False]
    wire.choose(1)
    assert (course.index, wire.view["task"]["prompt"]) == (1, "Empty the reserve.")
    for junk in (3, -1, True, "1", None):
        wire.choose(junk)
    course.index += 1
    assert wire.view["task"]["prompt"] == "Two home."
    with pytest.raises(CanfieldError, match="from 0 to 2"):
        course.index = 3
    for wrong in ([], ["R>T1"], course.exercises[:1] * 2):
        with pytest.raises(CanfieldError):
            Course(wrong)


def test_the_autosave_outlasts_a_restart_an_edit_and_a_second_copy(tmp_path):
    path = tmp_path / "progress.json"
    first, stale = (Course(exercises(), autosave=path) for _ in range(2))
    first.exercises[0].game.play("W>F")
    first.index = 1
    first.exercises[1].game.play("KC")
    stale.exercises[0].game.play("D")

    heart, reserve, _ = exercises("A mended prompt.")
    edited = Course([Exercise(START, "New.", "R>T1"), reserve, heart], autosave=path)
    assert [each.solved for each in edited.exercises] == [False, False, True]
    assert reserve.game.moves == first.exercises[1].game.moves
    reserve.game.play("8D>9S")
    edited.index = 1

    again = Course(exercises(), autosave=path)
    assert (again.index, [each.solved for each in again.exercises]) == (1, [True, True, False])
    # Running only the course's cell again must not count the same attempts twice.
    Course(again.exercises, autosave=path).save_results(tmp_path / "a.json", "A")
    assert list(again.mark(tmp_path / "a.json").attempts) == [2, 1, 0]


def test_a_course_does_not_write_over_what_another_kernel_is_keeping(tmp_path, monkeypatch):
    monkeypatch.setattr("canfield_widget.widgets.course.LOCK_SECONDS", 0.01)
    path, theirs = tmp_path / "progress.json", tmp_path / "theirs.json"
    Course(exercises(), autosave=theirs).exercises[1].game.play("KC 8D>9S")
    wire = CourseWire(Course(exercises(), autosave=path))
    with locked(path, 1):  # the other kernel has read the file, and is about to write it
        wire.ask("move", move="W>F")
        theirs.replace(path)
    assert "Another run or program" in wire.view["problem"]
    wire.widget.close()
    again = Course(exercises(), autosave=path)
    assert [each.solved for each in again.exercises] == [True, True, False]


def test_a_file_that_is_not_an_autosave_is_never_overwritten(tmp_path):
    path = tmp_path / "game.json"
    course = Course(exercises(), autosave=path)
    wire = CourseWire(course)
    Game(1).save(path)
    before = path.read_bytes()
    wire.ask("move", move="W>F")
    assert "not being kept" in wire.view["problem"]
    with pytest.raises(FileFormatError, match=r"game\.json"):
        Course(exercises(), autosave=path)
    assert path.read_bytes() == before
    with pytest.raises(CanfieldError, match="Cannot keep"):
        Course(exercises(), autosave=tmp_path / "missing" / "progress.json")


def test_marking_replays_the_moves_and_blames_the_one_that_spoilt_it(tmp_path):
    hand_in(tmp_path / "1.json", "Bo", "D,W>F", "", "D D D")
    hand_in(tmp_path / "2.json", "Al", "KC,D", "KC 8D>9S", "D KC 8D>9S")
    marks = Course(exercises(), "Week 1").mark(tmp_path)
    assert isinstance(marks, pandas.DataFrame)
    assert marks[["student", "exercise", "solved", "attempts"]].to_numpy().tolist() == [
        ["Al", 1, False, 2],
        ["Al", 2, True, 1],
        ["Al", 3, False, 1],
        ["Bo", 1, True, 2],
        ["Bo", 2, False, 0],
        ["Bo", 3, False, 1],
    ]
    assert marks.wrong_move[0] == "put the K♣ on the A♥ (R>T1)"
    assert list(marks.commonest_wrong_move[:2]) == ["drew from the stock (D)", ""]
    assert marks.wrong_move[2] == "drew from the stock (D)"
    assert "1 of 2" in marks._repr_html_()
    assert pickle.loads(pickle.dumps(marks)).equals(marks.copy())


def test_no_file_is_trusted_and_none_stops_the_rest(tmp_path):
    hand_in(tmp_path / "early.json", "al  b", "D")
    hand_in(tmp_path / "late.json", "Al B", "D,W>F")
    forged = hand_in(tmp_path / "forged.json", "=1+1<b>", "D")
    document = json.loads(forged.read_text())
    document["exercises"][0]["solved"] = True
    document["exercises"][1]["attempts"] = ["R>F R>F"]
    forged.write_text(json.dumps(document))
    (tmp_path / "cut.json").write_text(json.dumps(document)[:99])
    Course([Exercise(ENDING, "Win.", "win")], "Week 2").save_results(tmp_path / "other.json", "C")

    with pytest.warns(UserWarning, match="Some files") as warned:
        marks = Course(exercises(), "Week 1").mark([tmp_path, tmp_path / "gone.json"])
    told = str(warned[0].message)
    for words in ("cut.json", "gone.json", "other.json: It is for another", "early.json: A second"):
        assert words in told
    assert "forged.json: Exercise 2 has a false attempt" in told
    assert marks.groupby("student").solved.sum().to_dict() == {"'=1+1<b>": 0, "Al B": 1}
    assert "1<b>" not in marks._repr_html_()


def test_a_folder_is_marked_without_its_hidden_copies(tmp_path):
    for folder in ("Al", ".ipynb_checkpoints"):
        (tmp_path / folder).mkdir()
        hand_in(tmp_path / folder / "al.json", "Al", "W>F")
    marks = Course(exercises(), " Week\xa01").mark(tmp_path)
    assert (marks.solved.sum(), marks.attrs["problems"]) == (1, [])


def test_a_reviews_mistakes_become_exercises_that_the_odds_judge():
    found = review(blundered(), peek=False)
    notes = [note for note in found.notes.values() if note.better]
    *_, exercise = made = found.exercises()
    assert len(made) == len(notes)
    assert exercise.prompt.startswith("At move 24 you ")
    exercise.game.play(notes[-1].played)
    assert exercise.outcome == "failed"
    assert "The chance is then" in exercise.feedback
    exercise.try_again()
    exercise.game.play(exercise.answer)
    assert exercise.solved
    with pytest.raises(CanfieldError, match="peek=False"):
        review(blundered()).exercises()


def test_practising_on_the_board_leaves_the_game_alone():
    board = CanfieldWidget(blundered())
    wire = Wire(board)
    assert "No review" in wire.ask("practise")["refusal"]
    wire.ask("review")
    wire.settle()
    lines = board.game.lines()
    wire.ask("practise")
    wait_until(lambda: wire.state["_course"])
    inner = CourseWire(board)
    inner.ask("move", move=str(blundered().moves[23]))
    assert inner.view["task"]["outcome"] == "failed"
    wire = Wire(board)
    wire.ask("endPractice")
    assert (wire.state["_course"], board.game.lines()) == (None, lines)


PAGES = {name: (text, options) for name, (text, options, *_) in GOALS.items()} | {
    "play": (START, {"goal": Position.parse(START).plays()[0], "reveal": "seen"}),
    "limited": (START, {"goal": "empty-reserve", "allowed": ["D", "R>T1", "R>T2"]}),
}


@pytest.mark.parametrize(("text", "options"), PAGES.values(), ids=PAGES)
def test_a_page_stores_what_the_live_exercise_would_say(text, options, monkeypatch):
    monkeypatch.setattr(exercise_page, "MOST_STOPS", 150)
    exercise, rng = Exercise(text, "Do it.", **options), random.Random(0)
    page, wire = exercise_page.stored_exercise(exercise), Wire(exercise)
    texts, answer = page["texts"], [*map(str, exercise.answer)]
    for attempt in range(12):
        wire.ask("again")
        stop, played = page["stops"][0], 0
        while "next" in stop and played < 12:
            table = page["tables"][stop["table"]]
            assert json.loads(json.dumps(table["legal"])) == wire.view["legal"]
            cards, reasons = rng.choice(list(table["refusals"].items()))
            pile, count = cards.split(":")
            if reasons[0]:
                assert wire.ask("tap", pile=pile, count=int(count))["refusal"] == texts[reasons[0]]
            move = rng.choice(list(table["said"])) if attempt else answer[played]
            wire.ask("move", move=move)
            if options["goal"] == "win":
                wait_until(lambda: not exercise._session.jobs.is_running("loss"))
            stop, played = page["stops"][stop["next"][move]], played + 1
            assert stop["outcome"] == exercise.outcome
            if played <= 3:
                assert texts[stop["feedback"]] == exercise.feedback
        assert attempt or stop["outcome"] == "solved"
