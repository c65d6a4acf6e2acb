"""Plays on a widget as a person would, with real pointer and key events."""

from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from canfield_widget import Move

from .harness import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)

# Resolves once Python has answered and, if asked, the cards have landed.
SETTLE = """async (root, landed) => {
    const deadline = performance.now() + 1000 * PATIENCE;
    const moving = () => root.getAnimations({subtree: true}).length;
    while (root.dataset.waiting || (landed && moving())) {
        if (performance.now() > deadline) throw new Error("The board did not settle");
        await new Promise(resolve => setTimeout(resolve, 4));
    }
}""".replace("PATIENCE", str(PATIENCE))
# A point on the part of a card that always shows, or on an empty pile.
POINT = """(root, [pile, count]) => {
    const slot = root.querySelector(`[data-pile="${pile}"]`);
    const card = [...slot.querySelectorAll(".cf-card")].at(-count) ?? slot;
    for (const animation of card.getAnimations()) animation.finish();
    const outside = box => box.top < 120 || box.bottom > innerHeight - 30;
    if (outside(card.getBoundingClientRect())) card.scrollIntoView({block: "center"});
    const box = card.getBoundingClientRect();
    return [box.left + box.width / 2, box.top + box.height * (count > 1 ? 0.05 : 0.5)];
}"""
CARDS = """root => {
    const piles = {};
    for (const pile of root.querySelectorAll("[data-pile]")) piles[pile.dataset.pile] = [];
    for (const card of root.querySelectorAll("[data-card]")) {
        piles[card.dataset.in].push(card.dataset.card);
    }
    return piles;
}"""


def visible_cards(position):
    """What `Board.cards` should give for a position."""
    names = [f"T{i + 1}" for i in range(len(position.tableau))]
    names += [f"F{i + 1}" for i in range(len(position.foundations))]
    reserve = position.reserve if position.rules.open_reserve else position.reserve[-1:]
    piles = {"S": (), "W": position.waste[-3:], "R": reserve}
    piles |= {name: position.pile(name) for name in names}
    return {name: [str(card) for card in pile] for name, pile in piles.items()}


@contextmanager
def strokes(board, pointer):
    """Gives a function that moves a "touch" or a "pen" through some points. One point is a tap."""
    session = board.page.context.new_cdp_session(board.page)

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

    try:
        yield stroke
    finally:
        session.detach()


class Board:
    """Drives the widget whose `.canfield` element is the Playwright locator `root`."""

    def __init__(self, root):
        self.root, self.page = root, root.page
        root.locator("[data-pile=S]").wait_for()
        root.scroll_into_view_if_needed()
        # The table takes its layout in the frame after it has been measured.
        root.evaluate(
            "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
        )
        self._element = root.element_handle()
        self.message = root.locator(".cf-message")
        self.alert = root.locator(".cf-alert")
        self.banner = root.locator(".cf-banner")
        self.dialog = root.get_by_role("dialog")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def pile(self, name):
        return self.root.locator(f"[data-pile={name}]")

    def figure(self, name):
        return self.root.locator(f"[data-figure={name}]")

    def cards(self):
        """The face-up cards of each pile, bottom to top."""
        return self._element.evaluate(CARDS)

    def settle(self, landed=False):
        self._element.evaluate(SETTLE, landed)

    def point(self, pile, count=1):
        return self._element.evaluate(POINT, [pile, count])

    def click(self, name):
        self.button(name).click()
        self.settle()

    def tap(self, pile, count=1):
        self.page.mouse.click(*self.point(pile, count))
        self.settle()

    def lift(self, source, target, count=1, miss=(0, 0)):
        """Drag cards over a pile, or `miss` pixels away from it, and keep hold of them."""
        x, y = self.point(target)
        self.page.mouse.move(*self.point(source, count))
        self.page.mouse.down()
        self.page.mouse.move(x + miss[0], y + miss[1])

    def drag(self, source, target, count=1, miss=(0, 0)):
        self.lift(source, target, count, miss)
        self.page.mouse.up()
        self.settle()

    def play(self, moves):
        """Make moves given in full, as "D W>F T1>T3:2": draws by tapping, the rest by dragging."""
        for move in map(Move.parse, moves.split()):
            if move.is_draw:
                self.tap("S")
            else:
                self.drag(move.source, "F1" if move.target == "F" else move.target, move.count)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def serious_accessibility_findings(self):
        """What axe-core rates as serious or critical."""
        self.settle(landed=True)
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        violations = self._element.evaluate("async root => (await axe.run(root)).violations")
        return [
            (violation["id"], node["html"][:200], node["failureSummary"])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
