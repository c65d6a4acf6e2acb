"""Two runs, deal by deal."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..advice.intervals import paired_difference, wilson
from ..engine import CanfieldError
from ..engine.wording.phrases import counted, quoted
from ..formats.extras import import_extra

if TYPE_CHECKING:
    from .results import Results


class Comparison:
    """Two `Results` on the deals that both decided. `len` is the number of those deals.

    Attributes:
        first: The results on which `compare` was called.
        second: The results given to it.
        only_first: The deals that only the first won.
        only_second: The deals that only the second won.
    """

    first: Results
    second: Results
    only_first: list[Any]
    only_second: list[Any]

    def __init__(self, first: Results, second: Results) -> None:
        if not isinstance(second, type(first)):
            raise CanfieldError(f"Expected results to compare, not {quoted(second)}.")
        self.first, self.second = first, second
        self.only_first, self.only_second = [], []
        self._shared = self._both_won = 0
        theirs = dict(second._outcomes())
        for deal, outcome in first._outcomes():
            other = theirs.get(deal, "undecided")
            if "undecided" not in (outcome, other):
                self._shared += 1
                self._both_won += outcome == other == "won"
                if (outcome == "won") != (other == "won"):
                    (self.only_first if outcome == "won" else self.only_second).append(deal)
        if not self._shared:
            raise CanfieldError("These results have no decided deal in common.")

    def __len__(self) -> int:
        return self._shared

    @property
    def difference(self) -> float:
        """The first win rate minus the second."""
        return (len(self.only_first) - len(self.only_second)) / len(self)

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for the difference. Pairing the deals makes it narrow."""
        return paired_difference(len(self.only_first), len(self.only_second), len(self))

    def plot(self, ax: Any = None) -> Any:
        """Chart both win rates on the shared deals, on new or given Matplotlib axes."""
        ax = ax or import_extra("matplotlib.pyplot").subplots(figsize=(7, 1.8))[1]
        for row, only in enumerate((self.only_second, self.only_first)):
            won = self._both_won + len(only)
            rate, (low, high) = won / len(self), wilson(won, len(self))
            errors = [[100 * (rate - low)], [100 * (high - rate)]]
            ax.barh(row, 100 * rate, xerr=errors, capsize=4, height=0.6, color="#2e9e5b")
        ax.set_yticks([0, 1], [self.second._label(), self.first._label()], parse_math=False)
        ax.set(xlabel=f"% won of the same {counted(len(self), 'deal')}")
        ax.spines[["top", "right"]].set_visible(False)
        return ax

    def __repr__(self) -> str:
        low, high = self.interval
        return (
            f"First: {self.first._label()}. Second: {self.second._label()}.\n"
            f"The first minus the second: {100 * self.difference:+.2f} points "
            f"(95% interval {100 * low:+.2f} to {100 * high:+.2f})\n"
            f"{counted(len(self), 'deal')}: {len(self.only_first):,} won only by the first, "
            f"{len(self.only_second):,} only by the second"
        )
