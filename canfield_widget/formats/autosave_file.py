"""The autosave's file. Every change reads it, changes what it holds and writes it, under a lock.

So no board relies on what it remembers of the file, and none writes over another's work.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from ..engine import CanfieldError, FileFormatError, Game, StorageError
from ..engine.game_access import take_in
from .files import (
    MissingFileError,
    PathLike,
    as_path,
    json_bytes,
    parse_json,
    read_bytes,
    read_json,
    storage_errors,
    write_atomically,
    write_json,
)
from .record import has_work
from .saves import FORMAT, game_from_json, game_to_json
from .shelf import Save, Shelf

# A file cut off within this many bytes has not yet said what it is.
_HEADER_BYTES = 40


class NotAnAutosaveError(FileFormatError):
    """The file is something else of the user's, and must be left alone."""


class AutosaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()  # taken after a game's lock, never before
        # Only a cache: checking every game takes longer than comparing the bytes.
        self._parsed: tuple[bytes, Shelf] | None = None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other threads out, and other processes where the system can."""
        with self._lock, ExitStack() as stack:
            if sys.platform not in ("win32", "emscripten"):
                import fcntl

                with suppress(OSError):
                    handle = os.open(self.path.parent, os.O_RDONLY)
                    stack.callback(os.close, handle)
                    fcntl.flock(handle, fcntl.LOCK_EX)
            yield

    def read(self) -> Shelf | None:
        """What the file holds, or None where there is nothing yet."""
        try:
            content = read_bytes(self.path)
        except MissingFileError:
            return None
        if not content.strip():
            return None
        if not self._parsed or self._parsed[0] != content:
            document = self._own_document(content)
            try:
                self._parsed = content, Shelf.from_json(document)
            except CanfieldError as damage:  # such as bad rules or an illegal move
                raise FileFormatError(str(damage)) from None
        return self._parsed[1]

    def write(self, shelf: Shelf) -> None:
        content = json_bytes(shelf.to_json())
        if not self._parsed or self._parsed[0] != content or not self.path.exists():
            write_atomically(self.path, content)
            self._parsed = content, shelf

    def keep_damaged(self) -> Path:
        """Copy the file to a free name, so that it can be written over."""
        content = read_bytes(self.path)
        for path in self._side_paths("damaged"):
            if not os.path.lexists(path) or read_bytes(path) == content:
                write_atomically(path, content)
                return path
        raise AssertionError("There is always a free name.")

    def keep_displaced(self, save: Save) -> Path | None:
        """Give a file of its own to a game that is losing its place, if there is work in it."""
        game = game_from_json(save)
        if not has_work(game):
            return None
        path = next(path for path in self._side_paths("earlier") if _has_room_for(path, game))
        write_json(path, game_to_json(game))
        return path

    def _side_paths(self, reason: str) -> Iterator[Path]:
        stem, suffix = self.path.stem, self.path.suffix
        return (self.path.with_name(f"{stem}.{reason}-{number}{suffix}") for number in count(1))

    def _own_document(self, content: bytes) -> dict[str, Any]:
        try:
            document = parse_json(content)
        except FileFormatError:
            text = content.translate(None, b"\0\xef\xbb\xbf\xfe\xff").strip()
            is_cut_short = len(text) < _HEADER_BYTES and text[:1] in b"{"
            if is_cut_short or (text[:1] == b"{" and f'"{FORMAT}"'.encode() in text[:100]):
                raise
            document = {}
        if document.get("format") != FORMAT or "solution" in document:
            what = (
                "is a saved solution, not an autosave"
                if "solution" in document
                else "is not an autosave"
            )
            raise NotAnAutosaveError(f"{self.path} {what}, so it is left alone. Name another file.")
        return document


@lru_cache(maxsize=16)
def _shared_file(path: Path) -> AutosaveFile:
    return AutosaveFile(path)


def autosave_file(path: PathLike) -> AutosaveFile:
    """The one object for a path, so that all the boards on that file share its lock and cache."""
    return _shared_file(as_path(path).absolute())


def _has_room_for(path: Path, game: Game) -> bool:
    """Whether the path is free, or has a plain save of the same cards, whose lines `game` takes."""
    if not os.path.lexists(path):
        return True
    with suppress(CanfieldError):
        document = read_json(path)
        earlier = game_from_json(document)
        if earlier.start == game.start and not document.keys() & {"record", "solution"}:
            take_in(game, earlier)
            return True
    return False


def write_save(game: Game, path: PathLike, extra: Mapping[str, Any] | None = None) -> None:
    """Save a game. Where the file is an autosave, all else that it holds is kept."""
    file = autosave_file(path)
    game = game.copy()
    with storage_errors("write", file.path), file.locked():
        if not _holds_a_record(file.path):
            write_json(path, {**game_to_json(game), **(extra or {})})
            return
        if extra:
            raise StorageError(f"Cannot write {path}: it is an autosave. Name another file.")
        shelf = file.read() or Shelf()
        attempt, current = shelf.ledger(game.rules).attempt_at(game), shelf.current(game.rules)
        if current and current.id == attempt.id:
            take_in(game, game_from_json(shelf.games[game.rules]))
        elif current:
            file.keep_displaced(shelf.games[game.rules])
        file.write(shelf.with_game(game.rules, game_to_json(game), attempt.updated(game)))


def _holds_a_record(path: Path) -> bool:
    with suppress(CanfieldError):
        document = read_json(path) if path.is_file() else {}
        return document.get("format") == FORMAT and "record" in document
    return False
