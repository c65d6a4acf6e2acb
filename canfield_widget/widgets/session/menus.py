"""Keeping the board's dialogs and its win banner up to date."""

from ...engine import Game
from ...view.board import View
from ...view.intents import Message
from ...view.menu import menu, win
from .keeper import Keeper
from .part import Handler, Part
from .session import Session


class Menus(Part):
    """Comes after the keeper, so as to see the record that it has just updated."""

    def __init__(self, session: Session, keeper: Keeper) -> None:
        self._session = session
        self._keeper = keeper
        self._sent: object = None
        self._is_next_given = self._is_given = False

    def handlers(self) -> dict[str, Handler]:
        return {"resetRecord": Handler(self._reset_record, timeless=True)}

    def replaced(self, game: Game) -> None:
        self._is_next_given = not game.seconds

    def helped(self, game: Game) -> None:
        self._is_next_given = True

    def changed(self, game: Game) -> None:
        self._is_given, self._is_next_given = self._is_next_given, False

    def fill(self, view: View) -> None:
        game, keeper = self._session.game, self._keeper
        self._renew(game)
        if game.position.is_won:
            seconds = keeper.winning_seconds(game)
            view["win"] = win(game, seconds, self._is_given, keeper.was_helped(game))

    def store(self, game: Game) -> None:
        if self._renew(game) or game.position.is_won:
            self._session.publish()

    def _renew(self, game: Game) -> bool:
        shown = game, self._keeper.record(game.rules), self._keeper.kept()
        is_new, self._sent = shown != self._sent, shown
        if is_new:
            self._session.feed.put("_menu", menu(*shown))
        return is_new

    def _reset_record(self, _message: Message) -> None:
        rules = self._session.game.rules
        self._keeper.reset_record()
        self._session.say(f"Your record at {rules.title} has been reset.")
