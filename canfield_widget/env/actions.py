"""Numbering the actions: each number has one meaning under a set of rules."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine import DRAW, Move, Play, Position, Rules
from ..engine.arguments import one_of
from ..engine.knowledge import Known
from ..engine.legality import PILE_NAMES
from ..engine.moves import move_of
from ..engine.plays import find_plays
from ..engine.position import legal_moves_of
from ..engine.talon import stops_at
from .arrays import longest_pile


class OpenActions(NamedTuple):
    """The actions allowed in a position. Positions share one, so hand out only copies."""

    meanings: Mapping[int, Move | Play]
    mask: NDArray[np.int8]


class MoveActions:
    """An action is a move. Number 0 is the draw."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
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
        # The same few sets of legal moves come up again and again.
        self._numbered = lru_cache(maxsize=4096)(self._number)

    def allowed(self, position: Position, known: Known | None = None) -> OpenActions:
        """Without `known`, the position is a masked table."""
        return self._numbered(legal_moves_of(position))

    def _number(self, moves: tuple[Move, ...]) -> OpenActions:
        return self._with_mask({self._numbers[move]: move for move in moves})

    def _with_mask(self, meanings: Mapping[int, Move | Play]) -> OpenActions:
        flags = bytearray(self.count)
        for number in meanings:
            flags[number] = 1
        return OpenActions(meanings, np.frombuffer(flags, np.int8))

    def __reduce__(self) -> tuple[Any, ...]:
        return _numbering, (type(self), self._rules)  # so copies of an environment share it


class PlayActions(MoveActions):
    """An action is a play. One with no draws has its move's number, and 0 draws to new cards.

    The rest follow, by the place in the waste that the draws bring the card to, then by target.
    """

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._first_with_draws = self.count
        self.count += 52 * rules.decks * len(self._targets)

    def allowed(self, position: Position, known: Known | None = None) -> OpenActions:
        meanings = {}
        # Masking is slow, and only the talon's unknown cards have a say.
        if known and not known.has_all_in_play(position):
            position = known.mask(position)
        stops = stops_at(position)
        for play in find_plays(position):
            move, draws = play.move, play.draws
            if move is DRAW or not draws:
                meanings[self._numbers[move]] = play
                continue
            place = (stops[draws][0] - 1) * len(self._targets)
            meanings[self._first_with_draws + place + self._targets.index(move.target)] = play
        return self._with_mask(meanings)


_KINDS = {"moves": MoveActions, "plays": PlayActions}


def read_kind(name: str) -> str:
    return one_of("kind of actions", name, _KINDS)


def actions_for(rules: Rules, kind: str) -> MoveActions:
    """The numbering of "moves" or of "plays" under these rules."""
    return _numbering(_KINDS[read_kind(kind)], rules)


@lru_cache(maxsize=8)
def _numbering(kind: type[MoveActions], rules: Rules) -> MoveActions:
    return kind(rules)
