"""The moves of the relaxed game (see relaxed.py). Each pushes the state after it on a stack."""

from .layout import CYCLE, Ints, Setup, kind_of
from .pool import (
    BASE_CLASSES,
    BOTTOMS,
    CLASSES,
    GONE_HOME,
    IS_OPEN,
    LINKS,
    MOST_HEAD_CARDS,
    MOVED,
    PLACE,
    POOL,
    STACKED,
    STATE_WORDS,
    TABLEAU,
    WAITING,
    classes_of,
    doubled,
    has_space,
    head_in_reach,
    leave_head,
    members,
    swapped,
    swapped_links,
    turned,
    uncovered,
)

NO_BRIDGE = -1
# The head, the reserve's top and 8 piles can be built, each by two bridges to each of 8 piles or
# into a space; a card has two ways home.
MOST_MOVES = (MOST_HEAD_CARDS + 9) * (2 * 8 + 1) + 52 * 2


def push(state: Ints, card: int, tableau: int, links: int, home: int, stack: Ints, end: int) -> int:
    stack[end + TABLEAU] = tableau
    stack[end + BOTTOMS] = state[BOTTOMS]
    stack[end + GONE_HOME] = home
    stack[end + LINKS] = links
    stack[end + WAITING] = state[WAITING]
    stack[end + PLACE] = state[PLACE]
    stack[end + MOVED] = card & ~(state[TABLEAU] & ~state[BOTTOMS])
    stack[end + IS_OPEN] = 0
    return end + STATE_WORDS


def parents_of(setup: Setup, card: int) -> int:
    banned = 0 if setup.build_on_base else BASE_CLASSES
    return members(turned(classes_of(card), 1) & ~banned)


def twin_bridge(setup: Setup, tops: int, pool: int, card: int) -> int:
    """The pool cards, down to the twin of a covered card, that let the run on it move off."""
    if not setup.free_runs:
        return 0 if card & tops else NO_BRIDGE
    cards, wanted = 0, members(classes_of(card))
    while wanted & tops == 0:
        found = wanted & pool & ~cards
        if found == 0:
            return NO_BRIDGE
        cards |= found & -found
        wanted = parents_of(setup, found)
    return cards


def push_builds(setup: Setup, state: Ints, card: int, pool: int, stack: Ints, end: int) -> int:
    """Push the ways to build on a pile with a card from anywhere else, or with a whole pile."""
    tableau, links = state[TABLEAU], state[LINKS]
    tops = uncovered(setup, tableau, state[BOTTOMS], links)
    if card & tableau and not setup.whole_moves:
        cards = twin_bridge(setup, tops, pool, card)
        if cards == NO_BRIDGE:
            return end
        tableau, pool = tableau | cards, pool & ~cards
        tops = uncovered(setup, tableau, state[BOTTOMS], links)
    child = card
    while child:
        tableau |= child
        links &= ~child
        parents = parents_of(setup, child)
        for plane in range(2):
            if parents & tops & CLASSES << (CYCLE * plane):
                end = push(
                    state, card, tableau, links | child * plane, state[GONE_HOME], stack, end
                )
                if setup.free_runs:
                    return end
        found = parents & pool & ~tableau
        if found & CLASSES == 0:
            links |= child
        child = found & -found
    return end


def push_all_builds(setup: Setup, state: Ints, cards: int, pool: int, stack: Ints, end: int) -> int:
    while cards:
        end = push_builds(setup, state, cards & -cards, pool, stack, end)
        cards &= cards - 1
    return end


def push_into_space(
    setup: Setup, origin: Ints, state: Ints, head: int, stack: Ints, end: int
) -> int:
    """Push the moves that start a new pile with a card of the head."""
    while head:
        card = head & -head
        head ^= card
        end = push(state, 0, state[TABLEAU] | card, state[LINKS], state[GONE_HOME], stack, end)
        after = stack[end - STATE_WORDS : end]
        after[BOTTOMS] |= card
        leave_head(setup, origin, after, card)
    return end


def push_moves_home(
    setup: Setup, origin: Ints, state: Ints, suit: int, playable: int, stack: Ints, end: int
) -> int:
    """Push the ways to send home a card of one suit, after the pool cards below it."""
    tableau, links, home = state[TABLEAU], state[LINKS], state[GONE_HOME]
    for rank in range(13):
        card = 1 << kind_of(suit, rank)
        if card & home:
            continue
        loose = doubled(origin[POOL] & ~home & ~state[BOTTOMS]) & classes_of(card)
        home |= card
        if card & playable:
            return push(state, card, tableau, links, home, stack, end)
        tops = uncovered(setup, tableau, state[BOTTOMS], links)
        if members(loose) & tableau:
            # Either twin can be the one that goes.
            other, other_links = swapped(tableau, loose), swapped_links(links, loose)
            if card & tops:
                end = push(state, 0, tableau ^ card, links, home, stack, end)
            if swapped(card, loose) & tops:
                end = push(state, 0, other ^ card, other_links, home, stack, end)
            if card & tableau:
                tableau, links = other, other_links
            if card & tableau:
                return end
        elif card & tableau:
            cards = twin_bridge(setup, tops, origin[POOL] & ~home & ~tableau, card)
            if cards == NO_BRIDGE:
                return end
            return push(state, card, (tableau | cards) ^ card, links, home, stack, end)
        elif not card & origin[POOL]:
            return end
    return end


def push_moves(setup: Setup, origin: Ints, state: Ints, stack: Ints, end: int) -> int:
    """Push the states that follow one, the most promising last."""
    pool = origin[POOL] & ~state[GONE_HOME] & ~state[TABLEAU]
    head, top = head_in_reach(setup, origin, state), origin[STACKED + state[WAITING]]
    if state[WAITING] == 0 and has_space(setup, state):
        end = push_into_space(setup, origin, state, head, stack, end)
    if not (setup.whole_moves or setup.free_runs):
        tops = uncovered(setup, state[TABLEAU], state[BOTTOMS], state[LINKS])
        end = push_all_builds(setup, state, tops & ~state[BOTTOMS], pool, stack, end)
    end = push_all_builds(setup, state, head, pool, stack, end)
    for suit in range(4):
        end = push_moves_home(setup, origin, state, suit, head | top, stack, end)
    return push_all_builds(setup, state, top | state[BOTTOMS], pool, stack, end)
