"""Everything that an author writes for one exercise, checked."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal

from ..drawing import Diagram
from ..drawing.layout import Spreads, read_revealed, revealed_cards
from ..engine import CanfieldError, Game, Move, Position, as_position
from ..engine.arguments import read_text
from ..engine.notation.move_text import MovesGiven
from ..solver import Sliced, decide_in_slices
from .answers import finding_answer, with_checked_mistakes
from .feedback import feedback
from .goals import Ending, Goal, Turn
from .reading import MAX_TEXT, GoalGiven, MistakesGiven, read_answer, read_goal

_NODES_TO_SPOT_A_LOSS = 100_000  # and not a time, so that a saved page and a live board agree


class Assignment:
    """An exercise apart from any board. The arguments are those of `Exercise`."""

    def __init__(
        self,
        position: Position | Game | str,
        prompt: str,
        goal: GoalGiven | Goal,
        within: int | None = None,
        explanation: str = "",
        mistakes: MistakesGiven | None = None,
        answer: MovesGiven | None = None,
        reveal: bool | str | Iterable[str] = False,
        hint: str = "",
    ) -> None:
        if isinstance(position, Game):
            self._game = position.from_here()
        else:
            given = Position.parse(position) if isinstance(position, str) else position
            self._game = Game.from_position(as_position(given))
        # A ready goal judges by the known cards, so it can do without the others.
        start = self.start = self._game.start if isinstance(goal, Goal) else as_position(self._game)
        self.prompt = read_text("prompt", prompt, MAX_TEXT)
        self.explanation = read_text("explanation", explanation, MAX_TEXT)
        self.hint = read_text("hint", hint, MAX_TEXT).strip()
        if not isinstance(goal, Goal):
            goal = read_goal(start, goal, within, {} if mistakes is None else mistakes)
        self.goal = goal
        self._answer = None if answer is None else read_answer(self.goal, start, answer)
        self._reveal = (
            list(reveal) if not isinstance(reveal, str) and isinstance(reveal, Iterable) else reveal
        )
        self._revealed = read_revealed(start, self._reveal)
        self.goal = with_checked_mistakes(self.goal, start)

    @cached_property
    def key(self) -> str:
        """Stands for the cards and the goal. Mending a text leaves it as it was."""
        goal, start = self.goal, self.start
        piles = [start.stock, start.waste, start.reserve, *start.tableau, *start.foundations]
        wanted = [*map(tuple, goal.written_moves), *(play.moves for play in goal.plays)]
        lines = [[goal.kind, goal.within], *piles, *sorted([*map(str, each)] for each in wanted)]
        text = "\n".join(" ".join(map(str, line)) for line in lines)
        return hashlib.sha256(text.encode()).hexdigest()[:12]

    def verdict(
        self, ending: Ending, turns: Sequence[Turn], is_whole: bool = True
    ) -> tuple[Literal["solved", "failed"], str]:
        """The outcome of an attempt that has ended, and the words for it."""
        words = feedback(self.goal, self.prompt, ending, turns, is_whole)
        if ending == "met":
            return "solved", f"{words} {self.explanation}".strip()
        return "failed", words.strip()

    def is_met_by(self, line: str) -> bool:
        """Whether an attempt, given as text, is legal and meets the goal."""
        try:
            return bool(self.goal.part_that_meets(self.start, map(Move.parse, line.split())))
        except CanfieldError:
            return False

    def is_lost(self, position: Position) -> Sliced[bool]:
        """Whether the goal is to win, and the solver soon proves that out of reach."""
        if self.goal.kind != "win":
            return False
        return (yield from decide_in_slices(position, _NODES_TO_SPOT_A_LOSS)) == "unwinnable"

    def new_game(self) -> Game:
        """A game at the start, which remembers what had been seen before it."""
        return self._game.copy()

    def revealed_in(self, game: Game) -> Spreads:
        """The piles that are spread out for the player, as they now stand."""
        return revealed_cards(game.position, game.known, self._revealed)

    def diagram(self, caption: str, four_colour: bool) -> Diagram:
        return Diagram(self._game, reveal=self._reveal, caption=caption, four_colour=four_colour)

    def finding_answer(self) -> Sliced[tuple[Move, ...]]:
        """The author's answer, or else one that a search finds."""
        if self._answer is None:
            self._answer = yield from finding_answer(self.goal, self.start)
        return self._answer
