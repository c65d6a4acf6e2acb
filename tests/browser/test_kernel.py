import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from canfield_widget import Game

from .driver import Board, visible_cards
from .harness import LAB_SETTINGS, wait_until
from .lab import KERNEL, Notebook

pytestmark = pytest.mark.browser

PLAY_NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "01_play.ipynb"
TRACKER = "notebook-extension/tracker"


@contextmanager
def busy(lab, folder, afterwards=""):
    """Keep the kernel running a cell for as long as the block lasts."""
    gate = folder / "gate"
    lab.start(
        f"import pathlib, time\ngate = pathlib.Path({str(gate)!r})\ngate.touch()\n"
        f"while gate.exists(): time.sleep(0.01)\n{afterwards}"
    )
    wait_until(gate.exists, "the kernel to be busy")
    try:
        yield
    finally:
        gate.unlink()


def test_python_two_views_and_two_widgets_agree(either_lab):
    either_lab.show("w = CanfieldWidget(deal=1); display(w, w, CanfieldWidget(w.game))")
    boards = [Board(either_lab.page.locator(".canfield").nth(i)) for i in range(3)]
    game = Game(1)
    for board, move in zip([*boards, None], ["D", "R>T4", "T2>T3:1", "D"], strict=True):
        board.play(move) if board else either_lab.run(f"w.game.play({move!r})")
        game.play(move)
        for each in boards:
            expect(each.figure("moves")).to_have_text(str(game.move_count))
            assert each.cards() == visible_cards(game.position)
    either_lab.run("w.close()")
    expect(either_lab.page.locator(".canfield")).to_have_count(1)
    Board(either_lab.page.locator(".canfield")).tap("S")
    assert either_lab.value("w.game.move_count") == 5


