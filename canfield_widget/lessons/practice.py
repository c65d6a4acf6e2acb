"""A review's mistakes as exercises, with the judge that Try it again has."""

from functools import cache

from ..advice.following import hinted_route
from ..advice.judging import Note, Retry, judge_retry, known_along, seen_along
from ..advice.review import Review
from ..engine import CanfieldError, Game
from ..engine.observation import masked
from ..engine.tree import Node, Tree
from ..engine.wording.phrases import card_symbol
from ..solver import Sliced, run_to_end
from .assignment import Assignment
from .feedback import deed
from .goals import Goal, Turn


def practice(review: Review) -> Sliced[list[Assignment]]:
    if not (review._played and review.chances):
        raise CanfieldError("Only a fair review tells mistakes from luck. Give review peek=False.")
    start, moves, _ = review._played
    tree = Tree(start)
    line = tree.extend(tree.root, moves).path()
    made = []
    for note in review.notes.values():
        if note.better:
            made.append((yield from _assignment(note, tree, line[note.move_number - 1])))
    return made


def _assignment(note: Note, tree: Tree, start: Node) -> Sliced[Assignment]:
    seen = seen_along(start)
    table = masked(seen)
    hinted = yield from hinted_route(seen)
    # The judge takes a line, so each position stands for the first line that reached it.
    nodes = {node.position: node for node in tree.extend(start, hinted).path()[start.depth :][::-1]}

    @cache
    def judged(turn: Turn) -> Retry | None:
        node = tree.extend(nodes.get(turn.before, start), [turn.move])
        nodes.setdefault(turn.after, node)
        return run_to_end(judge_retry(note, start, node))

    def is_met(turn: Turn) -> bool:
        return bool((found := judged(turn)) and found.is_better)

    def fault(turn: Turn) -> str | None:
        return found.text if (found := judged(turn)) and not found.is_better else None

    # The odds remember their searches, so these spare the player a wait after each move.
    for play in table.plays():
        yield from judge_retry(note, start, tree.extend(start, play.moves))

    goal, position = Goal("function", None, is_met, fault=fault), start.position
    assert note.better
    answer = goal.part_that_meets(position, note.better.moves) or goal.part_that_meets(
        position, hinted
    )
    played = deed(Turn(position, note.played.move, position.after(note.played)))
    card = note.better.card
    return Assignment(
        Game.from_tree(Tree(position), None, known_along(start)),
        f"At move {note.move_number} you {played}. Find a better play.",
        goal,
        explanation=note.summary,
        answer=answer,
        reveal="seen",
        hint=f"Look at the {card_symbol(card)}."
        if card
        else "Not every card that can move should.",
    )
