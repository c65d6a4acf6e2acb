"""How long a plan and an obstacle take, in CPU time, and how much they find.

    python benchmarks/explanations.py [--deals 40]

Plans are of the shortened wins of fresh deals. "Table" adds the sentences of the key moments, as
showing a plan does. Obstacles are of the deals in tests/data/lost-deals.jsonl, whose cards come
from an independent search.
"""

import argparse
import json
import statistics
import time
from pathlib import Path

from canfield_widget import Game, solve

FIRST_DEAL = 1_000_001
LOST_DEALS = Path(__file__).parents[1] / "tests" / "data" / "lost-deals.jsonl"


def spread(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds):.3f} s, longest {max(seconds):.2f} s"


def measure_plans(rules: str, deals: int) -> None:
    plans, tables, steps, moments = [], [], [], []
    for deal in range(FIRST_DEAL, FIRST_DEAL + deals):
        solution = solve(Game(deal=deal, rules=rules), timeout=None, max_nodes=1_000_000)
        if solution.verdict == "winnable":
            started = time.process_time()
            plan = solution.plan(timeout=None)
            plans.append(time.process_time() - started)
            str(plan)
            tables.append(time.process_time() - started)
            steps.append(len(plan))
            moments.append(len(plan.key_moments))
    print(f"{rules}, {len(plans)} plans: {spread(plans)}; with the table: {spread(tables)}")
    print(f"  median {statistics.median(steps)} steps, {statistics.median(moments)} key moments")


def measure_obstacles() -> None:
    seconds, named, wrong = [], 0, 0
    for line in LOST_DEALS.read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        solution = solve(Game.from_deck(case["deck"]), timeout=None, shorten=False)
        started = time.process_time()
        obstacle = solution.obstacle(timeout=None)
        seconds.append(time.process_time() - started)
        assert obstacle is not None
        named += str(obstacle.card) == case["blocked"]
        wrong += obstacle.card is not None and str(obstacle.card) != case["blocked"]
    print(f"{len(seconds)} obstacles: {spread(seconds)}; {named} right cards, {wrong} wrong")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=40, help="how many to plan, of each game")
    deals = parser.parse_args().deals
    for rules in ("canfield", "double-canfield"):
        measure_plans(rules, deals)
    measure_obstacles()


if __name__ == "__main__":
    main()
