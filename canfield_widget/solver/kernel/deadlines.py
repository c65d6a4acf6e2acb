"""With one pass, a card in the waste must be played by a deadline, or it never can be.

At the moment when a card leaves the waste, the cards beneath it are still there, and some of the
stock and the reserve. All the others are home or in the tableau. Each pile there is a run, so
counting those cards by rank gives the fewest piles that could hold them: one for each card by
which a rank outnumbers the next one up. Often that is more piles than there are.

A *moment* is a number of cards drawn and a size of the reserve. A card can leave only at a moment
at which the piles suffice both before and after, and no later than the deadline of the card beneath
it. So a waste has a deadline for each size of the reserve, and a state that is past it is lost.

A suit that is home up to some rank can make that rank outnumber the next by one less. It then makes
the last rank outnumber the first by one more. It cannot be home past a card that is out of reach.

This needs one deck, one pass and `build="any"`.
"""

from .layout import (
    CURSOR,
    IN_RESERVE,
    RESERVE,
    RESERVE_SIZE,
    TALON_SIZE,
    TOP,
    UNDER,
    Ints,
    Setup,
    copy,
    rank_of,
    scrambled,
)

SIZES = 15  # of the reserve, from 0, that have a deadline
SLOT_WORDS = 1 + SIZES  # in the search's memo: a waste's set of kinds, and its deadlines
# The fields of the notes on the root. A pile there is its set of kinds, and then its counts.
NO_DEADLINES = 0  # those of an empty waste, which are all the size of the talon
FIRST_RESERVE = SIZES  # its size
PLACES = FIRST_RESERVE + 1  # for each kind, how many cards are drawn before it
STOCKS = PLACES + 52  # for each number of cards drawn
RESERVES = STOCKS + 2 * 53  # for each size
NOTES_WORDS = RESERVES + 2 * 53


def one_of_rank(card: int) -> int:
    """What a card adds to some counts, which have four bits for each rank."""
    return 1 << 4 * rank_of(card)


def write_notes(setup: Setup, root: Ints, notes: Ints) -> None:
    size = root[TALON_SIZE]
    for left in range(SIZES):
        notes[NO_DEADLINES + left] = size
    notes[STOCKS + 2 * size] = notes[STOCKS + 2 * size + 1] = 0
    for drawn in range(size - 1, -1, -1):
        card, at = root[setup.talon + drawn], STOCKS + 2 * drawn
        notes[at], notes[at + 1] = notes[at + 2] | 1 << card, notes[at + 3] + one_of_rank(card)
        notes[PLACES + card] = drawn
    notes[FIRST_RESERVE], card = root[RESERVE_SIZE], root[TOP + RESERVE]
    notes[RESERVES] = notes[RESERVES + 1] = 0
    for left in range(root[RESERVE_SIZE], 0, -1):
        notes[RESERVES + 2 * left], card = card, root[UNDER + card] - IN_RESERVE
    for at in range(RESERVES + 2, RESERVES + 2 * root[RESERVE_SIZE] + 1, 2):
        card = notes[at]
        notes[at], notes[at + 1] = notes[at - 2] | 1 << card, notes[at - 1] + one_of_rank(card)


def surplus(counts: int, rank: int) -> int:
    """By how many a rank outnumbers the next, among the cards that `counts` leaves out."""
    return (counts >> 4 * (rank + 1 if rank < 12 else 0) & 15) - (counts >> 4 * rank & 15)


def piles_suffice(setup: Setup, kinds: int, counts: int) -> bool:
    """Whether the piles and foundations could hold all but the cards of `counts`.

    `kinds` is the set of those cards, or of some of them.
    """
    piles = saved = 0
    for rank in range(12):
        piles += max(surplus(counts, rank), 0)
    if piles + surplus(counts, 12) > setup.piles:
        return False
    for rank in range(11, -1, -1):
        suits = 0  # that could be home up to this rank
        for suit in range(4):
            suits += int(kinds & setup.lowest[14 * suit + rank + 1] == 0)
        saved = min(saved + max(surplus(counts, rank), 0), suits)
    return piles - saved <= setup.piles


def tighten(setup: Setup, notes: Ints, top: int, kinds: int, counts: int, deadlines: Ints) -> None:
    """Turn the deadlines of what lies beneath a waste's top card into those of the waste."""
    latest = notes[PLACES + top]  # which is too soon, as the card has not been drawn
    for left in range(min(notes[FIRST_RESERVE] + 1, SIZES)):
        for drawn in range(deadlines[left], latest, -1):
            away = kinds | notes[RESERVES + 2 * left] | notes[STOCKS + 2 * drawn]
            counted = counts + notes[RESERVES + 2 * left + 1] + notes[STOCKS + 2 * drawn + 1]
            is_possible = piles_suffice(setup, away, counted)
            if is_possible and piles_suffice(setup, away & ~(1 << top), counted - one_of_rank(top)):
                latest = drawn
                break
        deadlines[left] = latest


def slot_of(memo: Ints, kinds: int) -> Ints:
    at = SLOT_WORDS * (scrambled(scrambled(kinds, 0), 0) * (len(memo) // SLOT_WORDS) >> 31)
    return memo[at : at + SLOT_WORDS]


def is_overdue(setup: Setup, notes: Ints, memo: Ints, state: Ints) -> bool:
    """Whether a state's waste can no longer be emptied. The memo is a cache."""
    waste, whole = state[setup.talon : setup.talon + state[CURSOR]], 0
    if len(waste) == 0 or state[RESERVE_SIZE] >= SIZES:
        return False
    for index in range(len(waste)):
        whole |= 1 << waste[index]
    if slot_of(memo, whole)[0] != whole:
        kinds, counts, beneath = 0, 0, notes[NO_DEADLINES : NO_DEADLINES + SIZES]
        for index in range(len(waste)):
            kinds, counts = kinds | 1 << waste[index], counts + one_of_rank(waste[index])
            slot = slot_of(memo, kinds)
            if slot[0] != kinds:
                slot[0] = kinds
                copy(beneath, slot[1:SLOT_WORDS])
                tighten(setup, notes, waste[index], kinds, counts, slot[1:SLOT_WORDS])
            beneath = slot[1:SLOT_WORDS]
    drawn = notes[NO_DEADLINES] - state[TALON_SIZE] + state[CURSOR]
    return drawn > slot_of(memo, whole)[1 + state[RESERVE_SIZE]]
