"""Opening positions, from a deal number or a written deck.

A number gives the same cards for ever, and the same as PySolFC's game of that number.
"""

import random
import re
from collections.abc import Sequence

from .arguments import normalised, whole_number
from .cards import Card, card_of, miscount, rank_name, read_cards, shuffled
from .errors import DealError
from .limits import MAX_DEAL_DIGITS
from .position import Position
from .position_checks import stack_foundations
from .rules import Rules, foundation_cards_dealt
from .wording.phrases import quoted

FIRST_MERSENNE_DEAL = 32000
# PySolFC writes "ms" before a deal from Microsoft's shuffle, and once wrote "L" after long ones.
_DEAL = re.compile(r"#? ?(?P<ms>MS ?)?(?P<digits>[0-9]+(?:[-_. ][0-9]+)*)L?")


def random_deal() -> int:
    """A deal number short enough to tell a friend, whatever `random.seed` was given."""
    return random.SystemRandom().randint(1, 999_999)


def read_deal(given: object) -> int:
    """A deal number from an integer, or from text such as "#42", "1,000,000" or "ms123"."""
    number = whole_number(given)
    if isinstance(given, str) and (written := _DEAL.fullmatch(normalised(given[:200]))):
        number = _ungrouped(written["digits"]) if len(given) <= 200 else None
        if number and written["ms"] and number >= FIRST_MERSENNE_DEAL:
            raise DealError(
                f"{quoted(given)} is not a deal number here. From {FIRST_MERSENNE_DEAL} up, an ms "
                f"number is another shuffle than deal {number}, and we do not have it."
            )
    if number is None or number < 1:
        raise DealError(f"A deal number is a whole number, 1 or more, not {quoted(given)}.")
    if number >= 10**MAX_DEAL_DIGITS:
        raise DealError(f"A deal number is limited to {MAX_DEAL_DIGITS} digits.")
    return number


def _ungrouped(text: str) -> int | None:
    """The number, unless its marks look more like a fraction, a range or a list than groups."""
    first, *later = groups = re.split("[^0-9]", text)
    if len(later) == 1:
        is_thousands = len(first) <= 3 == len(later[0]) and int(first) > 0
        is_grouped = is_thousands or ("." not in text and len(first) == len(later[0]) > 3)
    else:
        is_grouped = all(len(group) >= 3 for group in later[:-1])
    return int("".join(groups)) if is_grouped else None


def numbered_position(deal: int, rules: Rules) -> Position:
    deck = _numbered_shuffle(deal, rules.decks)[::-1]
    if rules.base:
        deck.sort(key=lambda card: card.rank != rules.base)
    first = foundation_cards_dealt(rules) + rules.reserve
    tableau = slice(first, first + rules.piles)
    deck[tableau] = deck[tableau][::-1]  # PySolFC deals the piles right to left
    return _lay_out(deck, rules)


def deck_position(given: object, rules: Rules) -> Position:
    deck = read_cards(given, "the deck", DealError)
    if wrong := miscount({"the deck": deck}, rules.decks):
        size = 52 * rules.decks
        count = "" if len(deck) == size else f" has {len(deck)} cards, not {size}, and"
        raise DealError(f"The deck{count} cannot be dealt for {rules.title}: {wrong}.")
    for place, card in enumerate(deck[: foundation_cards_dealt(rules)], 1):
        if rules.base not in (None, card.rank):
            raise DealError(
                f"Card {place} of the deck is {card}, but under these rules the deck starts with "
                f"every {rank_name(rules.base or 0)}, for the foundations."
            )
    return _lay_out(deck, rules)


def is_opening(position: Position) -> bool:
    """Whether the cards lie as they do in a deal."""
    rules = position.rules
    sizes = position.cards_home, len(position.reserve), len(position.waste), position.pass_number
    dealt = foundation_cards_dealt(rules), rules.reserve, 0, 1
    return sizes == dealt and all(len(pile) == 1 for pile in position.tableau)


def _lay_out(deck: Sequence[Card], rules: Rules) -> Position:
    reserve_from = foundation_cards_dealt(rules)
    tableau_from = reserve_from + rules.reserve
    stock_from = tableau_from + rules.piles
    return Position._unchecked(
        rules=rules,
        base_rank=deck[0].rank,
        foundations=stack_foundations(deck[:reserve_from], deck[0].rank, rules.decks),
        reserve=tuple(deck[reserve_from:tableau_from]),
        tableau=tuple((card,) for card in deck[tableau_from:stock_from]),
        stock=tuple(deck[stock_from:][::-1]),
        waste=(),
        pass_number=1,
    )


_BY_SUIT = tuple(card_of(rank, suit) for suit in "CSHD" for rank in range(1, 14))
_BY_RANK = tuple(card_of(rank, suit) for rank in range(1, 14) for suit in "CDHS")


def _numbered_shuffle(deal: int, decks: int) -> list[Card]:
    """The cards of a numbered deal, with the first to be dealt last."""
    if deal >= FIRST_MERSENNE_DEAL:
        return shuffled(_BY_SUIT * decks, random.Random(deal))
    deck, state = list(_BY_RANK if decks == 1 else _BY_SUIT * decks), deal
    for last in range(len(deck) - 1, 0, -1):
        state = (214013 * state + 2531011) % 2**31
        other = (state >> 16) % (last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return deck
