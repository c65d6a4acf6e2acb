"""Saving a game after every move, with the player's record."""

import dataclasses
import threading
from collections.abc import Callable

from ..engine import CanfieldError, FileFormatError, Game, Rules, StorageError
from ..engine.game import tree_size
from .autosave_file import AutosaveFile
from .files import PathLike, as_path, naming_file
from .record import Ledger, Record
from .saves import game_from_json, game_to_json

# A write costs more as the game grows. Past this many moves, which only a script reaches, writes
# are gathered up so that the cost of a move stays flat.
_LONGEST_SAVED_AT_ONCE = 1000
_GATHER_SECONDS = 0.25


class Autosave:
    """Keeps one board's game in a file. `report` gets each problem, or None once it is over."""

    def __init__(self, path: PathLike, report: Callable[[str | None], object]) -> None:
        self._file = AutosaveFile(as_path(path).absolute())
        self._report = report
        self._lock = threading.RLock()  # taken after the game's lock, never before
        self._ledger = Ledger()
        self._game: Game | None = None
        self._unsubscribe: Callable[[], None] | None = None
        self._timer: threading.Timer | None = None
        self._notice: str | None = None
        self._failure: str | None = None
        self._reported: str | None = None
        self._open()

    def resume(self) -> Game | None:
        """The game that the file held, if any."""
        self._tell()
        return self._game

    def follow(self, game: Game) -> None:
        """Save `game` now and after each change, in place of the game before."""
        self._flush()
        with game.lock, self._lock:
            if game is not self._game:
                self._change_to(game)
            if self._unsubscribe:
                self._unsubscribe()
            self._unsubscribe = game.subscribe(self._changed)
            self._count(game)
            self._write(game)
        self._tell()

    def save(self) -> None:
        """Store the time. That is not worth a conflict with another board's game."""
        self._save(divert=self._timer is not None)

    def record(self, rules: Rules) -> Record:
        with self._lock:
            return self._ledger.record(rules, self._game.rules if self._game else None)

    def close(self) -> None:
        self.save()
        with self._lock:
            if self._unsubscribe:
                self._unsubscribe()
            self._unsubscribe = None

    def _open(self) -> None:
        try:
            try:
                if (document := self._file.read()) is not None:
                    with naming_file(self._file.path):
                        game = game_from_json(document)
                        if "record" in document:
                            self._ledger = Ledger.from_json(document["record"])
                    self._game = game
            except FileFormatError as damage:
                self._file = AutosaveFile(self._file.path)  # forget it, so it is not written over
                cause = str(damage).removeprefix(f"{self._file.path}: ")
                self._notice = f"The autosave {self._file.path.name} could not be opened. {cause}"
                self._notice += f" It is kept as {self._file.set_aside('damaged').name}."
        except StorageError as error:
            self._failure = str(error)

    def _change_to(self, game: Game) -> None:
        before, self._game = self._game, game
        if before:
            self._ledger = self._ledger.leaving(before.rules)
            never_shown = self._unsubscribe is None
            if never_shown and before.move_count and not before.position.is_won:
                self._keep_aside()

    def _keep_aside(self) -> None:
        try:
            kept = self._file.set_aside("earlier")
            self._notice = f"The game that was in {self._file.path.name} is kept as {kept.name}."
        except StorageError:
            self._file = AutosaveFile(self._file.path)  # forget it, so it is not written over

    def _count(self, game: Game) -> None:
        self._ledger = dataclasses.replace(self._ledger, current=self._ledger.current.updated(game))

    def _changed(self, game: Game) -> None:
        with game.lock, self._lock:
            if game is not self._game:
                return
            self._count(game)
            if tree_size(game) <= _LONGEST_SAVED_AT_ONCE or not self._write_soon():
                self._write(game)
        self._tell()

    def _write_soon(self) -> bool:
        if self._timer is None:
            self._timer = threading.Timer(_GATHER_SECONDS, self._flush)
            try:
                self._timer.start()
            except RuntimeError:  # Pyodide has no threads
                return False
        return True

    def _flush(self) -> None:
        if self._timer:
            self._save(divert=True)

    def _save(self, divert: bool) -> None:
        if game := self._game:
            with game.lock, self._lock:
                if game is self._game and self._unsubscribe:
                    self._write(game, divert)
            self._tell()

    def _write(self, game: Game, divert: bool = True) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        document = {**game_to_json(game), "record": self._ledger.to_json()}
        try:
            while not self._file.write(document) and divert:
                taken = self._file.path
                self._file = AutosaveFile(self._file.free_path("conflict"))
                self._notice = (
                    f"Another board or program has changed {taken.name}, so this game is now "
                    f"saved as {self._file.path.name}."
                )
            self._failure = None
        except CanfieldError as error:
            self._failure = f"The game was not saved. {error}"

    def _tell(self) -> None:
        problem = " ".join(filter(None, (self._notice, self._failure))) or None
        if problem != self._reported:
            self._reported = problem
            self._report(problem)
