"""Looking back over a played game: the move that lost it, or every mistake and its cost."""

import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..engine import CanfieldError, Game, Move, Position
from ..engine.arguments import switch
from ..engine.position import is_filled_in, missing_cards
from ..engine.wording.explanations import describe
from ..engine.wording.phrases import FILLED_IN, counted, listed, quoted
from ..solver import Clock, Limit, Sliced, Solution, run_to_end, solve_in_slices, until
from ..solver.solving import DEFAULT_LIMIT
from .guesses import SAMPLES, USUAL, Estimate, Sampling
from .judging import Judge, Mark, Note, stretches
from .obstacle.finding import Obstacle, finding_obstacle
from .odds import Interval, in_words
from .rewind import turning_point
from .routes import Moves

if TYPE_CHECKING:
    from ..widgets import Exercise

Progress = Callable[[int, int], object]
Swing = tuple[float | None, float | None]  # the chance before and after


@dataclass(frozen=True, repr=False)
class Review:
    """Where a played game went wrong. In a notebook it shows the move and a better one.

    The attributes from `move_number` to `solution` are None unless one move is proved to have
    lost the game. Those from `chances` to `totals`, `marks` and `notes` need `peek=False`.

    Attributes:
        summary: The finding, in words.
        move_number: Which move lost the game, counting from 1.
        move: The move that lost the game.
        better_move: A move that would have kept the win. With `peek=False` it is the start of the
            better play, so it is None if the losing move was only unlucky.
        position: The position in which the choice was made.
        solution: A win from that position which starts with `better_move`, if there is one.
        chances: For each position of the game, the chance that `odds` gives from what had been
            seen by then. It is None where there is only a range.
        intervals: The interval of each of those chances.
        totals: What the mistakes cost and what the new cards gave, in words.
        lost_position: The first position of the game that is proved to be lost, or None.
    """

    summary: str
    move_number: int | None = None
    move: Move | None = None
    better_move: Move | None = None
    position: Position | None = None
    solution: Solution | None = None
    chances: tuple[float | None, ...] = field(default=(), kw_only=True)
    intervals: tuple[Interval, ...] = field(default=(), kw_only=True)
    lost_position: Position | None = field(default=None, kw_only=True)
    totals: str = field(default="", kw_only=True)
    _notes: tuple[Note, ...] = field(default=(), kw_only=True)
    # The game's start, moves and deal.
    _played: tuple[Position, Moves, int | None] | None = field(
        default=None, kw_only=True, compare=False
    )

    @property
    def notes(self) -> Mapping[int, Note]:
        """For each marked move's number, a `Note` with a sentence and the better play."""
        return {note.move_number: note for note in self._notes}

    @property
    def marks(self) -> Mapping[int, Mark]:
        """For each marked move's number, "mistake", "blunder" or "unlucky"."""
        return {note.move_number: note.mark for note in self._notes}

    def exercises(self) -> "list[Exercise]":
        """An exercise for each mistake or blunder, judged by the odds. It needs `peek=False`."""
        from ..widgets.exercise import exercises_from

        return exercises_from(self)

    def obstacle(self) -> Obstacle | None:
        """Why `lost_position` cannot be won, if there is one. It names hidden cards."""
        return self._obstacle

    @cached_property
    def _obstacle(self) -> Obstacle | None:
        return run_to_end(finding_obstacle(self.lost_position)) if self.lost_position else None

    def __repr__(self) -> str:
        return "\n".join([self.summary, *map(repr, self._notes), self.totals]).rstrip()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        from ..drawing.coaching import review_bundle

        return review_bundle(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        intervals = tuple((chance, chance) for chance in state.get("chances", ()))
        vars(self).update({"intervals": intervals} | state)  # older reviews have only figures


def review(
    game: Game,
    timeout: float | None = 5,
    max_nodes: int | None = None,
    *,
    peek: bool = True,
    samples: int = SAMPLES,
    seed: int = 0,
    on_progress: Progress | None = None,
    stop: threading.Event | None = None,
) -> Review:
    """Find the move that lost a played game, and one that would have kept the win.

    Args:
        game: A game with the moves to review. It is left unchanged.
        timeout: Seconds for each search of the real deal, or None for no limit.
        max_nodes: The most states for each search of the real deal, or None for no limit.
        peek: False judges every move by the cards that had been seen, and so tells mistakes
            from bad luck.
        samples: With `peek=False`, how many guesses to make at the hidden cards.
        seed: With `peek=False`, the seed of those guesses.
        on_progress: A function to call with how many moves have been judged, and their total.
        stop: An event that another thread can set. The review then says only that it was stopped.
    """
    clock = Clock(Limit.of(stop=stop))
    peek, sampling = switch("peek", peek), Sampling.of(samples, seed)
    if peek and sampling != USUAL:
        raise CanfieldError("samples and seed are for guessing the hidden cards. Add peek=False.")
    if on_progress is not None and not callable(on_progress):
        raise CanfieldError(f"on_progress must be a function or None, not {quoted(on_progress)}.")
    said = ["Reviewing"]

    def progress(done: int, total: int) -> None:
        said[0] = f"Judged {done} of {counted(total, 'move')}"
        if on_progress:
            on_progress(done, total)

    limit = Limit.of(timeout, max_nodes)
    work = review_in_slices(game, limit, peek=peek, sampling=sampling, progress=progress)
    found = run_to_end(until(clock.is_up, work), lambda: said[0])
    return found or Review("The review was stopped.")


def review_in_slices(
    game: Game,
    limit: Limit = DEFAULT_LIMIT,
    *,
    peek: bool = True,
    sampling: Sampling = USUAL,
    progress: Progress = lambda _done, _total: None,
) -> Sliced[Review]:
    """`review` as sliced work. It reads the game at once."""
    if not isinstance(game, Game):
        raise CanfieldError(f"review needs a played Game, not {quoted(game)}.")
    with game.lock:
        played = _PlayedGame(game.positions, game.moves, game.deal, limit, progress)
    if peek and (unknown := len(missing_cards(played.positions[0]))):
        raise CanfieldError(
            f"This review needs every card, and {counted(unknown, 'card')} cannot be known. "
            "Give peek=False for a fair review, or use odds."
        )
    return played.with_hindsight() if peek else played.fairly(sampling)


@dataclass
class _PlayedGame:
    positions: Sequence[Position]
    moves: Moves
    deal: int | None
    limit: Limit
    progress: Progress

    @property
    def _game(self) -> tuple[Position, Moves, int | None]:
        return self.positions[0], self.moves, self.deal

    def _fate(self) -> Sliced[Review]:
        """What became of the real deal. It has the losing move, but no better one yet."""
        if self.positions[-1].is_won:
            return Review("The game was won.")
        winnable, lost = yield from turning_point(self.positions, self.limit)
        if winnable == len(self.moves):
            return Review("No move has lost the game: it can still be won.")
        dead_end = self.positions[lost] if lost < len(self.positions) else None
        if lost == 0:
            summary = "No move lost the game: it could not be won from the start."
            return Review(summary, lost_position=dead_end)
        if dead_end is None or lost > winnable + 1:
            said = ["The search reached its limit, so no move is blamed."]
            said += [f"It could be won after {counted(winnable, 'move')}."] * (winnable >= 0)
            said += [f"It was lost after {counted(lost, 'move')}."] * (dead_end is not None)
            return Review(" ".join(said), lost_position=dead_end)
        move, position = self.moves[winnable], self.positions[winnable]
        summary = f"Move {lost} lost the game."
        return Review(summary, lost, move, None, position, lost_position=dead_end)

    def with_hindsight(self) -> Sliced[Review]:
        self.progress(0, len(self.moves))
        found = yield from self._with_better_move()
        self.progress(len(self.moves), len(self.moves))
        as_filled = f" {FILLED_IN}" * is_filled_in(self.positions[0])
        return replace(found, summary=found.summary + as_filled, _played=self._game)

    def _with_better_move(self) -> Sliced[Review]:
        fate = yield from self._fate()
        position, move = fate.position, fate.move
        if position is None or move is None:
            return fate
        solution = yield from solve_in_slices(position, self.limit)
        if solution.verdict != "winnable":  # a time limit can fall differently the second time
            solution = yield from solve_in_slices(position, Limit())
        better = solution.moves[0]
        summary = f"Move {fate.move_number}, {move}, lost the game. {describe(position, move)} " + (
            "Drawing instead would have kept the win."
            if better.is_draw
            else f"{better} would have kept the win. {describe(position, better)}"
        )
        return replace(fate, summary=summary, better_move=better, solution=solution)

    def fairly(self, sampling: Sampling) -> Sliced[Review]:
        self.progress(0, len(self.moves))
        # Cards that are blank or were made up have no real place, so no move was unlucky by them.
        is_dealt = not (is_filled_in(self.positions[0]) or missing_cards(self.positions[0]))
        fate = (yield from self._fate()) if is_dealt else Review("")
        by_moves: dict[int, Estimate] = {}
        notes: list[Note] = []
        luck: list[Swing] = []
        for stretch in stretches(self.positions):
            judge = Judge(self.positions, self.moves, stretch, sampling)
            yield from judge.follow_guesses()
            if before := by_moves.get(stretch.start):
                luck.append((before.chance, judge.chances[stretch.start].chance))
            by_moves |= judge.chances
            for played in range(stretch.start, stretch.end):
                note = yield from judge.mistake_at(played)
                if not note and played + 1 == fate.move_number:
                    note = judge.bad_luck_at(played)
                notes += [note] if note else []
                self.progress(played + 1, len(self.moves))
                yield
        chances = [by_moves[played] for played in range(len(self.positions))]
        found = replace(
            fate,
            summary=fate.summary or self._prospect(chances[-1]),
            chances=tuple(each.chance for each in chances),
            intervals=tuple(each.interval for each in chances),
            totals=_totals(notes, luck) if self.moves else "",
            _notes=tuple(notes),
            _played=self._game,
        )
        losing = found.notes.get(fate.move_number or 0)
        if losing and losing.better:
            solution = yield from self._win_with(losing)
            found = replace(found, better_move=losing.better.moves[0], solution=solution)
        return replace(found, summary=_summary(found, losing))

    def _prospect(self, last: Estimate) -> str:
        if self.positions[-1].is_won:
            return "The game was won."
        return f"From the known cards, the chance is now {in_words(last)}."

    def _win_with(self, note: Note) -> Sliced[Solution | None]:
        """A win that starts with the better play. As the cards really lay, there may be none."""
        assert note.better
        rest = yield from solve_in_slices(note.position.after(note.better), self.limit)
        if rest.verdict != "winnable":
            return None
        moves = (*note.better.moves, *rest.moves)
        return Solution("winnable", note.position, moves, rest.nodes, rest.seconds)


def _totals(notes: Sequence[Note], luck: Sequence[Swing]) -> str:
    """What the marked mistakes cost, and how the chance moved as new cards came up."""

    def points(changes: Sequence[Swing]) -> int | None:
        steps = [b - a for a, b in changes if a is not None and b is not None]
        return round(100 * sum(steps)) if len(steps) == len(changes) else None

    lost = points([(note.chance_after, note.chance_before) for note in notes if note.better])
    given = points(luck)
    if lost is None or given is None:
        return "Some chances are only ranges, so mistakes and luck cannot be added up."
    cards = f"The cards {'took' if given < 0 else 'gave'} {abs(given)}."
    return f"Mistakes cost {counted(lost, 'point')} of chance. {cards}"


def _summary(found: Review, losing: Note | None) -> str:
    fate = found.summary
    if losing and losing.mark == "unlucky":
        fate = f"Move {losing.move_number} lost the game, but it was only unlucky."
    elif losing:
        fate = f"A {losing.mark} at move {losing.move_number} lost the game."
    counts = Counter(note.mark for note in found.notes.values() if note is not losing)
    blamed = [counted(counts[mark], mark) for mark in ("blunder", "mistake") if counts[mark]]
    is_blamed = losing is not None and losing.mark != "unlucky"
    if not blamed:
        return f"{fate} No {'other ' * is_blamed}mistake was found."
    return f"{fate} The review {'also ' * is_blamed}found {listed(blamed)}."
