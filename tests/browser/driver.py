"""Plays on a widget as a person would, with real pointer and key events."""

from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from canfield_widget import Move
from canfield_widget.engine.knowledge import waste_fan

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

# What lies outside the notebook's pane or the widget, is cut short, or is covered by the message.
MISFITS = """async root => {
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    const box = each => each.getBoundingClientRect();
    const all = selector => [...root.querySelectorAll(selector)].filter(each => each.offsetWidth);
    const name = each => each.ariaLabel || each.dataset.card || each.innerText || each.className;
    const within = (a, b) => a.left >= b.left - 1 && a.top >= b.top - 1
        && a.right <= b.right + 1 && a.bottom <= b.bottom + 1;
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const scrolls = each => each !== root
        && (getComputedStyle(each).overflowY === "auto" || scrolls(each.parentElement));
    const found = [];
    const pane = !root.matches(".cf-full") && root.closest(".jp-WindowedPanel-outer");
    if (!within(box(root), pane ? box(pane) : new DOMRect(0, 0, innerWidth, innerHeight))) {
        found.push(`the widget is out of the pane: ${JSON.stringify(box(root))}`);
    }
    const parts = "button, input, select, textarea, .cf-figure, .cf-message, .cf-dialog";
    for (const each of all(parts).filter(each => !scrolls(each.parentElement))) {
        const frame = each.parentElement.closest(".cf-panel, .cf-dialog, .cf-felt") ?? root;
        if (!within(box(each), box(frame))) found.push(`${name(each)} sticks out`);
    }
    const controls = all(":is(.cf-bar, .cf-footer) :is(button, input, select, .cf-figure)");
    for (const [i, each] of controls.entries()) {
        const other = controls.slice(0, i).find(other => meet(box(each), box(other)));
        if (other) found.push(`${name(each)} overlaps ${name(other)}`);
    }
    for (const each of all(".cf-card, .cf-caption, .cf-spread, .cf-banner, .cf-tag")) {
        const felt = each.closest(".cf-felt");
        if (felt && !within(box(each), box(felt))) found.push(`${name(each)} is off the felt`);
    }
    for (const each of all(".cf-value, .cf-title, .cf-dialog-body, .cf-panel")) {
        if (each.scrollWidth > each.clientWidth + 1) found.push(`${name(each)} is cut short`);
    }
    // A strip that is meant to scroll is judged whole, and any other by its cards.
    const strips = all(".cf-spread").flatMap(strip =>
        getComputedStyle(strip).maxHeight === "none" ? all(".cf-chip") : [strip]);
    for (const each of [...all("[data-pile] > .cf-slot"), ...strips]) {
        if (all(".cf-message").some(message => meet(box(message), box(each)))) {
            found.push(`the message covers ${each.parentElement.dataset.pile ?? name(each)}`);
        }
    }
    return found;
}"""


def visible_cards(position):
    """What `Board.cards` should give for a position."""
    names = [f"T{i + 1}" for i in range(len(position.tableau))]
    names += [f"F{i + 1}" for i in range(len(position.foundations))]
    reserve = position.reserve if position.rules.open_reserve else position.reserve[-1:]
    piles = {"S": (), "W": position.waste[-waste_fan(position.rules) :], "R": reserve}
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

    def misfits(self):
        """Whatever cannot be seen whole without scrolling, in words."""
        return self._element.evaluate(MISFITS)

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
