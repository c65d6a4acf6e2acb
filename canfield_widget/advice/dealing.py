"""Finding a deal that can be won, and that is as hard as the player asked."""

from ..engine import CanfieldError, Rules, as_rules
from ..engine.arguments import one_of
from ..engine.deals import numbered_position, random_deal
from ..solver import Sliced, decide_in_slices
from .difficulty import GRADES, difficulty_in_slices

_DEALS_TO_TRY = 3000
_WINS_TO_GRADE = 200
_NODES_FOR_A_DEAL = 50_000


def deal_in_slices(rules: Rules | str, grade: str | None = None) -> Sliced[int]:
    """A random deal number that the solver has won, of this grade if one is given."""
    return _dealing(
        as_rules(rules), grade if grade is None else one_of("grade", grade, GRADES, CanfieldError)
    )


def _dealing(rules: Rules, grade: str | None) -> Sliced[int]:
    wins = 0
    for _ in range(_DEALS_TO_TRY):
        deal = random_deal()
        start = numbered_position(deal, rules)
        if (yield from decide_in_slices(start, _NODES_FOR_A_DEAL)) == "winnable":
            if grade is None or grade == (yield from difficulty_in_slices(start)):
                return deal
            if (wins := wins + 1) == _WINS_TO_GRADE:
                break
        yield
    if wins:
        raise CanfieldError(f"None of {wins:,} winnable deals of {rules.title} was {grade}.")
    raise CanfieldError(f"No win was found in {_DEALS_TO_TRY:,} deals of {rules.title}.")
