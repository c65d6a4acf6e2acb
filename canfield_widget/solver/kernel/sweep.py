"""Proving a loss when there is one pass, by sweeping through the stock once in an easier game.

With one pass, the states differ mostly in which cards were left in the waste and which twin lies
where, and there are too many to visit. The sweep keeps only an *outline* of each:

- Of a pile it keeps the length and the top card's class. Those give the class of every card in it,
  which is all that building depends on. Its top card may go home as any card of that class that
  is not certain to be somewhere else.
- Of the waste it keeps the top card, and how many cards of each class it holds. When the top card
  is played, the next may be any that has ever lain directly beneath it in such a waste.

So each real move has a move between the outlines of its two states, and if no outline empties the
reserve, the stock and the waste, no real line does. All the outlines at one place in the stock are
found before the next card is drawn, so all that can lie beneath that card is known before it moves.

A move that leaves the waste alone can as well be made before a draw as after it. So after a draw
the sweep tries only the waste's top card, and it drops an outline that can play no card to come.
It also drops one whose waste is past its deadline (see deadlines.py), whatever lies beneath.

This needs one deck, one pass, five piles at most, and one cycle of classes (not `build="suit"`).
"""

from .deadlines import NO_DEADLINES, SIZES, SLOT_WORDS, tighten, write_notes
from .layout import (
    AT_HOME,
    CURSOR,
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
    holds,
    row,
)
from .outline import (
    BATCH,
    BENEATH,
    CARRIED,
    CERTAIN,
    COUNT,
    DEADLINES,
    DRAWN,
    END,
    FOLLOWED,
    GOAL,
    GOING,
    HAS_DEADLINES,
    IN_STOCK,
    NO_PROOF,
    NO_WIN,
    ONE_CARD,
    OUTCOME,
    OUTLINE_WORDS,
    PLACE_BITS,
    RESERVE_CARD,
    RESERVES,
    SLOTS,
    WASTE_WORDS,
    WASTES,
    Sweep,
    add,
    in_order,
    one_in_waste,
    outline_at,
    pile_at,
    sift,
    waste_slot,
    with_pile,
)
from .pool import next_home
from .work import NODES, RESERVE_GOAL, ROOTS_DONE, SWEEP, SWEPT

PLACES = (1 << PLACE_BITS) - 1
NO_PILE = -1
OUTLINES_IN_A_NODE = 3  # about as many as can be followed in the time that a state takes