def test_a_script_of_ten_thousand_moves_does_not_flood_the_browser(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    before = int(board.root.get_attribute("data-revision"))
    lab.run("for _ in range(10_000): w.game.play('D')")
    expect(board.figure("moves")).to_have_text("10000")
    assert int(board.root.get_attribute("data-revision")) - before < 500


def test_a_busy_kernel_is_said_and_the_moves_wait(lab, tmp_path):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    with busy(lab, tmp_path):
        for pile in ("R", "S", "S", "T2"):
            lab.page.mouse.click(*board.point(pile))
        assert board.cards()["T4"] == ["KH", "QC"]
        expect(board.alert).to_contain_text("busy")
    board.settle()
    expect(board.alert).to_be_hidden()
    assert lab.value("w.game.moves") == ["R>T4", "D", "D", "T2>T3:1"]


def test_the_light_does_not_vouch_for_a_move_that_python_has_not_seen(lab, tmp_path):
    board = lab.show("w = CanfieldWidget(deal=1, winnable_light=True); w")
    light = board.root.locator(".cf-light")
    expect(light).to_have_text("Winnable")
    with busy(lab, tmp_path):
        lab.page.mouse.click(*board.point("R"))
        expect(light).to_have_text("Checking…")
    expect(light).to_have_text("Winnable")


def test_a_move_overtaken_by_the_running_cell_is_taken_back(lab, tmp_path):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    with busy(lab, tmp_path, afterwards="w.game.play('D')"):
        lab.page.mouse.click(*board.point("R"))
    expect(board.message).to_contain_text("nothing was done")
    assert board.cards()["R"] == ["QC"]
    assert lab.value("w.game.moves") == ["D"]


def test_on_a_subshell_the_board_plays_while_a_cell_runs(threaded_lab, tmp_path):
    board = threaded_lab.show("w = CanfieldWidget(deal=1); w")
    # ipykernel gives a widget's first message to the shell that made it, whatever the mode.
    board.play("D")
    with busy(threaded_lab, tmp_path):
        board.play("R>T4 D")
        expect(board.figure("moves")).to_have_text("3")


def test_a_replay_steps_while_the_kernel_is_busy(lab, tmp_path):
    replay = lab.show("r = Replay(Game(1), 'R>T4 D D'); r")
    replay.root.get_by_label("Pace").select_option("Moves")
    with busy(lab, tmp_path):
        replay.click("Forward")
        replay.click("Forward")
        assert replay.cards()["W"] == ["9D", "QD", "JS"]
    lab.wait_for("r.step == 2")


def test_a_view_that_jupyterlab_marks_as_disconnected_says_so(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    board.root.evaluate("root => root.parentNode.classList.add('jupyter-widgets-disconnected')")
    expect(board.alert).to_contain_text("lost its kernel")


def test_a_notice_can_be_put_away_and_the_next_one_shows(lab, tmp_path):
    path = str(tmp_path / "game.json")
    board = lab.show(f"w = CanfieldWidget(deal=1, autosave={path!r}); w")
    for number in (1, 2):
        expect(board.button("Dismiss")).to_be_hidden()
        (tmp_path / "game.json").write_text("{" + " " * number + '"for')
        lab.run("w.game.play('D')")
        expect(board.alert).to_contain_text(f"damaged-{number}")
        board.click("Dismiss")
        board.tap("S")
        expect(board.alert).to_be_hidden()


def test_every_widget_works_after_a_script_that_is_slow_to_load(either_lab):
    lab = either_lab
    lab.run(
        "from canfield_widget import Exercise\n"
        "def slow(kind):\n"
        "    delay = 'await new Promise(done => setTimeout(done, 2500));'\n"
        "    return type('Slow', (kind,), {'_esm': delay + kind._esm})"
    )
    board = lab.show(
        "w, r = slow(CanfieldWidget)(deal=1), slow(Replay)(Game(1), 'D D')\n"
        "e = slow(Exercise)(Game(1), 'Play the queen.', 'QC')\n"
        "display(w, r, e); w.game.play('D'); r.step = 1"
    )
    replay, exercise = (Board(lab.page.locator(".canfield").nth(i)) for i in (1, 2))
    expect(board.figure("moves")).to_have_text("1")
    board.play("R>T4")
    lab.run("w.game.play('D')")
    expect(board.figure("moves")).to_have_text("3")
    expect(replay.root.locator("[data-card=JS]")).to_be_visible()
    replay.click("Play from here")
    expect(replay.button("Back to the replay")).to_be_visible()
    exercise.play("R>T4")
    expect(exercise.root).to_have_attribute("data-outcome", "solved")


def test_typing_stays_in_its_field_and_reaches_python_before_it_is_entered(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    board.click("Moves")
    box = board.root.get_by_label("Comment")
    box.click()
    board.press("a", "Shift+Enter", "x", "d", "d")
    lab.wait_for("w.game.comment == 'a\\nxdd'")
    board.press("Escape")
    expect(board.root).to_be_focused()
    board.root.locator(".cf-title").click()
    board.dialog.get_by_label("Deal number").click()
    board.press("1", "Shift+Enter", "x", "d", "d")
    expect(lab.page.locator(".jp-Notebook .jp-Cell")).to_have_count(2)
    assert lab.value("w.game.comment") == "a\nxdd"


def test_the_play_notebook_opens_whole_survives_a_reload_and_resumes(browser, server):
    shutil.copy(PLAY_NOTEBOOK, server.root)
    Game(1).save(server.root / "game.json")
    server.configure(TRACKER, {})  # as a new player has it
    try:
        lab = Notebook(browser, server, PLAY_NOTEBOOK.name, viewport={"width": 1366, "height": 657})
    finally:
        server.configure(TRACKER, LAB_SETTINGS[TRACKER])
    try:
        lab.page.evaluate("jupyterapp.shell.expandLeft()")
        lab.page.locator(".jp-CodeCell .cm-content").first.click()
        lab.page.keyboard.press("Shift+Enter")
        expect(lab.page.locator(".canfield")).to_be_in_viewport(ratio=1)
        assert Board(lab.page.locator(".canfield")).misfits() == []

        lab.run_all()
        Board(lab.page.locator(".canfield").first).play("R>T4")
        lab.command("docmanager:save")
        lab.page.reload()
        board = Board(lab.page.locator(".canfield").first)
        board.play("D")
        cards = board.cards()

        expect(board.figure("time")).not_to_have_text(board.figure("time").inner_text())
        minutes, seconds = map(int, board.figure("time").inner_text().split(":"))

        lab.page.evaluate(f"{KERNEL}.restart()")
        lab.wait_until_ready()
        lab.page.mouse.click(*board.point("T2"))
        expect(board.alert).to_contain_text("lost its kernel")
        assert board.cards() == cards

        lab.run_all()
        expect(lab.page.get_by_text("lost its kernel")).to_have_count(0)
        board = Board(lab.page.locator(".canfield").first)
        assert board.cards() == cards
        assert lab.value("board.game.seconds") >= 60 * minutes + seconds - 0.1
        board.click("Undo")
        assert lab.value("board.game.moves") == ["R>T4"]
    finally:
        lab.close()
