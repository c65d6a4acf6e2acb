"""What a play's reason can say. `holds` checks a claim, and `word` words it.

A claim is about the table just after the play. It says "can" only of plays that could be made
next, and otherwise "later", "towards" or "on the way", which speak of the rest of the line.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import repeat
from typing import NamedTuple

from ...engine import DRAW, Card, Move, Position
from ...engine.cards import BLANK, SUIT_NAMES, rank_above
from ...engine.finish import finishing_moves
from ...engine.legality import PILE_NAMES, builds_on, foundation_for, is_legal
from ...engine.moves import move_of
from ...engine.plays import moved_card
from ...engine.position import after_legal_move, after_moves
from ...engine.talon import Talon, cards_in_reach
from ...engine.wording.phrases import card_symbol, listed
from ...engine.wording.refusals import place_name
from .purposes import Event, Help, Link, Use, places_in_reach

_MOST_POSITIONS_IN_A_FINISH = 400
_NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), 2))


class Says(Enum):
    """The kinds of claim. A bar parts different ways of saying the same."""

    NOT_HOME = ", not home"

    NOTHING_COMES_UP = ": no card that comes up can be played"
    WINS = ", and the game is won"
    CLEARS_FOR_LAST = ", to clear a pile for the reserve's last card, the {filler}"
    CLEARS = (
        ", to clear a pile for the reserve's {filler}"
        "|, so that the reserve's {filler} drops into the space"
    )
    EMPTIES = ", which empties the reserve"
    DIGS = ", to get at the {under} beneath it|, which brings the {under} to the top"
    TURNS_UP = ", to turn up the next reserve card"

    TAKES_A_PILE = ", so that {goal} can {later}move onto it and leave a space"
    PLACE = ", so that {card} has a place|, to make a place for {card}"
    TWO_RUNGS = ", so that {card} can {later}go on it, and {goal} on that"
    LADDER = (
        ", building down towards a place for {goal}"
        "|: {count} more cards will make a ladder down to {goal}"
    )
    EXPOSES = ", to free the {under} as a place for {goal}"
    SPACE = ", to open a space for {card}"
    UNCOVERS_LAST = ", to uncover the {under}, the last card of its pile"
    UNCOVERS_FOR_HOME = ", to uncover the {under}|, so that the {under} under it can go home"
    UNCOVERS = ", to uncover the {under}"
    BENEATH = ", to get at the {under} under it in the waste|, to uncover the {under} in the waste"
    SHIFTS = (
        ", to shift the stock so that {drawn} comes up|, so that the draws will turn up {drawn}"
    )
    SHIFTS_TO_A_TWIN = ", to shift the stock so that another {name} comes up"
    STARTS_FOR = ", to start a foundation for {card}"
    FOLLOW = ", so that {cards} can {later}follow"
    CLIMB = ", so that the {suit} can {later}climb to {last}"
    READY = ", ready for {card}"

    COMPLETES = ", which completes {foundation} {suit}"
    BEGINS_A_SHIFT = ", a first step in shifting the stock to {drawn}"
    STARTS = ", to start a foundation of {suit}"
    BUILDS_UP = ", to build up the {suit}"
    WAITS = ", to wait in the tableau until it goes home"
    LEAVES_THE_STOCK = ", to take it out of the stock"
    ONLY_UNCOVERS = ", which uncovers the {under}"
    ONLY_A_SPACE = ", which leaves a space"

    AND_A_SPACE = " and leave a space"
    TOWARDS_THE_RESERVE = ", on the way to freeing {card}"
    TOWARDS_A_SPACE = ", on the way to clearing {goal}"

    ANY_ORDER_WINS = ". From here, sending home whatever can go wins"
    ANY_ORDER_WINS_WITH_DRAWS = (
        ". From here, sending home whatever can go wins, if you draw only when nothing can go"
    )
    SOME_ORDER_WINS = ". From here, the game can be won with no more building"


class Claim(NamedTuple):
    says: Says
    uses: tuple[Use, ...] = ()  # the later plays that it speaks of
    is_later: bool = False  # whether it says that they come only after other plays


def holds(claim: Claim, event: Event) -> bool:
    """Whether the claim is true of a play, on the table that the play leaves."""
    (says, uses, is_later), card = claim, event.play.card
    before, after, under = event.position, event.after, event.under
    if card is None:
        is_idle = all(play.move.source != "W" for play in before.plays())
        return says is Says.NOTHING_COMES_UP and is_idle and BLANK not in cards_in_reach(before)
    has_base_rank = card.rank == before.base_rank
    match says:
        case Says.NOT_HOME:
            is_wanted = foundation_for(card, before.base_rank, before.foundations) is not None
            return is_wanted and event.play.move.count == 1 and not event.goes_home
        case Says.WINS:
            return after.is_won
        case Says.CLEARS_FOR_LAST | Says.CLEARS:
            is_true = says is Says.CLEARS or not (after.reserve or before.reserve == (BLANK,))
            return event.frees_reserve and event.source == "T" and is_true
        case Says.EMPTIES:
            return event.frees_reserve and not after.reserve
        case Says.DIGS | Says.TURNS_UP:
            return (
                event.source == "R" and bool(after.reserve) and (says is Says.DIGS) == bool(under)
            )
        case Says.TAKES_A_PILE | Says.PLACE | Says.TWO_RUNGS | Says.LADDER:
            rungs = (card, *(use.card for use in uses))
            is_a_ladder = tuple(use.onto for use in uses) == rungs[:-1]
            if event.goes_home or event.play.move.count > 1 or not is_a_ladder:
                return False
            if says is Says.TAKES_A_PILE and not _clears_a_pile(uses[0]):
                return False
            return says in (Says.PLACE, Says.LADDER) or is_later or _can_play(after, uses)
        case Says.EXPOSES:
            is_a_place = under and builds_on(after.rules, after.base_rank, uses[0].card, under)
            return event.source == "T" and bool(is_a_place)
        case Says.SPACE | Says.ONLY_A_SPACE:
            return after.tableau.count(()) > before.tableau.count(())
        case Says.UNCOVERS_LAST | Says.UNCOVERS_FOR_HOME | Says.UNCOVERS:
            if event.source != "T" or uses[0].card is not under:
                return False
            if says is Says.UNCOVERS_FOR_HOME:
                return uses[0].goes_home and _can_play(after, uses)
            return says is Says.UNCOVERS or _clears_a_pile(uses[0])
        case Says.BENEATH:
            return event.source == "W" and uses[0].card is under
        case Says.SHIFTS | Says.SHIFTS_TO_A_TWIN | Says.BEGINS_A_SHIFT:
            place = uses[0].depth
            was_at = place + (place >= len(after.waste))
            if event.source != "W" or uses[0].pile != "W" or was_at in places_in_reach(before):
                return False
            if says is Says.BEGINS_A_SHIFT:
                return was_at > place and uses[0].card not in cards_in_reach(after)
            had_a_twin = uses[0].card in cards_in_reach(before)
            return place in places_in_reach(after) and had_a_twin == (says is not Says.SHIFTS)
        case Says.STARTS_FOR | Says.FOLLOW | Says.CLIMB | Says.READY:
            steps = [(use.card.suit, (use.card.rank - card.rank) % 13) for use in uses]
            is_next = steps == [(card.suit, step + 1) for step in range(len(uses))]
            if not (event.goes_home and is_next and all(use.goes_home for use in uses)):
                return False
            if says in (Says.FOLLOW, Says.CLIMB):
                return is_later or _can_play(after, uses)
            return says is Says.READY or has_base_rank
        case Says.COMPLETES:
            return event.goes_home and rank_above(card.rank) == before.base_rank
        case Says.STARTS | Says.BUILDS_UP:
            return event.goes_home and has_base_rank == (says is Says.STARTS)
        case Says.WAITS:
            return event.source == "W" and uses[0].card is card and uses[0].goes_home
        case Says.LEAVES_THE_STOCK:
            return event.source == "W"
        case Says.ONLY_UNCOVERS:
            return event.source == "T" and under is not None
        case Says.AND_A_SPACE | Says.TOWARDS_A_SPACE:
            return _clears_a_pile(uses[0])
        case Says.TOWARDS_THE_RESERVE:
            return uses[0].source == "R"
        case Says.ANY_ORDER_WINS | Says.ANY_ORDER_WINS_WITH_DRAWS:
            return _any_order_wins(after, may_draw=says is not Says.ANY_ORDER_WINS)
        case Says.SOME_ORDER_WINS:
            return bool(finishing_moves(after))
    return False


def _clears_a_pile(use: Use) -> bool:
    return use.pile[0] == "T" and use.depth == 0 and use.frees_reserve


def _can_play(position: Position, uses: Sequence[Use]) -> bool:
    """Whether these plays can be made one after another, with nothing between but draws."""
    for use in uses:
        if use.pile == "W":
            position = after_moves(position, [DRAW] * (Talon(position).draw_until([use.card]) or 0))
        if not (move := next(_moves_for(position, use), None)):
            return False
        position = after_legal_move(position, move)
    return True


def _moves_for(position: Position, use: Use) -> Iterator[Move]:
    """The legal moves that do with the card what the line does."""
    pile, top = position.pile(use.pile), (use.onto,) if use.onto else ()
    piles = zip(PILE_NAMES, position.tableau, strict=False)
    targets = ["F"] if use.goes_home else [name for name, each in piles if each[-1:] == top]
    movable = pile if use.pile[0] == "T" and not use.goes_home else pile[-1:]
    for count, card in enumerate(reversed(movable), 1):
        if card is use.card and (count == len(pile) or not _clears_a_pile(use)):
            moves = (move_of(use.pile, target, count) for target in targets)
            yield from (move for move in moves if is_legal(position, move))


def _any_order_wins(start: Position, may_draw: bool) -> bool:
    """Whether sending cards home is proved to win, whichever goes first."""
    seen, waiting = {start.key()}, [start]
    moves_home = [move_of(pile, "F") for pile in ("R", "W", *PILE_NAMES[: start.rules.piles])]
    while waiting and len(seen) <= _MOST_POSITIONS_IN_A_FINISH:
        position = waiting.pop()
        moves = [move for move in moves_home if is_legal(position, move)]
        loose = sum(position.tableau, position.reserve + position.waste)
        # A card with no twin to take its turn goes home before the next draw in any case.
        sure = [move for move in moves if loose.count(moved_card(position, move)) == 1]
        options = [after_legal_move(position, move) for move in sure[:1] or moves]
        if may_draw and not moves:
            plays = [play for play in position.plays() if play.move.target == "F"]
            options = [after_moves(position, play.moves) for play in plays[:1]]
        if not options and not position.is_won:
            return False
        for each in options:
            if (key := each.key()) not in seen:
                seen.add(key)
                waiting.append(each)
    return not waiting


def word(claim: Claim, event: Event, turn: int = 0) -> str:
    """What the claim adds to the play's name. `turn` picks among its ways of saying that."""
    ways, after, card = claim.says.value.split("|"), event.after, event.play.card
    if "{" not in (text := ways[turn % len(ways)]):
        return text
    words = {
        "later": "later " * claim.is_later,
        "under": card_symbol(event.under),
        "suit": SUIT_NAMES[card.suit] if card else "",
        "foundation": "the" if after.rules.decks == 1 else "a foundation of",
    }
    for filler in event.position.reserve[-1:]:
        words["filler"] = "next card" if filler is BLANK else card_symbol(filler)
    if uses := claim.uses:
        names, name = [_name(use, after) for use in uses], card_symbol(uses[0].card)
        goal = names[-1]
        if _clears_a_pile(uses[-1]):
            goal = place_name(uses[-1].pile) if " in " in goal else f"{goal}'s pile"
        words |= {"name": name, "card": names[0], "cards": listed(names, "and then")}
        words |= {"last": names[-1], "goal": goal}
        words["drawn"] = names[0].removesuffix(" in the draws")
        words["count"] = _NUMBERS.get(len(uses) - 1, str(len(uses) - 1))
    return text.format_map(words)


