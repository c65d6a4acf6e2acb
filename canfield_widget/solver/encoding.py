"""The one translation between the engine's positions and moves and the kernel's integers."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..engine import DECK, DRAW, Card, Move, Position, Rules
from ..engine.cards import BLANK
from ..engine.legality import PILE_NAMES, builds_on
from ..engine.limits import MAX_PASSES
from ..engine.moves import move_of
from ..engine.rules import last_distinct_pass
from .fitted import weights_for
from .kernel import layout
from .kernel.layout import Setup, kind_of
from .kernel.outline import MOST_PILES

PLACE_NAMES = (*PILE_NAMES, "R", "W", "F")
_ROUTE_AND_NOTE = layout.ROUTE_MASK | ~layout.MOVE_MASK


class Prunings(NamedTuple):
    """The prunings that the search may use, where the rules allow. Tests try each alone."""

    twins: bool = True
    safe_moves: bool = True
    covering: bool = True
    relaxation: bool = True
    exact_singles: bool = True  # the relaxed game moves single cards as the rules do
    skimming: bool = True
    sweeping: bool = True
    deadlines: bool = True


@cache
def kinds_by_card(base_rank: int) -> dict[Card, int]:
    return {card: kind_of(card.index // 13, (card.rank - base_rank) % 13) for card in DECK}


@cache
def _fingerprints(twins: bool) -> Any:
    """The numbers that a card in a place adds to a state's key and to its sketch.

    Cards that share their numbers in a place are not told apart there. Copies of a card are alike,
    except to say which has left the talon, or which one a run hangs from.
    """
    shape = (layout.GROUND, layout.PLACES, layout.KEY_WORDS)
    noise = np.frombuffer(random.Random(0).randbytes(4 * math.prod(shape)), "<i4") & 0x7FFFFFFF
    numbers, kinds = noise.reshape(shape), np.arange(layout.GROUND) & layout.KIND
    key, sketch = numbers[..., : layout.SKETCH], numbers[..., layout.SKETCH :]
    built, ends = slice(layout.AT_BOTTOM), [layout.AT_BOTTOM, layout.ON_FOUNDATION]
    key[:, ends] = key[kinds][:, ends]
    if twins:
        key[:, built] = key[kinds, :1]
    # A sketch tells twins apart only at home, and forgets what a card is built on.
    classes, talon = kinds % layout.CYCLE, layout.OUT_OF_TALON
    sketch[:, built] = sketch[classes, :1]
    sketch[:, layout.AT_BOTTOM] = sketch[classes, layout.AT_BOTTOM]
    sketch[:, layout.ON_FOUNDATION] = key[:, layout.ON_FOUNDATION]
    sketch[:, talon] = sketch[np.arange(layout.GROUND) - kinds + classes, talon]
    return noise


@lru_cache(maxsize=32)
def setup_for(rules: Rules, prunings: Prunings) -> Setup:
    """The kernel's form of the rules. This is where each pruning is tied to its rules."""
    kinds = kinds_by_card(1)
    accepts = [0] * 52
    for parent, kind in kinds.items():
        accepts[kind] = sum(1 << kinds[card] for card in DECK if builds_on(rules, 1, card, parent))
    lowest = [
        sum(1 << kind_of(suit, rank) for rank in range(height))
        for suit in range(4)
        for height in range(14)
    ]
    passes = last_distinct_pass(rules)
    draws = [rules.draw_on(number) for number in range(1, passes + 1)]
    while len(draws) > 1 and draws[-1] == draws[-2]:
        draws.pop()
    cards = 52 * rules.decks
    has_cycle = rules.build != "suit"
    has_twins = has_cycle and rules.moves == "runs" and rules.spaces == "any" and rules.piles > 1
    twins = prunings.twins and has_twins
    # Skimming helps only to find wins, and where single cards move, the hard deals are lost ones.
    # Where whole piles move, no move merely rearranges the cards.
    gains_by_skimming = has_cycle and rules.moves in ("runs", "top-or-whole")
    can_sweep = has_cycle and rules.decks == rules.passes == 1 and rules.piles <= MOST_PILES
    can_relax = rules.decks == 1 and rules.build == "alternate" and rules.auto_fill
    moves_singly = rules.moves == "single" and prunings.exact_singles
    classes = 13 if rules.build == "any" else layout.CYCLE
    talon = layout.UNDER + layout.COPY * (rules.decks - 1) + 52
    return Setup(
        decks=rules.decks,
        piles=rules.piles,
        classes=classes,
        talon=talon,
        width=talon + cards,
        most_moves=cards * (len(draws) + 1) * (rules.piles + 1),
        steady_pass=len(draws) - 1,
        last_pass=passes - 1,
        endless=rules.passes is None,
        auto_fill=rules.auto_fill,
        any_fills_space=rules.spaces == "any",
        top_moves=rules.moves != "whole",
        whole_moves=rules.moves != "single",
        part_moves=rules.moves == "runs",
        free_runs=rules.moves != "whole" and not moves_singly,
        build_on_base=rules.build_on_base,
        twins=twins,
        safe_moves=prunings.safe_moves,
        covering=prunings.covering,
        relaxation=prunings.relaxation and can_relax,
        skimming=prunings.skimming and gains_by_skimming and not twins,
        sweeping=prunings.sweeping and can_sweep,
        deadlines=prunings.deadlines and rules.build == "any" and rules.decks == rules.passes == 1,
        draws=draws + [0] * (MAX_PASSES - len(draws)),  # one size, so one compiled type
        accepts=accepts,
        class_of=[number % classes for number in range(128)],
        lowest=lowest,
        fingerprints=_fingerprints(twins).data,
        weights=weights_for(rules),
    )


