"""Fit the search's weights to one family of rules, and store them in solver/weights.json.

python benchmarks/fit_weights.py "double-canfield passes=3" [--seconds 600] [--nodes 4000]

This is an evolution strategy. Each step draws a random change to every weight, searches a few new
deals with the change added and with it subtracted, and moves the weights toward the better side.
It starts from the weights that the rules have now, and keeps the mean of the later steps.
The losses are noisy, so a fit needs many minutes; check it with benchmarks/solver.py.
It uses deals from 10,000,001, which no benchmark measures. Raise SOLVER_VERSION afterwards.
"""

import argparse
import json
import math
import time
from collections.abc import Callable
from functools import partial
from itertools import count, islice

import numpy as np

from canfield_widget import Game, Position
from canfield_widget.solver import fitted, run_to_end
from canfield_widget.solver.kernel.weights import Weights
from canfield_widget.solver.kernel.work import MOST_PATIENCE
from canfield_widget.solver.runtime.loading import final_backend
from canfield_widget.solver.search import Search

FIRST_DEAL = 10_000_001
DEALS_IN_A_STEP = 4
RATE = 0.04
# The usual size of a change. It is small for weights that are multiplied by large counts.
SMALL = ("rank", "lag", "regret", "patience", "shortfall")
LIMITS = {"patience": (2, MOST_PATIENCE), "regret": (0, 64)}

Fields = dict[str, object]
Name = tuple[str | None, str]  # a group of weights, or None for the top level, and a field


def as_fields(weights: Weights) -> Fields:
    items = weights._asdict().items()
    return {name: value._asdict() if isinstance(value, tuple) else value for name, value in items}


def with_values(weights: Weights, names: list[Name], values: np.ndarray) -> Weights:
    fields = as_fields(weights)
    for (group, name), value in zip(names, values, strict=True):
        low, high = LIMITS.get(name, (-2000, 2000))
        (fields[group] if group else fields)[name] = min(max(round(value), low), high)
    return fitted.read_weights(fields)


def usual_change(name: Name, value: int) -> float:
    least = 1.5 if any(word in name[1] for word in SMALL) else 10 if name[0] == "scores" else 4
    return least + abs(value) / 8


def search_loss(position: Position, weights: Weights, max_nodes: int) -> float:
    """The logarithm of the nodes taken; if they ran out, more, and more for each card left."""
    with Search.of(position) as search:
        search.weights = weights
        run_to_end(search.run(max_nodes))
        loss = math.log(search.nodes + max_nodes / 10)
        if search.verdict == "unknown":
            loss += 0.5 + 4 * search.distance / (52 * position.rules.decks)
        return loss


def fit(
    rules: str, names: list[Name], loss: Callable[[Position, Weights], float], seconds: float
) -> Weights:
    weights = fitted.weights_for(Game(1, rules).rules)
    fields = as_fields(weights)
    values = np.array([(fields[group] if group else fields)[name] for group, name in names], float)
    sizes = np.array(list(map(usual_change, names, values)))
    positions = (Game(deal, rules).position for deal in count(FIRST_DEAL))
    rng, history, losses, differences = np.random.default_rng(0), [], [], []
    end = time.process_time() + seconds
    while time.process_time() < end:
        change = rng.choice([-1, 1], len(names)) * sizes
        deals = list(islice(positions, DEALS_IN_A_STEP))
        sides = [with_values(weights, names, values + sign * change) for sign in (1, -1)]
        added, subtracted = (np.mean([loss(deal, side) for deal in deals]) for side in sides)
        losses.append((added + subtracted) / 2)
        differences.append(subtracted - added)
        usual = math.sqrt(np.mean(np.square(differences[-100:]))) or 1
        values = values + RATE * differences[-1] / usual * change
        history.append(values)
    quarters = " ".join(f"{part.mean():.2f}" for part in np.array_split(np.array(losses), 4))
    print(f"{rules}: {len(history)} steps, mean loss by quarter {quarters}", flush=True)
    return with_values(weights, names, np.mean(history[len(history) * 3 // 4 :], axis=0))


def store(rules: str, weights: Weights) -> None:
    stored = json.loads(fitted.FILE.read_text()) | {rules: as_fields(weights)}
    fitted.FILE.write_text(json.dumps(stored, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("rules")
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time")
    parser.add_argument("--nodes", type=int, default=4000, help="the limit for each deal")
    options = parser.parse_args()
    run_to_end(final_backend())

    fields = as_fields(fitted.weights_for(Game(1, options.rules).rules))
    groups = ("scores", "any_win")
    names: list[Name] = [(group, name) for group in groups for name in fields[group]]
    names += [(None, "patience"), (None, "regret"), (None, "shortfall")]
    loss = partial(search_loss, max_nodes=options.nodes)
    store(options.rules, fit(options.rules, names, loss, options.seconds))


if __name__ == "__main__":
    main()
