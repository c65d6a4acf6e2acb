"""What a class does with the widgets, for hosts in which late answers are hard to deliver.

Each scene takes a notebook, and uses only its cells and what the page shows.
"""

from playwright.sync_api import expect

from canfield_widget import Game
from tests.browser.driver import visible_cards
from tests.widgets.games import LAST_CHANCE

IMPORTS = "from canfield_widget import *\n"
ENDGAME = f"Game.from_position(Position.parse({LAST_CHANCE!r}))"


def show(notebook, code):
    return notebook.show(IMPORTS + code)


def playing_and_a_hint(notebook):
    board, game = show(notebook, "CanfieldWidget(deal=285)"), Game(285)
    board.play("T1>T2:1 D W>F")
    game.play("T1>T2:1 D W>F")
    assert board.cards() == visible_cards(game.position)
    board.click("Hint")
    expect(board.root.locator("[data-arrow]").first).to_be_attached()
    expect(board.alert).to_be_hidden()


def the_light(notebook):
    board = show(notebook, f"CanfieldWidget({ENDGAME}, winnable_light=True)")
    expect(board.root.locator(".cf-light")).to_have_text("Winnable")
    board.play("D D")
    expect(board.root.locator(".cf-light")).to_have_text("Not winnable")


def a_review(notebook):
    replay = show(notebook, f"Replay({ENDGAME}, 'D D')")
    replay.click("Review")
    expect(replay.root.locator(".cf-graph")).to_be_visible()


def watching(notebook):
    board = show(notebook, "w = CanfieldWidget(deal=1); w.watch(lambda _: 'D', pace=0.2); w")
    expect(board.figure("moves")).not_to_have_text("0")
    expect(board.figure("moves")).not_to_have_text(board.figure("moves").inner_text())
    board.click("Stop")
    expect(board.button("Stop")).to_be_hidden()


def an_exercise(notebook):
    start = "foundations: 9H  reserve: 8D KC  T1: AH  T2: 9S  T3: JD  T4: QS  rest: stock"
    board = show(notebook, f"Exercise({start!r}, 'Empty the reserve.', 'empty-reserve', within=2)")
    board.play("R>T1 R>T2")
    expect(board.root.locator(".cf-solved")).to_be_visible()


def a_solution(notebook):
    replay = show(notebook, f"solve({ENDGAME})")
    expect(replay.root).to_contain_text("Winnable in")
    replay.click("Last")
    expect(replay.message).to_contain_text("The game is won")


def an_autosave(notebook):
    code = "CanfieldWidget(deal=285, autosave='kept.json')"
    board = show(notebook, code)
    board.play("T1>T2:1 D")
    played = board.cards()
    assert show(notebook, code).cards() == played != visible_cards(Game(285).position)
    expect(notebook.page.locator(".canfield .cf-alert")).to_be_hidden()


SCENES = [playing_and_a_hint, the_light, a_review, watching, an_exercise, a_solution, an_autosave]
