"""Reading JSON, and writing files so that a failure loses nothing."""

import glob
import json
import os
import secrets
import shutil
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from ..engine import CanfieldError, FileFormatError, StorageError
from ..engine.limits import MAX_FILE_BYTES
from ..engine.wording.phrases import quoted

PathLike = str | os.PathLike[str]

_STALE_SECONDS = 60
_PAUSES_FOR_A_HELD_FILE = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.4, 0.8)


class MissingFileError(StorageError, FileNotFoundError):
    """A file that is not there. `except FileNotFoundError` catches it too."""


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in str(path):
        raise CanfieldError(f"Expected the path of a file, not {quoted(path)}.")
    return Path(os.path.expanduser(path))


@contextmanager
def storage_errors(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except StorageError:
        raise
    except OSError as error:
        kind = MissingFileError if isinstance(error, FileNotFoundError) else StorageError
        raise kind(f"Cannot {action} {path}: {error.strerror or error}.") from error


@contextmanager
def naming_file(path: PathLike) -> Iterator[None]:
    """Put the file's name on errors about what it holds."""
    try:
        yield
    except StorageError:
        raise
    except CanfieldError as error:
        raise FileFormatError(f"{path}: {error}") from None


def read_bytes(path: Path) -> bytes:
    """As much of a file as may be read, and one byte more where it is over the limit."""
    with storage_errors("read", path), path.open("rb") as stream:
        return stream.read(MAX_FILE_BYTES + 1)


def read_json(path: PathLike) -> dict[str, Any]:
    file = as_path(path)
    with naming_file(file):
        return parse_json(read_bytes(file))


def parse_json(content: bytes) -> dict[str, Any]:
    if len(content) > MAX_FILE_BYTES:
        raise FileFormatError(f"The file is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    try:
        # Web pages and word processors indent with no-break spaces, which JSON does not allow.
        text = content.decode(json.detect_encoding(content)).replace("\xa0", " ")
        if not text.strip():
            raise FileFormatError("The file is empty.")
        document = json.loads(text.lstrip("\ufeff"), object_pairs_hook=_without_repeats)
    except FileFormatError:
        raise
    except (ValueError, RecursionError) as error:
        raise FileFormatError(f"This is not valid JSON: {error}") from None
    if not isinstance(document, dict):
        raise FileFormatError(f"Expected a JSON object, not {quoted(document)}.")
    return document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise FileFormatError(f"The key {quoted(key)} appears twice.")
    return fields


def required(fields: object, key: str, where: str) -> Any:
    if not isinstance(fields, Mapping):
        raise FileFormatError(f"{where} must be a JSON object, not {quoted(fields)}.")
    if key not in fields:
        raise FileFormatError(f'{where} has no "{key}".')
    return fields[key]


def listed_in(fields: Mapping[str, Any], key: str) -> list[Any]:
    """The list under a key that may be left out."""
    rows = fields.get(key, [])
    if not isinstance(rows, list):
        raise FileFormatError(f'"{key}" must be a list, not {quoted(rows)}.')
    return rows


def check_format(document: Mapping[str, Any], name: str, newest: int, what: str) -> None:
    """Refuse another kind of file, or a version that this release does not know."""
    if document.get("format") != name:
        raise FileFormatError(f'This is not {what}: it lacks "format": "{name}".')
    version = required(document, "version", "The file")
    if type(version) is not int or version < 1:
        raise FileFormatError(f"The version must be an integer from 1, not {quoted(version)}.")
    if version > newest:
        raise FileFormatError(
            f"The file has format version {version}, from a newer canfield-widget than this one, "
            f"which reads up to version {newest}. Upgrade to open it."
        )


def json_bytes(document: Mapping[str, Any]) -> bytes:
    content = (json.dumps(document, indent=2, allow_nan=False) + "\n").encode()
    if len(content) > MAX_FILE_BYTES:
        raise StorageError(f"The file would be over the limit of {MAX_FILE_BYTES:,} bytes.")
    return content


def write_json(path: PathLike, document: Mapping[str, Any]) -> None:
    write_atomically(path, json_bytes(document))


def write_atomically(path: PathLike, content: str | bytes) -> None:
    """Write beside the file and rename, so that it always has the old content or the new."""
    named = as_path(path)
    with storage_errors("write", named):
        file = Path(os.path.realpath(named))  # a link stays a link
        if file.exists() and not file.is_file():
            raise StorageError(f"Cannot write {named}: it is not an ordinary file.")
        # Renaming over a file needs no permission to write it, so the system would not refuse.
        if file.exists() and not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK)):
            raise StorageError(f"Cannot write {named}: it is read-only.")
        draft = file.with_name(f".{file.name[:100]}.{secrets.token_hex(4)}.tmp")
        try:
            with draft.open("xb") as stream:
                stream.write(content.encode() if isinstance(content, str) else content)
                stream.flush()
                os.fsync(stream.fileno())
            with suppress(OSError):
                shutil.copymode(file, draft)
            _replace(draft, file)
        finally:
            with suppress(OSError):
                draft.unlink()


def _replace(draft: Path, file: Path) -> None:
    """Windows refuses while either file is open, as in a virus scanner, so wait for a moment."""
    for pause in _PAUSES_FOR_A_HELD_FILE:
        with suppress(PermissionError):
            return os.replace(draft, file)
        time.sleep(pause)
    return os.replace(draft, file)


@contextmanager
def locked(path: Path, patience: float) -> Iterator[None]:
    """Keep other users of `path` out, by a lock file beside it. A `patience` of -1 has no end."""
    file = path.resolve()
    with ExitStack() as stack:
        # A browser has one thread, and the lock would make a missing folder.
        if sys.platform != "emscripten" and file.parent.is_dir():
            from filelock import FileLock, Timeout

            try:
                lock = FileLock(file.parent / f".{file.name}.lock")
                stack.enter_context(lock.acquire(patience, 0.002 if patience > 0 else 0.1))
            except Timeout:
                raise StorageError(f"Another run or program is using {path}.") from None
            except (OSError, NotImplementedError):
                pass  # a folder that is read-only, or a drive with no locks, can still be used
        yield


def remove_stale_drafts(file: Path) -> None:
    """Clear up after `write_atomically` calls whose process was killed."""
    with suppress(OSError):
        for draft in file.parent.glob(f".{glob.escape(file.name[:100])}.{'[0-9a-f]' * 8}.tmp"):
            if time.time() - draft.stat().st_mtime > _STALE_SECONDS:
                draft.unlink()
