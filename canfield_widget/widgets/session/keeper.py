"""Keeping the game and the player's record in the autosave."""

from ...engine import Game, Rules
from ...formats import Record
from ...formats.autosave import Autosave
from ...formats.files import PathLike
from ...view.board import View
from .part import Part
from .session import Session


class Keeper(Part):
    """Made before its session, since the file decides which game the session starts with."""

    session: Session | None = None

    def __init__(self, path: PathLike | None = None) -> None:
        self._problem: str | None = None
        self._autosave = None if path is None else Autosave(path, self._show_problem)
        self._followed: Game | None = None
        self._revision = 0

    def first_game(self, asked: Game, given: bool) -> Game:
        """The game to open with. `given` says whether the caller passed `asked` as a game."""
        saved = self._autosave.resume() if self._autosave else None
        if saved and (not given or (saved.start == asked.start and not asked.move_count)):
            return saved
        return asked

    def kept_settings(self) -> dict[str, object]:
        return {}

    def record(self, rules: Rules) -> Record | None:
        return self._autosave.record(rules) if self._autosave else None

    def store(self, game: Game) -> None:
        if self._autosave and game is not self._followed:
            self._followed = game
            self._autosave.follow(game)
        elif self._autosave and game.revision == self._revision:
            self._autosave.save()
        self._revision = game.revision

    def fill(self, view: View) -> None:
        view["problem"] = self._problem

    def close(self) -> None:
        if self._autosave:
            self._autosave.close()

    def _show_problem(self, problem: str | None) -> None:
        self._problem = problem
        if self.session:
            self.session.publish()
