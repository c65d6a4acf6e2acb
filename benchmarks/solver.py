"""The solver against its targets, with the last release beside it.

python benchmarks/solver.py [MEASURE ...] [--share 1] [--alone]

Each measure runs once for each version, in a process of its own, on deals that no tuning used.
Times are CPU times, except for limits, the first calls and the interrupt. The release is taken from
git into build/. `--share 0.1` takes a tenth of the deals, and `--alone` leaves the release out.
"""

import argparse
import io
import math
import os
import resource
import signal
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

from canfield_widget import CanfieldWidget, Game, Solution, solve
from canfield_widget.solver import decide_in_slices, run_to_end

ROOT = Path(__file__).parents[1]
RELEASE = "861a650"
FRESH = 1_000_001
FRESH_FOR_HARD_RULES = 8_100_001
HARD_RULES = (
    "double-canfield passes=3",
    "canfield moves=single",
    "canfield passes=3",
    "superior-canfield",
    "rainfall",
    "casino-canfield",
    "canfield-rush",
    "variegated-canfield",
    "rainbow",
    "chameleon",
)
GAMES = ("canfield", "double-canfield")
UNDECIDED_RULES = (
    "canfield",
    "canfield build_on_base=False",
    "canfield build_on_base=False moves=whole spaces=waste",
)


def deals(count: float, rules: str = "canfield", first: int = FRESH) -> list[Game]:
    return [Game(number, rules) for number in range(first, first + math.ceil(count))]


def timed(game: Game, **options: object) -> tuple[float, Solution]:
    started = time.process_time()
    solution = solve(game, **options)
    return 1000 * (time.process_time() - started), solution


def print_wait(call: Callable[[Game], object]) -> None:
    started = time.perf_counter()
    call(Game(FRESH))
    print(f"{time.perf_counter() - started:.2f} s")


def first_solve(share: float) -> None:
    """solve(game) with an empty cache"""
    print_wait(solve)


def first_hint(share: float) -> None:
    """A new board and its hint, with an empty cache (target: 2 s)"""

    def ask(game: Game) -> None:
        board = CanfieldWidget(game)
        stamp = {name: board._view[name] for name in ("game", "revision")}
        board._receive({"type": "hint", "id": "1", **stamp})
        while (board._view["note"] or {}).get("tone") != "hint":
            time.sleep(0.01)

    print_wait(ask)


def first_light(share: float) -> None:
    """A new board and its winnable light, with an empty cache (target: 2 s)"""

    def light(game: Game) -> None:
        board = CanfieldWidget(game, winnable_light=True)
        while board._view["light"] not in ("winnable", "unwinnable"):
            time.sleep(0.01)

    print_wait(light)


def small(share: float) -> None:
    """solve(shorten=False)"""
    for rules in GAMES:
        times = [timed(game, shorten=False)[0] for game in deals(1000 * share, rules)]
        print(f"{rules}: median {median(times):.2f} ms, mean {mean(times):.2f} ms")


def default(share: float) -> None:
    """solve(game) (target: wins 6% shorter, in at most 1.5 times the median time)"""
    for rules in GAMES:
        runs = [timed(game) for game in deals(300 * share, rules)]
        lengths = [len(solution.moves) for _, solution in runs if solution.verdict == "winnable"]
        times = [ms for ms, _ in runs]
        print(
            f"{rules}: median {median(times):.0f} ms, mean {mean(times):.0f} ms; "
            f"{len(lengths)} wins, median {median(lengths)} moves, mean {mean(lengths):.2f}"
        )


def effort(share: float) -> None:
    """The default win against effort=50 (target: 3% longer, and 2% of wins over 15% longer)"""
    wins = [game for game in deals(300 * share) if solve(game, shorten=False).verdict == "winnable"]
    usual = [len(solve(game).moves) for game in wins]
    runs = [timed(game, effort=50) for game in wins]
    best = [len(solution.moves) for _, solution in runs]
    ratios = [first / second for first, second in zip(usual, best, strict=True)]
    print(
        f"mean {mean(usual):.2f} moves against {mean(best):.2f}, which takes a median of "
        f"{median(ms for ms, _ in runs):.0f} ms; the ratio is from {min(ratios):.2f} to "
        f"{max(ratios):.2f}, and over 1.15 in {sum(each > 1.15 for each in ratios)} of {len(wins)}"
    )


