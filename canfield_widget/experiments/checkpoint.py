"""The file that lets a long run resume, which docs/files.md describes."""

import json
import os
import warnings
from collections.abc import Sequence
from typing import Any

from ..engine import FileFormatError, Rules
from ..formats.files import (
    PathLike,
    as_path,
    check_format,
    naming_file,
    parse_json,
    required,
    storage_errors,
    write_atomically,
)
from .rows import OUTCOMES, Row, Rows

_FORMAT = "canfield-widget-checkpoint"
_VERSION = 1
_LONGEST_LINE = 16_000_000


class Checkpoint:
    """A header line, then a line for each batch. Lines are only ever added."""

    def __init__(self, path: PathLike, rules: Rules, settings: dict[str, Any]) -> None:
        self._path = as_path(path)
        self._rules, self._settings = rules, settings
        self._encoding = "utf-8"

    def resume(self, deals: Sequence[int], rows: Rows) -> None:
        """Add what the file holds to `rows`, or start the file."""
        with storage_errors("read", self._path), naming_file(self._path):
            if not self._path.exists() or not self._path.stat().st_size:
                header = {"format": _FORMAT, "version": _VERSION, "rules": self._rules.to_dict()}
                write_atomically(self._path, json.dumps(header | self._settings) + "\n")
                return
            self._encoding = self._detect_encoding()
            with self._path.open(encoding=self._encoding, errors="replace") as stream:
                lines = iter(lambda: stream.readline(_LONGEST_LINE), "")
                filled = (line.encode() for line in lines if line.strip("\ufeff \t\n"))
                self._check_header(parse_json(next(filled, b"")))
                is_damaged = False
                for line in filled:
                    if len(rows) < len(deals):
                        batch = _read_batch(line, deals, len(rows))
                        is_damaged = not batch  # until a later line makes it good
                        rows.extend(batch)
        if is_damaged:
            message = f"{self._path} is damaged after {len(rows):,} deals. The rest are run again."
            warnings.warn(message, RuntimeWarning, stacklevel=4)

    def add(self, first: int, deals: Sequence[int], rows: Sequence[Row]) -> None:
        table = [
            [deal, *row._replace(seconds=round(row.seconds, 6))[:5], f"{row.choices:x}", row.fault]
            for deal, row in zip(deals, rows, strict=True)
        ]
        line = json.dumps({"first": first, "rows": table}, separators=(",", ":"))
        with storage_errors("write", self._path), self._path.open("ab") as stream:
            # The first line break ends any line that a crash cut short.
            stream.write(f"\n{line}".encode(self._encoding))
            stream.flush()
            os.fsync(stream.fileno())

    def _detect_encoding(self) -> str:
        """With its byte order spelt out, so that added lines match."""
        with self._path.open("rb") as stream:
            start = stream.read(4)
        encoding = json.detect_encoding(start).removesuffix("-sig")
        if encoding in ("utf-16", "utf-32"):
            return encoding + ("-le" if start[0] == 0xFF else "-be")
        return encoding

    def _check_header(self, header: dict[str, Any]) -> None:
        check_format(header, _FORMAT, _VERSION, "a checkpoint")
        found = header | {"rules": Rules.from_dict(required(header, "rules", "The checkpoint"))}
        for key, wanted in ({"rules": self._rules} | self._settings).items():
            if found.get(key) != wanted:
                difference = (
                    "the player's code has changed, or its settings have"
                    if key == "source"
                    else f"it has {key} {found.get(key)}, not {wanted}"
                )
                raise FileFormatError(
                    f"This checkpoint is from another run: {difference}. Name a new file."
                )


def _read_batch(line: bytes, deals: Sequence[int], done: int) -> list[Row]:
    """The rows that come next. A damaged line gives none, so its deals are run again."""
    try:
        batch = parse_json(line)
        if batch["first"] != done:
            return []
        table = {index: _read_row(*fields) for index, fields in enumerate(batch["rows"], done)}
    except (KeyError, TypeError, ValueError):
        return []
    for index, (deal, _) in table.items():
        if index < len(deals) and deal != deals[index]:
            raise FileFormatError(
                f"This checkpoint is from another run: it has deal {deal} where this run has "
                f"{deals[index]}. Name a new file."
            )
    return [row for index, (_, row) in table.items() if index < len(deals)]


def _read_row(
    deal: int,
    outcome: str,
    moves: int,
    home: int,
    nodes: int,
    seconds: float,
    choices: str,
    fault: str,
) -> tuple[int, Row]:
    row = Row(outcome, moves, home, nodes, seconds, int(choices, 16), fault)
    counts = ((deal, 10**99), (moves, 2**32), (home, 256), (nodes, 2**64))
    if not (
        all(type(count) is int and 0 <= count < limit for count, limit in counts)
        and outcome in OUTCOMES
        and 0 <= seconds < 1e9
        and row.choices >= 0
        and isinstance(fault, str)
    ):
        raise ValueError("damaged row")
    return deal, row
