"""The English of a plan: what a play does, and what it is for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from ...engine import Card, Move, Position
from ...engine.cards import SUIT_NAMES, rank_above
from ...engine.finish import finishing_moves
from ...engine.legality import foundation_for
from ...engine.plays import Play, moved_card, split_into_plays
from ...engine.visibility import Unseen
from ...engine.wording.phrases import card_symbol, counted, sentence
from ...engine.wording.refusals import place_name
from .purposes import Event, Help, Link, trace

_VERBS = {"put": "putting", "send": "sending", "move": "moving"}
_SHORTEST_FINISH = 4
_NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), 2))
# The ways to say how a play helps the later play of `card`, which may go on `place`.
_WAYS: dict[Help, tuple[str, ...]] = {
    Help.PLACE: (", so that {card} has a place", ", to make a place for {card}"),
    Help.EXPOSE: (", to free {place} as a place for {card}",),
    Help.SPACE: (", to open a space for {card}",),
    Help.UNCOVER: (", to uncover {card}", ", so that {card} under it can go home"),
    Help.BENEATH: (", to get at {card} under it in the waste", ", to uncover {card} in the waste"),
    Help.SHIFT: (
        ", to shift the stock so that {card} comes up",
        ", so that the draws will turn up {card}",
    ),
    Help.FOLLOW: (", so that {card} can follow", ", ready for {card}"),
}
# The ways that can go on to say what that card is wanted for. `name` is the card without "the".
_ENDING_WITH_THE_CARD = {
    **{help: ways[-1] for help, ways in _WAYS.items()},
    Help.UNCOVER: ", to uncover {card}",
    Help.BENEATH: ", to uncover the waste's {name}",
    Help.SHIFT: ", to shift the stock and bring up {card}",
}


def the(card: Card | None) -> str:
    return f"the {card_symbol(card)}" if card else "the next card"


def name_play(position: Position, play: Play, form: Literal["do", "doing"] = "do") -> str:
    """A play without its purpose: "send the 5♥ home", or "sending the 5♥ home".

    Where two copies of a card are on the table, it says which pile is meant.
    """
    move = play.move
    turns_over = _turns_over(position, play)
    if move.is_draw:
        if turns_over and play.draws == 1:
            return "turn the waste over" if form == "do" else "turning the waste over"
        return "draw" if form == "do" else "drawing"
    card = the(play.card)
    if move.source == "R":
        card = in_reserve(play.card)
    elif move.count > 1:
        card += " and the card on it" if move.count == 2 else " and its run"
    if _other_copy_can_move(position, play) and move.source != "R":
        card += f" from {place_name(move.source)}"
    if move.target == "F":
        verb, place = "send", "home"
    else:
        verb = "move" if move.source[0] == "T" else "put"
        pile = position.pile(move.target)
        on, into = ("onto", "into") if verb == "move" else ("on", "in")
        place = f"{on} {the(pile[-1])}" if pile else f"{into} the space"
        if pile and [other[-1:] for other in position.tableau].count(pile[-1:]) > 1:
            place += f" in {place_name(move.target)}"
    if form == "doing":
        return f"{_VERBS[verb]} {card} {place}"
    if not play.draws:
        return f"{verb} {card} {place}"
    if move.source != "W":
        return f"draw, then {verb} {card} {place}"
    if turns_over and position.rules.passes:
        return f"draw to {card} in pass {position.after(play).pass_number} and {verb} it {place}"
    return f"{'go round' if turns_over else 'draw'} to {card} and {verb} it {place}"


def name_among(
    position: Position, play: Play, plays: Iterable[Play], form: Literal["do", "doing"] = "do"
) -> str:
    """The play's name, with its draws or its pile if another of `plays` would read the same."""
    name = name_play(position, play, form)
    alike = [each for each in plays if each != play and name_play(position, each, form) == name]
    details = []
    if any(each.draws != play.draws for each in alike):
        details.append(f"after {counted(play.draws, 'draw')}" if play.draws else "at once")
    if any(each.move.target != play.move.target for each in alike):
        details.append(place_name(play.move.target))
    return f"{name} ({', '.join(details)})" if details else name


def _other_copy_can_move(position: Position, play: Play) -> bool:
    """Whether the play's card, which shows now, has a copy that can move from another pile."""
    if position.rules.decks == 1 or (play.draws and play.move.source == "W"):
        return False
    return any(
        move.source not in ("S", "R", play.move.source) and moved_card(position, move) is play.card
        for move in position.legal_moves()
    )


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
    return _Narrator().tell(events[0])


def _is_progress(link: Link) -> bool:
    return link.event.source != "T" or link.event.goes_home or link.event.frees_reserve


def reasons_for(events: Sequence[Event]) -> list[str]:
    """A sentence for each event of a line."""
    reasons = list(map(_Narrator().tell, events))
    # A learner should know where the thinking ends.
    if events and events[-1].after.is_won and not finishing_moves(events[0].position):
        for event in events[:-_SHORTEST_FINISH]:
            if finishing_moves(event.after):
                reasons[event.index] += " From here, sending home whatever can go wins."
                break
    return reasons


