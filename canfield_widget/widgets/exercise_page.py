"""Exercises for a page with no Python: whatever a student can reach is worked out beforehand."""

import heapq
import time
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from ..drawing.markup import path_ending_in
from ..engine import CanfieldError, Game, Move, Position
from ..engine.knowledge import Known
from ..engine.tree import Tree
from ..engine.wording.refusals import why_no_tap
from ..formats.files import PathLike, write_atomically
from ..lessons.feedback import doubted_mistake
from ..lessons.goals import Ending, Turn
from ..solver import run_to_end
from ..view.board import Outcome, View, position_view, what_happened
from ..view.export import packed_data, whole_page
from ..view.table import arrow_view, marks_view
from ..view.task import ShownMove, StoredCourse, StoredExercise, StoredStop, StoredTable, add_task
from .session.task import OVER, closing_words, pause_before

if TYPE_CHECKING:
    from .exercise import Exercise

# For one exercise. The time matters only where judging a move takes a search.
MOST_STOPS, _MOST_SECONDS = 10_000, 20
# Lines of fewer moves are kept apart, so that feedback can tell the student all that they did.
_TOLD_IN_FULL = 3
# A student is taken to choose a move that makes headway this many times as often as another.
_HEADWAY_WEIGHT = 30

_move = cache(Move.parse)


class _Line(NamedTuple):
    """The first line that reached a stop."""

    turns: tuple[Turn, ...]
    position: Position
    known: Known

    def game(self) -> Game:
        return Game.from_tree(Tree(self.position), None, self.known)

    def then(self, move: Move) -> "_Line":
        turn = Turn(self.position, move, self.position.after(move))
        return _Line((*self.turns, turn), turn.after, self.known.after(turn.before, turn.after))


