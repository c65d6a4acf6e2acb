import contextlib
import importlib
import itertools
import os
import pickle
import random
import re
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from matplotlib.figure import Figure

from canfield_widget import (
    CanfieldError,
    Game,
    Play,
    Position,
    Rules,
    players,
    simulate,
    solve,
    solver,
    survey,
)
from canfield_widget.advice.intervals import paired_difference, wilson

QUIET = {"n_jobs": 1, "progress": False}
DEALS = range(1, 25)
QUICK = range(1, 6)  # decided at once, even by a worker that is still loading the solver
ENDGAMES = [
    Position.parse(f"base: A\n{cards}\nrest: home", "canfield passes=1")
    for cards in (
        "T1: KS\nstock: KH QS",
        "waste: QH QC QD QS TS JS\nT1: KH\nT2: KD\nT3: KC\nT4: KS",
    )
]


def table(results):
    return results.to_frame().drop(columns="seconds").to_dict("list")


def notebook_player():
    """A player that, like one from a cell, cannot be imported and uses shared random numbers."""
    namespace = {"__name__": "__main__"}
    exec(
        "import random, numpy\n"
        "def mine(view):\n"
        "    moves = view.legal_moves()\n"
        "    if len(view.moves) == 30: return None\n"
        "    return random.choice(moves) if numpy.random.random() < 0.5 else str(moves[0])",
        namespace,
    )
    return namespace["mine"]


def swallow_everything():
    while True:
        try:  # noqa: SIM105
            time.sleep(600)
        except BaseException:
            pass


def on_deal(deal, misbehave):
    """Plays as `greedy` does, but for its third move of one deal."""
    start = Game(deal)
    start.play(simulate(players.greedy, [deal], **QUIET).game(deal).moves[:2])

    def player(view):
        return misbehave() if view == start.observation() else players.greedy(view)

    return player


def spin():
    while True:
        pass


def test_results_do_not_depend_on_the_workers():
    state = random.getstate()
    alone = simulate(notebook_player(), DEALS, **QUIET)
    assert random.getstate() == state
    assert table(simulate(notebook_player(), DEALS, n_jobs=2, progress=False)) == table(alone)
    assert table(simulate(notebook_player(), DEALS, seed=1, **QUIET)) != table(alone)
    assert table(survey(QUICK, n_jobs=2, progress=False)) == table(survey(QUICK, **QUIET))


def test_any_deal_reopens_as_it_was_played_even_by_an_unrepeatable_player():
    rng, played = random.SystemRandom(), {}

    def player(view):
        if not view.moves:
            played[len(played) + 1] = []
        played[len(played)].append(move := rng.choice(view.legal_moves()))
        return move

    results = pickle.loads(pickle.dumps(simulate(player, range(1, 6), **QUIET)))
    assert {deal: list(results.game(deal).moves) for deal in results.deals()} == played
    with pytest.raises(CanfieldError, match="Deal 9 is not among"):
        results.game(9)


def test_a_survey_agrees_with_solve_and_keeps_undecided_deals_apart():
    results = survey(np.arange(1, 41), max_nodes=150, **QUIET)
    verdicts = {deal: solve(Game(deal), None, 150, False).verdict for deal in range(1, 41)}
    for outcome, verdict in (("won", "winnable"), ("lost", "unwinnable"), ("undecided", "unknown")):
        assert results.deals(outcome) == [d for d in verdicts if verdicts[d] == verdict] != []
        assert results.deals(verdict) == results.deals(outcome)
    assert results.win_rate == results.won / (40 - results.undecided)
    assert results.interval == (wilson(results.won, 40)[0], wilson(40 - results.lost, 40)[1])
    assert results.game(results.deals("won")[0]).status == "won"
    assert f"{results.undecided} undecided" in repr(results)
    assert "of those decided" in repr(results)


@pytest.mark.parametrize(
    ("misbehave", "words"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError"),
        (sys.exit, "raised SystemExit"),
        (lambda: "T9>F", "played 'T9>F': There is no pile 9"),
        (lambda: "D D", "Expected one move"),
        (lambda: 7, "returned 7, where one Move, one Play"),
        (lambda: random.choice([]), "sequence (<lambda>, line"),
        (lambda: Play("D T9>F", None), "played 'D T9>F'"),
        (spin, "no move within 1 s"),
        (swallow_everything, "no move within 1 s"),
    ],
)
def test_a_fault_names_the_deal_and_the_move(misbehave, words):
    with pytest.warns(RuntimeWarning, match="deal 2, move 3"):
        results = simulate(on_deal(2, misbehave), [1, 2, 3], timeout=1, **QUIET)
    assert (list(results.faults), len(results)) == ([2], 3)
    assert words in results.faults[2]
    assert words in repr(results)
    assert results.game(2).move_count == 2
    assert 2 in results.deals("lost")


