"""Reading a line of moves, however it is given."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from ..arguments import items
from ..errors import MoveError, UnreadableMoveError
from ..moves import Move
from ..plays import Play
from ..tree import TOO_MANY_MOVES
from .move_text import read_word

if TYPE_CHECKING:
    from ..position import Position

Moves = Move | Play | str | Iterable[Move | Play | str]

_FIRST_WORDS = 50


def read_line(
    position: Position, groups: Iterable[Moves], room: int
) -> tuple[list[Move], list[Position]]:
    """The moves that `groups` spell out from `position`, and the position after each."""
    # The first words are played before the rest are read, so that a long run of junk fails at once.
    unread = _words(groups)
    words = list(islice(unread, min(_FIRST_WORDS, room + 1)))
    moves, positions = [], []
    for number, word in enumerate(words, 1):
        if number == _FIRST_WORDS:
            words += islice(unread, room + 1 - len(words))
        if len(words) > room:
            raise MoveError(TOO_MANY_MOVES)
        try:
            move = read_word(position, word)
            position = position.after(move)
        except MoveError as refusal:
            if len(words) == 1:
                raise
            raise type(refusal)(f"move {number}, {str(word)[:20]}: {refusal}") from None
        moves.append(move)
        positions.append(position)
    return moves, positions


def _words(groups: Iterable[Moves]) -> Iterator[Move | str]:
    for group in groups:
        if isinstance(group, Play):
            yield from group.moves
            continue
        for word in items(group, Move, UnreadableMoveError, also=Play):
            yield from word.moves if isinstance(word, Play) else (word,)
