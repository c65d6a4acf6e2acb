"""Every screen fits the notebook's pane on a laptop and on a phone, and can fill the screen."""

import pytest
from playwright.sync_api import expect

from canfield_widget import Game, solve
from tests.widgets.games import STUCK_DEAL, blundered

from .driver import strokes

pytestmark = pytest.mark.browser

PAGES = [(1366, 625), (1366, 657), (1440, 790), (390, 720)]
LAPTOP, PHONE = PAGES[1], PAGES[3]
GAMES = ["canfield", "double-canfield"]


def resize(lab, size):
    """Give the page this size, with the file browser open as it is at first on a laptop."""
    lab.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    lab.page.evaluate(f"jupyterapp.shell.{'collapse' if size == PHONE else 'expand'}Left()")


@pytest.fixture
def lab(lab):
    usual = lab.page.viewport_size
    lab.page.emulate_media(reduced_motion="reduce")
    resize(lab, LAPTOP)
    yield lab
    lab.page.set_viewport_size(usual)
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")


def scroll_to(board):
    board.misfits()  # waits for the layout
    board.root.evaluate("root => root.scrollIntoView({block: 'nearest'})")


def misfits_on_each_page(lab, board):
    found = []
    for size in PAGES:
        resize(lab, size)
        scroll_to(board)
        found += [(size, each) for each in board.misfits()]
    return found


def card_width(board):
    board.misfits()
    return board.pile("S").bounding_box()["width"]


@pytest.mark.parametrize("rules", GAMES)
def test_a_board_fits_with_a_refusal_its_panel_and_each_dialog(lab, rules):
    board = lab.show(
        f"CanfieldWidget(deal=12345678901234567890, rules={rules!r}, winnable_light=True)"
    )
    board.tap("S")
    board.drag("T1", "F1")
    expect(board.message).to_have_attribute("data-tone", "refusal")
    assert misfits_on_each_page(lab, board) == []
    board.click("Moves")
    assert misfits_on_each_page(lab, board) == []
    assert card_width(board) >= 36  # on the phone, which comes last
    for opener in ("Options", "games, rules and deal number"):
        board.root.get_by_role("button", name=opener).click()
        assert misfits_on_each_page(lab, board) == []
        board.click("Close")


@pytest.mark.parametrize("rules", GAMES)
def test_a_replay_fits_with_its_hidden_cards_and_its_panel(lab, rules):
    replay = lab.show(f"Replay(Game(1, {rules!r}), 'D D D D', reveal=True, step=2)")
    assert misfits_on_each_page(lab, replay) == []
    expect(replay.root.locator(".cf-panel")).to_be_hidden()
    replay.root.focus()
    replay.press("m")
    expect(replay.root.locator(".cf-panel")).to_be_visible()
    assert misfits_on_each_page(lab, replay) == []


@pytest.mark.parametrize("rules", GAMES)
def test_an_exercise_is_small_and_fits_with_its_verdict(lab, rules):
    lab.run("from canfield_widget import Exercise")
    prompt = "Turn three cards of the stock, and then three more, without moving any other card."
    exercise = lab.show(f"Exercise(Game(1, {rules!r}), {prompt!r}, 'D D', explanation={prompt!r})")
    exercise.play("D D")
    expect(exercise.root).to_have_attribute("data-outcome", "solved")
    assert exercise.root.bounding_box()["height"] <= 400
    assert misfits_on_each_page(lab, exercise) == []


def test_a_stuck_game_fits_and_so_does_its_explanation(lab):
    board = lab.show(f"w = CanfieldWidget(deal={STUCK_DEAL}); w.game.play('D ' * 12); w")
    expect(board.banner).to_contain_text("stuck")
    assert misfits_on_each_page(lab, board) == []
    table, banner = board.root.locator(".cf-table").bounding_box(), board.banner.bounding_box()
    assert table["y"] + table["height"] <= banner["y"] + 1
    assert banner["height"] < table["height"] / 2.5
    board.click("Why?")
    expect(board.message).to_contain_text("can never be freed")
    expect(board.root.locator("[data-arrow]")).to_have_count(0)
    resize(lab, LAPTOP)
    scroll_to(board)
    assert board.root.locator(".cf-bar").bounding_box()["height"] < 50  # one row
    assert misfits_on_each_page(lab, board) == []
    # A phone has no panel open, so the reasons are under the table.
    expect(board.message).to_have_text(solve(Game(STUCK_DEAL)).obstacle().summary)
    resize(lab, LAPTOP)
    scroll_to(board)
    board.click("Moves")
    expect(board.message).to_contain_text("cannot go home")
    assert board.misfits() == []


def test_a_win_and_its_record_fit_beside_the_panel(lab, tmp_path):
    moves = " ".join(map(str, solve(Game(1), shorten=False).moves))
    save = str(tmp_path / "game.json")
    board = lab.show(f"w = CanfieldWidget(deal=1, autosave={save!r}); w.game.play({moves!r}); w")
    board.click("Moves")
    expect(board.banner).to_contain_text("Played")
    assert misfits_on_each_page(lab, board) == []


