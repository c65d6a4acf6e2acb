"""Making a line short: a beam search, and then taking out idle moves between piles."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..engine import Move, Position
from ..engine.plays import Meaning, meaning_of
from ..engine.position import after_legal_move, legal_moves_of, positions_along
from . import memory
from .encoding import Prunings, encode, moves_in, setup_for
from .kernel import work
from .kernel.beam import BUCKETS, KNOWN, Beam, link
from .kernel.frontier import MOVE, PARENT, PRIORITY, RECORD_WORDS, ROOT
from .kernel.layout import MOVE_MASK, NO_MOVE, Setup
from .kernel.weights import Weights
from .runtime.loading import available_backend
from .search import NO_LIMIT, line_to, unfolded
from .slices import MustStop, Sliced

# The beam counts real moves, so it keeps every arrangement of the piles and point of the talon.
BEAM_PRUNINGS = Prunings(twins=False, covering=False)
NO_PRUNINGS = Prunings(*[False] * len(Prunings._fields))
FULL_WIDTH = 380
# A round follows the known line for a share of its length, then searches with a share of the full
# width. Following gets past a hard part, where a beam fills up with lost states that look good.
# The widest comes last, so that a call that runs out of time still has a fair line.
ROUNDS = ((0, 0.05), (0.3, 0.05), (0.6, 0.05), (0, 1))
# The end of a game has few choices, so over this last share of a line the beam narrows.
NARROWING = 0.6
NARROWEST = 0.1
RECORDS_FOR_EACH_STATE = 16
TABLE_WORDS_FOR_EACH_STATE = 4


def shortened(
    position: Position,
    steps: list[int],
    max_bytes: int,
    must_stop: MustStop,
    weights: Weights | None = None,
    full_width: int = FULL_WIDTH,
) -> Sliced[list[int]]:
    """A line that sends as many cards home as `steps` in no more moves, or sends more."""
    setup = setup_for(position.rules, BEAM_PRUNINGS)
    root = encode(position, setup)
    state_words = RECORDS_FOR_EACH_STATE * RECORD_WORDS + TABLE_WORDS_FOR_EACH_STATE
    most_states = max_bytes * 3 // 4 // (4 * setup.width + 8 * state_words)
    for followed, share in ROUNDS:
        levels = sum(map(moves_in, steps)) + 1
        width = min(int(share * full_width / setup.decks**2), most_states // levels)
        if width < 2:
            continue
        beam = _seeded_beam(setup, root, steps, levels, width)
        for cost in range(levels):
            yield
            if must_stop():
                return steps
            narrowed = width * min(NARROWEST + (1 - cost / levels) / NARROWING, 1)
            is_following = cost < followed * levels
            backend = yield from available_backend()
            packed = backend.packed(position.rules, BEAM_PRUNINGS, weights)
            backend.expand_level(packed, beam, cost, 1 if is_following else math.ceil(narrowed))
            if beam.counters[work.BEST_DISTANCE] == 0:
                break
        line = line_to(beam.records, int(beam.counters[work.BEST_RECORD]))
        del beam  # before the next is made
        steps = unfolded(backend, backend.packed(position.rules, NO_PRUNINGS), root, line)
    return steps


def _seeded_beam(setup: Setup, root: list[int], steps: list[int], levels: int, width: int) -> Beam:
    """An empty beam, but for the states of the known line."""
    states = width * levels + 1
    beam = Beam(
        root=memory.state(root),
        counters=memory.zeros(work.COUNTERS),
        table=memory.zeros(states * TABLE_WORDS_FOR_EACH_STATE),
        records=memory.empty(states * RECORDS_FOR_EACH_STATE * RECORD_WORDS),
        lists=memory.zeros(levels),
        buckets=memory.empty(BUCKETS),
        states=memory.states(setup.width, states),
        moves=memory.empty(setup.most_moves),
    )
    records, lists = memory.view(beam.records), memory.view(beam.lists)
    record, parent, cost = ROOT, 0, 0
    for step in (NO_MOVE, *steps):
        cost += moves_in(step) if parent else 0
        records[record + PARENT] = parent
        records[record + MOVE] = step & MOVE_MASK
        records[record + PRIORITY] = KNOWN
        link(records, lists, cost, record)
        record, parent = record + RECORD_WORDS, record
    beam.counters[work.RECORDS_END] = record
    beam.counters[work.BEST_DISTANCE] = NO_LIMIT
    return beam


def _follow(position: Position, meanings: Sequence[Meaning]) -> list[Move] | None:
    """The moves that carry out the intents, or None. Needless moves between piles are skipped."""
    moves = []
    for meaning in meanings:
        matches = (
            move
            for move in legal_moves_of(position)
            if move.source[0] == meaning.source and meaning_of(position, move) == meaning
        )
        if move := next(matches, None):
            moves.append(move)
            position = after_legal_move(position, move)
        elif not _is_between_piles(meaning):
            return None
    return moves


def without_idle_moves(start: Position, moves: Sequence[Move], must_stop: MustStop) -> list[Move]:
    """The line, less each move between piles without which the same cards still go home."""
    line = list(moves)
    while True:  # from the start again, as an earlier move may have served only one that has gone
        positions = positions_along(start, line)
        meanings = list(map(meaning_of, positions, line))
        for index, meaning in enumerate(meanings):
            if must_stop():
                return line
            if _is_between_piles(meaning):
                rest = _follow(positions[index], meanings[index + 1 :])
                if rest is not None:
                    line[index:] = rest
                    break
        else:
            return line


def _is_between_piles(meaning: Meaning) -> bool:
    return meaning.source == "T" and not meaning.goes_home