def reach(setup: Setup, sweep: Sweep, piles: int, home: int, waste: int) -> None:
    """Keep the outline after a move, once the reserve has filled any space that it must."""
    if setup.auto_fill and home >= RESERVE_CARD:
        for index in range(setup.piles):
            if pile_at(piles, index) == 0:
                card = sweep.progress[RESERVES + home // RESERVE_CARD] // RESERVE_CARD
                piles = with_pile(piles, index, ONE_CARD + setup.class_of[card])
                home -= RESERVE_CARD
    add(sweep, in_order(piles), home, waste)


def build(
    setup: Setup, sweep: Sweep, run: int, source: int, piles: int, home: int, waste: int
) -> None:
    """Put a run, written as a pile is, on each pile that takes it, but for the one it has left."""
    deepest = setup.class_of[run % ONE_CARD + run // ONE_CARD - 1]
    may_fill = source == NO_PILE or (
        pile_at(piles, source) != 0 and (setup.any_fills_space or home >= RESERVE_CARD)
    )
    for index in range(setup.piles):
        pile = pile_at(piles, index)
        fits = may_fill if pile == 0 else holds(setup.accepts[pile % ONE_CARD], deepest)
        if fits and index != source:
            reach(setup, sweep, with_pile(piles, index, pile - pile % ONE_CARD + run), home, waste)


def play_card(setup: Setup, sweep: Sweep, card: int, piles: int, home: int, waste: int) -> None:
    """Play a card that has been lifted from the reserve or the waste, in each way."""
    if holds(next_home(home & KINDS), card):
        reach(setup, sweep, piles, home | 1 << card, waste)
    build(setup, sweep, ONE_CARD + setup.class_of[card], NO_PILE, piles, home, waste)


def wanted(setup: Setup, piles: int, home: int) -> int:
    """The set of kinds that could be played from the waste."""
    kinds = next_home(home & KINDS)
    for index in range(setup.piles):
        pile = pile_at(piles, index)
        kinds |= KINDS if pile == 0 else setup.accepts[pile % ONE_CARD]
    return kinds


def play_pile(
    setup: Setup, sweep: Sweep, index: int, homeward: int, piles: int, home: int, waste: int
) -> None:
    """Make the moves from one pile. Its top card may go home as any of the kinds `homeward`."""
    length, top = divmod(pile_at(piles, index), ONE_CARD)
    count = 1
    while count <= length:
        rest = (length - count) * ONE_CARD + setup.class_of[top + count] if count < length else 0
        left = with_pile(piles, index, rest)
        if count == 1:
            for card in range(top, 52, setup.classes):
                if holds(homeward, card):
                    reach(setup, sweep, left, home | 1 << card, waste)
        is_allowed = (setup.top_moves and count == 1) or (setup.whole_moves and count == length)
        if is_allowed or setup.part_moves:
            build(setup, sweep, count * ONE_CARD + top, index, left, home, waste)
        count = count + 1 if setup.part_moves else max(count + 1, length)


def deadlines_of(setup: Setup, sweep: Sweep, root: Ints, known: int) -> Ints:
    """Those of a waste in the table, once all that can lie beneath its top card is known."""
    waste, at = sweep.wastes[known], sweep.wastes[known + DEADLINES]
    if waste == 0 or not sweep.progress[HAS_DEADLINES]:
        return sweep.notes[NO_DEADLINES : NO_DEADLINES + SIZES]
    deadlines = sweep.deadlines[at + 1 : at + SLOT_WORDS]
    if not sweep.deadlines[at]:
        sweep.deadlines[at], top = 1, root[setup.talon + (waste & PLACES) - 1]
        certain = sweep.wastes[known + CERTAIN]
        tighten(setup, sweep.notes, top, certain, waste >> PLACE_BITS, deadlines)
    return deadlines


def is_late(sweep: Sweep, deadlines: Ints, home: int) -> bool:
    size = home // RESERVE_CARD
    return size < SIZES and sweep.progress[DRAWN] > deadlines[size]


def follow_outline(setup: Setup, sweep: Sweep, root: Ints, number: int) -> None:
    """Make the moves of one outline."""
    progress = sweep.progress
    piles, home, waste = outline_at(sweep, OUTLINE_WORDS * number)
    size = home // RESERVE_CARD
    if size <= progress[GOAL] or size + waste + progress[IN_STOCK] == 0:
        progress[OUTCOME] = NO_PROOF
    card = root[setup.talon + (waste & PLACES) - 1]
    can_play = waste != 0 and holds(wanted(setup, piles, home), card)
    if number < progress[CARRIED] and not can_play:
        return
    known = waste_slot(sweep, waste)
    if sweep.wastes[known + CERTAIN] & home:  # a card went home in the name of one that is here
        return
    if is_late(sweep, deadlines_of(setup, sweep, root, known), home):
        return
    if can_play:
        rest = (waste & ~PLACES) - one_in_waste(setup, card)
        for place in range(waste & PLACES):
            if sweep.wastes[known + BENEATH] >> place & 1:
                play_card(setup, sweep, card, piles, home, rest | place)
    if number < progress[CARRIED]:
        return
    reserve = progress[RESERVES + size]
    if size > 0:
        play_card(setup, sweep, reserve // RESERVE_CARD, piles, home - RESERVE_CARD, waste)
    elsewhere = reserve | progress[IN_STOCK] | sweep.wastes[known + CERTAIN]
    homeward = next_home(home & KINDS) & ~elsewhere
    for index in range(setup.piles):
        play_pile(setup, sweep, index, homeward, piles, home, waste)


def draw_card(setup: Setup, sweep: Sweep, root: Ints) -> None:
    """Turn the next card onto the waste of every outline."""
    progress, wastes, end = sweep.progress, sweep.wastes, sweep.progress[END]
    card = root[setup.talon + progress[DRAWN]]
    progress[DRAWN] += 1
    progress[IN_STOCK] ^= 1 << card
    progress[COUNT] = progress[END] = progress[SLOTS] = 0
    has_moved = progress[FOLLOWED] > 0
    for at in range(0, end, OUTLINE_WORDS):
        piles, home, beneath = outline_at(sweep, at)
        if has_moved and wanted(setup, piles, home) & (progress[IN_STOCK] | 1 << card) == 0:
            continue
        under = waste_slot(sweep, beneath)
        certain, deadlines = wastes[under + CERTAIN], deadlines_of(setup, sweep, root, under)
        if certain & home or is_late(sweep, deadlines, home):
            continue
        waste = (beneath & ~PLACES) + one_in_waste(setup, card) + progress[DRAWN]
        known = waste_slot(sweep, waste)
        if wastes[known] == 0:
            progress[WASTES] += 1
            if 2 * WASTE_WORDS * progress[WASTES] > len(wastes):
                progress[OUTCOME] = NO_PROOF
                return
            wastes[known], wastes[known + CERTAIN] = waste, KINDS
            slot = wastes[known + DEADLINES] = SLOT_WORDS * progress[WASTES]
            clear(sweep.deadlines[slot : slot + SLOT_WORDS])
        if wastes[known + BENEATH] >> (beneath & PLACES) & 1 == 0:
            for size in range(SIZES):
                latest = wastes[known + DEADLINES] + 1 + size
                sweep.deadlines[latest] = max(sweep.deadlines[latest], deadlines[size])
        wastes[known + BENEATH] |= 1 << (beneath & PLACES)
        wastes[known + CERTAIN] &= certain | 1 << card
        add(sweep, piles, home, waste)


def begin_sweep(setup: Setup, sweep: Sweep, root: Ints, goal: int) -> None:
    """Make the root's outline the only one.

    If `goal` is not negative, the game is won as soon as the reserve is down to that size.
    """
    progress = sweep.progress
    clear(progress)
    clear(sweep.wastes)
    write_notes(setup, root, sweep.notes)
    progress[GOAL], progress[HAS_DEADLINES] = goal, int(setup.deadlines and goal < 0)
    piles, home = 0, root[RESERVE_SIZE] * RESERVE_CARD
    for index in range(setup.piles):
        card, pile = root[TOP + index], 0
        while card != GROUND:
            card, pile = root[UNDER + card], pile + ONE_CARD
        piles = with_pile(piles, index, pile + root[TOP + index] % setup.classes if pile else 0)
    card = root[TOP + RESERVE]
    for size in range(root[RESERVE_SIZE], 0, -1):
        progress[RESERVES + size] += card * RESERVE_CARD
        for larger in range(size, root[RESERVE_SIZE] + 1):
            progress[RESERVES + larger] |= 1 << card
        card = root[UNDER + card] - IN_RESERVE
    for card in range(52):
        home |= int(root[UNDER + card] == AT_HOME) << card
    for index in range(root[TALON_SIZE]):
        progress[IN_STOCK] |= 1 << root[setup.talon + index]
    add(sweep, in_order(piles), home, 0)
    for _ in range(root[CURSOR]):
        draw_card(setup, sweep, root)


def go_on_sweeping(setup: Setup, sweep: Sweep, root: Ints, budget: int) -> int:
    """Follow up to `budget` outlines, and return how many it was."""
    progress, nodes = sweep.progress, 0
    while progress[OUTCOME] == GOING and nodes < budget:
        waiting = progress[END] - OUTLINE_WORDS * progress[COUNT]
        if waiting >= BATCH or (waiting > 0 and progress[FOLLOWED] == progress[COUNT]):
            sift(sweep)
            if progress[CARRIED] < 0:
                progress[CARRIED] = progress[COUNT]
        elif progress[FOLLOWED] < progress[COUNT]:
            follow_outline(setup, sweep, root, progress[FOLLOWED])
            progress[FOLLOWED] += 1
            nodes += 1
        elif progress[IN_STOCK] == 0:
            progress[OUTCOME] = NO_WIN
        else:
            for _ in range(min(setup.draws[0], root[TALON_SIZE] - progress[DRAWN])):
                draw_card(setup, sweep, root)
            progress[FOLLOWED], progress[CARRIED] = 0, -1  # it is known once they are sifted
    return nodes


def take_turn(setup: Setup, sweep: Sweep, counters: Ints, roots: Ints, nodes: int) -> None:
    """Sweep for so many nodes on behalf of a search, and tell it the outcome so far."""
    root = roots[row(setup, counters[ROOTS_DONE])]
    if counters[SWEPT] == 0:
        begin_sweep(setup, sweep, root, counters[RESERVE_GOAL])
    followed = go_on_sweeping(setup, sweep, root, OUTLINES_IN_A_NODE * nodes)
    counters[NODES] += followed // OUTLINES_IN_A_NODE
    counters[SWEPT] += followed
    counters[SWEEP] = sweep.progress[OUTCOME]
