"""How quickly the board answers a tap, in real JupyterLab, against a bare anywidget counter.

    python benchmarks/board.py [--taps 200]

It needs the test extra and Chromium. Taps on the two widgets alternate, so both meet the same
load. Every time is taken in the page, from the moment that the browser starts handling the
release of the mouse button.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from canfield_widget import Game  # noqa: E402
from tests.browser.harness import chromium, jupyter_server  # noqa: E402
from tests.browser.lab import Notebook  # noqa: E402
from tests.widgets.games import winning_line  # noqa: E402

WARM_UP = 10
CELL = '''
import anywidget, traitlets
from canfield_widget import solve

class Counter(anywidget.AnyWidget):
    _esm = """
    export default {{ render({{ model, el }}) {{
        el.innerHTML = "<button id='counter' data-count='0'>0</button>";
        const button = el.firstChild;
        button.onpointerup = () => model.send({{}});
        model.on("change:count", () => {{
            button.textContent = button.dataset.count = model.get("count");
        }});
    }} }}"""
    count = traitlets.Int().tag(sync=True)

solve(Game(3))  # the board would otherwise load the solver during the first taps
counter = Counter()
counter.on_msg(lambda *_: setattr(counter, "count", counter.count + 1))
display(counter, CanfieldWidget(Game.from_deck({deck!r}, {rules!r}), autosave={autosave!r}))
'''
# Arms `window.timing`, which resolves once `attribute` changes and the cards have landed.
ARM = """(target, attribute) => {
    window.timing = new Promise(resolve => {
        const timing = {};
        addEventListener("pointerup", () => {
            timing.start = performance.now();
            requestAnimationFrame(() => {
                timing.moving = target.getAnimations({subtree: true}).length > 0;
            });
        }, {capture: true, once: true});
        addEventListener("pointerup", () => {
            timing.handled = performance.now() - timing.start;
        }, {once: true});
        new MutationObserver(async (_, observer) => {
            timing.confirmed = performance.now() - timing.start;
            observer.disconnect();
            await Promise.allSettled(target.getAnimations({subtree: true}).map(a => a.finished));
            setTimeout(() => resolve(timing), 60);
        }).observe(target, {attributeFilter: [attribute]});
    });
}"""


def measure(lab, rules, autosave, taps):
    deck, moves = winning_line(rules)
    lab.reset()
    board = lab.show(CELL.format(deck=deck, rules=rules, autosave=autosave))
    game, counter = Game.from_deck(deck, rules), lab.page.locator("#counter")
    on_counter, on_board = [], []
    for text in moves:
        move = game.position.parse_move(text)
        if len(on_board) == WARM_UP + taps or game.move_count == len(moves) - 1:
            break
        if game.position.tap(move.source, move.count) is move:
            counter.evaluate(ARM, "data-count")
            counter.click()
            on_counter.append(lab.page.evaluate("timing"))
            point = board.point(move.source, move.count)
            board.root.evaluate(ARM, "data-revision")
            lab.page.mouse.click(*point)
            on_board.append(lab.page.evaluate("timing"))
        else:
            board.play(text)
            board.settle(landed=True)
        game.play(move)
    return on_counter[WARM_UP:], on_board[WARM_UP:]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--taps", type=int, default=100, help="the most taps for each row")
    taps = parser.parse_args().taps
    size = sum(path.stat().st_size for path in (ROOT / "canfield_widget" / "static").iterdir())
    print(f"Bundle: {size:,} bytes (limit 80,000). Times are medians.\n")
    print("| Game | Taps | Moving in the next frame | Tap handled | Confirmed | Counter | Ratio |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:  # noqa: SIM117
        with jupyter_server(Path(folder)) as server:
            lab = Notebook(browser, server, viewport={"width": 1200, "height": 1600})
            for name, rules, autosave in [
                ("Canfield", "canfield", None),
                ("Double Canfield", "double-canfield", None),
                ("Canfield with autosave", "canfield", "game.json"),
            ]:
                on_counter, on_board = measure(lab, rules, autosave, taps)
                bare = statistics.median(each["confirmed"] for each in on_counter)
                confirmed = statistics.median(each["confirmed"] for each in on_board)
                handled = statistics.median(each["handled"] for each in on_board)
                moving = sum(each["moving"] for each in on_board)
                print(
                    f"| {name} | {len(on_board)} | {moving} | {handled:.1f} ms | "
                    f"{confirmed:.1f} ms | {bare:.1f} ms | {confirmed / bare:.2f} |"
                )
            lab.close()


if __name__ == "__main__":
    main()
