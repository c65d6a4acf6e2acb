"""An easier game, whose losses are losses of the real one.

In it any card of the talon can be played at any time (the talon is a *pool*), any run can move,
a pool card can change places with its twin in the tableau if that also came from the pool, and
emptying the reserve wins. Every real line is a line of this game. It needs one deck,
`build="alternate"` and `auto_fill`.

Few of its states need searching. A card is at least as useful in the pool as on top of a pile or
a foundation, so it can stay there until another card is to lie on it. Pool cards are therefore
played only as a *bridge* down from the nearest uncovered card, or up a foundation, within a move
of some other card. Twins are interchangeable, as in twins.py.

A state is three sets of kinds: the tableau, the bottoms of its piles, and the cards that are
home, the last with the size of the reserve above it.
"""

from .layout import (
    AT_HOME,
    BOTTOM,
    CYCLE,
    GROUND,
    RESERVE_SIZE,
    UNDER,
    Ints,
    Setup,
    holds,
    kind_of,
)

CLASSES = (1 << CYCLE) - 1
KINDS = (1 << 2 * CYCLE) - 1
RESERVE_CARD = 1 << 2 * CYCLE
NO_BRIDGE = -1
# Marks on the first word of a state, in the memo and on the stack.
WON = 1 << 60
OPEN = 1 << 61
# Every move takes a card home or from the reserve, and a state has fewer than 64 moves.
STACK_WORDS = 3 * 104 * 64


def twin_of(kind: int) -> int:
    return kind - CYCLE if kind >= CYCLE else kind + CYCLE


def uncovered_classes(tableau: int, bottoms: int) -> int:
    """The classes with more cards in the tableau than are built on them."""
    built = tableau & ~bottoms
    one, both = (built | built >> CYCLE) & CLASSES, built & built >> CYCLE
    one_covered = one << 1 | one >> (CYCLE - 1)
    both_covered = both << 1 | both >> (CYCLE - 1)
    present, doubled = tableau | tableau >> CYCLE, tableau & tableau >> CYCLE
    return ((present & ~one_covered) | (doubled & ~both_covered)) & CLASSES


def bridge(setup: Setup, uncovered: int, pool: int, kind: int) -> int:
    """The pool cards that give `kind` something to lie on, or NO_BRIDGE."""
    cards = 0
    step = kind % CYCLE
    while True:
        step = step + 1 if step < CYCLE - 1 else 0
        if setup.accepts[step] == 0:
            return NO_BRIDGE
        if holds(uncovered, step):
            return cards
        if holds(pool, step):
            cards |= 1 << step
        elif holds(pool, step + CYCLE):
            cards |= 1 << (step + CYCLE)
        else:
            return NO_BRIDGE


def push(stack: Ints, end: int, talon: int, tableau: int, bottoms: int, home: int) -> int:
    """Push a state. Of two twins that could change places, the first is put in the tableau."""
    loose = talon & ~home
    swapped = loose & loose >> CYCLE & ~tableau & tableau >> CYCLE
    stack[end] = tableau ^ (swapped | swapped << CYCLE)
    stack[end + 1] = bottoms
    stack[end + 2] = home
    return end + 3


def push_moves_home(setup: Setup, origin: Ints, stack: Ints, at: int, end: int, suit: int) -> int:
    """Push what follows from sending home a card of one suit, after the pool cards below it."""
    tableau, bottoms, home = stack[at] & KINDS, stack[at + 1], stack[at + 2]
    talon, top = origin[0], 1 << origin[home >> 2 * CYCLE]
    uncovered = uncovered_classes(tableau, bottoms)
    for rank in range(13):
        kind = kind_of(suit, rank)
        card, twin = 1 << kind, 1 << twin_of(kind)
        if home & card:
            continue
        pool = talon & ~home & ~tableau
        home |= card
        if card == top:
            return push(stack, end, talon, tableau, bottoms, home - RESERVE_CARD)
        is_free = holds(uncovered, kind % CYCLE)
        if (
            card & talon
            and (tableau ^ (tableau >> CYCLE)) >> (kind % CYCLE) & 1
            and twin & talon & ~home
        ):
            # Either twin may be the one in the tableau.
            tableau &= ~(card | twin)
            if is_free:
                end = push(stack, end, talon, tableau, bottoms, home)
            tableau |= twin
        elif card & tableau:
            cards = 0
            if not is_free:
                # The run on the card needs the twin to move to.
                cards = bridge(setup, uncovered, pool, kind + CYCLE - 1)
            if cards == NO_BRIDGE:
                return end
            tableau = (tableau | cards) ^ card
            if card & bottoms:
                return push(
                    stack, end, talon, tableau | top, bottoms ^ card | top, home - RESERVE_CARD
                )
            return push(stack, end, talon, tableau, bottoms, home)
        elif not card & pool:
            return end
    return end


