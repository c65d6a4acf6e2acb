"""No pruning changes a verdict.

The kernel with no prunings is checked against the plain search on small positions, and then
serves as the reference on positions too large for that.
"""

import random
from collections import Counter
from itertools import product

import pytest

from canfield_widget import Game, Position, Rules, solve
from canfield_widget.engine import DECK, DRAW
from canfield_widget.engine.position import positions_along
from canfield_widget.solver import run_to_end
from canfield_widget.solver.encoding import Prunings, decode, setup_for
from canfield_widget.solver.kernel.talon import covers
from canfield_widget.solver.runtime.loading import final_backend
from canfield_widget.solver.search import Search

from .plain import late_position, plain_verdict, random_rules
from .searching import prune_from_the_start

NONE = Prunings(*[False] * len(Prunings._fields))
ALONE = {name: NONE._replace(**{name: True}) for name in Prunings._fields}
EVERY_CHOICE = [NONE, *ALONE.values(), Prunings()]
TWIN_RULES = {"moves": "runs", "spaces": "any", "build": "alternate"}
RELAXED_RULES = {"decks": 1, "build": "alternate", "auto_fill": True}


def search(position, prunings, max_nodes=20_000, **weights):
    """The verdict and the nodes. The line must be legal, and win exactly if that is the verdict."""
    with Search.of(position, prunings) as running:
        running.weights = running.setup.weights._replace(relaxed_share=12, **weights)
        prune_from_the_start(running)
        run_to_end(running.run(max_nodes))
        verdict, steps = running.verdict, running.best_steps(run_to_end(final_backend()))
    for move in decode(steps):
        position = position.after(move)
    assert position.is_won == (verdict == "winnable")
    return verdict, running.nodes


def positions(seed, rule_sets, each, cards_out, cycle=False, **fixed):
    rng = random.Random(seed)
    for _ in range(rule_sets):
        rules = random_rules(rng, **fixed)
        for _ in range(each):
            yield late_position(rng, rules, rng.randint(*cards_out), cycle)


def check_against_plain_search(cases, limit):
    verdicts = Counter()
    for position in cases:
        expected = plain_verdict(position, limit)
        verdicts[expected] += 1
        if expected != "unknown":
            for prunings in EVERY_CHOICE:
                assert search(position, prunings)[0] == expected, (prunings, position)
    return verdicts


def test_small_positions_under_any_rules_agree_with_the_plain_search():
    verdicts = check_against_plain_search(positions(1, 120, 6, (6, 20)), limit=1000)
    assert min(verdicts["winnable"], verdicts["unwinnable"]) > 150


@pytest.mark.parametrize("fixed", [{}, TWIN_RULES | {"piles": 2}], ids=["any rules", "twins"])
def test_piles_of_26_and_more_agree_with_the_plain_search(fixed):
    fixed = {"build": "alternate", "build_on_base": True} | fixed
    cases = positions(2, 40, 6, (0, 12), cycle=True, **fixed)
    long = (position for position in cases if len(position.tableau[0]) >= 26)
    verdicts = check_against_plain_search(long, limit=600)
    assert min(verdicts["winnable"], verdicts["unwinnable"]) > 10


@pytest.mark.parametrize(
    ("name", "fixed"),
    [
        ("twins", TWIN_RULES),
        ("twins", TWIN_RULES | {"build": "any"}),
        ("safe_moves", {}),
        ("safe_moves", {"draw": 1}),
        ("safe_moves", {"auto_fill": False, "spaces": "waste"}),
        ("covering", {}),
        ("relaxation", RELAXED_RULES),
        ("relaxation", RELAXED_RULES | {"moves": "whole", "passes": None}),
        ("relaxation", RELAXED_RULES | {"moves": "single", "passes": None}),
        ("relaxation", RELAXED_RULES | {"moves": "runs", "passes": None, "draw": 3}),
    ],
)
def test_each_pruning_keeps_the_verdicts_of_middle_games_and_saves_work(name, fixed):
    verdicts, saved = Counter(), 0
    for position in positions(3, 25, 14, (14, 44), **fixed):
        expected, nodes = search(position, NONE, 5000)
        verdicts[expected] += 1
        if expected != "unknown":
            verdict, fewer = search(position, ALONE[name], 200_000)
            assert verdict == search(position, Prunings(), 200_000)[0] == expected, position
            saved += fewer < nodes
    assert min(verdicts["winnable"], verdicts["unwinnable"], saved) > 20


@pytest.mark.parametrize(
    "rules", ["build_on_base=false", "build_on_base=false moves=whole spaces=waste", "moves=single"]
)
def test_the_relaxed_game_keeps_the_verdicts_of_whole_deals(rules):
    decided = 0
    for deal in range(1, 81):
        position = Game(deal=deal, rules=rules).position
        expected, _ = search(position, Prunings(relaxation=False), 10_000)
        if expected != "unknown":
            decided += 1
            assert search(position, Prunings(), 2_000_000)[0] == expected, deal
    assert decided > 40


