"""The table of states already met, with open addressing and two words a slot.

A slot holds the 93-bit fingerprint of where the cards are, and the talon point. States that
differ only in their talon point start from the same slot, so one scan meets them all. A state
is dropped when an earlier one *covers* it (see talon.py), since that one's moves are all tried.
"""

from .layout import ARRANGEMENT, CURSOR, KEY, PASS, TALON_SIZE, Ints, Setup
from .talon import covers

MET = -3
COVERED = -2
FIRST = -1
POINT_BITS = 24
TAKEN = 1 << 62


def home_slot(table: Ints, word: int) -> int:
    return 2 * (((word & 0x7FFFFFFF) * (len(table) >> 1)) >> 31)


def key_lane(state: Ints, lane: int, is_skimming: bool) -> int:
    return state[KEY + lane] ^ (0 if is_skimming else state[ARRANGEMENT + lane])


def visit(setup: Setup, table: Ints, state: Ints, is_skimming: bool) -> int:
    """Record a state. Return MET, COVERED, FIRST, or the earliest point with the same cards."""
    word = TAKEN | key_lane(state, 1, is_skimming) << 31 | key_lane(state, 0, is_skimming)
    rest = key_lane(state, 2, is_skimming)
    point = state[PASS] << 8 | state[CURSOR]
    size = state[TALON_SIZE]
    rival = FIRST
    slot = home_slot(table, word)
    while table[slot] != 0:
        if table[slot] == word and table[slot + 1] >> POINT_BITS == rest:
            other = table[slot + 1] & ((1 << POINT_BITS) - 1)
            if other == point:
                return MET
            if setup.covering:
                if covers(setup, size, other >> 8, other & 255, state[PASS], state[CURSOR]):
                    return COVERED
                rival = other if rival == FIRST else min(rival, other)
        slot = slot + 2 if slot + 2 < len(table) else 0
    table[slot] = word
    table[slot + 1] = rest << POINT_BITS | point
    return rival


def transfer(part: Ints, table: Ints) -> None:
    """Copy part of a smaller table into a larger one."""
    for old in range(0, len(part), 2):
        if part[old] != 0:
            slot = home_slot(table, part[old])
            while table[slot] != 0:
                slot = slot + 2 if slot + 2 < len(table) else 0
            table[slot] = part[old]
            table[slot + 1] = part[old + 1]
