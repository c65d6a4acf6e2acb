"""Deciding many guesses at the hidden cards, each after each of several lines."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any, TypeAlias

from ..engine import Move, Observation, Position
from .slices import Sliced
from .solution import Verdict
from .solving import decide_in_slices

# An order of `observation.unseen`, as indexes into it.
Guess: TypeAlias = Sequence[int]


def make_guesses(observation: Observation, count: int, seed: int) -> list[list[int]]:
    """Random guesses, which are the same for the same seed."""
    rng = random.Random(seed)
    guesses = [list(range(len(observation.unseen))) for _ in range(count)]
    for guess in guesses:
        rng.shuffle(guess)
    return guesses


class _Arranger:
    """Stands in for a random generator, and shuffles cards into one order."""

    def __init__(self, guess: Guess) -> None:
        self.guess = guess

    def shuffle(self, cards: list[Any], /) -> None:
        cards[:] = [cards[index] for index in self.guess]


def guessed_position(observation: Observation, guess: Guess) -> Position:
    """The full position that a guess stands for."""
    return observation.sample(_Arranger(guess))


def decide_guesses(
    observation: Observation,
    guesses: Sequence[Guess],
    lines: Sequence[Sequence[Move]],
    max_nodes: int,
) -> Sliced[list[list[Verdict]]]:
    """For each line, the verdict on each guess after it. No line may move a hidden card."""
    verdicts: list[list[Verdict]] = [[] for _ in lines]
    for guess in guesses:
        start = guessed_position(observation, guess)
        for line, found in zip(lines, verdicts, strict=True):
            position = start
            for move in line:
                position = position.after(move)
            found.append((yield from decide_in_slices(position, max_nodes)))
        yield
    return verdicts
