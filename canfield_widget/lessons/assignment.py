"""Everything that an author writes for one exercise, checked."""

from collections.abc import Iterable

from ..drawing import Diagram
from ..drawing.layout import Spreads
from ..drawing.options import read_revealed, revealed_cards
from ..engine import Game, Move, Position, as_position
from ..engine.arguments import read_text
from ..engine.notation.line_text import Moves
from ..solver import Sliced
from .answers import finding_answer, with_checked_mistakes
from .reading import MAX_TEXT, GoalGiven, MistakesGiven, read_answer, read_goal


class Assignment:
    """An exercise apart from any board. The arguments are those of `Exercise`."""

    def __init__(
        self,
        position: Position | Game | str,
        prompt: str,
        goal: GoalGiven,
        within: int | None = None,
        explanation: str = "",
        mistakes: MistakesGiven | None = None,
        answer: Moves | None = None,
        reveal: bool | str | Iterable[str] = False,
    ) -> None:
        if isinstance(position, Game):
            self._game = position.from_here()
        else:
            given = Position.parse(position) if isinstance(position, str) else position
            self._game = Game.from_position(as_position(given))
        start = self.start = as_position(self._game.start)
        self.prompt = read_text("prompt", prompt, MAX_TEXT)
        self.explanation = read_text("explanation", explanation, MAX_TEXT)
        self.goal = read_goal(start, goal, within, {} if mistakes is None else mistakes)
        self._answer = None if answer is None else read_answer(self.goal, start, answer)
        self._reveal = (
            list(reveal) if not isinstance(reveal, str) and isinstance(reveal, Iterable) else reveal
        )
        self._revealed = read_revealed(start, self._reveal)
        self.goal = with_checked_mistakes(self.goal, start)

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
