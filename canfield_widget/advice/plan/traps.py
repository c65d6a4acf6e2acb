"""The plays that would throw a win away, and the moments at which that matters."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...engine import DRAW, Card, Move, Position
from ...engine.plays import Meaning, Play, find_plays, meaning_of
from ...engine.position import after_legal_move, positions_along
from ...solver import Verdict, decide_in_slices
from ...solver.slices import MustStop, Sliced, run_to_end, until
from ..obstacle.finding import Obstacle, finding_obstacle
from .harm import why_it_loses
from .purposes import Event
from .wording import name_play

# Every play gets a small search, and those left undecided get larger ones. Each round has a limit
# of nodes for a play, and a number of undecided plays at which to give up.
SEARCHES = ((1_000, math.inf), (20_000, 20), (400_000, 1))
POSITIONS_FOR_A_TRAP = 1_000
_LONGEST_TAIL = 5

# How tempting a play is, from the most.
FREES_RESERVE, GOES_HOME, ON_THE_WAY, NOT_TEMPTING = range(4)


@dataclass(frozen=True, repr=False, eq=False)
class Trap(Play):
    """A play that is proved to lose a game that could be won. It equals the plain `Play`.

    Attributes:
        moves: The draws that bring the card up, if any, and then the card's move.
        card: The card that moves, or the deepest card of a run.
        position: The position in which it would be played.
    """

    position: Position
    _plan: tuple[Meaning, ...]  # what wins from that position

    def obstacle(self) -> Obstacle:
        """Why the game is lost after it."""
        return run_to_end(self._explaining())[0]

    @property
    def reason(self) -> str:
        """A sentence on what goes wrong."""
        return run_to_end(self._explaining())[1]

    @property
    def line(self) -> tuple[Move, ...]:
        """The side line: this play's moves, and more until it runs up against the obstacle."""
        obstacle = self.obstacle()
        sizes = [len(each.reserve) for each in positions_along(obstacle.position, obstacle.moves)]
        on_top = sizes.index(sizes[-1])
        # Once the stuck card is on top, a long line shows nothing more.
        is_long = sum(not move.is_draw for move in obstacle.moves[on_top:]) > _LONGEST_TAIL
        return self.moves + obstacle.moves[: on_top if obstacle.card and is_long else None]

    def _explaining(self) -> Sliced[tuple[Obstacle, str]]:
        """The obstacle and the reason. They take a search, so they are kept."""
        if "_explained" not in vars(self):
            obstacle = yield from finding_obstacle(self.position.after(self), POSITIONS_FOR_A_TRAP)
            reason = why_it_loses(self.position, self, self._plan, obstacle._consequence)
            vars(self)["_explained"] = obstacle, reason
        explanation: tuple[Obstacle, str] = vars(self)["_explained"]
        return explanation

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Play) and (self.moves, self.card) == (other.moves, other.card)

    __hash__ = Play.__hash__

    def __repr__(self) -> str:
        return f"<Trap: {name_play(self.position, self, 'doing')} ({self})>"


class Moment(NamedTuple):
    traps: tuple[Trap, ...]
    is_only_win: bool
    warning: str


def finding_moments(
    events: Sequence[Event], explained: bool, must_stop: MustStop
) -> Sliced[tuple[list[Moment], int]]:
    """Each event's traps and warning, and how many of the other plays were left undecided."""
    others: list[dict[Play, Hashable]] = []
    doubtful: dict[Hashable, Position] = {}
    winning = {event.after.key() for event in events} | {events[0].position.key()}
    for event in events:
        others.append({})
        chosen = event.after.key()
        drawn = [event.position]  # the plays share their draws
        for play in find_plays(event.position, every_pass=True):
            while len(drawn) <= play.draws:
                drawn.append(after_legal_move(drawn[-1], DRAW))
            after = after_legal_move(drawn[play.draws], play.move)
            if (key := after.key()) != chosen:
                others[-1][play] = key
                if key not in winning and not _can_be_taken_back(event.position, play):
                    doubtful[key] = after
        yield
    verdicts = yield from _deciding(doubtful, must_stop)
    lost = {key for key, verdict in verdicts.items() if verdict == "unwinnable"}

    moments = []
    meanings = tuple(meaning_of(event.position, event.play) for event in events)
    warned: set[tuple[Card | None, str]] = set()
    for event, keys in zip(events, others, strict=True):
        plays = [play for play, key in keys.items() if key in lost]
        plays = plays and [play for play in event.position.plays() if play in plays]
        plays.sort(key=lambda play: (_temptation(event, play), play.draws))
        fresh = [
            play
            for play in plays
            if _temptation(event, play) < NOT_TEMPTING and _idea(play) not in warned
        ]
        # A trap that stays open for many steps makes only the first of them a key moment.
        warned.update(map(_idea, fresh[:1]))
        plays.sort(key=lambda play: play not in fresh[:1])
        traps = tuple(
            Trap(play.moves, play.card, event.position, meanings[event.index :]) for play in plays
        )
        is_only_win = bool(traps) and lost.issuperset(keys.values())
        warning = ""
        if is_only_win:
            warning = "Only this play wins."
        elif fresh:
            warning = f"It is tempting to {name_play(event.position, fresh[0])}, but that loses."
        moments.append(Moment(traps, is_only_win, warning))
        for trap in traps if explained else ():
            yield from trap._explaining()
        yield
    return moments, len(doubtful) - len(verdicts)


def _can_be_taken_back(position: Position, play: Play) -> bool:
    """Whether a play only moves part of a pile to another, from which it may move back."""
    move = play.move
    return (
        move.source[0] == move.target[0] == "T"
        and position.rules.moves == "runs"
        and move.count < len(position.pile(move.source))
    )


def _deciding(
    positions: dict[Hashable, Position], must_stop: MustStop
) -> Sliced[dict[Hashable, Verdict]]:
    """The verdicts of those positions that are decided within the limits."""
    verdicts: dict[Hashable, Verdict] = {}
    for nodes, most_undecided in SEARCHES:
        undecided = 0
        for key in [key for key in positions if key not in verdicts]:
            verdict = yield from until(must_stop, decide_in_slices(positions[key], nodes))
            undecided += verdict == "unknown"
            if verdict is None or undecided >= most_undecided:
                return verdicts
            if verdict != "unknown":
                verdicts[key] = verdict
            yield
    return verdicts


def _temptation(event: Event, play: Play) -> int:
    move, position = play.move, event.position
    if len(position.after(play).reserve) < len(position.reserve):
        return FREES_RESERVE
    if move.target == "F":
        return GOES_HOME
    is_passed_over = move.source == "W" and play.draws <= event.play.draws
    return ON_THE_WAY if is_passed_over else NOT_TEMPTING


def _idea(play: Play) -> tuple[Card | None, str]:
    return play.card, play.move.target[0]
