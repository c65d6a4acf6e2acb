"""What other layers need of a game, and users do not. Hold the game's lock while using nodes."""

from collections.abc import Sequence

from .game import Game
from .knowledge import Known
from .tree import Node


def root_node(game: Game) -> Node:
    return game.tree.root


def current_line(game: Game) -> Sequence[Node]:
    return game.tree.line


def tree_size(game: Game) -> int:
    return game.tree.size


def go_to_node(game: Game, node: Node) -> None:
    with game.editing("jump") as tree:
        tree.go_to(node)


take_in, resume_from, fresh_from = Game.merge, Game.carry_on, Game.from_here


def forget_unplayed(game: Game) -> None:
    game.known = Known.at(game.start).along(game.positions)


def share_lock(game: Game, other: Game) -> None:
    pass
