"""No state that can be won is past its deadline, and many that cannot are."""

from collections import Counter

import pytest

from canfield_widget import Game, Position, Rules
from canfield_widget.engine.position import positions_along
from canfield_widget.solver import memory, run_to_end
from canfield_widget.solver.encoding import Prunings, decode, encode, setup_for
from canfield_widget.solver.kernel import deadlines, outline
from canfield_widget.solver.search import Search

from .plain import plain_verdict
from .searching import prune_from_the_start
from .test_long_searches import swept
from .test_prunings import ALONE, NONE, positions, search

RULES = {"decks": 1, "passes": 1, "build": "any"}


def overdue(line):
    """For each position of a line, whether it is past its deadline in a search from the first."""
    setup = setup_for(line[0].rules, Prunings())
    notes = [0] * deadlines.NOTES_WORDS
    memo = memory.view(memory.zeros(8 * deadlines.SLOT_WORDS))  # so small that wastes collide
    deadlines.write_notes(setup, encode(line[0], setup), notes)
    notes = memory.view(memory.words(notes))
    return [deadlines.is_overdue(setup, notes, memo, encode(each, setup)) for each in line]


def test_small_positions_agree_with_the_plain_search():
    cases = positions(8, 120, 8, (6, 20), **RULES)
    found = Counter((plain_verdict(case, 400), overdue([case])[0]) for case in cases)
    assert found["winnable", True] == 0
    assert min(found["winnable", False], found["unwinnable", True]) > 30


@pytest.mark.parametrize("fixed", [{}, {"piles": 2}, {"piles": 3, "draw": 1}], ids=str)
def test_deadlines_keep_the_verdicts_of_middle_games_and_save_work(fixed):
    verdicts, saved = Counter(), 0
    for position in positions(9, 25, 14, (14, 44), **RULES | fixed):
        expected, nodes = search(position, NONE, 5000)
        verdicts[expected] += 1
        if expected != "unknown":
            verdict, fewer = search(position, ALONE["deadlines"], 200_000)
            assert verdict == expected, position
            saved += fewer < nodes
    assert min(verdicts["winnable"], verdicts["unwinnable"], saved) > 10


@pytest.mark.parametrize("rules", ["rainbow", "chameleon moves=runs", "rainbow draw=2 piles=5"])
def test_no_position_of_a_win_is_overdue_or_swept_away(backend, rules):
    wins = 0
    for deal in range(1, 25):
        start = Game(deal, rules).position
        with Search.of(start, Prunings(deadlines=False, sweeping=False)) as running:
            run_to_end(running.run(15_000))
            if running.verdict == "winnable":
                line = positions_along(start, decode(running.best_steps(backend)))
                assert not any(overdue(line)), deal
                assert swept(line[-40], nodes=300) != outline.NO_WIN, deal
                wins += 1
    assert wins > 2


def test_a_dead_waste_does_not_stop_the_reserve_from_being_emptied():
    position = Position.parse(
        "base: A\nreserve: KC\nT1: QC\nwaste: 9S JS KS TS QS\nrest: home",
        Rules(piles=1, passes=1, build="any", auto_fill=False),
    )
    assert overdue([position]) == [True]
    assert swept(position, goal=0) == outline.NO_PROOF
    with Search.of(position, ALONE["deadlines"]) as running:
        prune_from_the_start(running)
        running.aim_for_reserve_of(0)
        run_to_end(running.run(1000))
        assert running.verdict == "winnable"
