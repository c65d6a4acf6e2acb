"""The English of a plan: what a play does, and what it is for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from ..engine import Card, Move, Position
from ..engine.cards import SUIT_NAMES, rank_above
from ..engine.plays import Play, split_into_plays
from ..engine.visibility import Unseen
from ..engine.wording.phrases import card_symbol
from .plan_purposes import NEVER, Event, Help, Link, trace

_VERBS = {"put": "putting", "send": "sending", "move": "moving"}


def the(card: Card | None) -> str:
    return f"the {card_symbol(card)}" if card else "the next card"


def name_play(position: Position, play: Play, form: Literal["do", "doing"] = "do") -> str:
    """A play without its purpose: "send the 5♥ home", or "sending the 5♥ home"."""
    move = play.move
    turns_over = _turns_over(position, play)
    if move.is_draw:
        if turns_over and play.draws == 1:
            return "turn the waste over" if form == "do" else "turning the waste over"
        return "draw" if form == "do" else "drawing"
    card = the(play.card)
    if move.source == "R":
        card = f"the reserve's {card[4:]}"
    elif move.count > 1:
        card += " and the card on it" if move.count == 2 else " and its run"
    if move.target == "F":
        verb, place = "send", "home"
    else:
        verb = "move" if move.source[0] == "T" else "put"
        pile = position.pile(move.target)
        on, into = ("onto", "into") if verb == "move" else ("on", "in")
        place = f"{on} {the(pile[-1])}" if pile else f"{into} the space"
    if form == "doing":
        return f"{_VERBS[verb]} {card} {place}"
    if not play.draws:
        return f"{verb} {card} {place}"
    if move.source != "W":
        return f"draw, then {verb} {card} {place}"
    return f"{'go round' if turns_over else 'draw'} to {card} and {verb} it {place}"


def _turns_over(position: Position, play: Play) -> bool:
    size = position.rules.draw_on(position.pass_number)
    return (play.draws - 1) * size >= len(position.stock)


def describe_play(
    position: Position, play: Play, then: Iterable[Move] = (), unseen: Unseen | None = None
) -> str:
    """A sentence on a play and what it is for, given the moves that follow it.

    With `unseen`, it neither names a hidden card nor depends on one. Where `then` shows no
    purpose, it tells of the best play that this one makes possible.
    """
    after = position.after(play)
    events = trace(position, [play, *split_into_plays(after, then)], unseen)
    if not events or play.card is None:
        is_new = unseen is not None and unseen.after(after).stock < unseen.stock
        if is_new or not events:
            return "Draw, to see new cards."
    elif events[0].purpose is None:
        openings = [trace(position, [play, second], unseen)[0] for second in after.plays()]
        useful = [event for event in openings if event.purpose and _is_progress(event.purpose)]
        events = sorted(useful, key=lambda event: event.goal) or events
    return Narrator(knows_the_end=False).tell(events[0])


def _is_progress(link: Link) -> bool:
    return link.event.source != "T" or link.event.goes_home or link.event.frees_reserve


def reasons_for(events: Sequence[Event]) -> list[str]:
    """A sentence for each event of a line."""
    narrator = Narrator(knows_the_end=bool(events) and events[-1].after.is_won)
    return [narrator.tell(event) for event in events]


class Narrator:
    """Words events in order, and takes turns among the ways of saying the same thing."""

    def __init__(self, knows_the_end: bool) -> None:
        self.knows_the_end = knows_the_end  # that the line wins
        self._uses: Counter[str] = Counter()

    def tell(self, event: Event) -> str:
        action = name_play(event.position, event.play)
        return f"{action[0].upper()}{action[1:]}{self._purpose(event)}."

    def _either(self, *ways: str, **cards: str) -> str:
        self._uses[ways[0]] += 1
        return ways[(self._uses[ways[0]] - 1) % len(ways)].format(**cards)

    def _purpose(self, event: Event) -> str:
        if event.source == "S":
            return ": nothing that comes up can be played" if event.after.status == "stuck" else ""
        if event.after.is_won:
            return ", and the game is won"
        if event.frees_reserve:
            return self._freeing(event)
        if event.purpose:
            return self._helping(event, event.purpose)
        return self._for_its_own_sake(event)

    def _freeing(self, event: Event) -> str:
        is_last = not event.after.reserve
        if event.source == "T":
            filler = the(event.filler)[4:]
            if is_last:
                name = f", the {filler}" if event.filler else ""
                return f", to clear a pile for the reserve's last card{name}"
            return self._either(
                ", to clear a pile for the reserve's {filler}",
                ", so that the reserve's {filler} drops into the space",
                filler=filler,
            )
        if is_last:
            return ", which empties the reserve"
        link = event.purpose
        if link and link.event.frees_reserve and link.event.index == event.index + 1:
            return self._helping(event, link)
        if event.under is None:
            return ", to turn up the next reserve card"
        return self._either(
            ", to get at {under} beneath it", ", which brings {under} to the top",
            under=the(event.under),
        )  # fmt: skip

    def _helping(self, event: Event, link: Link) -> str:
        later = link.event
        end = _end_of_chain(link)
        if end is not later and end.frees_reserve:
            return self._chain(event, link.help, end)
        card = _subject(later)
        if link.help is Help.PLACE:
            words = self._either(
                ", so that {card} has a place", ", to make a place for {card}", card=card
            )
        elif link.help is Help.EXPOSE:
            words = f", to free {the(later.onto)} as a place for {card}"
        elif link.help is Help.SPACE:
            words = f", to open a space for {card}"
        elif link.help is Help.UNCOVER:
            words = f", to uncover {card}"
            if later.goes_home and not later.frees_reserve:
                words = self._either(
                    ", to uncover {card}", ", so that {card} under it can go home", card=card
                )
        elif link.help is Help.BENEATH:
            words = f", to get at {card} under it in the waste"
        elif link.help is Help.SHIFT:
            words = self._shift(event, card)
        elif event.play.card and event.play.card.rank == event.position.base_rank:
            words = f", to start a foundation for {card}"
        else:
            words = self._either(
                ", so that {card} can follow", ", to make way for {card}", card=card
            )
        return words + _why_it_matters(later)

    def _shift(self, event: Event, card: str) -> str:
        return self._either(
            ", to shift the stock so that {card} comes up",
            ", so that the draws now turn up {card}",
            card=card,
        )

    def _chain(self, event: Event, help: Help, end: Event) -> str:
        """A play that begins or carries on a ladder down a pile, or a climb up a foundation."""
        tail = "" if end.source == "R" else ", which will clear a pile"
        if help is Help.PLACE:
            return f", building down towards a place for {_subject(end)}{tail}"
        assert event.play.card
        return f", so that {SUIT_NAMES[event.play.card.suit]} can climb to {_subject(end)}{tail}"

    def _for_its_own_sake(self, event: Event) -> str:
        card = event.play.card
        assert card
        if event.goes_home and rank_above(card.rank) == event.position.base_rank:
            suit = SUIT_NAMES[card.suit]
            is_only = event.position.rules.decks == 1
            return f", which completes {'the' if is_only else 'a foundation of'} {suit}"
        if event.shifts_towards:
            return f", a first step in shifting the stock to {the(event.shifts_towards.play.card)}"
        if event.goes_home:
            if card.rank == event.position.base_rank:
                return f", to start a foundation of {SUIT_NAMES[card.suit]}"
            return ", one more card out of the way"
        if event.source == "W":
            if event.goes_home_later:
                return ", where it can wait for its turn to go home"
            return ", to take it out of the stock"
        if event.under:
            return f", which uncovers {the(event.under)}"
        return ", which leaves a space" if event.onto else ""


def _subject(event: Event) -> str:
    card = the(event.play.card)
    return f"the reserve's {card[4:]}" if event.source == "R" else card


def _end_of_chain(link: Link) -> Event:
    """The last play of a ladder or a climb, or the first in it that frees a reserve card."""
    end = link.event
    while link.help in (Help.PLACE, Help.FOLLOW) and not end.frees_reserve:
        if end.purpose is None or end.purpose.help is not link.help:
            break
        end = end.purpose.event
    return end


def _why_it_matters(event: Event) -> str:
    """What a later play does for the reserve, if it is at most one step from it."""
    if event.frees_reserve:
        return "" if event.source == "R" else ", which will clear a pile"
    if event.goal == NEVER or event.purpose is None:
        return ""
    end = _end_of_chain(event.purpose)
    if end.frees_reserve and event.purpose.help in (Help.PLACE, Help.FOLLOW):
        if end.source == "R":
            return f": {_subject(end)} needs it"
        return f": it is needed to clear {_subject(end)}'s pile"
    return ""
