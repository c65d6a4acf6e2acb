"""What a wrong play costs. `holds` checks a claim of harm, and `word` words it.

A claim is about the table just after the play, unless it names plays of the plan that come first.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from itertools import chain, product
from typing import NamedTuple

from ...engine import Move, Position
from ...engine.cards import BLANK
from ...engine.legality import builds_on, foundation_for
from ...engine.plays import Meaning, Play, meaning_of
from ...engine.talon import cards_in_reach
from ...engine.wording.phrases import card_symbol, sentence
from .claims import copies_in_play
from .purposes import known_plays, trace
from .wording import name_among, name_play, purpose_of

Intent = Meaning  # the name and the place that stored pickles of plans give it

_MOST_WAYS_TO_FOLLOW = 8  # twin cards give a choice, and a claim must hold whichever is taken


class Says(Enum):
    """The kinds of harm: as what a play does at once, and as what is so after more plays."""

    BURIED = "leaves {card} buried in the waste", "{card} is buried in the waste"
    NOT_DRAWN = "spoils the draws that bring up {card}", "no draw brings up {card}"
    PLACE_GONE = "takes away the place that {card} needs", ""
    PLACE_TAKEN = "takes the place that {card} needs", "{card} has no place to go"
    NO_SPACE = "leaves no space for {card}", "there is no space for {card}"
    COVERED = "buries {card}", ""
    NO_PLAY = "leaves no play for {card}", ""


class Claim(NamedTuple):
    says: Says
    victim: Meaning  # the play that is spoilt
    first: tuple[Meaning, ...] | None = None  # the plays to make first, if the harm shows later


def holds(claim: Claim, position: Position, play: Play) -> bool:
    """Whether the play does that harm."""
    says, victim, first = claim
    if first is not None:
        tables = [position.after(play)]
        for meaning in first:
            tables = _made(tables, meaning)
        return bool(says.value[1] and tables) and all(_is_so(claim, table) for table in tables)
    trap = meaning_of(position, play)
    is_the_cause = {
        Says.PLACE_GONE: trap.goes_home and trap.card is victim.onto,
        Says.PLACE_TAKEN: trap.onto is victim.onto,
        Says.COVERED: trap.onto is victim.card,
    }.get(says, True)
    if victim.card is trap.card or not is_the_cause:
        return False
    return (_is_so(claim, position), _is_so(claim, position.after(play))) == (False, True)


def _is_so(claim: Claim, table: Position) -> bool | None:
    """Whether the victim is in that plight, or None where unknown cards have a say."""
    card, source, goes_home, onto = claim.victim
    assert card
    in_reach, tops = cards_in_reach(table), [pile[-1] for pile in table.tableau if pile]
    is_about_draws = claim.says in (Says.BURIED, Says.NOT_DRAWN, Says.NO_PLAY)
    may_meet_a_twin = table.rules.decks > 1 and BLANK in (*in_reach, *table.reserve[-1:])
    if BLANK in tops or (is_about_draws and may_meet_a_twin):
        return None
    match claim.says:
        case Says.BURIED | Says.NOT_DRAWN:
            is_true = claim.says is Says.NOT_DRAWN or (
                table.passes_left == 0 and card in table.waste
            )
            is_out_of_reach = card in table.waste + table.stock and card not in in_reach
            return source == "W" and is_out_of_reach and is_true
        case Says.PLACE_GONE | Says.PLACE_TAKEN:
            has_a_place = any(builds_on(table.rules, table.base_rank, card, top) for top in tops)
            can_go_home = foundation_for(card, table.base_rank, table.foundations) is not None
            return onto is not None and all(table.tableau) and not (has_a_place or can_go_home)
        case Says.NO_SPACE:
            return onto is None and not goes_home and all(table.tableau)
        case Says.COVERED:
            return goes_home and card not in tops and card in chain(*table.tableau)
        case Says.NO_PLAY:
            cards = {play.card for play in table.plays()}
            if card not in cards and None in cards and card in in_reach:
                return None  # the plays stop at the first unknown card
            return card not in cards and copies_in_play(table, card) > 0


def _made(tables: Iterable[Position], meaning: Meaning) -> list[Position]:
    """Every table that results from making that play on one of these."""
    found = [
        table.after(play)
        for table in tables
        for play in table.plays()
        if play.card is meaning.card and meaning_of(table, play) == meaning
    ]
    return list({table.key(): table for table in found}.values())


def word(claim: Claim, position: Position) -> str:
    """What follows the play's name; or, for harm that shows later, a sentence of its own."""
    says, victim, first = claim
    card = _name(victim, position)
    if first is None:
        return says.value[0].format(card=card)
    when = "at once"
    if first:
        last = _name(first[-1], position)
        when = f"once it has played {last}"
        if len(first) > 1:
            when = f"after {len(first)} more plays, the last with {last}"
    return sentence(f"the plan breaks down {when}: {says.value[1].format(card=card)}")


