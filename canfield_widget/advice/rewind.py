"""Finding where a played game was lost, with every card known."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine import Game, Move, Position, as_position
from ..engine.plays import split_into_plays
from ..engine.wording.phrases import card_symbol, counted
from ..solver import Limit, Sliced, solve_in_slices
from ..solver.solving import DEFAULT_LIMIT
from .plan.wording import name_play

_MOST_UNDECIDED = 6


class Rewind(NamedTuple):
    """How far back a game can be won, and what to tell the player who is taken there."""

    move_count: int
    text: str


def name_move(position: Position, move: Move) -> str:
    """A move as the subject of a sentence: "sending the Q♥ home" or "drawing past the 5♣"."""
    if move.is_draw and position.stock and position.waste:
        return f"drawing past the {card_symbol(position.waste[-1])}"
    return name_play(position, split_into_plays(position, [move])[0], "doing")


def last_winnable_in_slices(game: Game) -> Sliced[Rewind | None]:
    """The last position of the game from which a win is found, if there is one."""
    with game.lock:
        as_position(game.start)  # which needs every card
        return _last_winnable(game.positions, game.moves)


def _last_winnable(positions: Sequence[Position], moves: Sequence[Move]) -> Sliced[Rewind | None]:
    winnable, lost = yield from turning_point(positions, DEFAULT_LIMIT)
    if winnable < 0:
        return None
    if winnable == len(moves):
        return Rewind(winnable, "The game can still be won from here.")
    named = name_move(positions[winnable], moves[winnable])
    blame = ", which lost the game" if lost == winnable + 1 else ""
    steps = len(moves) - winnable
    taken = named if steps == 1 else f"{counted(steps, 'move')}, to before {named}"
    return Rewind(winnable, f"Took back {taken}{blame}. The game can be won from here.")


def turning_point(positions: Sequence[Position], limit: Limit) -> Sliced[tuple[int, int]]:
    """The last index proved winnable (or -1), and the first proved lost (or the length).

    A lost game stays lost, so this is a binary search that steps round undecided positions.
    """
    winnable, lost = -1, len(positions)
    open_indexes = list(range(lost))
    undecided = 0
    while open_indexes and undecided < _MOST_UNDECIDED:
        # The latest position goes first: if it is winnable, all of them are.
        is_first = len(open_indexes) == len(positions)
        index = open_indexes.pop(-1 if is_first else len(open_indexes) // 2)
        solution = yield from solve_in_slices(positions[index], limit, shorten=False)
        if solution.verdict == "winnable":
            winnable = index
        elif solution.verdict == "unwinnable":
            lost = index
        else:
            undecided += 1
        open_indexes = [index for index in open_indexes if winnable < index < lost]
        yield
    return winnable, lost