class _Narrator:
    """Words events in order, and takes turns among the ways of saying the same thing."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def tell(self, event: Event) -> str:
        action = name_play(event.position, event.play)
        if event.play.card and not event.goes_home and _could_go_home(event):
            action += ", not home"
        return sentence(action + self._purpose(event))

    def _either(self, *ways: str, **cards: str) -> str:
        self._uses[ways[0]] += 1
        return ways[(self._uses[ways[0]] - 1) % len(ways)].format(**cards)

    def _purpose(self, event: Event) -> str:
        if event.source == "S":
            is_idle = not any(play.move.source == "W" for play in event.position.plays())
            return ": no card that comes up can be played" if is_idle else ""
        if event.after.is_won:
            return ", and the game is won"
        if event.frees_reserve:
            return self._freeing(event)
        if event.purpose:
            return self._helping(event, event.purpose)
        return _for_its_own_sake(event)

    def _freeing(self, event: Event) -> str:
        is_last = not event.after.reserve
        if event.source == "T":
            filler = in_reserve(event.filler)
            if is_last:
                name = f", {the(event.filler)}" if event.filler else ""
                return f", to clear a pile for the reserve's last card{name}"
            return self._either(
                ", to clear a pile for {card}", ", so that {card} drops into the space", card=filler
            )
        if is_last:
            return ", which empties the reserve"
        link = event.purpose
        if link and link.event.frees_reserve and link.event.index == event.index + 1:
            return self._helping(event, link)
        if event.under is None:
            return ", to turn up the next reserve card"
        return self._either(
            ", to get at {card} beneath it",
            ", which brings {card} to the top",
            card=the(event.under),
        )

    def _helping(self, event: Event, link: Link) -> str:
        later, card = link.event, _subject(link.event)
        *between, end = _chain(link)
        if end.frees_reserve and link.help is Help.PLACE:
            return self._ladder(between, end)
        if end.frees_reserve and link.help is Help.FOLLOW:
            return _climb(between, end)
        if link.help is Help.EXPOSE and later.frees_reserve and later.source == "T":
            return f", to free {the(later.onto)} as a place for {card}'s pile"
        ways, tail = _WAYS[link.help], _why_it_matters(later)
        if link.help is Help.FOLLOW and _has_base_rank(event):
            ways = (", to start a foundation for {card}",)
        elif tail or (link.help is Help.UNCOVER and not later.goes_home):
            ways = (_ENDING_WITH_THE_CARD[link.help],)
        return self._either(*ways, card=card, place=the(later.onto), name=card[4:]) + tail

    def _ladder(self, between: list[Event], end: Event) -> str:
        """A play that builds down towards a place for the reserve's card, or for a whole pile."""
        goal = _subject(end) + ("" if end.source == "R" else "'s pile")
        if not between and end.source == "R":
            return self._either(*_WAYS[Help.PLACE], card=goal)
        if not between:
            return self._either(
                ", so that {goal} can move onto it and leave a space",
                ", to make a place for {goal}",
                goal=goal,
            )
        if len(between) == 1:
            return f", so that {_subject(between[0])} can go on it, and {goal} on that"
        return self._either(
            ", building down towards a place for {goal}",
            ": {count} more cards will make a ladder down to {goal}",
            goal=goal,
            count=_NUMBERS.get(len(between), str(len(between))),
        )


def _climb(between: list[Event], end: Event) -> str:
    """A play that builds a foundation up towards the reserve's card, or the last of a pile."""
    assert end.play.card
    space = "" if end.source == "R" else " and leave a space"
    if len(between) > 1:
        whose = "" if end.source == "R" else " and clear its pile"
        return f", so that the {SUIT_NAMES[end.play.card.suit]} can climb to {_subject(end)}{whose}"
    return f", so that {' and then '.join(map(_subject, [*between, end]))} can follow{space}"


def _for_its_own_sake(event: Event) -> str:
    """The purpose of a play on which no later one depends."""
    card = event.play.card
    assert card
    suit = SUIT_NAMES[card.suit]
    if event.goes_home and rank_above(card.rank) == event.position.base_rank:
        is_only = event.position.rules.decks == 1
        return f", which completes {'the' if is_only else 'a foundation of'} {suit}"
    if event.shifts_towards:
        return f", a first step in shifting the stock to {the(event.shifts_towards.play.card)}"
    if event.goes_home:
        if _has_base_rank(event):
            return f", to start a foundation of {suit}"
        return f", to build up the {suit}"
    if event.source == "W":
        if event.goes_home_later:
            return ", where it will be at hand when its turn comes to go home"
        return ", to take it out of the stock"
    if event.under:
        return f", which uncovers {the(event.under)}"
    return ", which leaves a space" if event.onto else ""


def _has_base_rank(event: Event) -> bool:
    return event.play.card is not None and event.play.card.rank == event.position.base_rank


def _could_go_home(event: Event) -> bool:
    card, position = event.play.card, event.position
    assert card
    is_wanted = foundation_for(card, position.base_rank, position.foundations) is not None
    return is_wanted and event.play.move.count == 1


def in_reserve(card: Card | None) -> str:
    return f"the reserve's {card_symbol(card) if card else 'next card'}"


def _subject(event: Event) -> str:
    return in_reserve(event.play.card) if event.source == "R" else the(event.play.card)


def _chain(link: Link) -> list[Event]:
    """The plays that go on down a pile or up a foundation, until one frees a reserve card."""
    chain = [link.event]
    while link.help in (Help.PLACE, Help.FOLLOW) and not (last := chain[-1]).frees_reserve:
        if last.purpose is None or last.purpose.help is not link.help or last.play.move.count > 1:
            break
        chain.append(last.purpose.event)
    return chain


def _why_it_matters(event: Event) -> str:
    """What a later play does for the reserve, where that can be said in a few words."""
    if event.frees_reserve:
        if event.source == "R":
            return ""
        return ", the last card of its pile" if event.goes_home else " and clear its pile"
    if event.purpose is None or event.purpose.help not in (Help.PLACE, Help.FOLLOW):
        return ""
    end = _chain(event.purpose)[-1]
    if not end.frees_reserve:
        return ""
    if end.source == "R":
        return f", which {_subject(end)} needs"
    return f", on the way to clearing {_subject(end)}'s pile"
