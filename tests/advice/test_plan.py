import copy
import pickle

from canfield_widget import Game, Solution, solve
from canfield_widget.advice.plan.steps import outline

from .claims import DRAW
from .plans import plan_of_win


def test_a_plan_is_the_solution_in_a_few_chapters():
    solution = solve(Game(deal=1))
    plan = solution.plan()
    assert tuple(move for step in plan for move in step.moves) == solution.moves
    assert [index for chapter in plan.chapters for index in chapter.steps] == [*range(len(plan))]
    *reserve, last = plan.chapters
    assert 2 <= len(reserve) <= 4
    assert last.title == "The run home"
    for title, steps in reserve:
        end = plan[steps[-1]]
        left = len(end.position.after(end.play).reserve)
        assert left < len(end.position.reserve)
        assert f"({left} left)" in title if left else "last" in title
    assert not plan[last.steps[0]].position.reserve


def test_a_line_that_does_not_win_has_reasons_and_no_traps():
    solution = solve(Game(deal=5), shorten=False)
    plan = solution.plan()
    assert plan.moves == solution.moves
    assert plan.key_moments == ()
    assert not any(step.traps for step in plan)
    nothing = Solution("unknown", solution.position, (), 0, 0).plan()
    assert (len(nothing), str(nothing)) == (0, "There is nothing to play.")
    assert outline(Game(deal=3).position, [DRAW] * 3)[0].reason.startswith("Draw")


def test_with_no_time_a_plan_has_its_reasons_and_claims_no_traps():
    full = plan_of_win(7)
    plan = Solution("winnable", full.position, full.moves, 0, 0).plan(timeout=0)
    assert [step.reason for step in plan] == [step.reason for step in full]
    assert full.key_moments
    assert not any(step.traps or step.is_only_win or step.warning for step in plan)


def test_a_plan_shows_as_a_table_and_can_be_kept():
    plan = plan_of_win(7)
    bundle = plan._repr_mimebundle_()
    assert bundle["text/html"].count("<tr>") == len(plan) + len(plan.chapters)
    assert bundle["text/html"].count("Key moment") == len(plan.key_moments)
    assert all(step.reason in bundle["text/plain"] for step in plan)
    assert pickle.loads(pickle.dumps(plan)) == plan
    assert copy.deepcopy(plan) is plan
