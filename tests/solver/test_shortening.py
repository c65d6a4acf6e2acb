"""A win is short, has no needless move, and gets shorter with effort."""

import statistics
import threading
import tracemalloc

import pytest
from hypothesis import given, settings

from canfield_widget import CanfieldError, Game, Position, solve
from canfield_widget.solver import shortening, slices
from canfield_widget.solver.shortening import without_idle_moves
from tests.strategies import games

from .plain import needless_moves
from .searching import decide, end_of


@settings(max_examples=20)
@given(games(most_moves=60))
def test_any_game_gets_a_legal_line_that_shortening_only_improves(game):
    before = game.position
    first = solve(game, timeout=None, max_nodes=3000, shorten=False)
    short = solve(game, timeout=None, max_nodes=3000)
    assert game.position == first.position == before
    for solution in (first, short):
        assert end_of(solution).is_won == (solution.verdict == "winnable")
    assert first.verdict in ("unknown", short.verdict)
    assert (-end_of(short).cards_home, len(short.moves)) <= (
        -end_of(first).cards_home,
        len(first.moves),
    )


def test_shortening_takes_a_third_off_the_usual_line():
    # The median length itself needs hundreds of deals: benchmarks/solver.py measures it.
    def length(deal, shorten):
        return len(solve(Game(deal=deal), timeout=None, shorten=shorten).moves)

    wins = [deal for deal in range(1, 13) if decide(Game(deal=deal).position, 10**5) == "winnable"]
    assert statistics.median(length(deal, True) / length(deal, False) for deal in wins) < 2 / 3


def test_idle_shuffles_are_taken_out_and_needed_ones_stay():
    game = Game.from_position(
        Position.parse("base: A\nT1: QS JH\nT2: QC\nT3: KH\nT4: KS QH\nwaste: KC\nrest: home")
    )
    game.play("T1>T2:1 T2>T1:1 T2>T3:1 T1>F T1>F T3>F T4>F T3>F T4>F W>F")
    line = without_idle_moves(game.start, game.moves, lambda: False)
    assert " ".join(map(str, line)) == "T1>F T1>F T2>F T4>F T3>F T4>F W>F"

    game = Game.from_position(Position.parse("base: A\nT1: AS KH\nT2: AC\nrest: stock"))
    game.play("T1>T2:1 T1>F")
    assert without_idle_moves(game.start, game.moves, lambda: False) == list(game.moves)


@pytest.mark.parametrize(("deal", "known"), [(7, 158), (70, 131)])
def test_wins_that_pass_through_a_narrow_place_are_short_too(deal, known):
    assert len(solve(Game(deal), timeout=None).moves) <= known


@pytest.mark.parametrize(
    "rules", ["canfield", "double-canfield", "canfield moves=single", "rainfall", "storehouse"]
)
def test_no_win_has_a_move_to_drop_or_a_pair_that_undo_each_other(rules):
    found = [solve(Game(deal, rules), None, 20_000) for deal in range(1, 9)]
    wins = [solution for solution in found if solution.verdict == "winnable"]
    assert wins
    assert [needless_moves(win.position, win.moves) for win in wins] == [[]] * len(wins)


def test_the_check_for_needless_moves_can_fail():
    start = Position.parse("base: A\nT1: KS QH\nT2: KC\nwaste: KH\nrest: home")
    for line, needless in [
        ("T1>T2:1 T2>T1:1 T1>F T1>F T2>F W>F", [(0, 1)]),
        ("T1>F T1>F T2>F W>F", []),
    ]:
        game = Game.from_position(start)
        game.play(line)
        assert needless_moves(start, game.moves) == needless


def test_more_effort_gives_the_same_win_each_time_and_never_a_longer_one():
    gained = 0
    for deal in (1, 8):
        game = Game(deal, "double-canfield")
        lengths = [len(solve(game, effort=effort).moves) for effort in (1, 2, 4)]
        assert lengths == sorted(lengths, reverse=True)
        gained += lengths[0] - lengths[-1]
    assert gained > 0
    assert solve(game, None, effort=2).moves == solve(game, None, effort=2).moves


def test_effort_keeps_to_the_memory_limit():
    tracemalloc.start()
    try:
        solution = solve(Game(1), None, effort=16, max_memory_mb=16)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert solution.verdict == "winnable"
    assert 8 << 20 < peak < 16 << 20


@pytest.fixture
def in_the_second_wider_round(monkeypatch):
    """Takes a function, to be called part of the way through that round."""
    searched = shortening.searched

    def arrange(call):
        def disturbed(position, known, width, *rest):
            work = searched(position, known, width, *rest)
            if width == 4 * shortening.USUAL:
                yield next(work)
                call()
            return (yield from work)

        monkeypatch.setattr(shortening, "searched", disturbed)

    return arrange


def test_effort_shows_its_progress_and_an_interrupt_keeps_the_best_so_far(
    in_the_second_wider_round, monkeypatch, capsys
):
    def interrupt():
        raise KeyboardInterrupt

    so_far = solve(Game(7), None, effort=2)
    monkeypatch.setattr(slices, "QUIET_SECONDS", 0)
    in_the_second_wider_round(interrupt)
    assert solve(Game(7), None, effort=1000).moves == so_far.moves
    assert "The shortest win so far has" in capsys.readouterr().err


def test_a_stop_keeps_the_best_so_far(in_the_second_wider_round):
    so_far, stop = solve(Game(7), None, effort=2), threading.Event()
    in_the_second_wider_round(stop.set)
    assert solve(Game(7), None, effort=1000, stop=stop).moves == so_far.moves


def test_effort_is_refused_where_it_would_be_ignored():
    with pytest.raises(CanfieldError, match=r"effort .* shorten=False"):
        solve(Game(1), shorten=False, effort=2)
