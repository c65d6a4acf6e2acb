"""One game of a history, with the facts that can be listed without opening it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache
from typing import Any

from ..engine import FileFormatError, Game, Position, Rules
from ..engine.deals import is_opening, read_deal
from ..engine.limits import MAX_SECONDS
from ..engine.naming import is_real_table
from ..engine.wording.phrases import quoted
from .files import naming_file, required
from .saves import game_from_json, game_to_json

# From least to most. A peek costs a win its bests, and moves played for the player cost the win.
HELP = ("none", "peek", "moves")
OUTCOMES = ("won", "stuck", "unfinished")


@dataclass(frozen=True)
class Entry:
    """A game in a board's history.

    Attributes:
        date: When it was won or last moved in, in UTC.
        rules: Its rules.
        deal: Its deal number, or None.
        outcome: "won", "stuck" or "unfinished". It is won once Finish can win it.
        moves: The moves played, or those of the win. Undo takes no win back.
        seconds: The playing time, with that before any Restart.
    """

    id: str = field(repr=False)
    source: Game | bytes = field(repr=False, compare=False)  # as bytes, once it is stored
    date: datetime
    rules: Rules
    deal: int | None = None
    outcome: str = "unfinished"
    moves: int = 0
    seconds: float = 0.0
    help: str = "none"
    is_listed: bool = field(default=False, repr=False)  # it has had a move or a comment
    is_final: bool = field(default=False, repr=False)  # nothing more can change its result
    is_in_totals: bool = field(default=False, repr=False)  # an old autosave counted it as played
    era: int | None = field(default=None, repr=False)  # of the record in which it counts
    clock_seconds: float = field(default=0.0, repr=False)
    restarted_seconds: float = field(default=0.0, repr=False)

    @property
    def game(self) -> Game:
        """The whole game. One that has left the board is opened afresh each time."""
        if isinstance(self.source, Game):
            return self.source
        with naming_file(f"The game of {self.date:%Y-%m-%d %H:%M} UTC"):
            return game_from_json(json.loads(self.source))

    @property
    def helped(self) -> bool:
        """Whether it used a peeking hint, the light, a solution or a watched player."""
        return self.help != "none"

    @property
    def is_own_win(self) -> bool:
        return self.outcome == "won" and self.help != "moves"

    @classmethod
    def of(cls, game: Game) -> Entry:
        return cls(game.id, game, datetime.now(UTC), _shared(game.rules), game.deal)

    def updated(self, game: Game, era: int | None) -> Entry:
        """This entry, for the game as it is now. A move makes it count in the record of `era`."""
        has_moves = game.tree.size > 1
        is_listed = self.is_listed or has_moves or game.tree.root.is_annotated
        # Restart zeroes the clock, and Redo would then make a best time of any game.
        zeroed = self.clock_seconds if game.seconds < self.clock_seconds else 0
        now: dict[str, Any] = {"source": game, "is_listed": is_listed}
        now |= {"clock_seconds": game.seconds, "restarted_seconds": self.restarted_seconds + zeroed}
        finishing = game.finishing_moves() if game.move_count else ()
        wins, was_won = bool(finishing) or game.position.is_won, self.outcome == "won"
        if not self.is_final and (wins or not was_won):
            now["outcome"] = "won" if wins else "stuck" if game.status == "stuck" else "unfinished"
            now["moves"] = game.move_count + len(finishing)
            now["seconds"] = min(now["restarted_seconds"] + game.seconds, MAX_SECONDS)
            now["is_final"] = game.position.is_won
            if not was_won and (wins or now["moves"] != self.moves or not self.is_listed):
                now["date"] = max(self.date, datetime.now(UTC))
                now["era"] = era if has_moves and _is_fair_deal(game.start) else None
        return replace(self, **now)

    def with_help(self, kind: str) -> Entry:
        """Help that comes after a win leaves the win as it stands."""
        if self.outcome == "won":
            return replace(self, is_final=True) if kind != self.help else self
        return replace(self, help=max(self.help, kind, key=HELP.index))

    def joined(self, stored: Entry) -> Entry:
        """This entry, with whatever another board has stored of the same game."""
        if stored.is_final or (stored.outcome == "won" != self.outcome):
            return replace(stored, source=self.source, clock_seconds=self.clock_seconds)
        later = stored if stored.date > self.date else self
        return replace(
            self,
            help=max(self.help, stored.help, key=HELP.index),
            is_listed=self.is_listed or stored.is_listed,
            date=later.date,
            era=stored.era if later.era is None else later.era,
        )

    def stored(self, game: Game) -> Entry:
        """This entry with the game as one line of JSON: its save, and the facts under "entry"."""
        facts = {name: value for name in _FACTS if (value := getattr(self, name)) != _FACTS[name]}
        document = game_to_json(game) | {"entry": {"date": self.date.isoformat(), **facts}}
        return replace(self, source=json.dumps(document).encode())

    @classmethod
    def from_json(cls, document: Mapping[str, Any], line: bytes) -> Entry:
        """Check the facts. The moves are checked when the game is opened."""
        row, name = required(document, "entry", "A game"), required(document, "id", "A game")
        facts, date = checked(row, _FACTS), required(row, "date", '"entry"')
        if facts["outcome"] not in OUTCOMES or facts["help"] not in HELP or type(name) is not str:
            raise FileFormatError(f"The entry {quoted(row)} cannot be read.")
        try:
            date = datetime.fromisoformat(date).astimezone(UTC)
        except (TypeError, ValueError, OverflowError):
            raise FileFormatError(f"{quoted(date)} is not a date.") from None
        rules = _read_rules(required(document, "rules", "A game"))
        deal = None if document.get("deal") is None else read_deal(document["deal"])
        return cls(name, line, date, rules, deal, **facts)


# What is stored under "entry", with the defaults, which are left out.
_FACTS = {
    name: getattr(Entry, name)
    for name in Entry.__dataclass_fields__
    if name not in ("id", "source", "date", "rules", "deal")
}
_rules_read: dict[str, Rules] = {}


def _is_fair_deal(start: Position) -> bool:
    """On a real table the board advises at every move, and cannot check the cards."""
    return is_opening(start) and not is_real_table(start)


def _read_rules(fields: Any) -> Rules:
    if (text := repr(fields)) not in _rules_read:
        _rules_read[text] = _shared(Rules.from_dict(fields))
    return _rules_read[text]


@cache
def _shared(rules: Rules) -> Rules:
    """One object for equal rules, so that a long history can be sifted quickly with `is`."""
    return rules


def checked(row: object, defaults: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a row, each of the kind of its default, which stands in for one left out."""
    if not isinstance(row, dict):
        raise FileFormatError(f"A record must be a JSON object, not {quoted(row)}.")
    fields = dict(defaults)
    for name in row.keys() & fields.keys():
        value, default = row[name], fields[name]
        if type(default) in (bool, str):
            fits = isinstance(value, type(default))
        else:
            kinds = (int, float) if name.endswith("seconds") else (int,)
            fits = value is default is None or (type(value) in kinds and 0 <= value <= MAX_SECONDS)
        if not fits:
            raise FileFormatError(f'"{name}" in a record cannot be {quoted(value)}.')
        fields[name] = value
    return fields
