"""Deciding many guesses at once, and freeing part of the reserve."""

import random
from collections import Counter
from functools import reduce

import numpy as np
import pytest

from canfield_widget import CanfieldError, Game, IllegalMoveError, Move, Position
from canfield_widget.solver import (
    decide,
    decide_guesses,
    freeing_in_slices,
    guessed_position,
    run_to_end,
)

from .plain import late_position, plain_verdict, random_rules


def make_guesses(observation, count, seed):
    rng, size = random.Random(seed), len(observation.unseen)
    return [rng.sample(range(size), size) for _ in range(count)]


def observed(deal, rules, plays):
    game, rng = Game(deal=deal, rules=rules), random.Random(deal)
    for _ in range(plays):
        if choices := game.plays():
            game.play(rng.choice(choices))
    return game.observation()


@pytest.mark.parametrize(
    "rules",
    [
        "canfield",
        "canfield-rush",
        "storehouse",
        "superior-canfield",
        "double-canfield piles=2 reserve=18",
    ],
)
def test_each_guess_after_each_line_gets_the_verdict_of_its_position(rules):
    seen = Counter()
    for deal in range(1, 9):
        observation = observed(deal, rules, deal % 4 * 2)
        guesses = make_guesses(observation, 5, seed=deal)
        lines = [(), *(play.moves for play in observation.plays()[:3])]
        rows = run_to_end(decide_guesses(observation, guesses, lines, 3000))
        for line, row in zip(lines, rows, strict=True):
            for guess, verdict in zip(guesses, row, strict=True):
                position = reduce(Position.after, line, guessed_position(observation, guess))
                expected = decide(position, 3000)
                # With two decks the copies of a card may be tried in another order.
                is_loose = observation.rules.decks > 1 and "unknown" in (verdict, expected)
                assert verdict == expected or is_loose
                seen[verdict] += 1
    assert min(seen["winnable"], seen["unwinnable"]) > 3


def test_a_line_stops_after_enough_misses_and_reports_its_nodes():
    observation = Game(deal=3).observation()
    guesses, spent = np.array(make_guesses(observation, 600, seed=0)), []
    [whole] = run_to_end(decide_guesses(observation, guesses, [()], 200, spent=spent))
    [part] = run_to_end(decide_guesses(observation, guesses, [()], 200, enough=5, spent=spent))
    assert len(whole) == 600
    assert part == whole[: len(part)]
    assert len(part) - part.count("winnable") == 5
    assert part[-1] != "winnable"
    assert 0 < spent[1] < spent[0] <= 600 * 200


def test_false_guesses_and_illegal_lines_are_refused():
    observation = Game(deal=1).observation()
    with pytest.raises(CanfieldError, match="each unseen card once"):
        run_to_end(decide_guesses(observation, [[0] * len(observation.unseen)], [()], 10))
    with pytest.raises(IllegalMoveError):
        run_to_end(
            decide_guesses(observation, make_guesses(observation, 1, 0), [[Move("W", "F")]], 10)
        )


def test_freeing_reserve_cards_agrees_with_the_plain_search():
    rng, seen = random.Random(5), Counter()
    for _ in range(300):
        position = late_position(rng, random_rules(rng), rng.randint(8, 22))
        count = rng.randint(0, len(position.reserve))
        left = len(position.reserve) - count
        expected = plain_verdict(position, 500, lambda at, left=left: len(at.reserve) <= left)
        verdict, moves = run_to_end(freeing_in_slices(position, count, 10**5))
        assert expected in ("unknown", verdict), position
        freed = len(reduce(Position.after, moves, position).reserve) <= left
        assert freed == (verdict == "winnable")
        seen[expected] += count > 0
    assert min(seen["winnable"], seen["unwinnable"]) > 20
