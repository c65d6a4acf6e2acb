"""Treating cards of one class as interchangeable supports.

A *class* is the cards that accept the same cards: one rank and colour, or one rank when any suit
builds. Every pile is a run, so it is a stretch of the single cycle of classes. With
`Setup.twins` a state's fingerprint holds only which cards are in the tableau and which of them
lie at the bottom. That fixes how many cards of each class are uncovered, and whatever one
arrangement can do with a card, so can any other:

- a card or a whole pile can be built on when the class above it has an uncovered member;
- a covered card can be freed when its class has an uncovered member, by moving its run there,
  or when there is a space.

Other moves between piles change only the arrangement, or fill a space with part of a pile. They
are left out, and made on demand by `preparation`.

The uncovered member may be the top of the very pile that has to move, when that holds a whole
cycle. Then any other pile helps: its top accepts some card of the cycle, and once that run has
moved there, the wanted top is on another pile. If there is no other pile there is a space.

This needs `moves="runs"`, `spaces="any"`, two piles or more, and one cycle (not `build="suit"`).
"""

from .layout import (
    BOTTOM,
    GROUND,
    HOME,
    NO_CARD,
    NO_MOVE,
    RESERVE,
    TOP,
    UNDER,
    Ints,
    Setup,
    card_of,
    move_of,
    source_of,
    target_of,
)
from .play import first_space, fits


def destination(setup: Setup, state: Ints, card: int, source: int) -> int:
    """Another pile that the run from a card can be built on, directly or by a detour; or -1."""
    helper = -1
    for pile in range(setup.piles):
        if pile != source and state[TOP + pile] != NO_CARD:
            if fits(setup, state, card, pile):
                return pile
            helper = pile
    return helper if fits(setup, state, card, source) else -1


def preparation(setup: Setup, state: Ints, move: int) -> int:
    """The next move between piles that must come before a move, or NO_MOVE."""
    card, source, target = card_of(move), source_of(move), target_of(move)
    if not setup.twins or source >= RESERVE:
        return NO_MOVE
    run = card
    if target == HOME:
        run = state[TOP + source]
        if run == card:
            return NO_MOVE
        while state[UNDER + run] != card:
            run = state[UNDER + run]
        target = destination(setup, state, run, source)
        if target < 0:
            return move_of(run, source, first_space(setup, state))
    if fits(setup, state, run, target):
        return NO_MOVE if run == card else move_of(run, source, target)
    detour = state[TOP + source]
    while not fits(setup, state, detour, target):
        detour = state[UNDER + detour]
    return move_of(detour, source, target)


def pile_of(setup: Setup, state: Ints, card: int) -> int:
    """The pile that holds a card of the tableau."""
    while state[UNDER + card] != GROUND:
        card = state[UNDER + card]
    pile = 0
    while state[TOP + pile] == NO_CARD or state[BOTTOM + pile] != card:
        pile += 1
    return pile
