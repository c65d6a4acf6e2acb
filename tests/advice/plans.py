"""Stored wins with their plans."""

from functools import cache

from canfield_widget import Game, Position, Solution

from ..cases import read_cases

WINS = read_cases("winning-lines")
WIN_OF_DEAL_1 = """
    D W>F D D D D D D W>F D D D D D D D D D W>F T4>F T2>T3:1 T2>T3:1 D W>T2 D D D D W>F T1>F W>T1
    D D D D D W>F D D D W>T2 D D D D D W>T2 D D D W>F W>F R>T3 D D W>T2 R>T2 T4>T2:1 R>T1 D D D D
    D D W>T1 T2>T1:7 D D W>T4 T3>T4:4 R>F T1>F T1>F T4>F T1>F T1>F T4>F T4>F T1>F T4>F W>T1 D W>F
    D W>F D W>F T1>F T4>F T4>F R>F D D W>T4 W>F T1>F T1>F T1>F T3>F T2>F W>T2 W>T3 W>F W>T3 W>F
    T2>T3:1 D D D W>T2 W>F T3>F T1>F T3>F T4>F T4>F T1>F W>F D D W>F W>F W>F W>F W>F W>F T3>F T1>F
    T2>F
"""


def small_lines():
    """Solutions that between them use the rarer kinds of sentence."""
    for case in read_cases("small-lines"):
        game = Game.from_position(Position.parse(case["position"]))
        game.play(case["moves"])
        verdict = "winnable" if game.position.is_won else "unknown"
        yield Solution(verdict, game.start, game.moves, 0, 0)


@cache
def plan_of_win(index):
    """From a stored line, which stays the same when the solver changes."""
    case = WINS[index]
    position = Game.from_deck(case["deck"], rules=case["rules"]).position
    return Solution("winnable", position, case["moves"].split(), 0, 0).plan(timeout=None)
