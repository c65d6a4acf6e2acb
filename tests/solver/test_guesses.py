"""Deciding many guesses at once, and freeing part of the reserve."""

import random
from collections import Counter
from functools import reduce

import pytest

from canfield_widget import CanfieldError, Game, Observation, Position
from canfield_widget.engine.observation import masked
from canfield_widget.engine.position import missing_cards
from canfield_widget.solver import (
    decide_roots,
    freeing_in_slices,
    guessed_position,
    guessed_roots,
    run_to_end,
)
from canfield_widget.solver.encoding import Prunings, encode, setup_for

from .plain import late_position, plain_verdict, random_rules
from .searching import decide


def make_guesses(table, count, seed):
    rng, size = random.Random(seed), len(missing_cards(table))
    return [rng.sample(range(size), size) for _ in range(count)]


def partly_known(position, rng):
    """The position with blanks anywhere that a card can be unknown."""

    def word(card, may_be_unknown=True):
        return "?" if may_be_unknown and rng.random() < 0.4 else str(card)

    lines = []
    for line in str(position).splitlines():
        label, _, cards = line.partition(": ")
        if label in ("reserve", "stock", "waste") or (label[0] == "T" and " " not in cards):
            cards = " ".join(word(card, len(card) == 2) for card in cards.split())
        lines.append(f"{label}: {cards}")
    return masked(Observation.parse("\n".join(lines)))


def test_a_guess_fills_blanks_anywhere_and_gets_the_verdict_of_its_position():
    rng, seen = random.Random(2), Counter()
    for seed in range(150):
        table = partly_known(late_position(rng, random_rules(rng), rng.randint(10, 26)), rng)
        guesses = make_guesses(table, 3, seed)
        roots = guessed_roots(table, guesses)
        verdicts, _ = run_to_end(decide_roots(table.rules, roots, 20_000))
        for guess, root, verdict in zip(guesses, roots, verdicts, strict=True):
            position = Position.parse(str(guessed_position(table, guess)))  # which checks it
            assert verdict == decide(position, 20_000)
            if table.rules.decks == 1:
                assert list(root) == encode(position, setup_for(table.rules, Prunings()))
            seen[verdict] += 1
    assert min(seen["winnable"], seen["unwinnable"]) > 30


def test_a_guess_keeps_its_meaning_along_a_line():
    game = Game(1)
    table = masked(game.observation())
    (guess,) = make_guesses(table, 1, 0)
    for line in ("D", "D " * 13, "R>T4"):
        moves = line.split()
        after = guessed_position(reduce(Position.after, moves, table), guess)
        assert after == reduce(Position.after, moves, guessed_position(table, guess))


def test_a_false_guess_is_refused():
    table = masked(Game(deal=1).observation())
    with pytest.raises(CanfieldError, match="each unknown card once"):
        guessed_roots(table, [[0] * 46])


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
