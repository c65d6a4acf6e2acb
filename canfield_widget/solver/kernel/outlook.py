"""A guess at how many moves a state is from a win, by which the beam ranks its states."""

from .layout import (
    BOTTOM,
    CURSOR,
    HEIGHT,
    KIND,
    NO_CARD,
    OUT,
    PASS,
    RESERVE,
    RESERVE_SIZE,
    SHUFFLES,
    TALON_SIZE,
    TOP,
    Ints,
    Setup,
    holds,
    kind_of,
    rank_of,
)
from .talon import draw_size

CARD_OUT = 80  # the cost of a card that is not home, which sets the scale of the others


def count(kinds: int) -> int:
    total = 0
    while kinds:
        kinds, total = kinds & kinds - 1, total + 1
    return total


def lowness(cards: Ints) -> int:
    total = 0
    for index in range(len(cards)):
        total += 12 - rank_of(cards[index])
    return total


def turned_up(cards: Ints, first: int, step: int) -> int:
    """The set of kinds at every so many places, which count from 1."""
    kinds = 0
    while first <= len(cards):
        kinds |= 1 << (cards[first - 1] & KIND)
        first += step
    return kinds


def talon_outlook(setup: Setup, state: Ints, home: int, soon: int, builds: int) -> int:
    costs, size, cursor = setup.weights.outlook, state[TALON_SIZE], state[CURSOR]
    talon, step = state[setup.talon : setup.talon + size], draw_size(setup, state[PASS])
    cost = (costs.talon_card + costs.past_pass * state[PASS]) * size + costs.waste_card * cursor
    cost += costs.low_waste * lowness(talon[0:cursor]) >> 3
    cost += costs.low_stock * lowness(talon[cursor:size]) >> 3
    top = 1 << (talon[cursor - 1] & KIND) if cursor > 0 else 0
    now, later = top | turned_up(talon, cursor + step, step), turned_up(talon[0:cursor], step, step)
    cost += costs.home_top * count(top & home) + costs.build_top * count(top & builds)
    cost += costs.home_now * count(now & home) + costs.home_later * count(later & home)
    cost += costs.soon_now * count(now & soon) + costs.soon_later * count(later & soon)
    return cost + costs.build_now * count(now & builds) + costs.build_later * count(later & builds)


def moves_left(setup: Setup, state: Ints) -> int:
    costs = setup.weights.outlook
    cost = CARD_OUT * state[OUT] + costs.past_shuffle * state[SHUFFLES]
    home = soon = builds = tops = bottoms = 0
    for foundation in range(4 * setup.decks):
        height = state[HEIGHT + foundation]
        cost += costs.lag * (13 - height) * (13 - height) >> 4
        home |= int(height < 13) << kind_of(foundation & 3, height)
        soon |= int(height < 12) << kind_of(foundation & 3, height + 1)
    for pile in range(setup.piles):
        top, bottom = state[TOP + pile], state[BOTTOM + pile]
        if top != NO_CARD:
            builds |= setup.accepts[top & KIND]
            tops, bottoms = tops | 1 << (top & KIND), bottoms | 1 << (bottom & KIND)
            on_base = costs.covered_base + costs.card_above_base * (13 - rank_of(top))
            cost += costs.pile + costs.bottom_rank * rank_of(bottom)
            cost += on_base * int(rank_of(top) > rank_of(bottom))
    cost += costs.home_pile * count(tops & home) + costs.build_pile * count(bottoms & builds)
    if state[RESERVE_SIZE] > 0:
        cost += costs.reserve_card * state[RESERVE_SIZE]
        cost += costs.ready_reserve * int(holds(home | builds, state[TOP + RESERVE]))
    return cost + talon_outlook(setup, state, home, soon, builds)
