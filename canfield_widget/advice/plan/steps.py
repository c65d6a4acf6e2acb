"""A line told as plays, each with what it is for."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple, overload

from ...engine import Card, Game, Move, Position
from ...engine.immutable import Immutable
from ...engine.marks import read_marks
from ...engine.plays import Play, plays_along
from ...engine.position import is_filled_in, positions_along
from ...engine.tree import Node, Tree
from ...engine.wording.phrases import FILLED_IN, card_symbol, counted, listed
from ...solver import Solution, solution_game
from ...solver.slices import Clock, Limit, MustStop, Sliced, never, run_to_end
from ..obstacle.finding import add_line_to
from .purposes import Event, trace_along
from .traps import Trap, finding_moments
from .wording import reasons_for

_STEPS_IN_A_CHAPTER = 11
_MOST_RESERVE_CHAPTERS = 4
_MOST_CARDS_IN_A_TITLE = 4


@dataclass(frozen=True, repr=False)
class Step(Immutable):
    """One play of a `Plan`, and what it is for.

    Attributes:
        position: The position before it.
        play: The `Play` to make.
        reason: A sentence that says what to do and why.
        traps: The other plays from that position that are proved to lose, most tempting first.
        is_only_win: True where there are other plays, and all of them are proved to lose.
        warning: At a key moment, a sentence on what is at stake. Otherwise empty.
    """

    position: Position
    play: Play
    reason: str
    traps: tuple[Trap, ...] = ()
    is_only_win: bool = False
    warning: str = ""

    @property
    def moves(self) -> tuple[Move, ...]:
        """The draws that the play needs, and then its card's move."""
        return self.play.moves

    @property
    def card(self) -> Card | None:
        """The card that moves, or the deepest card of a run."""
        return self.play.card

    def __repr__(self) -> str:
        return f"<Step: {self.reason}>"


class Chapter(NamedTuple):
    """A stage of a plan: its title, and the indexes of its steps."""

    title: str
    steps: range


@dataclass(frozen=True, repr=False)
class Plan(Immutable, Sequence[Step]):
    """The steps of a solution, from `Solution.plan`. It displays and prints as a table.

    Attributes:
        position: Where the plan starts.
        chapters: Its stages, each with a `title` and the indexes of its `steps`.
        undecided: How many other plays the solver left open. Any of them may be a trap too.
    """

    position: Position
    _steps: tuple[Step, ...]
    chapters: tuple[Chapter, ...]
    undecided: int = 0
    _solution: Solution | None = field(default=None, compare=False)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves of all the steps, joined."""
        return tuple(move for step in self for move in step.moves)

    @property
    def key_moments(self) -> tuple[int, ...]:
        """The indexes of the steps at which a tempting play loses, or only one play wins."""
        return tuple(index for index, step in enumerate(self) if step.warning)

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write an .html page to print: the cards, every step, and pictures of the key moments."""
        from ...drawing.explanations import write_handout

        write_handout(self, path)

    def game(self) -> Game:
        """A game at the start, with the plan to redo, told in comments, arrows and side lines."""
        game = game_at_the_start(self)
        with game.editing() as tree:
            add_plan(tree, tree.root, self)
            add_traps(tree, tree.root, self)
            tree.go_to(tree.root)
        return game

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        from ...drawing.explanations import plan_bundle

        return plan_bundle(self)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Step, ...]: ...
    def __getitem__(self, index: int | slice) -> Step | tuple[Step, ...]:
        return self._steps[index]

    def __iter__(self) -> Iterator[Step]:
        return iter(self._steps)

    def __len__(self) -> int:
        return len(self._steps)

    def __repr__(self) -> str:
        lines = []
        for title, indexes in self.chapters:
            lines.append(title)
            for index in indexes:
                step = self[index]
                lines.append(f"{index + 1:4}{'!' if step.warning else ' '} {step.reason}")
                if step.warning:
                    lines.append(f"      {stakes(step)}")
        return "\n".join(lines + footnotes(self)) or "There is nothing to play."


def footnotes(plan: Plan) -> list[str]:
    notes = []
    if plan.undecided:
        plays = counted(plan.undecided, "other play")
        notes.append(f"The solver left {plays} undecided, so there may be more traps.")
    if plan and is_filled_in(plan.position):
        notes.append(FILLED_IN)
    return notes


def stakes(step: Step) -> str:
    """What a table says under a key moment: its most tempting trap, and whether all else loses."""
    only = "Only this play wins. " if step.is_only_win else ""
    return only + step.traps[0].reason