def compiling(share: float) -> None:
    """Compiling the kernel (target: half the time)"""
    started, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-Pm", "canfield_widget.solver.runtime.compiler"], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{time.perf_counter() - started:.1f} s by the clock, {used:.1f} s of CPU time")


def hard(share: float) -> None:
    """Undecided at 1 s a deal, by the clock (target: 50 of 600)"""
    print(f"in all: {sum(undecided_in_a_second(rules, 60 * share) for rules in HARD_RULES)}")


def house(share: float) -> None:
    """The same under two common house rules (target: 6 of 300 each)"""
    for rules in HARD_RULES[:2]:
        undecided_in_a_second(rules, 300 * share)


def undecided_in_a_second(rules: str, count: float) -> int:
    games = deals(count, rules, FRESH_FOR_HARD_RULES)
    unknown = sum(solve(game, 1, shorten=False).verdict == "unknown" for game in games)
    print(f"{rules}: {unknown} of {len(games)}")
    return unknown


def undecided(share: float) -> None:
    """Verdicts at a million nodes (targets: 2, 10 and 100 unknown in 100,000)"""
    for rules in UNDECIDED_RULES:
        started, numbers = time.process_time(), range(1, 1 + math.ceil(100_000 * share))
        starts = (Game(number, rules).position for number in numbers)
        found = Counter(run_to_end(decide_in_slices(start, 10**6)) for start in starts)
        print(f"{rules}: {dict(found)} in {time.process_time() - started:.0f} s")


def interrupt(share: float) -> None:
    """The longest wait after an interrupt (target: 500 ms)"""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    delays = []
    for wait in (0.3, 0.7, 1.3, 2.9):
        started = time.perf_counter()
        threading.Timer(wait, signal.raise_signal, [signal.SIGINT]).start()
        try:
            solve(Game(9_000_007, HARD_RULES[0]), timeout=None)
            time.sleep(wait)
        except KeyboardInterrupt:
            delays.append(time.perf_counter() - started - wait)
    print(f"{1000 * max(delays):.0f} ms")


FIRST_CALLS = (compiling, first_solve, first_hint, first_light)
MEASURES = {
    each.__name__: each
    for each in (small, default, effort, hard, house, undecided, interrupt, *FIRST_CALLS)
}


def released_copy() -> Path:
    folder = ROOT / "build" / RELEASE
    if not folder.exists():
        command = ["git", "archive", RELEASE, "canfield_widget"]
        with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(command, cwd=ROOT))) as files:
            files.extractall(folder, filter="data")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument(
        "measures", nargs="*", help=f"any of {', '.join(MEASURES)}; by default, all"
    )
    parser.add_argument("--share", type=float, default=1, help="of the usual number of deals")
    parser.add_argument("--alone", action="store_true", help="leave the release out")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"there is no measure {unknown.pop()}")
    if options.here:
        if MEASURES[options.measures[0]] not in FIRST_CALLS:
            solve(Game(1), timeout=None)  # this waits for the compiler
        MEASURES[options.measures[0]](options.share)
        return

    versions = {"now": ROOT} | ({} if options.alone else {"last release": released_copy()})
    for name in options.measures or MEASURES:
        print(f"\n{MEASURES[name].__doc__}")
        for version, folder in list(versions.items())[: 1 if name == "effort" else None]:
            print(f"-- {version}", flush=True)
            command = [sys.executable, "-u", __file__, name, "--here", f"--share={options.share}"]
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
                cache = {"NUMBA_CACHE_DIR": empty} if MEASURES[name] in FIRST_CALLS else {}
                variables = os.environ | cache | {"PYTHONPATH": str(folder)}
                subprocess.run(command, env=variables, check=True)


if __name__ == "__main__":
    main()
