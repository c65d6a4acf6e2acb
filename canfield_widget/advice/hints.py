"""Pointing at a good move, and saying why."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from ..engine import Game, Move, Position, as_position
from ..engine.observation import observe
from ..engine.status import is_progress
from ..engine.visibility import Unseen
from ..engine.wording.explanations import moving_cards
from ..engine.wording.phrases import counted
from ..engine.wording.refusals import place_name
from ..solver import is_ready, prepare, solve
from .strategy import Aim, Plan, aim_of, best_plan

_SEARCH_SECONDS = 0.1
_MOST_REMEMBERED = 20_000
_WHY = {
    Aim.PLAY_RESERVE: "the reserve comes first",
    Aim.OPEN_SPACE: "that opens a space for the reserve",
    Aim.PREPARE_RESERVE: "that lets the reserve move",
    Aim.GO_HOME: "it is the next card for a foundation",
    Aim.GO_HOME_EARLY: "the tableau has no use for it now",
    Aim.FEED_FOUNDATION: "the card under it can then go home",
    Aim.CLEAR_WASTE: "that uncovers more of the waste",
    Aim.SHIFT_STOCK: "that changes which cards the stock shows",
}

# The rest of a known win from each position. An entry leads only to older entries, so a player
# who follows hints is never sent back by a later search.
_wins: dict[Position, Sequence[Move]] = {}
_wins_lock = threading.Lock()


@dataclass(frozen=True)
class Hint:
    """A move to make.

    Attributes:
        move: The move.
        reason: Why, in words.
        wins: True where it is the next move of a win that the solver has found.
    """

    move: Move
    reason: str
    wins: bool = False

    def __str__(self) -> str:
        return f"{self.move}: {self.reason}"


def hint(game: Game | Position, peek: bool = True, *, wait: bool = True) -> Hint | None:
    """A good move with its reason, or None where no move helps.

    Where a short search finds a win, following the hints wins the game. Otherwise they follow
    rules of thumb. They never go round in a circle.

    Args:
        game: A game or a position. It is left unchanged.
        peek: False uses only the cards that have been seen, and no solver.
        wait: False answers by the rules of thumb while the solver is still being compiled.
    """
    position = as_position(game)
    if isinstance(game, Game):
        with game.lock:
            position, observation = game.position, game.observation()
    else:
        observation = observe(position, Unseen.at_start(position))
    if position.is_won or (peek and position.status == "stuck"):
        return None
    if peek and (line := _winning_line(position, wait)):
        return Hint(line[0], f"{_reason(position, line)} This leads to a win.", wins=True)
    plan = best_plan(observation)
    return None if plan is None else Hint(plan.moves[0], _plan_reason(position, plan))


def _winning_line(position: Position, wait: bool) -> Sequence[Move]:
    if line := _wins.get(position):
        return line
    if not wait and not is_ready():
        prepare()
        return ()
    solution = solve(position, timeout=_SEARCH_SECONDS)
    if solution.verdict != "winnable":
        return ()
    positions = [position]
    for move in solution.moves[:-1]:
        positions.append(positions[-1]._after(move))
    with _wins_lock:
        if len(_wins) > _MOST_REMEMBERED:
            _wins.clear()
        rest: Sequence[Move] = ()
        for before, move in zip(positions[::-1], solution.moves[::-1], strict=True):
            rest = _wins.setdefault(before, (move, *rest))
    return rest


def _plan_reason(position: Position, plan: Plan) -> str:
    if plan.aim is Aim.SEE_STOCK:
        return "Draw: the stock has cards that you have not seen yet."
    return _reason(position, plan.moves)


def _reason(position: Position, line: Sequence[Move]) -> str:
    """The first move of `line`, and the progress that it makes or leads to."""
    first, before, steps = line[0], position, 0
    while not is_progress(before, line[steps]):
        before, steps = before._after(line[steps]), steps + 1
    wanted = _subject(position, before, line[steps])
    if not steps:
        return f"Play {_route(position, first)}: {_WHY[aim_of(position, first)]}."
    if not first.is_draw:
        return f"Move {_route(position, first)}: that makes way for {wanted}."
    action = "Draw" if position.stock else "Turn the waste over"
    return f"{action}: {wanted} plays after {counted(steps, 'move')}."


def _subject(now: Position, then: Position, move: Move) -> str:
    # A hint does not spoil a card that is face down.
    hidden = move.source == "W" and len(then.waste) > len(now.waste)
    return "a card from the stock" if hidden else moving_cards(then, move)


def _route(position: Position, move: Move) -> str:
    if move.target == "F":
        return f"{moving_cards(position, move)} home"
    pile = position.pile(move.target)
    where = f"onto the {pile[-1].name}" if pile else f"into the space in {place_name(move.target)}"
    return f"{moving_cards(position, move)} {where}"
