"""Keeping the board's dialogs and its win banner up to date."""

from dataclasses import replace

from ...engine import Game
from ...engine.daily import today
from ...formats.entry import Entry
from ...view.board import View
from ...view.intents import Message
from ...view.menu import menu, win
from .keeper import Keeper
from .session import Handler, Part, Session


class Menus(Part):
    """Comes after the keeper, so as to see the record that it has just updated."""

    def __init__(self, session: Session, keeper: Keeper) -> None:
        self._session = session
        self._keeper = keeper
        self._others: list[Entry] | None = None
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
        game, archive = self._session.game, self._keeper.archive
        self._renew()
        if game.position.is_won:
            # The entry has the first win, and this may be a later one.
            seconds = game.seconds + archive.current.restarted_seconds
            entry = replace(archive.current, moves=game.move_count, seconds=seconds)
            view["win"] = win(entry, archive.others(), self._is_given)

    def store(self, game: Game) -> None:
        if self._renew():
            self._session.publish()

    def _renew(self) -> bool:
        """Most moves change nothing here, and must not cost a look through the history."""
        archive, record = self._keeper.archive, self._keeper.record()
        current, others = archive.current, archive.others()
        shown = record, current.is_own_win and (current.moves, current.seconds), today()
        if is_new := others is not self._others or shown != self._sent:
            self._others, self._sent = others, shown
            self._session.feed.put("_menu", menu(archive, record))
        return is_new

    def _reset_record(self, _message: Message) -> None:
        rules = self._session.game.rules
        self._keeper.reset_record(rules)
        self._session.say(f"Your record at {rules.title} has been reset. Your games are kept.")
