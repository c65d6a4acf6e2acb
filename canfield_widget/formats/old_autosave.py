"""Reading an autosave of version 1 or 2, and the `earlier` files that it left beside it."""

import glob
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path
from typing import Any

from ..engine import CanfieldError, Game, Rules
from .entry import Entry, checked
from .files import listed_in, read_json, required
from .record import Record, Tally
from .saves import game_from_json

# How far one game had got. `cards` is a digest of its start, and `erased` marks a reset record.
_ATTEMPT: dict[str, Any] = {"cards": "", "win_seconds": None, "win_moves": None}
_ATTEMPT |= dict.fromkeys(("started", "finished", "helped", "erased"), False)
_ATTEMPT |= dict.fromkeys(("clock_seconds", "restarted_seconds"), 0.0)


def old_games(document: Mapping[str, Any], path: Path) -> tuple[list[Entry], dict[Rules, Record]]:
    """The games, with the one played last at the end, and each record without those games."""
    saves = [*listed_in(document, "other_games"), document]
    for save in saves:
        required(save, "format", "A game")
    record = document.get("record", {"earlier_games": []})
    required(record, "earlier_games", '"record"')
    rows = {
        Rules.from_dict(required(row, "rules", "A record")): row
        for row in listed_in(record, "earlier_games")
    }
    attempts = {
        rules: [checked(each, _ATTEMPT) for each in listed_in(row, "recent")]
        for rules, row in rows.items()
    }
    entries, date = [], _written_at(path)
    for game in map(game_from_json, saves):
        entry = replace(Entry.of(game).updated(game, era=0), date=date)
        recent = attempts.get(game.rules)
        if recent and recent[-1]["cards"] == _digest(game):
            entry = _with_attempt(entry, recent.pop())
        elif "this_game" in record:  # version 1
            entry = _with_attempt(entry, checked(record["this_game"], _ATTEMPT))
        entries.append(entry)
    totals = {}
    for rules, row in rows.items():
        gone = [_with_attempt(Entry("", b"", date, rules), each) for each in attempts[rules]]
        older = Tally(Record(**checked(row, vars(Record()))))
        summed = older.plus([*filter(older.counts, gone)]).record
        totals[rules] = replace(summed, average_seconds=None, average_moves=None)
    return entries, totals


def earlier_games(path: Path, later: list[Entry]) -> Iterator[Entry]:
    """The games in `game.earlier-1.json` and so on, but for any that a later one holds whole."""
    pattern = f"{glob.escape(path.stem)}.earlier-[0-9]*{glob.escape(path.suffix)}"
    for file in sorted(path.parent.glob(pattern), key=lambda file: (len(file.name), file.name)):
        with suppress(CanfieldError):  # such a file stays as it is
            game = game_from_json(read_json(file))
            if not any(_holds(entry.game, game) for entry in later):
                date = min([_written_at(file), *(entry.date for entry in later)])
                # The totals have it already. Only a win that is still to come adds to them.
                entry = Entry.of(game).updated(game, era=None)
                yield replace(entry, date=date, is_in_totals=True)


def _with_attempt(entry: Entry, attempt: Mapping[str, Any]) -> Entry:
    entry = replace(
        entry,
        era=0 if attempt["started"] and not attempt["erased"] else None,
        help="moves" if attempt["helped"] else "none",
        seconds=entry.seconds + attempt["restarted_seconds"],
        restarted_seconds=attempt["restarted_seconds"],
    )
    if attempt["win_moves"] is None:
        return entry
    won = {"outcome": "won", "moves": attempt["win_moves"], "seconds": attempt["win_seconds"] or 0}
    return replace(entry, **won, help="none", is_final=attempt["finished"] or attempt["helped"])


def _holds(game: Game, part: Game) -> bool:
    if game.start != part.start:
        return False
    both = game.copy()
    both.merge(part)
    return both.to_text() == game.to_text()


def _digest(game: Game) -> str:
    return blake2b(str(game.start).partition("\n")[2].encode(), digest_size=6).hexdigest()


def _written_at(path: Path) -> datetime:
    return min(datetime.fromtimestamp(path.stat().st_mtime, UTC), datetime.now(UTC))
