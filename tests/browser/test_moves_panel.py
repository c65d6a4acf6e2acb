import pytest
from playwright.sync_api import expect

from canfield_widget import Game, odds
from canfield_widget.advice.odds import percent
from canfield_widget.view import coaching
from tests.widgets.games import STUCK_DEAL, TWO_SAFE, blundered

from .driver import visible_cards

pytestmark = pytest.mark.browser


def test_lines_comments_and_the_download(lab, tmp_path):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    rows = board.root.locator(".cf-move")
    board.play("D D R>T4")
    expect(rows).to_have_count(0)
    board.click("Restart")
    board.play("T2>T3:1")
    board.click("Moves")
    expect(rows).to_contain_text(["Start", "Draw twice, then Q♣", "2♠"])
    rows.nth(1).click()
    board.settle()
    game = Game(1)
    game.play("D D R>T4")
    assert board.cards() == visible_cards(game.position)

    board.root.get_by_label("Comment").click()
    lab.page.keyboard.type("<i>Undo and draw</i>\n")
    expect(rows.nth(1)).to_contain_text("<i>Undo and draw</i>")
    assert lab.value("[w.game.comment, w.move_count]") == ["<i>Undo and draw</i>", 3]
    with lab.page.expect_download() as download:
        board.click("Download")
    assert download.value.suggested_filename == "canfield-1.html"
    download.value.save_as(tmp_path / "game.html")
    with lab.context.new_page() as page:
        page.goto((tmp_path / "game.html").as_uri())
        expect(page.locator(".cf-comment")).to_have_text("<i>Undo and draw</i>")

    lab.run("w.game.play('D ' * 5000)")
    expect(board.root.locator(".cf-move[aria-current]")).to_contain_text("5003")


def test_a_review_leads_back_to_the_blunder(lab):
    game = blundered()
    moves = " ".join(map(str, game.moves))
    board = lab.show(f"w = CanfieldWidget(deal={game.deal}); w.game.play({moves!r}); w")
    board.click("Moves")
    board.click("Review")
    board.click("Blunder at move 24")
    expect(board.figure("moves")).to_have_text("23")
    expect(board.root.locator("[data-arrow=winning]").first).to_be_attached()
    assert board.serious_accessibility_findings() == []
    board.click("Try it again")
    expect(board.message).to_contain_text("Find a better play")
    expect(board.root.locator("[data-arrow]")).to_have_count(0)
    board.root.get_by_label("Chance through the game").click(position={"x": 2, "y": 20})
    expect(board.figure("moves")).to_have_text("0")


def test_the_gauge_and_its_figures_follow_the_position(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    gauge = board.root.locator(".cf-gauge")
    expect(gauge).to_be_hidden()
    board.click("Options")
    board.dialog.get_by_label("Show the odds").check()
    board.press("Escape")
    game = Game(1)
    for move in ("", "R>T4"):
        board.play(move)
        game.play(move)
        expected = odds(game)
        expect(gauge.locator(".cf-value")).to_have_text(percent(expected.chance))
        shown = coaching.gauge(expected)
        expect(gauge).to_contain_text(shown["others"])
        expect(board.root.locator(".cf-tag")).to_have_count(len(shown["figures"]))
        figures = board.root.locator(".cf-tag").all_inner_texts()
        assert sorted(figures) == sorted(each["text"] for each in shown["figures"])
    gauge.click()
    expect(board.message).to_contain_text("hidden cards")


def test_safe_cards_go_home_by_key_and_a_move_is_said_only_aloud(lab):
    board = lab.show(f"w = CanfieldWidget(Position.parse({TWO_SAFE!r})); w")
    board.tap("S")
    expect(board.message).to_have_text("")
    expect(board.root.locator("[aria-live=polite]").last).to_contain_text("Draw 3 cards")
    expect(board.button("Safe cards home")).to_be_visible()
    board.press("a")
    expect(board.figure("moves")).to_have_text("3")
    expect(board.button("Safe cards home")).to_be_hidden()
    board.press("u")
    expect(board.figure("moves")).to_have_text("1")


def test_a_line_can_be_deleted_and_restored(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w.game.play('R>T4 D D T2>T3 D'); w")
    board.click("Moves")
    rows = board.root.locator(".cf-move")
    rows.nth(2).click()
    board.settle()
    board.click("Delete line")
    expect(rows).to_have_count(2)
    assert lab.value("w.game.lines()") == [["R>T4"]]
    board.click("Restore line")
    expect(rows).to_have_count(4)
    expect(board.button("Restore line")).to_be_hidden()
    assert lab.value("w.game.redo_moves") == ["D", "D", "T2>T3:1", "D"]


def test_the_stuck_banner_leads_to_the_obstacle(lab):
    board = lab.show(f"w = CanfieldWidget(deal={STUCK_DEAL}, show_odds=True); w")
    board.play("D " * 12)
    lab.wait_for("w._view['odds']")
    expect(board.root.get_by_text("%").locator("visible=true")).to_have_count(0)
    board.click("Why?")
    expect(board.root).to_contain_text("can never be freed")
    board.click("Back to the game")
    expect(board.banner).to_contain_text("stuck")
