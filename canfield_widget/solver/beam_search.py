"""One round of the beam search in kernel/beam.py."""

from __future__ import annotations

import math

import numpy as np

from ..engine import Position
from . import memory
from .encoding import Prunings, cards_left_out, encode, length_of, setup_for
from .kernel import beam as kernel
from .kernel.beam import Beam
from .kernel.layout import MOVE_BITS, MOVE_MASK, OUT, TALON_SIZE, Setup
from .kernel.pool import ORIGIN_WORDS
from .kernel.relaxed import STACK_WORDS, write_origin
from .runtime.loading import available_backend
from .search import unfolded
from .slices import Sliced

# The beam counts real moves, so it keeps every arrangement of the piles and point of the talon.
BEAM_PRUNINGS = Prunings(twins=False, covering=False)
NO_PRUNINGS = Prunings(*[False] * len(Prunings._fields))
# The end of a game has few choices, so over this last share of a line the beam narrows.
NARROWING = 0.6
NARROWEST = 0.1
HEAD_CARDS = 6
# Words of memory for each state of the width.
SLOTS = 5
RECENT = 32
MEMO = 64
MOST_NODES = 1 << (63 - MOVE_BITS)  # that a link can name


def searched(
    position: Position, known: list[int], width: int, turn: int, max_bytes: int
) -> Sliced[list[int]]:
    """Steps that send as many cards home as the known ones in no more moves, or send more.

    A later `turn` breaks ties in another way, and looks further into the talon.
    """
    setup = setup_for(position.rules, BEAM_PRUNINGS)
    root, length = encode(position, setup), length_of(known)
    # The longest move draws through the rest of this pass, and each pass with a draw of its own.
    one_pass = root[TALON_SIZE] // min(filter(None, setup.draws)) + 2
    reach = (setup.steady_pass + 2) * one_pass + 1  # in levels
    words = reach * (2 * SLOTS + setup.width // 2) + length + RECENT + MEMO
    room = (max_bytes * 3 // 4 // 8 - STACK_WORDS) // words
    width = max(min(width, room, MOST_NODES // (length + 2)), 1)
    beam = _new_beam(setup, root, known, cards_left_out(position, known), width, reach)
    beam.counters[kernel.TURN] = turn
    levels = np.reshape(beam.offers, (reach, -1))
    for level in range(length + 1):
        yield
        backend, offers = (yield from available_backend()), levels[level % reach]
        narrowed = width * min(NARROWEST + (1 - level / (length + 1)) / NARROWING, 1)
        offers.sort()
        packed = backend.packed(position.rules, BEAM_PRUNINGS)
        backend.expand_level(packed, beam, offers, level, math.ceil(narrowed))
        offers.fill(kernel.NO_OFFER)
        if beam.counters[kernel.BEST_OUT] == 0:
            break
    line, node = [], int(beam.counters[kernel.BEST_NODE])
    while node > 1:
        node, move = divmod(int(beam.trail[node]), MOVE_MASK + 1)
        line.append(move)
    packed = backend.packed(position.rules, NO_PRUNINGS)
    return unfolded(backend, packed, root, memory.words(line[::-1]))


def _new_beam(
    setup: Setup, root: list[int], known: list[int], left_out: int, width: int, reach: int
) -> Beam:
    """A beam whose one offer is the root."""
    length = length_of(known)
    is_relaxed = setup.relaxation and setup.weights.relaxed_share > 0 and left_out == 0
    beam = Beam(
        counters=memory.zeros(kernel.COUNTERS),
        known=memory.words(known),
        offers=memory.filled(reach * width * SLOTS, kernel.NO_OFFER),
        links=memory.empty(reach * width * SLOTS),
        trail=memory.empty((length + 2) * width),
        recent=memory.zeros(width * RECENT),
        states=memory.states(setup.width, reach * width + 2),
        moves=memory.empty(setup.most_moves + 1),
        origin=memory.empty(ORIGIN_WORDS),
        memo=memory.zeros(max(width, 256) * MEMO * is_relaxed),
        stack=memory.empty(STACK_WORDS),
    )
    beam.offers[0] = beam.links[0] = 0
    beam.states[setup.width : 2 * setup.width] = root
    if is_relaxed:
        write_origin(setup, root, HEAD_CARDS, memory.view(beam.origin))
    counters = beam.counters
    counters[kernel.BEST_OUT], counters[kernel.SLOTS] = root[OUT] + 1, width * SLOTS
    counters[kernel.LAST_LEVEL], counters[kernel.KNOWN_OUT] = length, left_out
    return beam
