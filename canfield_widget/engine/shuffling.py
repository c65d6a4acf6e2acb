"""Shuffles that give the same cards for ever. Numbered ones match PySolFC's game numbers."""

import random
from collections.abc import Iterable

from .cards import Card, card_of

FIRST_MERSENNE_DEAL = 32000


def shuffled(cards: Iterable[Card], rng: random.Random) -> list[Card]:
    # Python promises a stable `random()`, but not a stable `shuffle()`.
    deck = list(cards)
    for last in range(len(deck) - 1, 0, -1):
        other = int(rng.random() * (last + 1))
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def numbered_shuffle(deal: int, decks: int) -> list[Card]:
    """The cards of a numbered deal, with the first to be dealt last."""
    deck = [card_of(rank, suit) for suit in "CSHD" for rank in range(1, 14)] * decks
    if deal >= FIRST_MERSENNE_DEAL:
        return shuffled(deck, random.Random(deal))
    if decks == 1:
        deck = [card_of(rank, suit) for rank in range(1, 14) for suit in "CDHS"]
    state = deal
    for last in range(len(deck) - 1, 0, -1):
        state = (214013 * state + 2531011) % 2**31
        other = (state >> 16) % (last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    return deck
