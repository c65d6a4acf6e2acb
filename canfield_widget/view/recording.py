"""What a replay shows: a game's tree, the line to follow through it, and what is known of it."""

from itertools import count
from typing import NamedTuple

from ..advice.obstacle.finding import Obstacle, blocked_index, finding_obstacle
from ..advice.plan.steps import Plan, Step, finding_traps, outline
from ..advice.plan.traps import Trap
from ..advice.review import Review
from ..engine import CanfieldError, Game, Move
from ..engine.game import current_node, set_comment
from ..engine.game_access import current_line, forget_unplayed, go_to_node, root_node, tree_size
from ..engine.tree import Node, walk
from ..engine.wording.phrases import counted, quoted
from ..solver import Sliced, Solution, run_to_end, solution_deal, solution_game
from .tree import NumberedTree

MAX_REPLAY_MOVES = 50_000
# Once the tree has this many moves, a trap gets only its losing play and its reason. That keeps
# a saved page small.
_MOST_MOVES_WITH_TRAPS = 800
# A game that was never on a board's clock, and has this many lines, is taken to be a search.
_SEARCH_LINES = 4
_serials = count(1)


class Moment(NamedTuple):
    """A play of the plan that decides the game."""

    warning: str
    is_only_win: bool


class Recording:
    """A game that nobody else holds. `line` has the nodes that a replay's `step` counts."""

    def __init__(self, game: Game, solution: Solution | None = None) -> None:
        self.serial = next(_serials)
        self.game = game
        self.solution = solution
        self.title = _title(game, solution)
        self.line = list(current_line(game)[: game.move_count + 1])
        self.followed = self.line[-1]  # the end of the line that the controls follow
        self.tree = NumberedTree(game)
        self.summary = _summary(game, solution)
        self.is_search = _is_search(game, self.tree)
        self.is_explained = solution is None or solution.verdict == "unknown"
        # Each of these is keyed by the last node of a play.
        self.reasons: dict[Node, str] = {}
        self.chapters: dict[Node, str] = {}
        self.moments: dict[Node, Moment] = {}
        self.traps: list[Node] = []
        self.obstacle: Obstacle | None = None
        self.review: Review | None = None
        if solution:
            self._plan = outline(solution.position, solution.moves)
            self._add_reasons(self.line[0], self._plan, chapters=solution.verdict == "winnable")

    @classmethod
    def of_solution(cls, solution: Solution) -> "Recording":
        check_length(len(solution.moves))
        game = solution_game(solution)
        game.play(solution.moves)
        return cls(game, solution)

    @classmethod
    def of_game(cls, game: Game) -> "Recording":
        check_length(game.move_count)
        return cls(game.copy())

    def moves_to(self, node: Node) -> tuple[Move, ...]:
        moves = []
        while node.parent and node.move:
            moves.append(node.move)
            node = node.parent
        return tuple(reversed(moves))

    def game_at(self, node: Node) -> Game:
        """A copy to play on, standing at `node`, that has seen only what came before it."""
        go_to_node(self.game, self.followed)  # so that Redo follows the replay
        go_to_node(self.game, node)
        game = self.game.copy()
        forget_unplayed(game)
        game.seconds = 0
        return game

    def take_lines_from(self, game: Game) -> None:
        """Add the moves and comments of a game that `game_at` gave out."""
        ours: dict[Node | None, Node] = {}
        for node in sorted(walk(root_node(game)), key=lambda node: node.serial):
            mine = self._extend(ours[node.parent], (node.move,)) if node.move else self.line[0]
            ours[node] = mine
            # A trap's reason may have arrived after that game was given out.
            if node.comment != mine.comment and (node.comment or mine not in self.traps):
                set_comment(self.game, mine, node.comment)

    def add_review(self, review: object) -> None:
        if not isinstance(review, Review):
            raise CanfieldError(f"review must be True, False or a Review, not {quoted(review)}.")
        places = [(note.move_number - 1, note.position) for note in review.notes.values()]
        if not review.chances and review.move_number and review.position:
            places.append((review.move_number - 1, review.position))
        positions = dict(enumerate(node.position for node in self.line[:-1]))
        if len(review.chances) not in (0, len(self.line)) or any(
            positions.get(index) != position for index, position in places
        ):
            raise CanfieldError("That review is of another game, or of fewer or more of its moves.")
        self.review = review

    def explaining(self) -> Sliced[Plan | Obstacle]:
        """Work out a solution's traps or its obstacle, for `explain`. It changes nothing."""
        assert self.solution
        if self.solution.verdict == "winnable":
            return finding_traps(self._plan, explained=True)
        return finding_obstacle(self.solution.position)

    def explain(self, found: Plan | Obstacle) -> None:
        self.is_explained = True
        if isinstance(found, Obstacle):
            self._add_obstacle(found)
        else:
            self._add_traps(found)

    def explain_now(self) -> None:
        if not self.is_explained:
            self.explain(run_to_end(self.explaining()))

    def _add_obstacle(self, obstacle: Obstacle) -> None:
        """Follow a line that runs up against it. Where no card can move, go through the stock."""
        self.obstacle = obstacle
        own = self.moves_to(self.followed)
        if own and blocked_index(obstacle) in (None, len(self.followed.position.reserve) - 1):
            return
        moves = obstacle.moves
        self.followed = self._extend(self.line[0], moves)
        aside = (node for node in self.line if moves[: node.depth] != own[: node.depth])
        if first := next((node for node in aside if node in self.reasons), None):
            self.chapters[first] = "Another line that was tried"
        self._add_reasons(self.line[0], outline(obstacle.position, moves))

    def _add_traps(self, plan: Plan) -> None:
        found: list[tuple[int, Node, Trap]] = []
        start = self.line[0]
        for step in plan:
            end = self._extend(start, step.moves)
            if step.warning:
                self.moments[end] = Moment(step.warning, step.is_only_win)
            found += [(_rank(step, index), start, trap) for index, trap in enumerate(step.traps)]
            start = end
        found.sort(key=lambda each: each[0])
        self.traps = [self._extend(start, trap.moves) for _, start, trap in found]
        for end, (_, _, trap) in zip(self.traps, found, strict=True):
            self._comment(end, trap.reason)
            rest = trap.line[len(trap.moves) :]
            if 0 < len(rest) <= _MOST_MOVES_WITH_TRAPS - tree_size(self.game):
                self._add_reasons(end, outline(end.position, rest))
                self._comment(self._extend(end, rest), trap.obstacle().summary)

    def _add_reasons(self, node: Node, plan: Plan, chapters: bool = False) -> None:
        titles = {chapter.steps.start: chapter.title for chapter in plan.chapters if chapters}
        for index, step in enumerate(plan):
            node = self._extend(node, step.moves)
            self.reasons[node] = step.reason
            if index in titles:
                self.chapters[node] = titles[index]

    def _comment(self, node: Node, text: str) -> None:
        set_comment(self.game, node, node.comment or text)

    def _extend(self, node: Node, moves: tuple[Move, ...]) -> Node:
        """The node that these moves lead to. Those that are new are added to the tree."""
        for index, move in enumerate(moves):
            child = next((each for each in node.children if each.move == move), None)
            if child is None:
                if current_node(self.game) is not node:
                    go_to_node(self.game, node)
                self.game.play(moves[index:])
                return current_node(self.game)
            node = child
        return node


