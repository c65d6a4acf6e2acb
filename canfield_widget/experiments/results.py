"""What a simulation or a survey found, and two of them compared deal by deal."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, SupportsIndex

from ..advice.intervals import paired_difference, wilson
from ..engine import CanfieldError, DealError, Game, Position, Rules
from ..engine.arguments import one_of
from ..engine.deals import read_deal
from ..engine.wording.phrases import counted, quoted
from ..formats.extras import import_extra
from ..solver import solve
from .deals import Deal, deal_name
from .rows import OUTCOMES, Rows, unpack_choices
from .trials import OUTCOME_OF, SolverTrial, Trial


class Results:
    """The results of `simulate` or `survey`. `len` is the number of deals done.

    Each deal was "won" (in a survey, winnable), "lost", "undecided" (the solver reached its
    limit) or a "fault" (the player raised, looped, hung or made an illegal move).

    Attributes:
        name: The player's name, or "solver".
        rules: The rules that were played.
        is_complete: False where an interrupt or a hanging player ended the run early.
    """

    name: str
    rules: Rules
    is_complete: bool

    def __init__(self, trial: Trial, deals: Sequence[Deal], rows: Rows) -> None:
        self.name = trial.name
        self.rules = trial.rules
        self.is_complete = len(rows) == len(deals)
        # A player is not kept: it may hold anything, and need not pickle.
        self._search = trial if isinstance(trial, SolverTrial) else None
        self._deals = deals[: len(rows)]
        self._rows = rows

    def __len__(self) -> int:
        return len(self._deals)

    @property
    def won(self) -> int:
        """How many deals were won."""
        return self._count("won")

    @property
    def lost(self) -> int:
        """How many deals were lost, faults included."""
        return self._count("lost") + self._count("fault")

    @property
    def undecided(self) -> int:
        """How many deals the solver could not decide."""
        return self._count("undecided")

    @property
    def faults(self) -> dict[Any, str]:
        """For each deal on which the player went wrong, the move and what happened."""
        return {self._deals[index]: self._fault(index) for index in self._rows.faults}

    @property
    def win_rate(self) -> float:
        """The share of decided deals that were won, from 0 to 1."""
        return self.won / (self.won + self.lost) if self.won + self.lost else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for the win rate that holds however the undecided deals would fall."""
        return wilson(self.won, len(self))[0], wilson(self.won + self.undecided, len(self))[1]

    def deals(self, outcome: str | None = None) -> list[Any]:
        """The deals or positions: all, or those "won", "lost", "undecided" or with a "fault".

        The solver's words do too: "winnable", "unwinnable" and "unknown".
        """
        if outcome is None:
            return list(self._deals)
        outcome = one_of("outcome", outcome, (*OUTCOMES, *OUTCOME_OF))
        outcome = OUTCOME_OF.get(outcome, outcome)
        wanted = ("lost", "fault") if outcome == "lost" else (outcome,)
        return [deal for deal, found in self._outcomes() if found in wanted]

    def game(self, deal: SupportsIndex | str | Position) -> Game:
        """That deal as the player played it, or with the solver's line shortened. See `Replay`."""
        if isinstance(deal, Position):
            game, name = Game.from_position(deal), "That position"
        elif self._deals and all(isinstance(each, Position) for each in self._deals):
            raise DealError("These results are of positions. Give one, such as results.deals()[0].")
        else:
            deal = read_deal(deal)
            game, name = Game(deal, self.rules), f"Deal {deal}"
        if deal not in self._deals:
            raise DealError(f"{name} is not among these results.")
        rows, index = self._rows, self._deals.index(deal)
        if not self._search:
            game.play(unpack_choices(game.start, rows.choices(index), rows.moves[index]))
        elif OUTCOMES[rows.outcomes[index]] == "won":  # whatever the limits would allow just now
            game.play(solve(game, timeout=None, max_nodes=None).moves)
        return game

    def compare(self, other: Results) -> Comparison:
        """These results against another player's or rule set's, on the deals that both have."""
        return Comparison(self, other)

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each deal."""
        pandas, rows, size = import_extra("pandas"), self._rows, len(self)
        columns = {
            "deal": self._deals,
            "outcome": pandas.Categorical.from_codes(list(rows.outcomes), OUTCOMES),
            "moves": list(rows.moves[:size]),
            "cards_home": list(rows.cards_home[:size]),
            "seconds": list(rows.seconds[:size]),
        }
        if self._search:
            columns["nodes"] = list(rows.nodes[:size])
        else:
            columns["fault"] = [self._fault(i) if i in rows.faults else None for i in range(size)]
        return pandas.DataFrame(columns)

    def plot(self, ax: Any = None) -> Any:
        """Chart how many cards got home, on new or given Matplotlib axes, and return them."""
        ax = ax or import_extra("matplotlib.pyplot").subplots(figsize=(7, 3))[1]
        counts = Counter(self._rows.cards_home[: len(self)])
        colours = ["#2e9e5b" if home == 52 * self.rules.decks else "#7a8ca3" for home in counts]
        ax.bar(list(counts), [100 * count / len(self) for count in counts.values()], color=colours)
        ax.set(xlabel="Cards home", ylabel="% of deals")
        ax.set_title(f"{self._label()}: {self._rate()}", parse_math=False, fontsize="medium")
        ax.spines[["top", "right"]].set_visible(False)
        return ax

    def _count(self, outcome: str) -> int:
        return self._rows.outcomes.count(OUTCOMES.index(outcome))

    def _outcomes(self) -> Iterator[tuple[Deal, str]]:
        return zip(self._deals, map(OUTCOMES.__getitem__, self._rows.outcomes), strict=True)

    def _fault(self, index: int) -> str:
        return f"move {self._rows.moves[index] + 1}: {self._rows.faults[index]}"

    def _fault_report(self) -> str:
        faults = self._rows.faults
        examples = [
            f"  {deal_name(self._deals[i], i)}, {self._fault(i)}" for i in islice(faults, 3)
        ]
        heading = f"{self.name} went wrong on {counted(len(faults), 'deal')}; see .faults."
        return "\n".join([heading, *examples])

    def _label(self) -> str:
        return f"{self.name}, {self.rules.title}"

    def _rate(self) -> str:
        low, high = self.interval
        verb = "winnable" if self._search else "won"
        rate = "none decided" if math.isnan(self.win_rate) else f"{self.win_rate:.2%} {verb}"
        if 0 < self.undecided < len(self):
            rate += " of those decided"
        return f"{rate} (95% interval {low:.2%} to {high:.2%})"

    def __repr__(self) -> str:
        undecided = f", {self.undecided:,} undecided" if self._search else ""
        lines = [
            f"{self._label()}: {self._rate()}",
            f"{counted(len(self), 'deal')}: {self.won:,} won, {self.lost:,} lost{undecided}",
        ]
        if not self.is_complete:
            lines.append("The run stopped before its last deal.")
        if self._rows.faults:
            lines.append(self._fault_report())
        return "\n".join(lines)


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
        if not isinstance(second, Results):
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
