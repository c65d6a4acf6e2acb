"""The states of the sweep (see sweep.py), which are called outlines, and the tables that hold them.

An outline is three words:

- The piles, longest first. Each is its length and the class of its top card.
- The set of kinds that are home, and above it the size of the reserve.
- The waste: how many cards of each class it holds, and the top card's place in the talon, from 1.
"""

from typing import NamedTuple

from .layout import Ints, Setup, clear, prefetch, scrambled

OUTLINE_WORDS = 3
MOST_PILES = 5
PILE_BITS = 11
ONE_CARD = 1 << 5  # in a pile's length
RESERVE_CARD = 1 << 52  # in the size of the reserve
PLACE_BITS = 6
FIRST_SLOTS = 256
AHEAD = 8 * OUTLINE_WORDS
BATCH = 200 * OUTLINE_WORDS  # that are sifted at once

# The fields of what is known about one waste. The first is the waste itself.
BENEATH = 1  # the set of places whose card can be the next one down; 0 stands for none
CERTAIN = 2  # the set of kinds that it holds, however it came about
DEADLINES = 3  # where its slot of deadlines is
WASTE_WORDS = 4

# The fields of the sweep's progress.
OUTCOME = 0
DRAWN = 1  # how many of the talon's cards have left the stock
IN_STOCK = 2  # the set of the others
FOLLOWED = 3  # how many outlines have had their moves made
CARRIED = 4  # how many came by a draw. They are the first.
COUNT = 5  # how many have been sifted
SLOTS = 6  # how many are in use
WASTES = 7
END = 8  # of the list, in words
GOAL = 9
HAS_DEADLINES = 10
RESERVES = 11  # for each size of the reserve, its set of kinds, and above that its top card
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
    # For each waste, whether its deadlines are its own yet, and then those. Until then they are
    # the latest of the wastes that can lie beneath its top card.
    deadlines: Ints
    notes: Ints  # on the root, for deadlines.py


def pile_at(piles: int, index: int) -> int:
    return piles >> PILE_BITS * index & (1 << PILE_BITS) - 1


def with_pile(piles: int, index: int, pile: int) -> int:
    return piles ^ (pile_at(piles, index) ^ pile) << PILE_BITS * index


def in_order(piles: int) -> int:
    """The piles, longest first. Each one's place is counted, which is quicker than sorting."""
    ordered = 0
    for index in range(MOST_PILES):
        pile, place = pile_at(piles, index), 0
        for other in range(MOST_PILES):
            place += int(pile_at(piles, other) + int(other < index) > pile)
        ordered |= pile << PILE_BITS * place
    return ordered


def one_in_waste(setup: Setup, card: int) -> int:
    """What a card adds to the counts of a waste. Each class has a bit for each of its members."""
    return 1 << PLACE_BITS + 52 // setup.classes * (card % setup.classes)


def outline_at(sweep: Sweep, at: int) -> tuple[int, int, int]:
    return sweep.outlines[at], sweep.outlines[at + 1], sweep.outlines[at + 2]


def waste_slot(sweep: Sweep, waste: int) -> int:
    """Where a waste is in its table, or would go. The empty waste finds a slot that is blank."""
    size = len(sweep.wastes) // WASTE_WORDS
    slot = scrambled(scrambled(waste, 0), 0) * size >> 31
    while sweep.wastes[WASTE_WORDS * slot] != waste and sweep.wastes[WASTE_WORDS * slot] != 0:
        slot = slot + 1 if slot + 1 < size else 0
    return WASTE_WORDS * slot


def first_slot(sweep: Sweep, at: int) -> int:
    piles, home, waste = outline_at(sweep, at)
    return scrambled(waste, scrambled(home, scrambled(piles, 0))) * sweep.progress[SLOTS] >> 31


def add(sweep: Sweep, piles: int, home: int, waste: int) -> None:
    """Put an outline at the end of the list, where it waits to be sifted."""
    at = sweep.progress[END]
    if at + OUTLINE_WORDS > len(sweep.outlines):
        sweep.progress[OUTCOME] = NO_PROOF
    else:
        sweep.outlines[at], sweep.outlines[at + 1], sweep.outlines[at + 2] = piles, home, waste
        sweep.progress[END] += OUTLINE_WORDS


def sift(sweep: Sweep) -> None:
    """Count the outlines that are waiting, and drop those that are in the list already.

    Waiting for memory takes most of the time, so what later outlines need is asked for early.
    """
    progress, slots, outlines = sweep.progress, sweep.slots, sweep.outlines
    end = progress[END]
    if 2 * (end // OUTLINE_WORDS) > progress[SLOTS] and progress[SLOTS] < len(slots):
        # A small table stays in the processor's cache, so it is made afresh as the list grows.
        progress[SLOTS] = min(8 * (end // OUTLINE_WORDS) + FIRST_SLOTS, len(slots))
        progress[COUNT] = 0
        clear(slots[: progress[SLOTS]])
    kept = OUTLINE_WORDS * progress[COUNT]
    for at in range(kept - 2 * AHEAD, end, OUTLINE_WORDS):
        if at + 2 * AHEAD < end:
            prefetch(slots, first_slot(sweep, at + 2 * AHEAD))
        if kept <= at + AHEAD < end:
            prefetch(outlines, slots[first_slot(sweep, at + AHEAD)] - 1)
        if at >= kept:
            slot, outline = first_slot(sweep, at), outline_at(sweep, at)
            while slots[slot] != 0 and outline_at(sweep, slots[slot] - OUTLINE_WORDS) != outline:
                slot = slot + 1 if slot + 1 < progress[SLOTS] else 0
            if slots[slot] == 0:
                outlines[kept], outlines[kept + 1], outlines[kept + 2] = outline
                kept += OUTLINE_WORDS
                slots[slot] = kept
    progress[COUNT], progress[END] = kept // OUTLINE_WORDS, kept