class _Walk:
    def __init__(self, exercise: "Exercise") -> None:
        self._assignment, self._gate = exercise._assignment, exercise._authors_gate()
        self._goal = self._assignment.goal
        self._lost: dict[Hashable, bool] = {}
        self.texts = {"": 0}
        self.tables: list[StoredTable] = []
        self.stops: list[StoredStop] = []
        self._lines: list[_Line] = []
        self._table_numbers: dict[Hashable, int] = {}
        self._stop_numbers: dict[Hashable, int] = {}
        self._stop(_Line((), self._assignment.start, self._assignment.new_game().known))

    def follow(self, answer: Sequence[Move]) -> None:
        """The whole answer, and then as much as there is room for, the likeliest lines first."""
        deadline = time.process_time() + _MOST_SECONDS
        likelihood: defaultdict[int, float] = defaultdict(float)
        frontier: list[tuple[float, int]] = []

        def open_up(number: int) -> None:
            if self.stops[number]["outcome"] != "trying" or "next" in self.stops[number]:
                return
            needed = self._goal.moves_needed(self._lines[number].position)
            weights = {
                child: _HEADWAY_WEIGHT
                if self._goal.moves_needed(self._lines[child].position) < needed
                else 1
                for way, child in self._expand(number).items()
                if " " not in way
            }
            for child, weight in weights.items():
                likelihood[child] += likelihood[number] * weight / sum(weights.values())
                heapq.heappush(frontier, (-likelihood[child], child))

        likelihood[0] = 1
        open_up(number := 0)
        for move in answer:
            number = self.stops[number].get("next", {}).get(str(move), number)
            likelihood[number] += 1 / len(answer)
            open_up(number)
        while frontier and len(self.stops) < MOST_STOPS and time.process_time() < deadline:
            open_up(heapq.heappop(frontier)[1])

    def view(self, game: Game) -> View:
        view = cast(View, {**position_view(game, None), **self._gate.narrowed(game)})
        add_task(view, self._assignment, game, "trying", "")
        return view

    def _text(self, words: str) -> int:
        return self.texts.setdefault(words, len(self.texts))

    def _stop(self, line: _Line, outcome: Outcome = "trying", words: str = "") -> int:
        """Lines share a stop where nothing that follows can tell them apart."""
        table = self._table_numbers.setdefault((line.position, line.known), len(self.tables))
        if table == len(self.tables):
            view = self.view(line.game())
            draw = view["task"]["draw"]
            self.tables.append({"frame": view["frame"], "status": view["status"], "draw": draw})
        past: Hashable = None
        if outcome == "trying":
            played = len(line.turns)
            story = line.turns if played < _TOLD_IN_FULL else self._goal.within and played
            past = story, doubted_mistake(self._goal, line.turns)
        number = self._stop_numbers.setdefault((table, outcome, words, past), len(self.stops))
        if number == len(self.stops):
            self.stops.append({"table": table, "outcome": outcome, "feedback": self._text(words)})
            self._lines.append(line)
        return number

    def _after(self, line: _Line, moves: Sequence[Move]) -> int:
        is_whole = len(line.turns) < _TOLD_IN_FULL
        ending: Ending | None = None
        for move in moves:
            line = line.then(move)
            try:
                ending = self._goal.judge(line.turns[-1], len(line.turns))
            except CanfieldError as broken_goal:
                return self._stop(line, "trying", str(broken_goal))
            if ending:
                break
        if ending or self._is_lost(line.position):
            return self._stop(
                line, *self._assignment.verdict(ending or "lost", line.turns, is_whole)
            )
        return self._stop(line)

    def _is_lost(self, position: Position) -> bool:
        if (key := position.key()) not in self._lost:
            self._lost[key] = run_to_end(self._assignment.is_lost(position))
        return self._lost[key]

    def _expand(self, number: int) -> dict[str, int]:
        line, stop = self._lines[number], self.stops[number]
        table = self.tables[stop["table"]]
        if "legal" not in table:
            self._make_playable(table, line.game())
        ways = [*table["said"], *filter(None, [table.get("finish")])]
        stop["next"] = {way: self._after(line, [*map(_move, way.split())]) for way in ways}
        return stop["next"]

    def _make_playable(self, table: StoredTable, game: Game) -> None:
        view, position, root = self.view(game), game.position, game.tree.root
        table["legal"], table["taps"] = view["legal"], view["taps"]
        if view["canFinish"] and view["task"]["offersFinish"]:
            table["finish"] = " ".join(map(str, game.finishing_moves()))
        table["refusals"] = {
            f"{pile}:{cards}": [*map(self._text, self._refusals(position, pile, cards))]
            for pile, (_, showing) in view["frame"]["piles"].items()
            for cards in range(1, 2 if pile[0] in "SF" else max(1, len(showing) // 2) + 1)
        }
        table["said"] = {}
        for move in game.legal_moves():
            if self._gate.allows(position, move):
                game.play(move)
                table["said"][str(move)] = self._text(what_happened(game, root)[0])
                game.undo()

    def _refusals(self, position: Position, pile: str, cards: int) -> list[str]:
        def why_not(text: str) -> str:
            try:
                return self._gate.why_not(position, position.parse_move(text)) or ""
            except CanfieldError as illegal:
                return str(illegal)

        tapped = self._gate.tap(position, pile, cards)
        tap = why_not(str(tapped)) if tapped else why_no_tap(position, pile, cards)
        if pile[0] in "SF" or (pile[0] != "T" and cards > 1):  # these cannot be lifted
            return [tap]
        places = ["F", *(f"T{number + 1}" for number in range(position.rules.piles))]
        return [tap, *(why_not(f"{pile}>{place}:{cards}") for place in places)]


def stored_exercise(exercise: "Exercise") -> StoredExercise:
    assignment, walk = exercise._assignment, _Walk(exercise)
    try:
        answer, closing = exercise.answer, closing_words(assignment)
    except CanfieldError as failure:
        answer, closing = (), str(failure)
    walk.follow(answer)
    game, shown = assignment.new_game(), list[ShownMove]()
    # The parts of a view that a session adds. The rest come with each position.
    view = cast(View, exercise._feed.payloads["_view"]) | walk.view(game)
    start = exercise._task.attempt.tree.root
    view.update({"comment": start.comment, "marks": marks_view(start.position, start.marks)})
    for move in answer:
        arrow, seconds = arrow_view(game.position, move), pause_before(move, answer)
        shown.append(
            {"move": str(move), "text": game.explain(move), "arrow": arrow, "seconds": seconds}
        )
        game.play(move)
    return {
        "view": view,
        "tables": walk.tables,
        "stops": walk.stops,
        "texts": list(walk.texts),
        "hint": assignment.hint,
        "over": OVER,
        "answer": shown,
        "closing": closing,
    }


def course_fragment(
    exercises: Sequence["Exercise"], title: str = "", results: dict[str, Any] | None = None
) -> str:
    """For a page that has `page_assets`. With no `results`, it is one exercise by itself."""
    stored = [stored_exercise(each) for each in exercises]
    course: StoredCourse = {"title": title, "exercises": stored, "results": results}
    # A mail program's preview runs no script.
    pictures = "".join(each._picture_bundle()["text/html"] for each in exercises)
    return (
        f"<div data-canfield-course>{packed_data(course)}"
        f"<noscript><p>To play, open this file in a browser.</p>{pictures}</noscript></div>"
    )


def save_page(path: PathLike, title: str, exercises: Sequence["Exercise"], results: Any) -> None:
    target = path_ending_in(".html", "A page", path)
    write_atomically(target, whole_page(title, course_fragment(exercises, title, results)))
