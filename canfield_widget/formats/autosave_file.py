"""One autosave file, which never writes over what it did not put there or read."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from ..engine import FileFormatError
from .files import MissingFileError, read_json, storage_errors, write_json

Document = dict[str, Any]


class AutosaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._known: Document | None = None
        self._known_stamp: tuple[int, ...] | None = None

    def read(self) -> Document | None:
        """What the file holds, or None where there is no file yet."""
        try:
            document = read_json(self.path)
        except MissingFileError:
            return None
        self._known, self._known_stamp = document, None
        return document

    def write(self, document: Document) -> bool:
        """Write, unless someone else's game is there now. Returns whether it wrote."""
        with storage_errors("write", self.path), _locked(self.path.parent):
            if self._is_foreign(document):
                return False
            write_json(self.path, document)
            self._known, self._known_stamp = document, self._stamp()
        return True

    def set_aside(self, reason: str) -> Path:
        """Rename the file out of the way, and return its new path."""
        with storage_errors("set aside", self.path), _locked(self.path.parent):
            return self.path.rename(self.free_path(reason))

    def free_path(self, reason: str) -> Path:
        stem, suffix = self.path.stem, self.path.suffix
        paths = (self.path.with_name(f"{stem}.{reason}-{number}{suffix}") for number in count(1))
        return next(path for path in paths if not os.path.lexists(path))

    def _stamp(self) -> tuple[int, ...]:
        status = self.path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size

    def _is_foreign(self, document: Document) -> bool:
        try:
            if self._stamp() == self._known_stamp:
                return False
            found = _essence(read_json(self.path))
        except FileNotFoundError:
            return False
        except FileFormatError:
            return True
        return found not in [_essence(ours) for ours in (document, self._known) if ours]


def _essence(document: Document) -> list[object]:
    """What would be lost by writing over it. A board that only opens the file changes none."""
    record = document.get("record")
    earlier = record.get("earlier_games") if isinstance(record, dict) else None
    return [*(document.get(key) for key in ("rules", "start", "moves", "redo")), earlier or []]


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keep two processes from both looking and then both writing, where the system can."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            with suppress(ImportError, OSError):
                import fcntl

                handle = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield
