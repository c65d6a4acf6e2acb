"""The file that lets a long run resume, and the check that its results are this player's."""

import heapq
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from .. import players
from ..engine import FileFormatError, Position, Rules
from ..engine.limits import MAX_FILE_BYTES
from ..formats.files import (
    PathLike,
    as_path,
    check_format,
    locked,
    naming_file,
    parse_json,
    required,
    storage_errors,
    write_atomically,
)
from ..players.episode import Episode
from ..solver import SOLVER_VERSION
from .deals import Deal, deal_name, start_of
from .rows import OUTCOMES, Row, Rows, unpack_choices
from .trials import PlayerTrial, Trial, is_hang

_FORMAT = "canfield-widget-checkpoint"
_VERSION = 2

# Fifty deals miss a change that shows in one deal of ten about once in 200 times.
_FEWEST_REPLAYS = 50
# More are played while that costs no more than the larger of these.
_REPLAY_SECONDS, _REPLAY_SHARE = 5, 0.02
_RARE_REPLAYS = 10


class EarlierPlayerError(Exception):
    """The file holds the games of `players.sampling` as it played with an earlier solver."""


class Checkpoint:
    """A header line, then a line for each batch of deals. Lines are only ever added.

    Attributes:
        rows: The results that the file holds.
        unsettled: The indexes of the deals that timed out, or that an older solver left undecided.
        is_damaged: Whether the rows stop at a damaged line.
    """

    def __init__(self, path: PathLike, trial: Trial, deals: Sequence[Deal]) -> None:
        self.path = as_path(path).absolute()  # a player may change the working directory
        self._trial = trial
        self._deals = deals
        self.rows = Rows()
        self.unsettled: set[int] = set()
        self.is_damaged = False
        self._has_old_rows = False

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Keep other runs out, and read the file, or start it if there is none."""
        with locked(self.path, patience=0):
            with naming_file(self.path), storage_errors("read", self.path):
                self._read()
            yield

    def to_replay(self) -> list[int]:
        """The indexes of the stored deals by which a player is known."""
        rows, seconds = self.rows, sum(self.rows.seconds)
        share = max(_REPLAY_SHARE, _REPLAY_SECONDS / seconds if seconds else 1)
        count = min(len(rows), max(_FEWEST_REPLAYS, int(share * len(rows))))
        spread = (place * len(rows) // count for place in range(count))
        # Few games reach a player's endgame, or its bugs.
        best = heapq.nlargest(_RARE_REPLAYS, range(len(rows)), rows.cards_home.__getitem__)
        faults = (index for index in rows.faults if index not in self.unsettled)
        return sorted({*spread, *best, *islice(faults, _RARE_REPLAYS)} - self.unsettled)

    def check_replay(self, index: int, row: Row) -> None:
        """Refuse the player unless `row`, which it has just played, is the stored game."""
        if self._is_stored_game(index, row):
            return
        is_ours = isinstance(self._trial, PlayerTrial) and self._trial.player is players.sampling
        if is_ours and self._has_old_rows and not is_hang(row):
            raise EarlierPlayerError
        deal = self._deals[index]
        name, (again,) = deal_name(deal, index), self._trial.run([deal])
        if is_hang(row):
            cause = f"On {name}, it {row.fault}. Raise timeout, or name a new file."
        elif (again.moves, again.choices) == (row.moves, row.choices):
            cause = (
                f"It plays {name} differently, so its code or its settings have changed. "
                "Name a new file."
            )
        else:
            cause = (
                f"It plays {name} differently each time. To resume, a player must keep nothing "
                "between games, and take its chances from the `random` or `numpy.random` module."
            )
        raise FileFormatError(f"{self.path} does not hold this player's results. {cause}")

    def _is_stored_game(self, index: int, row: Row) -> bool:
        rows = self.rows
        stored = OUTCOMES[rows.outcomes[index]], rows.moves[index], rows.choices(index)
        if stored == (row.outcome, row.moves, row.choices):
            return True
        # An earlier release may have played on after a game that is now seen to be stuck.
        episode = Episode(start := start_of(self._deals[index], self._trial.rules))
        moves = unpack_choices(start, row.choices, row.moves)
        for move in moves:
            episode.play(move)
        is_start = moves == unpack_choices(start, stored[2], stored[1])[: len(moves)]
        return is_start and episode.ending == "stuck"

    def add_rows(self, first: int, rows: Sequence[Row]) -> None:
        deals = map(_stored, self._deals[first : first + len(rows)])
        table = [
            [deal, *row._replace(seconds=round(row.seconds, 6))[:5], f"{row.choices:x}", row.fault]
            for deal, row in zip(deals, rows, strict=True)
        ]
        batch = {"first": first, "solver": SOLVER_VERSION, "rows": table}
        with storage_errors("write", self.path), self.path.open("ab") as stream:
            # The line break comes first, to end any line that a crash cut short.
            stream.write(b"\n" + json.dumps(batch, separators=(",", ":")).encode())
            stream.flush()
            os.fsync(stream.fileno())

    def _read(self) -> None:
        rules, settings = self._trial.rules, self._trial.settings()
        if not self.path.exists() or not self.path.stat().st_size:
            header = {"format": _FORMAT, "version": _VERSION, "rules": rules.to_dict()}
            write_atomically(self.path, json.dumps(header | settings) + "\n")
        with self.path.open(encoding="utf-8-sig", errors="replace") as stream:
            lines = filter(str.strip, iter(lambda: stream.readline(MAX_FILE_BYTES), ""))
            _check_header(next(lines, ""), {"rules": rules} | settings)
            for line in lines:
                self._read_line(line)
        self.is_damaged &= len(self.rows) < len(self._deals)

    def _read_line(self, line: str) -> None:
        """Take in one line. The deals of a damaged line are run again."""
        rows = self.rows
        try:
            fields = parse_json(line.encode())
            if "fingerprint" in fields:  # how an earlier release knew a player
                return
            first, is_old = fields["first"], fields.get("solver", 1) < SOLVER_VERSION
            if not 0 <= first <= len(rows):
                raise ValueError("The deals before these are missing.")
            table = dict(enumerate((_read_row(*row) for row in fields["rows"]), first))
        except (KeyError, TypeError, ValueError):
            self.is_damaged = True
            return
        self._has_old_rows |= is_old
        for index, (deal, row) in table.items():
            if index >= len(self._deals):
                break
            self._check_deal(index, deal)
            if index == len(rows):
                rows.extend([row])
                self.is_damaged = False
            elif index in self.unsettled:
                rows.replace(index, row)
                self.unsettled.remove(index)
            else:
                continue
            if is_hang(row) or (is_old and row.outcome == "undecided"):
                self.unsettled.add(index)

    def _check_deal(self, index: int, found: int | str) -> None:
        deal = self._deals[index]
        if found != _stored(deal):
            theirs = f"deal {found}" if isinstance(found, int) else "another position"
            raise _another_run(f"it has {theirs} where this run has {deal_name(deal, index)}")


def _check_header(line: str, settings: dict[str, Any]) -> None:
    try:
        header = parse_json(line.encode())
    except FileFormatError:
        raise FileFormatError("This is not a checkpoint, which is JSON lines in UTF-8.") from None
    check_format(header, _FORMAT, _VERSION, "a checkpoint")
    rules = Rules.from_dict(required(header, "rules", "The checkpoint"))
    for key, wanted in settings.items():
        found = rules if key == "rules" else header.get(key)
        if found != wanted:
            raise _another_run(f"it has {key} {found}, not {wanted}")


def _another_run(difference: str) -> FileFormatError:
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
