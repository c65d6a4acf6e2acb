"""An exercise's part of a session: judging the attempt, and showing the answer."""

from collections.abc import Callable
from functools import partial

from ...engine import CanfieldError, Game, Move, Position
from ...engine.game import current_line
from ...lessons.answers import find_answer
from ...lessons.goals import Goal, Line, Verdict
from ...solver import solve_in_slices
from ...view.board import View
from ...view.intents import Message
from ...view.task import Outcome
from .jobs import Pause, Work
from .part import Handler, Part
from .session import Session

# Show me gives a short answer time to be read, and hurries through a long one.
_SHOW_SECONDS, _SLOWEST_STEP, _QUICKEST_STEP = 24, 2.0, 0.4
_SECONDS_TO_SPOT_A_LOSS = 2


class TaskPart(Part):
    """`on_report` is called when `outcome`, `feedback`, `solved` or `answer_shown` changes."""

    def __init__(
        self,
        session: Session,
        prompt: str,
        goal: Goal,
        explanation: str,
        answer: Line | None,
        on_report: Callable[[], object],
    ) -> None:
        self._session = session
        self._goal = goal
        self._explanation = explanation
        self._answer = answer
        self._on_report = on_report
        self.prompt = prompt
        self.outcome: Outcome = "trying"
        self.feedback = ""
        self.solved = self.answer_shown = False
        self.attempt = session.game
        # Show me plays on a game of its own, so that nothing in the attempt is ever its doing.
        self.demonstration: Game | None = None
        self._last_open = 0, self.attempt.start

    def handlers(self) -> dict[str, Handler]:
        return {
            "again": Handler(lambda _: self.try_again(), timeless=True),
            "show": Handler(lambda _: self.show_me(), timeless=True),
            "undo": Handler(self._undo),
        }

    def find_answer(self) -> Line:
        if self._answer is None:
            self._answer = find_answer(self._goal, self.attempt.start)
        return self._answer

    def try_again(self) -> None:
        with self._session.locked():
            self._session.jobs.cancel("show")
            self.attempt.restart()
            self._session.put(self.attempt)

    def show_me(self) -> None:
        with self._session.locked():
            game = self.demonstration = Game.from_position(self.attempt.start)
            # The two games take turns on the board, so two locks would be taken in both orders.
            game._lock = self.attempt.lock
            self._session.start("show", self._demonstrate(game), for_position=False)
            self._session.put(game)

    def why_frozen(self) -> str | None:
        return None if self.outcome == "trying" else "Choose Try again to play from the start."

    def fill(self, view: View) -> None:
        view["task"] = {
            "prompt": self.prompt,
            "within": None if self._goal.within == 1 else self._goal.within,
            "offersFinish": self._goal.kind == "win",
            "outcome": self.outcome,
            "feedback": self.feedback,
        }

    def changed(self, game: Game) -> None:
        if game is not self.attempt:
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

    def shown(self, game: Game) -> None:
        if self._goal.kind == "win" and self.outcome == "trying" and game.move_count:
            self._session.start("loss", self._spot_a_loss(game.position))

    def _undo(self, _message: Message) -> None:
        session = self._session
        (session.game if self.outcome == "failed" else session.game_in_play()).undo()

    def _report(self, outcome: Outcome, feedback: str = "") -> None:
        self.outcome, self.feedback = outcome, feedback.strip()
        self.solved |= outcome == "solved"
        self._on_report()

    def _tell(self, outcome: Outcome, feedback: str) -> None:
        self._report(outcome, feedback)
        self._session.publish()

    def _judge(self, game: Game) -> Verdict | None:
        """The first verdict in the game's history: a script can play many moves at once."""
        judged, position = self._last_open
        line = current_line(game)
        if judged > game.move_count or line[judged].position is not position:
            judged = 0
        for played in range(judged + 1, game.move_count + 1):
            before, node = line[played - 1].position, line[played]
            assert node.move
            if verdict := self._goal.judge(before, node.move, node.position, played):
                return verdict
            self._last_open = played, node.position
        return None

    def _spot_a_loss(self, position: Position) -> Work:
        solution = yield from solve_in_slices(position, _SECONDS_TO_SPOT_A_LOSS, shorten=False)
        if solution.verdict == "unwinnable":
            yield partial(self._tell, "failed", "The game can no longer be won.")

    def _demonstrate(self, game: Game) -> Work:
        def point(move: Move) -> None:
            self.answer_shown = True
            self._on_report()
            self._session.say(game.explain(move), "hint", move)

        try:
            line = self.find_answer()
        except CanfieldError as failure:
            yield partial(self._tell, "shown", str(failure))
            return
        yield partial(self._tell, "shown", "Watch the answer.")
        pause = max(_QUICKEST_STEP, min(_SLOWEST_STEP, _SHOW_SECONDS / len(line)))
        for move in line:
            yield partial(point, move)
            yield Pause(pause)
            yield partial(game.play, move)
        ending = f"{self._explanation or 'That is one way.'} Now try it yourself."
        yield partial(self._tell, "shown", ending)
