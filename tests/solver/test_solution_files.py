import json

import pytest

from canfield_widget import FileFormatError, Game, Solution, solve


@pytest.fixture
def path(tmp_path):
    return tmp_path / "solution.json"


@pytest.mark.parametrize(("rules", "max_nodes"), [("canfield", None), ("chameleon", 100)])
def test_a_solution_from_mid_game_comes_back_the_same(path, rules, max_nodes):
    game = Game(deal=1, rules=rules)
    game.play("D")
    solution = solve(game, max_nodes=max_nodes, shorten=False)
    solution.save(path)
    assert Solution.load(path) == solution
    assert tuple(Game.load(path).moves) == solution.moves


def test_a_saved_game_is_not_taken_for_a_solution(path):
    Game(deal=1).save(path)
    with pytest.raises(FileFormatError, match="not a solution"):
        Solution.load(path)


@pytest.mark.parametrize(
    ("changes", "facts", "message"),
    [
        ({"moves": "D"}, {}, "winnable, but the moves do not win"),
        ({"moves": "D W>T9"}, {}, "move 2"),
        ({"solution": []}, {}, "must be a JSON object"),
        ({}, {"verdict": "unwinnable"}, "unwinnable, but the moves win"),
        ({}, {"verdict": "winable"}, "Did you mean 'winnable'"),
        ({}, {"nodes": -1}, "nodes"),
        ({}, {"seconds": "soon"}, "seconds"),
    ],
)
def test_a_damaged_solution_is_refused_with_the_cause(path, changes, facts, message):
    solve(Game(deal=1), shorten=False).save(path)
    document = json.loads(path.read_text())
    document["solution"] |= facts
    path.write_text(json.dumps(document | changes))
    with pytest.raises(FileFormatError, match=message):
        Solution.load(path)
