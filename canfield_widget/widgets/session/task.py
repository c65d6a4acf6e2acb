"""An exercise's part of a session: judging the attempt, and showing the answer."""

from collections.abc import Callable, Sequence
from functools import partial

from ...drawing.layout import Spreads
from ...engine import CanfieldError, Game, Move
from ...engine.tree import Node
from ...lessons.assignment import Assignment
from ...lessons.feedback import feedback
from ...lessons.goals import Ending, Turn
from ...solver import Limit, solve_in_slices
from ...view.board import Outcome, View
from ...view.intents import Message
from .gate import Refusal
from .jobs import Pause, Work
from .part import Handler, Part
from .session import Session

# Show me gives a short answer time to be read, and hurries through a long one.
_SHOW_SECONDS, _SLOWEST_STEP, _QUICKEST_STEP = 24, 2.0, 0.4
_SLOWEST_DRAW = 0.8
_TO_SPOT_A_LOSS = Limit(seconds=2)
_OVER = "Choose Try again to play from the start."


class TaskPart(Part):
    """`on_report` is called when `outcome`, `feedback`, `solved` or `answer_shown` changes."""

    def __init__(
        self, session: Session, assignment: Assignment, on_report: Callable[[], object]
    ) -> None:
        self._session = session
        self._assignment = assignment
        self._goal = assignment.goal
        self._on_report = on_report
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
        }

    def try_again(self) -> None:
        with self._session.locked():
            self._session.jobs.cancel("show")
            self.attempt.restart()
            self._session.put(self.attempt)

    def show_me(self) -> None:
        with self._session.locked():
            game = self.demonstration = self._assignment.new_game()
            self._session.jobs.start("show", self._demonstrate(game))
            self._session.put(game)

    def fill(self, view: View) -> None:
        game = self._session.game
        revealed = self._assignment.revealed_in(game)
        _reveal_piles(view, revealed)
        view["task"] = {
            "prompt": self._assignment.prompt,
            "within": None if self._goal.within == 1 else self._goal.within,
            "offersFinish": self._goal.kind == "win",
            "outcome": self.outcome,
            "feedback": self.feedback,
            "spread": [name for name in revealed if name != "R"],
            "draw": game.rules.draw_on(game.position.pass_number),
        }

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
            self._session.start("loss", self._spot_a_loss(game.tree.current.path()))

    def _undo(self, _message: Message) -> None:
        if self.outcome in ("solved", "shown"):
            raise Refusal(_OVER)
        self._session.game.undo()

    def _report(self, outcome: Outcome, words: str) -> None:
        was_open, is_open = self.outcome == "trying", outcome == "trying"
        self.outcome, self.feedback = outcome, words.strip()
        if is_open != was_open:
            with self._session.steering() as gate:
                gate.limit(self, None if is_open else lambda _position, _move: _OVER)
        self.solved |= outcome == "solved"
        self._on_report()

    def _tell(self, outcome: Outcome, words: str) -> None:
        self._report(outcome, words)
        self._session.publish()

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
        words = feedback(self._goal, self._assignment.prompt, ending, [*map(_turn_to, line[1:])])
        if ending == "met":
            return "solved", f"{words} {self._assignment.explanation}"
        return "failed", words

    def _spot_a_loss(self, line: Sequence[Node]) -> Work:
        position = line[-1].position
        solution = yield from solve_in_slices(position, _TO_SPOT_A_LOSS, shorten=False)
        if solution.verdict == "unwinnable":
            yield partial(self._tell, *self._ended("lost", line))

    def _demonstrate(self, game: Game) -> Work:
        def point(move: Move) -> None:
            self.answer_shown = True
            self._on_report()
            self._session.say(game.explain(move), "hint", move)

        try:
            line = yield from self._assignment.finding_answer()
        except CanfieldError as failure:
            yield partial(self._tell, "shown", str(failure))
            return
        yield partial(self._tell, "shown", "Watch the answer.")
        pause = max(_QUICKEST_STEP, min(_SLOWEST_STEP, _SHOW_SECONDS / len(line)))
        for move in line:
            yield partial(point, move)
            yield Pause(min(pause, _SLOWEST_DRAW) if move.is_draw else pause)
            yield partial(game.play, move)
        ending = f"{self._assignment.explanation or 'That is one way.'} Now try it yourself."
        yield partial(self._tell, "shown", ending)


def _reveal_piles(view: View, revealed: Spreads) -> None:
    if not revealed:
        return
    piles = {
        name: (cards.count(None), "".join(str(card) for card in cards if card))
        for name, cards in revealed.items()
    }
    view["frame"] = {**view["frame"], "piles": view["frame"]["piles"] | piles}
    view["trail"] = []  # its frames would turn the revealed cards face down
    if "R" in revealed:
        view["shape"] = {**view["shape"], "openReserve": True}


def _turn_to(node: Node) -> Turn:
    assert node.parent is not None
    assert node.move is not None
    return Turn(node.parent.position, node.move, node.position)
