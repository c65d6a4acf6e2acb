"""The states of the relaxed game (see relaxed.py), as sets of kinds with one bit each.

The low 26 bits of a set hold one twin of each class and the high 26 the other, so a shift by one
steps round the cycle of classes. In this module a *card* is a set of one.
"""

from .layout import CYCLE, Ints, Setup

# The fields of a state.
TABLEAU = 0
BOTTOMS = 1
GONE_HOME = 2
LINKS = 3  # the cards that lie on the high twin of their parent class; not kept if runs are free
WAITING = 4  # the size of the reserve
PLACE = 5  # the cursor in the head, or 0 if draws from there reach no other cards than from 0
MOVED = 6  # a card that has just left its place, which `settle` has yet to fill or close
IS_OPEN = 7  # how it was reached, once its moves are on the stack above it
STATE_WORDS = 8

# The fields of the origin, which says where the cards lay at the root of the search.
POOL = 0
HEAD_SIZE = 1
HEAD = 2  # the head's cards, in the talon's order
MOST_HEAD_CARDS = 18
STACKED = HEAD + MOST_HEAD_CARDS  # a zero, then the reserve from the bottom
ORIGIN_WORDS = STACKED + 53

CLASSES = (1 << CYCLE) - 1
BASE_CLASSES = 1 | 1 << 13


def classes_of(cards: int) -> int:
    return (cards | cards >> CYCLE) & CLASSES


def doubled(cards: int) -> int:
    """The classes of which both twins are among the cards."""
    return cards & cards >> CYCLE


def members(classes: int) -> int:
    return classes | classes << CYCLE


def turned(classes: int, steps: int) -> int:
    """Classes so many steps up the cycle: 1 gives their parents, and 25 their children."""
    return (classes << steps | classes >> (CYCLE - steps)) & CLASSES


def swapped(cards: int, classes: int) -> int:
    """The cards, with the twins of some classes changing places."""
    return cards ^ members((cards ^ cards >> CYCLE) & classes)


def swapped_links(links: int, classes: int) -> int:
    return swapped(links, classes) ^ members(turned(classes, CYCLE - 1))


def uncovered(setup: Setup, tableau: int, bottoms: int, links: int) -> int:
    """The tableau's cards with nothing on them, or whose twin could take what is on them."""
    built = tableau & ~bottoms
    if not setup.free_runs:
        on_low, on_high = classes_of(built & ~links), classes_of(built & links)
        return tableau & ~(turned(on_low, 1) | turned(on_high, 1) << CYCLE)
    spare = classes_of(tableau) & ~turned(classes_of(built), 1)
    spare |= doubled(tableau) & ~turned(doubled(built), 1)
    return tableau & members(spare)


def next_home(home: int) -> int:
    """The cards that can go home next."""
    # The next card of a suit is 14 steps up the cycle.
    ready = turned(home & CLASSES, 14) | turned(home >> CYCLE, 14) << CYCLE | members(BASE_CLASSES)
    return ready & ~home


def safe_cards(setup: Setup, home: int) -> int:
    """The cards that can go home next, and on which no card is left to be built."""
    childless = turned(doubled(home), 1) | (0 if setup.build_on_base else BASE_CLASSES)
    return next_home(home) & members(childless)


def head_in_reach(setup: Setup, origin: Ints, state: Ints) -> int:
    """The cards of the head that draws can reach, and its last, as the pool could uncover it."""
    step = setup.draws[0]
    cards = place = last = 0
    this_pass, next_pass = state[PLACE], step
    for index in range(HEAD, HEAD + origin[HEAD_SIZE]):
        if origin[index] & ~(state[TABLEAU] | state[GONE_HOME]):
            place += 1
            last = origin[index]
            if place == this_pass:
                cards, this_pass = cards | last, this_pass + step
            if place == next_pass:
                cards, next_pass = cards | last, next_pass + step
    return cards | last


def head_before(origin: Ints, gone: int, card: int) -> int:
    """How many cards are left in the head before one of them, or in all of it."""
    count = 0
    for index in range(HEAD, HEAD + origin[HEAD_SIZE]):
        if origin[index] == card:
            break
        if origin[index] & ~gone:
            count += 1
    return count


def has_space(setup: Setup, state: Ints) -> bool:
    bottoms = state[BOTTOMS]
    for _ in range(setup.piles - 1):
        bottoms &= bottoms - 1
    return bottoms == 0


def leave_head(setup: Setup, origin: Ints, state: Ints, card: int) -> None:
    place = head_before(origin, state[TABLEAU] | state[GONE_HOME], card)
    state[PLACE] = place if place % setup.draws[0] else 0


def vacate(setup: Setup, origin: Ints, state: Ints, card: int) -> None:
    """Account for a card that has left the reserve, the bottom of a pile or the head."""
    top = origin[STACKED + state[WAITING]]
    if card == top:
        state[WAITING] -= 1
    elif card & state[BOTTOMS]:
        state[WAITING] = max(state[WAITING] - 1, 0)
        state[TABLEAU] |= top
        state[BOTTOMS] ^= card | top
    else:
        leave_head(setup, origin, state, card)


def settle(setup: Setup, origin: Ints, state: Ints) -> None:
    """Finish a move, make the safe moves home, and put twins in their standard order."""
    moved = state[MOVED]
    while True:
        if moved:
            vacate(setup, origin, state, moved)
        top = origin[STACKED + state[WAITING]]
        loose = doubled(origin[POOL] & ~state[GONE_HOME] & ~state[BOTTOMS])
        safe = safe_cards(setup, state[GONE_HOME]) & (state[TABLEAU] | origin[POOL] | top)
        # With both loose twins in the tableau, which of them goes is still a choice.
        safe &= ~members(loose & doubled(state[TABLEAU]))
        if safe == 0:
            break
        card = safe & -safe
        state[TABLEAU] &= ~(card | members(classes_of(card) & loose))
        state[GONE_HOME] |= card
        moved = card & (top | state[BOTTOMS])
    high_only = loose & state[TABLEAU] >> CYCLE & ~state[TABLEAU]
    state[TABLEAU] = swapped(state[TABLEAU], high_only)
    links = swapped_links(state[LINKS], high_only) & state[TABLEAU] & ~state[BOTTOMS]
    state[LINKS] = 0 if setup.free_runs else links
