"""Keeping every game of a board and, with an autosave, its settings too."""

import atexit
import os
from contextlib import suppress

from ...engine import CanfieldError, Game, Position, Rules
from ...engine.game import LOCK
from ...engine.knowledge import Known
from ...engine.naming import is_real_table
from ...formats import History, Record
from ...formats.autosave import LOCK_SECONDS, Autosave
from ...formats.entry import Entry
from ...formats.files import PathLike
from ...formats.history import Archive
from ...view.board import View
from .jobs import Pause, Work
from .session import Part, Session
from .settings import Settings

# A write costs more as the game grows. Past this many moves, writes are gathered up so that the
# cost of a move stays flat.
_MOST_SAVED_AT_ONCE = 1000
_GATHER_SECONDS = 0.25


class Keeper(Part):
    """Made before its session, since the file decides which game the session starts with."""

    session: Session

    def __init__(self, path: PathLike | None = None) -> None:
        self._autosave = None if path is None else Autosave(path)
        self.archive = self._autosave or Archive()
        self.is_resumed = False
        self._settings = self.kept_settings()
        self._helped: Game | None = None
        self._is_new = self._is_gathering = self._is_behind = False
        self._failure: str | None = None
        self._shown_problem: str | None = None
        self._process = os.getpid()

    def first_game(self, asked: Game, given: bool) -> Game:
        """The game to open with. `given` says whether the caller passed `asked` as a game."""
        archive = self.archive
        if not given and archive.last:
            self.is_resumed = True
            return archive.stored[archive.last].game
        # A cell that says `Game(1)` makes a new game each time that it is run, and means the old.
        saved = archive.stored.get(asked.id) or archive.latest(asked.rules)
        if given and saved and asked.tree.size == 1:
            with suppress(CanfieldError):  # its line is damaged
                if _starts_as(game := saved.game, asked.start):
                    asked.carry_on(game)
        self.is_resumed = given and asked.id in archive.stored and asked.tree.size > 1
        return asked

    def kept_settings(self) -> dict[str, object]:
        """The autosave's settings. The board names one that cannot be used."""
        settings = Settings()
        if autosave := self._autosave:
            for name, value in autosave.settings.items():
                try:
                    settings = settings.changed(name, value)
                except CanfieldError as error:
                    autosave.notice = f"A setting in {autosave.path.name} was passed over. {error}"
        return dict(vars(settings))

    def history(self) -> History:
        with LOCK:
            if self._autosave:
                with suppress(CanfieldError):  # the board says what is wrong with the file
                    self._autosave.read()
            return self.archive.history()

    def record(self) -> Record | None:
        with LOCK:
            return self._autosave.record() if self._autosave else None

    def reset_record(self, rules: Rules) -> None:
        if self._autosave:
            self._autosave.reset_record(rules)

    def helped(self, game: Game) -> None:
        self._helped = game  # a replay says so before the game is on the board

    def peeked(self, game: Game) -> None:
        self.archive.note(game, "peek")
        self.store(game)

    def peeked_at(self, entry: Entry) -> None:
        if entry.outcome != "won":
            self.archive.note_other(entry.with_help("peek"))
            self._write()

    def keep(self, game: Game, help_given: str = "none") -> None:
        """Add a game that is not on the board to the history."""
        self.archive.note_other(Entry.of(game).with_help(help_given).updated(game, era=None))
        self._write()

    def replaced(self, game: Game) -> None:
        self._is_new = True

    def changed(self, game: Game) -> None:
        is_lit = self.session.settings.winnable_light
        self.archive.note(game, "moves" if game is self._helped else "peek" if is_lit else "none")
        self._helped = None

    def store(self, game: Game) -> None:
        self.archive.note(game, "peek" if self.session.settings.winnable_light else "none")
        is_new, self._is_new = self._is_new, False
        if self._autosave:
            settings = dict(vars(self.session.settings))
            self._autosave.change_settings(dict(settings.items() - self._settings.items()))
            self._settings = settings
        if is_new or (self._autosave and game.tree.size <= _MOST_SAVED_AT_ONCE):
            self._write()
        elif self._autosave and not self._is_gathering:
            self._is_gathering = True
            self._set_behind(True)
            self.session.start("save", self._write_soon(), for_position=False)

    def fill(self, view: View) -> None:
        view["problem"] = self._shown_problem = self._problem

    def close(self) -> None:
        if self._autosave:
            self.store(self.session.game)
            self._write(is_last=True)

    @property
    def _problem(self) -> str | None:
        notice = self._autosave.notice if self._autosave else None
        return " ".join(filter(None, (notice, self._failure))) or None

    def _write_soon(self) -> Work:
        yield Pause(_GATHER_SECONDS)
        yield self._write

    def _write(self, is_last: bool = False) -> None:
        self._is_gathering = False
        if not self._autosave:
            return self.archive.write()
        # A lock that is never freed must not hold up every move.
        patience = LOCK_SECONDS / 30 if self._failure and not is_last else LOCK_SECONDS
        revision = self.session.game.revision  # which grows if another board has named a card
        try:
            try:
                self._autosave.write(patience)
            except KeyboardInterrupt:
                self._autosave.write(patience)  # the move has been made, so the file must have it
                raise
            self._failure = None
        except CanfieldError as error:
            self._failure = f"The game was not saved. {error}"
        self._set_behind(bool(self._failure))
        if self._shown_problem != self._problem or revision != self.session.game.revision:
            self.session.publish()

    def _set_behind(self, is_behind: bool) -> None:
        """What the file still lacks is written when Python exits."""
        if is_behind != self._is_behind:
            self._is_behind = is_behind
            (atexit.register if is_behind else atexit.unregister)(self._write_at_exit)

    def _write_at_exit(self) -> None:
        if os.getpid() == self._process:  # a forked child has only a stale copy
            with LOCK, suppress(CanfieldError):
                self.archive.write()


def _starts_as(game: Game, start: Position) -> bool:
    """On a real table, cards may have been named since."""
    if is_real_table(start) and is_real_table(game.start):
        return Known.at(start).mask(game.start) == Known.at(start).mask(start)
    return game.start == start
