"""How cards, states, moves and rules are laid out in integers."""

from collections.abc import MutableSequence
from typing import NamedTuple, TypeAlias

from .weights import Weights

# A NumPy array when compiled, and a memoryview of one when interpreted.
Ints: TypeAlias = MutableSequence[int]

# A card's *kind* is 0..51, and its *rank* counts from the base rank. Kinds 0..25 follow the
# cycle of alternating colours, in which k goes on k + 1; kind k + 26 is the twin of kind k.
# A *card* is its kind plus 64 for each earlier copy.
CYCLE = 26
KIND = 63
KINDS = (1 << 52) - 1  # the set of them all
COPY = 64

# What a card can lie on, other than a card.
GROUND = 192
AT_HOME = 194
IN_TALON = 195
IN_RESERVE = 256  # plus the card beneath
NO_CARD = GROUND

# The places that fingerprints tell apart. Those before these are on a card, by its suit and copy.
AT_BOTTOM = 12
ON_FOUNDATION = 13
OUT_OF_TALON = 14
PLACES = 15

# A state is a row of 32-bit integers, with these fields.
KEY = 0  # three words: a fingerprint of all that matters about where the cards are
SKETCH = 3  # three words: one that leaves much out, for skimming
KEY_WORDS = 6
CURSOR = 6  # how many of the talon's cards are in the waste
PASS = 7  # from 0
TALON_SIZE = 8
RESERVE_SIZE = 9
OUT = 10  # how many cards are not home
TOP = 11  # one for each pile, then the reserve's
BOTTOM = 20  # one for each pile
HEIGHT = 28  # one for each foundation, at suit + 4 * copy
SHUFFLES = 40  # how many moves so far only took part of a pile to another
UNDER = 41  # one for each card: what it lies on. The talon follows, at Setup.talon.

# The ends of a move, other than piles 0..7.
RESERVE = 8
TALON = 9
HOME = 10

NO_MOVE = 0
ROUTE_MASK = 0xFF00  # a move's source and target
MOVE_BITS = 40  # the bits above these are free for a score or a note
MOVE_MASK = (1 << MOVE_BITS) - 1


class Setup(NamedTuple):
    """The rules, and which prunings hold under them."""

    decks: int
    piles: int
    classes: int  # in the cycle: 13 when any suit builds, and otherwise CYCLE
    talon: int  # where the talon starts in a state
    width: int  # of a state
    most_moves: int  # that one state can have
    steady_pass: int  # the first pass from which the size of a draw no longer changes
    last_pass: int
    endless: bool  # the last pass repeats for ever
    auto_fill: bool
    any_fills_space: bool
    top_moves: bool
    whole_moves: bool
    part_moves: bool
    free_runs: bool  # the relaxed game lets any run move
    build_on_base: bool
    twins: bool
    safe_moves: bool
    covering: bool
    relaxation: bool
    skimming: bool
    sweeping: bool
    deadlines: bool
    draws: Ints  # the size of a draw on each pass up to steady_pass
    accepts: Ints  # for each kind, the set of kinds that may be built on it
    class_of: Ints  # each number below 128, modulo `classes`, since dividing is slow
    lowest: Ints  # at 14 * suit + n, the set of that suit's n lowest kinds
    fingerprints: Ints  # random numbers, KEY_WORDS for each card and place
    weights: Weights


def kind_of(suit: int, rank: int) -> int:
    return CYCLE * (suit >> 1) + rank + 13 * ((rank ^ suit) & 1)


def suit_of(card: int) -> int:
    return (card & 1) + (2 if card & KIND >= CYCLE else 0)


def rank_of(card: int) -> int:
    return (card & KIND) % 13


def holds(kinds: int, card: int) -> bool:
    """Whether a set of kinds, one bit each, includes this card's."""
    return (kinds >> (card & KIND)) & 1 != 0


def move_of(card: int, source: int, target: int) -> int:
    """A move of a card, with whatever lies on it. Source and target differ, so it is never 0."""
    return card | source << 8 | target << 12


def with_target(move: int, target: int) -> int:
    """Complete a move that was made with the target 0."""
    return move | target << 12


def drawn_to(move: int, pass_index: int, cursor: int) -> int:
    """A move from the talon, with the point at which its card is on top of the waste."""
    return move | cursor << 16 | pass_index << 24


def card_of(move: int) -> int:
    return move & 255


def source_of(move: int) -> int:
    return (move >> 8) & 15


def target_of(move: int) -> int:
    return (move >> 12) & 15


def cursor_of(move: int) -> int:
    return (move >> 16) & 255


def pass_of(move: int) -> int:
    return (move >> 24) & 0xFFFF


def scrambled(word: int, seed: int) -> int:
    """31 bits that depend on all of a word, by sums that cannot overflow."""
    mixed = (word & 0x7FFFFFFF) * 1103515245 + (word >> 31) * 924331873 + seed * 1566083941
    return (mixed ^ mixed >> 29) & 0x7FFFFFFF


def row(setup: Setup, index: int) -> slice:
    """Where one state lies among many."""
    return slice(index * setup.width, (index + 1) * setup.width)


def copy(source: Ints, target: Ints) -> None:
    for index in range(len(source)):
        target[index] = source[index]


def clear(words: Ints) -> None:
    for index in range(len(words)):
        words[index] = 0


def prefetch(words: Ints, index: int) -> None:
    """When compiled, this asks the processor for a word that will be needed soon."""