def push_moves(setup: Setup, origin: Ints, stack: Ints, at: int) -> int:
    """Push the states that follow the one at `at`, the most promising last."""
    end = at + 3
    for suit in range(4):
        end = push_moves_home(setup, origin, stack, at, end, suit)
    tableau, bottoms, home = stack[at] & KINDS, stack[at + 1], stack[at + 2]
    talon, top = origin[0], origin[home >> 2 * CYCLE]
    pool = talon & ~home & ~tableau
    uncovered = uncovered_classes(tableau, bottoms)
    home -= RESERVE_CARD
    cards = bridge(setup, uncovered, pool, top)
    if cards != NO_BRIDGE:
        end = push(stack, end, talon, tableau | cards | 1 << top, bottoms, home)
    rest = bottoms
    while rest:
        bottom = rest & -rest
        rest ^= bottom
        cards = bridge(setup, uncovered, pool, setup.kind_of_bit[bottom % 53])
        if cards != NO_BRIDGE:
            end = push(
                stack, end, talon, tableau | cards | 1 << top, bottoms ^ bottom | 1 << top, home
            )
    return end


def memo_slot(memo: Ints, stack: Ints, at: int) -> int:
    mixed = (stack[at] & KINDS) % 1000000007 * 1000003 + stack[at + 1] % 998244353 * 7368787
    mixed = (mixed + stack[at + 2]) % 2147483647 * 1103515245 & 0x7FFFFFFF
    return 3 * (mixed * (len(memo) // 3) >> 31)


def remember(memo: Ints, stack: Ints, at: int, mark: int) -> None:
    slot = memo_slot(memo, stack, at)
    memo[slot] = stack[at] & KINDS | mark
    memo[slot + 1] = stack[at + 1]
    memo[slot + 2] = stack[at + 2]


def refute(
    setup: Setup, origin: Ints, memo: Ints, stack: Ints, state: Ints, budget: int
) -> tuple[bool, int]:
    """Whether a real state is proved lost within a budget of nodes, and the nodes spent.

    `origin` holds the set of kinds that began in the talon, then the reserve from the bottom.
    """
    tableau = bottoms = home = 0
    for kind in range(2 * CYCLE):
        tableau |= int(state[UNDER + kind] <= GROUND) << kind
        home |= int(state[UNDER + kind] == AT_HOME) << kind
    for pile in range(setup.piles):
        bottoms |= 1 << state[BOTTOM + pile]
    end = push(stack, 0, origin[0], tableau, bottoms, home + state[RESERVE_SIZE] * RESERVE_CARD)
    nodes = 0
    while end > 0:
        at = end - 3
        if stack[at] & OPEN:
            remember(memo, stack, at, 0)
            end = at
            continue
        slot = memo_slot(memo, stack, at)
        is_known = (
            memo[slot] & KINDS == stack[at]
            and memo[slot + 1] == stack[at + 1]
            and memo[slot + 2] == stack[at + 2]
        )
        if stack[at + 2] < RESERVE_CARD or (is_known and memo[slot] & WON):
            for before in range(0, at, 3):
                if stack[before] & OPEN:
                    remember(memo, stack, before, WON)
            return False, nodes
        if is_known:
            end = at
        elif nodes == budget:
            return False, nodes
        else:
            nodes += 1
            stack[at] |= OPEN
            end = push_moves(setup, origin, stack, at)
    return True, nodes
