import pytest
from playwright.sync_api import expect

from canfield_widget import Game
from tests.widgets.games import until_finish

from .driver import visible_cards

pytestmark = pytest.mark.browser


def deal(lab, rules, index):
    deck, moves = until_finish(rules, index)
    board = lab.show(f"w = CanfieldWidget(Game.from_deck({deck!r}, {rules!r})); w")
    return board, Game.from_deck(deck, rules), moves


def assert_won(lab, board, game):
    game.finish()
    expect(board.banner).to_contain_text("You won!")
    assert lab.value("w.game.moves") == [str(move) for move in game.moves]
    assert lab.value("[w.status, w.move_count]") == ["won", game.move_count]
    assert board.cards() == visible_cards(game.position)


@pytest.mark.parametrize(("rules", "index"), [("canfield", 5), ("double-canfield", 2)])
def test_a_game_is_won_by_taps_and_drags(either_lab, rules, index):
    # Canfield is played with the cards in motion. The long game would only take longer so.
    if rules != "canfield":
        either_lab.page.emulate_media(reduced_motion="reduce")
    board, game, moves = deal(either_lab, rules, index)
    for number, text in enumerate(moves):
        move = game.position.parse_move(text)
        if number % 2 and game.position.tap(move.source, move.count) is move:
            board.tap(move.source, move.count)
        else:
            board.play(text)
        game.play(move)
        if number % 10 == 0:
            assert board.cards() == visible_cards(game.position), number
    board.click("Finish")
    assert_won(either_lab, board, game)


def test_a_game_is_won_by_keyboard_alone(either_lab):
    either_lab.page.emulate_media(reduced_motion="reduce")
    board, game, moves = deal(either_lab, "canfield", 5)
    board.pile("S").focus()
    for text in moves:
        move = game.position.parse_move(text)
        source, target = move.source[-1].lower(), move.target[-1].replace("F", "0")
        if move.is_draw:
            board.press("d")
        else:
            board.press(source, *["ArrowUp"] * (move.count - 1), "Space", target)
        game.play(move)
    board.press("f")
    assert_won(either_lab, board, game)


@pytest.mark.parametrize("pointer", ["touch", "pen"])
def test_taps_and_drags_work_by_touch_and_by_pen(either_lab, pointer):
    board = either_lab.show("w = CanfieldWidget(deal=1); w")
    session = either_lab.context.new_cdp_session(either_lab.page)

    def stroke(*points):
        phases = ["touchStart", *["touchMove"] * (len(points) - 1), "touchEnd"]
        for phase, (x, y) in zip(phases, [*points, points[-1]], strict=True):
            if pointer == "touch":
                touches = [] if phase == "touchEnd" else [{"x": x, "y": y}]
                session.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": touches})
            else:
                kind = {"touchStart": "mousePressed", "touchMove": "mouseMoved"}
                event = {"type": kind.get(phase, "mouseReleased"), "x": x, "y": y}
                pen = {"pointerType": "pen", "button": "left", "clickCount": 1, "force": 0.5}
                pressed = {"buttons": int(phase != "touchEnd")}
                session.send("Input.dispatchMouseEvent", event | pen | pressed)
        board.settle()

    stroke(board.point("S"))
    stroke(board.point("S"))
    stroke(board.point("R"))
    stroke(board.point("T2"), board.point("T1"), board.point("T3"))
    session.detach()
    expect(board.figure("moves")).to_have_text("4")
    assert either_lab.value("w.game.moves") == ["D", "D", "R>T4", "T2>T3:1"]
