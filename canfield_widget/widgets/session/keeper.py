"""Keeping a game for each set of rules and, in an autosave, the record and the settings too."""

from contextlib import suppress

from ...engine import CanfieldError, Game, Rules
from ...engine.game_access import tree_size
from ...formats import Record
from ...formats.autosave import Autosave
from ...formats.files import PathLike
from ...formats.record import has_work
from ...view.board import View
from .jobs import Pause, Work
from .part import Part
from .session import Session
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
        saved = self._autosave.games() if self._autosave else []
        self._games = {game.rules: game for game in saved}
        self._last_saved = saved[-1] if saved else None
        self._settings = self.kept_settings()
        self._ending: Game | None = None
        self._noted: tuple[Game, int] | None = None
        self._helped: Game | None = None
        self._is_gathering = False
        self._problem: str | None = None
        self.is_resumed = False

    def first_game(self, asked: Game, given: bool) -> Game:
        """The game to open with. `given` says whether the caller passed `asked` as a game."""
        if self._autosave and given:
            self.is_resumed = self._autosave.resume_into(asked)
        elif self._last_saved:
            self.is_resumed = True
            return self._last_saved
        return asked

    def kept_settings(self) -> dict[str, object]:
        """The autosave's settings, less any that this release cannot use."""
        settings = Settings()
        for name, value in self._autosave.settings.items() if self._autosave else ():
            with suppress(CanfieldError):
                settings = settings.changed(name, value)
        return dict(vars(settings))

    def kept(self) -> list[Game]:
        """The games under other rules that there is reason to go back to."""
        others = (game for rules, game in self._games.items() if rules != self.session.game.rules)
        return list(filter(has_work, others))

    def game_for(self, rules: Rules) -> Game | None:
        return next((game for game in self.kept() if game.rules == rules), None)

    def end(self, rules: Rules) -> None:
        """The player has agreed that the next game put on the board ends the one for its rules."""
        self._ending = self._games.get(rules)

    def record(self, rules: Rules) -> Record | None:
        return self._autosave.record(rules) if self._autosave else None

    def reset_record(self) -> None:
        """Forget the results under the rules in force."""
        if self._autosave:
            self._autosave.reset_record(self.session.game)

    def was_helped(self, game: Game) -> bool:
        """Whether the solver or a watched player has moved in this game."""
        return self._autosave.attempt(game).helped if self._autosave else game is self._helped

    def winning_seconds(self, game: Game) -> float:
        """The time that a win counts for, which in the record includes that before a Restart."""
        return game.seconds + (
            self._autosave.attempt(game).restarted_seconds if self._autosave else 0
        )

    def helped(self, game: Game) -> None:
        self._helped = game
        if self._autosave:
            self._autosave.note_help(game)

    def replaced(self, game: Game) -> None:
        self._games[game.rules] = game

    def store(self, game: Game) -> None:
        ending, self._ending = self._ending, None
        if not self._autosave:
            return
        settings = vars(self.session.settings)
        self._autosave.note_settings(dict(settings.items() - self._settings.items()))
        self._settings = dict(settings)
        if self._noted == (game, game.revision):
            self._autosave.note_details(game)
        else:
            self._autosave.note(game, ending)
        is_new = not self._noted or self._noted[0] is not game
        self._noted = game, game.revision
        if is_new or tree_size(game) <= _MOST_SAVED_AT_ONCE:
            self._write()
        elif not self._is_gathering:
            self._is_gathering = True
            self.session.start("save", self._write_soon(), for_position=False)

    def fill(self, view: View) -> None:
        view["problem"] = self._problem

    def close(self) -> None:
        self.store(self.session.game)
        self._write()

    def _write_soon(self) -> Work:
        yield Pause(_GATHER_SECONDS)
        yield self._write

    def _write(self) -> None:
        self._is_gathering = False
        if not self._autosave:
            return
        try:
            self._autosave.write()
        except KeyboardInterrupt:
            self._autosave.write()  # the move has been made, so the file must have it
            raise
        if self._problem != self._autosave.problem:
            self._problem = self._autosave.problem
            self.session.publish()
