"""Keeping the board's dialogs up to date."""

from ...engine import Game
from ...formats import Record
from ...view.board import View
from ...view.menu import menu
from .keeper import Keeper
from .part import Part
from .session import Session


class Menus(Part):
    """Comes after the keeper, so as to see the record that it has just updated."""

    def __init__(self, session: Session, keeper: Keeper) -> None:
        self._session = session
        self._keeper = keeper
        self._sent: tuple[Game, Record | None] | None = None

    def fill(self, view: View) -> None:
        self._renew(self._session.game)

    def store(self, game: Game) -> None:
        if self._renew(game):
            self._session.publish()

    def _renew(self, game: Game) -> bool:
        before, self._sent = self._sent, (game, self._keeper.record(game.rules))
        if self._sent != before:
            self._session.feed.put("_menu", menu(*self._sent))
        return self._sent != before
