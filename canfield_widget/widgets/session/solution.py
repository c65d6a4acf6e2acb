"""Show solution: a viewer that takes the board's place, and can hand its moves back."""

from ...engine import CanfieldError, Game
from ...engine.arguments import number_between
from ...solver import solve_in_slices
from ...view.intents import Message
from ...view.lines import Line
from .jobs import Work
from .part import Handler, Part
from .session import Session


class SolutionViewer(Part):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._line: Line | None = None

    def handlers(self) -> dict[str, Handler]:
        return {
            "solution": Handler(self._open),
            "revealSolution": Handler(self._reveal, timeless=True),
            "dismiss": Handler(lambda _: self._show(None), timeless=True),
            "follow": Handler(self._follow),
        }

    def changed(self, game: Game) -> None:
        if self._line:
            self._show(None)

    def _open(self, _message: Message) -> None:
        self._session.start("solution", self._solve(self._session.game))
        self._session.say("Looking for a solution…")

    def _solve(self, game: Game) -> Work:
        def show() -> None:
            self._show(Line.played_from(found.position, found.moves, found.verdict))
            self._session.say("")

        found = yield from solve_in_slices(game)
        yield show

    def _show(self, line: Line | None, reveal: bool = False) -> None:
        self._line = line
        self._session.feed.put("_solution", line.to_json(reveal) if line else None)

    def _reveal(self, message: Message) -> None:
        self._show(self._line, message.get("reveal") is True)

    def _follow(self, message: Message) -> None:
        if not self._line:
            raise CanfieldError("No solution is open.")
        moves = self._line.game.moves
        step = number_between("step", message.get("step"), 0, len(moves))
        self._show(None)
        self._session.game_in_play()
        self._session.play_for_player(moves[:step])
