"""Our solver against Solvitaire, deal by deal in one run, on one thread each. Needs Unix.

python benchmarks/solvitaire.py PATH/TO/solvitaire [--deals 1000] [--fresh-from 1000001]

Our time is the CPU time of the whole `solve` call. Solvitaire's is what it reports for its two
phases, or the CPU time of its process if that is less, so starting it and other load are free.
A peak of memory is that of the whole process, and a child starts from the peak of its parent.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from canfield_widget import Game, Rules, solve, write_solvitaire

RULES = Rules(build_on_base=False)
SECONDS = 5
REFERENCE = Path(__file__).parents[1] / "tests/data/canfield-verdicts.jsonl"
VERDICTS = {"solved": "winnable", "unsolvable": "unwinnable"}
TIME_COLUMNS = (2, 13)
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Run(NamedTuple):
    verdict: str
    seconds: float
    peak_bytes: int


def ours(game: Game) -> Run:
    started = time.process_time()
    verdict = solve(game, timeout=SECONDS, shorten=False).verdict
    seconds = time.process_time() - started
    return Run(verdict, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * RSS_UNIT)


def theirs(binary: Path, game: Game, file: Path) -> Run:
    write_solvitaire(game, file)
    command = [binary.resolve(), "--type", "canfield", file, "--classify"]
    command += ["--streamliners", "smart-solvability", "--timeout", str(1000 * SECONDS)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    row = [field.strip() for field in output.strip().rpartition("\n")[2].split(",")]
    if status != 0 or len(row) <= max(TIME_COLUMNS):
        sys.exit(f"Solvitaire failed on {file.read_text()}:\n{output}")
    reported = sum(int(row[column] or 0) for column in TIME_COLUMNS) / 1000
    seconds = min(reported, usage.ru_utime + usage.ru_stime)
    return Run(VERDICTS.get(row[-1], "unknown"), seconds, usage.ru_maxrss * RSS_UNIT)


def compare(title: str, binary: Path, games: list[Game]) -> bool:
    """Print the figures, and return whether the solvers agree."""
    with tempfile.TemporaryDirectory() as folder:
        pairs = [(ours(game), theirs(binary, game, Path(folder, "deal.json"))) for game in games]
    decided = [pair for pair in pairs if all(run.verdict != "unknown" for run in pair)]
    print(f"\n{title}: {len(pairs)} deals, {len(decided)} decided by both")
    print(f"{'':12}{'total s':>10}{'median ms':>11}{'99% ms':>10}{'undecided':>11}{'peak MB':>9}")
    totals = []
    for side, name in enumerate(["ours", "Solvitaire"]):
        runs = [pair[side] for pair in pairs]
        times = sorted(1000 * run.seconds for run in runs)
        totals.append(sum(pair[side].seconds for pair in decided))
        print(
            f"{name:12}{totals[-1]:10.2f}{statistics.median(times):11.1f}"
            f"{times[-1 - len(times) // 100]:10.1f}"
            f"{sum(run.verdict == 'unknown' for run in runs):11}"
            f"{max(run.peak_bytes for run in runs) >> 20:9}"
        )
    print(f"Solvitaire's total is {totals[1] / totals[0]:.1f} times ours (target: 100)")
    disputed = [
        number
        for number, pair in enumerate(pairs, 1)
        if {run.verdict for run in pair} == {"winnable", "unwinnable"}
    ]
    print(f"Disagreements, by place in the list: {disputed or 'none'}", flush=True)
    return not disputed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("binary", type=Path, help="the Solvitaire program")
    parser.add_argument("--deals", type=int, default=1000, help="how many in each set")
    parser.add_argument("--fresh-from", type=int, default=1_000_001, help="the first fresh deal")
    options = parser.parse_args()
    if not options.binary.is_file():
        parser.error(f"there is no program at {options.binary}")

    decks = [json.loads(line)["deck"] for line in REFERENCE.read_text().splitlines()]
    numbers = range(options.fresh_from, options.fresh_from + options.deals)
    sets = {
        "Reference deals": [Game.from_deck(deck, RULES) for deck in decks[: options.deals]],
        f"Deals from {options.fresh_from:,}": [Game(number, RULES) for number in numbers],
    }
    solve(Game(1, RULES), timeout=None)  # this waits for the compiler
    agreed = [compare(title, options.binary, games) for title, games in sets.items()]
    sys.exit(0 if all(agreed) else 1)


if __name__ == "__main__":
    main()
