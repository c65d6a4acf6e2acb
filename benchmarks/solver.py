"""The solver against its own targets.

python benchmarks/solver.py [--deals 1000] [--fresh-from 1000001]
"""

import argparse
import json
import signal
import statistics
import threading
import time
from collections.abc import Iterable
from pathlib import Path

from canfield_widget import Game, Solution, solve

DATA = Path(__file__).parents[1] / "tests/data"


def timed(games: Iterable[Game], **options: object) -> list[tuple[float, Solution]]:
    """Each solution with the milliseconds of its whole call, quickest first."""
    runs = []
    for game in games:
        started = time.perf_counter()
        solution = solve(game, **options)
        runs.append((1000 * (time.perf_counter() - started), solution))
    return sorted(runs, key=lambda run: run[0])


def report_verdicts(title: str, games: list[Game]) -> None:
    runs = timed(games, shorten=False)
    times, verdicts = [ms for ms, _ in runs], [solution.verdict for _, solution in runs]
    print(
        f"{title:42}{len(runs):6}{verdicts.count('winnable'):7}{verdicts.count('unknown'):10}"
        f"{statistics.median(times):11.2f}{statistics.mean(times):9.2f}"
        f"{times[-1 - len(times) // 100]:9.1f}",
        flush=True,
    )


def report_lines(games: list[Game]) -> None:
    wins = [run for run in timed(games) if run[1].verdict == "winnable"]
    print(
        f"\n{len(wins)} shortened wins: median {statistics.median(len(s.moves) for _, s in wins)} "
        f"moves (target 125), in a median of {statistics.median(ms for ms, _ in wins):.0f} ms (300)"
    )


def report_interruption() -> None:
    delays = []
    for wait in (0.3, 0.7, 1.3, 2.9):
        started = time.perf_counter()
        threading.Timer(wait, signal.raise_signal, [signal.SIGINT]).start()
        try:
            solve(Game(1, "chameleon"), timeout=None)
            time.sleep(wait)
        except KeyboardInterrupt:
            delays.append(time.perf_counter() - started - wait)
    print(f"Longest wait after an interrupt: {1000 * max(delays):.0f} ms (target 500)")


def reference_games(file: str, rules: str, count: int) -> list[Game]:
    lines = (DATA / f"{file}-verdicts.jsonl").read_text().splitlines()[:count]
    return [Game.from_deck(json.loads(line)["deck"], rules) for line in lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--deals", type=int, default=1000, help="how many in each set")
    parser.add_argument("--fresh-from", type=int, default=1_000_001, help="the first fresh deal")
    options = parser.parse_args()
    numbers = range(options.fresh_from, options.fresh_from + options.deals)

    solve(Game(1))  # compile first
    print(f"{'':42} deals    won undecided  median ms  mean ms   99% ms")
    for file, rules in [
        ("canfield", "canfield"),
        ("canfield", "canfield build_on_base=false"),
        ("double", "double-canfield"),
    ]:
        report_verdicts(f"{rules}, reference", reference_games(file, rules, options.deals))
        report_verdicts(f"{rules}, fresh", [Game(number, rules) for number in numbers])
    report_lines([Game(number) for number in numbers[:300]])
    report_interruption()


if __name__ == "__main__":
    main()
