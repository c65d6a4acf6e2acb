"""One deal at a time, in a worker: played by a player, or searched by the solver."""

import random
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..engine import Rules
from ..players.episode import Episode, Player, PlayerFault
from ..solver import solve
from .deals import Deal, start_of
from .rows import Row, pack_choices
from .time_limit import HANG, play_to_end

# Each hang costs a whole time limit, so a run gives up after this many.
MOST_HANGS = 3
OUTCOME_OF = {"winnable": "won", "unwinnable": "lost", "unknown": "undecided"}

# A process's threads share `random` and `numpy.random`, so their games take turns.
_turn = threading.Lock()
# True inside a player, which may start a run of its own.
_has_turn = ContextVar("has_turn", default=False)


def is_hang(row: Row) -> bool:
    return row.fault.startswith(HANG)


@dataclass(frozen=True)
class PlayerTrial:
    player: Player
    rules: Rules
    seed: int
    max_idle_moves: int
    timeout: float | None
    name: str

    def settings(self) -> dict[str, Any]:
        """What a checkpoint must share with the run that resumes it."""
        return {"player": self.name, "seed": self.seed, "max_idle_moves": self.max_idle_moves}

    def run(self, deals: Sequence[Deal]) -> list[Row]:
        rows: list[Row] = []
        hangs = 0
        with _borrowing_random():
            for deal in deals:
                rows.append(self._row(deal))
                hangs += is_hang(rows[-1])
                if hangs == MOST_HANGS:
                    break
        return rows

    def _row(self, deal: Deal) -> Row:
        started, fault = time.perf_counter(), ""
        episode = Episode(start_of(deal, self.rules), self.max_idle_moves)
        random.seed(f"{self.seed} {deal}")
        np.random.seed(random.Random(f"numpy {self.seed} {deal}").getrandbits(32))
        try:
            play_to_end(episode, self.player, self.timeout)
        except PlayerFault as error:
            fault = str(error)
        if episode.ending == "looped":
            fault = f"looped: {episode.idle_moves:,} moves in a row made no progress"
        moves = episode.moves.copy()  # a player that hung may yet answer
        return Row(
            "fault" if fault else "won" if episode.ending == "won" else "lost",
            len(moves),
            episode.positions[len(moves)].cards_home,
            0,
            time.perf_counter() - started,
            pack_choices(episode.positions, moves),
            fault,
        )


@dataclass(frozen=True)
class SolverTrial:
    rules: Rules
    max_nodes: int | None
    timeout: float | None
    name = "solver"

    def settings(self) -> dict[str, Any]:
        return {"player": self.name, "max_nodes": self.max_nodes, "timeout": self.timeout}

    def run(self, deals: Sequence[Deal]) -> list[Row]:
        return [self._row(deal) for deal in deals]

    def _row(self, deal: Deal) -> Row:
        position = start_of(deal, self.rules)
        solution = solve(position, self.timeout, self.max_nodes, shorten=False)
        cards_home = position.cards_home + sum(move.target == "F" for move in solution.moves)
        outcome = OUTCOME_OF[solution.verdict]
        return Row(outcome, len(solution.moves), cards_home, solution.nodes, solution.seconds)


Trial = PlayerTrial | SolverTrial


@contextmanager
def _borrowing_random() -> Iterator[None]:
    """Let this thread seed the shared generators, and give them back as they were."""
    with nullcontext() if _has_turn.get() else _turn:
        token, ours, numpys = _has_turn.set(True), random.getstate(), np.random.get_state()
        try:
            yield
        finally:
            _has_turn.reset(token)
            random.setstate(ours)
            np.random.set_state(numpys)
