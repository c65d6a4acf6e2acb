"""What the solver found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, cast, get_args

from ..engine import FileFormatError, Game, Move, Position
from ..engine.arguments import number_between, one_of
from ..engine.hooks import Displayed
from ..formats.files import PathLike, naming_file, required
from ..formats.saves import read_save, write_save

Verdict = Literal["winnable", "unwinnable", "unknown"]


@dataclass(frozen=True, repr=False)
class Solution(Displayed):
    """The answer of `solve`. In a notebook it shows itself as a `Replay`.

    Attributes:
        verdict: "winnable"; "unwinnable" when the search proved that no win exists; or
            "unknown" when it reached a limit first.
        position: The position that was solved.
        moves: A win from there, or else the line found that sends the most cards home.
        nodes: How many states the search for the verdict examined.
        seconds: How long the call took, apart from any wait for compilation.
    """

    verdict: Verdict
    position: Position
    moves: tuple[Move, ...]
    nodes: int
    seconds: float

    def save(self, path: PathLike) -> None:
        """Write a JSON file. `Game.load` reads it too, as a game with these moves played."""
        game = Game.from_position(self.position)
        game.play(self.moves)
        facts = {"verdict": self.verdict, "nodes": self.nodes, "seconds": self.seconds}
        write_save(game, path, extra={"solution": facts})

    @classmethod
    def load(cls, path: PathLike) -> Solution:
        """Read what `save` wrote. The moves are replayed and checked; a loss is not proved anew."""
        game, extra = read_save(path)
        with naming_file(path):
            if "solution" not in extra:
                raise FileFormatError("This is a saved game, not a solution. Use Game.load.")
            verdict, nodes, seconds = (
                required(extra["solution"], key, '"solution"')
                for key in ("verdict", "nodes", "seconds")
            )
            verdict = one_of("verdict", verdict, get_args(Verdict), FileFormatError)
            if game.position.is_won != (verdict == "winnable"):
                outcome = "win" if game.position.is_won else "do not win"
                raise FileFormatError(f"The verdict is {verdict}, but the moves {outcome}.")
            nodes = number_between('"nodes"', nodes, 0, 2**63, FileFormatError)
            game.seconds = seconds  # which checks it
        return cls(cast(Verdict, verdict), game.start, tuple(game.moves), nodes, game.seconds)

    def __repr__(self) -> str:
        line = "a win" if self.verdict == "winnable" else "best line"
        return (
            f"<Solution: {self.verdict}, {line} of {len(self.moves)} moves, "
            f"{self.nodes:,} nodes, {self.seconds:.3f} s>"
        )
