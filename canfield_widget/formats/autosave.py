"""One board's use of an autosave. It keeps each change until the file has been written."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

from ..engine import CanfieldError, FileFormatError, Game, Rules, StorageError
from ..engine.game_access import resume_from, take_in
from .autosave_file import NotAnAutosaveError, autosave_file
from .files import PathLike, remove_stale_drafts
from .record import Attempt, Record, digest_of_start
from .saves import game_from_json, game_to_json
from .shelf import Save, Shelf

# Each game's attempt, so that a game stays one game in the record on however many boards.
_attempts: WeakKeyDictionary[Game, Attempt] = WeakKeyDictionary()


@dataclass
class _Unsaved:
    """A game with changes that the file lacks."""

    game: Game
    # The attempt that the player agreed to end for this one. Any other is kept in a side file.
    ends: tuple[str, int] | None = None


class Autosave:
    """Notes a board's changes and writes them. The caller holds the lock of the board's game.

    Attributes:
        problem: What the player should know about the file, or None.
    """

    def __init__(self, path: PathLike) -> None:
        self._file = autosave_file(path)
        self._shelf = Shelf()  # the file as last read or written
        self._unsaved: list[_Unsaved] = []
        self._settings: dict[str, Any] = {}  # changed, and not yet written
        self._written: Save | None = None
        self._notice: str | None = None
        self._failure: str | None = None
        remove_stale_drafts(self._file.path.resolve())
        try:
            self._refresh()
        except StorageError as error:
            self._failure = str(error)

    @property
    def problem(self) -> str | None:
        return " ".join(filter(None, (self._notice, self._failure))) or None

    @property
    def settings(self) -> Mapping[str, Any]:
        return {**self._shelf.settings, **self._settings}

    def games(self) -> list[Game]:
        """The game for each set of rules. The last is the one that was played last."""
        return [self._opened(rules) for rules in self._shelf.games]

    def resume_into(self, game: Game) -> bool:
        """Bring an unplayed game up to the saved one with the same cards, if there is one."""
        current = self._shelf.current(game.rules)
        if game.move_count or game.variations or not current:
            return False
        if current.cards != digest_of_start(game):
            return False
        _attempts[game] = current
        resume_from(game, self._opened(game.rules))
        return bool(game.move_count or game.variations)

    def attempt(self, game: Game) -> Attempt:
        if game not in _attempts:
            _attempts[game] = self._with_unsaved().ledger(game.rules).attempt_at(game)
        return _attempts[game]

    def record(self, rules: Rules) -> Record:
        return self._with_unsaved().ledger(rules).record

    def note(self, game: Game, ends: Game | None = None) -> None:
        """Note a change to the game on the board, for `write`. `ends` is a game given up for it."""
        _attempts[game] = self.attempt(game).updated(game)
        if self._unsaved and self._unsaved[-1].game is game:
            return
        if self._unsaved:
            # A copy, since the caller will not hold the lock of a game that has left the board.
            left = self._unsaved[-1]
            attempt, left.game = _attempts[left.game], left.game.copy()
            _attempts[left.game] = attempt
        self._unsaved.append(_Unsaved(game, self.attempt(ends).id if ends else None))

    def note_details(self, game: Game) -> None:
        """Note a changed comment or time.

        If only the time has changed, and another board has written since, its game is left alone.
        """
        if self._written and game_to_json(game) | {"seconds": 0} == self._written | {"seconds": 0}:
            with suppress(CanfieldError):
                self._refresh()
            if self._shelf.games.get(game.rules) != self._written:
                return
        self.note(game)

    def note_help(self, game: Game) -> None:
        _attempts[game] = replace(self.attempt(game), helped=True)

    def note_settings(self, changes: Mapping[str, Any]) -> None:
        self._settings |= changes

    def reset_record(self, game: Game) -> None:
        """Forget the results under this game's rules."""
        self.note(game)
        self.write()
        if self._unsaved:
            raise StorageError(f"The record was not reset. {self._failure}")
        self._change(lambda shelf: shelf.with_ledger(game.rules, shelf.ledger(game.rules).reset()))
        _attempts[game] = self._shelf.current(game.rules) or _attempts[game]

    def write(self) -> None:
        """Store what has been noted. After a failure it stays noted, for the next try."""
        if not self._unsaved and not self._settings:
            return
        try:
            self._change(self._storing)
        except CanfieldError as error:
            self._failure = f"The game was not saved. {error}"
        else:
            self._unsaved, self._settings, self._failure = [], {}, None

    def _change(self, change: Callable[[Shelf], Shelf]) -> None:
        with self._file.locked():
            self._refresh()
            shelf = change(self._shelf)
            if shelf.games:
                self._file.write(shelf)
                self._shelf = shelf

    def _refresh(self) -> None:
        """Read the file. If it is gone or damaged, what was last read stands in for it."""
        try:
            self._shelf = self._file.read() or self._shelf
        except NotAnAutosaveError:
            raise
        except FileFormatError as damage:
            kept = self._file.keep_damaged()
            self._notice = (
                f"The autosave {self._file.path.name} could not be opened. {damage} "
                f"It is kept as {kept.name}."
            )

    def _storing(self, shelf: Shelf) -> Shelf:
        for each in self._unsaved:
            game, rules = each.game, each.game.rules
            save, current = game_to_json(game), shelf.current(rules)
            if current and current.id == _attempts[game].id:
                if shelf.games[rules] not in (self._written, save):  # another board has played it
                    take_in(game, game_from_json(shelf.games[rules]))
                    save = game_to_json(game)
            elif current and current.id != each.ends:
                self._keep_displaced(shelf.games[rules])
            shelf, self._written = shelf.with_game(rules, save, _attempts[game]), save
        return replace(shelf, settings={**shelf.settings, **self._settings})

    def _keep_displaced(self, save: Save) -> None:
        if kept := self._file.keep_displaced(save):
            self._notice = f"The game that was in {self._file.path.name} is kept as {kept.name}."

    def _with_unsaved(self) -> Shelf:
        """The shelf with the record up to date, even while the file cannot be written."""
        shelf = self._shelf
        for each in self._unsaved:
            rules = each.game.rules
            shelf = shelf.with_ledger(rules, shelf.ledger(rules).with_current(_attempts[each.game]))
        return shelf

    def _opened(self, rules: Rules) -> Game:
        game = game_from_json(self._shelf.games[rules])
        _attempts[game] = self._shelf.ledgers[rules].recent[-1]
        return game
