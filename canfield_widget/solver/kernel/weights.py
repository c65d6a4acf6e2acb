"""The numbers behind the guesses in order.py. They affect speed and length, never a verdict.

They were fitted by an evolution strategy, on deals numbered below 400,000.
"""

from typing import NamedTuple


class Scores(NamedTuple):
    """What a move is worth. The highest is tried first."""

    reserve_home: int
    reserve_build: int
    talon_home: int
    talon_build: int
    bottom_home: int
    bottom_build: int
    pile_home: int
    shuffle: int
    freeing_shuffle: int  # one that uncovers a card that can go home
    opening: int  # extra, for a talon card that takes the reserve's top card or a whole pile
    into_space: int  # extra
    onto_base: int  # extra
    delay: int  # less, for every eight cards drawn


class Costs(NamedTuple):
    """What counts against a state, beside 10 for each card not home. The lowest comes first."""

    reserve_card: int
    talon_card: int
    past_shuffle: int
    pile: int  # that is not empty
    covered_base: int
    card_above_base: int
    bottom_rank: int
    top_rank: int
    lag: int  # for the squares of the cards that each foundation lacks
    low_talon_card: int  # for every eight ranks by which the talon's cards are below the last
    card_to_draw: int  # less, for every four cards that can still be drawn
    last_waste_card: int = 0  # on the last pass
    blocking_card: int = 0  # extra, if that lies above a lower card of its suit


class Weights(NamedTuple):
    patience: int  # dead ends that a dive may meet
    scores: Scores
    any_win: Costs
    short_win: Costs


ENDLESS_PASSES = Weights(
    patience=32,
    scores=Scores(
        reserve_home=110,
        reserve_build=121,
        talon_home=59,
        talon_build=-20,
        bottom_home=66,
        bottom_build=51,
        pile_home=12,
        shuffle=-68,
        freeing_shuffle=47,
        opening=43,
        into_space=-4,
        onto_base=-33,
        delay=14,
    ),
    any_win=Costs(
        reserve_card=33,
        talon_card=-4,
        past_shuffle=7,
        pile=28,
        covered_base=33,
        card_above_base=18,
        bottom_rank=3,
        top_rank=1,
        lag=1,
        low_talon_card=0,
        card_to_draw=0,
    ),
    short_win=Costs(
        reserve_card=18,
        talon_card=4,
        past_shuffle=6,
        pile=-6,
        covered_base=7,
        card_above_base=6,
        bottom_rank=2,
        top_rank=0,
        lag=6,
        low_talon_card=12,
        card_to_draw=7,
    ),
)

LIMITED_PASSES = Weights(
    patience=6,
    scores=Scores(
        reserve_home=157,
        reserve_build=81,
        talon_home=34,
        talon_build=7,
        bottom_home=123,
        bottom_build=8,
        pile_home=119,
        shuffle=-117,
        freeing_shuffle=25,
        opening=33,
        into_space=-25,
        onto_base=-20,
        delay=242,
    ),
    any_win=Costs(
        reserve_card=-9,
        talon_card=15,
        past_shuffle=17,
        pile=35,
        covered_base=7,
        card_above_base=19,
        bottom_rank=1,
        top_rank=5,
        lag=16,
        low_talon_card=0,
        card_to_draw=50,
        last_waste_card=18,
        blocking_card=38,
    ),
    short_win=ENDLESS_PASSES.short_win._replace(last_waste_card=10, blocking_card=10),
)
