import re
import shutil

import pytest
from playwright.sync_api import expect

from canfield_widget import Game, Position, Replay, solve
from tests.notebooks.running import FOLDER
from tests.widgets.games import LAST_CHANCE, STUCK_DEAL, after, winning_line

from .driver import Board, visible_cards
from .lab import Notebook

pytestmark = pytest.mark.browser

MOVES = "R>T4 D D D T2>T3:1"
BLUNDER = "R>F T4>F" + " D" * 15 + " W>F" + " D" * 7
TWO_PILES = "foundations: 2C\nT1: 9S 8H\nT2: 9C\nT3: KD\nT4: KH\nrest: stock"
IMPORT = "from canfield_widget import solve\n"


def current_row(replay):
    return replay.root.locator(".cf-move[aria-current]")


def arrows(replay, tone):
    return replay.root.locator(f".cf-annotations > svg [data-arrow={tone}]")


def test_the_controls_step_by_plays_and_by_moves(lab):
    deck, moves = winning_line("canfield")
    game = Game.from_deck(deck)
    game.play(moves)
    plays = [number for number, move in enumerate(game.moves, 1) if not move.is_draw]
    replay = lab.show(f"r = Replay(Game.from_deck({deck!r}), {moves!r}); r")

    def assert_at(step):
        expect(replay.figure("move")).to_have_text(f"{step} of 140")
        expect(replay.root.locator("[data-drawing]")).to_have_count(0)
        assert replay.cards() == visible_cards(game.positions[step])
        expect(arrows(replay, "hint")).to_have_count(int(step < 140))
        lab.wait_for(f"r.step == {step}")

    for name, step in [("Forward", plays[0]), ("Last", 140), ("Back", plays[-2]), ("First", 0)]:
        replay.click(name)
        assert_at(step)
    replay.press(*["ArrowRight"] * 6, "ArrowLeft")
    assert plays[4] > 5
    assert_at(plays[4])
    replay.root.get_by_label("Pace").select_option("Moves")
    replay.root.get_by_label("Step").fill("77")
    replay.click("Forward")
    assert_at(78)
    expect(replay.message).to_contain_text(game.positions[78].explain(moves[78]))
    lab.run("r.step = 30")
    assert_at(30)
    emptied = next(i for i, each in enumerate(game.positions) if not each.reserve)
    for step in (plays[plays.index(emptied) - 1], emptied):
        replay.root.get_by_role("button", name="Reserve emptied").click()
        assert_at(step)


def test_space_plays_after_a_click_in_the_list_and_step_links(lab):
    replay = lab.show(
        f"r, box = Replay(Game(1), {MOVES!r}), ipywidgets.IntText()\n"
        "ipywidgets.link((r, 'step'), (box, 'value')); display(r, box)"
    )
    rows, box = replay.root.locator(".cf-move"), lab.page.locator(".widget-text input")
    expect(rows).to_contain_text(["Start", "from reserve onto", "Draw 3 times"])
    replay.root.get_by_label("Speed").select_option("8")
    rows.first.click()
    replay.press("Space")
    expect(box).to_have_value("5")
    expect(replay.button("Play")).to_be_visible()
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


def test_play_from_here_and_back_keeps_the_moves(either_lab):
    replay = either_lab.show(f"r = Replay(Game(1), {MOVES!r}, step=1); r")
    replay.button("Play from here").dblclick(delay=100)
    expect(replay.button("Undo")).to_be_enabled()
    expect(replay.dialog).to_have_count(0)
    replay.tap("T2")
    assert either_lab.value("r.board.game.moves") == ["R>T4", "T2>T3:1"]
    replay.click("Back to the replay")
    for _ in range(2):
        replay.root.locator(".cf-side-line button").click()
    expect(replay.figure("move")).to_have_text("2 of 2")
    replay.click("Main line")
    replay.click("Forward")
    expect(replay.figure("move")).to_have_text("5 of 5")


def test_moving_a_card_starts_a_side_line_with_its_own_verdict(lab):
    replay = lab.show(IMPORT + f"r = Replay(solve(Position.parse({LAST_CHANCE!r}))); r")
    light, start = replay.root.locator(".cf-light"), Position.parse(LAST_CHANCE)
    replay.drag("T1", "F1")
    expect(replay.message).to_have_attribute("data-tone", "refusal")
    replay.tap("S")
    expect(light).to_have_text("This side line loses")
    expect(light).to_have_attribute("data-light", "unwinnable")
    assert replay.cards() == visible_cards(after(start, "D"))
    replay.press("ArrowLeft")
    expect(light).to_contain_text("Winnable")
    replay.press("d")
    replay.click("Main line")
    replay.tap("W")
    lab.wait_for("r.step == 1")


