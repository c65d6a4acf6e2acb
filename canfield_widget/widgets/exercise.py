"""A position, a prompt and a goal."""

from collections.abc import Iterable
from typing import Any

import traitlets

from ..advice.review import Review
from ..drawing import Diagram
from ..engine import Game, Move, Position, Rules
from ..engine.notation.move_text import MovesGiven
from ..engine.wording.phrases import quoted
from ..formats.files import PathLike
from ..lessons.assignment import Assignment
from ..lessons.practice import practice
from ..lessons.puzzle_making import make_puzzles
from ..lessons.reading import GoalGiven, MistakesGiven
from ..solver import run_to_end
from .base import SettingError
from .bound import GameWidget
from .exercise_page import save_page
from .session.gate import EXERCISE_CONTROLS, Gate, read_allowed
from .session.playing import Playing
from .session.session import Session
from .session.task import TaskPart


class Exercise(GameWidget):
    """A board with a task, which says at once whether the player has done it.

    Args:
        position: Where to start: a `Position`, text for `Position.parse`, or a `Game`, which is
            left as it is. The cards that were seen in a game still count as seen.
        prompt: What to do, as plain text.
        goal: Moves, such as ["R>T2", "7H>8S"], one of which must be made; or "empty-reserve";
            or "win"; or a function that says whether a `Position` will do; or plays, from
            `plays()`, where draws are free and the first card to move decides.
        within: The most moves allowed, draws included. A goal of moves allows one by default.
        explanation: Shown once the exercise is solved, and after Show me.
        mistakes: First moves or plays that fail the exercise, each with the text to show for it.
            One after which the goal can still be met is refused.
        answer: Moves for Show me to play. Without it, a search finds some.
        reveal: Piles to spread out, as for `Diagram`: True, "stock", "reserve", "waste" or "seen".
        hint: A nudge, which the board offers before Show me.
        **traits: `four_colour`, `left_handed`, `allowed`, `controls`, `disabled` or `layout`.

    Traits, all read-only:
        solved: Whether the player has ever met the goal. Show me does not set it, and Try again
            does not clear it.
        answer_shown: Whether Show me has ever given the answer away.
        outcome: Of this attempt: "trying", "solved", "failed" or "shown".
        feedback: The text that goes with the outcome.
        game: The game on the board. Moves that Python plays on it count too.
    """

    _CONTROLS = EXERCISE_CONTROLS
    _kind = traitlets.Unicode("exercise").tag(sync=True)
    solved = traitlets.Bool(False, read_only=True, help="Whether the goal was ever met.").tag(
        sync=True
    )
    answer_shown = traitlets.Bool(False, read_only=True, help="Whether Show me was ever used.")
    outcome = traitlets.Unicode(
        "trying", read_only=True, help='"trying", "solved", "failed" or "shown".'
    )
    feedback = traitlets.Unicode("", read_only=True, help="The text for this outcome.")

    def __init__(
        self,
        position: Position | Game | str,
        prompt: str,
        goal: GoalGiven,
        *,
        within: int | None = None,
        explanation: str = "",
        mistakes: MistakesGiven | None = None,
        answer: MovesGiven | None = None,
        reveal: bool | str | Iterable[str] = False,
        hint: str = "",
        **traits: Any,
    ) -> None:
        given = position, prompt, goal, within, explanation, mistakes, answer, reveal, hint
        self._begin(Assignment(*given), **traits)

    def _begin(self, assignment: Assignment, /, **traits: Any) -> None:
        self._assignment = assignment
        super().__init__(**traits)
        session = Session(assignment.new_game(), self._feed, self._settings(), self._CONTROLS)
        session.add(Playing(session))
        self._task = TaskPart(session, assignment)
        self._task.listeners.append(self._follow_task)
        self._bind(session)
        session.add(self._task)
        session.begin()

    @property
    def prompt(self) -> str:
        """What the player is asked to do."""
        return self._assignment.prompt

    @property
    def answer(self) -> tuple[Move, ...]:
        """The moves that Show me plays. Raises a `CanfieldError` if none can be found."""
        return run_to_end(self._assignment.finding_answer())

    def try_again(self) -> None:
        """Go back to the start, as the button does."""
        self._task.try_again()

    def show_me(self) -> None:
        """Start playing the answer on the board, as the button does, and return at once."""
        self._task.show_me()

    def save_html(self, path: PathLike) -> None:
        """Write one page on which the exercise can be played with no Python and no network."""
        save_page(path, self.prompt, [self], None)

    def __repr__(self) -> str:
        return f"<Exercise: {quoted(self.prompt)}, {'solved' if self.solved else 'not solved'}>"

    @traitlets.validate("game")
    def _keep_own_game(self, proposal: Any) -> Any:
        if proposal.value not in (self._task.attempt, self._task.demonstration):
            raise SettingError("An exercise keeps its own game. Make a new Exercise instead.")
        return proposal.value

    def _picture(self) -> Diagram:
        return self._assignment.diagram(f"Exercise: {self.prompt}", self.four_colour)

    def _authors_gate(self) -> Gate:
        """The limits that the author has put on the player, without those of the moment."""
        gate = Gate(self._CONTROLS)
        gate.limit("allowed", read_allowed(self.allowed))
        return gate

    def _follow_task(self) -> None:
        with self.hold_trait_notifications():
            for name in ("outcome", "feedback", "solved", "answer_shown"):
                self.set_trait(name, getattr(self._task, name))


def _exercise_of(assignment: Assignment) -> Exercise:
    exercise = Exercise.__new__(Exercise)
    exercise._begin(assignment)
    return exercise


def puzzles(count: int = 10, seed: int = 0, rules: Rules | str = "canfield") -> list[Exercise]:
    """Exercises in which one of at least three plays is clearly best, from different deals.

    Each shows the stock as it has been seen, can be solved from what it shows, and explains its
    answer.

    Args:
        count: How many to make, up to 100.
        seed: The same seed gives the same puzzles, and a larger count only adds to them.
        rules: The rules of the games.
    """
    return [_exercise_of(each) for each in make_puzzles(count, seed, rules)]


def exercises_from(review: Review) -> list[Exercise]:
    return [_exercise_of(each) for each in run_to_end(practice(review))]
