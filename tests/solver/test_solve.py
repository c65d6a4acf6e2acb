import _thread
import copy
import dataclasses
import pickle
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from canfield_widget import (
    CanfieldError,
    Game,
    IllegalMoveError,
    Move,
    Position,
    Rules,
    Solution,
    solve,
)
from canfield_widget.engine.finish import line_wins
from canfield_widget.solver import (
    Limit,
    run_to_end,
    solution_deal,
    solution_game,
    solve_in_slices,
    until,
)
from tests.cases import read_cases
from tests.strategies import games

from .searching import decide, end_of


@pytest.fixture(scope="module")
def hard():
    """Whichever deal of a very hard game comes first among those that take over a million nodes."""
    rules = "triple-canfield piles=4 draw=1 passes=1 build=any"
    games = (Game(deal=deal, rules=rules) for deal in range(1, 1000))
    return next(game for game in games if decide(game.position, 10**6) == "unknown")


@pytest.mark.parametrize(
    ("file", "key", "rules"),
    [
        ("canfield-verdicts", "verdict", Rules()),
        ("canfield-verdicts", "verdict_without_build_on_base", Rules(build_on_base=False)),
        ("double-verdicts", "verdict", "double-canfield"),
    ],
)
def test_reference_deals_are_decided_and_none_is_contradicted(file, key, rules):
    undecided = 0
    for case in read_cases(file):
        game = Game.from_deck(case["deck"], rules=rules)
        verdict = solve(game, timeout=None, max_nodes=3_000_000, shorten=False).verdict
        undecided += verdict == "unknown"
        assert verdict == "unknown" or case[key] in (None, verdict), case["deck"]
    assert undecided <= 2


def test_a_lost_deal_offers_the_line_that_gets_furthest():
    lost = (case for case in read_cases("canfield-verdicts") if case["verdict"] == "unwinnable")
    solutions = [solve(Game.from_deck(next(lost)["deck"])) for _ in range(10)]
    assert {solution.verdict for solution in solutions} == {"unwinnable"}
    assert sum(end_of(solution).cards_home for solution in solutions) > 40
    assert all(solution.moves[-1].target == "F" for solution in solutions if solution.moves)


def test_a_won_game_needs_no_moves():
    game = Game(deal=1)
    game.play(solve(game, shorten=False).moves)
    solution = solve(game, max_nodes=0)
    assert (solution.verdict, solution.moves) == ("winnable", ())


@pytest.mark.parametrize("limit", [0, 1, 777, 60_000])
def test_a_node_limit_is_exact_and_reproducible(hard, limit):
    first, second = (solve(hard, timeout=None, max_nodes=limit) for _ in range(2))
    assert (first.verdict, first.nodes) == ("unknown", limit)
    assert first.moves == second.moves


def test_no_time_means_no_search():
    solution = solve(Game(deal=1), timeout=0)
    assert (solution.verdict, solution.nodes, solution.moves) == ("unknown", 0, ())


def test_a_time_limit_gives_unknown_with_the_best_line(hard):
    solution = solve(hard, timeout=0.05)
    assert solution.verdict == "unknown"
    assert end_of(solution).cards_home > hard.position.cards_home


def test_a_memory_limit_is_kept_and_gives_unknown(hard):
    tracemalloc.start()
    try:
        solution = solve(hard, timeout=None, max_memory_mb=16)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert solution.verdict == "unknown"
    assert 8 << 20 < peak < 16 << 20


def test_another_thread_runs_during_a_search_and_can_stop_it(hard):
    stop = threading.Event()
    threading.Timer(0.1, stop.set).start()
    solution = solve(hard, timeout=None, max_nodes=10**7, stop=stop)
    assert solution.verdict == "unknown"
    assert solution.nodes < 10**7


@pytest.mark.usefixtures("interruptible")
def test_an_interrupt_ends_a_search_and_leaves_the_solver_usable(hard):
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        solve(hard, timeout=30)
    assert solve(Game(deal=1), shorten=False).verdict == "winnable"


def test_threads_search_at_once_with_the_same_results():
    def outcome(deal):
        solution = solve(Game(deal=deal, rules="rainbow"), None, 20_000, shorten=False)
        return solution.verdict, solution.moves, solution.nodes

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outcome, range(1, 17))) == list(map(outcome, range(1, 17)))


def test_decide_gives_the_verdict_of_solve():
    starts = [Game(deal=deal).position for deal in range(1, 61)]
    verdicts = [decide(position, 500) for position in starts]
    assert verdicts == [solve(position, None, 500, False).verdict for position in starts]
    assert set(verdicts) == {"winnable", "unwinnable", "unknown"}


