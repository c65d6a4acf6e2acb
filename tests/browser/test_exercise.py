from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from canfield_widget import Card
from tests.drawing.pictures import html_of, shapes

pytestmark = pytest.mark.browser

START = "foundations: 9H  reserve: 8D KC  T1: AH  T2: TD 9S  T3: JD  T4: QS  rest: stock"
PROMPT = "Empty <b>the</b> reserve <img src=x> for $1 or $2."
EXERCISE = f"""
from canfield_widget import Exercise
w = Exercise({START!r}, {PROMPT!r}, "empty-reserve", within=2,
             explanation="<i>Because.</i>", mistakes={{"9S>F": "Too <u>soon</u>."}})
w
"""


def test_fail_try_again_and_solve(either_lab):
    board = either_lab.show(EXERCISE)
    feedback = board.root.locator(".cf-feedback")
    expect(board.root.locator(".cf-prompt")).to_have_text(PROMPT)
    board.drag("R", "T3")
    expect(board.message).to_contain_text("king of clubs")
    expect(board.root).to_contain_text("2 moves left")

    board.tap("T2")
    expect(feedback).to_have_text("Too <u>soon</u>.")
    assert either_lab.value("[w.outcome, w.solved]") == ["failed", False]
    assert board.serious_accessibility_findings() == []

    board.click("Try again")
    expect(feedback).to_be_empty()
    board.play("R>T1 R>T2")
    expect(feedback).to_contain_text("<i>Because.</i>")
    expect(board.root.locator(".cf-solved")).to_be_visible()
    assert either_lab.value("w.solved")
    assert board.serious_accessibility_findings() == []


def test_show_me_plays_the_answer_and_earns_nothing(lab):
    board = lab.show(EXERCISE)
    board.click("Show me")
    expect(board.message).to_contain_text("a king goes on an ace")
    expect(board.root.locator(".cf-feedback")).to_contain_text("try it yourself")
    assert board.cards()["T2"] == ["TD", "9S", "8D"]
    expect(board.root.locator(".cf-solved")).to_be_hidden()
    assert lab.value("[w.solved, w.answer_shown]") == [False, True]

    board.press("n")
    assert board.cards()["R"] == ["KC"]
    assert lab.value("w.outcome") == "trying"


def test_the_board_and_the_diagrams_draw_the_same_shapes(lab):
    board = lab.show(EXERCISE)
    for card in ("9H", "KC", "AH", "JD", "QS"):
        face = board.root.locator(f"[data-card='{card}'] .cf-face")
        address = face.evaluate("face => face.style.backgroundImage")
        on_board = shapes(unquote(address.partition(",")[2].removesuffix('")')))
        assert len(on_board) > 7
        assert on_board == shapes(html_of(Card.parse(card)).svg)


def test_a_revealed_stock_follows_the_draws_and_a_verdict_moves_no_card(lab):
    start = START.replace("rest: stock", "stock: 2D 9D 5C 4C 3C  rest: waste")
    board = lab.show(
        "from canfield_widget import Exercise\n"
        f"Exercise({start!r}, 'Find the 9.', '9D>F', within=2, reveal='stock reserve')"
    )
    chips = board.root.locator(".cf-spread .cf-chip")
    expect(chips).to_have_count(5)
    expect(chips.first).to_have_attribute("aria-label", "3 of clubs")
    assert board.cards()["R"] == ["8D", "KC"]
    board.tap("S")
    expect(chips).to_have_count(2)

    def heights():
        top = board.root.bounding_box()["y"]
        return board.pile("S").bounding_box()["y"] - top, board.root.bounding_box()["height"]

    before = heights()
    board.tap("S")
    expect(board.root.locator(".cf-feedback")).to_contain_text("You drew twice")
    assert heights() == pytest.approx(before, abs=1)
    assert before[1] <= 410
