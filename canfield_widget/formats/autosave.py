"""A history on disk. Each move rewrites one small file, and a game that leaves it is appended
to another.

Every write first reads what is new in both, under a lock, so none undoes another board's work.
"""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

from ..engine import CanfieldError, FileFormatError, Game, Rules, StorageError
from ..engine.wording.phrases import counted, quoted
from .entry import Entry, checked
from .files import (
    MissingFileError,
    PathLike,
    as_path,
    json_bytes,
    locked,
    parse_json,
    read_bytes,
    remove_stale_drafts,
    required,
    storage_errors,
    write_atomically,
    write_json,
)
from .history import Archive
from .old_autosave import earlier_games, old_games
from .record import Record, Tally
from .saves import FORMAT, game_from_json, game_to_json

# A file cut off within this many bytes has not yet said what it is.
_HEADER_BYTES = 40
# Ends a line that a crash tore. Its game was still in the other file, so nothing was lost.
_TORN = b" (cut short)"
LOCK_SECONDS = 3.0


class NotAnAutosaveError(FileFormatError):
    """The file is something else of the user's, and must be left alone."""


class Autosave(Archive):
    """One board's use of the files.

    Attributes:
        settings: The player's options, as last read or written.
        notice: What was found wrong with the files, or None.
    """

    def __init__(self, path: PathLike) -> None:
        super().__init__()
        self.path = as_path(path).absolute()
        self.settings: dict[str, Any] = {}
        self.notice: str | None = None
        real = Path(os.path.realpath(self.path))  # so that a link shares its target's history
        self._history_path = real.with_name(f"{real.name.removesuffix('.json')}.history.jsonl")
        self._changed_settings: dict[str, Any] = {}
        self._content: bytes | None = None  # of the autosave, as last read or written
        self._history_read = 0, 0  # the history file's inode, and how much of it has been read
        self._unfiled: dict[str | Rules, bytes] = {}  # the lines that the history file lacks
        remove_stale_drafts(real)
        try:
            _document(self.path)
        except NotAnAutosaveError:  # before a lock file is left beside it
            raise
        except CanfieldError:  # reading deals with damage, and the first write reports the rest
            pass
        with suppress(StorageError):
            self.read()

    def change_settings(self, changes: Mapping[str, Any]) -> None:
        self._changed_settings |= changes

    def read(self) -> None:
        """Take in what other boards have stored."""
        with locked(self.path, LOCK_SECONDS):
            self._read()

    def write(self, patience: float = LOCK_SECONDS) -> None:
        """After a failure everything is still held, for the next try."""
        with locked(self.path, patience):
            self._read()
            super().write()

    def reset_record(self, rules: Rules) -> None:
        with locked(self.path, LOCK_SECONDS):
            self._read()
            super().write()
            self._append([_totals_line(rules, Tally(era=self.start_of(rules).era + 1))])

    # Reading

    def _read(self) -> None:
        """If the autosave is gone or damaged, what was last read stands in for it."""
        content = _content_of(self.path)
        self._read_history()
        if content == self._content:
            return
        try:
            self._take_autosave(_document(self.path))
        except (NotAnAutosaveError, StorageError):
            raise
        except CanfieldError as damage:  # such as bad JSON, bad rules or an illegal move
            self.notice = (
                f"The autosave {self.path.name} could not be opened. {damage} "
                f"It is kept as {_keep_damaged(self.path).name}."
            )
            self._take_autosave({})
        self._content = content

    def _take_autosave(self, document: dict[str, Any]) -> None:
        settings = document.pop("settings", self.settings)
        if not isinstance(settings, dict):
            raise FileFormatError(f'"settings" must be a JSON object, not {quoted(settings)}.')
        if "entry" in document:
            entry = Entry.from_json(document, b"").stored(game_from_json(document))
            filed = None if entry.id in self._unfiled else self.stored.get(entry.id)
            if not filed or filed.date <= entry.date:  # and not a backup that has been put back
                self._put(entry)
            self.last = entry.id
        else:
            self._take_old_games(document)
        self.settings = settings

    def _take_old_games(self, document: dict[str, Any]) -> None:
        """An old game's id never varies, so a crash half way cannot bring one in twice."""
        entries, totals = old_games(document, self.path) if document else ([], {})
        for rules, record in totals.items():
            if rules not in self.totals:
                self._set_totals(rules, Tally(record))
                self._unfiled[rules] = _totals_line(rules, Tally(record))
        earlier = [*earlier_games(self.path, entries)] if document or not self.stored else []
        for entry in earlier + entries:
            game, known = entry.game, self.stored.get(entry.id)
            if known:
                with suppress(CanfieldError):
                    game.merge(known.game)
            self._put((known or entry).stored(game))
        self.last = entries[-1].id if entries else self.last

    def _read_history(self) -> None:
        with (
            storage_errors("read", self._history_path),
            suppress(FileNotFoundError),
            self._history_path.open("rb") as stream,
        ):
            status, (inode, done) = os.fstat(stream.fileno()), self._history_read
            stream.seek(done if inode == status.st_ino and done <= status.st_size else 0)
            damaged = 0
            for line in stream.read().splitlines(keepends=True):
                try:
                    self._take_line(line.strip())
                except (ValueError, RecursionError, CanfieldError):
                    damaged += line[-1:] in b"\r\n" and not line.rstrip().endswith(_TORN)
            self._history_read = status.st_ino, stream.tell()
            if damaged:
                self.notice = (
                    f"{counted(damaged, 'line')} of {self._history_path.name} could not be read. "
                    "The rest of your games are here."
                )

    def _take_line(self, line: bytes) -> None:
        if not line:
            return
        document = json.loads(line)
        if isinstance(document, dict) and "totals" in document:
            rules = Rules.from_dict(required(document, "rules", "A record"))
            record = Record(**checked(document["totals"], vars(Record())))
            self._set_totals(rules, Tally(record, checked(document, {"era": 0})["era"]))
            self._unfiled.pop(rules, None)
        else:
            entry = Entry.from_json(document, line)
            super()._put(entry)
            self._unfiled.pop(entry.id, None)

    # Writing

    def _put(self, entry: Entry) -> None:
        known = self.stored.get(entry.id)
        if (entry.is_listed or entry.helped) and not (known and known.source == entry.source):
            assert isinstance(entry.source, bytes)
            self._unfiled[entry.id] = entry.source
        super()._put(entry)

    def _flush(self) -> None:
        """A game is in the history file before it leaves the autosave."""
        if lines := [line for key, line in self._unfiled.items() if key != self.last]:
            self._append(lines)
        source = self.stored[self.last or ""].source
        assert isinstance(source, bytes)
        settings = self.settings | self._changed_settings
        content = json_bytes(json.loads(source) | {"settings": settings})
        if content != self._content:
            write_atomically(self.path, content)
        self._content, self.settings, self._changed_settings = content, settings, {}

    def _append(self, lines: list[bytes]) -> None:
        with storage_errors("write", self._history_path), self._history_path.open("a+b") as stream:
            stream.write(_end_for_last_line(stream) + b"\n".join(lines) + b"\n")
            stream.flush()
            os.fsync(stream.fileno())
        self._read_history()


