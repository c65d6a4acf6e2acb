"""Looking back over a played game: the move that lost it, or every mistake and its cost."""

import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..engine import CanfieldError, Game, Move, Position
from ..engine.arguments import check_stop
from ..engine.hooks import Displayed
from ..engine.wording.explanations import describe
from ..engine.wording.phrases import counted, listed, quoted
from ..solver import Clock, Limit, Sliced, Solution, run_to_end, solve_in_slices, until
from .guesses import checked_sampling
from .judging import Judge, Mark, Note, stretches
from .obstacle.finding import Obstacle, finding_obstacle
from .rewind import turning_point

Progress = Callable[[int, int], object]


@dataclass(frozen=True, repr=False)
class Review(Displayed):
    """Where a played game went wrong. In a notebook it shows the move and a better one.

    The attributes from `move_number` to `solution` are None unless one move is proved to have
    lost the game. `chances`, `marks` and `notes` are empty unless it was made with `peek=False`.

    Attributes:
        summary: The finding, in words.
        move_number: Which move lost the game, counting from 1.
        move: The move that lost the game.
        better_move: A move that would have kept the win. With `peek=False` it is the start of the
            better play, so it is None if the losing move was only unlucky.
        position: The position in which the choice was made.
        solution: A win from that position which starts with `better_move`, if there is one.
        chances: For each position of the game, the chance that `odds` gives from what had been
            seen by then.
        lost_position: The first position of the game that is proved to be lost, or None.
    """

    summary: str
    move_number: int | None = None
    move: Move | None = None
    better_move: Move | None = None
    position: Position | None = None
    solution: Solution | None = None
    chances: tuple[float, ...] = field(default=(), kw_only=True)
    lost_position: Position | None = field(default=None, kw_only=True)
    _notes: tuple[Note, ...] = field(default=(), kw_only=True)

    @property
    def notes(self) -> Mapping[int, Note]:
        """For each marked move's number, a `Note` with a sentence and the better play."""
        return {note.move_number: note for note in self._notes}

    @property
    def marks(self) -> Mapping[int, Mark]:
        """For each marked move's number, "mistake", "blunder" or "unlucky"."""
        return {note.move_number: note.mark for note in self._notes}

    def obstacle(self) -> Obstacle | None:
        """Why `lost_position` cannot be won, if there is one. It names hidden cards."""
        return self._obstacle

    @cached_property
    def _obstacle(self) -> Obstacle | None:
        return run_to_end(finding_obstacle(self.lost_position)) if self.lost_position else None

    def __repr__(self) -> str:
        return "\n".join([self.summary, *map(repr, self._notes)])


def review(
    game: Game,
    timeout: float | None = 5,
    max_nodes: int | None = None,
    *,
    peek: bool = True,
    samples: int = 200,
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
        on_progress: With `peek=False`, a function to call with how many moves have been judged,
            and how many there are.
        stop: An event that another thread can set. The review then says only that it was stopped.
    """
    check_stop(stop)
    work = review_in_slices(
        game, timeout, max_nodes, peek=peek, samples=samples, seed=seed, progress=on_progress
    )
    return run_to_end(until(Clock(Limit(stop=stop)).is_up, work)) or Review(
        "The review was stopped."
    )


def review_in_slices(
    game: Game,
    timeout: float | None = 5,
    max_nodes: int | None = None,
    *,
    peek: bool = True,
    samples: int = 200,
    seed: int = 0,
    progress: Progress | None = None,
) -> Sliced[Review]:
    """`review` as sliced work. It checks its arguments and reads the game at once."""
    if not isinstance(game, Game):
        raise CanfieldError(f"review needs a played Game, not {quoted(game)}.")
    if progress is not None and not callable(progress):
        raise CanfieldError(f"on_progress must be a function or None, not {quoted(progress)}.")
    samples, seed = checked_sampling(samples, seed)
    with game.lock:
        played = _PlayedGame(game.positions, game.moves, timeout, max_nodes)
    if peek:
        return played.with_hindsight()
    return played.fairly(samples, seed, progress or (lambda _done, _total: None))


class _PlayedGame:
    def __init__(
        self,
        positions: Sequence[Position],
        moves: Sequence[Move],
        timeout: float | None,
        max_nodes: int | None,
    ) -> None:
        self.positions, self.moves, self.limit = positions, moves, Limit.of(timeout, max_nodes)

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

    def fairly(self, samples: int, seed: int, progress: Progress) -> Sliced[Review]:
        progress(0, len(self.moves))
        fate = yield from self._fate()
        chances: list[float] = []
        notes: list[Note] = []
        for stretch in stretches(self.positions, self.moves):
            judge = Judge(stretch, samples, seed)
            yield from judge.follow_guesses()
            chances += map(judge.chance, range(len(stretch.positions)))
            for played in range(len(stretch.moves)):
                note = yield from judge.mistake_at(played)
                if not note and stretch.start + played + 1 == fate.move_number:
                    note = judge.bad_luck_at(played)
                notes += [note] if note else []
                progress(stretch.start + played + 1, len(self.moves))
                yield
        found = replace(fate, chances=tuple(chances), _notes=tuple(notes))
        losing = found.notes.get(fate.move_number or 0)
        if losing and losing.better:
            solution = yield from self._win_with(losing)
            found = replace(found, better_move=losing.better.moves[0], solution=solution)
        return replace(found, summary=_summary(found, losing))

    def _win_with(self, note: Note) -> Sliced[Solution | None]:
        """A win that starts with the better play. As the cards really lay, there may be none."""
        assert note.better
        rest = yield from solve_in_slices(note.position.after(note.better), self.limit)
        if rest.verdict != "winnable":
            return None
        moves = (*note.better.moves, *rest.moves)
        return Solution("winnable", note.position, moves, rest.nodes, rest.seconds)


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
