import copy
import pickle

from canfield_widget import Game, Move, Solution, solve
from canfield_widget.advice.plan.steps import add_plan, outline
from canfield_widget.engine.position import positions_along

from .claims import DRAW
from .plans import WIN_OF_DEAL_1, WINS, plan_of_win


def test_a_plan_is_the_solution_in_a_few_chapters():
    *reserve, last = (plan := plan_of_win(7)).chapters
    assert plan.moves == tuple(map(Move.parse, WINS[7]["moves"].split()))
    assert 2 <= len(reserve) <= 4
    assert last.title == "The run home"
    assert all(
        len(plan[steps[-1]].position.reserve) > len(plan[steps.stop].position.reserve)
        for _, steps in reserve
    )
    assert not plan[last.steps[0]].position.reserve


def test_a_line_that_does_not_win_has_reasons_and_no_traps():
    solution = solve(Game(deal=5), shorten=False)
    plan = solution.plan()
    assert plan.moves == solution.moves
    assert plan.key_moments == ()
    assert not any(step.traps for step in plan)
    nothing = Solution("unknown", solution.position, (), 0, 0).plan()
    assert (len(nothing), str(nothing)) == (0, "There is nothing to play.")
    draws = [DRAW] * 3
    assert outline(positions_along(Game(3).start, draws), draws)[0].reason.startswith("Draw")


def test_with_no_time_a_plan_has_its_reasons_and_claims_no_traps():
    full = plan_of_win(7)
    plan = Solution("winnable", full.position, full.moves, 0, 0).plan(timeout=0)
    assert [step.reason for step in plan] == [step.reason for step in full]
    assert full.key_moments
    assert plan.undecided > full.undecided == 0
    assert f"left {plan.undecided} other plays undecided" in plan._repr_mimebundle_()["text/html"]
    assert not any(step.traps or step.is_only_win or step.warning for step in plan)


def test_a_plan_shows_as_a_table_and_can_be_kept():
    plan = plan_of_win(7)
    bundle = plan._repr_mimebundle_()
    assert bundle["text/html"].count("<tr>") == len(plan) + len(plan.chapters)
    assert bundle["text/html"].count("Key moment") == len(plan.key_moments)
    assert all(step.reason in bundle["text/plain"] for step in plan)
    assert pickle.loads(pickle.dumps(plan)) == plan
    assert copy.deepcopy(plan) is plan


def test_a_plan_becomes_an_annotated_game_that_survives_as_text():
    solution = Solution("winnable", Game(1).start, WIN_OF_DEAL_1.split(), 0, 0)
    plan = solution.plan(timeout=None)
    for game in (plan.game(), Game.from_text(plan.game().to_text())):
        assert (game.moves, game.redo_moves) == ((), plan.moves)
        for step in plan:
            start = game.tree.current
            arrows = {arrow.kind: (arrow.draws, arrow.move) for arrow in start.marks.arrows}
            for trap in step.traps:
                side = game.tree.extend(start, trap.moves)
                assert (side.glyph, side.comment.splitlines()[0]) == ("??", trap.reason)
            game.redo(len(step.moves))
            assert game.comment.endswith(f"{step.warning}\n{step.reason}".strip())
            assert bool(arrows) == bool(game.tree.current.glyph) == bool(step.warning)
            if step.warning:
                assert arrows["winning"] == (step.play.draws, step.play.move)
                assert arrows["losing"] == (step.traps[0].draws, step.traps[0].move)
        assert game.status == "won"


def test_adding_a_plan_again_keeps_a_comment_and_doubles_nothing():
    plan = plan_of_win(7)
    tree = Game.from_position(plan.position).tree
    add_plan(tree, tree.root, outline(positions_along(plan.position, plan.moves), plan.moves))
    step = plan[plan.key_moments[0]]
    node = tree.extend(
        tree.root, plan.moves[: sum(len(s.moves) for s in plan[: plan.index(step) + 1])]
    )
    node.comment += "\nMine.\n\nMine."
    add_plan(tree, tree.root, plan)
    assert node.comment.endswith(f"{step.warning}\n{step.reason}\nMine.\n\nMine.")
    assert node.comment.count(step.reason) == 1
