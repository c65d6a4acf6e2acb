"""A player's results, for each set of rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import filterfalse
from typing import Any, TypeVar

from ..engine import FileFormatError, Game
from ..engine.deals import is_opening
from ..engine.game_access import root_node
from ..engine.immutable import Immutable
from ..engine.limits import MAX_SECONDS
from ..engine.tree import walk
from ..engine.wording.phrases import quoted
from .files import listed_in

Number = TypeVar("Number", int, float)

_MOST_LISTED = 25


@dataclass(frozen=True)
class Record(Immutable):
    """A player's results under one set of rules.

    Attributes:
        played: Games in which a move was made.
        won: Games won, or brought to where Finish wins, by the player's own moves.
        streak: Wins in a row, up to now. Giving up a started game ends it.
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
    """How far one game has got, as the record sees it. Undo takes none of it back."""

    cards: str = ""  # a digest of the starting position
    repeat: int = 0  # tells apart the games played with those same cards
    started: bool = False
    finished: bool = False
    helped: bool = False  # the solver or a watched player has moved in it
    erased: bool = False  # it ended before the record was reset
    win_seconds: float | None = None
    win_moves: int | None = None
    clock_seconds: float = 0
    restarted_seconds: float = 0

    @property
    def id(self) -> tuple[str, int]:
        return self.cards, self.repeat

    def updated(self, game: Game) -> Attempt:
        if self.finished or not is_opening(game.start):
            return self
        # Restart zeroes the clock, and Redo would then make a best time of any game.
        lost = self.clock_seconds if game.seconds < self.clock_seconds else 0
        spent = self.restarted_seconds + lost
        now = replace(self, clock_seconds=game.seconds, restarted_seconds=spent)
        if not game.move_count:
            return now
        finishing, finished = game.finishing_moves(), game.position.is_won
        if self.helped or not (finishing or finished):
            return replace(now, started=True)
        return replace(
            now,
            started=True,
            finished=finished,
            win_seconds=spent + game.seconds or None,  # a script's game has no time
            win_moves=game.move_count + len(finishing),
        )

    def joined(self, stored: Attempt) -> Attempt:
        """This attempt, with whatever another board has stored of it."""
        is_further = stored.finished or (stored.win_moves is not None and self.win_moves is None)
        return replace(
            stored if is_further else self,
            started=self.started or stored.started,
            helped=self.helped or stored.helped,
            erased=self.erased or stored.erased,
        )

    def added_to(self, record: Record, is_left: bool) -> Record:
        if self.erased or not self.started:
            return record
        if self.win_moves is None:
            return replace(record, played=record.played + 1, streak=0 if is_left else record.streak)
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
    """The games played under one set of rules. The last of `recent` is the current one.

    Recent games are listed by id, so storing one again never counts it again.
    """

    older: Record = field(default_factory=Record)
    recent: tuple[Attempt, ...] = ()

    @property
    def record(self) -> Record:
        record = self.older
        for attempt in self.recent:
            record = attempt.added_to(record, is_left=attempt is not self.recent[-1])
        return record

    def attempt_at(self, game: Game) -> Attempt:
        """The attempt that a played game carries on, or a new one for an unplayed game."""
        cards = digest_of_start(game)
        known = [attempt for attempt in self.recent if attempt.cards == cards]
        if known and (game.move_count or game.variations or not known[-1].started):
            return known[-1]
        return Attempt(cards, repeat=max((attempt.repeat + 1 for attempt in known), default=0))

    def with_current(self, attempt: Attempt) -> Ledger:
        recent = []
        for each in self.recent:
            if each.id == attempt.id:
                attempt = attempt.joined(each)
            elif each.started:
                recent.append(each)
        older = self.older
        while len(recent) >= _MOST_LISTED:
            older = recent.pop(0).added_to(older, is_left=True)
        return Ledger(older, (*recent, attempt))

    def reset(self) -> Ledger:
        """No results. A game in progress counts afresh from its next move."""
        recent = [replace(attempt, erased=True) for attempt in self.recent]
        if recent and recent[-1].win_moves is None:
            recent[-1] = replace(self.recent[-1], started=False)
        return Ledger(recent=tuple(recent))

    def to_json(self) -> dict[str, Any]:
        defaults = vars(Attempt()).items()
        return vars(self.older) | {
            "recent": [
                dict(filterfalse(defaults.__contains__, vars(a).items())) for a in self.recent
            ]
        }

    @classmethod
    def from_json(cls, row: Mapping[str, Any]) -> Ledger:
        recent = listed_in(row, "recent")
        return cls(Record(**_fields(Record, row)), tuple(map(attempt_from_json, recent)))


def attempt_from_json(row: object) -> Attempt:
    return Attempt(**_fields(Attempt, row))


def digest_of_start(game: Game) -> str:
    return blake2b(str(game.start).partition("\n")[2].encode(), digest_size=6).hexdigest()


def has_work(game: Game) -> bool:
    """Whether ending the game would lose something: moves short of a win, or a comment."""
    with game.lock:
        root = root_node(game)
        is_under_way = bool(root.children) and not game.position.is_won
        return is_under_way or any(node.comment for node in walk(root))


def _least(first: Number | None, second: Number | None) -> Number | None:
    return min((value for value in (first, second) if value is not None), default=None)


def _fields(kind: type[Record | Attempt], row: object) -> dict[str, Any]:
    """The checked fields of a row. One that is left out has its default."""
    if not isinstance(row, Mapping):
        raise FileFormatError(f"A record must be a JSON object, not {quoted(row)}.")
    fields = {}
    for name, default in vars(kind()).items():
        value = fields[name] = row.get(name, default)
        types = (int, float) if name.endswith("seconds") else (int,)
        if isinstance(default, bool | str):
            fits = isinstance(value, type(default))
        else:
            fits = value is default is None or (type(value) in types and 0 <= value <= MAX_SECONDS)
        if not fits:
            raise FileFormatError(f'"{name}" in a record cannot be {quoted(value)}.')
    return fields
