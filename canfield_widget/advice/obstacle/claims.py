"""What an obstacle can say. `holds` checks a claim against the evidence, and `word` words it.

A claim is about the obstacle's own position. "By then" means whenever the stuck card is on top.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from enum import Enum
from itertools import chain
from typing import NamedTuple

from ...engine import DECK, Card, Position
from ...engine.cards import Pile, card_of
from ...engine.legality import CHILDREN, builds_on, foundation_slots
from ...engine.position import is_filled_in
from ...engine.wording.phrases import ONE_WAY, card_symbol, counted, listed
from ...engine.wording.refusals import a_rank, colour
from .search import Facts, foundation_card


class Says(Enum):
    """The kinds of claim. In each group, the first that holds is the one to tell."""

    TOP_STUCK = "the reserve's top card, the {name}, can never be freed"
    LAST_STUCK = "the reserve's last card, the {name}, can never be freed"
    STUCK = "the reserve's {name}, with {so_many} under it, can never be freed"

    WAITS = "it cannot go home before {next_copy}{why}"
    NO_FOUNDATION = "it cannot go home: no foundation ever shows {any_card}{once_on_top}"

    UNDER_THE_BASE = "it cannot go on another card, as nothing may be built on the base rank"
    NO_PARENT = "it cannot go on {any_card}{why}"

    ONE_BOTTOM = "it cannot fill a space: {by_then}the {name} never leaves the bottom of its pile"
    FIXED_BOTTOMS = (
        "it cannot fill a space: {by_then}the piles stand on {cards}, and none of those can move"
    )
    FEW_BOTTOMS = (
        "it cannot fill a space: {by_then}each pile stands on {others}, and none can be cleared"
    )
    NO_CLEARING = "it cannot fill a space: no pile can be cleared{once_on_top}"

    PASSES_RUN_OUT = "the passes run out"
    NEVER_HOME = "the {name} can never go home"
    NO_COPY_HOME = "no {name} can ever go home"
    MOST_HOME = "no line sends more than {number} of the {all} cards home"
    LOST = "no line wins"

    ONE_MORE_PASS = "with one more pass, the game could be won"
    ENDLESS_PASSES = "with no limit on passes, the game could be won"
    RESERVE_EMPTIES = "the reserve can be emptied, but that is not enough"
    CUT_SHORT = "the search for a more exact cause reached its limit"
    FILLED_IN = f"this is for {ONE_WAY}"

    # The rest are said of some copies of a card, to tell why they are no help.
    DEEPER = "lie{s} deeper in the reserve"
    HOME = "{be} already home"
    NEVER_UP = "never come{s} up in the draws"

    NOTHING_TO_GO_ON = "never {has} {a_parent} to go on"
    MISSES_ITS_PLACE = "never come{s} up while {a_parent} can take {them}"
    GOES_HOME_FIRST = "{has} to go home on the way"
    ABSENT = "{be} never in the tableau by then"
    STAYS_UNDER = "stay{s} under {others}"
    UNDER_BY_THEN = "{be} under {others} by then"
    UNDER_IF_THERE = "can only be in the tableau by then under {others}"
    NEVER_FREE = "{be} never free for it"

    NOT_THIS_FAR = "never get{s} there in a line that goes this far"
    OUT_OF_TURN = "never come{s} up when {their} turn has come"
    COVERED_IN_TURN = "is always under {others} when its turn comes"
    BUSY_IN_TURN = "{be} never free when {their} turn comes"


_ONE = {"s": "s", "be": "is", "has": "has", "them": "it", "their": "its"}
_SEVERAL = {"s": "", "be": "are", "has": "have", "them": "them", "their": "their"}


class Claim(NamedTuple):
    says: Says
    cards: Pile = ()  # what it is about, with a card once for each copy that is meant
    others: Pile = ()  # cards that it offers as alternatives: "under the 8♠ or 8♣"
    number: int = 0
    because: tuple[Claim, ...] = ()

    def named(self) -> Iterator[Card]:
        words = self.says.value
        is_named = "{others}" in words or ("{a_parent}" in words and len(self.others) == 1)
        others = self.others if is_named else ()
        return chain(self.cards, others, *(claim.named() for claim in self.because))


class Evidence(NamedTuple):
    """All that is proved of a lost position."""

    position: Position
    kept: int  # how many cards no line takes from the reserve; 0 if none, or if it is not known
    least_reserve: int  # in the lines that were found
    anywhere: Facts  # of all positions that can be reached, or a bound on them
    at_the_end: Facts  # likewise of those with only `kept` cards in the reserve
    most_home: int | None  # None unless every position was visited
    wins_with: Says | None  # the passes that would win

    def copies_home(self, card: Card) -> int:
        return sum(card in pile for pile in self.position.foundations)

    def copies_deeper(self, card: Card) -> int:
        return self.position.reserve[: self.kept][:-1].count(card)

    def parents(self, card: Card) -> Pile:
        return tuple(each for each in DECK if card in CHILDREN[self.position.rules.build][each])

    def covers(self, card: Card, facts: Facts) -> Pile:
        rules, base = self.position.rules, self.position.base_rank
        return tuple(c for c in DECK if c in facts.in_tableau and builds_on(rules, base, c, card))

    def is_never_home(self, card: Card, facts: Facts) -> bool:
        longest = facts.heights[foundation_slots(card, self.position.rules.decks)[0]]
        return longest <= (card.rank - self.position.base_rank) % 13


def holds(claim: Claim, evidence: Evidence) -> bool:
    """Whether the evidence proves the claim."""
    position, kept, least_reserve, anywhere, at_the_end, most_home, wins_with = evidence
    says, cards, others, number, because = claim
    rules, reserve, layouts = position.rules, position.reserve, at_the_end.bottoms
    card, stuck = (*cards, DECK[0])[0], reserve[kept - 1] if kept else None
    is_to_be_drawn = (position.waste + position.stock).count(card) >= len(cards)
    is_never_placed = is_to_be_drawn and card not in anywhere.in_tableau
    # Only a full search knows what lies on what, and it cannot tell twin cards apart.
    is_covered = rules.decks == 1 and bool(layouts) and others == evidence.covers(card, at_the_end)
    if not all(holds(each, evidence) for each in because):
        return False
    match says:
        case Says.TOP_STUCK | Says.LAST_STUCK | Says.STUCK:
            place = {Says.TOP_STUCK: len(reserve), Says.LAST_STUCK: 1}.get(says, number + 1)
            return (card, place) == (stuck, kept)
        case Says.WAITS if stuck:
            # A copy that is home is no help if its foundation has gone past the stuck card.
            height = (stuck.rank - position.base_rank) % 13
            piles = (position.foundations[slot] for slot in foundation_slots(stuck, rules.decks))
            is_lower = card.suit == stuck.suit and (card.rank - position.base_rank) % 13 < height
            is_past = all(len(pile) > height for pile in piles if card in pile)
            return is_lower and is_past and _accounts_for(claim, rules.decks)
        case Says.NO_FOUNDATION if stuck:
            return card is card_of(stuck.rank - 1, stuck.suit)
        case Says.UNDER_THE_BASE if stuck:
            return not builds_on(rules, position.base_rank, stuck, evidence.parents(stuck)[0])
        case Says.NO_PARENT if stuck:
            return cards == evidence.parents(stuck) and _accounts_for(claim, rules.decks)
        case Says.ONE_BOTTOM | Says.FIXED_BOTTOMS if stuck:
            is_fixed = list(map(Counter, layouts)) == [Counter(cards)]
            return is_fixed and (says is Says.FIXED_BOTTOMS or len(cards) == 1)
        case Says.FEW_BOTTOMS if stuck:
            return set(others) == set(chain(*layouts)) and 0 < len(others) <= rules.piles + 2
        case Says.NO_CLEARING | Says.NEVER_FREE if stuck:
            return says is Says.NO_CLEARING or builds_on(rules, position.base_rank, stuck, card)
        case Says.PASSES_RUN_OUT:
            return wins_with is not None
        case Says.ONE_MORE_PASS | Says.ENDLESS_PASSES:
            return wins_with is says
        case Says.NEVER_HOME | Says.NO_COPY_HOME:
            is_only = rules.decks == 1
            return evidence.is_never_home(card, anywhere) and is_only == (says is Says.NEVER_HOME)
        case Says.MOST_HOME:
            return number == most_home
        case Says.LOST:
            return True
        case Says.RESERVE_EMPTIES:
            return bool(reserve) and not least_reserve
        case Says.CUT_SHORT:
            return most_home is None
        case Says.FILLED_IN:
            return is_filled_in(position)
        case Says.DEEPER:
            return evidence.copies_deeper(card) >= len(cards)
        case Says.HOME:
            return evidence.copies_home(card) >= len(cards)
        case Says.NEVER_UP:
            return is_to_be_drawn and card not in anywhere.turned_up
        case Says.NOTHING_TO_GO_ON | Says.MISSES_ITS_PLACE:
            is_true = says is Says.MISSES_ITS_PLACE or anywhere.in_tableau.isdisjoint(others)
            return is_never_placed and others == evidence.parents(card) and is_true
        case Says.GOES_HOME_FIRST:
            is_in_play = card in chain(reserve[kept:], *position.tableau)
            return rules.decks == 1 and is_in_play and card not in at_the_end.in_tableau
        case Says.ABSENT:
            return card not in at_the_end.in_tableau
        case Says.STAYS_UNDER | Says.UNDER_BY_THEN | Says.UNDER_IF_THERE:
            is_there = says is Says.UNDER_IF_THERE or card in at_the_end.always_in_tableau
            is_from_now = says is not Says.STAYS_UNDER or kept == len(reserve)
            is_never_free = holds(Claim(Says.NEVER_FREE, cards), evidence)
            return is_never_free and is_covered and is_there and is_from_now
        case Says.NOT_THIS_FAR:
            is_ever_home = not evidence.is_never_home(card, anywhere)
            return is_ever_home and evidence.is_never_home(card, at_the_end)
        case Says.OUT_OF_TURN:
            return is_never_placed and evidence.is_never_home(card, anywhere)
        case Says.COVERED_IN_TURN:
            is_in_a_pile = rules.decks == 1 and card in chain(*position.tableau)
            has_covers = bool(others) and others == evidence.covers(card, anywhere)
            return is_in_a_pile and has_covers and evidence.is_never_home(card, anywhere)
        case Says.BUSY_IN_TURN:
            return evidence.is_never_home(card, anywhere)
    return False


def _accounts_for(claim: Claim, decks: int) -> bool:
    """Whether it has a reason for every copy of its cards."""
    return Counter(chain(*(each.cards for each in claim.because))) == Counter(claim.cards * decks)


def word(claim: Claim, evidence: Evidence) -> str:
    """The claim as a clause, or as what follows its subject."""
    decks, cards = evidence.position.rules.decks, claim.cards
    is_on_top = evidence.kept == len(evidence.position.reserve)
    any_card = cards and (_the(cards) if len(cards) == decks == 1 else _any_of(cards))
    is_second = cards and evidence.copies_home(cards[0])
    return claim.says.value.format(
        **(_SEVERAL if len(cards) > 1 else _ONE),
        name=cards and card_symbol(cards[0]),
        cards=cards and _the(cards),
        others=claim.others and _the(claim.others, "or"),
        any_card=any_card,
        next_copy=f"another {card_symbol(cards[0])}" if is_second else any_card,
        a_parent=claim.others and _any_of(claim.others),
        why=claim.because and _why(claim, evidence),
        so_many=counted(claim.number, "card"),
        number=claim.number,
        all=52 * decks,
        by_then="" if is_on_top else "by then ",
        once_on_top="" if is_on_top else " once it is on top",
    )


def subject(cards: Pile, decks: int) -> str:
    """Such as "the 9♥ and 9♦", or with twins "one 9♥ and both 9♦s"."""
    if decks == 1:
        return _the(cards)
    amounts = ("one", "both") if decks == 2 else ("one", "two", "all three")
    return listed(
        f"{amounts[count - 1]} {card_symbol(card)}{'s' * (count > 1)}"
        for card, count in Counter(cards).items()
    )


def _the(cards: Pile, joiner: str = "and") -> str:
    names = (
        f"{'other ' * (card in cards[:at])}{card_symbol(card)}" for at, card in enumerate(cards)
    )
    return f"the {listed(names, joiner)}"


def _any_of(cards: Pile) -> str:
    """Cards of one rank, such as "a black jack"."""
    first = cards[0]
    if len(cards) == 1:
        return f"{a_rank(first.rank).split()[0]} {card_symbol(first)}"
    return a_rank(first.rank, colour(first.is_red) if len(cards) == 2 else "")


def _why(claim: Claim, evidence: Evidence) -> str:
    decks = evidence.position.rules.decks
    if len(claim.cards) == decks == 1:
        return f", which {word(claim.because[0], evidence)}"
    alike: dict[str, Claim] = {}  # cards of which the same is said share a clause
    for each in claim.because:
        words = word(each._replace(cards=()), evidence)
        before = alike[words].cards if words in alike else ()
        alike[words] = each._replace(cards=before + each.cards)
    *first, last = (f"{subject(c.cards, decks)} {word(c, evidence)}" for c in alike.values())
    return f": {', '.join(first)}{', and ' * bool(first)}{last}"


def first_true(evidence: Evidence, *claims: Claim) -> Claim:
    return next(claim for claim in claims if holds(claim, evidence))


def stuck_card(evidence: Evidence) -> list[Claim]:
    """Which card stays in the reserve, and why each of its three ways out is shut."""
    position, kept = evidence.position, evidence.kept
    card = position.reserve[kept - 1]
    parents = evidence.parents(card)
    fates = tuple(fate for parent in parents for fate in _fates_as_a_place(parent, evidence))
    in_order = [*chain(*position.tableau), *position.reserve[::-1], *DECK]
    layouts = [sorted(layout, key=in_order.index) for layout in evidence.at_the_end.bottoms]
    bottoms = tuple(layouts[0]) if layouts else ()
    groups = (
        [Claim(says, (card,), number=kept - 1) for says in _from(Says.TOP_STUCK, Says.STUCK)],
        [*_waits(card, evidence), Claim(Says.NO_FOUNDATION, (card_of(card.rank - 1, card.suit),))],
        [Claim(Says.UNDER_THE_BASE), Claim(Says.NO_PARENT, parents, because=fates)],
        [
            Claim(Says.ONE_BOTTOM, bottoms),
            Claim(Says.FIXED_BOTTOMS, bottoms),
            Claim(Says.FEW_BOTTOMS, others=tuple(sorted({*chain(*layouts)}, key=in_order.index))),
            Claim(Says.NO_CLEARING),
        ],
    )
    return [first_true(evidence, *group) for group in groups]


def stranded_cards(evidence: Evidence) -> list[Claim]:
    """For each suit with a card that never goes home, why its first one does not."""
    position, decks = evidence.position, evidence.position.rules.decks
    found = [
        _fate_at_home(foundation_card(position, slot, height), evidence)
        for slot, height in enumerate(evidence.anywhere.heights)
        if height < 13 and slot % decks == 0
    ]
    # A card that never comes up is the plainest cause, so it leads.
    return sorted(found, key=lambda claim: claim.says is not Says.NEVER_UP)


def _from(first: Says, last: Says) -> list[Says]:
    kinds = list(Says)
    return kinds[kinds.index(first) : kinds.index(last) + 1]


def _out_of_play(card: Card, evidence: Evidence) -> list[Claim]:
    counts = (Says.DEEPER, evidence.copies_deeper(card)), (Says.HOME, evidence.copies_home(card))
    return [Claim(says, (card,) * count) for says, count in counts if count]


def _waits(card: Card, evidence: Evidence) -> Iterator[Claim]:
    """The lower cards of its suit that may hold it up."""
    base_rank = evidence.position.base_rank
    lower = [card_of(base_rank + step, card.suit) for step in range((card.rank - base_rank) % 13)]
    for each in reversed(lower):
        yield Claim(Says.WAITS, (each,), because=tuple(_out_of_play(each, evidence)))
    for each in lower:
        if evidence.is_never_home(each, evidence.at_the_end):
            yield Claim(Says.WAITS, (each,), because=(_fate_at_home(each, evidence),))
            return


def _fate_at_home(card: Card, evidence: Evidence) -> Claim:
    copies = (card,) * evidence.position.rules.decks
    covers = evidence.covers(card, evidence.anywhere)
    kinds = [Says.NEVER_UP, *_from(Says.NOT_THIS_FAR, Says.BUSY_IN_TURN)]
    return first_true(evidence, *(Claim(says, copies, covers) for says in kinds))


def _fates_as_a_place(card: Card, evidence: Evidence) -> list[Claim]:
    fates = _out_of_play(card, evidence)
    if rest := (card,) * (evidence.position.rules.decks - sum(len(f.cards) for f in fates)):
        parents, covers = evidence.parents(card), evidence.covers(card, evidence.at_the_end)
        claims = [
            Claim(says, rest, parents if "{a_parent}" in says.value else covers)
            for says in _from(Says.NEVER_UP, Says.NEVER_FREE)
        ]
        fates += [claim for claim in claims if holds(claim, evidence)][:1]
    return fates
