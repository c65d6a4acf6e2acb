"""Finding lines of play that meet an exercise's goal."""

import heapq
import math
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import reduce
from itertools import count

from ..engine import CanfieldError, Move, Play, Position
from ..engine.plays import find_plays
from ..solver import Sliced, solve_in_slices
from .goals import Goal, Turn, cards_out

# How many positions each search may examine.
_QUICK, _GREEDY, _THOROUGH = 3_000, 20_000, 150_000
# Checking the listed mistakes must not hold up the cell that makes an exercise.
_SECONDS_TO_CHECK_MISTAKES = 2


def finding_answer(goal: Goal, start: Position) -> Sliced[tuple[Move, ...]]:
    """A line that meets the goal: a shortest one, if that is quick to find."""
    for play in goal.plays:
        if answer := goal.part_that_meets(start, play.moves):
            return answer
    for search in _searches(goal, start):
        if (line := (yield from search)) and (answer := goal.part_that_meets(start, line)):
            return answer
    raise CanfieldError("No answer was found. The exercise's author can give one, as answer=.")


def false_mistakes(goal: Goal, start: Position) -> Iterator[tuple[tuple[Move, ...], ...]]:
    """Each listed mistake after which the goal can still be met, and the moves that meet it.

    The search is brief, so it can miss a distant goal.
    """
    if goal.kind == "play":
        return  # the first card to move settles it
    for mistake in goal.mistakes:
        after = reduce(Position.after, mistake, start)
        if goal.dead_end(after, len(mistake)):
            continue
        within = goal.within and goal.within - len(mistake)
        rest = replace(goal, within=within, mistakes={}, mistaken_positions={})
        deadline = time.monotonic() + _SECONDS_TO_CHECK_MISTAKES / len(goal.mistakes)
        with closing(finding_answer(rest, after)) as work, suppress(CanfieldError):
            try:
                while time.monotonic() < deadline:
                    next(work)
            except StopIteration as finished:
                yield mistake, finished.value


def _searches(goal: Goal, start: Position) -> Iterator[Sliced[tuple[Move, ...] | None]]:
    """The ways to look for an answer, cheapest first."""

    def work_left(position: Position) -> int:
        to_send_home = 0 if goal.kind == "reserve" else cards_out(position)
        return 6 * len(position.reserve) + 3 * to_send_home

    yield _best_first(goal, start, goal.moves_needed, _QUICK)
    if goal.kind != "win":
        yield _best_first(goal, start, work_left, _GREEDY)
    # Most of what a lesson asks for happens on the way to a win.
    yield _solvers_line(goal, start, ())
    if goal.mistakes:
        for move in start.legal_moves():
            if goal.mistake(Turn(start, move, start.after(move)), 1) is None:
                yield _solvers_line(goal, start.after(move), (move,))
    if goal.kind == "win":
        yield _best_first(goal, start, work_left, _GREEDY)
    yield _best_first(goal, start, goal.moves_needed, _THOROUGH)


def _solvers_line(
    goal: Goal, position: Position, played: tuple[Move, ...]
) -> Sliced[tuple[Move, ...]]:
    solution = yield from solve_in_slices(position)
    if goal.kind == "win" and not played and solution.verdict == "unwinnable":
        raise CanfieldError("This exercise has no answer: the game cannot be won.")
    return (*played, *solution.moves)


def _best_first(
    goal: Goal, start: Position, estimate: Callable[[Position], int], most: int
) -> Sliced[tuple[Move, ...] | None]:
    """Search by moves made plus `estimate`. It gives None after `most` positions."""
    # An author's own goal may be met by a draw, or may tell one pile from another. The two named
    # goals cannot, so their search goes a play at a time and ignores the order of the piles.
    by_plays = goal.kind in ("reserve", "win")
    if by_plays:
        most //= 2  # each position costs more, and stands for a whole pass of draws
    limit, order = goal.within or math.inf, count()
    fewest: dict[Hashable, int] = {}
    frontier: list[tuple[int, int, Position, tuple[Move, ...]]] = [(0, next(order), start, ())]
    while frontier:
        if len(fewest) > most:
            return None
        yield
        _, _, position, line = heapq.heappop(frontier)
        # The first move is always taken alone, since it may be a listed mistake.
        steps: list[Play] | list[Move] = position.legal_moves()
        if by_plays and line:
            steps = find_plays(position, every_pass=True)
        for step in steps:
            moves = (*line, *step.moves) if isinstance(step, Play) else (*line, step)
            if len(moves) > limit:
                continue
            turn = Turn(position, moves[-1], position.after(step))
            if goal.is_met(turn):
                return moves
            key = turn.after.key() if by_plays else turn.after
            if (
                fewest.get(key, math.inf) <= len(moves)
                or goal.mistake(turn, len(moves)) is not None
            ):
                continue
            fewest[key] = len(moves)
            is_over = goal.kind == "play" and not turn.move.is_draw
            if not is_over and len(moves) + max(1, goal.moves_needed(turn.after)) <= limit:
                entry = (len(moves) + estimate(turn.after), next(order), turn.after, moves)
                heapq.heappush(frontier, entry)
    raise CanfieldError("This exercise has no answer: no line of play meets its goal.")
