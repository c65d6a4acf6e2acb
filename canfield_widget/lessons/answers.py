"""Finding lines of play that meet an exercise's goal, and checking that its mistakes do not."""

import heapq
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from ..engine import CanfieldError, Move, Play, Position
from ..engine.plays import find_plays
from ..engine.position import after_moves
from ..solver import (
    Clock,
    Limit,
    Sliced,
    decide_in_slices,
    freeing_in_slices,
    run_to_end,
    solve_in_slices,
    until,
)
from .goals import Goal, Turn, cards_out

# How many positions each search may examine.
_GLANCE, _QUICK, _GREEDY, _THOROUGH = 200, 3_000, 20_000, 150_000
_SOLVER_NODES = 300_000
# Checking the listed mistakes must not hold up the cell that makes an exercise.
_SECONDS_TO_CHECK_MISTAKES = 3


class _NoAnswer(CanfieldError):
    """It is proved that the goal cannot be met."""


def finding_answer(goal: Goal, start: Position) -> Sliced[tuple[Move, ...]]:
    """A line that meets the goal: a shortest one, if that is quick to find."""
    for play in goal.plays:
        if answer := goal.part_that_meets(start, play.moves):
            return answer
    for search in _searches(goal, start):
        if (line := (yield from search)) and (answer := goal.part_that_meets(start, line)):
            return answer
    raise CanfieldError("No answer was found. The exercise's author can give one, as answer=.")


def with_checked_mistakes(goal: Goal, start: Position) -> Goal:
    """Refuse a listed mistake after which the goal can be met, and note each that is in doubt."""
    unproved, seconds = set(), float(_SECONDS_TO_CHECK_MISTAKES)
    for done, (mistake, text) in enumerate(goal.mistakes.items()):
        clock = Clock(Limit(seconds / (len(goal.mistakes) - done), is_waiting=True))
        try:
            line = run_to_end(clock.timing(until(clock.is_up, _going_on(goal, start, mistake))))
        except _NoAnswer:
            continue
        except CanfieldError:  # the search gave up, or the author's function raised
            line = None
        finally:
            seconds -= clock.seconds
        if line:
            first, rest = (" ".join(map(str, moves)) for moves in (mistake, line))
            raise CanfieldError(
                f"{first} is listed as a mistake, but the goal can still be met after it, by "
                f"{rest}. Change the position or the goal, or leave this mistake out."
            )
        unproved.add(text)
    return replace(goal, unproved=frozenset(unproved))


def is_hopeless(goal: Goal, position: Position, played: int) -> bool:
    """Whether a glance proves the goal out of reach, in an attempt that has not yet ended."""
    if goal.kind == "win":
        return run_to_end(decide_in_slices(position, _QUICK)) == "unwinnable"
    if not goal.within or goal.kind == "play":
        return False
    rest = replace(goal, within=goal.within - played, mistakes={})
    try:
        run_to_end(_best_first(rest, position, goal.moves_needed, _GLANCE))
    except CanfieldError as failure:
        return isinstance(failure, _NoAnswer)
    return False


def _going_on(goal: Goal, start: Position, mistake: tuple[Move, ...]) -> Sliced[tuple[Move, ...]]:
    """Any line that meets the goal after a mistake."""
    after = after_moves(start, mistake)
    if goal.dead_end(after, len(mistake)) or (goal.kind == "play" and not mistake[-1].is_draw):
        raise _NoAnswer
    within = goal.within and goal.within - len(mistake)
    rest = replace(goal, within=within, plays=(), mistakes={}, mistaken_positions={})
    # The solver settles the two named goals soonest, unless the moves are limited.
    line: Sequence[Move] = ()
    if goal.kind == "reserve":
        verdict, line = yield from freeing_in_slices(after, len(after.reserve), _SOLVER_NODES)
        if verdict == "unwinnable":
            raise _NoAnswer
    elif goal.kind != "play" and not within:
        line = yield from _solvers_line(rest, after, shorten=False)
    return rest.part_that_meets(after, line) or (yield from finding_answer(rest, after))


def _searches(goal: Goal, start: Position) -> Iterator[Sliced[tuple[Move, ...] | None]]:
    """The ways to look for an answer, cheapest first."""

    def work_left(position: Position) -> int:
        to_send_home = 0 if goal.kind == "reserve" else cards_out(position)
        return 6 * len(position.reserve) + 3 * to_send_home

    yield _best_first(goal, start, goal.moves_needed, _QUICK)
    if goal.kind != "win":
        yield _best_first(goal, start, work_left, _GREEDY)
    # Most of what a lesson asks for happens on the way to a win.
    yield _solvers_line(goal, start)
    if goal.kind == "win":
        yield _best_first(goal, start, work_left, _GREEDY)
    yield _best_first(goal, start, goal.moves_needed, _THOROUGH)


def _solvers_line(goal: Goal, start: Position, shorten: bool = True) -> Sliced[tuple[Move, ...]]:
    solution = yield from solve_in_slices(start, shorten=shorten)
    if goal.kind == "win" and solution.verdict == "unwinnable":
        raise _NoAnswer("This exercise has no answer: the game cannot be won.")
    return solution.moves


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
    raise _NoAnswer("This exercise has no answer: no line of play meets its goal.")
