"""What an exercise asks for: reading it, and judging play against it."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal, NamedTuple

from ..engine import CanfieldError, Move, MoveError, Position, UnreadableMoveError
from ..engine.arguments import items, number_between, one_of
from ..engine.cards import CARD_BY_WORD
from ..engine.game import Moves, read_line
from ..engine.legality import PILE_NAMES
from ..engine.limits import MAX_MOVES
from ..engine.moves import DRAW_WORDS
from ..engine.wording.phrases import counted, quoted

GoalGiven = Moves | Callable[[Position], object]
Line = tuple[Move, ...]

MAX_TEXT = 1_500
MAX_LISTED_MOVES = 1_000


class Verdict(NamedTuple):
    is_met: bool
    reason: str


@dataclass(frozen=True)
class Goal:
    kind: Literal["move", "reserve", "win", "function"]
    within: int | None
    # Given a position, the move played in it, and the position that results.
    is_met: Callable[[Position, Move, Position], object]
    mistakes: Mapping[Move, str] = field(default_factory=dict)

    def moves_needed(self, position: Position) -> int:
        """The goal cannot be met in fewer moves than this."""
        if self.kind == "win":
            return cards_out(position)
        return len(position.reserve) if self.kind == "reserve" else 0

    def judge(self, before: Position, move: Move, after: Position, played: int) -> Verdict | None:
        """The verdict on an attempt whose move number `played` this is; None if it goes on."""
        if self.is_met(before, move, after):
            done = {"reserve": " The reserve is empty.", "win": " Every card is home."}
            return Verdict(True, "Well done!" + done.get(self.kind, ""))
        if played == 1 and move in self.mistakes:
            return Verdict(False, self.mistakes[move])
        reason = self.why_hopeless(after, played)
        return Verdict(False, reason) if reason else None

    def why_hopeless(self, position: Position, played: int) -> str | None:
        if played == self.within == 1:
            return "That move is allowed, but it is not the one asked for."
        if played == self.within:
            return f"That was {counted(played, 'move')}, and the goal is not met."
        if self.within and played + self.moves_needed(position) > self.within:
            left = counted(self.within - played, "move")
            return f"{self.moves_needed(position)} cards cannot be played in {left}."
        # A stuck game still has draws and shuffles, which may be all that other goals want.
        is_stuck = self.kind in ("reserve", "win") and position.status == "stuck"
        if is_stuck or not position.legal_moves():
            return "No move can reach the goal from here."
        return None

    def cut(self, position: Position, moves: Iterable[Move]) -> Line | None:
        """As much of `moves` as meets the goal, or None if they do not."""
        line = []
        for move in moves:
            line.append(move)
            before, position = position, position.after(move)
            if verdict := self.judge(before, move, position, len(line)):
                return tuple(line) if verdict.is_met else None
        return None


def cards_out(position: Position) -> int:
    return 52 * position.rules.decks - position.cards_home


def read_goal(start: Position, given: GoalGiven, within: object, mistakes: object) -> Goal:
    limit = None if within is None else number_between("within", within, 1, MAX_MOVES)
    if callable(given):
        goal = _position_goal(start, "function", limit, _reporting_errors(given))
    elif (name := _goal_name(start, given)) == "win":
        goal = _position_goal(start, "win", limit, lambda position: position.is_won)
    elif name:
        goal = _position_goal(start, "reserve", limit, lambda position: not position.reserve)
    else:
        goal = _move_goal(start, limit or 1, given)
    if reason := goal.why_hopeless(start, 0):
        raise CanfieldError(f"The goal cannot be met. {reason}")
    return replace(goal, mistakes=_read_mistakes(goal, start, mistakes))


def read_answer(goal: Goal, start: Position, given: Moves) -> Line:
    try:
        moves, _ = read_line(start, [given], MAX_MOVES)
    except MoveError as refusal:
        raise type(refusal)(f"answer: {refusal}") from None
    if line := goal.cut(start, moves):
        return line
    raise CanfieldError("The answer is legal, but it does not meet the goal.")


def read_text(what: str, text: object) -> str:
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise CanfieldError(
            f"{what} must be text of up to {MAX_TEXT:,} characters, not {quoted(text)}."
        )
    return text.encode(errors="replace").decode()  # a lone surrogate cannot be sent as JSON


def _position_goal(
    start: Position,
    kind: Literal["reserve", "win", "function"],
    within: int | None,
    test: Callable[[Position], object],
) -> Goal:
    # With one move allowed, the goal may be to keep something so, such as the win.
    if within != 1 and test(start):
        raise CanfieldError("The goal is already met before the first move.")
    return Goal(kind, within, lambda _before, _move, after: test(after))


def _reporting_errors(test: Callable[[Position], object]) -> Callable[[Position], object]:
    def checked(position: Position) -> object:
        try:
            return test(position)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise CanfieldError(f"The goal's function raised {cause}") from error

    return checked


def _move_goal(start: Position, within: int, given: object) -> Goal:
    words = _words("goal", given)
    if within == 1:
        wanted = {_legal_move(start, "goal", word) for word in words}
        return Goal("move", 1, lambda _before, move, _after: move in wanted)
    if isinstance(given, str) and len(words) > 1:
        raise CanfieldError(
            "A goal's moves are alternatives, not steps. Name the last step alone, or give the "
            "alternatives as a list."
        )
    # These may not be legal yet, and "7H>F" is a different Move as the card travels.
    for word in words:
        if not (_is_readable(start, word) and _has_possible_ends(start, str(word))):
            _legal_move(start, "goal", word)
    spelt = {re.sub(r"F\d+", "F", re.sub(r"10(?=[SHCD])", "T", str(word))) for word in words}
    return Goal("move", within, lambda before, move, _after: spelt & _spellings(before, move))


def _has_possible_ends(start: Position, word: str) -> bool:
    """Whether some position under these rules could allow a move between those places."""
    source, _, target = word.partition(":")[0].partition(">")
    if not target or word in DRAW_WORDS:
        return True
    places = {*PILE_NAMES[: start.rules.piles], *CARD_BY_WORD}
    is_target = target in places or target[0] == "F"
    return source in places | {"R", "W"} and is_target and source != target


def _spellings(position: Position, move: Move) -> set[str]:
    """Every way of writing a legal move."""
    if move.is_draw:
        return set(DRAW_WORDS)
    card = position.pile(move.source)[-move.count]
    if move.target == "F":
        under = [pile[-1] for pile in position.foundations if pile and pile[-1].suit == card.suit]
        parents = [top for top in under if top.rank % 13 + 1 == card.rank]
    else:
        parents = list(position.pile(move.target)[-1:])
    spellings = {
        f"{source}>{target}{count}"
        for source in (move.source, card)
        for target in (move.target, *parents)
        for count in ("", f":{move.count}")
    }
    return spellings | ({str(card)} if position.tap(move.source, move.count) is move else set())


def _goal_name(start: Position, given: object) -> str | None:
    """The named goal that `given` spells, or None where it is meant as moves."""
    if not isinstance(given, str) or re.search(r"[>\d]", given):
        return None
    if all(_is_readable(start, word) for word in _words("goal", given)):
        return None
    return one_of(
        "goal", re.sub(r"(?i)\bthe\b", "", given), ("win", "empty-reserve"), CanfieldError
    )


def _read_mistakes(goal: Goal, start: Position, given: object) -> dict[Move, str]:
    if not isinstance(given, Mapping):
        raise CanfieldError(f"mistakes must be a dict from moves to text, not {quoted(given)}.")
    mistakes = {
        _legal_move(start, "mistakes", word): read_text("A mistake's reason", reason)
        for moves, reason in given.items()
        for word in _words("mistakes", moves)
    }
    for move in mistakes:
        if goal.is_met(start, move, start.after(move)):
            raise CanfieldError(f"{move} meets the goal, so it cannot be a mistake too.")
    return mistakes


def _words(what: str, given: object) -> list[Move | str]:
    words = list(islice(items(given, Move, UnreadableMoveError), MAX_LISTED_MOVES + 1))
    if not 0 < len(words) <= MAX_LISTED_MOVES:
        raise CanfieldError(f"{what} must name from 1 to {MAX_LISTED_MOVES:,} moves.")
    return words


def _is_readable(position: Position, word: Move | str) -> bool:
    try:
        position.parse_move(word)
    except MoveError as refusal:
        return not isinstance(refusal, UnreadableMoveError)
    return True


def _legal_move(position: Position, what: str, word: Move | str) -> Move:
    try:
        return position.parse_move(word)
    except MoveError as refusal:
        raise type(refusal)(f"{what}, {str(word)[:20]}: {refusal}") from None
