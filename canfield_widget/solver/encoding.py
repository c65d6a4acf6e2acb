"""The one translation between the engine's positions and moves and the kernel's integers."""

from __future__ import annotations

import random
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..engine import DECK, DRAW, Card, Move, Observation, Position, Rules
from ..engine.legality import PILE_NAMES, builds_on
from ..engine.limits import MAX_PASSES
from ..engine.moves import move_of
from ..engine.rules import last_distinct_pass
from .fitted import weights_for
from .kernel import layout
from .kernel.layout import Setup, kind_of
from .kernel.outline import MOST_PILES

PLACE_NAMES = (*PILE_NAMES, "R", "W", "F")
_RANKS = [layout.rank_of(card) for card in range(layout.GROUND)]
_ROUTE_AND_NOTE = layout.ROUTE_MASK | ~layout.MOVE_MASK


class Prunings(NamedTuple):
    """The prunings that the search may use, where the rules allow. Tests try each alone."""

    twins: bool = True
    safe_moves: bool = True
    covering: bool = True
    relaxation: bool = True
    skimming: bool = True
    sweeping: bool = True


@cache
def kinds_by_card(base_rank: int) -> dict[Card, int]:
    return {card: kind_of(card.index // 13, (card.rank - base_rank) % 13) for card in DECK}


@cache
def _fingerprints() -> Any:
    size = layout.GROUND * layout.SUPPORTS * layout.KEY_LANES
    return np.frombuffer(random.Random(0).randbytes(4 * size), "<i4") & 0x7FFFFFFF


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
    talon = layout.UNDER + layout.COPY * (rules.decks - 1) + 52
    return Setup(
        decks=rules.decks,
        piles=rules.piles,
        classes=13 if rules.build == "any" else layout.CYCLE,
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
        build_on_base=rules.build_on_base,
        twins=twins,
        safe_moves=prunings.safe_moves,
        covering=prunings.covering,
        relaxation=prunings.relaxation and can_relax,
        skimming=prunings.skimming and gains_by_skimming and not twins,
        sweeping=prunings.sweeping and can_sweep,
        draws=draws + [0] * (MAX_PASSES - len(draws)),  # one size, so one compiled type
        accepts=accepts,
        lowest=lowest,
        fingerprints=_fingerprints().data,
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
    state[layout.TALON_RANKS] = sum(map(_RANKS.__getitem__, talon))
    state[layout.RESERVE_SIZE] = len(position.reserve)
    state[layout.OUT] = 52 * setup.decks - position.cards_home
    return state


def hidden_cards(observation: Observation, state: list[int], setup: Setup) -> Any:
    """What `write_roots` needs to know of the unseen cards, given the state of their stand-in."""
    reserve, card = [], state[layout.TOP + layout.RESERVE]
    for _ in observation.reserve:
        reserve.append(card)
        card = state[layout.UNDER + card] - layout.IN_RESERVE
    in_reserve, in_stock = observation.reserve.count(None), observation.stock.count(None)
    end = setup.talon + state[layout.TALON_SIZE]
    cards = state[end - in_stock : end] + reserve[len(reserve) - in_reserve :]
    return np.array([in_stock, *cards], np.int64)


def encode_line(moves: Iterable[Move]) -> list[int]:
    """The engine's moves as `write_roots` takes them."""
    place = PLACE_NAMES.index
    return [
        layout.NO_MOVE
        if move.is_draw
        else layout.move_of(move.count, place(move.source), place(move.target))
        for move in moves
    ]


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


def moves_in(step: int) -> int:
    """How many of the engine's moves a step is."""
    return 1 + (step >> layout.MOVE_BITS if layout.source_of(step) == layout.TALON else 0)


def sends_all_home(position: Position, steps: Iterable[int]) -> bool:
    """Whether a line that `unfold` wrote is a win."""
    sent = sum(layout.target_of(step) == layout.HOME for step in steps)
    return position.cards_home + sent == 52 * position.rules.decks
