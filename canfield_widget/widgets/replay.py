"""Stepping through a solution or a played game."""

from typing import Any

import traitlets

from ..drawing import Diagram
from ..engine import CanfieldError, Game, Move, Position, as_position
from ..engine.arguments import number_between, whole_number
from ..engine.game import Moves, forget_unplayed
from ..engine.wording.phrases import quoted
from ..solver import Solution
from ..view.intents import Message
from ..view.lines import Line
from .base import SettingError
from .board import CanfieldWidget
from .bound import SessionWidget
from .session.board_session import BoardSession


class StepTrait(traitlets.Int[int, int]):
    def validate(self, obj: Any, value: object) -> int:
        return number_between("step", value, 0, len(obj._positions) - 1, SettingError)


class Replay(SessionWidget):
    """Step through a solution, a played game or any list of moves.

    Args:
        source: A `Solution`, a `Game` or a `Position`. It is not changed.
        moves: Moves to play from where `source` stands, in any form that `Game.play` takes.
        **traits: Any of the traits below that can be set, or `layout`.

    Traits:
        step: How many of the moves have been played on the table.
        position: The position at `step`. Read-only.
        reveal: Show the face-down cards.
        four_colour: Give each suit a colour of its own.
        board: The `CanfieldWidget` that "Play from here" made, or None. Read-only.
    """

    _kind = traitlets.Unicode("replay").tag(sync=True)
    _line = traitlets.Dict().tag(sync=True)
    _playing = traitlets.Bool(False).tag(sync=True)

    step = StepTrait(0, help="How many of the moves have been played.").tag(sync=True, setting=True)
    position = traitlets.Instance(Position, read_only=True, help="The position at `step`.")
    reveal = traitlets.Bool(False, help="Show the face-down cards.")
    board = traitlets.Instance(
        CanfieldWidget, allow_none=True, read_only=True, help='What "Play from here" made.'
    )

    def __init__(
        self, source: Solution | Game | Position, moves: Moves | None = None, **traits: Any
    ) -> None:
        self._played = _line_of(source, moves)
        self._positions = self._played.game.positions
        self.set_trait("position", self._positions[0])
        if traits.get("reveal") is not True:
            self._send_line()
        super().__init__(**traits)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves of the replay."""
        return self._played.game.moves

    def play_from_here(self) -> CanfieldWidget:
        """Turn the replay into a board at `step`, and return that board. Redo follows the line."""
        game = self._played.game.copy()
        game.undo(game.move_count - self.step)
        forget_unplayed(game)
        game.seconds = 0
        if self.board:
            self.board.game = game
            board = self.board
        else:
            session = BoardSession(game, self._feed, self._settings())
            self._bind(session)
            board = CanfieldWidget._showing(session)
            self.set_trait("board", board)
        self._playing = True
        return board

    def close(self) -> None:
        """Remove the replay from the page, with any board that it made."""
        if self.board:
            self.board.close()
        super().close()

    def __repr__(self) -> str:
        return f"<Replay: {self._played.summary}, at step {self.step}>"

    def _picture(self) -> Diagram:
        return self.position.diagram(
            arrows=self.moves[self.step : self.step + 1],
            reveal=self.reveal,
            caption=f"{self._played.summary}. Step {self.step}.",
            four_colour=self.four_colour,
        )

    @traitlets.observe("step")
    def _follow_step(self, _change: object) -> None:
        self.set_trait("position", self._positions[self.step])

    @traitlets.observe("reveal")
    def _send_line(self, _change: object = None) -> None:
        self._line = self._played.to_json(self.reveal)

    def _receive(self, message: Message) -> None:
        kind = message["type"]
        if kind == "reveal":
            self.reveal = message.get("reveal") is True
        elif kind == "play":
            step = whole_number(message.get("step"))
            # A repeated message must not throw away the moves made since the first.
            if step is not None and 0 <= step < len(self._positions) and not self._playing:
                self.step = step
                self.play_from_here()
        elif kind == "resume":
            self._playing = False
        else:
            super()._receive(message)


def _line_of(source: object, moves: Moves | None) -> Line:
    if isinstance(source, Solution):
        if moves is not None:
            raise CanfieldError("A solution has its own moves. Give its position with yours.")
        return Line.played_from(source.position, source.moves, source.verdict)
    if not isinstance(source, Game | Position):
        raise CanfieldError(
            f"Replay takes a Solution, a Game, or a Position and moves, not {quoted(source)}."
        )
    if isinstance(source, Game) and (moves is None or not source.move_count):
        game = source.copy()
    else:
        game = Game.from_position(as_position(source))
    if moves is not None:
        game.play(moves)
    return Line(game)


def solution_bundle(solution: Solution) -> Any:
    return Replay(solution)._repr_mimebundle_()
