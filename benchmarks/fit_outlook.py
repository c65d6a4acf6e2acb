"""Fit the weights that shortening uses to one family of rules, and store them in weights.json.

python benchmarks/fit_outlook.py double-canfield [--deals 200] [--width 400]

It shortens some wins with the weights that the rules have now. At each level, the state that lay
on the final line should have ranked first, so it fits a softmax to that choice. The rivals were
picked by the old weights, so a fit can be worse than those; check it with benchmarks/solver.py.
"""

import argparse
from collections.abc import Iterator
from unittest.mock import patch

import numpy as np
from fit_weights import FIRST_DEAL, store

from canfield_widget import Game, Position
from canfield_widget.solver import beam_search, run_to_end
from canfield_widget.solver.encoding import Prunings, setup_for
from canfield_widget.solver.kernel import beam as kernel
from canfield_widget.solver.kernel.layout import MOVE_BITS, Setup
from canfield_widget.solver.kernel.outlook import moves_left
from canfield_widget.solver.kernel.weights import Outlook
from canfield_widget.solver.runtime import loading
from canfield_widget.solver.search import DEFAULT_BYTES, Search

RIVALS = 15
UNIT = 16  # a weight so large that no term is rounded
RIDGE = 3
rng = np.random.default_rng(0)


def choices(position: Position, setup: Setup, width: int) -> Iterator[np.ndarray]:
    """For each level, the state of the final line and some of its rivals."""
    backend, levels = run_to_end(loading.final_backend()), []
    with Search.of(position) as search:
        run_to_end(search.run(100_000))
        if search.verdict != "winnable":
            return
        steps = search.best_steps(backend)

    def expand_level(packed: Setup, beam: kernel.Beam, *rest: object) -> None:
        first = beam.counters[kernel.NODES] + 1
        backend.expand_level(packed, beam, *rest)
        nodes = range(first, beam.counters[kernel.NODES] + 1)
        levels.append((beam, {node: kernel.state_of(setup, beam, node).copy() for node in nodes}))

    with patch.object(loading._loader, "backend", backend._replace(expand_level=expand_level)):
        run_to_end(beam_search.searched(position, steps, width, 1, DEFAULT_BYTES))
    node = levels[0][0].counters[kernel.BEST_NODE]
    for beam, states in reversed(levels):
        if node in states:
            chosen, node = states.pop(node), beam.trail[node] >> MOVE_BITS
            if len(states) >= RIVALS:
                yield np.vstack([chosen, rng.choice(list(states.values()), RIVALS, replace=False)])


def terms_of(setup: Setup, states: np.ndarray) -> np.ndarray:
    """For each state, the fixed part of its cost, and then what each weight is multiplied by."""
    rows, count = states.tolist(), len(Outlook._fields)
    costs = []
    for values in [[0] * count, *(UNIT * np.eye(count, dtype=int)).tolist()]:
        trial = setup._replace(weights=setup.weights._replace(outlook=Outlook(*values)))
        costs.append([moves_left(trial, state) for state in rows])
    fixed, *others = np.array(costs)
    return np.column_stack([fixed, *((cost - fixed) / UNIT for cost in others)])


def fit(terms: np.ndarray) -> Outlook:
    """Newton's method on the chance that the first state of each choice has the lowest cost."""
    terms = terms - terms[:, :1]
    scale = terms.std(axis=(0, 1)) + 1e-9
    terms, weights = terms / scale, np.zeros(len(scale))
    for _ in range(8):
        chances = np.exp(-terms @ weights)
        chances /= chances.sum(axis=1, keepdims=True)
        means = np.einsum("cs,cst->ct", chances, terms)
        weighted = (terms * np.sqrt(chances)[..., None]).reshape(-1, len(scale))
        curvature = weighted.T @ weighted - means.T @ means + RIDGE * np.eye(len(scale))
        weights += np.linalg.solve(curvature, means.sum(axis=0) - RIDGE * weights)
    fixed, *others = weights / scale
    return Outlook(*(round(weight / fixed) for weight in others))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("rules")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--width", type=int, default=400)
    options = parser.parse_args()
    starts = [Game(FIRST_DEAL + index, options.rules).position for index in range(options.deals)]
    setup = setup_for(starts[0].rules, Prunings())
    made = (states for start in starts for states in choices(start, setup, options.width))
    outlook = fit(np.array([terms_of(setup, states) for states in made]))
    print(outlook)
    store(options.rules, setup.weights._replace(outlook=outlook))


if __name__ == "__main__":
    main()
