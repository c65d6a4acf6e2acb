from itertools import groupby

import pytest
from playwright.sync_api import expect

from canfield_widget import Game
from tests.widgets.games import until_finish

from .driver import strokes, visible_cards

pytestmark = pytest.mark.browser

# A second tap on one spot within this time plays nothing.
DOUBLE_TAP_MS = 250

# Double Canfield's deal 11, as far as Finish. The recorded wins are much longer.
DOUBLE_LINE = """
D D D W>F D D D W>F W>T4 D D W>F D W>F T5>F R>F T4>F D D D D D D W>F D D D D W>T1 W>F W>F T2>F D
D D W>T2 W>T2 R>F W>F D D D D D W>F D D D D D W>T4 W>F D W>F T3>T2:1 R>F W>F D W>T5 D D W>T2 W>F
D W>T2 D W>F D W>T2 W>F T4>T2:2 T3>T4:1 D D D D D D W>T3 T2>T3:9 R>F R>F T5>F D D D W>F T5>F
R>T4 T5>F W>T5 D W>F W>F D W>T2 W>F W>F T3>F D D W>F D D D D W>F D W>T1 W>F T5>F D W>F W>F W>F
W>T5 D D D D D W>F W>T2 W>F T4>F T2>F T5>T4:1 D W>F W>T5 W>F T4>F T1>T5:3 W>T1 W>F W>F T4>F T4>F
D D W>F D W>F W>F W>F T5>F T3>F T3>F T5>F T5>F T3>F D W>F T3>F T1>F D D D W>F T3>F W>F W>F D D D
D W>F W>T1 W>F T3>T1:1 T3>F D W>F W>F W>F D D W>F T5>F T3>F W>F W>F T2>F W>F W>F W>F T1>F D D
W>F D D W>F W>F W>F D W>T4
"""


def deal(lab, rules):
    """A board, a game to keep beside it, and the moves that lead to Finish."""
    if rules == "canfield":
        deck, moves = until_finish(index=5)
        game = Game.from_deck(deck)
    else:
        game, moves = Game(11, rules), DOUBLE_LINE.split()
    return lab.show(f"w = CanfieldWidget({game.start!r}); w"), game, moves


def runs_of_draws(moves):
    """Each move with a count, which is above 1 only for draws in a row."""
    for text, group in groupby(moves):
        count = len(list(group))
        yield from [(text, count)] if text == "D" else [(text, 1)] * count


def assert_won(lab, board, game):
    game.finish()
    expect(board.banner).to_contain_text("You won!")
    assert lab.value("w.game.moves") == [str(move) for move in game.moves]
    assert lab.value("[w.status, w.move_count]") == ["won", game.move_count]
    assert board.cards() == visible_cards(game.position)


@pytest.mark.parametrize("rules", ["canfield", "double-canfield"])
def test_a_game_is_won_by_taps_and_drags(either_lab, rules):
    # Canfield is played with the cards in motion. The long game would only take longer so.
    if rules != "canfield":
        either_lab.page.emulate_media(reduced_motion="reduce")
    board, game, moves = deal(either_lab, rules)
    for number, (text, repeats) in enumerate(runs_of_draws(moves)):
        move = game.position.parse_move(text)
        if move.is_draw:
            board.page.mouse.click(*board.point("S"), click_count=repeats)
            board.settle()
        elif number % 2 and game.position.tap(move.source, move.count) is move:
            board.tap(move.source, move.count)
        else:
            board.play(text)
        game.play([move] * repeats)
        if number % 10 == 0:
            assert board.cards() == visible_cards(game.position), number
    board.click("Finish")
    assert_won(either_lab, board, game)


def test_a_game_is_won_by_keyboard_alone(either_lab):
    either_lab.page.emulate_media(reduced_motion="reduce")
    board, game, moves = deal(either_lab, "canfield")
    board.pile("S").focus()
    for text, repeats in runs_of_draws(moves):
        move = game.position.parse_move(text)
        source, target = move.source[-1].lower(), move.target[-1].replace("F", "0")
        if move.is_draw:
            board.press(*"d" * repeats)
        else:
            board.press(source, *["ArrowUp"] * (move.count - 1), "Space", target)
        game.play([move] * repeats)
    board.press("f")
    assert_won(either_lab, board, game)


def test_a_game_is_won_by_touch_alone(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    board, game, moves = deal(lab, "canfield")
    with strokes(board, "touch") as stroke:
        for number, text in enumerate(moves):
            move = game.position.parse_move(text)
            start = board.point(move.source, move.count)
            if move.is_draw:
                stroke(start)
            elif number % 2 and game.position.tap(move.source, move.count) is move:
                board.page.wait_for_timeout(DOUBLE_TAP_MS)
                stroke(start)
            else:
                stroke(start, board.point("F1" if move.target == "F" else move.target))
            game.play(move)
            assert board.cards() == visible_cards(game.position), number
    board.button("Finish").tap()
    board.settle()
    assert_won(lab, board, game)


@pytest.mark.parametrize("pointer", ["touch", "pen"])
def test_taps_and_drags_work_by_touch_and_by_pen(either_lab, pointer):
    board = either_lab.show("w = CanfieldWidget(deal=1); w")
    with strokes(board, pointer) as stroke:
        stroke(board.point("S"))
        stroke(board.point("S"))
        stroke(board.point("R"))
        stroke(board.point("T2"), board.point("T1"), board.point("T3"))
    expect(board.figure("moves")).to_have_text("4")
    assert either_lab.value("w.game.moves") == ["D", "D", "R>T4", "T2>T3:1"]


def test_a_button_answers_the_first_tap_after_a_flick(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    with strokes(board, "touch") as stroke:
        stroke(board.point("T2"), board.point("T3"))
        board.button("Undo").tap()
    expect(board.button("Redo")).to_be_enabled()
    assert lab.value("w.game.moves") == []