def _name(meaning: Meaning, position: Position) -> str:
    name = card_symbol(meaning.card)
    if meaning.source == "R" and position.reserve.count(meaning.card) == 1:
        return f"the reserve's {name}"
    if copies_in_play(position, meaning.card) == 1:
        return f"the {name}"
    return f"{'an' if name[0] in 'A8' else 'a'} {name}"


def _harms(position: Position, play: Play, plan: Sequence[Meaning]) -> Iterator[Claim]:
    """What might be said of the first of the plan's plays that cannot be made after this one."""
    trap, tables, made = meaning_of(position, play), [position.after(play)], []
    is_ahead = True
    for meaning in plan:
        if was_moved := is_ahead and meaning[:2] == trap[:2] and not _made(tables, meaning):
            # The trap has moved this card already. If it can be, it is put where the plan wants.
            is_ahead, meaning = False, meaning._replace(source="T")
        if meaning.card is None or len(tables) > _MOST_WAYS_TO_FOLLOW:
            return
        if following := _made(tables, meaning):
            tables = following
            made.append(meaning)
        elif not was_moved:
            yield from (Claim(says, meaning) for says in Says if says is not Says.NO_PLAY)
            yield from (Claim(says, meaning, tuple(made)) for says in Says)
            return


def why_it_loses(position: Position, play: Play, plan: Sequence[Meaning], consequence: str) -> str:
    """How a losing play spoils the plan, and what can then never happen."""
    name, meaning = name_play(position, play, "doing"), meaning_of(position, play)
    if meaning.source == "W" and meaning in plan and not name.endswith(("once", "draw", "draws")):
        name += " now"
    harm = next((c for c in _harms(position, play, plan) if holds(c, position, play)), None)
    if harm is None or harm.first is not None:
        told = sentence(f"{name} loses: after it, {consequence}")
        return f"{told} {word(harm, position)}" if harm else told
    consequence = consequence.replace(f"{_name(harm.victim, position)} can", "that card can")
    return sentence(f"{name} {word(harm, position)}, and then {consequence}")


def why_worse(table: Position, play: Play, better: Play, then: Iterable[Move] = ()) -> str:
    """A sentence on what a play costs that a better one does not. It is fair on a masked table.

    Args:
        then: The moves that would follow the better play.
    """
    name, then = name_among(table, play, [better], "doing"), tuple(then)
    if all(known_plays(table, each.moves) == [each] for each in (play, better)):
        kept = table.after(better)
        events = trace(table, known_plays(table, better.moves + then))
        plan = [meaning_of(event.position, event.play) for event in events]
        victims = [each for each in (plan[0], *_left_open(kept)) if each.card]
        claims = (Claim(says, victim) for victim, says in product(victims, Says))
        for claim in chain(_harms(table, play, plan), claims):
            if claim.first is None and holds(claim, table, play) and not _is_so(claim, kept):
                return sentence(f"{name} {word(claim, table)}")
        if table.rules.passes and table.after(play).pass_number > kept.pass_number:
            return sentence(f"{name} uses up a pass through the stock")
    if better.card is None and play.card and BLANK in table.stock:
        return sentence(f"{name} commits a card before more of the stock has been seen")
    instead = name_among(table, better, [play], "doing") + purpose_of(table, better, then)
    return sentence(f"{name} passes up {instead}")


def _left_open(table: Position) -> list[Meaning]:
    """The plays of a table, the most useful first, and the draws of a place for the reserve."""
    meanings = [meaning_of(table, play) for play in table.plays()]
    meanings.sort(key=lambda each: (each.source != "R", not each.goes_home))
    return meanings + [
        Meaning(card, "W", True, None)
        for card, top in product(cards_in_reach(table), table.reserve[-1:])
        if builds_on(table.rules, table.base_rank, top, card)
    ]
