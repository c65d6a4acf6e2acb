"""Two lanes reach the verdict of one, and the same result however they are run."""

import threading
from collections import Counter

import pytest

from canfield_widget import Game, solve
from canfield_widget.solver import lanes, run_to_end
from canfield_widget.solver.encoding import decode
from canfield_widget.solver.kernel import work
from canfield_widget.solver.runtime import loading
from canfield_widget.solver.runtime.backend import INTERPRETED
from canfield_widget.solver.search import Search

from .plain import plain_verdict
from .searching import prune_from_the_start
from .test_prunings import NONE, positions, search


@pytest.fixture
def rounds(monkeypatch):
    """Makes rounds so short that a small search has many, and counts them."""
    counted, join = Counter(), lanes.Lanes.join

    def counting(self, *arguments):
        counted["all"] += 1
        join(self, *arguments)

    monkeypatch.setattr(lanes, "LANE_NODES", 7)
    monkeypatch.setattr(lanes.Lanes, "join", counting)
    return counted


def in_lanes(position, max_nodes=200_000):
    """The verdict, nodes and line of a search that is in two lanes from its start."""
    with Search.of(position) as running:
        prune_from_the_start(running)
        running.counters[work.PAIR_AFTER] = 0
        run_to_end(running.run(max_nodes))
        moves = decode(running.best_steps(loading._loader.backend))
    for move in moves:
        position = position.after(move)
    assert position.is_won == (running.verdict == "winnable")
    return running.verdict, running.nodes, moves


@pytest.mark.parametrize(
    "fixed",
    [{}, {"decks": 1, "passes": 1}, {"decks": 1, "build": "alternate", "moves": "single"}],
    ids=["any rules", "the sweep", "the relaxed game"],
)
def test_lanes_agree_with_the_plain_search(rounds, fixed):
    verdicts = Counter()
    for position in positions(5, 30, 6, (10, 30), **fixed):
        expected, nodes = search(position, NONE, 1000)
        if nodes < 60:
            assert plain_verdict(position, 200) in ("unknown", expected), position
        if expected != "unknown":
            rounds.clear()
            assert in_lanes(position)[0] == expected, position
            verdicts[expected] += rounds["all"] > 2
    assert min(verdicts["winnable"], verdicts["unwinnable"]) > 5


@pytest.mark.parametrize("rules", ["chameleon", "canfield-rush", "canfield moves=single"])
def test_threads_and_compiling_make_no_difference(rounds, monkeypatch, rules):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    position = Game(2, rules).position
    monkeypatch.setattr(lanes, "LANE_NODES", 100)
    monkeypatch.setattr(Search, "advance", stopping_after(rounds, 4))
    expected = in_lanes(position)
    assert rounds.pop("all") == 4
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(loading._loader, "backend", INTERPRETED._replace(stride=30))
    assert in_lanes(position) == expected


def stopping_after(rounds, count, advance=Search.advance):
    return lambda *arguments: work.FINISHED if rounds["all"] == count else advance(*arguments)


@pytest.mark.parametrize(
    ("rules", "deal"), [("chameleon", 1), ("double-canfield passes=3", 9_000_007)]
)
def test_a_node_limit_is_exact_and_repeatable_in_two_lanes(monkeypatch, rules, deal):
    names, start = set(), threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda it: (names.add(it.name), start(it)))
    first, second = (solve(Game(deal, rules), None, 123_456, shorten=False) for _ in range(2))
    assert (first.verdict, first.nodes, first.moves) == ("unknown", 123_456, second.moves)
    assert names == {"canfield-solver-lane"}
