import re

import pytest
from playwright.sync_api import expect

from canfield_widget import Rules
from tests.widgets.games import STUCK_DEAL, until_finish

pytestmark = pytest.mark.browser

HIDE_TAB = """hidden => {
    if (hidden) Object.defineProperty(document, "hidden", {value: true, configurable: true});
    else delete document.hidden;
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# Resolves once the page's own observers have heard.
SCROLL_AWAY = """(root, away) => new Promise(resolve => {
    root.style.marginTop = away ? "3000px" : "";
    const observer = new IntersectionObserver(() => setTimeout(resolve));
    observer.observe(root);
})"""


def show_finishable(lab, index=1, arguments=""):
    deck, moves = until_finish(index=index)
    return lab.show(
        f"g = Game.from_deck({deck!r}); g.play({moves!r}); w = CanfieldWidget(g, {arguments}); w"
    )


def test_undo_redo_and_restart(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    for name in ("Undo", "Redo", "Finish", "Restart"):
        expect(board.button(name)).to_be_disabled()
    expect(board.figure("deal")).to_have_text("1")
    expect(board.figure("base")).to_have_text("J")
    board.play("D R>T4")
    for name, moves in [("Undo", 1), ("Redo", 2), ("Restart", 0), ("Redo", 1)]:
        board.click(name)
        expect(board.figure("moves")).to_have_text(str(moves))
        assert lab.value("w.move_count") == moves


def test_a_slip_on_new_game_is_taken_back_from_the_chooser(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w.game.play('R>T4 D'); w")
    cards = board.cards()
    board.button("New game").dblclick()
    expect(board.figure("moves")).to_have_text("0")
    expect(board.figure("deal")).to_have_text(lab.value("str(w.game.deal)"))
    for tool in ("Replay", "Resume"):
        board.root.get_by_role("button", name="games, rules and deal number").click()
        board.dialog.get_by_label("Difficulty").select_option("Hard")
        board.dialog.get_by_role("button", name=f"{tool} Canfield, deal 1").click()
        if tool == "Replay":
            board.root.get_by_role("button", name="Back to the game").click()
    expect(board.figure("moves")).to_have_text("2")
    assert (board.cards(), lab.value("w.difficulty")) == (cards, None)


def test_the_difficulty_waits_for_deal_and_a_daily_win_can_be_shared(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    for button, difficulty in (("Close", None), ("Deal", "easy")):
        board.root.get_by_role("button", name="games, rules and deal number").click()
        board.dialog.get_by_label("Difficulty").select_option("Easy")
        board.dialog.get_by_label("Deal number").fill("2")
        board.click(button)
        assert lab.value("w.difficulty") == difficulty
    board.root.get_by_role("button", name="games, rules and deal number").click()
    board.dialog.get_by_role("button", name="Today\u2019s Canfield").click()
    lab.wait_for("w.game.deal == Game.daily().deal")
    lab.run("from canfield_widget import solve; w.game.play(solve(w.game, shorten=False).moves)")
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    board.click("Copy result")
    expect(board.banner).to_contain_text("Copied")
    assert lab.page.evaluate("navigator.clipboard.readText()").startswith("Canfield, daily deal")


def test_choosing_a_game_its_options_and_a_deal(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    board.root.get_by_role("button", name="games, rules and deal number").click()
    games = board.dialog.get_by_label("Game", exact=True)
    assert games.locator("option").all_inner_texts() == [r.title for r in Rules.presets().values()]
    games.select_option("American Toad")
    board.dialog.get_by_label("Cards in a draw").select_option("2")
    rules = Rules.named("american-toad").replace(draw=2)
    expect(board.dialog.locator("dd")).to_have_text([text for _, text in rules.describe()])
    number = board.dialog.get_by_label("Deal number")
    number.fill("<b>x</b>")
    number.press("Enter")
    expect(board.dialog.get_by_role("alert")).to_contain_text("not '<b>x</b>'")
    number.fill("123456789012345678901")
    number.press("Enter")
    expect(board.dialog).to_have_count(0)
    assert lab.value("[w.game.deal, w.game.rules]") == [123456789012345678901, str(rules)]
    expect(board.root.locator("[data-in=R]")).to_have_count(20)


def test_the_game_list_follows_the_options_and_a_preset_resets_them(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    board.root.get_by_role("button", name="games, rules and deal number").click()
    games, draw = (board.dialog.get_by_label(n, exact=True) for n in ("Game", "Cards in a draw"))
    draw.select_option("2")
    expect(games).to_have_value("Canfield, changed")
    draw.select_option("3")
    expect(games).to_have_value("Canfield")
    draw.select_option("1")
    games.select_option("Canfield")
    expect(draw).to_have_value("3")


def test_options_are_traits_both_ways(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    club = board.root.locator("[data-card=QC] .cf-face")
    blue = re.compile("suit-C%3A%231262b3")
    expect(club).not_to_have_css("background-image", blue)
    board.click("Options")
    board.dialog.get_by_label("Four-colour deck").check()
    expect(club).to_have_css("background-image", blue)
    lab.wait_for("w.four_colour")
    lab.run("w.peek = False")
    expect(board.dialog.get_by_label("Hints may look")).not_to_be_checked()


def test_finish_plays_out_and_input_during_it_does_no_harm(lab):
    board = show_finishable(lab, index=0)
    board.root.evaluate("""root => {
        const moves = root.querySelector("[data-figure=moves]");
        root.counts = [];
        new MutationObserver(() => root.counts.push(+moves.textContent))
            .observe(moves, {childList: true});
    }""")
    stock = board.point("S")
    board.button("Finish").dblclick()
    lab.page.wait_for_function("root => root.counts.length > 1", arg=board.root.element_handle())
    lab.page.mouse.click(*stock, click_count=3)
    board.press("d")
    expect(board.banner).to_contain_text("You won!")
    counts = board.root.evaluate("root => root.counts")
    assert counts == sorted(counts)
    assert counts[0] < counts[-1] == lab.value("w.move_count")
    assert lab.value("w.status") == "won"


def test_a_win_is_celebrated_with_the_record(lab, tmp_path):
    board = show_finishable(lab, arguments=f"autosave={str(tmp_path / 'game.json')!r}")
    board.button("Finish").click()
    lab.page.wait_for_function(
        "root => root.dataset.status === 'won' && root.getAnimations({subtree: true}).length > 50",
        arg=board.root.element_handle(),
    )
    expect(board.banner).to_contain_text("Won1")
    board.click("Deal again")
    expect(board.banner).not_to_contain_text("You won!")
    assert lab.value("[w.move_count, w.record.won]") == [0, 1]
    for answer, won in (("Keep it", 1), ("Reset", 0)):
        for name in ("Options", "Reset record", answer):
            board.click(name)
        assert lab.value("w.record.won") == won


def test_a_stuck_game_offers_undo_and_a_new_deal(lab):
    board = lab.show(f"w = CanfieldWidget(deal={STUCK_DEAL}); w")
    expect(board.banner).to_be_hidden()
    board.play("D " * 12)
    expect(board.banner).to_contain_text("stuck")
    board.click("Take back a move")
    assert lab.value("w.move_count") == 11
    board.click("Deal again")
    lab.wait_for(f"w.game.deal != {STUCK_DEAL}")


def test_the_clock_runs_from_the_first_move_to_the_win_while_in_sight(lab):
    # The page's own clock is wound forward, so that nothing here waits for time to pass.
    lab.page.evaluate("""() => {
        window.skipped = 0;
        performance.now = () => Performance.prototype.now.call(performance) + 1000 * skipped;
    }""")

    def skip(hours):
        lab.page.evaluate(f"skipped += {3600 * hours}")

    try:
        board = show_finishable(lab)
        skip(1)
        board.click("Undo")
        skip(2)
        expect(board.figure("time")).to_contain_text("2:0")
        lab.page.evaluate(HIDE_TAB, True)
        lab.wait_for("w.game.seconds // 3600 == 2")
        skip(4)
        lab.page.evaluate(HIDE_TAB, False)
        board.root.evaluate(SCROLL_AWAY, True)
        skip(16)
        board.root.evaluate(SCROLL_AWAY, False)
        board.click("Redo")
        board.click("Finish")
        skip(8)
        lab.page.evaluate(HIDE_TAB, False)
        assert board.figure("time").inner_text().startswith("2:0")
        assert lab.value("w.game.seconds // 3600") == 2
        board.click("Restart")
        expect(board.figure("time")).to_have_text("0:00")
    finally:
        lab.page.evaluate("delete performance.now; delete document.hidden")


def test_a_failed_save_is_said_on_the_board(lab, tmp_path):
    path = tmp_path / "<i>gone" / "game.json"
    board = lab.show(f"w = CanfieldWidget(deal=1, autosave={str(path)!r}); w")
    board.tap("S")
    expect(board.alert).to_contain_text("not saved")
    expect(board.alert).to_contain_text("<i>gone")
    expect(board.figure("moves")).to_have_text("1")
