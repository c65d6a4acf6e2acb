"""The 52 cards."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NoReturn

from .arguments import items, normalised, whole_number
from .errors import CanfieldError
from .immutable import Immutable
from .limits import MAX_DECKS
from .notation.spelling import RANK_BY_WORD, SUIT_BY_WORD, card_from_words
from .notation.spelling import RANKS as RANKS
from .notation.spelling import SUIT_NAMES as SUIT_NAMES
from .notation.spelling import SUITS as SUITS
from .wording.phrases import listed, quoted

RANK_NAMES = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")


class Card(Immutable):
    """A playing card: `Card(10, "H")` or `Card.parse("10♥")`. It prints as `TH`.

    Attributes:
        rank: 1 (ace) to 13 (king).
        suit: "S", "H", "C" or "D".
        is_red: True for hearts and diamonds.
        index: 0 to 51, by suit (spades, hearts, clubs, diamonds) and then by rank.
        name: The card in words, such as "10 of hearts".
    """

    __slots__ = ("index", "is_red", "name", "rank", "suit")
    index: int
    is_red: bool
    name: str
    rank: int
    suit: str

    # There is one object for each card, so comparing and hashing run at C speed.
    def __new__(cls, rank: int | str, suit: str) -> Card:
        letter = SUIT_BY_WORD.get(normalised(suit)) if isinstance(suit, str) else None
        if letter is None:
            raise CanfieldError(f"{quoted(suit)} is not a suit. Use S, H, C or D.")
        return card_of(read_rank(rank), letter)

    @classmethod
    def parse(cls, text: str | Sequence[str | int]) -> Card:
        """Read `TH`, `10♥`, `♥10`, `ten of hearts`, `🂺` or a pair such as `("10", "♥")`."""
        is_wordy = isinstance(text, str | list | tuple)
        words = list(islice(_card_words([text], CanfieldError), 2)) if is_wordy else []
        if len(words) != 1 or not isinstance(words[0], Card):
            raise CanfieldError(not_a_card(text))
        return words[0]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        from ..drawing.display import card_bundle

        return card_bundle(self)

    def __reduce__(self) -> tuple[type[Card], tuple[int, str]] | str:
        return "BLANK" if self is BLANK else (Card, (self.rank, self.suit))

    def __str__(self) -> str:
        return "?" if self is BLANK else RANKS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return "<unknown card>" if self is BLANK else f"Card.parse('{self}')"


def _make_card(index: int, rank: int, suit: str, name: str) -> Card:
    card = object.__new__(Card)
    for field, value in zip(Card.__slots__, (index, suit in "HD", name, rank, suit), strict=True):
        object.__setattr__(card, field, value)
    return card


Pile = tuple[Card, ...]

DECK: Pile = tuple(
    _make_card(13 * row + rank - 1, rank, suit, f"{rank_name} of {SUIT_NAMES[suit]}")
    for row, suit in enumerate(SUITS)
    for rank, rank_name in enumerate(RANK_NAMES, 1)
)
# Lies where a card is not known. It goes on nothing, and nothing goes on it.
BLANK = _make_card(52, -1, "?", "unknown card")
CARD_BY_WORD = {str(card): card for card in DECK} | {
    f"10{card.suit}": card for card in DECK if card.rank == 10
}
_COLUMN_HEADINGS = ("CARD", "CARDS", "RANK", "VALUE", "SUIT")


def card_of(rank: int, suit: str) -> Card:
    """The card of that rank, counted round the circle: 14 is an ace and 0 a king."""
    return DECK[SUITS.index(suit) * 13 + (rank - 1) % 13]


def rank_above(rank: int) -> int:
    """The next rank up. Ranks go round in a circle, so an ace follows a king."""
    return rank % 13 + 1


NEXT_OF_SUIT = {card: card_of(card.rank + 1, card.suit) for card in DECK}


def rank_name(rank: int) -> str:
    return RANK_NAMES[(rank - 1) % 13]


def read_rank(value: object, error: type[CanfieldError] = CanfieldError) -> int:
    rank = whole_number(value)
    if rank is None and isinstance(value, str):
        rank = RANK_BY_WORD.get(normalised(value, error))
    if rank is None or not 1 <= rank <= 13:
        raise error(f"{quoted(value)} is not a rank. Use A, 2 to 10, J, Q, K or 1 to 13.")
    return rank


def not_a_card(word: object) -> str:
    """Why `word` was refused, with the card that it may have meant."""
    spelling = normalised(word[:20]) if isinstance(word, str) else ""
    guesses = (spelling.replace("O", "0"), spelling.replace("I", "1"), spelling.replace("L", "1"))
    near = [CARD_BY_WORD[guess] for guess in guesses if guess in CARD_BY_WORD]
    advice = f"Did you mean {near[0]}?" if near else "Write rank then suit, as in 7H, TS or 10♠."
    return f"{quoted(word)} is not a card. {advice}"


def read_cards(given: object, where: str, error: type[CanfieldError]) -> Pile:
    """Cards from text or a sequence. `where` names the place in an error."""
    most = 2 * 52 * MAX_DECKS
    cards = []
    for place, card in enumerate(islice(_card_words(given, error, where), most + 1), 1):
        if not isinstance(card, Card):
            raise error(f"Card {place} of {where}: {not_a_card(card)}")
        cards.append(card)
    if len(cards) > most:
        raise error(f"There are more than {most} cards in {where}.")
    return tuple(cards)


def _card_words(given: object, error: type[CanfieldError], where: str = "") -> Iterator[Card | str]:
    """Each card, or a word that is none. A rank and a suit may stand apart, as in two columns."""
    words = items(given, Card, error, where)
    for place, word in enumerate(words):
        if isinstance(word, Card) or word in CARD_BY_WORD:
            yield word if isinstance(word, Card) else CARD_BY_WORD[word]
        elif place > 1 or word not in _COLUMN_HEADINGS:
            pair = card_from_words(word, str(next(words, "")))
            yield CARD_BY_WORD[pair] if pair else word


def cards_left(cards: Iterable[Card | None], decks: int) -> list[Card]:
    """The cards of `decks` decks that are not in `cards`, in deck order."""
    counts = Counter(cards)
    return [card for card in DECK for _ in range(decks - counts[card])]


def surplus(places: dict[str, Iterable[Card | None]], decks: int) -> list[str]:
    """A clause for each card that appears too often, with its piles if there are several."""
    found: dict[Card, list[str]] = {}
    for place, cards in places.items():
        for card in cards:
            if card and card is not BLANK:
                found.setdefault(card, []).append(place)
    return [
        f"{card} appears {'twice' if len(piles) == 2 else f'{len(piles)} times'}"
        + (f" (in {listed(dict.fromkeys(piles))})" if len(places) > 1 else "")
        for card, piles in found.items()
        if len(piles) > decks
    ]


def miscount(places: dict[str, Pile], decks: int) -> str | None:
    """How the cards in `places` differ from whole decks, or None where they do not."""
    clauses = surplus(dict(places), decks)
    if len(clauses) > 4:
        clauses[3:] = [f"{len(clauses) - 3} more cards appear too often"]
    missing = cards_left((card for pile in places.values() for card in pile), decks)
    if blanks := sum(pile.count(BLANK) for pile in places.values()):
        if not clauses and blanks != len(missing):
            clauses.append(f"There are {blanks} ? marks, but {len(missing)} cards are not named")
    elif missing:
        names = missing if len(missing) <= 6 else [*missing[:4], f"{len(missing) - 4} more cards"]
        clauses.append(f"{listed(names)} {'is' if len(missing) == 1 else 'are'} missing")
    return listed(clauses) if clauses else None


def shuffled(cards: Iterable[Card], rng: random.Random) -> list[Card]:
    # Python promises a stable `random()`, but not a stable `shuffle()`.
    deck = list(cards)
    for last in range(len(deck) - 1, 0, -1):
        other = int(rng.random() * (last + 1))
        deck[last], deck[other] = deck[other], deck[last]
    return deck
