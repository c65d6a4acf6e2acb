import pytest
from playwright.sync_api import expect

from canfield_widget import Game
from tests.widgets.games import winning_line

from .driver import visible_cards

pytestmark = pytest.mark.browser

MOVES = "R>T4 D D D T2>T3:1"


def test_the_controls_step_through_a_game(lab):
    deck, moves = winning_line("canfield")
    game = Game.from_deck(deck)
    game.play(moves)
    replay = lab.show(f"r = Replay(Game.from_deck({deck!r}), {moves!r}); r")

    def assert_at(step):
        expect(replay.figure("move")).to_have_text(f"{step} of 140")
        assert replay.cards() == visible_cards(game.positions[step])
        if step < 140:
            expect(replay.message).to_contain_text(game.positions[step].explain(moves[step]))
        expect(replay.root.locator("[data-arrow]")).to_have_count(1 if step < 140 else 0)
        lab.wait_for(f"r.step == {step}")

    for name, step in [("Forward", 1), ("Last", 140), ("Back", 139), ("First", 0)]:
        replay.click(name)
        assert_at(step)
    replay.press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
    assert_at(2)
    replay.root.get_by_label("Step").fill("77")
    assert_at(77)
    lab.run("r.step = 30")
    assert_at(30)
    replay.root.get_by_role("button", name="Reserve emptied").click()
    assert_at(next(i for i, each in enumerate(game.positions) if not each.reserve) - 1)


def test_draws_fold_and_play_runs_to_the_end(lab):
    replay = lab.show(f"r = Replay(Game(1), {MOVES!r}); r")
    expect(replay.root.locator(".cf-move")).to_contain_text(["to pile 4", "Draw × 3", "to pile 3"])
    replay.root.get_by_label("Speed").select_option("8")
    replay.click("Play")
    expect(replay.figure("move")).to_have_text("5 of 5")
    replay.root.get_by_label("Speed").select_option("0.5")
    replay.click("Play")
    replay.click("Pause")
    expect(replay.button("Forward")).to_be_enabled()


def test_step_links_with_another_widget(lab):
    replay = lab.show(
        f"r, box = Replay(Game(1), {MOVES!r}), ipywidgets.IntText()\n"
        "ipywidgets.link((r, 'step'), (box, 'value')); display(r, box)"
    )
    box = lab.page.locator(".widget-text input")
    replay.click("Last")
    expect(box).to_have_value("5")
    box.fill("2")
    box.press("Enter")
    expect(replay.figure("move")).to_have_text("2 of 5")


def test_a_switch_shows_the_hidden_cards(lab):
    replay, start = lab.show(f"Replay(Game(1), {MOVES!r})"), Game(1).start
    assert replay.cards()["R"] == ["QC"]
    replay.root.get_by_label("Show hidden cards").check()
    expect(replay.root.locator("[data-in=R]")).to_have_count(13)
    stock = replay.root.locator(".cf-chip").evaluate_all("all => all.map(each => each.ariaLabel)")
    assert stock == [card.name for card in start.stock[::-1]]
    replay.root.get_by_label("Show hidden cards").uncheck()
    expect(replay.root.locator("[data-in=R], .cf-chip")).to_have_count(1)


def test_play_from_here_and_back(either_lab):
    replay = either_lab.show(f"r = Replay(Game(1), {MOVES!r}, step=1); r")
    replay.click("Play from here")
    expect(replay.button("Undo")).to_be_enabled()
    replay.tap("T2")
    assert either_lab.value("r.board.game.moves") == ["R>T4", "T2>T3:1"]
    replay.click("Back to the replay")
    replay.click("Forward")
    expect(replay.figure("move")).to_have_text("2 of 5")


def test_a_very_long_game_replays(lab):
    replay = lab.show("Replay(Game(1), 'T2>T3' + ' D' * 20_000)")
    replay.click("Last")
    expect(replay.figure("move")).to_have_text("20001 of 20001")
    assert replay.root.locator(".cf-move").count() <= 500
