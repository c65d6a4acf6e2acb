"""What a replay shows: an annotated game, and the line to follow through it.

A solution, a plan, an obstacle and a review each become one here.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from ..advice.obstacle.finding import Obstacle, add_obstacle, blocked_index, finding_obstacle
from ..advice.plan.steps import Plan, add_plan, add_traps, finding_traps, outline
from ..advice.review import Review
from ..engine import CanfieldError, Game, Move, Position
from ..engine.marks import Marks
from ..engine.naming import is_corrected
from ..engine.notation.move_text import MovesGiven
from ..engine.position import is_filled_in, missing_cards
from ..engine.tree import Node, walk
from ..engine.wording.phrases import counted, game_title, quoted
from ..solver import Sliced, Solution, Verdict, run_to_end, solution_deal, solution_game
from .review import add_review
from .tree import NumberedTree

Source = Solution | Game | Position | Plan | Obstacle | Review

MAX_REPLAY_MOVES = 50_000
# A game that was never on a board's clock, and has this many lines, is taken to be a search.
_SEARCH_LINES = 4
_serials = count(1)


class Recording:
    """Takes a game that nobody else holds, and annotates a copy of it."""

    def __init__(self, game: Game, solution: Solution | None = None) -> None:
        if game.move_count > MAX_REPLAY_MOVES:
            raise CanfieldError(
                f"A replay is limited to {MAX_REPLAY_MOVES:,} moves, "
                f"and this has {game.move_count:,}."
            )
        self.serial = next(_serials)
        self._unexplained = game  # for a board, which should not list the plan's traps
        self.game = game.copy()
        self.tree = self.game.tree
        self.numbered = NumberedTree(self.game)
        self.line = self.tree.line[: game.move_count + 1]  # the nodes that `step` counts
        self.followed = self.line[-1]  # the end of the line that the controls follow
        self.solution = solution
        self.review: Review | None = None
        self.obstacle: Obstacle | None = None
        self.tried: list[Node] = []  # the positions that the player has gone to, oldest first
        self.verdicts: dict[Node, Verdict] = {}
        self.is_explained = solution is None or solution.verdict == "unknown"
        self.title = _title(game, solution)
        self.summary = _summary(game, solution)
        self.is_search = _is_search(game)
        if solution:
            self.plan = outline(game.positions, game.moves)
            chapters = self.plan.chapters if solution.verdict == "winnable" else ()
            add_plan(self.tree, self.line[0], replace(self.plan, chapters=chapters))
            self.verdicts[self.line[0]] = solution.verdict

    @classmethod
    def of(cls, source: Source, moves: MovesGiven | None = None) -> "Recording":
        given: object = source
        if isinstance(source, Game | Position):
            game = source.copy() if isinstance(source, Game) else Game.from_position(source)
            if moves is not None:
                game = game.from_here() if game.move_count else game
                game.play(moves)
            return cls(game)
        if not isinstance(given, Source):
            raise CanfieldError(
                "Replay takes a Solution, a Game, a Plan, an Obstacle, a Review, or a Position "
                f"and moves, not {quoted(source)}."
            )
        if moves is not None:
            kind = type(source).__name__.lower()
            raise CanfieldError(f"That {kind} has its own moves. Give a position with yours.")
        if isinstance(source, Review):
            return cls._of_review(source)
        solution = source if isinstance(source, Solution) else source._solution
        game = solution_game(solution) if solution else Game.from_position(source.position)
        with game.editing() as tree:  # these moves have been checked
            tree.go_to(tree.extend(tree.root, source.moves))
        if isinstance(source, Obstacle):
            lost = Solution("unwinnable", game.start, game.moves, 0, 0)
            recording = cls(game, solution or lost)
            recording.explain(source)
            return recording
        if not solution and game.position.is_won:
            solution = Solution("winnable", game.start, game.moves, 0, 0)
        return cls(game, solution)

    @classmethod
    def _of_review(cls, review: Review) -> "Recording":
        if not review._played:
            raise CanfieldError("That review does not hold its game. Use Replay(game, review=...).")
        start, moves, deal = review._played
        game = Game(deal, start.rules) if deal else Game.from_position(start)
        game.play(moves)
        recording = cls(game)
        recording.add_review(review)
        return recording

    def add_review(self, review: object) -> None:
        if not isinstance(review, Review):
            raise CanfieldError(f"review must be True, False or a Review, not {quoted(review)}.")
        add_review(self.line, review)
        self.review, self.is_search = review, False

    def explaining(self) -> Sliced[Plan | Obstacle]:
        """Work out a solution's traps or its obstacle, for `explain`. It changes nothing."""
        assert self.solution
        if self.solution.verdict == "winnable":
            return finding_traps(self.plan, explained=True)
        return finding_obstacle(self.solution.position)

    def explain(self, found: Plan | Obstacle) -> None:
        self.is_explained, root = True, self.line[0]
        if isinstance(found, Plan):
            self.plan = found
            add_plan(self.tree, root, found)
            add_traps(self.tree, root, found)
            self.verdicts |= {node: "unwinnable" for node in walk(root) if node.glyph == "??"}
            return
        # The solution's own line is followed if it runs up against the obstacle.
        own, top = self.followed.moves(), len(self.followed.position.reserve) - 1
        is_enough = own and blocked_index(found) in (None, top)
        self.obstacle = replace(found, moves=own) if is_enough else found
        self.followed = add_obstacle(self.tree, root, self.obstacle)
        followed = set(self.followed.path())
        # What it says of the piles holds only at the end, but the cards out of reach stay there.
        out_of_reach = {*found.position.stock, *found.position.waste}
        out_of_reach.update(found.position.reserve[: blocked_index(found)])
        blocking = Marks(tuple(card for card in found.named_cards if card in out_of_reach))
        for node in followed:
            if node.comment and not node.marks:
                node.marks = blocking
        if aside := [node for node in self.line if node.comment and node not in followed]:
            aside[0].comment = f"# Another line that was tried\n{aside[0].comment}"

    def explain_now(self) -> None:
        if not self.is_explained:
            self.explain(run_to_end(self.explaining()))

    def play(self, node: Node, move: Move) -> Node:
        """Make the player's legal move."""
        self.tried.append(self.tree.extend(node, [move]))
        return self.tried[-1]

    def unjudged(self) -> list[Node]:
        """The player's positions that have no verdict yet. What follows a loss needs none."""
        settled = set(self.verdicts)
        for node in walk(self.line[0]):
            if self.verdicts.get(node) == "unwinnable":
                settled.update(walk(node))
        settled.update(self.followed.path())
        return [n for n in self.tried if n not in settled and not missing_cards(n.position)]

    def judge(self, node: Node, verdict: Verdict) -> None:
        self.verdicts |= dict.fromkeys(node.path() if verdict == "winnable" else [node], verdict)

    def game_at(self, node: Node) -> Game:
        """A game to play on, standing at `node`, that has seen only what came before it."""
        tree = self._unexplained.tree.copy()
        for end in {*self.tried} - {each.parent for each in self.tried}:
            tree.extend(tree.root, end.moves())
        for end in (self.followed, node):  # so that Redo follows the replay
            tree.go_to(tree.extend(tree.root, end.moves()))
        game = Game.from_tree(tree, self.game.deal)
        game.tags.update(self.game.tags)
        return game

    def take_lines_from(self, game: Game) -> None:
        """Add the moves and comments of a game that `game_at` gave out."""
        if is_corrected(self.game.start, game.start):
            return  # it has other cards now, and stays in its board's history
        for node, comment in self._comments_of(self._unexplained):
            node.remove_comment(comment)
        had = set(walk(self.line[0]))
        self.game.merge(game)
        self.tried += [node for node in walk(self.line[0]) if node not in had]
        self._unexplained = game.copy()
        for node, comment in self._comments_of(game):
            node.add_comment(comment)

    def _comments_of(self, game: Game) -> Iterator[tuple[Node, str]]:
        for node in walk(game.tree.root):
            if node.comment:
                yield self.tree.extend(self.line[0], node.moves()), node.comment


def _title(game: Game, solution: Solution | None) -> str:
    # A verdict must not seem to be one on cards that nobody named.
    if is_filled_in(game.start):
        return f"{game.rules.title}, as filled in"
    deal = game.deal or (solution_deal(solution) if solution else None)
    return game_title(game.rules.title, deal, is_mid_game=not game.deal)


def _is_search(game: Game) -> bool:
    if not game.move_count:
        return game.tree.size > 1
    return not game.seconds and _line_count(game) >= _SEARCH_LINES


def _line_count(game: Game) -> int:
    return sum(not node.children for node in walk(game.tree.root))


def _summary(game: Game, solution: Solution | None) -> str:
    moves = counted(game.move_count, "move")
    if solution:
        return {
            "winnable": f"Winnable in {moves}",
            "unwinnable": "Unwinnable: every line was ruled out",
            "unknown": "Undecided: the search stopped",
        }[solution.verdict]
    if not game.move_count and game.variations:
        return f"{counted(_line_count(game), 'line')} tried"
    return {"won": f"Won in {moves}", "stuck": f"Stuck after {moves}"}.get(game.status, moves)