def encode(position: Position, setup: Setup) -> list[int]:
    """The state of a position. Its fingerprint starts at zero and records what changes."""
    unused = kinds_by_card(position.base_rank).copy()

    def numbered(pile: Iterable[Card]) -> list[int]:
        if setup.decks == 1:
            return list(map(unused.__getitem__, pile))
        cards = []
        for card in pile:
            cards.append(unused[card])
            unused[card] += layout.COPY
        return cards

    state = [0] * layout.UNDER + [layout.AT_HOME] * (setup.width - layout.UNDER)
    for index, pile in enumerate(position.tableau):
        top = layout.GROUND
        for card in numbered(pile):
            if top == layout.GROUND:
                state[layout.BOTTOM + index] = card
            state[layout.UNDER + card], top = top, card
        state[layout.TOP + index] = top
    top = layout.NO_CARD
    for card in numbered(position.reserve):
        state[layout.UNDER + card], top = layout.IN_RESERVE + top, card
    state[layout.TOP + layout.RESERVE] = top
    talon = numbered(position.waste + position.stock[::-1])
    state[setup.talon : setup.talon + len(talon)] = talon
    for card in talon:
        state[layout.UNDER + card] = layout.IN_TALON
    for slot, pile in enumerate(position.foundations):
        suit, copy = divmod(slot, setup.decks)
        state[layout.HEIGHT + suit + 4 * copy] = len(pile)
    state[layout.CURSOR] = len(position.waste)
    state[layout.PASS] = position.pass_number - 1
    state[layout.TALON_SIZE] = len(talon)
    state[layout.RESERVE_SIZE] = len(position.reserve)
    state[layout.OUT] = 52 * setup.decks - position.cards_home
    return state


def encode_guesses(table: Position, filled: Position, orders: Any) -> Any:
    """A state for each order of the cards that lie in `filled` where `table` has blanks."""
    setup = setup_for(table.rules, Prunings())
    state = encode(filled, setup)
    talon = slice(setup.talon, setup.talon + state[layout.TALON_SIZE])
    # Only a pile's bottom card can be a blank.
    piles = [n for n, pile in enumerate(table.tableau) if pile]
    placed = [(table.tableau[n][0], state[layout.BOTTOM + n]) for n in piles]
    placed += zip(table.waste + table.stock[::-1], state[talon], strict=True)
    below = state[layout.TOP + layout.RESERVE]
    for card in reversed(table.reserve):
        placed.append((card, below))
        below = state[layout.UNDER + below] - layout.IN_RESERVE
    old = np.array([number for card, number in placed if card is BLANK], np.int64)
    new = old[orders]

    # Each guess renames the cards, both where a state names one and where it is indexed by one.
    names = np.tile(np.arange(2 * layout.IN_RESERVE, dtype=np.int32), (len(orders), 1))
    names[:, old], names[:, layout.IN_RESERVE + old] = new, layout.IN_RESERVE + new
    states = np.tile(np.array(state, np.int32), (len(orders), 1))
    fields = [end + n for n in piles for end in (layout.TOP, layout.BOTTOM)]
    fields += [layout.TOP + layout.RESERVE, *range(layout.UNDER, talon.stop)]
    states[:, fields] = names[:, states[0, fields]]
    states[np.arange(len(orders))[:, None], layout.UNDER + new] = states[:, layout.UNDER + old]
    return states


def decode(steps: Iterable[int]) -> list[Move]:
    """The engine's moves for what `unfold` wrote."""
    return list(chain.from_iterable([_spelled(step & _ROUTE_AND_NOTE) for step in steps]))


@cache
def _spelled(step: int) -> tuple[Move, ...]:
    source, target = PLACE_NAMES[layout.source_of(step)], PLACE_NAMES[layout.target_of(step)]
    note = step >> layout.MOVE_BITS
    if source == "W":
        return (DRAW,) * note + (move_of(source, target),)
    return (move_of(source, target, note),)


def length_of(steps: Sequence[int]) -> int:
    """How many of the engine's moves a line that `unfold` wrote is."""
    from_talon = (step for step in steps if layout.source_of(step) == layout.TALON)
    return len(steps) + sum(step >> layout.MOVE_BITS for step in from_talon)


def cards_left_out(position: Position, steps: Iterable[int]) -> int:
    """How many cards are not home after such a line."""
    sent = sum(layout.target_of(step) == layout.HOME for step in steps)
    return 52 * position.rules.decks - position.cards_home - sent
