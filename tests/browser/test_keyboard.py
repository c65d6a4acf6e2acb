import pytest
from playwright.sync_api import expect

from tests.widgets.games import CROWDED, STUCK_DEAL, ready_to_finish

from .lab import PANEL

pytestmark = pytest.mark.browser

CELLS = f"{PANEL}.content.widgets.map(cell => cell.model.type + cell.model.id)"


def test_arrows_and_enter_play_and_escape_puts_back(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    board.pile("S").focus()
    board.press("Enter", "ArrowRight", "ArrowRight")
    expect(board.pile("R")).to_be_focused()
    board.press("Space")
    expect(board.message).to_have_text("Holding the queen of clubs. It can go to pile 4.")
    board.press("Escape", "Enter", "u", "Control+y")
    assert lab.value("w.game.moves") == ["D", "R>T4"]


def test_keys_on_the_board_never_reach_the_notebook(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    cells = lab.page.evaluate(CELLS)
    commands = ["a", "b", "m", "x", "v", "Shift+M"]

    def shift_click():
        board.pile("T1").click(modifiers=["Shift"])

    def click_what_then_vanishes():
        board.click("Options")
        board.press(*commands)
        board.click("Close")
        board.click("Restart")

    for take_focus in (lambda: board.tap("R"), shift_click, click_what_then_vanishes):
        take_focus()
        board.press(*commands, "d", "d")
        assert lab.page.evaluate(CELLS) == cells
    assert lab.value("w.game.moves") == ["D", "D"]

    board.press("Escape", "b")
    assert len(lab.page.evaluate(CELLS)) == len(cells) + 1
    lab.command("notebook:delete-cell")


def test_a_screen_reader_hears_each_pile_and_can_play_it(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    board.button("Reserve, 13 cards: queen of clubs").evaluate("pile => pile.click()")
    expect(board.button("Pile 4, 2 cards: queen of clubs, over king of hearts")).to_be_visible()
    expect(board.button("Foundation of spades, empty, starts with jack")).to_be_visible()
    expect(board.root.locator("[aria-live=polite]")).to_contain_text("goes on the king")


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_nothing_serious(lab, theme):
    lab.page.emulate_media(reduced_motion="reduce")
    lab.set_theme(theme)
    board = lab.show(f"w = CanfieldWidget(Position.parse({CROWDED!r})); w")
    findings = board.serious_accessibility_findings()
    for opener in ("Options", "games, rules and deal number"):
        board.root.get_by_role("button", name=opener).click()
        findings += board.serious_accessibility_findings()
        board.press("Escape")
    lab.run(f"w.game = Game({STUCK_DEAL}); w.game.play('D ' * 12)")
    expect(board.banner).to_contain_text("stuck")
    findings += board.serious_accessibility_findings()
    lab.run(f"w.game = Game.from_position({ready_to_finish().position!r}); w.game.finish()")
    expect(board.banner).to_contain_text("You won")
    findings += board.serious_accessibility_findings()
    replay = lab.show("Replay(Game(1), 'D D R>T4', reveal=True, step=1)")
    assert findings + replay.serious_accessibility_findings() == []


def test_tab_stays_in_a_dialog_and_escape_closes_it(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    cells = lab.page.evaluate(CELLS)
    board.tap("S")
    chooser = board.root.get_by_role("button", name="games, rules and deal number")
    for opener, tab in [(chooser, "Tab"), (chooser, "Shift+Tab"), (board.button("Options"), "Tab")]:
        opener.click()
        visited = set()
        for _ in range(16):
            lab.page.keyboard.press(tab)
            visited.add(board.dialog.evaluate("sheet => sheet.querySelector(':focus').outerHTML"))
        assert len(visited) >= 3
        board.press("r", "d", "Escape")
        expect(board.dialog).to_have_count(0)
        expect(opener).to_be_focused()
    assert lab.page.evaluate(CELLS) == cells
    assert lab.value("w.game.moves") == ["D"]


def test_saving_and_running_the_cell_work_from_the_board(lab):
    board = lab.show("games = [*globals().pop('games', []), Game(1)]; CanfieldWidget(games[-1])")
    board.pile("S").focus()
    assert lab.page.evaluate(f"{PANEL}.context.model.dirty")
    board.press("Control+s")
    lab.page.wait_for_function(f"!{PANEL}.context.model.dirty")
    lab.page.keyboard.press("Shift+Enter")
    lab.wait_for("len(games) == 2")
    assert lab.value("[game.move_count for game in games]") == [0, 0]
