"""The player's own moves."""

from ...engine import Game, IllegalMoveError
from ...engine.arguments import number_between
from ...engine.game import current_node
from ...engine.game_access import current_line
from ...engine.limits import MAX_MOVES
from ...engine.safe_moves import safe_moves_home
from ...engine.tree import Node
from ...engine.wording.phrases import counted
from ...engine.wording.refusals import why_no_tap
from ...view.intents import Message
from .part import Handler, Part
from .session import Session


class Playing(Part):
    def __init__(self, session: Session) -> None:
        self._session = session
        # Safe cards go home as one step. This has the number of moves that led to each such end.
        self._steps: dict[Node, int] = {}

    def handlers(self) -> dict[str, Handler]:
        return {
            "move": Handler(self._move),
            "tap": Handler(self._tap),
            "undo": Handler(self._undo),
            "redo": Handler(self._redo),
            "restart": Handler(self._restart),
            "finish": Handler(self._finish),
            "safe": Handler(self._send_safe_cards_home),
        }

    def replaced(self, game: Game) -> None:
        self._steps = {}

    def _move(self, message: Message) -> None:
        game = self._session.game_in_play()
        game.play(game.position.parse_move(message.get("move", "")))
        self._steps.pop(current_node(game), None)

    def _restart(self, _message: Message) -> None:
        game = self._session.game_in_play()
        self._session.store()  # the record counts the time that Restart is about to zero
        game.restart()

    def _undo(self, _message: Message) -> None:
        game = self._session.game_in_play()
        game.undo(self._steps.get(current_node(game), 1))

    def _redo(self, _message: Message) -> None:
        game = self._session.game_in_play()
        ahead = current_line(game)[game.move_count + 1 :][: 52 * game.rules.decks]
        counts = [count for count, node in enumerate(ahead, 1) if self._steps.get(node) == count]
        game.redo(max(counts, default=1))

    def _send_safe_cards_home(self, _message: Message) -> None:
        game = self._session.game_in_play()
        moves = safe_moves_home(game.position)
        if not moves:
            raise IllegalMoveError("No card is safe to send home just now.")
        game.play(moves)
        self._steps[current_node(game)] = len(moves)
        self._session.say(f"Sent {counted(len(moves), 'safe card')} home.")

    def _tap(self, message: Message) -> None:
        position, pile = self._session.game_in_play().position, str(message.get("pile"))
        count = number_between("count", message.get("count"), 1, MAX_MOVES)
        if position.tap(pile, count) is None:
            raise IllegalMoveError(why_no_tap(position, pile, count))

    def _finish(self, _message: Message) -> None:
        if not self._session.game.position.is_won:  # a double-click asks twice
            self._session.game_in_play().finish()
