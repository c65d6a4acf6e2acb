"""Exercises one at a time, with progress that can be kept and handed in."""

import os
import warnings
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import traitlets

from ..drawing import Diagram
from ..drawing.markup import path_ending_in
from ..engine import CanfieldError
from ..engine.arguments import read_text
from ..engine.game import LOCK
from ..engine.wording.phrases import quoted
from ..formats.autosave import LOCK_SECONDS
from ..formats.files import PathLike, as_path, locked, storage_errors
from ..lessons.marking import Marker, mark
from ..lessons.results import MAX_NAME, CourseWork, ExerciseWork, exercise_ids, tidy_name
from ..view.intents import Message
from .base import SettingError, TableWidget, payload_trait
from .exercise import Exercise
from .exercise_page import save_page
from .session.course import Relay

if TYPE_CHECKING:
    import pandas


class Course(TableWidget):
    """Exercises one at a time, with progress, Next and Download my results.

    Args:
        exercises: Your own, or those of `puzzles(10)` or `review(game, peek=False).exercises()`.
        title: The course's name, on the widget and in its results.
        autosave: A file that keeps the work, and from which the course carries on.
        **traits: `index`, `four_colour`, `left_handed` or `layout`.

    Traits:
        index: Which exercise is on show, counting from 0.
    """

    _kind = traitlets.Unicode("course").tag(sync=True)
    _course = payload_trait()
    _relay: Relay | None = None
    index = traitlets.Int(0, help="Which exercise is on show, counting from 0.")

    def __init__(
        self,
        exercises: Iterable[Exercise],
        title: str = "Exercises",
        autosave: PathLike | None = None,
        **traits: Any,
    ) -> None:
        self._exercises = _read_exercises(exercises)
        self._title = read_text("title", title, MAX_NAME)
        self._ids = exercise_ids(each._assignment for each in self._exercises)
        self._path = None if autosave is None else as_path(autosave).absolute()
        tasks = [each._task for each in self._exercises]
        with LOCK:
            kept = self._kept()
            if kept.current in self._ids:
                traits.setdefault("index", self._ids.index(kept.current))
            super().__init__(**traits)
            for name, task in zip(self._ids, tasks, strict=True):
                if name in kept.exercises:
                    task.resume(kept.exercises[name])
            self._written = [kept.exercises.get(name, ExerciseWork()) for name in self._ids]
            for task in tasks:
                task.listeners.append(self._keep)
            choose = partial(setattr, self, "index")
            self._relay = Relay(self._feed, self._title, tasks, choose, self._document)
            self._relay.show(self.index)

    @property
    def exercises(self) -> list[Exercise]:
        """The exercises, in order. Each has its own `solved` and `answer_shown`."""
        return list(self._exercises)

    @property
    def title(self) -> str:
        """The course's name."""
        return self._title

    def save_html(self, path: PathLike) -> None:
        """Write one page on which the course can be played with no Python and no network."""
        save_page(path, self._title, self._exercises, self._blank_document())

    def save_results(self, path: PathLike, student: str) -> None:
        """Write the .json file that Download my results gives."""
        if not (name := tidy_name(read_text("student", student, MAX_NAME))):
            raise CanfieldError("student must be the name to put on the results.")
        self._results(name).write(as_path(path_ending_in(".json", "A results file", path)))

    def mark(self, paths: PathLike | Iterable[PathLike]) -> "pandas.DataFrame":
        """Play the moves in results files, and give a row for each student and exercise.

        `paths` are files, or folders of them. A file with something wrong stops none of the rest:
        it is named in a warning, and in the table's `attrs["problems"]`.
        """
        is_many = isinstance(paths, Iterable) and not isinstance(paths, str | bytes | os.PathLike)
        given = map(as_path, paths if is_many else [paths])  # type: ignore[arg-type]
        files = [file for path in given for file in _files_at(path)]
        markers = {
            name: Marker(each._assignment, each._authors_gate().why_not)
            for name, each in zip(self._ids, self._exercises, strict=True)
        }
        marks = mark(self._title, markers, files)
        if problems := marks.attrs["problems"]:
            warnings.warn("\n".join(["Some files need a look.", *problems]), stacklevel=2)
        return marks

    def close(self) -> None:
        """Remove the widget from the page. The exercises stay as they are."""
        with LOCK:
            if relay := self._relay:
                self._keep()  # whatever a failed write has left over
                self._relay = None
                relay.close()
                for task in relay.tasks:
                    task.listeners.remove(self._keep)
        super().close()

    def __repr__(self) -> str:
        solved = sum(each.solved for each in self._exercises)
        return f"<Course: {quoted(self._title)}, {solved} of {len(self._exercises)} solved>"

    def _picture(self) -> Diagram:
        exercise, place = self._exercises[self.index], f"{self.index + 1} of {len(self._ids)}"
        caption = f"{self._title}, {place}: {exercise.prompt}"
        return exercise._assignment.diagram(caption, self.four_colour)

    def _receive(self, message: Message) -> None:
        if self._relay and message["type"] == "course":
            self._relay.receive(message)

    @traitlets.validate("index")
    def _check_index(self, proposal: Any) -> Any:
        if not 0 <= proposal.value < len(self._ids):
            raise SettingError(f"index is from 0 to {len(self._ids) - 1}, not {proposal.value}.")
        return proposal.value

    @traitlets.observe("index")
    def _show(self, _change: object) -> None:
        with LOCK:
            if self._relay:
                self._keep(has_moved_on=True)
                self._relay.show(self.index)

    def _results(self, student: str = "") -> CourseWork:
        exercises = [each._task.work for each in self._exercises]
        return CourseWork(self._title, student, dict(zip(self._ids, exercises, strict=True)))

    def _document(self) -> dict[str, Any]:
        return self._results().document()

    def _blank_document(self) -> dict[str, Any]:
        return CourseWork(self._title, "", dict.fromkeys(self._ids, ExerciseWork())).document()

    def _kept(self) -> CourseWork:
        if self._path:
            with storage_errors("keep the work in", self._path):
                self._path.parent.stat()
                if self._path.exists():
                    return CourseWork.read(self._path)
        return CourseWork(self._title, "", {})

    def _keep(self, has_moved_on: bool = False) -> None:
        """Add what has changed to the autosave. Work on exercises that are gone stays in it."""
        now = [each._task.work for each in self._exercises]
        if not (self._path and self._relay) or (now == self._written and not has_moved_on):
            return
        # A lock that is never freed must not hold up every move.
        patience = LOCK_SECONDS / 30 if self._relay.problem else LOCK_SECONDS
        try:
            with locked(self._path, patience):
                kept = self._kept()
                exercises = dict(kept.exercises)
                for name, work, written in zip(self._ids, now, self._written, strict=True):
                    if work != written or name not in exercises:
                        exercises[name] = work.with_earlier(exercises.get(name, ExerciseWork()))
                current = self._ids[self.index]
                CourseWork(self._title, kept.student, exercises, current).write(self._path)
            self._written, self._relay.problem = now, None
        except CanfieldError as failure:
            self._relay.problem = f"Your work is not being kept. {failure}"


def _files_at(path: Path) -> list[Path]:
    """A file, or those in a folder and its folders that are not hidden."""
    if not os.path.isdir(path):
        return [path]
    with storage_errors("read", path):
        inside = sorted(each for each in path.iterdir() if not each.name.startswith("."))
    return [file for each in inside for file in _files_at(each)]


def _read_exercises(given: object) -> tuple[Exercise, ...]:
    exercises = tuple(given) if isinstance(given, Iterable) else (given,)
    for each in exercises:
        if not isinstance(each, Exercise):
            raise CanfieldError(f"A course takes a list of exercises, and {quoted(each)} is none.")
    if not exercises:
        raise CanfieldError("A course needs at least one exercise, and the list is empty.")
    if len(set(exercises)) < len(exercises):
        raise CanfieldError("The same Exercise is in the list twice. Make another to repeat it.")
    return exercises
