"""Stepping through a solution, a plan, an obstacle, a played game, a review or a search."""

from typing import TYPE_CHECKING, Any

import traitlets

from ..advice.review import Review
from ..drawing import Diagram
from ..engine import CanfieldError, Game, Move, Position
from ..engine.arguments import number_between
from ..engine.game import LOCK
from ..engine.notation.move_text import MovesGiven
from ..engine.tree import Node
from ..formats.files import PathLike, write_atomically
from ..solver import Solution, solution_deal
from ..view.export import replay_fragment, whole_page
from ..view.intents import Message
from ..view.recording import Recording, Source
from ..view.review import first_mistake
from .base import SettingError, payload_trait
from .board import CanfieldWidget
from .bound import SessionWidget
from .session.board_session import BoardSession
from .session.jobs import Jobs
from .session.keeper import Keeper
from .session.viewing import VIEWER_INTENTS, Errand, Viewing

# Before traitlets 5.10 a trait's class takes no type argument.
if TYPE_CHECKING:
    _Int = traitlets.Int[int, int]
else:
    _Int = traitlets.Int

# Nobody holds the replay of a solution that shows itself, so nobody else can close it.
MAX_SHOWN_SOLUTIONS = 30
_shown: dict[object, "Replay"] = {}


class StepTrait(_Int):
    def validate(self, obj: Any, value: object) -> int:
        return number_between("step", value, 0, len(obj._recording.line) - 1, SettingError)