def check_length(move_count: int) -> None:
    if move_count > MAX_REPLAY_MOVES:
        raise CanfieldError(
            f"A replay is limited to {MAX_REPLAY_MOVES:,} moves, and this has {move_count:,}."
        )


def _rank(step: Step, index: int) -> int:
    """The order in which traps get their lines: the most tempting of each key moment first."""
    return index if step.warning else index + 3


def _title(game: Game, solution: Solution | None) -> str:
    deal = solution_deal(solution) if solution else game.deal
    # A verdict on a later position must not seem to be one on the deal.
    later = "" if game.deal else ", mid-game"
    return game.rules.title + (f", deal {deal}{later}" if deal else "")


def _is_search(game: Game, tree: NumberedTree) -> bool:
    if not game.move_count:
        return len(tree.nodes) > 1
    return not game.seconds and sum(not node.children for node in tree.nodes) >= _SEARCH_LINES


def _summary(game: Game, solution: Solution | None) -> str:
    moves = counted(game.move_count, "move")
    if solution:
        return {
            "winnable": f"Winnable in {moves}",
            "unwinnable": "Unwinnable: every line was ruled out",
            "unknown": "Undecided: the search stopped",
        }[solution.verdict]
    if not game.move_count and game.variations:
        lines = sum(not node.children for node in walk(root_node(game)))
        return f"{counted(lines, 'line')} tried"
    return {"won": f"Won in {moves}", "stuck": f"Stuck after {moves}"}.get(game.status, moves)
