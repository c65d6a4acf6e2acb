"""How soon a solution's replay opens, how soon it is explained, and how large its web page is.

    python benchmarks/replay.py [deals]

Times are CPU time, on deals from 9,300,001 on. Solving the deal is not counted.
"""

import statistics
import sys
import time

from canfield_widget import Game, solve
from canfield_widget.view.export import replay_fragment, whole_page
from canfield_widget.view.recording import Recording
from canfield_widget.view.replay import replay_view

FIRST_DEAL = 9_300_001


def measure(deal: int) -> tuple[float, float, float]:
    solution = solve(Game(deal), timeout=None)
    began = time.process_time()
    recording = Recording.of(solution)
    replay_view(recording, reveal=False)
    opened = time.process_time()
    page = whole_page(recording.title, replay_fragment(recording))
    return 1000 * (opened - began), 1000 * (time.process_time() - opened), len(page.encode()) / 1000


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 40
    rows = [measure(deal) for deal in range(FIRST_DEAL, FIRST_DEAL + count)]
    names = ("Ready to show, ms", "Explained and written, ms", "Web page, KB")
    for name, figures in zip(names, zip(*rows, strict=True), strict=True):
        print(f"{name}: median {statistics.median(figures):,.0f}, most {max(figures):,.0f}")
