"""The player's own moves."""

from ...engine import IllegalMoveError
from ...engine.arguments import number_between
from ...engine.limits import MAX_MOVES
from ...engine.wording.explanations import why_no_tap
from ...view.intents import Message
from .part import Handler, Part
from .session import Session


class Playing(Part):
    def __init__(self, session: Session) -> None:
        self._session = session

    def handlers(self) -> dict[str, Handler]:
        game = self._session.game_in_play
        return {
            "move": Handler(self._move),
            "tap": Handler(self._tap),
            "undo": Handler(lambda _: game().undo()),
            "redo": Handler(lambda _: game().redo()),
            "restart": Handler(lambda _: game().restart()),
            "finish": Handler(self._finish),
        }

    def _move(self, message: Message) -> None:
        game = self._session.game_in_play()
        game.play(game.position.parse_move(message.get("move", "")))

    def _tap(self, message: Message) -> None:
        position, pile = self._session.game_in_play().position, str(message.get("pile"))
        count = number_between("count", message.get("count"), 1, MAX_MOVES)
        if position.tap(pile, count) is None:
            raise IllegalMoveError(why_no_tap(position, pile, count))

    def _finish(self, _message: Message) -> None:
        if not self._session.game.position.is_won:  # a double-click asks twice
            self._session.game_in_play().finish()