@pytest.mark.parametrize(
    ("widget", "news"), [("Replay", "This side line wins"), ("CanfieldWidget", "You won")]
)
def test_a_win_after_another_try_is_announced(lab, widget, news):
    board = lab.show(
        f"g = Game.from_position(Position.parse({LAST_CHANCE!r})); g.play('D'); {widget}(g)"
    )
    if widget != "Replay":
        board.click("Moves")
    board.click("Review")
    board.click("Try it again")
    board.play(" ".join(map(str, solve(Position.parse(LAST_CHANCE)).moves)))
    expect(board.root).to_contain_text(news)
    expect(board.root.locator(".cf-review")).to_contain_text("As first played")


def test_taking_over_at_the_last_step_is_not_a_win(lab):
    replay = lab.show(IMPORT + f"solve(Position.parse({LAST_CHANCE!r}))")
    replay.click("Last")
    replay.click("Play from here")
    expect(replay.banner).to_contain_text("The game is won")
    assert not re.search("You won|0:00", replay.banner.inner_text())


def test_quick_moves_in_a_boards_solution_leave_its_game_alone(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    board.click("Show solution")
    expect(board.button("Back to the game")).to_be_visible()
    board.root.focus()
    board.press(*"d" * 13)
    expect(board.root.locator(".cf-replay .cf-light")).to_have_text("This side line can still win")
    assert board.cards() == visible_cards(after(Game(1).start, "D " * 13))
    board.click("Back to the game")
    assert lab.value("w.game.lines()") == [[]]


def test_a_very_long_game_replays(lab):
    replay = lab.show(f"Replay(Position.parse({TWO_PILES!r}), 'T1>T2 D D D T2>T1 ' * 4000)")
    rows = replay.root.locator(".cf-move")
    replay.click("Last")
    expect(replay.figure("move")).to_have_text("20000 of 20000")
    expect(current_row(replay)).to_contain_text("20000")
    first = rows.first.inner_text()
    replay.click("Earlier moves")
    expect(rows.first).not_to_have_text(first)
    assert rows.count() <= 250


def test_a_win_has_reasons_key_moments_and_traps(lab):
    plan = solve(Game(1), timeout=None).plan(timeout=None)
    index = plan.key_moments[0]
    step, trap = plan[index], plan[index].traps[0]
    replay = lab.show(IMPORT + "solve(Game(1), timeout=None)")
    expect(replay.root.locator(".cf-title")).to_have_text("Canfield, deal 1")
    expect(replay.message).to_contain_text(plan[0].reason)
    expect(replay.root.locator(".cf-chapter")).to_have_text([each.title for each in plan.chapters])
    replay.click("Next key moment")
    expect(replay.root.locator(".cf-ticks > *")).to_have_count(len(plan.key_moments))
    expect(replay.message).to_have_text(f"{step.warning} {step.reason}")
    expect(current_row(replay).locator(".cf-mark")).to_be_visible()
    expect(arrows(replay, "winning")).to_have_count(1)
    expect(arrows(replay, "losing").first).to_be_attached()
    assert not replay.serious_accessibility_findings()
    replay.click("Show the trap")
    expect(replay.message).to_contain_text(trap.reason)
    replay.press("End")
    assert replay.cards() == visible_cards(after(step.position, trap.line))
    expect(replay.root.locator(".cf-light")).to_have_text("This side line loses")
    replay.click("Main line")
    expect(replay.root.locator(".cf-light")).to_contain_text("Winnable")
    assert replay.cards() == visible_cards(step.position)


def test_a_loss_shows_its_obstacle_and_an_undecided_search_goes_on(lab):
    obstacle = solve(Game(STUCK_DEAL)).obstacle()
    replay = lab.show(IMPORT + f"solve(Game({STUCK_DEAL}), max_nodes=1000)")
    expect(replay.message).to_contain_text(f"Every line was ruled out. {obstacle.headline}")
    expect(replay.root.locator(".cf-move[aria-current]")).to_contain_text(obstacle.reasons[-1])
    blocked = replay.root.locator(".cf-card[data-mark=losing]")
    expect(blocked).to_have_attribute("data-card", str(obstacle.card))
    replay.click("Forward")
    expect(replay.message).to_contain_text("The game is stuck")

    replay = lab.show("solve(Game(1), max_nodes=1)")
    expect(replay.message).to_contain_text("The search stopped")
    replay.click("Search longer")
    expect(replay.root).to_contain_text("Winnable in")


def test_a_search_is_stepped_in_the_order_tried(lab):
    replay = lab.show(
        "g = Game(1)\n"
        "for line in ('R>T4 T2>T3', 'T2>T3'):\n"
        "    g.play(line); g.comment = 'No good.'; g.undo(g.move_count)\n"
        "Replay(g)"
    )
    start = Game(1).start
    for line, said in [
        ("R>T4", "Next"),
        ("R>T4 T2>T3", "No good."),
        ([], "Back up 2 plays."),
        ("T2>T3", "That was the last line tried."),
    ]:
        replay.click("Forward")
        expect(replay.message).to_contain_text(said)
        assert replay.cards() == visible_cards(after(start, line))
    dead_ends = replay.root.locator("path.cf-dead").bounding_box()
    lab.page.mouse.click(dead_ends["x"] + 4, dead_ends["y"] + dead_ends["height"] - 4)
    expect(replay.figure("tried")).to_have_text("2 of 3")


def test_a_review_has_a_graph_to_click(lab):
    replay = lab.show(f"Replay(Game(8_500_001), {BLUNDER!r})")
    replay.click("Review")
    expect(replay.figure("move")).to_have_text("23 of 25")
    expect(arrows(replay, "winning")).to_have_count(1)
    replay.click("Try it again")
    expect(arrows(replay, "winning")).to_have_count(0)
    expect(replay.root.get_by_text("Better:").locator("visible=true")).to_have_count(0)
    replay.play(BLUNDER.split()[23])
    expect(replay.message).to_contain_text("Go back, and try another.")
    replay.button("Blunder at move 24").click()
    graph = replay.root.locator(".cf-graph").bounding_box()
    lab.page.mouse.click(graph["x"] + graph["width"] - 1, graph["y"] + 5)
    expect(replay.figure("move")).to_have_text("25 of 25")
    assert not replay.serious_accessibility_findings()


def test_a_saved_page_needs_no_python_and_no_network(browser, tmp_path):
    comment = '</script><img src="x.png"> <!-- & ♥'
    game = Game(1)
    game.play("T2>T3")
    game.comment = comment
    game.undo()
    game.annotate(highlight="KH", arrows="R>T1")
    game.play(MOVES)
    solution = solve(Game(1), timeout=None)
    for name, source in {"game": game, "solution": solution}.items():
        replay = Replay(source)
        replay.save_html(tmp_path / f"{name}.html")
        replay.close()
    assert (tmp_path / "solution.html").stat().st_size < 160_000

    with browser.new_context(offline=True) as context:
        page, trouble = context.new_page(), []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda asked: asked.is_navigation_request() or trouble.append(asked.url))
        page.goto((tmp_path / "game.html").as_uri())
        saved = Board(page.locator(".canfield"))
        expect(saved.root.locator(".cf-side-line .cf-comment")).to_have_text(comment)
        expect(arrows(saved, "forbidden")).to_have_count(1)
        expect(saved.root.locator("[data-card=KH]")).to_have_attribute("data-mark", "hint")
        saved.press("End")
        assert saved.cards() == visible_cards(game.position)
        saved.root.get_by_label("Show hidden cards").check()
        assert saved.cards()["R"] == list(map(str, game.position.reserve))

        page.goto((tmp_path / "solution.html").as_uri())
        saved, plan = Board(page.locator(".canfield")), solution.plan(timeout=None)
        saved.press("n")
        expect(saved.message).to_contain_text(plan[plan.key_moments[0]].warning)
        assert not trouble


def test_the_solving_notebook_shows_a_win_a_loss_and_two_searches(browser, server):
    shutil.copy(FOLDER / "05_solving.ipynb", server.root)
    # Tall enough for every cell, since JupyterLab draws only those in view.
    lab = Notebook(browser, server, "05_solving.ipynb", viewport={"width": 1200, "height": 6000})
    try:
        lab.run_all()
        win, loss, search, own = (Board(lab.page.locator(".canfield").nth(i)) for i in range(4))
        win.click("Next key moment")
        win.click("Show the trap")
        expect(win.message).to_have_text(lab.value("trap.reason"))
        loss.click("Last")
        assert loss.cards()["R"][-1] == lab.value("obstacle.card")
        for replay in (search, own):
            replay.click("Last")
            expect(replay.message).to_contain_text("That was the last line tried.")
            expect(replay.root.locator("path.cf-dead")).to_be_visible()
        assert not lab.errors
    finally:
        lab.close()
