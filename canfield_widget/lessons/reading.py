"""Reading what an exercise's author wrote: the goal, the mistakes, the answer and the texts."""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from itertools import islice

from ..engine import CanfieldError, Move, MoveError, Play, Position, UnreadableMoveError
from ..engine.arguments import items, number_between, one_of, read_text
from ..engine.limits import MAX_MOVES
from ..engine.notation.move_text import (
    MovesGiven,
    WrittenMove,
    is_ever_possible,
    is_way_to_write,
    read_line,
    read_written_move,
)
from ..engine.status import draw_cycle
from ..engine.wording.phrases import counted, quoted
from .goals import Goal, GoalKind, Turn

GoalGiven = MovesGiven | Callable[[Position], object]
MistakesGiven = Mapping[str, str] | Mapping[Move, str] | Mapping[Play, str]

MAX_TEXT = 1_500
MAX_LISTED_MOVES = 1_000


def read_goal(start: Position, given: GoalGiven, within: object, mistakes: object) -> Goal:
    limit = None if within is None else number_between("within", within, 1, MAX_MOVES)
    if callable(given):
        goal = _position_goal(start, "function", limit, _reporting_errors(given))
    elif (name := _goal_name(given)) == "win":
        goal = _position_goal(start, "win", limit, lambda position: position.is_won)
    elif name:
        goal = _position_goal(start, "reserve", limit, lambda position: not position.reserve)
    else:
        goal = _listed_goal(start, limit, given)
    if (ending := goal.dead_end(start, 0)) == "stuck":
        raise CanfieldError("The goal cannot be met, since the game is stuck from the start.")
    if ending:
        raise CanfieldError(
            f"The goal cannot be met: {goal.moves_needed(start)} cards cannot be played in "
            f"{counted(limit or 0, 'move')}. Raise within."
        )
    return _with_mistakes(goal, start, mistakes)


def read_answer(goal: Goal, start: Position, given: MovesGiven) -> tuple[Move, ...]:
    try:
        moves, _ = read_line(start, [given], MAX_MOVES)
    except MoveError as refusal:
        raise type(refusal)(f"answer: {refusal}") from None
    if line := goal.part_that_meets(start, moves):
        return line
    raise CanfieldError("The answer is legal, but it does not meet the goal.")


def _goal_name(given: object) -> str | None:
    """The named goal that `given` spells, or None where it is meant as moves."""
    if not isinstance(given, str) or re.search(r"[>\d]", given):
        return None
    try:
        for word in items(given, Move, UnreadableMoveError):
            read_written_move(word)
    except UnreadableMoveError:
        name = re.sub(r"(?i)\bthe\b", "", given)
        return one_of("goal", name, ("win", "empty-reserve"), CanfieldError)
    return None


def _position_goal(
    start: Position, kind: GoalKind, within: int | None, test: Callable[[Position], object]
) -> Goal:
    # With one move allowed, the goal may be to keep something true, such as the win.
    if within != 1 and test(start):
        raise CanfieldError("The goal is already met before the first move.")
    return Goal(kind, within, lambda turn: test(turn.after))


def _reporting_errors(test: Callable[[Position], object]) -> Callable[[Position], object]:
    def checked(position: Position) -> object:
        try:
            return test(position)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise CanfieldError(f"The goal's function raised {cause}") from error

    return checked


def _listed_goal(start: Position, within: int | None, given: object) -> Goal:
    listed = _moves_or_plays("goal", given)
    words = [each for each in listed if not isinstance(each, Play)]
    if not words:
        return _play_goal(start, within, [each for each in listed if isinstance(each, Play)])
    if len(words) < len(listed):
        raise CanfieldError("A goal lists either moves or plays, not some of each.")
    if within in (None, 1):
        moves = [_legal_move(start, "goal", word) for word in words]
        return Goal(
            "move", 1, lambda turn: turn.move in moves, tuple(map(read_written_move, moves))
        )
    if isinstance(given, str) and len(words) > 1:
        raise CanfieldError(
            "A goal's moves are alternatives, not steps. Name the last step alone, or give the "
            "alternatives as a list."
        )
    # These may not be legal yet, and "7H>F" is a different Move as the card travels.
    written_moves = tuple(dict.fromkeys(_possible_move(start, word) for word in words))

    def is_met(turn: Turn) -> bool:
        return any(is_way_to_write(written, turn.before, turn.move) for written in written_moves)

    return Goal("move", within, is_met, written_moves)


def _play_goal(start: Position, within: int | None, plays: list[Play]) -> Goal:
    ends = {_last_turn(start, "goal", play).after.key() for play in plays}

    def is_met(turn: Turn) -> bool:
        # Draws made before the card moved do no harm, if more draws lead to the same position.
        reached = [turn.after] if turn.move.is_draw else draw_cycle(turn.after)
        return any(position.key() in ends for position in reached)

    return Goal("play", within, is_met, plays=tuple(plays))


def _with_mistakes(goal: Goal, start: Position, given: object) -> Goal:
    if not isinstance(given, Mapping):
        raise CanfieldError(f"mistakes must be a dict from moves to text, not {quoted(given)}.")
    lines: dict[tuple[Move, ...], str] = {}
    named: dict[Hashable, str] = {}
    drawn_to: dict[Hashable, str] = {}
    for listed, words in given.items():
        text = read_text("A mistake's reason", words, MAX_TEXT)
        for each in _moves_or_plays("mistakes", listed):
            turn = _last_turn(start, "mistakes", each)
            if goal.is_met(turn):
                name = each if isinstance(each, Play) else turn.move
                raise CanfieldError(f"{name} meets the goal, so it cannot be a mistake too.")
            moves = each.moves if isinstance(each, Play) else (turn.move,)
            if lines.setdefault(moves, text) != text:
                raise CanfieldError(f"mistakes gives two texts for {' '.join(map(str, moves))}.")
            if not isinstance(each, Play):
                continue
            named[turn.after.key()] = text
            if each.card and each.move.source != "W":  # It is the same mistake after some draws.
                drawn_to |= {position.key(): text for position in draw_cycle(turn.after)}
    return replace(goal, mistakes=lines, mistaken_positions=drawn_to | named)


def _moves_or_plays(what: str, given: object) -> list[Move | Play | str]:
    found = items(
        [given] if isinstance(given, Play) else given, Move, UnreadableMoveError, "", Play
    )
    listed: list[Move | Play | str] = list(islice(found, MAX_LISTED_MOVES + 1))
    if not 0 < len(listed) <= MAX_LISTED_MOVES:
        raise CanfieldError(f"{what} must name from 1 to {MAX_LISTED_MOVES:,} moves.")
    return listed


def _possible_move(start: Position, word: Move | str) -> WrittenMove:
    try:
        written = read_written_move(word)
    except MoveError as refusal:
        raise _named(refusal, "goal", word) from None
    if not is_ever_possible(written, start.rules):
        _legal_move(start, "goal", word)  # raises the reason
    return written


def _legal_move(position: Position, what: str, word: Move | str) -> Move:
    return _last_turn(position, what, word).move


def _last_turn(start: Position, what: str, given: Move | Play | str) -> Turn:
    try:
        moves, positions = read_line(start, [given], MAX_MOVES)
    except MoveError as refusal:
        raise _named(refusal, what, given) from None
    return Turn([start, *positions][-2], moves[-1], positions[-1])


def _named(refusal: MoveError, what: str, word: object) -> MoveError:
    return type(refusal)(f"{what}, {str(word)[:40]}: {refusal}")
