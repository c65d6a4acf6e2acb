"""The numbers behind the guesses in order.py and outlook.py. None affects a verdict.

Their values for each family of rules are in ../weights.json.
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
    card_to_draw: int  # less, for every four cards that can still be drawn
    last_waste_card: int  # on the last pass
    blocking_card: int  # extra, if that lies above a lower card of its suit


class Outlook(NamedTuple):
    """What makes a win look further off, beside 80 for each card not home.

    A card that can be played brings it nearer. It can go `home`, go home `soon` (after one other
    card), or `build`. In the talon it is the waste's `top`, is turned up `now` (on this pass), or
    lies in the waste to be turned up `later`.
    """

    reserve_card: int
    ready_reserve: int  # if its top card can be played
    past_shuffle: int
    lag: int
    pile: int
    bottom_rank: int
    covered_base: int
    card_above_base: int
    home_pile: int
    build_pile: int
    talon_card: int
    past_pass: int  # for each card of the talon
    waste_card: int
    low_waste: int  # for every eight ranks by which its cards are below the last
    low_stock: int
    home_top: int
    home_now: int
    home_later: int
    soon_now: int
    soon_later: int
    build_top: int
    build_now: int
    build_later: int


class Weights(NamedTuple):
    patience: int  # dead ends that a dive may meet
    long_patience: int  # the same in a long search, where going back to a state takes longer
    shortfall: int  # the cost, to the states of a dive, of each card that it did not send home
    regret: int  # what a waiting state's cost falls by, for every 16 of its next move's score
    relaxed_share: int  # nodes of the relaxed game for each real one
    longer_head_at: int  # the states after which its head may first grow
    sweep_share: int  # outlines of the sweep for each real node
    talon_moves: int  # how many of the nearest the first round of the beam tries
    scores: Scores
    any_win: Costs
    outlook: Outlook
