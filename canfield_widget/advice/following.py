"""Keeping to a chosen line, so that a player who is asked after every draw stays on course."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from ..engine import Move, Observation, Position
from ..engine.legality import builds_on
from ..engine.observation import masked
from ..engine.position import after_legal_move, with_changes
from ..engine.talon import Talon, after_draw
from ..solver import Sliced
from .choosing import FULL_THOUGHT, HINT_THOUGHT, Thought, choose_line
from .routes import Moves, first_route, first_stride


def strong_line(observation: Observation, thought: Thought = FULL_THOUGHT) -> Sliced[Moves]:
    """The strong player's next moves, as far as it has planned. Only the first stride is sure.

    A player is asked again after every draw. If it chose afresh each time it could change its mind
    and go round in a circle. So the choice is made for the position after the last progress, which
    the observation's moves lead back to, and it stands for as long as the moves since follow it.
    """
    position, since = _last_progress(observation)
    while True:
        line = yield from _chosen(position, thought)
        stride = first_stride(position, line)
        for played, move in enumerate(since, 1):
            position = after_legal_move(position, move)
            if played >= len(stride) or move is not stride[played - 1]:
                since = since[played:]  # somebody else played this move, so choose again
                break
        else:
            return line[len(since) :]


def hinted_route(seen: Observation) -> Sliced[Moves]:
    """What a fair hint would have the player do, up to the next new card."""
    return first_route(masked(seen), (yield from strong_line(seen, HINT_THOUGHT)))


@lru_cache(maxsize=256)
def _line_chosen_at(_position: Position, _thought: Thought) -> list[Moves]:
    """A cached list to hold the line chosen here. A generator's result cannot be cached itself."""
    return []


def _chosen(position: Position, thought: Thought) -> Sliced[Moves]:
    known = _line_chosen_at(position, thought)
    if not known:
        known.append((yield from choose_line(position, thought)))
    return known[0]


def _last_progress(observation: Observation) -> tuple[Position, Moves]:
    """The position after the last progress or the last new card, and the moves since."""
    position, moves = masked(observation), observation.moves
    places: list[tuple[int, int] | None] | None = None
    count, place = len(moves), None
    while count:
        move = moves[count - 1]
        if move.is_draw:
            places = places or _places_drawn_from(observation)
            if places[count - 1] is None:
                break
            place = places[count - 1]
        elif _only_rearranged(position, move):
            position = after_legal_move(position, Move(move.target, move.source, move.count))
        else:
            break
        count -= 1
    if place:
        talon = Talon(position)
        talon.turned, pass_number = place
        position = with_changes(
            position, waste=talon.waste, stock=talon.stock, pass_number=pass_number
        )
    return position, moves[count:]


def _only_rearranged(position: Position, move: Move) -> bool:
    """Whether `move`, which led here, went between piles and brought in no reserve card."""
    if move.source[0] != "T" or move.target == "F":
        return False
    left, head = position.pile(move.source), position.pile(move.target)[-move.count]
    return not left or builds_on(position.rules, position.base_rank, head, left[-1])


def _places_drawn_from(observation: Observation) -> list[tuple[int, int] | None]:
    """The waste's size and the pass before each move. None in the first pass: its cards are new.

    A pass can end with a short draw, so draws cannot be undone. They are counted from the start.
    """
    total = len(observation.waste) + len(observation.stock)
    total += sum(move.source == "W" for move in observation.moves)
    here = len(observation.waste), observation.pass_number
    # A deal starts with no waste, but a game from a position can start anywhere.
    for pass_number, turned in product(range(1, observation.pass_number + 1), range(total + 1)):
        *places, end = _counted(observation, total, turned, pass_number)
        if end[:2] == here and len(places) == len(observation.moves):
            return [place[:2] if place[2] else None for place in places]
    return [None] * len(observation.moves)


def _counted(
    observation: Observation, total: int, turned: int, pass_number: int
) -> Iterator[tuple[int, int, bool]]:
    """The waste's size, the pass and whether the stock has run out, at the start and each move."""
    rules, has_run_out = observation.rules, turned == total
    yield turned, pass_number, has_run_out
    for move in observation.moves:
        if move.source == "W":
            if not turned:
                return
            turned, total = turned - 1, total - 1
        elif move.is_draw:
            turned, pass_number = after_draw(rules, turned, total, pass_number)
        has_run_out = has_run_out or turned == total
        yield turned, pass_number, has_run_out