def test_a_solution_is_a_frozen_value():
    solution = solve(Game(deal=1), timeout=np.float32(5), max_nodes=np.int64(10**6))
    assert pickle.loads(pickle.dumps(solution)) == copy.deepcopy(solution) == solution
    assert type(solution.nodes) is int
    assert f"winnable, a win of {len(solution.moves)} moves" in repr(solution)
    with pytest.raises(dataclasses.FrozenInstanceError):
        solution.verdict = "unknown"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("timeout", -1),
        ("timeout", float("nan")),
        ("timeout", "5"),
        ("timeout", True),
        ("max_nodes", -1),
        ("max_nodes", 2.5),
        ("max_memory_mb", 1),
        ("max_memory_mb", None),
        ("stop", True),
        ("shorten", "optimal"),
        ("shorten", None),
        ("effort", 0),
        ("effort", 2.5),
        ("effort", 1001),
        ("effort", "high"),
    ],
)
def test_bad_limits_are_refused_by_name(name, value):
    with pytest.raises(CanfieldError, match=name):
        solve(Game(deal=1), **{name: value})


def test_only_games_and_positions_are_solved():
    with pytest.raises(CanfieldError, match="Expected a Game or a Position"):
        solve(1)


def test_a_list_of_draws_that_ends_in_repeats_is_solved_on_any_pass():
    rules = Rules(draw=(2, 1, 1))
    assert rules == Rules(draw=(2, 1))
    position = Position.parse("base: A  waste: JS KS QS  pass: 2  rest: home", rules)
    assert end_of(solve(position)).is_won


def test_slices_give_the_same_solution_and_the_time_between_them_is_not_counted(hard):
    game = hard.copy()
    work = solve_in_slices(game, Limit(3600, 100_000), shorten=False)
    game.play("D")  # the position was read at the call
    started = time.perf_counter()
    next(work)
    time.sleep(0.2)
    sliced = run_to_end(work)
    assert sliced.seconds < time.perf_counter() - started - 0.19
    assert sliced.moves == solve(hard, None, 100_000, shorten=False).moves


def test_sliced_work_is_closed_when_it_is_stopped(hard):
    work, stop = solve_in_slices(hard, Limit()), threading.Event()
    next(work)
    stop.set()
    assert run_to_end(until(stop.is_set, work)) is None
    assert list(work) == []


def test_a_solution_whose_moves_do_not_bear_out_its_verdict_is_refused():
    found = solve(Game(deal=1), shorten=False)
    assert copy.copy(found) is copy.deepcopy(found) is found
    assert dataclasses.replace(found, moves=list(found.moves)) == found
    with pytest.raises(CanfieldError, match="winnable, but the moves do not win"):
        dataclasses.replace(found, moves=found.moves[:-1])
    with pytest.raises(CanfieldError, match="unknown, but the moves win"):
        dataclasses.replace(found, verdict="unknown")
    with pytest.raises(IllegalMoveError, match=f"move {len(found.moves) + 1}"):
        dataclasses.replace(found, moves=found.moves + found.moves[-1:])


@settings(max_examples=40)
@given(games(most_moves=80), st.data())
def test_a_solution_takes_exactly_the_lines_that_a_game_does(game, data):
    places = [f"T{number}" for number in range(1, game.rules.piles + 1)]
    moves = [Move(a, b) for a in ("R", "W", *places) for b in ("F", *places) if a != b]
    moves += [Move("S", "W"), *game.legal_moves()]
    for move in data.draw(st.lists(st.sampled_from(moves), min_size=6, max_size=6)):
        if move in game.legal_moves():
            verdict = "winnable" if game.position.after(move).is_won else "unknown"
            assert line_wins(game.start, (*game.moves, move)) == (verdict == "winnable")
            Solution(verdict, game.start, (*game.moves, move), 0, 0)
        else:
            with pytest.raises(IllegalMoveError):
                Solution("unknown", game.start, (*game.moves, move), 0, 0)


def test_a_solution_remembers_the_deal_and_what_had_been_seen(tmp_path):
    game = Game(deal=7)
    game.play("D D D")
    game.undo(2)
    solution = solve(game, shorten=False)
    solution.save(tmp_path / "solution.json")
    loaded = Solution.load(tmp_path / "solution.json")
    for same in (solution, loaded, pickle.loads(pickle.dumps(solution))):
        assert solution_deal(same) == 7
        assert solution_game(same).observation().unseen == game.observation().unseen
    plain = dataclasses.replace(solution)
    assert (plain, solution_deal(plain)) == (solution, None)
    assert len(solution_game(plain).observation().unseen) == len(game.observation().unseen) + 6
