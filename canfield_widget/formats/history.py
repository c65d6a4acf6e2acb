"""Every game that a board has held. A game is known by its id, and never by its cards."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any

from ..engine import CanfieldError, Game, Position, Rules
from ..engine.wording.phrases import counted
from .entry import Entry
from .extras import import_extra
from .record import Record, Tally
from .saves import game_to_json

_COLUMNS = ("date", "rules", "deal", "outcome", "moves", "seconds", "helped")
_by_date = attrgetter("date")


class History(tuple[Entry, ...]):
    """The games with a move or a comment, oldest first. Each has `game`, and the frame's facts."""

    __slots__ = ()

    def to_frame(self) -> Any:
        """A pandas DataFrame of each game's date, rules, deal, outcome, moves, seconds and help."""
        pandas = import_extra("pandas")
        frame = pandas.DataFrame(map(attrgetter(*_COLUMNS), self), columns=_COLUMNS, dtype=object)
        frame["date"] = pandas.to_datetime(frame["date"], utc=True)
        frame["rules"] = frame["rules"].map(cache(str))
        # A float would round a long deal number.
        deal = "Int64" if all((entry.deal or 0) < 2**63 for entry in self) else object
        kinds = {
            "rules": str,
            "deal": deal,
            "outcome": str,
            "moves": int,
            "seconds": float,
            "helped": bool,
        }
        return frame.astype(kinds)

    def __repr__(self) -> str:
        wins = sum(entry.outcome == "won" for entry in self)
        return f"<History: {counted(len(self), 'game')}, {wins:,} won>"


@dataclass
class Held:
    """A game that is on the board, or has left it and is not yet stored."""

    game: Game
    entry: Entry
    content: str | None = None  # what was last stored of it
    start: Position | None = None  # as it then was, on a real table too
    is_due: bool = True

    def __post_init__(self) -> None:
        """A game that comes just as it was stored has not been played here."""
        if isinstance(source := self.entry.source, bytes):
            content = _content(game_to_json(self.game))
            if content == _content(json.loads(source)):
                self.content, self.start = content, self.game.start


class Archive:
    """Keeps one board's history in memory. Use it while holding the games' lock.

    Attributes:
        stored: The stored games by id, which include the board's as it was last stored.
        last: The id of the game that was stored last.
        totals: What each record starts from.
    """

    def __init__(self) -> None:
        self.stored: dict[str, Entry] = {}
        self.last: str | None = None
        self.totals: dict[Rules, Tally] = {}
        self.held: list[Held] = []  # the last is on the board
        # These are kept between moves, so that a move costs the same with any number of games.
        self._others: list[Entry] | None = None
        self._peers: list[Entry] = []
        self._tallied: tuple[object, Tally] = None, Tally()

    @property
    def current(self) -> Entry:
        return self.held[-1].entry

    def others(self) -> list[Entry]:
        """The listed games but the board's, oldest first. It is the same list until one changes."""
        if self._others is None:
            entries = self.stored | {held.entry.id: held.entry for held in self.held}
            del entries[self.current.id]
            self._others = sorted((e for e in entries.values() if e.is_listed), key=_by_date)
            rules, start = self.current.rules, self.start_of(self.current.rules)
            self._peers = [e for e in self._others if e.rules is rules and start.counts(e)]
        return self._others

    def peers(self) -> list[Entry]:
        """Those of the others that count in the record under the board's rules."""
        self.others()
        return self._peers

    def history(self) -> History:
        current = [self.current] if self.current.is_listed else []
        return History(sorted(self.others() + current, key=_by_date))

    def latest(self, rules: Rules) -> Entry | None:
        """The stored game under these rules that was on a board last."""
        entries = [entry for entry in self.stored.values() if entry.rules == rules]
        return max(reversed(entries), key=lambda e: (e.id == self.last, e.date), default=None)

    def start_of(self, rules: Rules) -> Tally:
        return self.totals.get(rules) or Tally()

    def record(self) -> Record:
        """The results under the rules of the board's game."""
        current, peers, start = self.current, self.peers(), self.start_of(self.current.rules)
        # An older game that is only being looked at keeps its place in the streak.
        is_older = start.counts(current) and peers and current.date < peers[-1].date
        among = [current] if is_older else []
        summed = start, peers, among
        is_known = self._tallied[0] == summed
        tally = self._tallied[1] if is_known else start.plus(sorted(peers + among, key=_by_date))
        self._tallied = summed, tally
        latest = [current] if start.counts(current) and not among else []
        return tally.plus(latest, are_left=False).record

    def note(self, game: Game, help_given: str = "none") -> None:
        """Take in a change to the game on the board, or another game in its place."""
        if self.held and self.current.id != self.held[-1].game.id:
            self.held.pop()  # it was unplayed, and has been made to carry on from a saved game
        if not self.held or self.held[-1].game is not game:
            if self.held:
                self.note(self.held[-1].game)
            known = [held.entry for held in self.held if held.entry.id == game.id]
            entry = known[-1] if known else self.stored.get(game.id) or Entry.of(game)
            self.held.append(Held(game, entry))
            self._others = None
        held = self.held[-1]
        entry = held.entry if help_given == "none" else held.entry.with_help(help_given)
        held.is_due |= entry != held.entry
        held.entry = entry.updated(game, self.start_of(game.rules).era)

    def note_other(self, entry: Entry) -> None:
        """Take in a game that is not on the board, or a change to its entry."""
        self.held.insert(-1, Held(entry.game, entry))
        self.held[-1].is_due, self._others = True, None

    def write(self) -> None:
        """Store the board's game, and any that have left it."""
        for held in list(self.held):
            self._store(held)
            self._flush()
            held.is_due = False
            if held is not self.held[-1]:
                del self.held[0]

    def _flush(self) -> None:
        """Make what is stored last. In memory there is nothing to do."""

    def _store(self, held: Held) -> None:
        game, ours = held.game, _content(game_to_json(held.game))
        held.is_due |= ours != held.content
        if stored := self.stored.get(game.id):
            assert isinstance(stored.source, bytes)
            theirs = _content(json.loads(stored.source))
            is_behind = held.content == ours != theirs
            if not held.is_due and (is_behind or self.last != game.id):
                return  # only the clock has run here, and another board has played since
            held.entry = held.entry.joined(stored)
            if is_behind:
                # The game was only opened or helped here, so the other board's moves stand and
                # gain our help. If its line is damaged, ours is stored instead.
                with suppress(CanfieldError):
                    self._put(stored.joined(held.entry).stored(stored.game))
                    self.last = game.id
                    return
            if theirs not in (held.content, ours):
                with suppress(CanfieldError):  # a damaged line stays in the file as it is
                    game.merge(stored.game, held.start)
                ours = _content(game_to_json(game))
        held.content, held.start, self.last = ours, game.start, game.id
        self._put(held.entry.stored(game))

    def _put(self, entry: Entry) -> None:
        self.stored.pop(entry.id, None)
        self.stored[entry.id] = entry
        if not self.held or entry.id != self.current.id:
            self._others = None

    def _set_totals(self, rules: Rules, totals: Tally) -> None:
        self.totals[rules], self._others = totals, None


def _content(save: Mapping[str, Any]) -> str:
    """What has been played and written in a game, whatever its clock says."""
    return json.dumps({key: save[key] for key in save if key not in ("seconds", "entry")})
