"""Pointing at a good play, and saying why."""

import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from ..engine import DRAW, Game, Move, Observation, Play, Position, as_position
from ..engine.immutable import Immutable
from ..engine.observation import stand_in, unseen_of
from ..engine.plays import draws_come_round, split_into_plays
from ..engine.position import after_legal_move
from ..engine.visibility import Unseen
from ..engine.wording.phrases import times
from ..solver import (
    Limit,
    Sliced,
    decide_in_slices,
    is_compiling,
    is_loading,
    is_ready,
    prepare,
    run_to_end,
    solve_in_slices,
)
from ..solver.runtime.loading import POLL_SECONDS, available_backend
from .choosing import FULL_EFFORT, LIGHT_EFFORT
from .following import strong_line
from .guesses import is_deducible, observation_of
from .plan.wording import describe_play, name_play
from .routes import Moves, after_moves
from .rules_of_thumb import rule_of_thumb

_NODES_FOR_A_WIN = 500_000
_WHILE_COMPILING = Limit(1, 5000, is_waiting=True)
_MOST_REMEMBERED = 20_000

# The rest of a known win from each position, and whether it was fully shortened. An entry leads
# only to older entries, so a player who follows hints is never sent back by a later search.
_wins: dict[tuple[Position, bool], Moves] = {}
_wins_lock = threading.Lock()


@dataclass(frozen=True)
class Hint(Immutable):
    """A move to make.

    Attributes:
        move: The move.
        reason: The whole play and what it is for, in words. It names no card that is unseen.
        wins: True where it is the next move of a win that the solver has found.
        play: The whole play, of which `move` is the first move. It stops short of a card that has
            not been seen, and then has only draws.
    """

    move: Move
    reason: str
    wins: bool = False
    play: Play | None = field(default=None, kw_only=True)

    def __str__(self) -> str:
        return f"{self.move}: {self.reason}"


def hint(game: Game | Position, peek: bool = True, *, wait: bool = True) -> Hint | None:
    """A good move with its reason, or None where no move helps.

    Where a short search finds a win, following the hints wins the game. Otherwise they follow
    rules of thumb. They never go round in a circle.

    Args:
        game: A game or a position. It is left unchanged.
        peek: False uses only the cards that have been seen, and gives the move of
            `players.sampling`. A bare position does not remember its stock, so while that has
            face-down cards it gets the rules of thumb.
        wait: False answers by the rules of thumb while the solver is still being compiled.
    """
    return run_to_end(hint_in_slices(game, peek, wait=wait))


def hint_in_slices(
    game: Game | Position, peek: bool = True, *, wait: bool = True
) -> Sliced[Hint | None]:
    """`hint` as sliced work. It reads the game at once."""
    if isinstance(game, Game):
        with game.lock:
            position, observation = game.position, game.observation()
    else:
        position = as_position(game)
        observation = observation_of(position)
    forgets_the_stock = not isinstance(game, Game) and None in observation.stock
    may_search = (wait or is_ready()) and (peek or not forgets_the_stock)
    prepare()
    return _hint(position, observation, peek, may_search)


def _hint(
    position: Position, observation: Observation, peek: bool, may_search: bool
) -> Sliced[Hint | None]:
    if position.is_won or (peek and position.status == "stuck"):
        return None
    if may_search and peek and (line := (yield from _winning_line(position))):
        return _worded(position, observation, line, wins=True)
    position = stand_in(observation)  # from here on, nothing hidden can have a say
    wins = False
    if may_search and not peek:
        effort = FULL_EFFORT if (yield from _solver_is_fast()) else LIGHT_EFFORT
        line = yield from strong_line(observation, effort)
        if line and is_deducible(observation):
            after = after_moves(position, line)
            wins = (yield from decide_in_slices(after, effort.nodes_for_a_win)) == "winnable"
    else:
        line = rule_of_thumb(observation)
    return _worded(position, observation, line, wins) if line else None


def _solver_is_fast() -> Sliced[bool]:
    """Whether the compiled solver is in use. This waits for it to load, but not to compile."""
    from ..solver.runtime.backend import INTERPRETED

    while is_loading() and not is_compiling():
        time.sleep(POLL_SECONDS)
        yield
    return (yield from available_backend()) is not INTERPRETED


def _winning_line(position: Position) -> Sliced[Moves]:
    yield from _solver_is_fast()
    # The lines found during compilation are long, so they are dropped once it is over.
    is_final = is_ready()
    if line := _wins.get((position, is_final)):
        return line
    limit = Limit(nodes=_NODES_FOR_A_WIN) if is_final else _WHILE_COMPILING
    if (yield from decide_in_slices(position, limit.nodes)) != "winnable":
        return ()
    solution = yield from solve_in_slices(position, limit)
    if solution.verdict != "winnable":
        return ()
    positions = list(accumulate(solution.moves[:-1], after_legal_move, initial=position))
    with _wins_lock:
        if len(_wins) > _MOST_REMEMBERED:
            _wins.clear()
        rest: Moves = ()
        for before, move in zip(positions[::-1], solution.moves[::-1], strict=True):
            rest = _wins.setdefault((before, is_final), (move, *rest))
    return rest


def _worded(position: Position, observation: Observation, line: Sequence[Move], wins: bool) -> Hint:
    unseen = unseen_of(observation)
    play = split_into_plays(position, line)[0]
    if play.card is None or _is_unseen(position, play, unseen):
        play = Play((DRAW,) * play.draws, None)
        reason = _why_draw(observation, play, wins)
    elif _shows_new_cards(position, play, unseen):
        reason = f"{name_play(position, play)}."
    else:
        reason = describe_play(position, play, line[len(play.moves) :], unseen)
    if play.card and play.draws:
        draw = f"Draw {times(play.draws)}"
        reason = re.sub("(?i)^go round", f"{draw}, going round the stock,", reason)
        reason = re.sub("(?i)^draw(?=,| to)", draw, reason)
    return Hint(play.moves[0], reason + " This leads to a win." * wins, wins, play=play)


def _shows_new_cards(position: Position, play: Play, unseen: Unseen) -> bool:
    drawn = accumulate(play.moves[: play.draws], after_legal_move, initial=position)
    return any(len(each.stock) < unseen.stock for each in drawn)


def _is_unseen(position: Position, play: Play, unseen: Unseen) -> bool:
    """Whether the play takes a card of the stock that has never been face up."""
    drawn = after_moves(position, play.moves[:-1])
    return play.move.source == "W" and len(drawn.stock) < unseen.stock


def _why_draw(observation: Observation, play: Play, wins: bool) -> str:
    if wins:
        return f"Draw {times(play.draws)}, to a card that you have not seen yet."
    if draws_come_round(observation) and any(each.card for each in observation.plays()):
        return "Draw on, and see the whole stock before you choose: looking costs nothing."
    return "Draw: the stock has cards that you have not seen yet."
