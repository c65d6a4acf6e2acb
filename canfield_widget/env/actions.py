"""Numbering the actions: each number has one meaning under a set of rules."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..engine import DRAW, CanfieldError, Card, Move, Play, Position, Rules
from ..engine.arguments import one_of
from ..engine.legality import PILE_NAMES, can_draw, playable_cards
from ..engine.moves import move_of
from ..engine.plays import find_plays
from ..engine.position import after_legal_move
from .arrays import longest_pile


class MoveActions:
    """An action is a move. Number 0 is the draw."""

    def __init__(self, rules: Rules) -> None:
        piles = PILE_NAMES[: rules.piles]
        self._targets = ("F", *piles)
        longest_run = 1 if rules.moves == "single" else longest_pile(rules)
        moves = [
            DRAW,
            *(move_of(source, target) for source in "RW" for target in self._targets),
            *(move_of(source, "F") for source in piles),
            *(
                move_of(source, target, count)
                for count in range(1, longest_run + 1)
                for source in piles
                for target in piles
                if source != target
            ),
        ]
        self._numbers = {move: number for number, move in enumerate(moves)}
        self.count = len(moves)
        self._between_draws: tuple[Position, frozenset[Card], dict[int, Move | Play]] | None = None

    def legal(self, position: Position, unseen_stock: int) -> dict[int, Move | Play]:
        """What each action that is allowed here would play."""
        # Most steps are draws that turn up nothing to play, and those leave the moves as they were.
        if remembered := self._between_draws:
            before, playable, legal = remembered
            if (
                position.tableau is before.tableau
                and position.reserve is before.reserve
                and playable.isdisjoint(position.waste[-1:])
                and can_draw(position)
            ):
                return legal
        numbers, playable = self._numbers, playable_cards(position)
        legal = {numbers[move]: move for move in position.legal_moves()}
        if playable.isdisjoint(position.waste[-1:]) and can_draw(position):
            self._between_draws = position, playable, legal
        return legal

    def mask(self, legal: Iterable[int]) -> NDArray[np.int8]:
        flags = bytearray(self.count)
        for number in legal:
            flags[number] = 1
        return np.frombuffer(flags, np.int8)


class PlayActions(MoveActions):
    """An action is a play. One with no draws has its move's number, and 0 draws to new cards.

    The rest follow, by the place in the waste that the draws bring the card to, then by target.
    """

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._first_with_draws = self.count
        self.count += 52 * rules.decks * len(self._targets)

    def legal(self, position: Position, unseen_stock: int) -> dict[int, Move | Play]:
        legal: dict[int, Move | Play] = {}
        drawn, draws = position, 0
        for play in find_plays(position, unseen_stock):  # those with fewer draws come first
            move = play.move
            if move is DRAW or not play.draws:
                legal[self._numbers[move]] = play
                continue
            while draws < play.draws:
                drawn, draws = after_legal_move(drawn, DRAW), draws + 1
            place = (len(drawn.waste) - 1) * len(self._targets)
            legal[self._first_with_draws + place + self._targets.index(move.target)] = play
        return legal


ACTIONS = {"moves": MoveActions, "plays": PlayActions}


def actions_named(name: str) -> type[MoveActions]:
    return ACTIONS[one_of("kind of actions", name, ACTIONS, CanfieldError)]
