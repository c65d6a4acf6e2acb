"""A student's work on a course: the file that they hand in, which is also their autosave.

It holds moves and no verdicts, so whoever reads it must play them to learn what was solved.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..engine import FileFormatError
from ..engine.wording.phrases import quoted
from ..formats.files import check_format, naming_file, read_json, required, write_json
from .assignment import Assignment

_FORMAT, _VERSION = "canfield-results", 1
MAX_NAME = 200


@dataclass(frozen=True)
class ExerciseWork:
    """One student's work on one exercise. An attempt is its moves, as text."""

    attempts: tuple[str, ...] = ()  # those that ended, or were given up
    playing: str = ""  # the one on the board
    answer_shown: bool = False

    def with_earlier(self, earlier: "ExerciseWork") -> "ExerciseWork":
        """This work, with whatever another copy of the course has kept."""
        new = Counter(self.attempts) - Counter(earlier.attempts)
        shown = self.answer_shown or earlier.answer_shown
        return ExerciseWork((*earlier.attempts, *new.elements()), self.playing, shown)


class CourseWork(NamedTuple):
    course: str
    student: str
    exercises: Mapping[str, ExerciseWork]  # by the id of the exercise
    current: str = ""  # the id of the exercise on show

    def document(self) -> dict[str, Any]:
        return {
            "format": _FORMAT,
            "version": _VERSION,
            "course": self.course,
            "student": self.student,
            "current": self.current,
            "exercises": [{"id": name, **asdict(each)} for name, each in self.exercises.items()],
        }

    def write(self, path: Path) -> None:
        write_json(path, self.document())

    @classmethod
    def read(cls, path: Path) -> "CourseWork":
        document = read_json(path)
        with naming_file(path):
            check_format(document, _FORMAT, _VERSION, "a file of a course's results")
            course, student, current = (
                _field(document, key, str) for key in ("course", "student", "current")
            )
            rows = _field(document, "exercises", list)
            exercises = {_field(row, "id", str): _exercise_work(row) for row in rows}
            if len(exercises) < len(rows):
                raise FileFormatError("An exercise is listed twice.")
        return cls(course, student, exercises, current)


def exercise_ids(assignments: Iterable[Assignment]) -> list[str]:
    """A name for each exercise of a course, which does not change when the others do."""
    ids, met = [], Counter[str]()
    for each in assignments:
        met[each.key] += 1
        ids.append(f"{each.key}-{met[each.key]}")
    return ids


def tidy_name(name: str) -> str:
    """A name on one line, with nothing in it that a spreadsheet would refuse."""
    letters = (letter for letter in " ".join(name.split()) if letter.isprintable())
    return "".join(letters).strip()[:MAX_NAME]


def _exercise_work(row: object) -> ExerciseWork:
    attempts: Sequence[object] = _field(row, "attempts", list)
    if not all(isinstance(each, str) for each in attempts):
        raise FileFormatError(f"An attempt is its moves as text, unlike {quoted(attempts)}.")
    playing, answer_shown = _field(row, "playing", str), _field(row, "answer_shown", bool)
    return ExerciseWork(tuple(map(str, attempts)), playing, answer_shown)


def _field(fields: object, key: str, kind: type) -> Any:
    value = required(fields, key, "The file, or an exercise in it,")
    if not isinstance(value, kind):
        raise FileFormatError(f'"{key}" cannot be {quoted(value)}.')
    return value
