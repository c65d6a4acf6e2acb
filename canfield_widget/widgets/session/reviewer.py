"""Reviewing the game on the board, and trying a mistake again."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ...advice.judging import Note, Retry, is_retrying, judge_retry
from ...advice.review import Review, review_in_slices
from ...engine import CanfieldError, Game, Position
from ...engine.naming import is_corrected
from ...engine.tree import Node
from ...solver import Sliced, with_updates
from ...view.board import View
from ...view.coaching import BoardReview
from ...view.intents import Message
from ...view.review import review_view
from .advisor import Advisor
from .jobs import Work
from .moves_panel import MovesPanel
from .session import Handler, Part, Session
from .solution import SolutionViewer


class Reviewer(Part):
    """A review is of the moves that led to one position, and stays while the player roams."""

    def __init__(
        self, session: Session, panel: MovesPanel, viewer: SolutionViewer, advisor: Advisor
    ) -> None:
        self._session = session
        self._panel = panel
        self._viewer = viewer
        self._advisor = advisor
        self.found: Review | None = None
        self._progress: tuple[int, int] | None = None
        self._notes: dict[Node, Note] = {}  # by the position in which the choice was made
        self._retry: Node | None = None
        self._lost_node: Node | None = None
        self._reviewed_start: Position | None = None

    def handlers(self) -> dict[str, Handler]:
        return {
            "review": Handler(self._start, timeless=True),
            "endReview": Handler(self._end, timeless=True),
            "whyLost": Handler(self._show_obstacle, timeless=True),
            "retry": Handler(self._try_again, timeless=True),
        }

    def replaced(self, game: Game) -> None:
        self._clear()

    def changed(self, game: Game) -> None:
        if self._retry and not is_retrying(self._retry, game.tree.current):
            self._set_retry(None)

    def shown(self, game: Game) -> None:
        """Judge the moves that are made in place of a mistake."""
        if start := self._retry:
            judging = judge_retry(self._notes[start], start, game.tree.current)
            self._session.start("retry", self._judge(judging))

    def _judge(self, judging: Sliced[Retry | None]) -> Work:
        def tell(found: Retry) -> None:
            if found.is_better:
                self._set_retry(None)
            then = "Play on from here." if found.is_better else "Undo, and try another."
            self._session.say(f"{found.text} {then}", "hint")

        if found := (yield from judging):
            yield partial(tell, found)

    def _set_retry(self, node: Node | None) -> None:
        self._retry = node
        self._advisor.set_retrying(node is not None)

    def fill(self, view: View) -> None:
        was, now = self._reviewed_start, self._session.game.start
        if was and was is not now and is_corrected(was, now):
            self._clear()  # it judged other cards
        # A review that fails has said so, and is no longer running.
        view["reviewing"] = self._progress if self._session.jobs.is_running("review") else None
        view["retrying"] = self._retry is not None

    def _end(self, _message: Message) -> None:
        self._clear()
        self._session.say("")

    def _clear(self) -> None:
        self._session.jobs.cancel("review", "retry")
        self._set_retry(None)
        self._progress = self._lost_node = self._reviewed_start = self.found = None
        self._notes = {}
        self._session.feed.put("_review", None)

    def _start(self, _message: Message) -> None:
        game = self._session.game
        if not game.move_count:
            raise CanfieldError("There is nothing to review before the first move.")
        self._clear()
        reports = [(0, game.move_count)]
        search = review_in_slices(game, peek=False, progress=lambda *step: reports.append(step))
        line = game.tree.line[: game.move_count + 1]
        self._progress, self._reviewed_start = reports[0], game.start
        self._session.start(
            "review", self._review(search, line, reports, game.revision), for_position=False
        )

    def _review(
        self,
        search: Sliced[Review],
        line: Sequence[Node],
        reports: list[tuple[int, int]],
        revision: int,
    ) -> Work:
        def show_progress() -> None:
            self._progress = reports[-1]
            self._session.publish()

        def show() -> None:
            self._progress, self.found = None, found
            self._notes = {line[note.move_number - 1]: note for note in found.notes.values()}
            self._lost_node = next((n for n in line if n.position is found.lost_position), None)
            shown = review_view(found, line, self._panel.numbered)
            self._session.feed.put(
                "_review", BoardReview(review=shown, isLost=bool(self._lost_node))
            )
            self._session.publish()
            mistakes = [node for node, note in self._notes.items() if note.better]
            if mistakes and self._session.game.revision == revision:
                with suppress(CanfieldError):  # the board may be frozen
                    self._session.go_to(mistakes[0])

        found = yield from with_updates(search, show_progress)
        yield show

    def _show_obstacle(self, _message: Message) -> None:
        if not self._lost_node:
            raise CanfieldError("No review has found this game lost.")
        self._session.go_to(self._lost_node)
        self._viewer.open()

    def _try_again(self, message: Message) -> None:
        node = self._panel.node(message)
        if node not in self._notes:
            raise CanfieldError("The review has no mark on the move played from there.")
        self._set_retry(None)
        if node is not self._session.game.tree.current:
            self._session.go_to(node)
        self._set_retry(node)
        self._session.say(
            "Find a better play from here. Your first line stays in the list.", "hint"
        )
