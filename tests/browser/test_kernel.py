import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from canfield_widget import Game

from .driver import Board, visible_cards
from .harness import wait_until
from .lab import KERNEL, Notebook

pytestmark = pytest.mark.browser

PLAY_NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "01_play.ipynb"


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
        expect(board.alert).to_contain_text("reload the page")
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
        lab.run(f"w.game.play('D'); w.game = Game({10 + number})")
        expect(board.alert).to_contain_text(f"earlier-{number}")
        board.click("Dismiss")
        board.tap("S")
        expect(board.alert).to_be_hidden()


def test_the_play_notebook_survives_a_reload_and_resumes_after_a_restart(browser, server):
    shutil.copy(PLAY_NOTEBOOK, server.root)
    Game(1).save(server.root / "game.json")
    lab = Notebook(browser, server, PLAY_NOTEBOOK.name)
    try:
        lab.run_all()
        Board(lab.page.locator(".canfield").first).play("R>T4")
        lab.command("docmanager:save")
        lab.page.reload()
        board = Board(lab.page.locator(".canfield").first)
        board.play("D")
        cards = board.cards()

        lab.page.evaluate(f"{KERNEL}.restart()")
        lab.wait_until_ready()
        lab.page.mouse.click(*board.point("T2"))
        expect(board.alert).to_contain_text("lost its kernel")
        assert board.cards() == cards

        lab.run_all()
        expect(lab.page.get_by_text("lost its kernel")).to_have_count(0)
        board = Board(lab.page.locator(".canfield").first)
        assert board.cards() == cards
        board.click("Undo")
        assert lab.value("board.game.moves") == ["R>T4"]
    finally:
        lab.close()
