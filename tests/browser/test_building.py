"""What authors build on the board, played in JupyterLab."""

from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from canfield_widget import Game

from .driver import Board, visible_cards

pytestmark = pytest.mark.browser

NOTEBOOK = nbformat.read(Path(__file__).parents[2] / "notebooks" / "08_building.ipynb", 4)
GUIDE, RACE, DASHBOARD = (cell.source for cell in NOTEBOOK.cells if cell.cell_type == "code")
TWO_BOARDS = "from ipywidgets import *\na, b = CanfieldWidget(deal=1), CanfieldWidget(deal=2)\n"


def boards(lab):
    return lab.page.locator(".canfield >> visible=true")


def test_each_example_is_short():
    assert max(len(code.splitlines()) for code in (GUIDE, RACE, DASHBOARD)) < 25


def test_the_guided_game(lab):
    board = lab.show(GUIDE)
    win, remark = lab.value("win"), board.root.locator(".cf-remark")
    first = Game(1).explain(win[0])
    assert board.root.locator("button >> visible=true").all_inner_texts() == ["Undo"]
    expect(remark).to_have_text(first)
    expect(board.root.locator("svg.cf-arrow")).to_be_visible()
    board.play("R>T4" if win[0] == "D" else "D")
    expect(board.message).to_have_text("Not that one. Follow the arrow.")
    board.play(win[0])
    board.press("n", "m", "h", "u")
    expect(remark).to_have_text(first)
    board.play(" ".join(win[:4]))
    lab.run("guide.game.play(win[4:-2])")
    expect(board.figure("moves")).to_have_text(str(len(win) - 2))
    board.play(" ".join(win[-2:]))
    expect(board.banner).to_have_attribute("data-ending", "won")
    expect(board.button("Deal again")).to_be_hidden()


def test_the_race(lab):
    you = lab.show(RACE)
    rival = Board(boards(lab).nth(1))
    expect(lab.page.locator(".canfield button >> visible=true")).to_have_count(0)
    rival.tap("S")
    assert lab.value("rival.move_count") == 0
    you.tap("S")
    lab.wait_for("rival.move_count")
    expect(lab.page.get_by_text("Cards home: you 1, the strong player")).to_have_count(1)
    lab.run("rival.stop()")
    game = Game(2)
    game.play(lab.value("rival.game.moves"))
    expect(rival.figure("moves")).to_have_text(str(game.move_count))
    assert rival.cards() == visible_cards(game.position)


def test_the_dashboard(lab):
    board = lab.show(DASHBOARD)
    chart = lab.page.locator("img.widget-image")
    for count in (2, 3):
        before = chart.get_attribute("src")
        board.tap("S")
        expect(chart).not_to_have_attribute("src", before)
        assert lab.value("len(chances)") == count


def test_width_and_height_are_obeyed(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    for width, height in [(900, 300), (380, 300), (500, 720)]:
        lab.run(f"w.layout = ipywidgets.Layout(width='{width}px', height='{height}px')")
        expect(board.root).to_have_css("width", f"{width}px")
        expect(board.root).to_have_css("height", f"{height}px")
        board.root.scroll_into_view_if_needed()
        board.tap("S")
        board.settle(landed=True)
        assert board.misfits() == []


@pytest.mark.parametrize(
    "box",
    [
        "HBox([a, b])",
        "HBox([VBox([Label('A'), a]), VBox([Label('B'), b])])",
        "GridBox([a, b], layout=Layout(grid_template_columns='1fr 1fr'))",
        "Tab([HBox([a, b]), Label()])",
    ],
)
def test_two_boards_sit_side_by_side(lab, box):
    left, right = lab.show(TWO_BOARDS + box), Board(boards(lab).nth(1))
    one, other = left.root.bounding_box(), right.root.bounding_box()
    assert one["y"] == other["y"]
    assert one["x"] + one["width"] <= other["x"] + 1
    assert min(one["width"], other["width"]) > 400
    right.tap("S")
    right.settle(landed=True)
    assert right.misfits() == []
    assert lab.value("[a.move_count, b.move_count]") == [0, 1]


def test_css_variables_colour_the_felt_and_the_backs(lab):
    style = "<style>.club {--canfield-felt: rgb(1, 2, 99); --canfield-back: rgb(99, 2, 1)}</style>"
    board = lab.show(TWO_BOARDS + f"VBox([a, HTML({style!r})])")
    lab.run("a.add_class('club')")
    expect(board.root.locator(".cf-back").first).to_have_css("background-color", "rgb(99, 2, 1)")
    felt = board.root.locator(".cf-felt").evaluate("e => getComputedStyle(e).backgroundImage")
    assert "rgb(1, 2, 99)" in felt


def test_the_usual_ways_to_show_a_widget(lab):
    def shows_only(deal):
        expect(boards(lab).locator("[data-figure=deal]")).to_have_text([str(deal)])

    lab.show(TWO_BOARDS + "handle = display(a, display_id=True)")
    lab.run("handle.update(b)")
    shows_only(2)
    lab.show("out = Output(); out.append_display_data(a); out")
    shows_only(1)
    lab.show("shown = interact(lambda deal: CanfieldWidget(deal=deal), deal=(3, 5))")
    shows_only(4)
    lab.page.locator(".noUi-handle").press("ArrowRight")
    shows_only(5)
    Board(boards(lab)).play("D")
