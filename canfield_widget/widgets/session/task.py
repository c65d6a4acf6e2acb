"""An exercise's part of a session: judging the attempt, and showing the answer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from ...engine import CanfieldError, Game, Move
from ...engine.game import LOCK
from ...engine.tree import Node
from ...lessons.assignment import Assignment
from ...lessons.goals import Ending, Turn
from ...lessons.results import ExerciseWork
from ...view.board import Outcome, View
from ...view.intents import Message
from ...view.task import add_task
from .gate import Refusal
from .jobs import Pause, Work
from .session import Handler, Part, Session

_SHOW_SECONDS, _SLOWEST_STEP, _QUICKEST_STEP = 24, 2.0, 0.4
_SLOWEST_DRAW = 0.8
OVER = "Choose Try again to play from the start."


class TaskPart(Part):
    """Its `listeners` are called when the outcome, the feedback or the work may have changed."""

    def __init__(self, session: Session, assignment: Assignment) -> None:
        self.session = session
        self._assignment = assignment
        self._goal = assignment.goal
        self.listeners: list[Callable[[], object]] = []
        self._attempts: tuple[str, ...] = ()  # those that ended, or were given up
        self.outcome: Outcome = "trying"
        self.feedback = ""
        self.solved = self.answer_shown = False
        self.attempt = session.game
        # Show me plays on a game of its own, so that nothing in the attempt is ever its doing.
        self.demonstration: Game | None = None
        self._last_open = self.attempt.tree.root  # the latest node that ended nothing

    def handlers(self) -> dict[str, Handler]:
        return {
            "again": Handler(lambda _: self.try_again(), timeless=True),
            "show": Handler(lambda _: self.show_me(), timeless=True),
            "undo": Handler(self._undo),
            "hint": Handler(self._hint, timeless=True),
        }

    @property
    def work(self) -> ExerciseWork:
        playing = self._line() if self.outcome == "trying" else ""
        return ExerciseWork(self._attempts, playing, self.answer_shown)

    def resume(self, kept: ExerciseWork) -> None:
        """Take up work that was kept. It is judged afresh, since the exercise may have changed."""
        with LOCK:
            work = self.work.with_earlier(kept)
            self._attempts, self.answer_shown = work.attempts, work.answer_shown
            self.solved |= any(map(self._assignment.is_met_by, set(work.attempts)))
            if kept.playing and self.outcome == "trying" and not self.attempt.move_count:
                with suppress(CanfieldError):
                    self.attempt.play(kept.playing)
            self._on_report()

    def try_again(self) -> None:
        with LOCK:
            self.session.jobs.cancel("show")
            self._give_up()
            self.attempt.restart()
            self.session.put(self.attempt)

    def show_me(self) -> None:
        with LOCK:
            self._give_up()
            game = self.demonstration = self._assignment.new_game()
            self.session.jobs.start("show", self._demonstrate(game))
            self.session.put(game)

    def fill(self, view: View) -> None:
        add_task(view, self._assignment, self.session.game, self.outcome, self.feedback)

    def changed(self, game: Game) -> None:
        if game is not self.attempt:
            self._report("shown", self.feedback if game.move_count else "Looking for the answer…")
            return
        try:
            self._report(*self._judge(game))
        except CanfieldError as broken_goal:
            self._report("trying", str(broken_goal))

    def shown(self, game: Game) -> None:
        if self._goal.kind == "win" and self.outcome == "trying" and game.move_count:
            self.session.start("loss", self._spot_a_loss(game.tree.current.path()))

    def _line(self) -> str:
        return " ".join(map(str, self.attempt.moves))

    def _give_up(self) -> None:
        if self.outcome == "trying" and self.attempt.move_count:
            self._attempts += (self._line(),)

    def _on_report(self) -> None:
        for listener in tuple(self.listeners):
            listener()

    def _hint(self, _message: Message) -> None:
        if not self._assignment.hint:
            raise CanfieldError("This exercise has no hint.")
        self.session.say(self._assignment.hint, "hint")

    def _undo(self, _message: Message) -> None:
        if self.outcome in ("solved", "shown"):
            raise Refusal(OVER)
        self.session.game.undo()

    def _report(self, outcome: Outcome, words: str) -> None:
        was_open, is_open = self.outcome == "trying", outcome == "trying"
        if outcome != self.outcome and outcome in ("solved", "failed"):
            self._attempts += (self._line(),)
        self.outcome, self.feedback = outcome, words
        if is_open != was_open:
            with self.session.steering() as gate:
                gate.limit(self, None if is_open else lambda _position, _move: OVER)
        self.solved |= outcome == "solved"
        self._on_report()

    def _tell(self, outcome: Outcome, words: str) -> None:
        self._report(outcome, words)
        self.session.publish()

    def _judge(self, game: Game) -> tuple[Outcome, str]:
        """The first ending in the game's history, since a script can play many moves at once."""
        line, judged = game.tree.line, self._last_open.depth
        if judged > game.move_count or line[judged] is not self._last_open:
            judged = 0
        for node in line[judged + 1 : game.move_count + 1]:
            if ending := self._goal.judge(_turn_to(node), node.depth):
                return self._ended(ending, line[: node.depth + 1])
            self._last_open = node
        return "trying", ""

    def _ended(self, ending: Ending, line: Sequence[Node]) -> tuple[Outcome, str]:
        return self._assignment.verdict(ending, [*map(_turn_to, line[1:])])

    def _spot_a_loss(self, line: Sequence[Node]) -> Work:
        if (yield from self._assignment.is_lost(line[-1].position)):
            yield partial(self._tell, *self._ended("lost", line))

    def _demonstrate(self, game: Game) -> Work:
        def point(move: Move) -> None:
            self.answer_shown = True
            self._on_report()
            self.session.say(game.explain(move), "hint", [move])

        try:
            line = yield from self._assignment.finding_answer()
        except CanfieldError as failure:
            yield partial(self._tell, "shown", str(failure))
            return
        yield partial(self._tell, "shown", "Watch the answer.")
        for move in line:
            yield partial(point, move)
            yield Pause(pause_before(move, line))
            yield partial(game.play, move)
        yield partial(self._tell, "shown", closing_words(self._assignment))


def pause_before(move: Move, answer: Sequence[Move]) -> float:
    """Show me gives a short answer time to be read, and hurries through a long one."""
    pause = max(_QUICKEST_STEP, min(_SLOWEST_STEP, _SHOW_SECONDS / len(answer)))
    return min(pause, _SLOWEST_DRAW) if move.is_draw else pause


def closing_words(assignment: Assignment) -> str:
    return f"{assignment.explanation or 'That is one way.'} Now try it yourself."


def _turn_to(node: Node) -> Turn:
    assert node.parent is not None
    assert node.move is not None
    return Turn(node.parent.position, node.move, node.position)
