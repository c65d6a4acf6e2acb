"""The file that lets a long run resume, which docs/files.md describes."""

import json
import os
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Any

from ..engine import FileFormatError, Position, Rules
from ..engine.limits import MAX_FILE_BYTES
from ..formats.files import (
    PathLike,
    as_path,
    check_format,
    parse_json,
    required,
    storage_errors,
    write_atomically,
)
from ..solver import SOLVER_VERSION
from .deals import Deal, deal_name
from .fingerprint import Fingerprint
from .rows import OUTCOMES, Row, Rows

_FORMAT = "canfield-widget-checkpoint"
_VERSION = 2


class Checkpoint:
    """A header line, then a line for each batch of deals. Lines are only ever added.

    Attributes:
        header: The file's first line.
        fingerprints: The player's, from before and after each run that wrote to the file.
        outdated: The indexes of the deals that an older solver left undecided.
        is_damaged: Whether the rows stop at a damaged line.
    """

    def __init__(self, path: PathLike, deals: Sequence[Deal]) -> None:
        self.path = as_path(path).absolute()  # a player may change the working directory
        self._deals = deals
        self._encoding = "utf-8"
        self.header: dict[str, Any] = {}
        self.fingerprints: list[Fingerprint] = []
        self.outdated: set[int] = set()
        self.is_damaged = False

    def read(self, rules: Rules, settings: dict[str, Any]) -> Rows:
        """The rows that the file holds. It is started if there is none, and otherwise unchanged."""
        rows = Rows()
        with storage_errors("read", self.path):
            if not self.path.exists() or not self.path.stat().st_size:
                header = {"format": _FORMAT, "version": _VERSION, "rules": rules.to_dict()}
                write_atomically(self.path, json.dumps(header | settings) + "\n")
            with closing(self._lines()) as lines:
                self.header = parse_json(next(lines, "").encode())
                self._check_header({"rules": rules} | settings)
                for line in lines:
                    self._read_line(line, rows)
        self.is_damaged &= len(rows) < len(self._deals)
        return rows

    def add_rows(self, first: int, rows: Sequence[Row]) -> None:
        deals = map(_stored, self._deals[first : first + len(rows)])
        table = [
            [deal, *row._replace(seconds=round(row.seconds, 6))[:5], f"{row.choices:x}", row.fault]
            for deal, row in zip(deals, rows, strict=True)
        ]
        self._add_line({"first": first, "solver": SOLVER_VERSION, "rows": table})

    def add_fingerprint(self, fingerprint: Fingerprint) -> None:
        if fingerprint not in self.fingerprints:
            self._add_line({"fingerprint": fingerprint})
            self.fingerprints.append(fingerprint)

    def _add_line(self, fields: dict[str, Any]) -> None:
        if self._encoding != "utf-8":  # as an editor saved it
            write_atomically(self.path, "".join(self._lines()))
            self._encoding = "utf-8"
        with storage_errors("write", self.path), self.path.open("ab") as stream:
            # The line break comes first, to end any line that a crash cut short.
            stream.write(b"\n" + json.dumps(fields, separators=(",", ":")).encode())
            stream.flush()
            os.fsync(stream.fileno())

    def _lines(self) -> Generator[str, None, None]:
        with self.path.open("rb") as start:
            self._encoding = json.detect_encoding(start.read(4))
        with self.path.open(encoding=self._encoding, errors="replace") as stream:
            yield from filter(str.strip, iter(lambda: stream.readline(MAX_FILE_BYTES), ""))

    def _check_header(self, settings: dict[str, Any]) -> None:
        check_format(self.header, _FORMAT, _VERSION, "a checkpoint")
        rules = Rules.from_dict(required(self.header, "rules", "The checkpoint"))
        for key, wanted in settings.items():
            found = rules if key == "rules" else self.header.get(key)
            if found != wanted:
                raise another_run(f"it has {key} {found}, not {wanted}")

    def _read_line(self, line: str, rows: Rows) -> None:
        """Take in one line. The deals of a damaged line are run again."""
        try:
            fields = parse_json(line.encode())
            if "fingerprint" in fields:
                self.fingerprints.append(dict(fields["fingerprint"]))
                return
            first, is_old = fields["first"], fields.get("solver", 1) < SOLVER_VERSION
            if not 0 <= first <= len(rows):
                raise ValueError("The deals before these are missing.")
            table = dict(enumerate((_read_row(*row) for row in fields["rows"]), first))
        except (KeyError, TypeError, ValueError):
            self.is_damaged = True
            return
        for index, (deal, row) in table.items():
            if index >= len(self._deals):
                break
            self._check_deal(index, deal)
            if index == len(rows):
                rows.extend([row])
                self.is_damaged = False
            elif index in self.outdated:
                rows.replace_search(index, row)
                self.outdated.remove(index)
            else:
                continue
            if is_old and row.outcome == "undecided":
                self.outdated.add(index)

    def _check_deal(self, index: int, found: int | str) -> None:
        deal = self._deals[index]
        if found != _stored(deal):
            theirs = f"deal {found}" if isinstance(found, int) else "another position"
            raise another_run(f"it has {theirs} where this run has {deal_name(deal, index)}")


def another_run(difference: str) -> FileFormatError:
    return FileFormatError(f"This checkpoint is from another run: {difference}. Name a new file.")


def _stored(deal: Deal) -> int | str:
    return str(deal) if isinstance(deal, Position) else deal


def _read_row(
    deal: int | str,
    outcome: str,
    moves: int,
    home: int,
    nodes: int,
    seconds: float,
    choices: str,
    fault: str,
) -> tuple[int | str, Row]:
    row = Row(outcome, moves, home, nodes, seconds, int(choices, 16), fault)
    counts = ((moves, 2**32), (home, 256), (nodes, 2**64))
    if not (
        type(deal) in (int, str)
        and all(type(count) is int and 0 <= count < limit for count, limit in counts)
        and outcome in OUTCOMES
        and 0 <= seconds < 1e9
        and row.choices >= 0
        and isinstance(fault, str)
    ):
        raise ValueError("The row is damaged.")
    return deal, row
