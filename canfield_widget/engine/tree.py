"""Every line that has been tried in a game, and the place in them that the game has reached."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import count, pairwise
from typing import TYPE_CHECKING

from .arguments import number_between, read_text
from .errors import CanfieldError, IllegalMoveError, MoveError
from .knowledge import Known
from .legality import is_legal
from .limits import MAX_COMMENT_CHARACTERS, MAX_MOVES, MAX_SIDE_MOVES, TOO_MANY_MOVES
from .marks import NO_MARKS, read_written_marks
from .moves import Move

if TYPE_CHECKING:
    from .position import Position

GLYPHS = ("!", "?", "!!", "??", "!?", "?!")  # in the order that PGN numbers them
_serials = count()


class Node:
    """A position in the tree, with the move that led to it. The root has no parent and no move."""

    __slots__ = (
        "children",
        "comment",
        "depth",
        "glyph",
        "latest",
        "left_at",
        "marks",
        "move",
        "parent",
        "position",
        "serial",
    )

    def __init__(self, parent: Node | None, move: Move | None, position: Position) -> None:
        self.parent = parent
        self.move = move
        self.position = position
        self.depth: int = parent.depth + 1 if parent else 0
        self.serial = next(_serials)  # rises in the order that nodes are made
        self.comment = ""
        self.glyph = ""  # a verdict on the move, as chess writes it: "!", "?", "?!"...
        self.marks = NO_MARKS
        self.children: list[Node] = []  # in the order first tried
        self.latest: Node | None = None  # the child that Redo follows
        self.left_at = 0  # when it last became part of a side line

    @property
    def is_annotated(self) -> bool:
        return bool(self.comment or self.glyph or self.marks)

    def add_comment(self, text: str) -> None:
        """Put these lines at the end of the comment, unless it has them."""
        if f"\n{text}\n" not in f"\n{self.comment}\n":
            self.comment = f"{self.comment}\n{text}".strip()

    def remove_comment(self, text: str) -> None:
        self.comment = f"\n{self.comment}\n".replace(f"\n{text}\n", "\n", 1).strip()

    def path(self) -> list[Node]:
        """The nodes from the root to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def moves(self) -> tuple[Move, ...]:
        """The moves from the root to here."""
        return tuple(node.move for node in self.path() if node.move)

    def variations(self) -> list[Node]:
        """The children, with the one that Redo follows first."""
        return sorted(self.children, key=lambda child: child is not self.latest)


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, each before its children, in the order first tried."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += node.children[::-1]


def read_comment(text: object) -> str:
    return read_text("A comment", text, MAX_COMMENT_CHARACTERS)


def _steps(action: str, count: object, available: int) -> int:
    if type(count) is int and 0 <= count <= available:  # as in a script's search
        return count
    steps = number_between("count", count, 0, MAX_MOVES)
    if steps > available:
        raise IllegalMoveError(
            f"Cannot {action} {steps:,} moves, only {available:,}."
            if available
            else f"There is no move to {action}."
        )
    return steps