def write_save(game: Game, path: PathLike, extra: Mapping[str, Any] | None = None) -> None:
    """Save a game. Where the file is an autosave, all else that it holds is kept."""
    file, document = as_path(path), {}
    try:
        document = _document(file) if file.is_file() else {}
    except (NotAnAutosaveError, StorageError):
        pass
    except FileFormatError:  # it may have been an autosave, with games that are nowhere else
        _keep_damaged(file)
    if not document.keys() & {"entry", "record"}:
        write_json(path, {**game_to_json(game), **(extra or {})})
    elif extra:
        raise StorageError(f"Cannot write {path}: it is an autosave. Name another file.")
    else:
        with game.lock:
            autosave = Autosave(file)
            autosave.note(game_from_json(game_to_json(game)))  # a merge must not change `game`
            autosave.write()


def _content_of(path: Path) -> bytes:
    try:
        return read_bytes(path)
    except MissingFileError:
        return b""


def _document(path: Path) -> dict[str, Any]:
    """What a save or an autosave holds. It is empty where there is none yet."""
    content = _content_of(path)
    if not content.strip():
        return {}
    try:
        document = parse_json(content)
    except FileFormatError:
        text = content.translate(None, b"\0\xef\xbb\xbf\xfe\xff").strip()
        is_cut_short = len(text) < _HEADER_BYTES and text[:1] in b"{"
        if is_cut_short or (text[:1] == b"{" and f'"{FORMAT}"'.encode() in text[:100]):
            raise
        document = {}
    if document.get("format") != FORMAT or "solution" in document:
        what = "a saved solution, not" if "solution" in document else "not"
        raise NotAnAutosaveError(
            f"{path} is {what} an autosave, so it is left alone. Name another file."
        )
    return document


def _keep_damaged(path: Path) -> Path:
    """Copy the file to a free name, so that it can be written over."""
    content = read_bytes(path)
    names = (path.with_name(f"{path.stem}.damaged-{number}{path.suffix}") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name) or _content_of(name) == content)
    write_atomically(copy, content)
    return copy


def _totals_line(rules: Rules, tally: Tally) -> bytes:
    totals = {name: value for name, value in vars(tally.record).items() if value}
    return json.dumps({"rules": rules.to_dict(), "era": tally.era, "totals": totals}).encode()


def _end_for_last_line(stream: BinaryIO) -> bytes:
    """What the file needs before another line can be added."""
    stream.seek(max(stream.seek(0, os.SEEK_END) - 1, 0))
    if stream.read(1) in (b"", b"\n"):
        return b""
    stream.seek(0)
    try:
        json.loads(stream.read().splitlines()[-1])
    except (ValueError, RecursionError):
        return _TORN + b"\n"
    return b"\n"  # an editor dropped it
