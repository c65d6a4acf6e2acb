"""A player's results under one set of rules, worked out from the games kept."""

from __future__ import annotations

from dataclasses import astuple, dataclass, field, replace
from typing import TypeVar

from ..engine.immutable import Immutable
from .entry import Entry

Number = TypeVar("Number", int, float)


@dataclass(frozen=True)
class Record(Immutable):
    """A player's results under one set of rules.

    Attributes:
        played: Games in which a move was made.
        won: Games won, or brought to where Finish wins, by the player's own moves.
        streak: Wins in a row, up to now. Leaving a started game ends it.
        best_streak: The longest streak.
        best_seconds: The fastest win without help, or None.
        fewest_moves: The shortest win without help, or None.
        average_seconds: The mean time of the timed wins in the history, or None.
        average_moves: The mean length of the wins in the history, or None.
    """

    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None
    fewest_moves: int | None = None
    average_seconds: float | None = field(default=None, compare=False, repr=False)
    average_moves: float | None = field(default=None, compare=False, repr=False)

    @property
    def win_rate(self) -> float | None:
        """The share of the games played that were won, or None before the first."""
        return self.won / self.played if self.played else None


@dataclass(frozen=True)
class Tally:
    """A record that games can be added to. `era` counts the times that it has been reset."""

    record: Record = field(default_factory=Record)
    era: int = 0
    wins: int = 0  # those in the averages
    timed_wins: int = 0

    def counts(self, entry: Entry) -> bool:
        return entry.era == self.era and (entry.is_own_win or not self._has_counted(entry))

    def plus(self, entries: list[Entry], are_left: bool = True) -> Tally:
        """With these games, which count, oldest first. One left unfinished ends the streak."""
        played, won, streak, longest, fastest, fewest, seconds, moves = astuple(self.record)
        wins, timed = self.wins, self.timed_wins
        for entry in entries:
            played += not self._has_counted(entry)
            if not entry.is_own_win:
                streak = 0 if are_left else streak
                continue
            won, streak, wins = won + 1, streak + 1, wins + 1
            longest, moves = max(longest, streak), _mean(moves, entry.moves, wins)
            if entry.seconds:  # a script's game has no time
                timed += 1
                seconds = _mean(seconds, entry.seconds, timed)
            if not entry.helped:
                fastest, fewest = _least(fastest, entry.seconds), _least(fewest, entry.moves)
        record = Record(max(played, won), won, streak, longest, fastest, fewest, seconds, moves)
        return replace(self, record=record, wins=wins, timed_wins=timed)

    def _has_counted(self, entry: Entry) -> bool:
        return entry.is_in_totals and not self.era


def _mean(so_far: float | None, value: float, count: int) -> float:
    return value if so_far is None else so_far + (value - so_far) / count


def _least(best: Number | None, value: Number) -> Number | None:
    return min(best or value, value) if value else best
