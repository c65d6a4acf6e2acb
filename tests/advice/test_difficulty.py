import subprocess
import sys

import pytest

from canfield_widget import CanfieldError, Game, Rules, difficulty, solve
from canfield_widget.advice.difficulty import deal_in_slices
from canfield_widget.solver import run_to_end
from tests.strategies import play_randomly

# These must never change: a grade is the same on every machine and in every release.
GRADED = {
    1: "easy",
    2: "hard",
    3: None,
    4: "easy",
    5: None,
    6: "easy",
    7: "hard",
    8: "easy",
    9: "medium",
    10: "medium",
    11: "easy",
    12: "easy",
}


def test_known_deals_keep_their_grades():
    assert {deal: difficulty(Game(deal)) for deal in GRADED} == GRADED


def test_the_interpreted_solver_gives_the_same_grades():
    script = """
import sys
sys.modules["numba"] = None
from canfield_widget import Game, difficulty
print(*(difficulty(Game(deal)) for deal in (3, 4)))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == [str(GRADED[deal]) for deal in (3, 4)]


def test_a_game_is_graded_from_its_start_and_left_as_it_is():
    game = play_randomly(Game(1), 200)
    position = game.position
    assert difficulty(game) == difficulty(game.start) == GRADED[1]
    assert game.position is position
    with pytest.raises(CanfieldError):
        difficulty(1)


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_a_deal_of_a_chosen_grade_has_it(grade):
    assert difficulty(Game(run_to_end(deal_in_slices("canfield", grade)))) == grade


def test_a_winnable_deal_is_found_where_most_are_lost():
    for _ in range(3):
        game = Game(run_to_end(deal_in_slices("acme")), "acme")
        assert solve(game, None, shorten=False).verdict == "winnable"


def test_a_deal_that_cannot_be_found_is_refused():
    with pytest.raises(CanfieldError, match="Choose from easy, medium, hard"):
        deal_in_slices("canfield", "brutal")
    with pytest.raises(CanfieldError, match="No win was found in 3,000 deals"):
        run_to_end(deal_in_slices(Rules(piles=1, reserve=30, passes=1, build="suit"), "easy"))
