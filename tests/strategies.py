"""Hypothesis strategies and random play, shared by the tests."""

import random

from hypothesis import strategies as st

from canfield_widget import Game, Rules

mixed_rules = st.builds(
    Rules,
    decks=st.sampled_from([1, 1, 2, 3]),
    piles=st.integers(1, 8),
    reserve=st.integers(0, 30),
    draw=st.integers(1, 4) | st.lists(st.integers(1, 4), min_size=2, max_size=3).map(tuple),
    passes=st.none() | st.integers(1, 3),
    moves=st.sampled_from(["runs", "top-or-whole", "whole", "single"]),
    build_on_base=st.booleans(),
    spaces=st.sampled_from(["any", "waste"]),
    build=st.sampled_from(["alternate", "suit", "any"]),
    auto_fill=st.booleans(),
    open_reserve=st.booleans(),
    base=st.none() | st.integers(1, 13),
    scoring=st.sampled_from([None, "casino"]),
)
any_rules = st.sampled_from(list(Rules.presets().values())) | mixed_rules


def play_randomly(game, count, seed=0):
    rng = random.Random(seed)
    for _ in range(count):
        if moves := game.legal_moves():
            game.play(rng.choice(moves))
    return game


@st.composite
def games(draw, rules=any_rules, most_moves=250):
    """A game some way into random play."""
    game = Game(deal=draw(st.integers(1, 100_000)), rules=draw(rules))
    return play_randomly(game, draw(st.integers(0, most_moves)), draw(st.integers(0, 1000)))
