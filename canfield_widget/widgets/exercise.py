"""A position, a prompt and a goal."""

import threading
from collections.abc import Iterable, Mapping
from typing import Any

import traitlets

from ..drawing import Diagram
from ..engine import CanfieldError, Game, Move, Position, as_position
from ..engine.game import current_line
from ..engine.wording.phrases import quoted
from ..lessons.answers import find_answer
from ..lessons.goals import GoalGiven, Line, Verdict, read_answer, read_goal, read_text
from ..solver import solve
from ..view import table as views
from .base import Message, SettingError
from .jobs import HAS_THREADS
from .playable import PlayableWidget

# Show me gives a short answer time to be read, and hurries through a long one.
_SHOW_SECONDS, _SLOWEST_STEP, _QUICKEST_STEP = 24, 2.0, 0.4
_SECONDS_TO_SPOT_A_LOSS = 2


class Exercise(PlayableWidget):
    """A board with a task, which says at once whether the player has done it.

    Args:
        position: Where to start: a `Position`, text for `Position.parse`, or a `Game`, which is
            left as it is.
        prompt: What to do, as plain text.
        goal: Moves, such as ["R>T2", "7H>8S"], one of which must be made; or "empty-reserve";
            or "win"; or a function that says whether a `Position` will do.
        within: The most moves allowed, draws included. A goal of moves allows one by default.
        explanation: Shown once the exercise is solved, and after Show me.
        mistakes: First moves that fail the exercise, each with the text to show for it.
        answer: Moves for Show me to play. Without it, a search finds some.
        **traits: `four_colour` or `layout`.

    Traits, all read-only:
        solved: Whether the player has ever met the goal. Show me does not set it, and Try again
            does not clear it.
        answer_shown: Whether Show me has ever given the answer away.
        outcome: Of this attempt: "trying", "solved", "failed" or "shown".
        feedback: The text that goes with the outcome.
        game: The game on the board. Moves that Python plays on it count too.
    """

    _kind = traitlets.Unicode("exercise").tag(sync=True)
    solved = traitlets.Bool(False, read_only=True, help="Whether the goal was ever met.").tag(
        sync=True
    )
    answer_shown = traitlets.Bool(False, read_only=True, help="Whether Show me was ever used.")
    outcome = traitlets.Unicode(
        "trying", read_only=True, help='"trying", "solved", "failed" or "shown".'
    )
    feedback = traitlets.Unicode("", read_only=True, help="The text for this outcome.")

    _TIMELESS = frozenset({"again", "show"})

    def __init__(
        self,
        position: Position | Game | str,
        prompt: str,
        goal: GoalGiven,
        *,
        within: int | None = None,
        explanation: str = "",
        mistakes: Mapping[str, str] | Mapping[Move, str] | None = None,
        answer: Move | str | Iterable[Move | str] | None = None,
        **traits: Any,
    ) -> None:
        start = Position.parse(position) if isinstance(position, str) else as_position(position)
        self._prompt = read_text("prompt", prompt)
        self._explanation = read_text("explanation", explanation)
        self._goal = read_goal(start, goal, within, {} if mistakes is None else mistakes)
        self._model_answer = None if answer is None else read_answer(self._goal, start, answer)
        self._attempt = Game.from_position(start)
        # Show me plays on a game of its own, so that nothing in the attempt is ever its doing.
        self._demonstration: Game | None = None
        self._last_open = 0, start
        super().__init__(self._attempt, **traits)

    @property
    def prompt(self) -> str:
        """What the player is asked to do."""
        return self._prompt

    @property
    def answer(self) -> tuple[Move, ...]:
        """The moves that Show me plays. Raises a `CanfieldError` if none can be found."""
        return self._find_answer(None)

    def try_again(self) -> None:
        """Go back to the start, as the button does."""
        with self._locked():
            self._jobs.cancel("show")
            self._attempt.restart()
            self.game = self._attempt

    def show_me(self) -> None:
        """Start playing the answer on the board, as the button does, and return at once."""
        with self._locked():
            self._jobs.cancel("show")
            game = self._demonstration = Game.from_position(self._attempt.start)
            # The two games take turns on the board, so two locks would be taken in both orders.
            game._lock = self._attempt.lock
            self.game = game
            self._jobs.start("show", lambda stop: self._demonstrate(game, stop))

    def __repr__(self) -> str:
        return f"<Exercise: {quoted(self._prompt)}, {'solved' if self.solved else 'not solved'}>"

    def _find_answer(self, stop: threading.Event | None) -> Line:
        if self._model_answer is None:
            self._model_answer = find_answer(self._goal, self._attempt.start, stop)
        return self._model_answer

    @traitlets.validate("game")
    def _keep_own_game(self, proposal: Any) -> Any:
        if proposal.value not in (self._attempt, self._demonstration):
            raise SettingError("An exercise keeps its own game. Make a new Exercise instead.")
        return proposal.value

    def _picture(self) -> Diagram:
        caption = f"Exercise: {self._prompt}"
        return self._attempt.start.diagram(caption=caption, four_colour=self.four_colour)

    def _view_extras(self) -> views.Json:
        return {
            "prompt": self._prompt,
            "within": None if self._goal.within == 1 else self._goal.within,
            "offersFinish": self._goal.kind == "win",
            "outcome": self.outcome,
            "feedback": self.feedback,
        }

    def _why_frozen(self) -> str | None:
        return None if self.outcome == "trying" else "Choose Try again to play from the start."

    def _report(self, outcome: str, feedback: str = "") -> None:
        with self.hold_trait_notifications():
            self.set_trait("outcome", outcome)
            self.set_trait("feedback", feedback.strip())
            if outcome == "solved":
                self.set_trait("solved", True)

    def _after_change(self, game: Game) -> None:
        self._jobs.cancel("loss")
        if game is not self._attempt:
            self._report("shown", self.feedback if game.move_count else "Looking for the answer…")
            return
        try:
            verdict = self._judge(game)
        except CanfieldError as broken_goal:
            self._report("trying", str(broken_goal))
            return
        if verdict:
            met, reason = verdict
            feedback = f"{reason} {self._explanation}" if met else reason
            self._report("solved" if met else "failed", feedback)
        else:
            self._report("trying")

    def _judge(self, game: Game) -> Verdict | None:
        """The first verdict in the game's history: a script can play many moves at once."""
        judged, position = self._last_open
        if judged > game.move_count or current_line(game)[judged].position is not position:
            judged = 0
        for played in range(judged + 1, game.move_count + 1):
            before, after = (node.position for node in current_line(game)[played - 1 : played + 1])
            if verdict := self._goal.judge(before, game._tree.moves[played - 1], after, played):
                return verdict
            self._last_open = played, after
        return None

    def _position_shown(self, game: Game) -> None:
        if self._goal.kind != "win" or self.outcome != "trying" or not game.move_count:
            return
        position = game.position

        def spot_a_loss(stop: threading.Event) -> None:
            solution = solve(position, _SECONDS_TO_SPOT_A_LOSS, shorten=False, stop=stop)
            if solution.verdict == "unwinnable":
                with self._locked():
                    if not stop.is_set():
                        self._report("failed", "The game can no longer be won.")
                        self._publish()

        if HAS_THREADS:  # without them, every move would wait for the search
            self._jobs.start("loss", spot_a_loss)

    def _demonstrate(self, game: Game, stop: threading.Event) -> None:
        def tell(feedback: str) -> None:
            with self._locked():
                if not stop.is_set():
                    self._report("shown", feedback)
                    self._publish()

        try:
            line = self._find_answer(stop)
        except CanfieldError as failure:
            tell(str(failure))
            return
        tell("Watch the answer.")
        pause = max(_QUICKEST_STEP, min(_SLOWEST_STEP, _SHOW_SECONDS / len(line)))
        for move in line:
            with self._locked():
                if stop.is_set():
                    return
                self.set_trait("answer_shown", True)
                self._say(game.explain(move), "hint", move)
            if stop.wait(pause):
                return
            game.play(move)
        tell(f"{self._explanation or 'That is one way.'} Now try it yourself.")

    def _intent_again(self, _message: Message) -> None:
        self.try_again()

    def _intent_show(self, _message: Message) -> None:
        self.show_me()

    def _intent_undo(self, _message: Message) -> None:
        (self.game if self.outcome == "failed" else self._game_in_play()).undo()