class Replay(SessionWidget):
    """Step through a solution or a game with all its lines and comments, and try your own moves.

    Args:
        source: A `Solution`, `Plan`, `Obstacle`, `Game`, `Review` or `Position`. It is not changed.
        moves: Moves to play from where a game or a position stands, as `Game.play` takes them.
        review: True to review the game from the cards that were seen, or a `Review` of it.
        **traits: Any of the traits below that can be set, or `layout`.

    Traits:
        step: How many of the moves have been played on the table. A side line adds none.
            A review opens at its first mistake.
        position: The position at `step`. Read-only.
        reveal: Show the face-down cards. It starts on for an unwinnable solution.
        four_colour: Give each suit a colour of its own.
        left_handed: Mirror the table.
        board: The `CanfieldWidget` that "Play from here" made, or None. Read-only.
    """

    _kind = traitlets.Unicode("replay").tag(sync=True)
    _line = payload_trait()
    _playing = traitlets.Bool(False).tag(sync=True)

    step = StepTrait(0, help="How many of the moves have been played.").tag(sync=True, setting=True)
    position = traitlets.Instance(Position, read_only=True, help="The position at `step`.")
    reveal = traitlets.Bool(False, help="Show the face-down cards.")
    board = traitlets.Instance(
        CanfieldWidget, allow_none=True, read_only=True, help='What "Play from here" made.'
    )

    _viewing: Viewing | None = None
    _lent: Game | None = None  # the game that the board was last given

    def __init__(
        self,
        source: Source,
        moves: MovesGiven | None = None,
        *,
        review: Review | bool = False,
        **traits: Any,
    ) -> None:
        self._keeper = Keeper()
        self._recording = recording = Recording.of(source, moves)
        if recording.review and review is not False:
            raise CanfieldError("That is a review already, so leave out review=.")
        if not isinstance(review, bool):
            recording.add_review(review)
        self._awaits_mistake = review is True and "step" not in traits
        if recording.review:
            traits.setdefault("step", first_mistake(recording.review))
        if recording.solution and recording.solution.verdict == "unwinnable":
            traits.setdefault("reveal", True)  # the obstacle is among the hidden cards
        self.set_trait("position", recording.game.start)
        super().__init__(**traits)
        self._jobs = Jobs(self._feed, lambda: LOCK, self._show_error)
        with LOCK:
            self._viewing = Viewing(self._feed, self._jobs, "_line", recording, self.reveal)
            self._viewing.on_done = self._take_result
            if review is True:
                self._viewing.review()
                self._viewing.carry_on()

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves of the replay."""
        return self._recording.line[-1].moves()

    def play_from_here(self) -> CanfieldWidget:
        """Turn the replay into a board at `step`, and return that board. Redo follows the line.

        The moves made on the board become side lines of the replay.
        """
        with LOCK:
            return self._play_from(self._recording.line[self.step])

    def save_html(self, path: PathLike) -> None:
        """Write the replay as one web page, which needs no Python and no network.

        It has the lines, comments and explanations, and a switch that shows the hidden cards.
        """
        write_atomically(path, whole_page(self._recording.title, self._fragment()))

    def close(self) -> None:
        """Remove the replay from the page, with any board that it made."""
        if self._viewing:
            self._jobs.close()
        if self.board:
            self.board.close()
        super().close()

    def __repr__(self) -> str:
        return f"<Replay: {self._recording.summary}, at step {self.step}>"

    @property
    def _is_played_on(self) -> bool:
        return bool(self.comm and (self.board or self._recording.tried))

    def _fragment(self) -> str:
        """The replay as HTML, for a page that has `page_assets`."""
        with LOCK:
            self._take_back()
            if self._viewing:
                self._viewing.finish()
            return replay_fragment(self._recording, self.step, self.reveal, self.four_colour)

    def _picture(self) -> Diagram:
        return self.position.diagram(
            arrows=self.moves[self.step : self.step + 1],
            reveal=self.reveal,
            caption=f"{self._recording.title}. {self._recording.summary}. Step {self.step}.",
            four_colour=self.four_colour,
        )

    @traitlets.observe("step")
    def _follow_step(self, _change: object) -> None:
        self.set_trait("position", self._recording.line[self.step].position)

    @traitlets.observe("reveal")
    def _follow_reveal(self, _change: object) -> None:
        with LOCK:
            if self._viewing and self._viewing.reveal != self.reveal:
                self._viewing.reveal = self.reveal
                self._viewing.carry_on()

    def _take_result(self, errand: Errand) -> None:
        assert self._viewing
        recording = self._viewing.recording
        if errand == "search":
            self.step = 0
            self._recording, self.reveal = recording, self._viewing.reveal
        elif recording.review and self._awaits_mistake and not self.step:
            self.step = first_mistake(recording.review)

    def _show_error(self, error: Exception) -> None:
        if self._viewing:
            self._viewing.show_error(error)

    def _play_from(self, node: Node) -> CanfieldWidget:
        self._take_back()
        self._lent = game = self._recording.game_at(node)
        if self._recording.solution and node.depth:
            self._keeper.helped(game)  # the solver's moves earn no win
        if self.board:
            self.board.game = game
            board = self.board
        else:
            session = BoardSession(game, self._feed, self._settings(), self._keeper)
            self._bind(session)
            board = CanfieldWidget._showing(session)
            self.set_trait("board", board)
        self._playing = True
        return board

    def _take_back(self) -> None:
        """Keep what was played and written on the board."""
        if self._lent:
            self._recording.take_lines_from(self._lent)

    def _resume(self) -> None:
        with LOCK:
            if self._viewing and self._playing:
                self._take_back()
                self._viewing.carry_on()
                self._playing = False

    def _receive(self, message: Message) -> None:
        kind = message["type"]
        if kind == "resume":
            self._resume()
        elif kind == "play" and self._viewing:
            with LOCK:
                self._viewing.receive(message)
                node = self._recording.numbered.node(message.get("node"))
                # A repeated message must not take the player back from the moves made since.
                if node and not self._playing:
                    self._play_from(node)
        elif kind in VIEWER_INTENTS and self._viewing and not self._playing:
            with LOCK:
                self._viewing.receive(message)
                self.reveal = self._viewing.reveal
        else:
            super()._receive(message)


def solution_bundle(solution: Solution) -> Any:
    """Show a solution, in the replay that showed the same line before if there is one."""
    key = (solution.verdict, solution.position, solution.moves, solution_deal(solution))
    replay = _shown.pop(key, None)
    if replay and replay.comm:
        replay._resume()
        replay.step = 0
    else:
        replay = Replay(solution)
    _shown[key] = replay
    # One that has been played on holds somebody's moves, so it stays open.
    unplayed = [key for key, each in _shown.items() if not each._is_played_on]
    for old in unplayed[:-MAX_SHOWN_SOLUTIONS]:
        _shown.pop(old).close()
    return replay._repr_mimebundle_()
