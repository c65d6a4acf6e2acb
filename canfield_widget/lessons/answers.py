"""Finding a line of play that meets an exercise's goal, for Show me."""

import heapq
import math
import threading
from collections.abc import Callable, Iterator
from itertools import count

from ..engine import CanfieldError, Position
from ..solver import solve
from .goals import Goal, Line, cards_out

# Positions to examine in each search.
_GLANCE, _DASH, _SWEEP = 3_000, 20_000, 150_000


def find_answer(goal: Goal, start: Position, stop: threading.Event | None = None) -> Line:
    """A line that meets the goal: a shortest one, if that is quick to find."""
    stop = stop or threading.Event()

    def work_left(position: Position) -> int:
        return 6 * len(position.reserve) + (
            0 if goal.kind == "reserve" else 3 * cards_out(position)
        )

    def candidates() -> Iterator[Line | None]:
        yield _search(goal, start, goal.moves_needed, _GLANCE, stop)
        if goal.kind != "win":
            yield _search(goal, start, work_left, _DASH, stop)
        # Most of what a lesson asks for happens on the way to a win.
        solution = solve(start, stop=stop)
        if goal.kind == "win" and solution.verdict == "unwinnable":
            raise CanfieldError("This exercise has no answer: the game cannot be won.")
        yield solution.moves
        if solution.moves and solution.moves[0] in goal.mistakes:
            for move in start.legal_moves():
                if move not in goal.mistakes:
                    yield (move, *solve(start.after(move), stop=stop).moves)
        if goal.kind == "win":
            yield _search(goal, start, work_left, _DASH, stop)
        yield _search(goal, start, goal.moves_needed, _SWEEP, stop)

    for line in candidates():
        if line and (answer := goal.cut(start, line)):
            return answer
    raise CanfieldError("No answer was found. The exercise's author can give one, as answer=.")


def _search(
    goal: Goal,
    start: Position,
    estimate: Callable[[Position], int],
    most: int,
    stop: threading.Event,
) -> Line | None:
    """Best first, by moves made plus `estimate`. None if it gave up, an error if it ran dry."""
    limit = goal.within or math.inf
    order = count()
    fewest = {start: 0}
    frontier: list[tuple[int, int, Position, Line]] = [(0, next(order), start, ())]
    while frontier:
        if len(fewest) > most or stop.is_set():
            return None
        _, _, position, line = heapq.heappop(frontier)
        played = len(line) + 1
        for move in position.legal_moves():
            after = position.after(move)
            if goal.is_met(position, move, after):
                return (*line, move)
            if fewest.get(after, math.inf) <= played or (played == 1 and move in goal.mistakes):
                continue
            fewest[after] = played
            if played + max(1, goal.moves_needed(after)) <= limit:
                entry = (played + estimate(after), next(order), after, (*line, move))
                heapq.heappush(frontier, entry)
    raise CanfieldError("This exercise has no answer: no line of play meets its goal.")
