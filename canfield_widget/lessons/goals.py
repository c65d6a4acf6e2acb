"""What an exercise asks for, and whether a move ends an attempt at it."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..engine import Move, Play, Position
from ..engine.notation.move_text import WrittenMove

GoalKind = Literal["move", "play", "reserve", "win", "function"]
Ending = Literal["met", "mistake", "wrong play", "too few moves", "stuck", "lost"]


class Turn(NamedTuple):
    """A move, between the positions before and after it."""

    before: Position
    move: Move
    after: Position


@dataclass(frozen=True)
class Goal:
    """An exercise's goal.

    Attributes:
        within: The most moves allowed, if there is a limit.
        is_met: Whether a turn meets the goal.
        written_moves: For a goal of moves, those moves as they were written.
        plays: For a goal of plays, those plays.
        mistakes: The moves of each listed mistake, with the author's text.
        mistaken_positions: The text for mistakes given as plays, by the key of where they lead.
        unproved: The texts of the mistakes that are not proved to put the goal out of reach. These
            end no attempt, so that a right answer never fails, but explain one that does fail.
        fault: For a goal that judges each move as it comes, what is wrong with a turn, if anything.
    """

    kind: GoalKind
    within: int | None
    is_met: Callable[[Turn], object]
    written_moves: tuple[WrittenMove, ...] = ()
    plays: tuple[Play, ...] = ()
    mistakes: Mapping[tuple[Move, ...], str] = field(default_factory=dict)
    mistaken_positions: Mapping[Hashable, str] = field(default_factory=dict)
    unproved: frozenset[str] = frozenset()
    fault: Callable[[Turn], str | None] | None = None

    def moves_needed(self, position: Position) -> int:
        """The goal cannot be met in fewer moves than this."""
        if self.kind == "win":
            return cards_out(position)
        return len(position.reserve) if self.kind == "reserve" else 0

    def mistake(self, turn: Turn, number: int) -> str | None:
        """The author's text, if move `number` of an attempt is a listed mistake."""
        if self.fault:
            return self.fault(turn)
        if number == 1 and (turn.move,) in self.mistakes:
            return self.mistakes[turn.move,]
        return self.mistaken_positions.get(turn.after.key()) if self.mistaken_positions else None

    def judge(self, turn: Turn, number: int) -> Ending | None:
        """How move `number` ends an attempt, or None if the attempt goes on."""
        if self.is_met(turn):
            return "met"
        if self.mistake(turn, number) not in (None, *self.unproved):
            return "mistake"
        if self.kind == "play" and not turn.move.is_draw:
            return "wrong play"
        return self.dead_end(turn.after, number)

    def dead_end(self, position: Position, played: int) -> Ending | None:
        """Why the goal is plainly out of reach after `played` moves, if it is."""
        if self.within and played + max(1, self.moves_needed(position)) > self.within:
            return "too few moves"
        # A stuck game still allows draws and moves between piles, which may meet other goals.
        is_stuck = self.kind in ("reserve", "win") and position.status == "stuck"
        return "stuck" if is_stuck or not position.legal_moves() else None

    def part_that_meets(self, start: Position, moves: Iterable[Move]) -> tuple[Move, ...] | None:
        """`moves` up to the one that meets the goal, or None if none does."""
        line, position = [], start
        for move in moves:
            line.append(move)
            turn = Turn(position, move, position.after(move))
            if ending := self.judge(turn, len(line)):
                return tuple(line) if ending == "met" else None
            position = turn.after
        return None


def cards_out(position: Position) -> int:
    return 52 * position.rules.decks - position.cards_home
