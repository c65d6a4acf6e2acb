from itertools import combinations, pairwise

import pytest
from playwright.sync_api import expect

from canfield_widget import Game, Rules
from tests.widgets.games import CROWDED

from .driver import Board, visible_cards
from .harness import wait_until

pytestmark = pytest.mark.browser

EXTREMES = ["piles=1 reserve=0", "piles=8 draw=5", "decks=3 piles=8 reserve=60 open_reserve=True"]
BOXES = """(root, selector) => [...root.querySelectorAll(selector)]
    .filter(each => each.offsetWidth).map(each => each.getBoundingClientRect().toJSON())"""


def boxes(board, selector):
    return board.root.evaluate(BOXES, selector)


def is_inside(inner, outer):
    starts = all(inner[side] >= outer[side] - 1 for side in ("left", "top"))
    return starts and all(inner[side] <= outer[side] + 1 for side in ("right", "bottom"))


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 1 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1


def show(lab, width):
    lab.page.emulate_media(reduced_motion="reduce")
    return lab.show(f"w = CanfieldWidget(deal=1, layout={{'width': '{width}px'}}); w")


@pytest.mark.parametrize("width", [360, 640, 1000])
def test_every_game_fits_without_overlap(lab, width):
    board = show(lab, width)
    for rules in [*Rules.presets(), *EXTREMES]:
        game = Game(5, rules)
        game.play("D")
        lab.run(f"g = Game(5, {rules!r}); g.play('D'); w.game = g")
        expect(board.root.locator(".cf-title")).to_have_text(game.rules.title)
        Board(board.root).settle()
        assert board.cards() == visible_cards(game.position), rules
        (table,), (whole,) = boxes(board, ".cf-table"), boxes(board, ".cf-board")
        assert whole["width"] <= width
        assert all(is_inside(box, table) for box in boxes(board, ".cf-card, .cf-caption")), rules
        assert all(is_inside(box, whole) for box in boxes(board, "button, .cf-figure")), rules
        apart = boxes(board, ".cf-slot, .cf-caption, button, .cf-figure")
        assert not [pair for pair in combinations(apart, 2) if overlap(*pair)], rules


@pytest.mark.parametrize("width", [360, 1000])
def test_a_pile_of_thirty_is_readable_and_the_height_stays(lab, width):
    board = show(lab, width)
    height = board.root.bounding_box()["height"]
    lab.run(f"w.game = Game.from_position(Position.parse({CROWDED!r}))")
    expect(board.root.locator("[data-in=T1]")).to_have_count(30)
    board.tap("T4")
    cards, (table,) = boxes(board, "[data-in=T1]"), boxes(board, ".cf-table")
    assert all(is_inside(card, table) for card in cards)
    assert min(lower["top"] - upper["top"] for upper, lower in pairwise(cards)) >= 11.5
    indexes = boxes(board, "[data-in=T1] .cf-sliver")
    assert all(i["bottom"] <= card["top"] + 1.5 for i, card in zip(indexes, cards[1:], strict=True))
    assert board.root.bounding_box()["height"] == height


def test_the_stock_shows_its_count_and_whether_it_turns_again(lab):
    board = lab.show("w = CanfieldWidget(deal=1, rules=Rules(passes=2, scoring='casino')); w")
    stock = board.pile("S")
    expect(stock).to_contain_text("Stock 341 more pass")
    expect(board.pile("R")).to_contain_text("Reserve 13")
    expect(board.figure("score")).to_have_text("−47")
    lab.run("w.game.play('D ' * 12)")
    expect(stock).to_contain_text("Stock 0")
    expect(stock.locator(".cf-icon-turn")).to_be_visible()
    lab.run("w.game.play('D ' * 13)")
    expect(stock).to_contain_text("Stock 0Last pass")
    expect(stock.locator(".cf-icon-cross")).to_be_visible()
    board.tap("S")
    expect(board.message).to_have_text(lab.value("w.game.explain('D')"))


def test_the_left_handed_layout_is_played_like_the_other(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    assert board.point("S") < board.point("T1")
    lab.run("w.left_handed = True")
    wait_until(lambda: board.point("T1") < board.point("T4") < board.point("S"), "the swap")
    board.play("R>T4 D")
    assert lab.value("w.game.moves") == ["R>T4", "D"]
    assert board.misfits() == []
