"""The solver's help on a board: hints, the winnable light and the solution."""

import threading
from collections.abc import Callable
from typing import TypeVar

import traitlets

from .. import solver
from ..engine import CanfieldError, Game
from ..engine.arguments import number_between
from ..engine.wording.phrases import counted
from ..view import table as views
from ..view.lines import Line
from .base import Message
from .playable import PlayableWidget

Result = TypeVar("Result")

_POLL_SECONDS = 0.05
_QUESTIONS = ("hint", "solution", "rewind")


class AdvisedWidget(PlayableWidget):
    """Searches run in the background, and an answer is dropped if the game has moved on."""

    peek = traitlets.Bool(True, help="Let hints use cards that have not been seen.").tag(
        sync=True, setting=True
    )
    winnable_light = traitlets.Bool(False, help="Show whether the game can still be won.").tag(
        sync=True, setting=True
    )
    _line = traitlets.Any().tag(sync=True)

    _solution: Line | None = None
    _light: tuple[tuple[Game, int], str] | None = None

    def _after_change(self, game: Game) -> None:
        self._jobs.cancel("light", *_QUESTIONS)
        if self._solution:
            self._show_solution(None)

    def _position_shown(self, game: Game) -> None:
        if self.winnable_light:
            self._ask_solver("light", _verdict, self._set_light)

    def _view_extras(self) -> views.Json:
        position, verdict = self._light or (None, None)
        return {"light": verdict if position == self._shown else None}

    @traitlets.observe("winnable_light")
    def _switch_light(self, _change: object) -> None:
        if self._shown:
            with self._locked() as game:
                self._jobs.cancel("light")
                self._position_shown(game)

    def _set_light(self, verdict: str) -> None:
        self._light = (self.game, self.game.revision), verdict
        self._publish()

    def _ask_solver(
        self,
        name: str,
        search: Callable[[Game, threading.Event], Result],
        use: Callable[[Result], object],
    ) -> None:
        """Search a copy of the game, and use the result if the position is still the same."""
        game, revision, copy = self.game, self.game.revision, self.game.copy()

        def work(stop: threading.Event) -> None:
            result = search(copy, stop)
            with self._locked() as now:
                if not stop.is_set() and now is game and game.revision == revision:
                    use(result)

        self._jobs.start(name, work)

    def _say_searching(self, goal: str) -> None:
        wait = "" if solver.is_ready() else " The solver is starting, which is slow the first time."
        self._say(f"Looking for {goal}…{wait}")

    def _receive(self, message: Message) -> None:
        super()._receive(message)
        # Somebody is at the board, so have the solver ready by the time that they want a hint.
        solver.prepare()

    def _intent_hint(self, _message: Message) -> None:
        from ..advice.hints import Hint, hint

        def show(found: Hint | None) -> None:
            if found:
                self._say(found.reason, "hint", found.move)
            else:
                self._say("No move helps from here. Try Undo, or a new game.", "hint")

        def search(game: Game, stop: threading.Event) -> Hint | None:
            if peek and not solver.is_ready():
                # A rule of thumb answers now, and the solver's hint replaces it if still wanted.
                first = hint(game, wait=False)
                with self._locked():
                    if not stop.is_set():
                        show(first)
                while not solver.is_ready() and not stop.wait(_POLL_SECONDS):
                    pass
            return None if stop.is_set() else hint(game, peek, wait=False)

        peek = self.peek
        self._ask_solver("hint", search, show)

    def _intent_rewind(self, _message: Message) -> None:
        from ..advice.analysis import last_winnable

        def go_back(move_count: int | None) -> None:
            if move_count is None:
                self._say("No win was found from any earlier position, even the first.")
            else:
                steps = self.game.move_count - move_count
                self._game_in_play().undo(steps)
                self._say(f"Took back {counted(steps, 'move')}. The game can be won from here.")

        self._say_searching("the last winnable position")
        self._ask_solver("rewind", lambda game, stop: last_winnable(game, stop=stop), go_back)

    def _intent_solution(self, _message: Message) -> None:
        def show(found: solver.Solution) -> None:
            self._show_solution(Line.played_from(found.position, found.moves, found.verdict))
            self._say("")

        self._say_searching("a solution")
        self._ask_solver("solution", lambda game, stop: solver.solve(game, stop=stop), show)

    def _show_solution(self, line: Line | None, reveal: bool = False) -> None:
        self._solution = line
        self._line = line.to_json(reveal) if line else None

    def _intent_reveal(self, message: Message) -> None:
        self._show_solution(self._solution, message.get("reveal") is True)

    def _intent_dismiss(self, _message: Message) -> None:
        self._show_solution(None)

    def _intent_follow(self, message: Message) -> None:
        """Play the solution as far as the replay has got."""
        if not self._solution:
            raise CanfieldError("No solution is open.")
        moves = self._solution.game.moves
        step = number_between("step", message.get("step"), 0, len(moves))
        self._show_solution(None)
        self._game_in_play().play(moves[:step])


def _verdict(game: Game, stop: threading.Event) -> str:
    return solver.solve(game, shorten=False, stop=stop).verdict
