"""Why a lost game is lost."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ...engine import DRAW, Card, Game, Move, Position
from ...engine.arguments import number_between
from ...engine.immutable import Immutable
from ...engine.limits import MAX_PASSES
from ...engine.marks import Marks
from ...engine.position import after_moves
from ...engine.talon import stops_at
from ...engine.tree import Node, Tree
from ...engine.wording.phrases import card_symbol, sentence
from ...solver import Solution, decide_in_slices, freeing_in_slices, solution_game
from ...solver.slices import Clock, Limit, MustStop, Sliced, never, run_to_end, until
from ..plan.wording import add_reasons
from .claims import (
    Claim,
    Evidence,
    Says,
    first_true,
    holds,
    stranded_cards,
    stuck_card,
    subject,
    word,
)
from .search import Reach, finding_reach, generous_facts

if TYPE_CHECKING:
    from ...drawing import Diagram

DEFAULT_POSITIONS = 30_000
MOST_POSITIONS = 1_000_000
# Most lost games have fewer positions than this, and need nothing from the solver.
_FIRST_POSITIONS = 300
# The solver's limit, for each position allowed here. Its nodes cost far less.
_NODES_FOR_A_POSITION = 100
# More passes that win are found quickly, if at all.
_NODES_FOR_MORE_PASSES = 50_000


@dataclass(frozen=True, repr=False)
class Obstacle(Immutable):
    """Why a position cannot be won, from `Solution.obstacle`. All that it says is proved.

    It displays as a diagram with its summary, and prints as the summary.

    Attributes:
        position: The lost position.
        card: The first reserve card that no line can free. None where the cause is another, or a
            limit was reached before the card was proved.
        headline: The cause, in one short sentence.
        reasons: More sentences: why each of the card's ways out is shut, or what else is proved.
        named_cards: The cards that the summary names.
        moves: A line that goes as far as it can, and runs up against the obstacle.
    """

    position: Position
    card: Card | None
    headline: str
    reasons: tuple[str, ...]
    named_cards: tuple[Card, ...]
    moves: tuple[Move, ...]
    _consequence: str  # the headline as the end of a sentence about a losing play
    _solution: Solution | None = field(default=None, compare=False)
    _evidence: Evidence | None = field(default=None, compare=False)

    @property
    def summary(self) -> str:
        """The headline and the reasons, as one paragraph."""
        return " ".join((self.headline, *self.reasons))

    def diagram(self) -> Diagram:
        """The position with the named cards marked, and spread out where they would be hidden."""
        from ...drawing.explanations import ObstacleDiagram

        return ObstacleDiagram(self)

    def game(self) -> Game:
        """A game at the position, told in comments and marks, with `moves` to redo."""
        game = (
            solution_game(self._solution) if self._solution else Game.from_position(self.position)
        )
        with game.editing() as tree:
            add_obstacle(tree, tree.root, self)
            tree.go_to(tree.root)
        return game

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        from ...drawing.explanations import obstacle_bundle

        return obstacle_bundle(self)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_evidence": None}  # whose classes are free to change

    def __repr__(self) -> str:
        return self.summary


def blocked_index(obstacle: Obstacle) -> int | None:
    """Where its card lies, from the bottom of the reserve. With two decks, a twin may lie above."""
    if obstacle.card is None:
        return None
    return len(after_moves(obstacle.position, obstacle.moves).reserve) - 1


def add_obstacle(tree: Tree, node: Node, obstacle: Obstacle) -> Node:
    """Annotate its position and its line, whose last node is returned."""
    _mark(node, obstacle)
    return add_line_to(tree, node, obstacle, obstacle.moves)


def add_line_to(tree: Tree, node: Node, obstacle: Obstacle, moves: tuple[Move, ...]) -> Node:
    """Add a line that runs up against the obstacle, which is told anew for the table at its end."""
    end = add_reasons(tree, node, moves)
    if evidence := obstacle._evidence:
        # Whatever never happens from the start never happens from here. More passes may not win.
        facts = evidence.at_the_end if evidence.kept else evidence.anywhere
        evidence = evidence._replace(position=end.position, anywhere=facts, wins_with=None)
        _mark(end, _told(evidence, ()) if moves else obstacle)
    return end


def _mark(node: Node, obstacle: Obstacle) -> None:
    for line in (obstacle.headline, *obstacle.reasons):
        if line not in node.comment:  # a trap's own reason may quote it
            node.add_comment(line)
    node.marks = node.marks.joined(Marks(obstacle.named_cards))


def obstacle_of(solution: Solution, timeout: float | None, max_positions: int) -> Obstacle | None:
    clock = Clock(Limit.of(timeout))
    most = number_between("max_positions", max_positions, 0, MOST_POSITIONS)
    if solution.verdict != "unwinnable":
        return None
    found = run_to_end(clock.timing(finding_obstacle(solution.position, most, clock.is_up)))
    return replace(found, _solution=solution)


def finding_obstacle(
    position: Position,
    max_positions: int = DEFAULT_POSITIONS,
    must_stop: MustStop = never,
) -> Sliced[Obstacle]:
    """The obstacle of a position that is already proved lost. Under its limits it says less."""
    nodes = max_positions * _NODES_FOR_A_POSITION
    reach = yield from finding_reach(position, min(max_positions, _FIRST_POSITIONS), must_stop)
    left, moves, is_least = reach.reserve, reach.moves, reach.is_complete
    if not is_least:
        left, moves, is_least = yield from _asking_the_solver(position, reach, nodes, must_stop)
    wins_with = yield from _passes_that_win(position, min(nodes, _NODES_FOR_MORE_PASSES), must_stop)
    if not reach.is_complete and max_positions > _FIRST_POSITIONS and not must_stop():
        reach = yield from finding_reach(position, max_positions, must_stop)
        if reach.reserve <= left:  # its line is the shorter
            left, moves, is_least = reach.reserve, reach.moves, is_least or reach.is_complete

    kept = left if is_least else 0
    bound = None if reach.is_complete else generous_facts(position, kept)
    facts = bound or reach.anywhere, bound or reach.at_the_end
    most_home = reach.most_home if reach.is_complete else None
    evidence = Evidence(position, kept, left, *facts, most_home, wins_with)
    return _told(evidence, moves or _one_pass(position))


def _told(evidence: Evidence, moves: tuple[Move, ...]) -> Obstacle:
    position, decks = evidence.position, evidence.position.rules.decks
    passes = [Claim(evidence.wins_with)] if evidence.wins_with else []
    cause, *reasons = [*stuck_card(evidence), *passes] if evidence.kept else _other_cause(evidence)
    reasons += [claim for claim in [Claim(Says.FILLED_IN)] if holds(claim, evidence)]
    stranded = [] if evidence.kept else stranded_cards(evidence)
    clauses = [word(claim, evidence) for claim in reasons]
    it = "it" if decks == 1 else "they"
    clauses[len(passes) : len(passes)] = [
        f"{it} {word(claim, evidence)}"
        if claim.cards[0] in cause.cards
        else f"{subject(claim.cards, decks)} {word(claim, evidence)}, so {it} can never go home"
        for claim in stranded
    ]
    card, headline = cause.cards[0] if evidence.kept else None, word(cause, evidence)
    consequence = headline
    if card and decks == 1:
        consequence = f"the reserve's {card_symbol(card)} can never be freed"
    elif cause.says in (Says.MOST_HOME, Says.LOST) and Claim(Says.RESERVE_EMPTIES) in reasons:
        consequence += ", even by emptying the reserve"
    named = dict.fromkeys(card for claim in (cause, *reasons, *stranded) for card in claim.named())
    said = sentence(headline), tuple(map(sentence, clauses))
    return Obstacle(position, card, *said, tuple(named), moves, consequence, _evidence=evidence)


def _other_cause(evidence: Evidence) -> list[Claim]:
    """Where no reserve card is proved to be stuck: the most exact cause, and what else is known."""
    first = [claim.cards[:1] for claim in stranded_cards(evidence)[:1]]
    most_home = Claim(Says.MOST_HOME, number=evidence.most_home or 0)
    causes = [
        Claim(says, cards) for cards in first for says in (Says.NEVER_HOME, Says.NO_COPY_HOME)
    ]
    cause = first_true(evidence, Claim(Says.PASSES_RUN_OUT), *causes, most_home, Claim(Says.LOST))
    rest = [Claim(Says.ONE_MORE_PASS), Claim(Says.ENDLESS_PASSES), most_home]
    rest.append(Claim(Says.RESERVE_EMPTIES))
    if evidence.least_reserve or cause.says is Says.LOST:
        rest.append(Claim(Says.CUT_SHORT))
    return [cause, *(claim for claim in rest if claim != cause and holds(claim, evidence))]


def _asking_the_solver(
    position: Position, reach: Reach, nodes: int, must_stop: MustStop
) -> Sliced[tuple[int, tuple[Move, ...], bool]]:
    """The smallest reserve found, the line to it, and whether it is proved to be the smallest.

    The solver says nothing of why, but it can rule out far larger games than the search here.
    """
    left, moves = reach.reserve, reach.moves
    while left:
        freeing = freeing_in_slices(position, len(position.reserve) - left + 1, nodes)
        verdict, line = (yield from until(must_stop, freeing)) or ("unknown", ())
        if verdict != "winnable":
            return left, moves, verdict == "unwinnable"
        moves = tuple(line)
        left = len(after_moves(position, moves).reserve)
    return left, moves, True


def _passes_that_win(position: Position, nodes: int, must_stop: MustStop) -> Sliced[Says | None]:
    if passes := position.rules.passes:
        for more, says in ((passes + 1, Says.ONE_MORE_PASS), (None, Says.ENDLESS_PASSES)):
            if more is None or more <= MAX_PASSES:
                easier = replace(position, rules=position.rules.replace(passes=more))
                if (yield from until(must_stop, decide_in_slices(easier, nodes))) == "winnable":
                    return says
    return None


def _one_pass(position: Position) -> tuple[Move, ...]:
    """Where no card can move, the draws that show it."""
    sizes = [turned for turned, _ in stops_at(position)]
    return (DRAW,) * max((sizes.index(size) for size in sizes if size), default=0)
