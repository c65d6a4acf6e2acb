"""The states of the sweep (see sweep.py), which are called outlines, and the tables that hold them.

An outline is three words:

- The piles, longest first. Each is its length and the class of its top card.
- The set of kinds that are home, and above it the size of the reserve.
- The waste: how many cards of each class it holds, and the top card's place in the talon, from 1.
"""

from typing import NamedTuple

from .layout import Ints, Setup, clear

OUTLINE_WORDS = 3
MOST_PILES = 5
PILE_BITS = 11
ONE_CARD = 1 << 5  # in a pile's length
RESERVE_CARD = 1 << 52  # in the size of the reserve
PLACE_BITS = 6
FIRST_SLOTS = 256

# The fields of what is known about one waste. The first is the waste itself.
BENEATH = 1  # the set of places whose card can be the next one down; 0 stands for none
CERTAIN = 2  # the set of kinds that it holds, however it came about
WASTE_WORDS = 3

# The fields of the sweep's progress.
OUTCOME = 0
DRAWN = 1  # how many of the talon's cards have left the stock
IN_STOCK = 2  # the set of the others
FOLLOWED = 3  # how many outlines have had their moves made
CARRIED = 4  # how many came by a draw. They are the first.
COUNT = 5
SLOTS = 6  # how many are in use
WASTES = 7
RESERVES = 8  # for each size of the reserve, its set of kinds, and above that its top card
PROGRESS_WORDS = RESERVES + 53

# The outcomes.
GOING = 0
NO_WIN = 1
NO_PROOF = 2  # an outline has won, or memory is full


class Sweep(NamedTuple):
    """The memory of a sweep."""

    progress: Ints
    outlines: Ints  # those at the present place in the stock
    slots: Ints  # a hash table of where they end in that list
    wastes: Ints  # a hash table of every waste so far


def pile_at(piles: int, index: int) -> int:
    return piles >> PILE_BITS * index & (1 << PILE_BITS) - 1


def with_pile(piles: int, index: int, pile: int) -> int:
    return piles ^ (pile_at(piles, index) ^ pile) << PILE_BITS * index


def in_order(setup: Setup, piles: int) -> int:
    ordered = 0
    for index in range(setup.piles):
        pile, place = pile_at(piles, index), 0
        while pile_at(ordered, place) > pile:
            place += 1
        longer = ordered & (1 << PILE_BITS * place) - 1
        ordered = (ordered ^ longer) << PILE_BITS | pile << PILE_BITS * place | longer
    return ordered


def one_in_waste(setup: Setup, card: int) -> int:
    """What a card adds to the counts of a waste. Each class has a bit for each of its members."""
    return 1 << PLACE_BITS + 52 // setup.classes * (card % setup.classes)


def scrambled(word: int, seed: int) -> int:
    """31 bits that depend on all of a word, by sums that cannot overflow."""
    mixed = (word & 0x7FFFFFFF) * 1103515245 + (word >> 31) * 924331873 + seed * 1566083941
    return (mixed ^ mixed >> 29) & 0x7FFFFFFF


def outline_at(sweep: Sweep, at: int) -> tuple[int, int, int]:
    return sweep.outlines[at], sweep.outlines[at + 1], sweep.outlines[at + 2]


def waste_slot(sweep: Sweep, waste: int) -> int:
    """Where a waste is in its table, or would go. The empty waste finds a slot that is blank."""
    size = len(sweep.wastes) // WASTE_WORDS
    slot = scrambled(scrambled(waste, 0), 0) * size >> 31
    while sweep.wastes[WASTE_WORDS * slot] != waste and sweep.wastes[WASTE_WORDS * slot] != 0:
        slot = slot + 1 if slot + 1 < size else 0
    return WASTE_WORDS * slot


def outline_slot(sweep: Sweep, piles: int, home: int, waste: int) -> int:
    """Where an outline is in its table, or would go."""
    size = sweep.progress[SLOTS]
    slot = scrambled(waste, scrambled(home, scrambled(piles, 0))) * size >> 31
    while sweep.slots[slot] != 0:
        if outline_at(sweep, sweep.slots[slot] - OUTLINE_WORDS) == (piles, home, waste):
            break
        slot = slot + 1 if slot + 1 < size else 0
    return slot


def index_outlines(sweep: Sweep, expected: int) -> None:
    """Make the table afresh for so many outlines. A small one stays in the processor's cache."""
    sweep.progress[SLOTS] = min(4 * expected + FIRST_SLOTS, len(sweep.slots))
    clear(sweep.slots[: sweep.progress[SLOTS]])
    for at in range(0, OUTLINE_WORDS * sweep.progress[COUNT], OUTLINE_WORDS):
        piles, home, waste = outline_at(sweep, at)
        sweep.slots[outline_slot(sweep, piles, home, waste)] = at + OUTLINE_WORDS


def keep(sweep: Sweep, piles: int, home: int, waste: int) -> None:
    """Add an outline to the list, unless it is there."""
    progress = sweep.progress
    at = OUTLINE_WORDS * progress[COUNT]
    if at + OUTLINE_WORDS > len(sweep.outlines):
        progress[OUTCOME] = NO_PROOF
        return
    if 2 * progress[COUNT] > progress[SLOTS]:
        index_outlines(sweep, 2 * progress[COUNT])
    slot = outline_slot(sweep, piles, home, waste)
    if sweep.slots[slot] == 0:
        sweep.outlines[at], sweep.outlines[at + 1], sweep.outlines[at + 2] = piles, home, waste
        sweep.slots[slot] = at + OUTLINE_WORDS
        progress[COUNT] += 1