def test_the_card_picker_fits_while_the_panel_is_open(lab):
    board = lab.show("CanfieldWidget(deal=1)")
    board.click("Moves")
    board.root.get_by_role("button", name="games, rules and deal number").click()
    for name in ("A game on a real table", "jack of diamonds"):
        board.click(name)
    expect(board.root.get_by_role("group", name="Card picker")).to_be_visible()
    assert misfits_on_each_page(lab, board) == []
    # On the phone it shows one suit at a time, and leaves most of the table in view.
    board.click("Moves")
    picker, felt = (board.root.locator(each).bounding_box() for each in (".cf-picker", ".cf-felt"))
    assert picker["height"] < felt["height"] / 2
    expect(board.button("7 of hearts")).to_be_hidden()
    for name in ("hearts", "7 of hearts"):
        board.click(name)
    assert board.cards()["R"] == ["7H"]


def test_on_a_phone_a_blunder_can_be_read_beside_its_button(lab):
    resize(lab, PHONE)
    game = blundered()
    moves = " ".join(map(str, game.moves))
    board = lab.show(f"w = CanfieldWidget(deal={game.deal}); w.game.play({moves!r}); w")
    for name in ("Moves", "Review", "Blunder at move 24"):
        board.click(name)
    expect(board.button("Try it again")).to_be_in_viewport(ratio=1)
    assert card_width(board) >= 40
    assert board.root.locator(".cf-note").evaluate("it => it.scrollHeight <= it.clientHeight + 2")


def test_on_a_phone_each_action_is_named_in_legible_text_and_the_list_has_rows(lab):
    resize(lab, PHONE)
    options = "rules='canfield passes=2', winnable_light=True, show_odds=True"
    board = lab.show(f"CanfieldWidget(deal=1, {options})")
    board.click("Moves")
    scroll_to(board)
    assert board.misfits() == []
    assert all(board.root.locator("button:visible").all_inner_texts())
    sizes = board.root.locator("span:visible").evaluate_all(
        "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert min(sizes) >= 10
    row, rows = (
        board.root.locator(name).first.bounding_box() for name in (".cf-move", ".cf-moves")
    )
    assert rows["height"] >= 3 * row["height"]


def test_on_a_phone_a_replay_names_its_controls_and_two_decks_can_be_read(lab):
    resize(lab, PHONE)
    replay = lab.show("Replay(Game(1, 'double-canfield'), 'D D D', reveal=True)")
    scroll_to(replay)
    assert all(replay.root.locator("button:visible").all_inner_texts())
    first, second = (replay.pile("R").locator(".cf-card").nth(n).bounding_box() for n in (0, 1))
    assert second["y"] - first["y"] >= 12
    last = replay.root.locator(".cf-chip").last
    last.scroll_into_view_if_needed()
    expect(last).to_be_in_viewport(ratio=1)
    assert replay.misfits() == []


def test_cards_are_large_and_a_click_brings_the_whole_board_into_view(lab):
    board = lab.show("w = CanfieldWidget(deal=1)" + "\n" * 12 + "w")
    assert card_width(board) >= 90
    board.root.evaluate("root => root.closest('.jp-WindowedPanel-outer').scrollTop = 0")
    assert board.misfits()
    board.tap("S")
    assert board.misfits() == []
    assert lab.value("w.game.moves") == ["D"]


def test_a_swipe_scrolls_the_chooser_and_its_deal_button_is_in_reach(lab):
    resize(lab, PHONE)
    board = lab.show("w = CanfieldWidget(deal=1); w")
    board.root.get_by_role("button", name="games, rules and deal number").click()
    body = board.dialog.locator(".cf-dialog-body")
    box = body.bounding_box()
    with strokes(board, "touch") as stroke:
        stroke(*[(box["x"] + 5, box["y"] + y) for y in range(300, 50, -50)])
    expect(body).not_to_have_js_property("scrollTop", 0)
    expect(board.button("Deal")).to_be_in_viewport(ratio=1)
    assert board.misfits() == []


@pytest.mark.parametrize("forbidden", [False, True])
def test_full_screen_or_else_the_whole_page(lab, forbidden):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    if forbidden:
        board.root.evaluate("root => { root.requestFullscreen = () => Promise.reject() }")
    scroll_to(board)
    before, small = board.root.bounding_box(), card_width(board)
    for enter, leave in [(None, "z"), ("z", "Escape")]:
        board.press(enter) if enter else board.click("Full screen")
        expect(board.button("Leave full screen")).to_be_visible()
        assert lab.page.evaluate("!document.fullscreenElement") == forbidden
        assert card_width(board) > 1.2 * small
        assert board.misfits() == []
        board.tap("S")
        board.click("Options")
        board.press("Escape")
        board.press(leave)
        expect(board.button("Full screen")).to_be_visible()
        assert card_width(board) == small
        assert board.root.bounding_box() == pytest.approx(before, abs=1)
    board.press("d")
    assert lab.value("w.game.moves") == ["D"] * 3
