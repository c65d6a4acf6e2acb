"""The win rates in docs/odds.md, as rows of its tables.

python benchmarks/odds.py {published,default,options,presets,players} [--deals N]
    [--checkpoints FOLDER]
"""

import argparse
import re
from pathlib import Path

from canfield_widget import Results, Rules, players, simulate, survey

NO_BUILDING_ON_BASE = "canfield build_on_base=False"
GAMES = ("canfield", "double-canfield")

# Each row is a player's name (None for the solver), the rules and the number of deals.
TABLES: dict[str, list[tuple[str | None, str, int]]] = {
    "published": [
        (None, NO_BUILDING_ON_BASE, 100_000),
        (None, f"{NO_BUILDING_ON_BASE} moves=whole spaces=waste", 100_000),
    ],
    "default": [(None, game, 1_000_000) for game in GAMES],
    "options": [
        (None, f"{game} {option}", 2000)
        for game in GAMES
        for option in ("draw=1", "passes=3", "moves=single")
    ],
    "presets": [(None, name, 2000) for name in Rules.presets() if name not in GAMES],
    "players": [
        ("random", "canfield", 10_000),
        ("greedy", "canfield", 10_000),
        ("random", "double-canfield", 1000),
        ("greedy", "double-canfield", 1000),
    ],
}
# The players were developed on low deal numbers, so they are measured on others.
FIRST_PLAYED_DEAL = 500_001
# The options and presets include games with far harder deals, which this limit keeps affordable.
NODES_FOR_VARIANTS = 200_000


def measure(table: str, player: str | None, rules: str, count: int, folder: Path | None) -> Results:
    name = re.sub(r"\W+", "-", f"{player or 'solver'} {rules}")
    checkpoint = folder / f"{name}.jsonl" if folder else None
    if player:
        deals = range(FIRST_PLAYED_DEAL, FIRST_PLAYED_DEAL + count)
        return simulate(getattr(players, player), deals, rules, checkpoint=checkpoint)
    if table in ("options", "presets"):
        return survey(
            range(1, count + 1), rules, max_nodes=NODES_FOR_VARIANTS, checkpoint=checkpoint
        )
    return survey(range(1, count + 1), rules, checkpoint=checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--checkpoints", type=Path, help="a folder, so that the run can resume")
    parser.add_argument("--deals", type=int, help="how many for each row, in place of its own")
    arguments = parser.parse_args()
    print("| Player | Rules | Deals | Won | Undecided | Faults | Rate | 95% interval | ms a deal |")
    for player, rules, count in TABLES[arguments.table]:
        deals = arguments.deals or count
        results = measure(arguments.table, player, rules, deals, arguments.checkpoints)
        low, high = results.interval
        print(
            f"| {results.name} | `{results.rules}` | {len(results):,} | {results.won:,} "
            f"| {results.undecided:,} | {len(results.faults):,} | {results.win_rate:.3%} "
            f"| {low:.3%} to {high:.3%} | {1000 * results.to_frame().seconds.mean():.1f} |",
            flush=True,
        )
        if not results.is_complete:
            return


if __name__ == "__main__":
    main()
