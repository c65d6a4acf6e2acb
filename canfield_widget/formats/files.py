"""Reading JSON as editors save it, and writing files so that a failure loses nothing."""

import json
import os
import re
import secrets
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..engine import CanfieldError, FileFormatError, StorageError
from ..engine.limits import MAX_FILE_BYTES, MAX_NESTING
from ..engine.wording.phrases import quoted

PathLike = str | os.PathLike[str]

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|[\[\]{}]', re.DOTALL)


class MissingFileError(StorageError, FileNotFoundError):
    """So that `except FileNotFoundError` works as people expect."""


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


def read_json(path: PathLike) -> dict[str, Any]:
    file = as_path(path)
    with storage_errors("read", file), file.open("rb") as stream:
        content = stream.read(MAX_FILE_BYTES + 1)
    with naming_file(file):
        return parse_json(content)


def parse_json(content: bytes) -> dict[str, Any]:
    """A JSON object in UTF-8, -16 or -32, with or without a byte order mark."""
    if len(content) > MAX_FILE_BYTES:
        raise FileFormatError(f"The file is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise FileFormatError(f"Byte {error.start + 1} is not UTF-8 or UTF-16 text.") from None
    # Web pages and word processors indent with no-break spaces.
    text = text.lstrip("\ufeff").replace("\xa0", " ")
    if not text.strip():
        raise FileFormatError("The file is empty.")
    _check_nesting(text)
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats, parse_int=_short_int)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FileFormatError(f"This is not valid JSON: {error.msg} ({place}).") from None
    if not isinstance(document, dict):
        raise FileFormatError(f"Expected a JSON object, not {quoted(document)}.")
    return document


def _check_nesting(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_NESTING:
            raise FileFormatError(f"The JSON is nested deeper than the limit of {MAX_NESTING}.")
        if depth <= 0:
            return


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise FileFormatError(f"The key {quoted(key)} appears twice.")
    return fields


def _short_int(digits: str) -> int:
    if len(digits) > 100:
        raise FileFormatError(f"A number has {len(digits):,} digits; the limit is 100.")
    return int(digits)


def required(fields: object, key: str, where: str) -> Any:
    if not isinstance(fields, Mapping):
        raise FileFormatError(f"{where} must be a JSON object, not {quoted(fields)}.")
    if key not in fields:
        raise FileFormatError(f'{where} has no "{key}".')
    return fields[key]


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


def write_json(path: PathLike, document: Mapping[str, Any]) -> None:
    write_atomically(path, json.dumps(document, indent=2, allow_nan=False) + "\n")


def write_atomically(path: PathLike, text: str) -> None:
    """Write beside the file and rename, so that it is always the old text or the new."""
    named = as_path(path)
    with storage_errors("write", named):
        file = Path(os.path.realpath(named))  # a link stays a link
        if file.exists() and not file.is_file():
            raise StorageError(f"Cannot write {named}: it is not an ordinary file.")
        draft = file.with_name(f".{file.name[:100]}.{secrets.token_hex(4)}.tmp")
        try:
            with draft.open("xb") as stream:
                stream.write(text.encode())
                stream.flush()
                os.fsync(stream.fileno())
            with suppress(OSError):
                shutil.copymode(file, draft)
            os.replace(draft, file)
        finally:
            draft.unlink(missing_ok=True)
