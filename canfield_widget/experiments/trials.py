"""One deal at a time, in a worker: played by a player, or searched by the solver."""

import time
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..engine import Game, MoveError, Rules
from ..engine.deals import numbered_position
from ..engine.status import is_progress
from ..engine.wording.phrases import quoted
from ..players import Player
from ..solver import solve
from .identity import digest_of
from .rows import Row, pack_choices
from .seeding import borrowing_random, seed_game
from .watchdog import TookTooLong, Watchdog

# Each hang costs a whole time limit, so a run gives up after this many.
MOST_HANGS = 3
_HANG = "gave no move within"
_STUCK_CHECK_EVERY = 30
_PACKAGE = Path(__file__).parent.parent
OUTCOME_OF = {"winnable": "won", "unwinnable": "lost", "unknown": "undecided"}


def is_hang(row: Row) -> bool:
    return row.fault.startswith(_HANG)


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
        return {
            "player": self.name,
            "source": digest_of(self.player),
            "seed": self.seed,
            "max_idle_moves": self.max_idle_moves,
        }

    def run(self, deals: Sequence[int]) -> list[Row]:
        rows: list[Row] = []
        hangs, watchdog = 0, Watchdog(self.timeout)
        with borrowing_random(), watchdog.watching():
            for deal in deals:
                rows.append(self._row(deal, watchdog))
                hangs += is_hang(rows[-1])
                if hangs == MOST_HANGS:
                    break
        return rows

    def _row(self, deal: int, watchdog: Watchdog) -> Row:
        started, game = time.perf_counter(), Game(deal, self.rules)
        seed_game(self.seed, deal)
        fault = self._play(game, watchdog)
        return Row(
            "fault" if fault else "won" if game.position.is_won else "lost",
            game.move_count,
            game.position.cards_home,
            0,
            time.perf_counter() - started,
            pack_choices(game.positions, game.moves),
            fault,
        )

    def _play(self, game: Game, watchdog: Watchdog) -> str:
        """Play to the end. Returns what the player did wrong, if anything."""
        idle_moves = 0
        while (position := game.position)._legal_moves():
            is_due = idle_moves >= self.max_idle_moves
            if (is_due or idle_moves == _STUCK_CHECK_EVERY) and position.status == "stuck":
                break
            if is_due:
                return f"looped: {idle_moves:,} moves in a row made no progress"
            try:
                answer = watchdog.call(self.player, game.observation())
            except TookTooLong:
                return f"{_HANG} {self.timeout:g} s"
            except (Exception, SystemExit) as error:
                return f"raised {type(error).__name__}: {error}{_place_in_player(error)}"
            if answer is None:
                break
            try:
                move = position.parse_move(answer)
            except MoveError as refusal:
                return f"played {quoted(str(answer))}: {refusal}"
            idle_moves = 0 if is_progress(position, move) else idle_moves + 1
            game.play(move)
        return ""


@dataclass(frozen=True)
class SolverTrial:
    rules: Rules
    max_nodes: int | None
    timeout: float | None
    name = "solver"

    def settings(self) -> dict[str, Any]:
        return {"player": self.name, "max_nodes": self.max_nodes, "timeout": self.timeout}

    def run(self, deals: Sequence[int]) -> list[Row]:
        return [self._row(deal) for deal in deals]

    def _row(self, deal: int) -> Row:
        position = numbered_position(deal, self.rules)
        solution = solve(position, self.timeout, self.max_nodes, shorten=False)
        cards_home = position.cards_home + sum(move.target == "F" for move in solution.moves)
        outcome = OUTCOME_OF[solution.verdict]
        return Row(outcome, len(solution.moves), cards_home, solution.nodes, solution.seconds)


Trial = PlayerTrial | SolverTrial


def _place_in_player(error: BaseException) -> str:
    """The player's own line, and not that of a library which it called."""
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    if not outside:
        return ""
    frame = [frame for frame in outside if frame.filename == outside[0].filename][-1]
    return f" ({frame.name}, line {frame.lineno})"