@pytest.mark.parametrize(
    "fixed",
    [{"moves": "whole", "spaces": "waste"}, {"moves": "whole"}, {"moves": "single"}, {}],
    ids=str,
)
def test_the_relaxed_game_agrees_with_the_plain_search_on_cards_stuck_in_the_talon(fixed):
    # The reserve is short or gone, so these losses are proved by the head, as it grows.
    rng, verdicts, saved = random.Random(4), Counter(), 0
    for _ in range(40):
        rules = random_rules(rng, **RELAXED_RULES | fixed, draw=3, passes=None, reserve=2)
        for _ in range(10):
            position = late_position(rng, rules, rng.randint(10, 36))
            expected, nodes = search(position, NONE, 5000)
            if nodes < 30:
                assert plain_verdict(position, 100) in ("unknown", expected), position
            if expected != "unknown":
                verdict, fewer = search(position, ALONE["relaxation"], 10**6, longer_head_at=1)
                assert verdict == expected, position
                verdicts[verdict] += 1
                saved += verdict == "unwinnable" and fewer < nodes
    assert min(verdicts["winnable"], verdicts["unwinnable"], saved) > 10


def test_the_relaxed_game_follows_single_cards_back_and_forth_between_twins():
    rules = "canfield moves=single"
    found = Counter()
    for position in positions(6, 12, 40, (20, 44), **RELAXED_RULES, moves="single", piles=4):
        expected, nodes = search(position, NONE, 3000)
        if expected != "unknown":
            exact = ALONE["relaxation"]._replace(exact_singles=True)
            verdict, fewer = search(position, exact, 10**6, longer_head_at=1)
            assert verdict == expected, position
            found[verdict] += verdict == "winnable" or fewer < nodes
    assert min(found["winnable"], found["unwinnable"]) > 20
    # No state of a win is refuted, however far along it the search begins.
    for deal in range(1, 25):
        game = Game(deal, rules)
        win = solve(game, None, 20_000, shorten=False)
        for start in range(0, len(win.moves) * (win.verdict == "winnable"), 40):
            position = positions_along(game.position, win.moves)[start]
            assert search(position, Prunings(), 3000, longer_head_at=1)[0] != "unwinnable"


@pytest.mark.parametrize("moves", ["runs", "top-or-whole", "single"])
def test_copies_of_a_card_may_change_places(moves):
    cases = positions(7, 25, 8, (8, 22), decks=2, moves=moves)
    verdicts = check_against_plain_search(cases, limit=500)
    assert min(verdicts["winnable"], verdicts["unwinnable"]) > 10


@pytest.mark.parametrize("passes", [None, 1, 2, 4])
@pytest.mark.parametrize("draw", [1, 2, 3, (3, 2, 1), (2, 3)])
def test_a_talon_point_covers_those_that_draws_reach_and_their_later_repeats(draw, passes):
    rules = Rules(draw=draw, passes=passes)
    setup = setup_for(rules, Prunings())
    for size in (6, 7, 8):
        talon = DECK[13 - size : 13]
        points = list(product(range(setup.last_pass + 1), range(size + 1)))
        for pass_index, cursor in points:
            position = Position.parse(
                f"base: A\nwaste: {' '.join(map(str, talon[:cursor])) or '-'}\n"
                f"stock: {' '.join(map(str, talon[cursor:])) or '-'}\n"
                f"pass: {pass_index + 1}\nrest: home",
                rules,
            )
            reached = set()
            while (point := (position.pass_number - 1, len(position.waste))) not in reached:
                reached.add(point)
                if DRAW in position.legal_moves():
                    position = position.after(DRAW)
            repeats = {
                (p, c)
                for p, c in points
                for q, d in reached
                if c == d and p > q >= setup.steady_pass
            }
            covered = {point for point in points if covers(setup, size, pass_index, cursor, *point)}
            assert covered == reached | repeats


def test_a_pile_that_holds_the_whole_cycle_moves_onto_itself_by_way_of_another():
    position = Position.parse("""
        rules: canfield piles=2
        base: A
        foundations: AC-JC AD-QD
        reserve: QC KC
        T1: 2S AH KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS KH QS JH TS 9H 8S 7H 6S 5H 4S 3H
        T2: KD
    """)
    assert search(position, ALONE["twins"])[0] == plain_verdict(position, 50_000) == "winnable"


@pytest.mark.parametrize(
    ("changes", "twins", "relaxation"),
    [
        ({}, True, True),
        ({"decks": 2}, True, False),
        ({"build": "any"}, True, False),
        ({"auto_fill": False}, True, False),
        ({"build": "suit"}, False, False),
        ({"moves": "top-or-whole"}, False, True),
        ({"spaces": "waste"}, False, True),
        ({"piles": 1}, False, True),
    ],
)
def test_prunings_are_used_only_under_the_rules_they_are_proved_for(changes, twins, relaxation):
    setup = setup_for(Rules(**changes), Prunings())
    assert (setup.twins, setup.relaxation) == (twins, relaxation)


@pytest.mark.parametrize(
    ("changes", "sweeping"),
    [
        ({}, True),
        ({"piles": 5, "build": "any"}, True),
        ({"passes": 2}, False),
        ({"decks": 2}, False),
        ({"piles": 6}, False),
        ({"build": "suit"}, False),
    ],
)
def test_the_sweep_is_used_only_under_the_rules_it_is_proved_for(changes, sweeping):
    assert setup_for(Rules(**{"passes": 1} | changes), Prunings()).sweeping == sweeping