def plan_of(solution: Solution, timeout: float | None) -> Plan:
    clock, moves = Clock(Limit.of(timeout)), solution.moves
    plan = outline(positions_along(solution.position, moves), moves)
    plan = run_to_end(clock.timing(finding_traps(plan, must_stop=clock.is_up)))
    return replace(plan, _solution=solution)


def outline(positions: Sequence[Position], moves: Sequence[Move]) -> Plan:
    """The plan of any legal line, with its reasons and chapters but no traps. It is quick."""
    events = trace_along(positions, plays_along(positions, moves))
    steps = tuple(
        Step(event.position, event.play, reason)
        for event, reason in zip(events, reasons_for(events), strict=True)
    )
    return Plan(positions[0], steps, tuple(_chapters(events)))


def finding_traps(plan: Plan, explained: bool = False, must_stop: MustStop = never) -> Sliced[Plan]:
    """The plan with its traps and key moments. A line that does not win has none.

    With `explained`, each trap's reason and side line are worked out now and not when read.
    """
    events = [Event(n, s.position, s.play, s.position.after(s.play)) for n, s in enumerate(plan)]
    if not events or not events[-1].after.is_won:
        return plan
    moments, undecided = yield from finding_moments(events, explained, must_stop)
    steps = (replace(step, **moment._asdict()) for step, moment in zip(plan, moments, strict=True))
    return replace(plan, _steps=tuple(steps), undecided=undecided)


def game_at_the_start(plan: Plan) -> Game:
    return solution_game(plan._solution) if plan._solution else Game.from_position(plan.position)


def add_plan(tree: Tree, node: Node, plan: Plan) -> Node:
    """Add its line, and return the last node. Adding it again adds only what is new.

    A play's last node is given its chapter's title, its warning and its reason, as lines of the
    comment. Before a key moment, arrows show the play and its most tempting trap.
    """
    titles = {steps.start: f"# {title}" for title, steps in plan.chapters}
    for index, step in enumerate(plan):
        start, node = node, tree.extend(node, step.moves)
        _put_first(node, titles.get(index, ""), step.warning, step.reason)
        if step.warning:
            node.glyph = "!!" if step.is_only_win else "!"
            arrows = read_marks(step.position, winning=step.play, losing=step.traps[0])
            start.marks = start.marks.joined(arrows)
    return node


def add_traps(tree: Tree, node: Node, plan: Plan, most_moves: int = 800) -> Node:
    """Add each trap as a side line, and return the last node of the plan's own.

    Once the tree has `most_moves`, a trap gets only its play, which keeps a saved page small.
    """
    found = []
    for step in plan:
        start, node = node, tree.extend(node, step.moves)
        for rank, trap in enumerate(step.traps, 0 if step.warning else 3):
            end = tree.extend(start, trap.moves)
            end.glyph = "??"
            _put_first(end, trap.reason)
            found.append((rank, end, trap))
    for _, end, trap in sorted(found, key=lambda each: each[0]):
        rest = trap.line[len(trap.moves) :]
        if len(rest) <= most_moves - tree.size:
            add_line_to(tree, end, trap.obstacle(), rest)
    return node


def _put_first(node: Node, *lines: str) -> None:
    own = [line for line in node.comment.splitlines() if not line or line not in lines]
    node.comment = "\n".join([*filter(None, lines), *own])


def _chapters(events: Sequence[Event]) -> Iterator[Chapter]:
    """Stages of about equal length that each end by freeing a reserve card, and then the rest."""
    frees = [event.index for event in events if event.frees_reserve]
    # Cards that come free one after another stay together.
    breaks = [index + 1 for index in frees if index + 1 not in frees]
    end = max(breaks, default=0)
    count = min(round(end / _STEPS_IN_A_CHAPTER), _MOST_RESERVE_CHAPTERS)
    aims = [end * part / count for part in range(1, count)]
    stops = {min((abs(stop - aim), stop) for stop in breaks)[1] for aim in aims}
    for start, stop in pairwise(sorted({0, *stops, end})):
        yield Chapter(_title(events[start:stop]), range(start, stop))
    if end < len(events):
        title = "The run home" if events[-1].after.is_won else "The rest of the line"
        yield Chapter(title, range(end, len(events)))


def _title(events: Sequence[Event]) -> str:
    cards = [card_symbol(event.position.reserve[-1]) for event in events if event.frees_reserve]
    left = len(events[-1].after.reserve)
    if len(cards) <= _MOST_CARDS_IN_A_TITLE:
        if left:
            return f"Free the reserve's {listed(cards)} ({left} left)"
        return f"Free the {listed(cards)}, the last of the reserve"
    if left:
        return f"Free {len(cards)} reserve cards, down to the {cards[-1]} ({left} left)"
    return f"Free the last {len(cards)} reserve cards"
