import pytest
from playwright.sync_api import expect

from canfield_widget import Game

from .driver import visible_cards

pytestmark = pytest.mark.browser

TWO_FOR_HOME = "foundations: 5S\nwaste: 7S 6S\nT1: 9H\nT2: 9D\nT3: KC\nT4: 2D\nrest: stock"
# Notes each card that is given an animation, and whether that was a glide or a flip.
RECORD_MOTION = """root => {
    root.motions = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...details) {
        const card = this.closest("[data-card]")?.dataset.card;
        if (card) root.motions.push(`${card} ${this.dataset.card ? "glides" : "flips"}`);
        return animate.apply(this, details);
    };
    root.stopRecording = () => (Element.prototype.animate = animate, root.motions);
}"""


def test_a_drag_marks_its_targets_and_forgives_a_near_miss(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    board.lift("R", "T4", miss=(-65, 200))
    expect(board.root.locator(".cf-target")).to_have_attribute("data-card", "KH")
    expect(board.root.locator(".cf-aimed")).to_have_attribute("data-card", "KH")
    lab.page.mouse.up()
    board.settle()
    assert lab.value("w.game.moves") == ["R>T4"]
    expect(board.root.locator(".cf-target")).to_have_count(0)
    expect(board.root.locator(".cf-spoken")).to_have_text(Game(1).explain("R>T4"))


def test_an_illegal_drop_slides_back_and_says_why(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    queen = board.root.locator("[data-card=QC]")
    before = queen.bounding_box()
    board.drag("R", "T1")
    expect(board.message).to_have_text(Game(1).explain("R>T1"))
    board.drag("R", "F3")
    expect(board.message).to_have_text(Game(1).explain("R>F"))
    board.tap("T1")
    expect(board.message).to_contain_text("king of spades has nowhere to go")
    board.settle(landed=True)
    assert queen.bounding_box() == pytest.approx(before)
    assert lab.value("w.move_count") == 0


def test_a_double_click_plays_one_card(lab):
    board = lab.show(f"w = CanfieldWidget(Position.parse({TWO_FOR_HOME!r})); w")
    x, y = board.point("W")
    # The times are given, so that a slow machine cannot stretch it into two clicks.
    session, now = lab.context.new_cdp_session(lab.page), lab.page.evaluate("Date.now() / 1000")
    for clicks in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x - 20, "y": y, "button": "left", "clickCount": clicks}
            session.send("Input.dispatchMouseEvent", event | {"timestamp": now + clicks / 10})
        board.settle()
    session.detach()
    assert lab.value("w.game.moves") == ["W>F"]
    lab.page.mouse.click(x - 20, y)
    expect(board.figure("moves")).to_have_text("2")


def test_ten_quick_taps_on_the_stock_are_ten_draws(either_lab):
    board = either_lab.show("w = CanfieldWidget(deal=1); w")
    either_lab.page.mouse.click(*board.point("S"), click_count=10)
    board.settle()
    assert either_lab.value("w.game.moves") == ["D"] * 10


def test_the_dom_contract_serves_an_outside_program(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    board.root.locator("[data-pile=S]").click()
    board.root.locator("[data-card=QC][data-in=R]").click()
    board.root.locator("[data-card='2S']").drag_to(board.root.locator("[data-pile=T3]"))
    board.settle()
    game = Game(1)
    game.play("D R>T4 T2>T3")
    assert board.cards() == visible_cards(game.position)
    markup = board.root.evaluate("root => root.outerHTML")
    assert not [
        card for card in game.position.stock if f'"{card}"' in markup or card.name in markup
    ]


@pytest.mark.parametrize("preference", ["no-preference", "reduce"])
def test_cards_glide_and_flip_unless_motion_is_reduced(lab, preference):
    lab.page.emulate_media(reduced_motion=preference)
    board = lab.show("w = CanfieldWidget(deal=1); w")
    board.root.evaluate(RECORD_MOTION)
    board.tap("T2")
    motions = set(board.root.evaluate("root => root.stopRecording()"))
    assert motions == (set() if preference == "reduce" else {"2S glides", "QC glides", "AD flips"})


def test_a_drag_ends_when_python_takes_the_card(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    board.lift("R", "T1")
    lab.run("w.game.play('R>T4')")
    expect(board.root.locator(".cf-held")).to_have_count(0)
    lab.page.mouse.up()
    board.settle(landed=True)
    assert lab.value("w.game.moves") == ["R>T4"]
    queen, king = (board.root.locator(f"[data-card={c}]").bounding_box() for c in ("QC", "KH"))
    assert queen["x"] == pytest.approx(king["x"])


def test_a_card_is_moving_in_the_frame_after_a_tap(lab):
    board = lab.show("w = CanfieldWidget(deal=1); w")
    queen = board.root.locator("[data-card=QC]")
    queen.evaluate("""card => {
        const look = () => { card.wasMoving = card.getAnimations().length > 0 };
        addEventListener("pointerup", () => requestAnimationFrame(look), {once: true});
    }""")
    board.tap("R")
    expect(queen).to_have_js_property("wasMoving", True)
