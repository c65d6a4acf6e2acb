"""A player's results, for each set of rules."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..engine import FileFormatError, Game, Rules
from ..engine.deals import is_opening
from ..engine.limits import MAX_SECONDS
from ..engine.wording.phrases import quoted
from .files import required

Number = TypeVar("Number", int, float)


@dataclass(frozen=True)
class Record:
    """A player's results under one set of rules.

    Attributes:
        played: Games in which a move was made.
        won: Games won, or brought to where Finish wins.
        streak: Wins in a row, up to now. Leaving a started game ends it.
        best_streak: The longest streak.
        best_seconds: The fastest win, or None.
        fewest_moves: The shortest win, or None.
    """

    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None
    fewest_moves: int | None = None


@dataclass(frozen=True)
class Attempt:
    """How far the game on the board has got. Undo takes none of it back."""

    started: bool = False
    finished: bool = False
    win_seconds: float | None = None
    win_moves: int | None = None
    clock_seconds: float = 0
    restarted_seconds: float = 0

    def updated(self, game: Game) -> Attempt:
        if self.finished or not is_opening(game.start):
            return self
        # Restart zeroes the clock, and Redo would then make a best time of any game.
        lost = self.clock_seconds if game.seconds < self.clock_seconds else 0
        spent = self.restarted_seconds + lost
        now = dataclasses.replace(self, clock_seconds=game.seconds, restarted_seconds=spent)
        if not game.move_count:
            return now
        finishing, finished = game.finishing_moves(), game.position.is_won
        if not (finishing or finished):
            return dataclasses.replace(now, started=True)
        return dataclasses.replace(
            now,
            started=True,
            finished=finished,
            win_seconds=spent + game.seconds or None,  # a script's game has no time
            win_moves=game.move_count + len(finishing),
        )

    def added_to(self, record: Record) -> Record:
        if self.win_moves is None:
            return dataclasses.replace(record, played=record.played + self.started)
        return Record(
            record.played + 1,
            record.won + 1,
            record.streak + 1,
            max(record.best_streak, record.streak + 1),
            _least(record.best_seconds, self.win_seconds),
            _least(record.fewest_moves, self.win_moves),
        )


@dataclass(frozen=True)
class Ledger:
    """The games left behind, and the one on the board, which is added in when asked for."""

    earlier: dict[Rules, Record] = field(default_factory=dict)
    current: Attempt = Attempt()

    def record(self, rules: Rules, current_rules: Rules | None) -> Record:
        record = self.earlier.get(rules, Record())
        return self.current.added_to(record) if rules == current_rules else record

    def leaving(self, rules: Rules) -> Ledger:
        """The ledger once the current game, played under `rules`, is left."""
        if not self.current.started:
            return self
        record = self.record(rules, rules)
        if self.current.win_moves is None:
            record = dataclasses.replace(record, streak=0)
        return Ledger(self.earlier | {rules: record})

    def to_json(self) -> dict[str, Any]:
        earlier = [
            {"rules": rules.to_dict(), **vars(record)} for rules, record in self.earlier.items()
        ]
        return {"this_game": dict(vars(self.current)), "earlier_games": earlier}

    @classmethod
    def from_json(cls, document: object) -> Ledger:
        rows = required(document, "earlier_games", '"record"')
        if not isinstance(rows, list):
            raise FileFormatError(f'"earlier_games" must be a list, not {quoted(rows)}.')
        earlier = {
            Rules.from_dict(required(row, "rules", "A record")): Record(**_fields(Record, row))
            for row in rows
        }
        this_game = required(document, "this_game", '"record"')
        return cls(earlier, Attempt(**_fields(Attempt, this_game)))


def _least(first: Number | None, second: Number | None) -> Number | None:
    return min((value for value in (first, second) if value is not None), default=None)


def _fields(kind: type[Record | Attempt], row: object) -> dict[str, Any]:
    fields = {}
    for name, default in vars(kind()).items():
        value = fields[name] = required(row, name, "A record")
        types = (int, float) if name.endswith("seconds") else (int,)
        if isinstance(default, bool):
            fits = isinstance(value, bool)
        else:
            fits = value is default is None or (type(value) in types and 0 <= value <= MAX_SECONDS)
        if not fits:
            raise FileFormatError(f'"{name}" in a record cannot be {quoted(value)}.')
    return fields
