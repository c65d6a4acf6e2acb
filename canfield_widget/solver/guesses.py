"""Deciding many guesses at the unknown cards of a masked table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from ..engine import CanfieldError, Position, Rules
from ..engine.cards import BLANK
from .slices import Sliced
from .solution import Verdict

# For each blank, an index into the missing cards. The blanks go by the piles, then the talon as it
# is drawn, then the reserve from its top. Draws do not change that order, so a guess keeps its
# meaning along a line.
Guess: TypeAlias = Sequence[int]


def guessed_position(table: Position, guess: Guess) -> Position:
    """The full position that a guess stands for."""
    missing = table._missing_cards()
    cards = (missing[index] for index in guess)
    *tableau, waste, stock, reserve = [
        tuple([next(cards) if card is BLANK else card for card in pile])
        for pile in (*table.tableau, table.waste, table.stock[::-1], table.reserve[::-1])
    ]
    piles = {"waste": waste, "stock": stock[::-1], "reserve": reserve[::-1]}
    return table._with(tableau=tuple(tableau), _has_blanks=False, _told=None, **piles)


def guessed_roots(table: Position, guesses: Sequence[Guess]) -> Any:
    """The kernel's state for each guess, as rows."""
    import numpy as np

    from .encoding import encode_guesses

    count = len(table._missing_cards())
    orders = np.array([list(guess) for guess in guesses], np.int64).reshape(len(guesses), count)
    if (np.sort(orders) != np.arange(count)).any():  # the kernel takes its cards on trust
        raise CanfieldError("A guess must place each unknown card once.")
    return encode_guesses(table, guessed_position(table, range(count)), orders)


def decide_roots(rules: Rules, roots: Any, max_nodes: int) -> Sliced[tuple[list[Verdict], int]]:
    """The verdict on each of `guessed_roots`, and the nodes that they took in all."""
    from .search import Search

    with Search(rules) as search:
        search.begin(roots.ravel())
        yield from search.run(max_nodes)
        verdicts = search.verdicts
        verdicts += ["unknown"] * (len(roots) - len(verdicts))  # if it ran out of memory
        return verdicts, search.nodes