class Tree:
    """The current line runs from the root, past `played`, through the moves that can be redone.

    All other nodes are side lines. Past `MAX_SIDE_MOVES` of them, the oldest are dropped.
    """

    def __init__(self, start: Position) -> None:
        self.root = Node(None, None, start)
        self.line = [self.root]
        self.moves: list[Move] = []  # those of `line`, kept ready because players read them often
        self.played = 0
        self.size = 1
        self._lines_left = 0

    @property
    def current(self) -> Node:
        return self.line[self.played]

    def known_everywhere(self) -> Known:
        """What is known to someone who has been everywhere in the tree."""
        known = Known.at(self.root.position)
        for node in walk(self.root):
            known = known.after(node.parent.position, node.position) if node.parent else known
        return known

    def child(self, parent: Node, move: Move, position: Position | None = None) -> Node:
        """The node that a legal move leads to, which is added if the move is new."""
        for node in parent.children:
            if node.move is move:
                return node
        node = Node(parent, move, position or parent.position._after(move))
        parent.children.append(node)
        parent.latest = parent.latest or node
        self.size += 1
        return node

    def extend(self, node: Node, moves: Iterable[Move]) -> Node:
        """The node that legal moves lead to. New ones are added, and the current line stays."""
        return reduce(self.child, moves, node)

    def add_line(self, node: Node, steps: Iterable[tuple[Move, Position]]) -> list[Node]:
        """The nodes of stored moves from `node`. A file too large to keep whole is refused."""
        nodes = []
        for move, position in steps:
            node = self.child(node, move, position)
            nodes.append(node)
            if node.depth > MAX_MOVES:
                raise MoveError(TOO_MANY_MOVES)
            if self.size > MAX_MOVES + MAX_SIDE_MOVES + 1:
                raise MoveError(f"Side lines are limited to {MAX_SIDE_MOVES:,} moves in all.")
        return nodes

    def play(self, move: Move, position: Position) -> None:
        """Go on by a legal move. What could have been redone becomes a side line."""
        played, line = self.played, self.line
        if len(line) > played + 1:
            self._leave(played)
        parent = line[played]
        parent.latest = node = self.child(parent, move, position)
        self.moves.append(move)
        line.append(node)
        self.played = played + 1
        if self.size - played - 2 > MAX_SIDE_MOVES:
            self._drop_old_lines()

    def undo(self, count: object) -> None:
        self.played -= _steps("undo", count, self.played)

    def redo(self, count: object) -> None:
        self.played += _steps("redo", count, len(self.line) - 1 - self.played)

    def go_to(self, node: Node, redo_count: int = MAX_MOVES) -> None:
        """Make `node` the current one, with up to `redo_count` moves to redo from it."""
        line = self._path_to(node)
        for parent, child in pairwise(line):
            parent.latest = child
        while (following := line[-1].latest) and line[-1].depth < node.depth + redo_count:
            line.append(following)
        self._mark_left(self.line)
        moves = [each.move for each in line if each.move]
        self.line, self.moves, self.played = line, moves, node.depth

    def cut(self, node: Node) -> None:
        """Take out a move and all that follows it. `graft` puts them back."""
        if not node.parent:
            raise IllegalMoveError("There is no move to delete: this is the start.")
        parent = self._path_to(node)[-2]
        if self.line[node.depth : node.depth + 1] == [node]:
            self._leave(parent.depth)
            self.played = min(self.played, parent.depth)
        self._detach(node)
        self.size -= sum(1 for _ in walk(node))

    def graft(self, node: Node) -> Node:
        """Put back what `cut` took out, and return its first node as it now is."""
        assert node.parent
        assert node.move
        parent = self._path_to(node.parent)[-1]
        if not is_legal(parent.position, node.move):
            raise IllegalMoveError("That line cannot be played since a card was corrected.")
        if played_again := [child for child in parent.children if child.move is node.move]:
            self.take_in(node, played_again[0])
            return played_again[0]
        parent.children = sorted([*parent.children, node], key=lambda child: child.serial)
        parent.latest = parent.latest or node
        self.size += sum(1 for _ in walk(node))
        self._play_again(node)  # cards may have been named since it was cut
        return node

    def start_from(self, start: Position) -> None:
        """Take a start in which cards have other names, and cut what is no longer legal."""
        self.root.position = start
        self._play_again(self.root)

    def _play_again(self, first: Node) -> None:
        waiting = [first]
        while waiting:
            node = waiting.pop()
            if node.parent and node.move:
                if not is_legal(node.parent.position, node.move):
                    self.cut(node)
                    continue
                node.position = node.parent.position._after(node.move)
            if node.marks:
                try:
                    node.marks = read_written_marks(node.position, node.marks.written())
                except CanfieldError:
                    node.marks = NO_MARKS
            waiting += node.children[::-1]

    def __contains__(self, node: Node) -> bool:
        return self._holds(node.path())

    def _holds(self, path: list[Node]) -> bool:
        return path[0] is self.root and all(child in up.children for up, child in pairwise(path))

    def _path_to(self, node: Node) -> list[Node]:
        if not self._holds(path := node.path()):
            raise CanfieldError("That position is no longer in this game.")
        return path

    def _detach(self, node: Node) -> None:
        parent = node.parent
        assert parent is not None
        parent.children.remove(node)
        if parent.latest is node:
            parent.latest = parent.children[-1] if parent.children else None

    def lines(self) -> list[tuple[Move, ...]]:
        """The moves from the root to each node that has no children, the main line first."""
        lines: list[tuple[Move, ...]] = []
        moves: list[Move] = []
        waiting = [self.root]
        while waiting:
            node = waiting.pop()
            if node.move:
                moves[node.depth - 1 :] = [node.move]
            if not node.children:
                lines.append(tuple(moves))
            waiting += reversed(node.variations())
        return lines

    def copy(self) -> Tree:
        copy = Tree(self.root.position)
        copies = {self.root: copy.root}
        for node in walk(self.root):
            made = copy.root
            if node.parent:
                parent = copies[node.parent]
                made = copies[node] = Node(parent, node.move, node.position)
                parent.children.append(made)
                if node.parent.latest is node:
                    parent.latest = made
            made.comment, made.glyph, made.marks = node.comment, node.glyph, node.marks
            made.left_at, made.serial = node.left_at, node.serial
        copy.line, copy.moves = [copies[node] for node in self.line], self.moves.copy()
        copy.played, copy.size, copy._lines_left = self.played, self.size, self._lines_left
        return copy

    def take_in(self, other: Node, at: Node) -> None:
        """Add the lines and annotations from `other` on, to a node that has the same cards."""
        ours: dict[Node | None, Node] = {other: at}
        for node in sorted(walk(other), key=lambda node: node.serial):
            if node is not other and node.move:
                parent = ours.get(node.parent)
                # On a real table, the other game may have another name for a card.
                if not parent or not is_legal(parent.position, node.move):
                    continue
                ours[node] = self.extend(parent, [node.move])
            own = ours[node]
            if node.comment not in own.comment:
                is_longer = own.comment in node.comment
                both = node.comment if is_longer else f"{own.comment}\n{node.comment}"
                own.comment = both[:MAX_COMMENT_CHARACTERS]
            own.glyph, own.marks = own.glyph or node.glyph, own.marks or node.marks
        if self.size - len(self.line) > MAX_SIDE_MOVES:
            self._drop_old_lines()

    def _leave(self, depth: int) -> None:
        self._mark_left(self.line[depth + 1 :])
        del self.line[depth + 1 :], self.moves[depth:]

    def _mark_left(self, nodes: list[Node]) -> None:
        self._lines_left += 1
        for node in nodes:
            node.left_at = self._lines_left

    def _drop_old_lines(self) -> None:
        """Drop a quarter of the side lines' moves, so that this is not needed again soon."""
        current = set(self.line)
        side = [node for node in walk(self.root) if node not in current]
        commented: set[Node | None] = set()
        for node in reversed(side):
            if node.is_annotated or node in commented:
                commented |= {node, node.parent}
        # A node is left no earlier than its children, so this order never strands a child.
        side.sort(key=lambda node: (node in commented, node.left_at, -node.depth))
        dropped = side[: len(side) - MAX_SIDE_MOVES * 3 // 4]
        for node in dropped:
            self._detach(node)
        self.size -= len(dropped)
