"""What the solver found."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, cast, get_args

from ..engine import CanfieldError, FileFormatError, Game, Move, Position, as_position
from ..engine.arguments import number_between, one_of
from ..engine.deals import numbered_position, read_deal
from ..engine.finish import line_wins
from ..engine.immutable import Immutable
from ..engine.knowledge import Known
from ..engine.position import is_filled_in
from ..engine.tree import Tree
from ..engine.wording.phrases import ONE_WAY, quoted
from ..formats.autosave import write_save
from ..formats.files import PathLike, naming_file, required
from ..formats.saves import read_save
from .slices import run_to_end

if TYPE_CHECKING:
    from ..advice.obstacle.finding import Obstacle
    from ..advice.plan.steps import Plan

Verdict = Literal["winnable", "unwinnable", "unknown"]
VERDICTS = get_args(Verdict)
MOST_POSITIONS = 5000  # in the tree of a search, which with its draws must fit in a game


class Origin(NamedTuple):
    """What a solution remembers of the game that it came from."""

    deal: int | None = None
    unseen: str | tuple[int, int] | None = None  # as `Known.read` takes it


@dataclass(frozen=True, repr=False)
class Solution(Immutable):
    """The answer of `solve`. In a notebook it shows itself as a `Replay`.

    Its moves are replayed when it is made. They must win if, and only if, it says "winnable".

    Attributes:
        verdict: "winnable"; "unwinnable" when the search proved that no win exists; or
            "unknown" when it reached a limit first.
        position: The position that was solved.
        moves: A win from there. Otherwise the line that sent most cards home among those that
            the search tried. It skips lines that it proves hopeless, so another may send more.
        nodes: How many states the search for the verdict examined.
        seconds: How long the call took, apart from any time while the solver was compiled.
    """

    verdict: Verdict
    position: Position
    moves: tuple[Move, ...]
    nodes: int
    seconds: float

    # An instance shadows this. It is no field, so it has no part in equality.
    _origin: ClassVar[Origin] = Origin()

    def __post_init__(self) -> None:
        if self.verdict not in VERDICTS:
            vars(self)["verdict"] = one_of("verdict", self.verdict, VERDICTS)
        if not isinstance(self.position, Position):
            raise CanfieldError(f"A solution needs a Position, not {quoted(self.position)}.")
        moves, is_won = _replayed(self.position, self.moves)
        if is_won != (self.verdict == "winnable"):
            outcome = "win" if is_won else "do not win"
            raise CanfieldError(f"The verdict is {self.verdict}, but the moves {outcome}.")
        vars(self)["moves"] = moves

    def plan(self, timeout: float | None = 5) -> Plan:
        """The moves as plays, each with what it is for and, in a win, the plays that would lose.

        The search for those takes up to `timeout` seconds, and lists only what it has proved.
        """
        from ..advice.plan.steps import plan_of

        return plan_of(self, timeout)

    def obstacle(self, timeout: float | None = 5, max_positions: int = 30_000) -> Obstacle | None:
        """Why the position is lost, or None unless the verdict is "unwinnable".

        It searches for up to `timeout` seconds, and visits up to `max_positions` positions. At
        either limit it says less, and still only what is proved.
        """
        from ..advice.obstacle.finding import obstacle_of

        return obstacle_of(self, timeout, max_positions)

    def save(self, path: PathLike) -> None:
        """Write a JSON file. `Game.load` reads it too, as a game with these moves played."""
        game = solution_game(self)
        game.play(self.moves)
        facts = {"verdict": self.verdict, "nodes": self.nodes, "seconds": self.seconds}
        write_save(game, path, extra={"solution": facts | self._origin._asdict()})

    @classmethod
    def load(cls, path: PathLike) -> Solution:
        """Read what `save` wrote. The moves are replayed and checked; a loss is not proved anew."""
        game, extra = read_save(path)
        with naming_file(path):
            if "solution" not in extra:
                raise FileFormatError("This is a saved game, not a solution. Use Game.load.")
            facts = extra["solution"]
            verdict, nodes, seconds = (
                required(facts, key, '"solution"') for key in ("verdict", "nodes", "seconds")
            )
            verdict = one_of("verdict", verdict, VERDICTS, FileFormatError)
            nodes = number_between('"nodes"', nodes, 0, 2**63, FileFormatError)
            game.seconds = seconds  # which checks it
            solution = cls(cast(Verdict, verdict), game.start, game.moves, nodes, game.seconds)
            deal, unseen = facts.get("deal"), facts.get("unseen")
            if unseen is not None:
                unseen = Known.read(game.start, unseen).unseen_text(game.start)
            return with_origin(solution, Origin(None if deal is None else read_deal(deal), unseen))

    def search(self, max_positions: int = 500) -> Game:
        """The lines that the search tried, in order, as a game's variations. `Replay` shows them.

        The comment at the end of each line says why it ended. The tree holds the beginning of
        the search, up to `max_positions` positions; those that a draw leads to are not counted.
        """
        from .search_tree import search_tree

        most = number_between("max_positions", max_positions, 1, MOST_POSITIONS)
        return run_to_end(search_tree(self, most))

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        from ..widgets.replay import solution_bundle

        return solution_bundle(self)

    def __repr__(self) -> str:
        line = "a win" if self.verdict == "winnable" else "best line"
        scope = f" in {ONE_WAY}" * is_filled_in(self.position)
        return (
            f"<Solution: {self.verdict}{scope}, {line} of {len(self.moves)} moves, "
            f"{self.nodes:,} nodes, {self.seconds:.3f} s>"
        )


def _replayed(position: Position, moves: Any) -> tuple[tuple[Move, ...], bool]:
    """The moves as a tuple, and whether they win. An illegal one raises a `MoveError`."""
    if isinstance(moves, tuple) and (is_won := line_wins(position, moves)) is not None:
        return moves, is_won
    game = Game.from_position(position)
    game.play(moves)  # which reads moves in any form, and says what is wrong with them
    return game.moves, game.position.is_won


def position_and_origin(game: Game | Position) -> tuple[Position, Origin]:
    """The position of a `game` argument, and what its solution is to remember."""
    if not isinstance(game, Game):
        return as_position(game), Origin()
    with game.lock:
        return as_position(game), Origin(game.deal, game.known.unseen_text(game.position))


def with_origin(solution: Solution, origin: Origin) -> Solution:
    """Complete a solution that has just been made."""
    vars(solution)["_origin"] = origin
    return solution


def solution_deal(solution: Solution) -> int | None:
    """The deal number of the game that was solved, however far that game had got."""
    return solution._origin.deal


def solution_game(solution: Solution) -> Game:
    """A new game at the solved position, which remembers what the solved game had seen."""
    position, (deal, unseen) = solution.position, solution._origin
    is_start = deal is not None and numbered_position(deal, position.rules) == position
    known = None if unseen is None else Known.read(position, unseen)
    return Game.from_tree(Tree(position), deal if is_start else None, known)
