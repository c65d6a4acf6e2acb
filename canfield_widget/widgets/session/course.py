"""Several exercises' sessions behind one payload, one at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from ...engine import CanfieldError, Game
from ...engine.game import LOCK
from ...lessons.assignment import Assignment
from ...lessons.practice import practice
from ...view.board import View
from ...view.intents import Message
from ...view.task import CourseView
from .feed import Feed
from .gate import EXERCISE_CONTROLS
from .jobs import Work
from .playing import Playing
from .reviewer import Reviewer
from .session import Handler, Part, Session
from .task import TaskPart


class Relay:
    """Sends on the view of the exercise on show, and hands it the browser's messages."""

    def __init__(
        self,
        feed: Feed,
        title: str,
        tasks: Sequence[TaskPart],
        on_choice: Callable[[int], object] | None = None,
        results: Callable[[], dict[str, Any] | None] = lambda: None,
    ) -> None:
        self.tasks, self.index = tasks, 0
        self.problem: str | None = None
        self._feed, self._title, self._results = feed, title, results
        self._on_choice = on_choice or self.show
        for task in tasks:
            task.session.feed.listeners.append(self.publish)
            feed.workers.append(task.session.jobs)

    def show(self, index: int) -> None:
        with LOCK:
            self.index = index
            self.publish()

    def publish(self, _changes: object = None) -> None:
        with LOCK:
            view = cast(View, self.tasks[self.index].session.feed.payloads["_view"])
            course: CourseView = {
                "title": self._title,
                "index": self.index,
                "solved": [task.solved for task in self.tasks],
                "view": {**view, "problem": self.problem or view.get("problem")},
                "results": self._results(),
            }
            self._feed.put("_course", course)
            self._feed.flush()

    def receive(self, message: Message) -> None:
        """A message for the exercise at `index`. With nothing in it, it chooses that one."""
        index, inner = message.get("index"), message.get("message")
        if type(index) is not int or not 0 <= index < len(self.tasks):
            return
        if inner is None:
            self._on_choice(index)
        elif isinstance(inner, dict) and isinstance(inner.get("type"), str):
            self.tasks[index].session.receive(inner)

    def close(self) -> None:
        with LOCK:
            for task in self.tasks:
                task.session.feed.listeners.remove(self.publish)
                self._feed.workers.remove(task.session.jobs)
            self._feed.put("_course", None)


class Practice(Part):
    """A review's mistakes as a course, which takes the place of the board until it is left."""

    def __init__(self, session: Session, reviewer: Reviewer) -> None:
        self._session, self._reviewer = session, reviewer
        self._relay: Relay | None = None

    def handlers(self) -> dict[str, Handler]:
        return {
            "practise": Handler(self._start, timeless=True),
            "endPractice": Handler(lambda _: self.close(), timeless=True),
        }

    def receive(self, message: Message) -> None:
        with LOCK:
            if self._relay:
                self._relay.receive(message)

    def replaced(self, game: Game) -> None:
        self.close()

    def close(self) -> None:
        self._session.jobs.cancel("practise")
        if relay := self._relay:
            self._relay = None
            relay.close()
            for task in relay.tasks:
                task.session.jobs.cancel("show", "gather")

    def _start(self, _message: Message) -> None:
        review = self._reviewer.found
        if not (review and any(note.better for note in review.notes.values())):
            raise CanfieldError("No review has found a mistake to practise.")

        def work() -> Work:
            assignments = yield from practice(review)
            yield partial(self._open, assignments)

        self.close()
        self._session.say("Making exercises of your mistakes…")
        self._session.start("practise", work(), for_position=False)

    def _open(self, assignments: Sequence[Assignment]) -> None:
        tasks = []
        for each in assignments:
            session = Session(each.new_game(), Feed(), self._session.settings, EXERCISE_CONTROLS)
            session.add(Playing(session))
            tasks.append(session.add(TaskPart(session, each)))
            session.begin()
        self._relay = Relay(self._session.feed, "Your mistakes", tasks)
        self._relay.publish()
        self._session.say("")
