"""Working out what each play of a line is for, from the later plays that depend on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ...engine import Card, Position
from ...engine.legality import foundation_for
from ...engine.moves import pile_index
from ...engine.plays import Play, waste_stops
from ...engine.position import after_legal_move
from ...engine.visibility import Unseen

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


@dataclass(eq=False)
class Event:
    """One play of a line, and how the later ones depend on it."""

    index: int
    position: Position
    play: Play
    after: Position
    onto: Card | None = None  # the card of the tableau that it goes on
    under: Card | None = None  # the card that it uncovers, if that may be named
    filler: Card | None = None  # the reserve card that fills the space it leaves, likewise
    links: list[Link] = field(default_factory=list)
    purpose: Link | None = None  # the link that leads soonest to freeing a reserve card
    goal: int = NEVER  # the index of the play that frees that card
    shifts_towards: Event | None = None  # a card that only comes up if this one is taken too
    goes_home_later: bool = False

    @property
    def frees_reserve(self) -> bool:
        return len(self.after.reserve) < len(self.position.reserve)

    @property
    def source(self) -> str:
        """One of "R", "W", "T", and "S" for a play that only draws."""
        return self.play.move.source[0]

    @property
    def goes_home(self) -> bool:
        return self.play.move.target == "F"


def trace(position: Position, plays: Sequence[Play], unseen: Unseen | None = None) -> list[Event]:
    """The events of a line. With `unseen`, it ends before the first that needs a hidden card."""
    tracker = _Tracker(position, unseen or Unseen(0, 0))
    for play in plays:
        if not tracker.add(play):
            break
    for event in reversed(tracker.events):
        _choose_purpose(event)
    return tracker.events


def _choose_purpose(event: Event) -> None:
    def urgency(link: Link) -> tuple[int, int, int]:
        later = link.event
        return later.index if later.frees_reserve else later.goal, later.index, link.help.value

    if event.links:
        event.purpose = min(event.links, key=urgency)
        event.goal = urgency(event.purpose)[0]


@dataclass(eq=False)
class _Tracked:
    """One physical card, which tells apart the copies from several decks."""

    card: Card
    is_hidden: bool = False
    placed_by: Event | None = None
    uncovered_by: Event | None = None
    brought_up_by: Event | None = None


class _Tracker:
    def __init__(self, position: Position, unseen: Unseen) -> None:
        self.position = position
        self.events: list[Event] = []
        self.reserve = [_Tracked(c, i < unseen.reserve) for i, c in enumerate(position.reserve)]
        stock = [_Tracked(card, i < unseen.stock) for i, card in enumerate(position.stock)]
        self.talon = [*map(_Tracked, position.waste), *reversed(stock)]
        self.piles = [list(map(_Tracked, pile)) for pile in position.tableau]
        self.emptied_by: dict[int, Event] = {}
        self.last_home: dict[int | None, Event] = {}
        self.in_reach = self._in_reach(position)
        # Each play from the waste so far, with the later cards that were then out of reach.
        self.taken: list[tuple[Event, set[_Tracked]]] = []

    def _in_reach(self, position: Position) -> set[_Tracked]:
        return {self.talon[size - 1] for _, size, _ in waste_stops(position) if size}

    def add(self, play: Play) -> bool:
        """Follow one more play, unless it moves a hidden card or builds on one."""
        drawn, move = self.position, play.move
        for draw in play.moves[:-1]:
            drawn = after_legal_move(drawn, draw)
        event = Event(len(self.events), self.position, play, after_legal_move(drawn, move))
        if not move.is_draw:
            pile, end = self._source(drawn, move.source)
            cards = pile[end - move.count : end]
            target = None if event.goes_home else self.piles[pile_index(move.target)]
            if any(card.is_hidden for card in cards + (target or [])[-1:]):
                return False
            del pile[end - move.count : end]
            self._lift(event, cards[0], pile, end - move.count)
            self._put_down(event, cards, target)
        if play.draws or event.source == "W":
            self._note_reach(event)
        self.events.append(event)
        self.position = event.after
        return True

    def _source(self, position: Position, name: str) -> tuple[list[_Tracked], int]:
        """The list that a move takes cards from, and where they end in it."""
        cards = {"R": self.reserve, "W": self.talon}.get(name)
        return self.piles[pile_index(name)] if cards is None else cards, len(position.pile(name))

    def _lift(self, event: Event, card: _Tracked, pile: list[_Tracked], place: int) -> None:
        under = pile[place - 1] if place else None
        if under and not under.is_hidden:
            event.under = under.card
        if event.source == "W":
            self._link_from_waste(event, card)
            self.taken.append((event, set(pile[place:]) - self.in_reach))
        elif event.source == "T":
            needs_top = event.goes_home or self.position.rules.moves != "runs"
            if card.uncovered_by and needs_top and (event.goes_home or under is not None):
                card.uncovered_by.links.append(Link(Help.UNCOVER, event))
            if card.placed_by and event.goes_home:
                card.placed_by.goes_home_later = True
            if under:
                under.uncovered_by = event
            elif event.frees_reserve:
                filler = self.reserve.pop()
                filler.placed_by, event.filler = event, None if filler.is_hidden else filler.card
                pile.append(filler)
            else:
                self.emptied_by[pile_index(event.play.move.source)] = event

    def _link_from_waste(self, event: Event, card: _Tracked) -> None:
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

    def _put_down(self, event: Event, cards: list[_Tracked], pile: list[_Tracked] | None) -> None:
        if pile is None:
            slot = foundation_for(cards[0].card, self.position.base_rank, self.position.foundations)
            if slot in self.last_home:
                self.last_home[slot].links.append(Link(Help.FOLLOW, event))
            self.last_home[slot] = event
            return
        if pile:
            top = pile[-1]
            event.onto = top.card
            if top.uncovered_by:
                top.uncovered_by.links.append(Link(Help.EXPOSE, event))
            elif top.placed_by:
                top.placed_by.links.append(Link(Help.PLACE, event))
        elif emptier := self.emptied_by.get(pile_index(event.play.move.target)):
            emptier.links.append(Link(Help.SPACE, event))
        if event.source != "T":
            cards[0].placed_by = event
        pile += cards

    def _note_reach(self, event: Event) -> None:
        before, self.in_reach = self.in_reach, self._in_reach(event.after)
        for card in self.in_reach - before:
            card.brought_up_by = event
