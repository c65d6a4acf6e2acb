"""Working out what each play of a line is for, from the later plays that depend on it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ...engine import Card, Move, Position
from ...engine.cards import BLANK
from ...engine.legality import PILE_NAMES, foundation_for, is_legal
from ...engine.plays import Play, moved_card, plays_along
from ...engine.position import after_legal_move, positions_along
from ...engine.talon import Talon, stops_at

NEVER = 1 << 30


class Help(Enum):
    """What one play does for a later one. Between equals, the first here is the one to tell."""

    PLACE = auto()  # the later card goes on a card that this play put in the tableau
    EXPOSE = auto()  # ...or on a card that this play uncovered
    SPACE = auto()  # ...or into the space that this play left
    UNCOVER = auto()  # the later card lay under this one, in a pile
    BENEATH = auto()  # the later card lay under this one in the waste, and is taken next
    SHIFT = auto()  # no draw turned up the later card, until this play
    FOLLOW = auto()  # the later card goes home on this one


class Link(NamedTuple):
    help: Help
    event: Event


class Use(NamedTuple):
    """A card where it lies after some play, and what the line later does with it."""

    card: Card
    pile: str  # "R", "T1" and so on, or "W" for the whole talon
    depth: int  # how many cards are under it; in the talon, how many are drawn before it
    source: str  # of the later play
    goes_home: bool
    onto: Card | None
    frees_reserve: bool


@dataclass(eq=False)
class Event:
    """One play of a line, and how the later ones depend on it."""

    index: int
    position: Position
    play: Play
    after: Position
    onto: Card | None = None  # the card of the tableau that it goes on
    under: Card | None = None  # the card that it uncovers, if that is known
    head: _Tracked | None = None  # the play's card
    piles: dict[str, tuple[_Tracked, ...]] = field(default_factory=dict)  # after the play
    links: list[Link] = field(default_factory=list)
    purpose: Link | None = None  # the link that leads soonest to freeing a reserve card
    goal: int = NEVER  # the index of the play that frees that card
    shifts_towards: Event | None = None  # a card that only comes up if this one is taken too
    goes_home_at: Event | None = None  # for a card that is put in the tableau

    def __post_init__(self) -> None:
        move = self.play.move
        self.source = move.source[0]  # "R", "W", "T", or "S" for a play that only draws
        self.goes_home = move.target == "F"
        self.frees_reserve = len(self.after.reserve) < len(self.position.reserve)

    def use(self, later: Event) -> Use:
        head = later.head
        assert head
        name, pile = next(each for each in self.piles.items() if head in each[1])
        play = later.source, later.goes_home, later.onto, later.frees_reserve
        return Use(head.card, name, pile.index(head), *play)


def known_plays(table: Position, moves: Iterable[Move]) -> list[Play]:
    """A line as plays, as far as it needs no card that is blank on this table."""
    known, positions = [], [table]
    for move in moves:
        if not is_legal(table, move) or (not move.is_draw and moved_card(table, move) is BLANK):
            break
        known.append(move)
        positions.append(table := after_legal_move(table, move))
    return plays_along(positions, known)


def places_in_reach(position: Position) -> set[int]:
    """The indexes in the talon of the cards that draws alone bring to the top."""
    return {turned - 1 for turned, _ in stops_at(position) if turned}


def trace(position: Position, plays: Sequence[Play]) -> list[Event]:
    return trace_along(positions_along(position, (m for play in plays for m in play.moves)), plays)


def trace_along(positions: Sequence[Position], plays: Sequence[Play]) -> list[Event]:
    """An event for each play, given the start and the position after each move."""
    tracker = _Tracker(positions)
    events = list(map(tracker.add, plays))

    def urgency(link: Link) -> tuple[int, int, int]:
        later = link.event
        return later.index if later.frees_reserve else later.goal, later.index, link.help.value

    for event in reversed(events):
        if event.links:
            event.purpose = min(event.links, key=urgency)
            event.goal = urgency(event.purpose)[0]
    return events


@dataclass(eq=False)
class _Tracked:
    """One physical card, which tells apart the copies from several decks."""

    card: Card
    placed_by: Event | None = None
    uncovered_by: Event | None = None
    brought_up_by: Event | None = None


class _Tracker:
    def __init__(self, positions: Sequence[Position]) -> None:
        self.positions, self.played = positions, 0
        self.position = position = positions[0]
        self.events: list[Event] = []
        piles = {"R": position.reserve, "W": tuple(Talon(position).cards)}
        piles.update(zip(PILE_NAMES, position.tableau, strict=False))
        self.piles = {name: tuple(map(_Tracked, pile)) for name, pile in piles.items()}
        self.emptied_by: dict[str, Event] = {}
        self.last_home: dict[int | None, Event] = {}
        self.in_reach = {self.piles["W"][place] for place in places_in_reach(position)}
        # Each play from the waste so far, with the later cards that were then out of reach.
        self.taken: list[tuple[Event, set[_Tracked]]] = []

    def add(self, play: Play) -> Event:
        self.played += len(play.moves)
        drawn, move = self.positions[self.played - 1], play.move
        event = Event(len(self.events), self.position, play, self.positions[self.played])
        self.piles = event.piles = dict(self.piles)
        if not move.is_draw:
            pile, end = self.piles[move.source], len(drawn.pile(move.source))
            start = end - move.count
            event.head, self.piles[move.source] = pile[start], pile[:start] + pile[end:]
            if start and pile[start - 1].card is not BLANK:
                event.under = pile[start - 1].card
            if event.source == "W":
                self._take_from_waste(event, pile[start], pile[end:])
            elif event.source == "T":
                self._take_from_pile(event, pile[start], pile[:start])
            self._put_down(event, pile[start:end])
        if play.draws or event.source == "W":
            before = self.in_reach
            self.in_reach = {self.piles["W"][place] for place in places_in_reach(event.after)}
            for card in self.in_reach - before:
                card.brought_up_by = event
        self.events.append(event)
        self.position = event.after
        return event

    def _take_from_pile(self, event: Event, card: _Tracked, under: Sequence[_Tracked]) -> None:
        if card.uncovered_by and (event.goes_home or (under and event.after.rules.moves != "runs")):
            card.uncovered_by.links.append(Link(Help.UNCOVER, event))
        if card.placed_by and event.goes_home:
            card.placed_by.goes_home_at = event
        source, reserve = event.play.move.source, self.piles["R"]
        if under:
            under[-1].uncovered_by = event
        elif event.frees_reserve:
            self.piles["R"], self.piles[source] = reserve[:-1], reserve[-1:]
            reserve[-1].placed_by = event
        else:
            self.emptied_by[source] = event

    def _take_from_waste(self, event: Event, card: _Tracked, rest: Sequence[_Tracked]) -> None:
        previous = self.taken[-1][0] if self.taken else None
        if previous and not any(e.play.draws for e in [*self.events[previous.index + 1 :], event]):
            previous.links.append(Link(Help.BENEATH, event))
        elif card.brought_up_by:
            card.brought_up_by.links.append(Link(Help.SHIFT, event))
            # An earlier card may have done the first half of the shifting.
            for earlier, following in reversed(self.taken):
                if earlier.index < card.brought_up_by.index and card in following:
                    earlier.shifts_towards = earlier.shifts_towards or event
                    break
        self.taken.append((event, set(rest) - self.in_reach))

    def _put_down(self, event: Event, cards: tuple[_Tracked, ...]) -> None:
        target = event.play.move.target
        if event.goes_home:
            slot = foundation_for(cards[0].card, self.position.base_rank, self.position.foundations)
            if slot in self.last_home:
                self.last_home[slot].links.append(Link(Help.FOLLOW, event))
            self.last_home[slot] = event
            return
        if self.piles[target]:
            top = self.piles[target][-1]
            event.onto = top.card
            if top.uncovered_by:
                top.uncovered_by.links.append(Link(Help.EXPOSE, event))
            elif top.placed_by:
                top.placed_by.links.append(Link(Help.PLACE, event))
        elif emptier := self.emptied_by.get(target):
            emptier.links.append(Link(Help.SPACE, event))
        if event.source != "T":
            cards[0].placed_by = event
        self.piles[target] += cards