def test_a_player_that_always_hangs_ends_the_run_on_any_thread():
    with ThreadPoolExecutor() as pool, pytest.warns(RuntimeWarning):
        results = pool.submit(simulate, lambda _: spin(), DEALS, timeout=0.1, **QUIET).result()
    assert (len(results), len(results.faults), results.is_complete) == (3, 3, False)


def test_an_endless_loop_does_not_outlive_its_run():
    ended = threading.Event()

    def player(_):
        try:
            spin()
        finally:
            ended.set()

    with pytest.warns(RuntimeWarning, match="no move within"):
        simulate(player, [1], timeout=0.5, **QUIET)
    assert ended.wait(60)


def test_with_no_time_limit_a_player_runs_on_the_calling_thread():
    threads = []
    simulate(lambda _: threads.append(threading.current_thread()), [1], timeout=None, **QUIET)
    assert threads == [threading.current_thread()]


def test_a_player_may_start_a_run_of_its_own():
    def player(view):
        simulate(players.random, [view.sample(0)], **QUIET)
        return None if view.moves else "D"

    assert table(simulate(player, [1], **QUIET))["moves"] == [1]


def test_a_game_ends_when_the_player_can_know_that_it_is_stuck():
    assert Game(3).position.status == "stuck"
    results = simulate(lambda _: "D", [3], **QUIET)
    game = results.game(3)
    assert (results.faults, game.move_count) == ({}, 12)
    assert None not in game.observation().stock


@pytest.mark.parametrize("rules", ["canfield", "canfield-rush", "storehouse", "rainbow"])
def test_no_game_goes_on_once_it_is_known_to_be_stuck(rules):
    results = simulate(players.random, range(1, 9), rules, **QUIET)
    for deal in results.deals("lost"):
        game, known = Game(deal, rules), []
        for move in results.game(deal).moves:
            game.play(move)
            known.append(game.status == "stuck")
        assert known.index(True) == len(known) - 1


def test_a_player_may_answer_with_a_play():
    answers = []

    def player(view):
        answers.append(view.plays()[-1] if len(answers) < 20 else None)
        return answers[-1]

    moves = simulate(player, [1], **QUIET).game(1).moves
    assert moves == tuple(move for play in answers[:20] for move in play.moves)
    assert len(moves) > 20


def test_runs_take_positions_with_their_rules():
    won, lost = ENDGAMES
    played = simulate(players.greedy, ENDGAMES, n_jobs=2, progress=False)
    for results in (played, survey(iter(ENDGAMES), **QUIET)):
        assert (results.deals("won"), results.deals("lost")) == ([won], [lost])
        assert results.rules == won.rules
        assert (results.game(won).start, results.game(won).status) == (won, "won")
        assert list(results.to_frame().deal) == ENDGAMES
    assert len(pickle.loads(pickle.dumps(played)).compare(results)) == 2
    with pytest.warns(RuntimeWarning, match="the position at index 0, move 1: raised"):
        assert list(simulate(lambda _: 1 / 0, [won], **QUIET).faults) == [won]


def test_drawing_for_ever_is_a_loop():
    with pytest.warns(RuntimeWarning, match="move 101: looped"):
        simulate(lambda _: "D", [1], max_idle_moves=100, **QUIET)


def test_a_player_that_forgets_to_return_its_move_is_warned_of_by_its_name():
    with pytest.warns(RuntimeWarning, match="forgetful gave up every deal"):
        assert simulate(lambda _: None, [1, 2], name="forgetful", **QUIET).name == "forgetful"


def test_an_interrupt_returns_what_is_done():
    def interrupt():
        raise KeyboardInterrupt

    results = simulate(on_deal(10, interrupt), DEALS, **QUIET)
    assert 0 < len(results) < 10
    assert "stopped before" in repr(results)
    assert table(results) == table(simulate(players.greedy, results.deals(), **QUIET))


@pytest.mark.usefixtures("interruptible")
def test_an_interrupt_reaches_a_run_on_workers(tmp_path):
    parent, path = os.getpid(), tmp_path / "run.jsonl"

    def player(view):
        if path.read_text().count('"first"') > 2:
            with contextlib.suppress(FileExistsError):
                (tmp_path / "sent").touch(exist_ok=False)
                os.kill(parent, signal.SIGINT)
        return players.greedy(view)

    results = simulate(player, range(1, 5000), n_jobs=2, checkpoint=path, progress=False)
    assert (len(results) > 0, results.is_complete) == (True, False)


def test_a_crashed_worker_ends_the_run_with_what_is_done():
    player = on_deal(6, lambda: os._exit(1))
    with pytest.warns(RuntimeWarning, match=r"worker crashed .* stop before deal \d+"):
        results = simulate(player, DEALS, n_jobs=2, progress=False)
    assert (len(results) < 6, results.is_complete) == (True, False)


