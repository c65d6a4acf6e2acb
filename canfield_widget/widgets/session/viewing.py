"""Keeps the browser's viewer supplied: the replay at once, and its explanations as they come."""

from collections.abc import Callable
from functools import partial
from typing import Literal, TypeVar

from ...advice.review import review_in_slices
from ...solver import Sliced, Solution, run_to_end, solve_in_slices
from ...view.intents import Message
from ...view.recording import Recording
from ...view.replay import replay_view
from .feed import Feed
from .jobs import Jobs, Work

Task = Literal["explain", "search", "review"]
Result = TypeVar("Result")

VIEWER_INTENTS = ("viewerReveal", "viewerAccept", "viewerStop")

_LEAST_SEARCH_SECONDS = 30


class Viewing:
    """Publishes a recording as the payload `name`. Call it while holding the guard of `jobs`."""

    def __init__(
        self, feed: Feed, jobs: Jobs, name: str, recording: Recording, reveal: bool = False
    ) -> None:
        self.recording = recording
        self.reveal = reveal
        self.on_replaced: Callable[[Recording], object] = lambda _: None  # by a longer search
        self._feed, self._jobs, self._name = feed, jobs, name
        self._working: Task | None = None
        self._problem: str | None = None
        self._explain()

    def publish(self) -> None:
        view = replay_view(self.recording, self.reveal)
        view["offer"], view["working"] = self._offer(), self._working
        view["problem"] = self._problem
        self._feed.put(self._name, view)
        self._feed.flush()

    def receive(self, message: Message) -> None:
        """Act on a message whose type is one of `VIEWER_INTENTS`."""
        kind, solution = message["type"], self.recording.solution
        if kind == "viewerReveal":
            self.set_reveal(message.get("reveal") is True)
        elif kind == "viewerStop" and self._working != "explain":
            self.stop()
            self.publish()
        elif kind == "viewerAccept" and self._offer():
            if solution:
                self._search_longer(solution)
            else:
                self.review()

    def set_reveal(self, reveal: bool) -> None:
        self.reveal = reveal
        self.publish()

    def review(self) -> None:
        self._start("review", self._reviewing(), self.recording.add_review)

    def stop(self) -> None:
        self._jobs.cancel(self._name)
        self._working = None

    def finish(self) -> None:
        """Work out now the explanation or the review that is still to come."""
        recording, task = self.recording, self._working
        if task == "review":
            recording.add_review(run_to_end(self._reviewing()))
        recording.explain_now()
        if task in ("review", "explain"):
            self.stop()
            self.publish()

    def show_error(self, error: Exception) -> None:
        self._working, self._problem = None, f"The analysis failed. {type(error).__name__}: {error}"
        self.publish()

    def _offer(self) -> Literal["search", "review"] | None:
        recording = self.recording
        if self._working:
            return None
        if recording.solution:
            return "search" if recording.solution.verdict == "unknown" else None
        return "review" if len(recording.line) > 1 and recording.review is None else None

    def _explain(self) -> None:
        if self.recording.is_explained:
            self.publish()
        else:
            self._start("explain", self.recording.explaining(), self.recording.explain)

    def _reviewing(self) -> Sliced[object]:
        return review_in_slices(self.recording.game_at(self.recording.line[-1]), peek=False)

    def _search_longer(self, solution: Solution) -> None:
        def replace(found: Solution) -> None:
            self.recording = Recording.of_solution(found)
            self.recording.title = old.title
            self.recording.take_lines_from(old.game)
            self.reveal = self.reveal or found.verdict == "unwinnable"
            self.on_replaced(self.recording)

        old = self.recording
        seconds = max(_LEAST_SEARCH_SECONDS, 4 * solution.seconds)
        self._start("search", solve_in_slices(old.game_at(old.line[0]), seconds), replace)

    def _start(self, task: Task, work: Sliced[Result], use: Callable[[Result], object]) -> None:
        def take(result: Result) -> None:
            self._working = None
            use(result)
            self._explain()

        def job() -> Work:
            try:
                result = yield from work
            except Exception as error:
                yield partial(self.show_error, error)
            else:
                yield partial(take, result)

        self._working, self._problem = task, None
        self._jobs.start(self._name, job())
        self.publish()
