"""Marking a class's results files, by playing the moves in them."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..drawing.markup import PLAIN_TEXT, escape
from ..engine import CanfieldError, IllegalMoveError, Move, Position
from ..engine.wording.phrases import counted, listed, quoted
from ..formats.extras import import_extra
from .answers import is_hopeless
from .assignment import Assignment
from .feedback import deed
from .goals import Ending, Turn
from .results import CourseWork, ExerciseWork, tidy_name

COLUMNS = ["student", "exercise", "solved", "attempts", "answer_shown", "wrong_move"]
COLUMNS += ["commonest_wrong_move", "prompt", "file"]


class Judged(NamedTuple):
    is_solved: bool = False
    wrong_move: str = ""
    fault: str = ""  # why the moves cannot be played


class Marker:
    """Judges attempts at one exercise. A class makes the same moves often, so it remembers them."""

    def __init__(
        self, assignment: Assignment, why_not: Callable[[Position, Move], str | None]
    ) -> None:
        self.assignment, self._why_not = assignment, why_not
        self.verdict = cache(self._verdict)
        self._step = cache(self._judge)
        self._is_hopeless = cache(lambda at, played: is_hopeless(assignment.goal, at, played))

    def verdicts(self, work: ExerciseWork) -> list[Judged]:
        """One for each attempt. What Undo has left of the one before is no new attempt."""
        lines = [*work.attempts, work.playing]
        return [
            self.verdict(line)
            for before, line in zip(["", *lines], lines, strict=False)
            if line.strip() and (not before.startswith(f"{line} ") or self.verdict(line).is_solved)
        ]

    def _judge(self, position: Position, word: str, number: int) -> tuple[Turn, Ending | None]:
        move = position.parse_move(word)
        if reason := self._why_not(position, move):
            raise IllegalMoveError(reason)
        turn = Turn(position, move, position.after(move))
        return turn, self.assignment.goal.judge(turn, number)

    def _verdict(self, line: str) -> Judged:
        position, ending, turns = self.assignment.start, None, list[Turn]()
        try:
            for number, word in enumerate(line.split(), 1):
                turn, ending = self._step(position, word, number)
                turns.append(turn)
                position = turn.after
                if ending:
                    break
        except CanfieldError as refusal:
            return Judged(fault=str(refusal))
        if ending == "met" or not (ending or self._is_hopeless(position, len(turns))):
            return Judged(ending == "met")
        # The move to blame is the one that put the goal out of reach, which may not be the last.
        while len(turns) > 1 and self._is_hopeless(turns[-1].before, len(turns) - 1):
            turns.pop()
        return Judged(wrong_move=f"{deed(turns[-1])} ({turns[-1].move})")


def mark(title: str, markers: Mapping[str, Marker], paths: Iterable[Path]) -> Any:
    """The table of marks. What was wrong with any file is in its `attrs["problems"]`."""
    frame_type = _frame_type()
    problems: list[str] = []
    rows: list[dict[str, Any]] = []
    # For each exercise, how many students made each wrong move.
    wrong_moves = [Counter[str]() for _ in markers]
    for path, results in _hand_ins(title, markers, paths, problems):
        for index, (name, marker) in enumerate(markers.items()):
            work = results.exercises.get(name, ExerciseWork())
            verdicts = marker.verdicts(work)
            if fault := next((each.fault for each in verdicts if each.fault), None):
                problems.append(f"{path}: Exercise {index + 1} has a false attempt. {fault}")
            wrong = [each.wrong_move for each in verdicts if each.wrong_move]
            wrong_moves[index].update(dict.fromkeys(wrong, 1))
            rows.append(
                {
                    "student": _as_text(results.student),
                    "exercise": index + 1,
                    "solved": any(each.is_solved for each in verdicts),
                    "attempts": len(verdicts),
                    "answer_shown": work.answer_shown,
                    "wrong_move": wrong[0] if wrong else "",
                    "prompt": _as_text(marker.assignment.prompt),
                    "file": _as_text(path.name),
                }
            )
    for row in rows:
        counts = wrong_moves[row["exercise"] - 1]
        row["commonest_wrong_move"] = max(counts, key=counts.__getitem__, default="")
    frame = frame_type(rows, columns=COLUMNS)
    frame.attrs["problems"] = problems
    return frame


def _hand_ins(
    title: str, ids: Mapping[str, object], paths: Iterable[Path], problems: list[str]
) -> list[tuple[Path, CourseWork]]:
    """One file for each student, in the order of their names."""
    by_student: dict[str, list[tuple[Path, CourseWork]]] = {}
    for path in paths:
        try:
            results = CourseWork.read(path)
        except CanfieldError as damage:
            problems.append(f"{damage} It is left out.")
            continue
        missing = [str(n) for n, name in enumerate(ids, 1) if name not in results.exercises]
        is_renamed = tidy_name(results.course) != tidy_name(title)
        if len(missing) == len(ids) or (missing and is_renamed):
            problems.append(f"{path}: It is for another course, {quoted(results.course)}.")
            continue
        if is_renamed:
            problems.append(f"{path}: It has these exercises, but from {quoted(results.course)}.")
        if missing:
            problems.append(f"{path}: It is from a version without exercise {listed(missing)}.")
        if not (student := tidy_name(results.student)):
            student = path.name
            problems.append(f"{path}: It names no student, so it goes by the name of the file.")
        spelling = unicodedata.normalize("NFKC", student).casefold()
        by_student.setdefault(spelling, []).append((path, results._replace(student=student)))
    chosen = []
    for _, files in sorted(by_student.items()):
        # Work is only ever added, so the fullest file is the latest, whatever its date.
        (path, results), *others = sorted(files, key=lambda each: _size(each[1]), reverse=True)
        chosen.append((path, results))
        problems += [
            f"{other}: A second hand-in from {results.student}. The one marked is {path.name}, "
            "which has no less work."
            for other, _ in others
        ]
    return chosen


def _size(results: CourseWork) -> tuple[int, int]:
    exercises = results.exercises.values()
    ended = sum(len(each.attempts) + each.answer_shown for each in exercises)
    return ended, sum(len(each.playing) for each in exercises)


def _as_text(words: str) -> str:
    """A spreadsheet runs a cell that starts with one of these signs as a formula."""
    return f"'{words}" if words.lstrip().startswith(tuple("=+-@")) else words


@cache
def _frame_type() -> Any:
    pandas = import_extra("pandas")

    class Marks(pandas.DataFrame):  # type: ignore[misc, name-defined]
        """Shows as a mark book. Whatever is made from it is a plain `DataFrame`."""

        def _repr_html_(self) -> Any:
            if list(self.columns) != COLUMNS:  # the teacher has made it their own
                return super()._repr_html_()
            return _mark_book(self, self.attrs["problems"])

        def __reduce__(self) -> Any:
            return pandas.DataFrame, (self.copy(),)

    return Marks


def _mark_book(marks: Any, problems: Sequence[str]) -> str:
    exercises, students = marks.groupby("exercise"), marks.groupby("student", sort=False)
    summary = [
        [number, first.prompt, f"{rows.solved.sum()} of {len(rows)}", first.commonest_wrong_move]
        for number, rows in exercises
        for first in [rows.iloc[0]]
    ]
    grid: dict[str, list[str]] = {}
    for row in marks.sort_values("exercise", kind="stable").itertuples():
        sign = f"{'✓' if row.solved else '✗'} {row.attempts}" if row.attempts else "–"
        grid.setdefault(row.student, []).append(sign + "*" * row.answer_shown)
    totals = students.solved.sum()
    return (
        f"<div {PLAIN_TEXT}><p><b>{counted(len(grid), 'student')}.</b></p>"
        + "".join(f"<p>⚠ {escape(problem)}</p>" for problem in problems)
        + _table(["", "Exercise", "Solved", "Commonest wrong move"], summary)
        + "<p>✓ solved or ✗ not, with the number of attempts. * Show me was used.</p>"
        + _table(
            ["Student", "Solved", *exercises.groups],
            [[student, totals[student], *signs] for student, signs in grid.items()],
        )
        + "</div>"
    )


def _table(heads: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        texts = (escape(str(cell)) for cell in cells)
        return f"<tr>{''.join(f'<{tag} style=text-align:left>{t}</{tag}>' for t in texts)}</tr>"

    body = "".join(line("td", row) for row in rows)
    head = line("th", heads)
    return f'<table style="table-layout:auto"><thead>{head}</thead><tbody>{body}</tbody></table>'
