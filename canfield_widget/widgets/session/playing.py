"""The player's own moves."""

from contextlib import suppress

from ...engine import Game, Move, MoveError
from ...engine.arguments import number_between
from ...engine.limits import MAX_MOVES
from ...engine.safe_moves import safe_moves_home
from ...engine.tree import Node
from ...engine.wording.phrases import counted
from ...engine.wording.refusals import why_no_tap
from ...view.intents import Message
from .gate import Refusal
from .session import Handler, Part, Session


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
        text, tried = message.get("move", ""), []
        try:
            move = self._session.game.position.parse_move(text)
        except MoveError as illegal:
            with suppress(MoveError):
                tried.append(Move.parse(text))
            raise self._refusal(str(illegal), tried) from None
        self._play([move])

    def _tap(self, message: Message) -> None:
        position, pile = self._session.game.position, str(message.get("pile"))
        count = number_between("count", message.get("count"), 1, MAX_MOVES)
        move = self._session.gate.tap(position, pile, count)
        if move is None:
            raise self._refusal(why_no_tap(position, pile, count), [])
        self._play([move])

    def _send_safe_cards_home(self, _message: Message) -> None:
        position, gate = self._session.game.position, self._session.gate
        # Where none is allowed, the gate says why.
        moves = safe_moves_home(position, gate.allows) or safe_moves_home(position)
        if not moves:
            raise Refusal("No card is safe to send home just now.")
        self._play(list(moves))
        self._session.say(f"Sent {counted(len(moves), 'safe card')} home.")

    def _finish(self, _message: Message) -> None:
        game = self._session.game
        if not game.position.is_won:  # a double-click asks twice
            self._session.game_in_play(game.finishing_moves()).finish()

    def _undo(self, _message: Message) -> None:
        game = self._session.game_in_play()
        game.undo(self._steps.get(game.tree.current, 1))

    def _redo(self, _message: Message) -> None:
        game = self._session.game
        ahead = game.tree.line[game.move_count + 1 :][: 52 * game.rules.decks]
        counts = [count for count, node in enumerate(ahead, 1) if self._steps.get(node) == count]
        count = max(counts, default=1)
        self._session.game_in_play(game.redo_moves[:count]).redo(count)

    def _restart(self, _message: Message) -> None:
        game = self._session.game_in_play()
        self._session.store()  # the record counts the time that Restart is about to zero
        game.restart()

    def _play(self, moves: list[Move]) -> None:
        game = self._session.game_in_play(moves)
        game.play(*moves)
        self._steps.pop(game.tree.current, None)
        if len(moves) > 1:
            self._steps[game.tree.current] = len(moves)

    def _refusal(self, rule: str, tried: list[Move]) -> Refusal:
        """Where the gate lets nothing through, its reason matters more than the rule."""
        game, gate = self._session.game, self._session.gate
        reasons = [gate.why_not(game.position, move) for move in game.legal_moves()]
        return Refusal((all(reasons) and next(iter(reasons), None)) or rule, tried)
