"""Skimming and the sweep, which only a long search uses, change no verdict."""

from collections import Counter

import pytest

from canfield_widget import Game, solve
from canfield_widget.solver import memory, run_to_end
from canfield_widget.solver.encoding import Prunings, encode, setup_for
from canfield_widget.solver.kernel import outline, work
from canfield_widget.solver.kernel.sweep import OUTLINES_IN_A_NODE
from canfield_widget.solver.runtime.backend import INTERPRETED
from canfield_widget.solver.runtime.loading import final_backend
from canfield_widget.solver.search import Search

from .plain import plain_verdict
from .searching import prune_from_the_start
from .test_prunings import ALONE, NONE, positions, search

ONE_PASS = {"decks": 1, "passes": 1}


def swept(position, goal=-1, outlines=12_000, nodes=3000, backend=None):
    """The outcome of a sweep by itself, with no search beside it that could hide its faults."""
    backend, counters = backend or run_to_end(final_backend()), memory.zeros(work.COUNTERS)
    counters[work.RESERVE_GOAL] = goal
    root = memory.state(encode(position, setup_for(position.rules, Prunings())))
    setup, sweep = backend.packed(position.rules, Prunings()), memory.new_sweep(outlines)
    backend.take_turn(setup, sweep, counters, root, nodes // OUTLINES_IN_A_NODE)
    return counters[work.SWEEP]


def sweepable(seed, rule_sets, cards_out, **fixed):
    cases = positions(seed, rule_sets, 5, cards_out, **ONE_PASS | fixed)
    return (case for case in cases if setup_for(case.rules, Prunings()).sweeping)


def test_the_sweep_proves_nearly_every_small_loss_and_never_denies_a_win():
    found = Counter((plain_verdict(case, 500), swept(case)) for case in sweepable(1, 150, (5, 18)))
    assert found["winnable", outline.NO_WIN] == 0
    assert found["winnable", outline.NO_PROOF] > 100
    assert found["unwinnable", outline.NO_WIN] > 100 > 10 * found["unwinnable", outline.NO_PROOF]


@pytest.mark.parametrize(("build", "piles"), [("any", 2), ("alternate", 4)])
def test_the_sweep_never_denies_a_win_in_a_middle_game(build, piles):
    cases = sweepable(2, 40, (16, 30), build=build, piles=piles)
    found = Counter((search(case, NONE)[0], swept(case)) for case in cases)
    assert found["winnable", outline.NO_WIN] == 0
    assert min(found["winnable", outline.NO_PROOF], found["unwinnable", outline.NO_WIN]) > 10


def test_the_sweep_never_denies_that_the_reserve_can_be_emptied():
    found = Counter(
        (plain_verdict(case, 500, lambda position: not position.reserve), swept(case, goal=0))
        for case in sweepable(3, 60, (8, 20))
    )
    assert found["winnable", outline.NO_WIN] == 0
    assert min(found["winnable", outline.NO_PROOF], found["unwinnable", outline.NO_WIN]) > 20


def test_a_sweep_that_runs_out_of_memory_proves_nothing():
    lost = Game(5, "casino-canfield").position
    assert swept(lost, outlines=60_000, nodes=50_000) == outline.NO_WIN
    assert swept(lost, outlines=60, nodes=50_000) == outline.NO_PROOF


def test_the_sweep_ends_alike_when_interpreted_which_checks_each_index():
    for case in sweepable(1, 150, (5, 18)):
        assert swept(case, 0, 60, backend=INTERPRETED) == swept(case, 0, 60)
        assert swept(case, nodes=100, backend=INTERPRETED) == swept(case, nodes=100)


@pytest.mark.parametrize(
    ("rules", "deal", "verdict", "pruning"),
    [
        ("chameleon", 9_000_013, "unwinnable", "sweeping"),
        ("chameleon", 9_000_008, "unwinnable", "deadlines"),
        ("variegated-canfield", 26, "winnable", "skimming"),
    ],
)
def test_each_decides_a_deal_in_a_third_of_the_nodes(rules, deal, verdict, pruning):
    position = Game(deal, rules).position
    solution = solve(position, None, 100_000, shorten=False)
    assert solution.verdict == verdict
    with Search.of(position, Prunings(**{pruning: False})) as without:
        run_to_end(without.run(3 * solution.nodes))
        assert without.verdict == "unknown"


def test_a_win_that_skimming_misses_is_found_afterwards():
    found_late = 0
    for position in positions(4, 60, 20, (16, 40), moves="top-or-whole", build="any"):
        expected, _ = search(position, NONE, 3000)
        if expected != "unknown":
            with Search.of(position, ALONE["skimming"]) as running:
                prune_from_the_start(running)
                run_to_end(running.run(100_000))
                assert running.verdict == expected, position
                is_late = running.counters[work.STAGE] == work.PROVING
                found_late += is_late and expected == "winnable"
    assert found_late >= 3