def unloadable_player():
    """A player that needs a module which the workers lack."""

    class Player:
        def __call__(self, view):
            return None

        def __reduce__(self):
            return importlib.import_module, ("only_on_my_laptop",)

    return Player()


UNLOADABLE = r"could not load the player \(ModuleNotFoundError.*only_on_my_laptop"


def test_a_player_that_cannot_reach_the_workers_is_told_why():
    with pytest.warns(RuntimeWarning, match=UNLOADABLE):
        assert not simulate(unloadable_player(), DEALS, n_jobs=2, progress=False).is_complete
    with pytest.raises(CanfieldError, match=r"cannot be sent to a worker \(TypeError.*lock"):
        simulate(lambda _, held=threading.Lock(): None, DEALS, n_jobs=2, progress=False)  # noqa: B008


def test_waiting_for_the_compiler_is_not_a_hang(monkeypatch):
    monkeypatch.setattr(solver, "is_loading", lambda: True)
    results = simulate(on_deal(2, lambda: time.sleep(0.5)), [2], timeout=0.1, **QUIET)
    assert (results.faults, results.game(2).move_count) == ({}, 2)


def test_a_comparison_pairs_the_deals():
    default = survey(range(1, 61), **QUIET)
    strict = survey(range(21, 81), Rules(build_on_base=False), **QUIET)
    comparison = default.compare(strict)
    assert (len(comparison), comparison.only_second) == (40, [])
    assert set(comparison.only_first) == set(default.deals("won")) & set(strict.deals("lost"))
    assert comparison.interval[0] < comparison.difference == len(comparison.only_first) / 40 > 0
    assert strict.rules.title in repr(comparison)
    second, first = (bar.get_width() for bar in comparison.plot(Figure().subplots()).patches)
    assert first - second == pytest.approx(100 * comparison.difference)
    bars = default.plot(Figure().subplots()).patches
    assert sum(bar.get_height() for bar in bars) == pytest.approx(100)


def test_intervals_match_worked_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)
    assert paired_difference(19, 9, 98) == pytest.approx((-0.00555, 0.20555), abs=5e-5)


def test_a_deal_takes_little_room():
    few, many = (simulate(players.random, range(1, last), **QUIET) for last in (6, 26))
    assert (len(pickle.dumps(many)) - len(pickle.dumps(few))) / 20 < 64


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="pip install pandas"):
        simulate(players.random, "1, 2", **QUIET).to_frame()


def test_the_progress_bar_counts_deals(capsys):
    def slow(view):
        time.sleep(0.11)  # the bar is redrawn ten times a second at most
        return None if view.moves else "D"

    simulate(slow, range(1, 4), n_jobs=1)
    assert re.findall(r"(\d)/3", capsys.readouterr().err) == ["0", "1", "2", "3"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"deals": 1000}, r"as range\(1, 1001\)"),
        ({"deals": range(1000)}, "1 or more, not 0"),
        ({"deals": []}, "from 1 to"),
        ({"deals": range(1, 10**30)}, "from 1 to"),
        ({"deals": [1, 2, 1]}, "Deal 1 is listed twice"),
        ({"deals": "1,500"}, "may part two deals or mark thousands"),
        ({"deals": itertools.count(1)}, "over 2,000,000 deals, the limit for an iterator"),
        ({"deals": itertools.repeat(ENDGAMES[0])}, "100,000 positions"),
        ({"deals": ENDGAMES[0]}, r"Write \[position\]"),
        ({"deals": ENDGAMES * 2}, "position at index 0 is listed twice"),
        ({"deals": ENDGAMES, "rules": "rainbow"}, "one set of rules, here Rainbow"),
        ({"deals": ENDGAMES, "rules": "canfield"}, "one set of rules, here Canfield,"),
        ({"progress": "no"}, "progress must be True or False"),
        ({"timeout": True}, "timeout"),
        ({"deals": [Game(1)]}, "game.position"),
        ({"deals": "100-200"}, r"looks like a range.*range\(100, 201\)"),
        ({"n_jobs": 0}, "n_jobs"),
        ({"timeout": "soon"}, "timeout"),
        ({"player": "greedy"}, "A player is a function"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(CanfieldError, match=message):
        simulate(**{"player": players.greedy} | arguments)


def test_a_students_slips_are_named():
    with pytest.warns(RuntimeWarning, match=r"returned \[Play.*where one Move, one Play"):
        simulate(lambda seen: seen.plays(), [1], **QUIET)
    with pytest.raises(CanfieldError, match="These results are of positions"):
        simulate(players.greedy, ENDGAMES, **QUIET).game(0)
    with pytest.raises(CanfieldError, match=r"List Position\.parse"):
        simulate(players.greedy, [str(ENDGAMES[0])], **QUIET)
