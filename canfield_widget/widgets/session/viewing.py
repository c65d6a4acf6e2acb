"""Keeps the browser's viewer supplied: the replay at once, then explanations and verdicts."""

from collections.abc import Callable
from functools import partial
from typing import Literal, TypeVar

from ...advice.judging import Retry, is_retrying, judge_retry
from ...advice.review import review_in_slices
from ...engine import CanfieldError, IllegalMoveError, Move
from ...engine.arguments import number_between
from ...engine.limits import MAX_MOVES
from ...engine.naming import waiting_places
from ...engine.tree import Node
from ...engine.wording.refusals import why_no_tap
from ...solver import (
    Limit,
    Sliced,
    Solution,
    Verdict,
    decide_in_slices,
    run_to_end,
    solve_in_slices,
)
from ...view.intents import Message
from ...view.recording import Recording
from ...view.replay import Reply, Steps, replay_view
from .feed import Feed
from .jobs import Jobs, Work

Errand = Literal["explain", "search", "review"]
Result = TypeVar("Result")

VIEWER_INTENTS = ("viewerReveal", "viewerAccept", "viewerStop", "viewerMove")

_LEAST_SEARCH_SECONDS = 30
_NODES_FOR_A_VERDICT = 2_000_000


class Viewing:
    """Publishes a recording as the payload `name`. Call it while holding the guard of `jobs`."""

    def __init__(
        self, feed: Feed, jobs: Jobs, name: str, recording: Recording, reveal: bool = False
    ) -> None:
        self.recording = recording
        self.reveal = reveal
        self.on_done: Callable[[Errand], object] = lambda _: None
        self._feed, self._jobs, self._name = feed, jobs, name
        self._steps = Steps()
        self._working: Errand | None = None
        self._problem: str | None = None
        self._reply: Reply | None = None
        self._remark: tuple[int, str] | None = None
        self.carry_on()

    def carry_on(self) -> None:
        """Start whatever work the recording now needs, and publish it."""
        recording = self.recording
        if not (recording.is_explained or self._working or self._problem):
            self._start("explain", recording.explaining(), recording.explain)
        unjudged = recording.unjudged()
        if unjudged and not self._problem:
            # The newest position comes first. After it, each verdict settles half of a line.
            is_newest = unjudged[-1] is recording.tried[-1]
            node = unjudged[-1 if is_newest else len(unjudged) // 2]
            deciding: Sliced[Verdict] = decide_in_slices(node.position, _NODES_FOR_A_VERDICT)
            self._run("verdict", deciding, partial(recording.judge, node))
        view = replay_view(recording, self.reveal, steps=self._steps)
        view["live"] = {
            "legal": self._steps.legal(recording.game.start),
            "reply": self._reply,
            "remark": self._remark,
            "offer": self._offer(),
            "working": self._working,
            "unjudged": list(map(recording.numbered.number, unjudged)),
            "problem": self._problem,
        }
        self._feed.put(self._name, view)
        self._feed.flush()

    def receive(self, message: Message) -> None:
        """Reply to a message, having acted on it if its type is one of `VIEWER_INTENTS`."""
        kind, solution = message["type"], self.recording.solution
        self._reply, self._problem = {"id": str(message.get("ticket"))[:40]}, None
        if kind == "viewerReveal":
            self.reveal = message.get("reveal") is True
        elif kind == "viewerStop" and self._working != "explain":
            self._stop_task()
        elif kind == "viewerAccept" and self._offer():
            if solution:
                self._search_longer(solution)
            else:
                self.review()
        elif kind == "viewerMove":
            try:
                self._reply["node"] = self.recording.numbered.number(self._play(message))
            except CanfieldError as refusal:
                self._reply["refusal"] = str(refusal)
        self.carry_on()

    def review(self) -> None:
        self._start("review", self._reviewing(), self.recording.add_review)

    def stop(self) -> None:
        self._jobs.cancel(*(self._name + job for job in ("task", "verdict", "retry")))

    def finish(self) -> None:
        """Work out now the explanation or the review that is still to come."""
        recording, errand = self.recording, self._working
        if errand == "review":
            recording.add_review(run_to_end(self._reviewing()))
        recording.explain_now()
        if errand and errand != "search":
            self._stop_task()
            self.on_done(errand)
        self.carry_on()

    def show_error(self, error: Exception) -> None:
        self._stop_task()
        self._problem = f"The analysis failed. {type(error).__name__}: {error}"
        self.carry_on()

    def _play(self, message: Message) -> Node:
        recording = self.recording
        if not (before := recording.numbered.node(message.get("node"))):
            raise CanfieldError("That position is not in this replay.")
        if waiting_places(before):
            raise IllegalMoveError("A card that was never named has come up, so this line ends.")
        node = recording.play(before, _move_asked(before, message))
        self._remark = None
        self._jobs.cancel(f"{self._name}retry")
        for number, note in (
            sorted(recording.review.notes.items())[::-1] if recording.review else ()
        ):
            if note.better and is_retrying(start := recording.line[number - 1], node):
                self._run("retry", judge_retry(note, start, node), partial(self._remark_on, node))
                break
        return node

    def _remark_on(self, node: Node, retry: Retry | None) -> None:
        if retry:
            advice = "Play on." if retry.is_better else "Go back, and try another."
            self._remark = self.recording.numbered.number(node), f"{retry.text} {advice}"

    def _offer(self) -> Literal["search", "review"] | None:
        recording = self.recording
        if self._working:
            return None
        if recording.solution:
            return "search" if recording.solution.verdict == "unknown" else None
        return "review" if len(recording.line) > 1 and recording.review is None else None

    def _reviewing(self) -> Sliced[object]:
        return review_in_slices(self.recording.game_at(self.recording.line[-1]), peek=False)

    def _search_longer(self, solution: Solution) -> None:
        def replace(found: Solution) -> None:
            self.stop()
            self.recording, self._remark = Recording.of(found), None
            self.recording.title = old.title
            self.recording.take_lines_from(old.game_at(old.line[0]))
            self.reveal = self.reveal or found.verdict == "unwinnable"

        old = self.recording
        limit = Limit(max(_LEAST_SEARCH_SECONDS, 4 * solution.seconds))
        self._start("search", solve_in_slices(old.game_at(old.line[0]), limit), replace)

    def _start(self, errand: Errand, work: Sliced[Result], use: Callable[[Result], object]) -> None:
        def take(result: Result) -> None:
            self._working = None
            use(result)
            self.on_done(errand)

        self._working = errand
        self._run("task", work, take)

    def _stop_task(self) -> None:
        self._jobs.cancel(f"{self._name}task")
        self._working = None

    def _run(self, job: str, work: Sliced[Result], use: Callable[[Result], object]) -> None:
        def take(result: Result) -> None:
            use(result)
            self.carry_on()

        def run() -> Work:
            try:
                result = yield from work
            except Exception as error:
                yield partial(self.show_error, error)
            else:
                yield partial(take, result)

        self._jobs.start(self._name + job, run())


def _move_asked(node: Node, message: Message) -> Move:
    """A drop names its move, and a tap only its cards."""
    if "move" in message:
        return node.position.parse_move(message["move"])
    pile = str(message.get("pile"))
    count = number_between("count", message.get("count"), 1, MAX_MOVES)
    if move := node.position.tap(pile, count):
        return move
    raise IllegalMoveError(why_no_tap(node.position, pile, count))
