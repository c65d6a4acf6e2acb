import pytest
from playwright.sync_api import expect

from canfield_widget import solve
from tests.widgets.games import LAST_CHANCE, from_text

pytestmark = pytest.mark.browser

SHOW = f"w = CanfieldWidget(Game.from_position(Position.parse({LAST_CHANCE!r}))); w"


@pytest.fixture(autouse=True, scope="module")
def _compiled():
    # Here there is no time limit, and the kernels then find the solver in the cache.
    solve(from_text(LAST_CHANCE))


def test_following_hints_wins(either_lab):
    either_lab.run("from canfield_widget import solve; solve(Game(3))")
    board = either_lab.show(SHOW)
    while board.root.get_attribute("data-status") != "won":
        board.click("Hint")
        expect(board.message).to_contain_text("leads to a win")
        expect(board.root.locator("[data-arrow]").first).to_be_attached()
        pile = board.root.locator("[data-pile]:has([data-mark])").get_attribute("data-pile")
        board.tap(pile)
        expect(board.root.locator("[data-arrow]")).to_have_count(0)
    assert either_lab.value("w.status") == "won"


def test_the_light_goes_out_and_one_click_goes_back(lab):
    board = lab.show(SHOW)
    light = board.root.locator(".cf-light")
    expect(light).to_be_hidden()
    board.click("Options")
    board.dialog.get_by_label("can still be won").check()
    board.press("Escape")
    expect(light).to_have_text("Winnable")
    board.play("D D")
    expect(light).to_have_text("Not winnable")
    board.click("Back to winnable")
    expect(light).to_have_text("Winnable")
    assert lab.value("w.move_count") == 0


def test_show_solution_opens_a_replay_that_hands_back(either_lab):
    board = either_lab.show(SHOW)
    board.click("Show solution")
    expect(board.root).to_contain_text("Winnable in")
    board.click("Forward")
    board.click("Back to the game")
    assert either_lab.value("w.move_count") == 0
    board.click("Show solution")
    board.click("Last")
    board.click("Back")
    board.click("Play from here")
    board.click("Finish")
    expect(board.banner).to_contain_text("You won!")


def test_new_game_can_deal_winnable_games_only(lab):
    board = lab.show("w = CanfieldWidget(deal=1, rules='acme', winnable_only=True); w")
    board.click("New game")
    expect(board.message).to_have_text("This deal can be won.")
    lab.run("from canfield_widget import solve")
    assert lab.value("solve(w.game, timeout=None, shorten=False).verdict") == "winnable"


def test_a_solution_displays_itself_as_a_replay(lab):
    replay = lab.show(f"from canfield_widget import solve; solve(Position.parse({LAST_CHANCE!r}))")
    expect(replay.root).to_contain_text("Winnable in")
    replay.click("Last")
    expect(replay.message).to_contain_text("The game is won")


def test_a_player_is_watched_and_stopped(either_lab):
    board = either_lab.show("w = CanfieldWidget(deal=1); w.watch(lambda seen: 'D', pace=0.1); w")
    expect(board.button("Undo")).to_be_enabled()
    board.click("Stop")
    expect(board.button("Stop")).to_be_hidden()
    assert either_lab.value("w.watching") is False
    expect(board.figure("moves")).to_have_text(str(either_lab.value("w.move_count")))
