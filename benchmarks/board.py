"""How quickly the board answers a tap, in real JupyterLab, against a bare anywidget counter.

    python benchmarks/board.py [--taps 80]

It needs the test extra and Chromium. Taps on the two widgets alternate, so both meet the same
load. Every time is taken in the page, from the moment that the browser starts handling the
release of the mouse button, until Python's answer arrives and until that is in the page. The
browser paints the first frame of a tapped card before it reads the answer, so Redo, in which
nothing moves until the answer comes, shows the round trip alone.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from canfield_widget import CanfieldWidget, Game  # noqa: E402
from tests.browser.harness import chromium, jupyter_server  # noqa: E402
from tests.browser.lab import Notebook  # noqa: E402
from tests.widgets.games import winning_line  # noqa: E402

CELL = '''
import anywidget, traitlets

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

counter = Counter()
counter.on_msg(lambda *_: setattr(counter, "count", counter.count + 1))
w = CanfieldWidget(Game.from_deck({deck!r}, {rules!r}), autosave={autosave!r})
display(counter, w)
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
        const {anyMessage} = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
        anyMessage.connect(function hear(_, {direction, msg}) {
            if (!timing.start || direction !== "recv" || msg.header.msg_type !== "comm_msg") return;
            timing.arrived = performance.now() - timing.start;
            anyMessage.disconnect(hear);
        });
        new MutationObserver(async (_, observer) => {
            timing.shown = performance.now() - timing.start;
            observer.disconnect();
            await Promise.allSettled(target.getAnimations({subtree: true}).map(a => a.finished));
            setTimeout(() => resolve(timing), 60);
        }).observe(target, {attributeFilter: [attribute]});
    });
}"""


def time_counter(page):
    counter = page.locator("#counter")
    counter.evaluate(ARM, "data-count")
    counter.click()
    return page.evaluate("timing")


def measure(lab, rules, autosave, taps, warm_up=10):
    deck, moves = winning_line(rules)
    lab.reset()
    board = lab.show(CELL.format(deck=deck, rules=rules, autosave=autosave))
    game = Game.from_deck(deck, rules)
    on_counter, on_board = [], []
    for text in moves:
        move = game.position.parse_move(text)
        if len(on_board) == warm_up + taps or game.move_count == len(moves) - 1:
            break
        if game.position.tap(move.source, move.count) is move:
            on_counter.append(time_counter(lab.page))
            point = board.point(move.source, move.count)
            board.root.evaluate(ARM, "data-revision")
            lab.page.mouse.click(*point)
            on_board.append(lab.page.evaluate("timing"))
        else:
            board.play(text)
            board.settle(landed=True)
        game.play(move)
    return on_counter[warm_up:], on_board[warm_up:]


def measure_redo(lab, rules, taps, warm_up=10):
    """Nothing moves until Python answers a Redo, so no painting comes before the answer."""
    deck, moves = winning_line(rules)
    lab.reset()
    board = lab.show(CELL.format(deck=deck, rules=rules, autosave=None))
    lab.run(f"w.game.play({moves!r}); w.game.undo({len(moves)})")
    board.settle(landed=True)
    on_counter, on_board = [], []
    for _ in moves[:-1][: warm_up + taps]:
        on_counter.append(time_counter(lab.page))
        board.root.evaluate(ARM, "data-revision")
        board.button("Redo").click()
        on_board.append(lab.page.evaluate("timing"))
    return on_counter[warm_up:], on_board[warm_up:]


def measure_long_game(lab, panel, taps, warm_up=5):
    """Draws after 5,000 others, with the Moves panel open or closed."""
    lab.reset()
    board = lab.show(CELL.format(deck=winning_line("canfield")[0], rules="canfield", autosave=None))
    lab.run("w.game = Game(1); w.game.play('R>T4' + ' D' * 4999)")
    if panel:
        board.click("Moves")
    board.settle(landed=True)
    on_counter, on_board = [], []
    for _ in range(warm_up + taps):
        on_counter.append(time_counter(lab.page))
        point = board.point("S")
        board.root.evaluate(ARM, "data-revision")
        lab.page.mouse.click(*point)
        on_board.append(lab.page.evaluate("timing"))
    return on_counter[warm_up:], on_board[warm_up:]


def hint_times(lab, deals):
    """From a click on Hint to its sentence, on deals that the solver has not met."""
    lab.reset()
    board = lab.show("w = CanfieldWidget(deal=1); w")
    times = []
    for deal in range(1001, 1001 + deals):
        lab.run(f"w.game = Game({deal})")
        expect(board.figure("deal")).to_have_text(str(deal))
        board.settle(landed=True)
        board.message.evaluate(ARM, "data-tone")
        board.button("Hint").click()
        times.append(lab.page.evaluate("timing")["shown"])
    return times


def print_row(name, on_counter, on_board):
    cells = [name, f"{sum(each['moving'] for each in on_board)} of {len(on_board)}"]
    for moment in ("arrived", "shown"):
        bare = statistics.median(each[moment] for each in on_counter)
        ours = statistics.median(each[moment] for each in on_board)
        cells.append(f"{ours:.1f} / {bare:.1f} ms = {ours / bare:.2f}")
    print("|", " | ".join(cells), "|", flush=True)


def run(browser, server, taps):
    window = {"width": 1200, "height": 1000}
    print("| Game | Moving in the next frame | Answer arrives | Answer is in the page |")
    print("|---|---|---|---|")
    lab = Notebook(browser, server, viewport=window)
    lab.run("from canfield_widget import Game, solve; solve(Game(3))")
    print_row("Canfield", *measure(lab, "canfield", None, taps))
    print_row("Double Canfield", *measure(lab, "double-canfield", None, taps))
    print_row("Canfield, with autosave", *measure(lab, "canfield", "game.json", taps))
    print_row("Canfield, by Redo", *measure_redo(lab, "canfield", taps))
    print_row("Double Canfield, by Redo", *measure_redo(lab, "double-canfield", taps))
    print_row("5,000 moves", *measure_long_game(lab, False, taps // 2))
    print_row("5,000 moves, panel open", *measure_long_game(lab, True, taps // 2))
    hints = sorted(hint_times(lab, taps // 2))
    lab.close()

    lab = Notebook(browser, server, viewport=window)
    lab.run(f"import os; os.environ['NUMBA_CACHE_DIR'] = {str(server.home / 'empty')!r}")
    timings = measure(lab, "canfield", None, min(taps, 10), warm_up=0)
    assert not lab.value("__import__('canfield_widget.solver').solver.is_ready()")
    print_row("Canfield, while the solver compiles", *timings)
    lab.wait_for("__import__('canfield_widget.solver').solver.is_ready()")
    lab.close()
    print(
        f"\nFirst hint on {len(hints)} deals: median {statistics.median(hints):.0f} ms, "
        f"slowest {hints[-1]:.0f} ms, {sum(time <= 200 for time in hints)} within 200 ms."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--taps", type=int, default=80, help="the most taps for each row")
    taps = parser.parse_args().taps
    size = len(CanfieldWidget._esm) + len(CanfieldWidget._css)
    print(f"Sent with each widget: {size:,} bytes. Times are medians: board / counter.\n")
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyter_server(Path(folder)) as server,
    ):
        run(browser, server, taps)


if __name__ == "__main__":
    main()
