"""How hard a deal is, by how often the obvious play loses, and finding a deal of a given grade.

The grade rests only on which positions can be won, and not on how a search finds that out. So it
is the same on every machine, and a faster solver does not change it.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from ..engine import CanfieldError, Game, Play, Position, Rules, as_position, as_rules
from ..engine.arguments import one_of
from ..engine.deals import numbered_position, random_deal
from ..engine.position import after_moves
from ..engine.status import MOST_LAYOUTS, is_progress, rearrangements
from ..solver import Sliced, decide_in_slices, run_to_end
from .routes import Moves

Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")

_NODES = 2_000_000
_TRAPS_FOR_MEDIUM, _TRAPS_FOR_HARD = 4, 10
_DEALS_TO_TRY, _WINS_TO_GRADE, _NODES_FOR_A_DEAL = 3000, 200, 50_000


def difficulty(game: Game | Position) -> Grade | None:
    """How hard a deal is to win: "easy", "medium" or "hard", or None where no win is found.

    The grade counts the positions, on the way to a win, where the most obvious play loses.
    A game is graded from its start, however far it has been played.
    """
    return run_to_end(_grading(as_position(game.start if isinstance(game, Game) else game)))


def _grading(position: Position) -> Sliced[Grade | None]:
    if (yield from decide_in_slices(position, _NODES)) != "winnable":
        return None
    traps = 0
    while not position.is_won:
        choice = yield from most_obvious_win(position)
        if choice is None or (traps := traps + (choice.traps > 0)) >= _TRAPS_FOR_HARD:
            return "hard"
        position = after_moves(position, choice.moves)
    return "medium" if traps >= _TRAPS_FOR_MEDIUM else "easy"


class Choice(NamedTuple):
    moves: Moves
    traps: int  # how many more obvious plays lose


def most_obvious_win(position: Position, max_nodes: int = _NODES) -> Sliced[Choice | None]:
    """The most obvious progress that keeps the win, if any is found."""
    for traps, moves in enumerate(_most_obvious_first(position)):
        verdict = yield from decide_in_slices(after_moves(position, moves), max_nodes)
        yield
        if verdict != "unwinnable":
            return Choice(moves, traps) if verdict == "winnable" else None
    return None


def _most_obvious_first(position: Position) -> Iterator[Moves]:
    for layout, way in islice(rearrangements(position), MOST_LAYOUTS):
        plays = [play for play in layout.plays() if play.draws or is_progress(layout, play.move)]
        for play in sorted(plays, key=_obviousness):
            yield (*way, *play.moves)


def _obviousness(play: Play) -> tuple[bool, bool, int]:
    """Cards on the table before the stock's, going home before building, then the fewest draws."""
    return play.move.source == "W", play.move.target != "F", play.draws


def deal_in_slices(rules: Rules | str, grade: str | None = None) -> Sliced[int]:
    """A random deal number that the solver has won, of this grade if one is given."""
    return _dealing(as_rules(rules), grade if grade is None else one_of("grade", grade, GRADES))


def _dealing(rules: Rules, grade: str | None) -> Sliced[int]:
    wins = 0
    for _ in range(_DEALS_TO_TRY):
        deal = random_deal()
        start = numbered_position(deal, rules)
        if (yield from decide_in_slices(start, _NODES_FOR_A_DEAL)) == "winnable":
            if grade is None or grade == (yield from _grading(start)):
                return deal
            if (wins := wins + 1) == _WINS_TO_GRADE:
                break
        yield
    if wins:
        raise CanfieldError(f"None of {wins:,} winnable deals of {rules.title} was {grade}.")
    raise CanfieldError(f"No win was found in {_DEALS_TO_TRY:,} deals of {rules.title}.")
