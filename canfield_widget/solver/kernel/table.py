"""The table of states already met, with open addressing and two words a slot.

A slot holds the 93-bit fingerprint of where the cards are, and the talon point. States that
differ only in their talon point start from the same slot, so one scan meets them all. A state
is dropped when an earlier one *covers* it (see talon.py), since that one's moves are all tried.
"""

from .layout import (
    CURSOR,
    HOME,
    KEY,
    KEY_WORDS,
    ON_FOUNDATION,
    OUT_OF_TALON,
    PASS,
    PLACES,
    RESERVE,
    SKETCH,
    TALON,
    TALON_SIZE,
    TOP,
    UNDER,
    Ints,
    Setup,
    card_of,
    prefetch,
    source_of,
    target_of,
)
from .play import place_on
from .talon import covers

MET = -3
COVERED = -2
FIRST = -1
POINT_BITS = 24
TAKEN = 1 << 62


def home_slot(table: Ints, word: int) -> int:
    return 2 * (((word & 0x7FFFFFFF) * (len(table) >> 1)) >> 31)


def scan(
    setup: Setup, table: Ints, state: Ints, word: int, rest: int, rival: int
) -> tuple[int, int]:
    """What `visit` has found once it has looked in a table too, and the slot where it ended."""
    point = state[PASS] << 8 | state[CURSOR]
    size = state[TALON_SIZE]
    slot = home_slot(table, word)
    while table[slot] != 0:
        if table[slot] == word and table[slot + 1] >> POINT_BITS == rest:
            other = table[slot + 1] & ((1 << POINT_BITS) - 1)
            if other == point:
                return MET, slot
            if setup.covering:
                if covers(setup, size, other >> 8, other & 255, state[PASS], state[CURSOR]):
                    return COVERED, slot
                rival = other if rival == FIRST else min(rival, other)
        slot = slot + 2 if slot + 2 < len(table) else 0
    return rival, slot


def visit(setup: Setup, shared: Ints, table: Ints, state: Ints, is_skimming: bool) -> int:
    """Record a state. Return MET, COVERED, FIRST, or the earliest point with the same cards.

    `shared` is a second table, which is only read. It may have no slots.
    """
    key = SKETCH if is_skimming else KEY
    word, rest, rival = TAKEN | state[key + 1] << 31 | state[key], state[key + 2], FIRST
    if len(shared) > 0:
        rival, slot = scan(setup, shared, state, word, rest, rival)
    if rival > COVERED:
        rival, slot = scan(setup, table, state, word, rest, rival)
        if rival > COVERED:
            table[slot] = word
            table[slot + 1] = rest << POINT_BITS | state[PASS] << 8 | state[CURSOR]
    return rival


def look_ahead(setup: Setup, table: Ints, state: Ints, moves: Ints, is_skimming: bool) -> None:
    """Ask the processor for the slot that each move will lead to, if no other move is forced."""
    key = SKETCH if is_skimming else KEY
    for index in range(len(moves)):
        card, source, target = (
            card_of(moves[index]),
            source_of(moves[index]),
            target_of(moves[index]),
        )
        numbers = setup.fingerprints[card * PLACES * KEY_WORDS + key : len(setup.fingerprints)]
        place = ON_FOUNDATION if target == HOME else place_on(state[TOP + target])
        word = state[key] + numbers[KEY_WORDS * place]
        if source == TALON:
            word += numbers[KEY_WORDS * OUT_OF_TALON]
        elif source != RESERVE:
            word -= numbers[KEY_WORDS * place_on(state[UNDER + card])]
        prefetch(table, home_slot(table, word))


def transfer(part: Ints, table: Ints) -> None:
    """Copy part of a smaller table into a larger one."""
    for old in range(0, len(part), 2):
        prefetch(table, home_slot(table, part[min(old + 64, len(part) - 2)]))
        if part[old] != 0:
            slot = home_slot(table, part[old])
            while table[slot] != 0:
                slot = slot + 2 if slot + 2 < len(table) else 0
            table[slot] = part[old]
            table[slot + 1] = part[old + 1]
