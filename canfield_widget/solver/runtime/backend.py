"""The kernel's entry points, compiled or interpreted."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ...engine import Rules
from ..encoding import Prunings, setup_for
from ..kernel import beam, frontier, search, sweep, table, unfold
from ..kernel.layout import Ints, Setup
from ..kernel.outline import Sweep
from ..kernel.weights import Weights
from ..kernel.work import Work


@lru_cache(maxsize=32)
def _packed(
    rules: Rules, prunings: Prunings, weights: Weights | None, pack: Callable[[Setup], Setup]
) -> Setup:
    setup = setup_for(rules, prunings)
    return pack(setup._replace(weights=weights or setup.weights))


class Backend(NamedTuple):
    """One way to run the kernel. Both take NumPy arrays, so one can finish what the other began."""

    search: Callable[[Setup, Work, int, int], int]
    take_turn: Callable[[Setup, Sweep, Ints, Ints, int], None]
    transfer: Callable[[Ints, Ints], None]
    regroup: Callable[[Ints, Ints, Ints, int], None]
    unfold: Callable[[Setup, Ints, Ints, Ints], int]
    expand_level: Callable[[Setup, beam.Beam, Ints, int, int], None]
    pack: Callable[[Setup], Setup]  # gives the entry points their form of the rules
    stride: int  # the nodes in one slice of work

    def packed(self, rules: Rules, prunings: Prunings, weights: Weights | None = None) -> Setup:
        return _packed(rules, prunings, weights, self.pack)


def _viewed(value: Any) -> Any:
    """A memoryview yields Python's own integers, where an array yields slow ones that overflow."""
    if isinstance(value, Work | Sweep | beam.Beam):
        return type(value)(*map(_viewed, value))
    return value.data if isinstance(value, np.ndarray) else value


def interpreted(function: Callable[..., Any]) -> Any:
    return lambda *arguments: function(*map(_viewed, arguments))


ENTRY_POINTS: dict[str, Any] = {
    "search": search.search,
    "take_turn": sweep.take_turn,
    "transfer": table.transfer,
    "regroup": frontier.regroup,
    "unfold": unfold.unfold,
    "expand_level": beam.expand_level,
}

INTERPRETED = Backend(
    **{name: interpreted(function) for name, function in ENTRY_POINTS.items()},
    pack=lambda setup: setup,
    stride=200,
)
