"""What other layers need of a game, and users do not. Hold the game's lock while using nodes."""

from collections.abc import Sequence

from .game import Game, restored
from .notation.game_text import StoredGame
from .tree import Node, Tree
from .visibility import Unseen


def root_node(game: Game) -> Node:
    return game._tree.root


def current_line(game: Game) -> Sequence[Node]:
    """The nodes from the root through the moves that can be redone. It is not a copy."""
    return game._tree.line


def tree_size(game: Game) -> int:
    return game._tree.size


def go_to_node(game: Game, node: Node) -> None:
    """Go to any position in the tree. Redo then follows the line last played from it."""
    with game.lock:
        game._tree.go_to(node)
        game._unseen = game._unseen.after(*game.positions)
        game._revision += 1
    game._notify()


def take_in(game: Game, other: Game) -> None:
    """Add the lines of another game with the same start, and what was seen in it."""
    with game.lock:
        game._tree.take_in(other._tree)
        game._unseen = Unseen(*map(min, game._unseen, other._unseen))


def resume_from(game: Game, other: Game) -> None:
    """Make an unplayed game carry on from where another with the same start has got to."""
    with game.lock:
        take_in(game, other)
        tree = game._tree
        steps = [(node.move, node.position) for node in other._tree.line if node.move]
        line = tree.add_line(tree.root, steps)
        tree.go_to(line[-1] if line else tree.root, redo_count=0)
        game.seconds = other.seconds
        tree.played = other.move_count
        game._revision += 1
    game._notify()


def unseen_in(game: Game) -> Unseen:
    return game._unseen


def forget_unplayed(game: Game) -> None:
    """Count as seen only what the moves now played have shown."""
    game._unseen = Unseen.at_start(game.start).after(*game.positions)


def fresh_from(game: Game) -> Game:
    """A game with no moves that starts where this one stands, and remembers what was seen."""
    with game.lock:
        deal = None if game.move_count else game.deal
        return restored(StoredGame(Tree(game.position), deal, 0, game._unseen))


def share_lock(game: Game, other: Game) -> None:
    """Give a new game the other's lock, where two locks would be taken in both orders."""
    game._lock = other.lock
