"""The lines that the search tried, as a game's tree.

The search is the same on every run, so it is run again with its log switched on.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..engine import Game, Position
from ..engine.tree import Node
from ..engine.wording.phrases import counted
from . import memory
from .encoding import decode
from .kernel import work as kernel
from .kernel.layout import MOVE_BITS, MOVE_MASK
from .runtime.backend import Backend
from .runtime.loading import available_backend
from .search import NO_LIMIT, Search, unfolded
from .slices import Sliced
from .solution import Solution, solution_game

# Most of a log is the way back to waiting states, and the moves that were tried from them before.
LOG_ENTRIES_FOR_A_POSITION = 100

WON = "Won: every card is home."
NO_PLAY = "No play is left."
DEAD_ENDS = {
    kernel.NO_MOVES: (
        "Ruled out: the only plays left move cards between piles, and that frees no card."
    ),
    kernel.NO_NEW_MOVES: (
        "Ruled out: these cards were met before at another place in the stock, and this place "
        "offers no new play."
    ),
    kernel.MET_BEFORE: (
        "Met before: the search has already been at this position, or at one that differs only "
        "in how the piles are arranged."
    ),
    kernel.COVERED_BEFORE: (
        "Met before, at another place in the stock from which draws give every play that this "
        "place has."
    ),
    kernel.LOST_RELAXED: (
        "Ruled out by the relaxed game: a card of the reserve, or one of the first few in the "
        "stock, stays stuck even if the rest of the stock can be played at any time."
    ),
}
SET_ASIDE = {
    "winnable": "Set aside for later. The search found a win before it came back here.",
    "unknown": "Set aside for later. The search stopped before it came back here.",
    "cut": "Not finished here: this tree holds only the beginning of the search.",
}
ENDINGS = {
    "winnable": "The search found a win after trying {}.",
    "unwinnable": "The search tried {} and found nothing more to try, so no win exists.",
    "unknown": "The search tried {} and stopped at its limit, with no verdict.",
    "cut": "The search began with {}. It went on beyond what this tree holds.",
}


def search_tree(solution: Solution, max_positions: int) -> Sliced[Game]:
    """The game that `Solution.search` returns."""
    with Search.of(solution.position) as search:
        search.keep_log(LOG_ENTRIES_FOR_A_POSITION * max_positions)
        max_nodes = solution.nodes if solution.verdict == "unknown" else NO_LIMIT
        tree = _Tree(solution_game(solution), search, max_positions)
        # Each state is a position, so a search with more states than that has filled the tree.
        yield from search.run(max_nodes, lambda: search.states > max_positions)
        backend = yield from available_backend()
        has_all = bool(search.verdicts) and not search.is_log_full
        for depth, move, event in _entries(search.log):
            if not tree.add(backend, depth, move, event):
                has_all = False
                break
            yield
        return tree.finish(search.verdict if has_all else "cut")


def _entries(log: list[int]) -> Iterator[tuple[int, int, int]]:
    for depth, word in zip(log[::2], log[1::2], strict=True):
        yield depth, word & MOVE_MASK, word >> MOVE_BITS


class _State:
    """A state of the search, and its place in the game's tree."""

    def __init__(self, node: Node, cards: Any) -> None:
        self.node = node
        self.cards = cards  # as the kernel holds them
        self.event = kernel.RESUMED  # until the search says what it made of this state
        self.children: dict[int, _State] = {}


class _Tree:
    """Plays the entries of a log into a game."""

    def __init__(self, game: Game, search: Search, max_positions: int) -> None:
        self.game, self.search = game, search
        self.room = max_positions - 1
        self.path = [_State(game.tree.root, search.work.roots)]
        self.states: list[_State] = []

    def add(self, backend: Backend, depth: int, move: int, event: int) -> bool:
        """Follow one entry, and return whether there was room for it."""
        parent = self.path[depth]
        state = parent.children.get(move)
        if state is None:
            setup, cards = self.search.packed(backend), memory.state(parent.cards)
            moves = decode(unfolded(backend, setup, cards, memory.words([move])))
            backend.unfold(setup, cards, memory.words([move]), memory.empty(0))
            node, has_room = parent.node, True
            for each in moves:
                is_new = all(child.move is not each for child in node.children)
                if not (has_room := self.room > 0 or not is_new):
                    break
                self.room -= is_new and not each.is_draw
                node = self.game.tree.extend(node, [each])
            state = parent.children[move] = _State(node, cards)
            self.states.append(state)
            if not has_room:
                return False
        # A dive that comes back to a state meets its earlier moves again, which is no news.
        if state.event == kernel.RESUMED:
            state.event = event
        self.path[depth + 1 :] = [state]
        return True

    def finish(self, ending: str) -> Game:
        game, root = self.game, self.game.tree.root
        # Redo leads to the win, or else along the first line tried.
        end = self.states[-1].node if ending == "winnable" else root
        while end.children:
            end = end.children[0]
        for state in self.states:
            if not state.node.children:
                state.node.comment = _reason(state.node.position, state.event, ending)
        summary = ENDINGS[ending].format(counted(len(game.lines()), "line"))
        root.comment = f"{summary} {root.comment}".strip()
        game.tree.go_to(end)
        game.tree.go_to(root)
        return game


def _reason(position: Position, event: int, ending: str) -> str:
    """Why a line ends at this position."""
    if position.is_won:
        return WON
    if not position.plays():
        return NO_PLAY
    return DEAD_ENDS.get(event) or SET_ASIDE[ending]
