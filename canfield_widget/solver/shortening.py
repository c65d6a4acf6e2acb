"""Making a line short: rounds of beam search, and then taking out idle moves between piles."""

from __future__ import annotations

from collections.abc import Sequence

from ..engine import Move, Position
from ..engine.plays import Meaning, meaning_of
from ..engine.position import after_legal_move, legal_moves_of, positions_along
from .beam_search import searched
from .encoding import cards_left_out, decode, length_of
from .slices import MustStop, Sliced, until

# The widths for one deck. A narrow round comes first, so that a call that runs out of time still
# has a fair line.
NARROW = 30
USUAL = 600
# Most of what a wider round gains is on long wins. They take one pass through the talon, and more
# than this many moves for each card.
LONG_WIN = 2.35


class Shortening:
    """A line, and the rounds that improve on it. The same rounds always come in the same order."""

    def __init__(self, position: Position, steps: list[int], max_bytes: int) -> None:
        self.position, self.steps, self._max_bytes = position, steps, max_bytes
        self._rounds = 0

    @property
    def is_win(self) -> bool:
        return cards_left_out(self.position, self.steps) == 0

    def usual_rounds(self, must_stop: MustStop) -> Sliced[None]:
        yield from self._round(NARROW, must_stop)
        yield from self._round(USUAL, must_stop)
        start = self.position
        one_pass = len(start.stock + start.waste) / start.rules.draw_on(start.pass_number)
        if self.is_win and length_of(self.steps) > one_pass + LONG_WIN * cards_left_out(start, []):
            yield from self._round(3 * USUAL, must_stop)

    def wider_round(self, times: int, must_stop: MustStop) -> Sliced[None]:
        return self._round(times * USUAL, must_stop)

    def moves(self, must_stop: MustStop) -> list[Move]:
        return without_idle_moves(self.position, decode(self.steps), must_stop)

    def _round(self, width: int, must_stop: MustStop) -> Sliced[None]:
        width //= self.position.rules.decks
        work = searched(self.position, self.steps, width, self._rounds, self._max_bytes)
        self._rounds += 1
        if (steps := (yield from until(must_stop, work))) is not None:
            self.steps = steps


def _follow(position: Position, meanings: Sequence[Meaning]) -> list[Move] | None:
    """The moves that carry out the meanings, or None. Needless moves between piles are skipped."""
    moves = []
    for meaning in meanings:
        matches = (
            move
            for move in legal_moves_of(position)
            if move.source[0] == meaning.source and meaning_of(position, move) == meaning
        )
        if move := next(matches, None):
            moves.append(move)
            position = after_legal_move(position, move)
        elif not _is_between_piles(meaning):
            return None
    return moves


def without_idle_moves(start: Position, moves: Sequence[Move], must_stop: MustStop) -> list[Move]:
    """The line, less each move between piles without which the same cards still go home."""
    line = list(moves)
    while True:  # from the start again, as an earlier move may have served only one that has gone
        positions = positions_along(start, line)
        meanings = list(map(meaning_of, positions, line))
        for index, meaning in enumerate(meanings):
            if must_stop():
                return line
            if _is_between_piles(meaning):
                rest = _follow(positions[index], meanings[index + 1 :])
                if rest is not None:
                    line[index:] = rest
                    break
        else:
            return line


def _is_between_piles(meaning: Meaning) -> bool:
    return meaning.source == "T" and not meaning.goes_home
