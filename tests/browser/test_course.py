import random
import re

import pytest
from playwright.sync_api import expect

from canfield_widget import Course, Exercise
from canfield_widget.widgets import exercise_page
from tests.widgets.games import LAST_CHANCE, blundered
from tests.widgets.wire import wait_until

from .driver import Board, visible_cards

pytestmark = pytest.mark.browser

START = "foundations: 9H  reserve: 8D KC  T1: AH  T2: 9S  T3: JD  T4: QS  rest: stock"
ENDING = "base: 9  reserve: 7S 6H  T1: 8H  T2: 8S 7H  T3: 8C  T4: 8D  rest: home"
TITLE, NAME = "Week <b>1</b></script>", "Zoë <i>A</i>"
EXERCISES = f"""[
    Exercise({START!r}, "Start spades.", "9S>F", hint="The base rank is <b>9</b>."),
    Exercise({START!r}, "Empty the reserve.", "empty-reserve", within=2, explanation="Because."),
]"""
LAPTOP, PHONE = {"width": 1366, "height": 657}, {"width": 390, "height": 720}


@pytest.fixture
def opened(browser, tmp_path):
    """Saves a widget, and opens its page with no network."""
    contexts, trouble = [], []

    def open_page(widget, viewport=LAPTOP):
        widget.save_html(tmp_path / "page.html")
        contexts.append(browser.new_context(offline=True, viewport=viewport))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: trouble.append(error))
        page.emulate_media(reduced_motion="reduce")
        page.goto((tmp_path / "page.html").as_uri())
        return Board(page.locator(".canfield"))

    yield open_page
    for context in contexts:
        context.close()
    assert not trouble


def work_through(board):
    board.drag("R", "T3")
    expect(board.message).to_contain_text("The king of clubs cannot go on the jack of diamonds")
    board.click("Hint")
    expect(board.message).to_have_text("The base rank is <b>9</b>.")
    board.press("d")
    expect(board.root).to_have_attribute("data-outcome", "failed")
    board.click("Undo")
    board.tap("T2")
    expect(board.root).to_contain_text("1 of 2 solved")
    assert board.misfits() == []
    board.click("Next")
    expect(board.root.locator(".cf-prompt")).to_have_text("Empty the reserve.")
    Board(board.root).tap("R")


def hand_in(board, path):
    board.click("Download my results")
    board.page.keyboard.type(NAME)
    with board.page.expect_download() as download:
        board.page.keyboard.press("Enter")
    download.value.save_as(path)
    marks = Course(eval(EXERCISES), TITLE).mark([path])
    return marks[["student", "solved", "attempts", "answer_shown"]].to_numpy().tolist()


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_saved_course_is_played_resumed_and_handed_in(opened, viewport, tmp_path):
    board = opened(Course(eval(EXERCISES), TITLE), viewport)
    expect(board.root).to_contain_text(TITLE)
    work_through(board)
    board.page.reload()
    board = Board(board.root)
    expect(board.root).to_contain_text("1 of 2 solved")
    assert board.cards()["T1"] == ["AH", "KC"]
    board.click("Show me")
    expect(board.root.locator(".cf-feedback")).to_have_text("Because. Now try it yourself.")
    assert board.serious_accessibility_findings() == []
    assert hand_in(board, tmp_path / "a.json") == [[NAME, True, 2, False], [NAME, False, 1, True]]
    board.page.once("dialog", lambda question: question.accept())
    board.button("Clear").click()
    expect(board.root).to_contain_text("0 of 2 solved")


def test_a_live_course_is_played_and_handed_in(lab, tmp_path):
    board = lab.show(f"from canfield_widget import *\nw = Course({EXERCISES}, {TITLE!r})\nw")
    work_through(board)
    assert lab.value("[w.index, w.exercises[0].solved]") == [1, True]
    assert hand_in(board, tmp_path / "a.json") == [[NAME, True, 2, False], [NAME, False, 1, False]]


def test_practise_these_and_come_back(lab):
    board = lab.show(f"w = CanfieldWidget(Game.from_text({blundered().to_text()!r}))\nw")
    for name in ("Moves", "Review", "Practise these"):
        board.click(name)
    expect(board.root.locator(".cf-prompt")).to_contain_text("At move 24")
    Board(board.root).play(str(blundered().moves[23]))
    expect(board.root.locator(".cf-feedback")).to_contain_text("The chance is then")
    assert board.misfits() == []
    board.click("Back to the game")
    expect(board.button("Practise these")).to_be_visible()


@pytest.mark.parametrize(
    ("text", "options"),
    [(LAST_CHANCE, {"goal": "win"}), (START, {"goal": "empty-reserve", "within": 4})],
    ids=["win", "reserve"],
)
def test_the_page_and_the_live_exercise_agree_under_random_play(opened, text, options):
    live, rng = Exercise(text, "Do it.", **options), random.Random(1)
    board, outcomes = opened(live), set()
    for step in range(30):
        if live.outcome == "solved":
            live.try_again()
            board.click("Try again")
        elif live.outcome == "failed":
            live.game.undo()
            board.click("Undo")
        else:
            is_first = step < len(live.answer)
            move = live.answer[step] if is_first else rng.choice(live.game.legal_moves())
            live.game.play(move)
            board.play(str(move))
        live._session.publish()  # a script's moves are gathered, and judged once they are shown
        wait_until(lambda: not live._session.jobs.is_running("loss"))
        assert board.root.get_attribute("data-outcome") == live.outcome
        assert board.cards() == visible_cards(live.game.position)
        outcomes.add(live.outcome)
    assert outcomes == {"trying", "solved", "failed"}


def test_a_page_says_where_it_ends_and_still_has_the_answer(opened, monkeypatch):
    monkeypatch.setattr(exercise_page, "MOST_STOPS", 1)
    exercise = Exercise(ENDING, "Win.", "win")
    board = opened(exercise)
    board.play("T2>T3:1")
    expect(board.root.locator(".cf-feedback")).to_contain_text(re.compile("cannot follow.*Undo"))
    expect(board.root).to_have_attribute("data-outcome", "trying")
    board.click("Undo")
    board.play(" ".join(map(str, exercise.answer[:2])))
    board.click("Finish")
    expect(board.root).to_have_attribute("data-outcome", "solved")