def _name(use: Use, position: Position) -> str:
    """The card, with where it lies if it has a twin in play."""
    name, cards, place = card_symbol(use.card), position.pile(use.pile), place_name(use.pile)
    if use.pile == "W":  # draws move it between the stock and the waste
        cards, place = cards + position.stock, "the draws"
    if cards.count(use.card) > 1:
        return f"one of the {name}s in {place}"
    if use.pile == "R":
        return f"the reserve's {name}"
    return f"the {name}" + f" in {place}" * (copies_in_play(position, use.card) > 1)


def copies_in_play(position: Position, card: Card | None) -> int:
    return sum(position.tableau, position.reserve + position.waste + position.stock).count(card)


def claims_of(event: Event) -> list[Claim]:
    """The most telling claims that hold of a play."""
    first = [Claim(Says.NOT_HOME)] * (not event.goes_home and holds(Claim(Says.NOT_HOME), event))
    for claims in _purposes(event):
        if all(map(holds, claims, repeat(event))):
            return first + claims
    return first


def _purposes(event: Event) -> Iterator[list[Claim]]:
    """What might be said of a play's purpose, from the most telling."""
    yield [Claim(Says.WINS if event.play.card else Says.NOTHING_COMES_UP)]
    if event.frees_reserve:
        yield from ([Claim(says)] for says in (Says.CLEARS_FOR_LAST, Says.CLEARS, Says.EMPTIES))
    link = event.purpose
    if link and (event.source != "R" or event.goal == link.event.index == event.index + 1):
        for claim, tails in _helping(event, link):
            yield from ([claim, tail] for tail in tails)
            yield [claim]
    yield from ([Claim(says)] for says in (Says.DIGS, Says.TURNS_UP, Says.COMPLETES))
    for says, later in (
        (Says.BEGINS_A_SHIFT, event.shifts_towards),
        (Says.WAITS, event.goes_home_at),
    ):
        if later:
            yield [Claim(says, (event.use(later),))]
    for says in (Says.STARTS, Says.BUILDS_UP, Says.LEAVES_THE_STOCK):
        yield [Claim(says)]
    yield from ([Claim(says)] for says in (Says.ONLY_UNCOVERS, Says.ONLY_A_SPACE))


