"""The plays that would throw a win away, and the moments at which that matters."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..engine import Card, Move, Position
from ..engine.plays import Play, find_plays, waste_stops
from ..solver import decide_in_slices
from ..solver.slices import Sliced, run_to_end
from .obstacle import Obstacle, finding_obstacle
from .plan_purposes import Event
from .plan_wording import name_play, the

# Every play gets a small search. Those left undecided get larger ones, while the plan's nodes last.
NODES_FOR_A_PLAY = (1_000, 20_000, 400_000)
NODES_FOR_A_PLAN = 1_200_000
POSITIONS_FOR_A_TRAP = 1_000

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
    _cause: str  # the start of the reason: the play, and what it does to the plan

    @property
    def obstacle(self) -> Obstacle:
        """Why the game is lost after it."""
        return run_to_end(self._explaining())

    @property
    def reason(self) -> str:
        """A sentence on what goes wrong."""
        return f"{self._cause} {self.obstacle._consequence}."

    @property
    def line(self) -> tuple[Move, ...]:
        """The side line: this play's moves, and more until it runs up against the obstacle."""
        return self.moves + self.obstacle.moves

    def _explaining(self) -> Sliced[Obstacle]:
        if "_obstacle" not in vars(self):
            found = yield from finding_obstacle(self.position.after(self), POSITIONS_FOR_A_TRAP)
            vars(self)["_obstacle"] = found
        obstacle: Obstacle = vars(self)["_obstacle"]
        return obstacle

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Play) and (self.moves, self.card) == (other.moves, other.card)

    __hash__ = Play.__hash__

    def __repr__(self) -> str:
        return f"<Trap: {name_play(self.position, self, 'doing')} ({self})>"


class Moment(NamedTuple):
    traps: tuple[Trap, ...]
    is_only_win: bool
    warning: str


def finding_moments(events: Sequence[Event], explained: bool) -> Sliced[list[Moment]]:
    """For each event of a win, its traps and whether it is a key moment."""
    others: list[dict[Play, Hashable]] = []
    doubtful: dict[Hashable, Position] = {}
    winning = {event.after.key() for event in events} | {events[0].position.key()}
    for event in events:
        others.append({})
        chosen = event.after.key()
        for play in find_plays(event.position, every_pass=True):
            after = event.position.after(play)
            if (key := after.key()) != chosen:
                others[-1][play] = key
                if key not in winning and not _can_be_taken_back(event.position, play):
                    doubtful[key] = after
        yield
    lost = yield from _proving_lost(doubtful)

    moments = []
    warned: set[tuple[Card | None, str]] = set()
    for event, keys in zip(events, others, strict=True):
        plays = [play for play in event.position.plays() if keys.get(play) in lost]
        plays.sort(key=lambda play: (_temptation(event, play), play.draws))
        fresh = [
            play
            for play in plays
            if _temptation(event, play) < NOT_TEMPTING and _idea(play) not in warned
        ]
        # A trap that stays open for many steps makes only the first of them a key moment.
        warned.update(map(_idea, fresh[:1]))
        plays.sort(key=lambda play: play not in fresh[:1])
        traps = tuple(_trap(events[event.index :], play) for play in plays)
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
    return moments


def _can_be_taken_back(position: Position, play: Play) -> bool:
    """Whether a play only moves part of a pile to another, from which it may move back."""
    move = play.move
    return (
        move.source[0] == move.target[0] == "T"
        and position.rules.moves == "runs"
        and move.count < len(position.pile(move.source))
    )


def _proving_lost(positions: dict[Hashable, Position]) -> Sliced[set[Hashable]]:
    lost, undecided = set(), list(positions)
    for nodes in NODES_FOR_A_PLAY:
        # Only a search that stays undecided spends all its nodes, so only those are counted.
        failures_left = NODES_FOR_A_PLAN // len(NODES_FOR_A_PLAY) // nodes
        keys, undecided = undecided, []
        for key in keys:
            verdict = yield from decide_in_slices(positions[key], nodes)
            if verdict == "unwinnable":
                lost.add(key)
            elif verdict == "unknown":
                undecided.append(key)
            if nodes > NODES_FOR_A_PLAY[0] and len(undecided) >= failures_left:
                return lost
            yield
    return lost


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


def _trap(rest: Sequence[Event], play: Play) -> Trap:
    position = rest[0].position
    name = name_play(position, play, "doing")
    namesakes = [other for other in position.plays() if name_play(position, other, "doing") == name]
    if any(other.draws != play.draws for other in (*namesakes, rest[0].play)
           if name_play(position, other, "doing") == name):  # fmt: skip
        name += f" after {play.draws} draw{'s' * (play.draws != 1)}" if play.draws else " at once"
    harm = _harm(rest, play)
    cause = f"{name} {harm}, and then" if harm else f"{name} loses: after it,"
    return Trap(play.moves, play.card, position, cause[0].upper() + cause[1:])


def _harm(rest: Sequence[Event], play: Play) -> str:
    """What a play takes from the plan: a card to build on, a place, or a card in the stock."""
    position, move = rest[0].position, play.move
    after = position.after(play)
    for event in rest:
        if event.play.card is play.card:
            break
        if event.onto and event.onto not in _in_tableau(after) + _still_to_come(after):
            return f"takes away the card that {the(event.play.card)} needs to go on"
    if move.target != "F" and (pile := position.pile(move.target)):
        for event in rest:
            if move.target in (event.play.move.source, event.play.move.target):
                if event.play.card is not play.card and event.onto is pile[-1]:
                    return f"takes the place that {the(event.play.card)} needs"
                break
    if move.source == "W":
        gone = _in_reach(position) - _in_reach(after) - {play.card}
        for event in [event for event in rest if event.source == "W"][:3]:
            if event.play.card in gone:
                return f"puts {the(event.play.card)} out of reach of the draws"
    return ""


def _in_tableau(position: Position) -> tuple[Card, ...]:
    return tuple(card for pile in position.tableau for card in pile)


def _still_to_come(position: Position) -> tuple[Card, ...]:
    return position.reserve + position.stock + position.waste


def _in_reach(position: Position) -> set[Card | None]:
    talon = position.waste + position.stock[::-1]
    return {talon[size - 1] for _, size, _ in waste_stops(position) if size}
