"""A game's tree of moves, numbered for the browser."""

from itertools import islice
from typing import TypedDict

from ..engine import Game, Move, Position
from ..engine.arguments import whole_number
from ..engine.game_access import current_line, root_node
from ..engine.tree import Node, walk
from ..engine.wording.phrases import card_symbol
from ..engine.wording.refusals import place_name

# Once this many moves are listed, only those of the game's current line are added.
MAX_LISTED_MOVES = 20_000


class MoveTree(TypedDict):
    """Every move tried, numbered in the order tried. Number 0 is the start. It has no positions."""

    labels: list[str]  # "J♥ to pile 2", or "" for a draw
    branches: dict[int, int]  # each move's parent, where that is not the number before it
    comments: dict[int, str]
    gone: list[int]  # moves that have been deleted, which keep their numbers
    complete: bool  # false where side lines were left out of a very large tree


class NumberedTree:
    """Gives each node of a game a number, which it keeps while the game grows."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.nodes: list[Node] = []
        self._numbers: dict[Node, int] = {}
        self._labels: list[str] = []
        self._branches: dict[int, int] = {}
        self._gone: list[int] = []
        self._complete = True
        self.update()

    def update(self) -> None:
        """Number the moves that have been made since the last call."""
        found = list(islice(walk(root_node(self.game)), MAX_LISTED_MOVES + 2))
        self._complete = len(found) <= MAX_LISTED_MOVES + 1
        if not self._complete:
            found = list(dict.fromkeys([*found, *current_line(self.game)]))
        self._gone = sorted(self._numbers[node] for node in self._numbers.keys() - set(found))
        new = [node for node in found if node not in self._numbers]
        for node in sorted(new, key=lambda node: node.serial):
            self._add(node)

    def _add(self, node: Node) -> None:
        number = self._numbers[node] = len(self.nodes)
        self.nodes.append(node)
        if node.parent is None or node.move is None:
            self._labels.append("")
            return
        self._labels.append(move_label(node.parent.position, node.move))
        if self._numbers[node.parent] != number - 1:
            self._branches[number] = self._numbers[node.parent]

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
            "labels": list(self._labels),
            "branches": dict(self._branches),
            "comments": {n: node.comment for n, node in enumerate(self.nodes) if node.comment},
            "gone": self._gone,
            "complete": self._complete,
        }


def move_label(position: Position, move: Move) -> str:
    """A few words for a card's move, such as "J♥ +2 to pile 3". A draw has none."""
    if move.is_draw:
        return ""
    # The selector asks for the suit as text, where phones would draw an emoji.
    card = card_symbol(position.pile(move.source)[-move.count]) + "\ufe0e"
    run = f" +{move.count - 1}" if move.count > 1 else ""
    return f"{card}{run} {'home' if move.target == 'F' else f'to {place_name(move.target)}'}"
