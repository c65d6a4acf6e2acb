"""Deciding many guesses at the hidden cards, each after each of several lines."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Any, TypeAlias

from ..engine import CanfieldError, Move, Observation, Position
from ..engine.observation import stand_in
from .runtime.loading import available_backend
from .slices import Sliced
from .solution import Verdict

# An order of `observation.unseen`, as indexes into it.
Guess: TypeAlias = Sequence[int]
GUESSES_AT_ONCE = 512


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
    *,
    enough: int | None = None,
    spent: list[int] | None = None,
) -> Sliced[list[list[Verdict]]]:
    """For each line, the verdict on each guess after it. No line may move a hidden card.

    A line's verdicts stop once `enough` of them are not "winnable". The nodes that each line
    took are appended to `spent`.
    """
    from . import memory
    from .encoding import encode, encode_line, hidden_cards
    from .search import Search

    start = stand_in(observation)
    orders = memory.words(guesses).reshape(len(guesses), len(observation.unseen))
    if not memory.are_permutations(orders):
        raise CanfieldError("A guess must place each unseen card once.")
    rows = []
    with Search(start.rules) as search:
        encoded = encode(start, search.setup)
        state, hidden = memory.state(encoded), hidden_cards(observation, encoded, search.setup)
        for line in lines:
            reduce(Position.after, line, start)  # the kernel takes its moves on trust
            moves = memory.words(encode_line(line))
            verdicts: list[Verdict] = []
            nodes, misses_left = 0, len(guesses) if enough is None else enough
            while len(verdicts) < len(guesses) and misses_left > 0:
                part = orders[len(verdicts) :][:GUESSES_AT_ONCE]
                roots = memory.states(search.setup.width, len(part))
                backend = yield from available_backend()
                setup = search.packed(backend)
                backend.write_roots(setup, state, hidden, part.ravel(), moves, roots)
                search.begin(roots, misses_left)
                yield from search.run(max_nodes)
                found = search.verdicts or ["unknown"]  # if the first ran out of memory
                verdicts += found
                nodes += search.nodes
                misses_left -= len(found) - found.count("winnable")
                yield
            rows.append(verdicts)
            if spent is not None:
                spent.append(nodes)
    return rows
