"""An easier game with far fewer states, whose losses are losses of the real one.

Only the first few cards of the talon, the *head*, have to be drawn. The rest are a *pool*: any can
be played at any time, and two twins that both began there (*loose* twins) can change places, unless
one is at the bottom of a pile. Passes are unlimited. Runs move freely, unless only whole piles may,
or only single cards and the search is long. The game is won once the reserve and the head are both
empty. So every real line is a line of this game, and every real win wins it. It needs one deck,
alternating colours and `auto_fill`.

Taking a pool card changes nothing else, and it is as useful in the pool as on top of a pile or a
foundation. So in any line it can stay there until another card is about to lie on it: pool cards
are played only as part of another card's move, up a foundation or as a *bridge* down from an
uncovered card. Where runs move, twins are interchangeable as in twins.py, and the nearest uncovered
card is enough, since a longer bridge only adds cards with nothing on them. If the rules move single
cards, a pile's bottom card must still be freed as one that goes home is. Where runs do not move, a
state says which twin each card lies on, and every bridge is tried.

Spaces appear only once the reserve is empty. Where part of a pile may move, a space has too many
uses to follow, so it counts as a win. Where only whole piles move, a space is of use only to a card
of the head. A pile gains nothing by moving there, and a pool card there can only have a pile or a
head card built on it. That pile can as well stay where it is, and that card can as well go straight
into the space, since either can reach the pool card's parent later by a bridge.

Nearly every move takes a card from the reserve, the head or the pool, sends one home or empties a
pile, and cannot be undone. So a state whose moves have all failed is lost for good. Only a single
card that moves between twins can come back. A line ends when it comes full circle, and then only
the first state with those cards is known to be lost, as the others have not tried the way back.
"""

from .layout import (
    AT_HOME,
    CURSOR,
    CYCLE,
    GROUND,
    IN_RESERVE,
    KINDS,
    RESERVE,
    RESERVE_SIZE,
    TALON_SIZE,
    TOP,
    UNDER,
    Ints,
    Setup,
    clear,
)
from .pool import (
    BOTTOMS,
    GONE_HOME,
    HEAD,
    HEAD_SIZE,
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
    has_space,
    head_before,
    settle,
)
from .pool_moves import MOST_MOVES, push_moves

STACK_WORDS = STATE_WORDS * MOST_MOVES * 8  # a line that needs more proves nothing
# The memo is a cache of whole states: one that is pushed out is merely searched again.
MEMO_SLOT_WORDS = 4
UNKNOWN = 0
WON = 1
LOST = 2
# How a state was reached.
NEW_CARDS = 1
REARRANGED = 2
IN_A_CIRCLE = 3