_WAYS_TO_HELP = {
    Help.PLACE: (Says.PLACE,),
    Help.EXPOSE: (Says.EXPOSES,),
    Help.SPACE: (Says.SPACE,),
    Help.UNCOVER: (Says.UNCOVERS_LAST, Says.UNCOVERS_FOR_HOME, Says.UNCOVERS),
    Help.BENEATH: (Says.BENEATH,),
    Help.SHIFT: (Says.SHIFTS, Says.SHIFTS_TO_A_TWIN),
    Help.FOLLOW: (Says.STARTS_FOR, Says.FOLLOW, Says.READY),
}


def _helping(event: Event, link: Link) -> Iterator[tuple[Claim, list[Claim]]]:
    """Claims on how a play helps a later one, each with those that could go on to say why."""
    later = _chain(link)
    uses = tuple(map(event.use, later if later[-1].frees_reserve else later[:1]))
    if later[-1].frees_reserve:
        for is_later in (False, True):
            if link.help is Help.PLACE:
                says = {1: Says.TAKES_A_PILE, 2: Says.TWO_RUNGS}.get(len(uses), Says.LADDER)
                yield Claim(says, uses, is_later), []
            elif link.help is Help.FOLLOW:
                says = Says.CLIMB if len(uses) > 2 else Says.FOLLOW
                yield Claim(says, uses, is_later), [Claim(Says.AND_A_SPACE, uses[-1:])]
    tails, onward = [], link.event.purpose
    if onward and onward.help in (Help.PLACE, Help.FOLLOW) and not link.event.frees_reserve:
        end = event.use(_chain(onward)[-1])
        kinds = (Says.TOWARDS_THE_RESERVE, Says.TOWARDS_A_SPACE) if end.frees_reserve else ()
        tails = [Claim(says, (end,)) for says in kinds]
    for says in _WAYS_TO_HELP[link.help]:
        yield Claim(says, uses[:1]), tails


def _chain(link: Link) -> list[Event]:
    """The plays that go on down a pile or up a foundation, until one frees a reserve card."""
    events = [link.event]
    while link.help in (Help.PLACE, Help.FOLLOW) and not (last := events[-1]).frees_reserve:
        if last.purpose is None or last.purpose.help is not link.help or last.play.move.count > 1:
            break
        events.append(last.purpose.event)
    return events
