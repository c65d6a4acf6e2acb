"""A game's tree of moves, numbered for the browser."""

from itertools import islice
from typing import TypedDict

from ..engine import Game, Move, Position
from ..engine.arguments import whole_number
from ..engine.plays import moved_card, target_card
from ..engine.tree import Node, walk
from ..engine.wording.phrases import card_symbol
from ..engine.wording.refusals import place_name

# Once this many moves are listed, only those of the game's current line are added.
MAX_LISTED_MOVES = 20_000


class MoveTree(TypedDict):
    """Every move tried, numbered in the order tried. Number 0 is the start. It has no positions."""

    labels: list[str]  # "J♥ from pile 2 onto Q♠", or "" for a draw
    branches: dict[int, int]  # each move's parent, where that is not the number before it
    comments: dict[int, str]
    glyphs: dict[int, str]
    marked: list[int]  # the positions that have highlights or arrows
    gone: list[int]  # moves that have been deleted, which keep their numbers
    complete: bool  # false where side lines were left out of a very large tree


class NumberedTree:
    """Gives each node of a game a number, which it keeps while the game grows."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.nodes: list[Node] = []
        self._numbers: dict[Node, int] = {}
        # Each with the position that it was made for, since naming a card changes positions.
        self._labels: dict[Node, tuple[Position, str]] = {}
        self._branches: dict[int, int] = {}
        self._gone: list[int] = []
        self._complete = True
        self.update()

    def update(self) -> None:
        """Number the moves that have been made since the last call."""
        found = list(islice(walk(self.game.tree.root), MAX_LISTED_MOVES + 2))
        self._complete = len(found) <= MAX_LISTED_MOVES + 1
        if not self._complete:
            found = list(dict.fromkeys([*found, *self.game.tree.line]))
        self._gone = sorted(self._numbers[node] for node in self._numbers.keys() - set(found))
        new = [node for node in found if node not in self._numbers]
        for node in sorted(new, key=lambda node: node.serial):
            self._add(node)

    def _add(self, node: Node) -> None:
        number = self._numbers[node] = len(self.nodes)
        self.nodes.append(node)
        if node.parent and self._numbers[node.parent] != number - 1:
            self._branches[number] = self._numbers[node.parent]

    def _label(self, node: Node) -> str:
        assert node.parent
        assert node.move
        if node.move.is_draw:
            return ""
        if node not in self._labels or self._labels[node][0] is not node.position:
            self._labels[node] = node.position, _move_label(node.parent.position, node.move)
        return self._labels[node][1]

    def number(self, node: Node) -> int:
        if node not in self._numbers:
            self.update()
        return self._numbers[node]

    def node(self, number: object) -> Node | None:
        """The node with a number that the browser sent, if there is one."""
        index = whole_number(number)
        return self.nodes[index] if index is not None and 0 <= index < len(self.nodes) else None

    def payload(self) -> MoveTree:
        self.update()
        return {
            "labels": ["", *map(self._label, self.nodes[1:])],
            "branches": dict(self._branches),
            "comments": {n: node.comment for n, node in enumerate(self.nodes) if node.comment},
            "glyphs": {n: node.glyph for n, node in enumerate(self.nodes) if node.glyph},
            "marked": [n for n, node in enumerate(self.nodes) if node.marks],
            "gone": self._gone,
            "complete": self._complete,
        }


def _move_label(position: Position, move: Move) -> str:
    head, under = moved_card(position, move), target_card(position, move)
    # The selector after a suit asks for it as text, where phones would draw an emoji.
    cards = f"{card_symbol(head)}\ufe0e" + f" and {move.count - 1} more" * (move.count > 1)
    place = place_name(move.source).removeprefix("the ")
    goal = f"onto {card_symbol(under)}\ufe0e" if under else "into a space"
    return f"{cards} home from {place}" if move.target == "F" else f"{cards} from {place} {goal}"