def memo_slot(memo: Ints, state: Ints) -> int:
    mixed = state[TABLEAU] % 1000000007 * 1000003 + state[BOTTOMS] % 998244353 * 7368787
    mixed += state[GONE_HOME] + 5 * state[LINKS] + 7919 * state[PLACE]
    mixed = mixed % 2147483647 * 1103515245 & 0x7FFFFFFF
    return MEMO_SLOT_WORDS * (mixed * (len(memo) // MEMO_SLOT_WORDS) >> 31)


def remember(memo: Ints, state: Ints, outcome: int) -> None:
    slot = memo_slot(memo, state)
    memo[slot] = state[TABLEAU] | outcome << 52
    memo[slot + 1] = state[BOTTOMS] | state[PLACE] << 52
    memo[slot + 2] = state[GONE_HOME] | state[WAITING] << 52
    memo[slot + 3] = state[LINKS]


def recall(memo: Ints, state: Ints) -> int:
    slot = memo_slot(memo, state)
    is_there = (
        memo[slot] & KINDS == state[TABLEAU]
        and memo[slot + 1] == state[BOTTOMS] | state[PLACE] << 52
        and memo[slot + 2] == state[GONE_HOME] | state[WAITING] << 52
        and memo[slot + 3] == state[LINKS]
    )
    return memo[slot] >> 52 if is_there else UNKNOWN


def write_origin(setup: Setup, root: Ints, head_size: int, origin: Ints) -> None:
    """Note which cards are in the head, the pool and the reserve at the root of a search."""
    clear(origin)
    # The order of the talon matters only if every draw turns the same number of cards, over one.
    has_head = setup.steady_pass == 0 and setup.draws[0] > 1
    origin[HEAD_SIZE] = min(head_size, root[TALON_SIZE], MOST_HEAD_CARDS) if has_head else 0
    for index in range(root[TALON_SIZE]):
        place = HEAD + index if index < origin[HEAD_SIZE] else POOL
        origin[place] |= 1 << root[setup.talon + index]
    card = root[TOP + RESERVE]
    for size in range(root[RESERVE_SIZE], 0, -1):
        origin[STACKED + size] = 1 << card
        card = root[UNDER + card] - IN_RESERVE


def relax(setup: Setup, origin: Ints, real: Ints, state: Ints) -> None:
    """Write the relaxed form of a real state."""
    tableau = bottoms = home = links = 0
    for kind in range(2 * CYCLE):
        under = real[UNDER + kind]
        tableau |= int(under <= GROUND) << kind
        bottoms |= int(under == GROUND) << kind
        home |= int(under == AT_HOME) << kind
        links |= int(under >= CYCLE) << kind
    state[TABLEAU], state[BOTTOMS], state[GONE_HOME], state[LINKS] = tableau, bottoms, home, links
    state[WAITING] = real[RESERVE_SIZE]
    cursor = real[CURSOR]
    is_in_head = cursor < head_before(origin, tableau | home, 0)
    state[PLACE] = cursor if is_in_head and cursor % setup.draws[0] else 0
    state[MOVED] = state[IS_OPEN] = 0


def is_won(setup: Setup, origin: Ints, state: Ints, goal: int) -> bool:
    if goal >= 0 or state[WAITING] > 0:
        return state[WAITING] <= goal
    if setup.top_moves and has_space(setup, state):
        return True
    return head_before(origin, state[TABLEAU] | state[GONE_HOME], 0) == 0


def arrival_of(stack: Ints, top: int) -> int:
    """Compare the state at the top of the stack with those on the line that leads to it."""
    arrival = NEW_CARDS
    for at in range(top - STATE_WORDS, -1, -STATE_WORDS):
        if stack[at + IS_OPEN]:
            for field in range(LINKS):
                if stack[at + field] != stack[top + field]:
                    return arrival
            if stack[at + LINKS] == stack[top + LINKS]:
                return IN_A_CIRCLE
            arrival = REARRANGED
    return arrival


def refute(
    setup: Setup, origin: Ints, memo: Ints, stack: Ints, real: Ints, goal: int, budget: int
) -> tuple[bool, int]:
    """Whether a real state is proved lost within a budget of nodes, and the nodes spent.

    If `goal` is not negative, the game is won as soon as the reserve is down to that size.
    """
    relax(setup, origin, real, stack)
    end, nodes = STATE_WORDS, 0
    while end > 0:
        state = stack[end - STATE_WORDS : end]
        if state[IS_OPEN]:
            if state[IS_OPEN] == NEW_CARDS:
                remember(memo, state, LOST)
            end -= STATE_WORDS
            continue
        settle(setup, origin, state)
        outcome = WON if is_won(setup, origin, state, goal) else recall(memo, state)
        if outcome == WON:
            for at in range(0, end, STATE_WORDS):
                if stack[at + IS_OPEN]:
                    remember(memo, stack[at : at + STATE_WORDS], WON)
            return False, nodes
        may_recur = not (setup.whole_moves or setup.free_runs)
        arrival = arrival_of(stack, end - STATE_WORDS) if may_recur else NEW_CARDS
        if outcome == LOST or arrival == IN_A_CIRCLE:
            end -= STATE_WORDS
        elif nodes == budget or end + STATE_WORDS * MOST_MOVES > len(stack):
            return False, nodes
        else:
            nodes += 1
            state[IS_OPEN] = arrival
            end = push_moves(setup, origin, state, stack, end)
    return True, nodes
