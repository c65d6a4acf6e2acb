"""Pointing at a good play, and saying why."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..engine import DRAW, CanfieldError, Game, Move, Observation, Play, Position, as_position
from ..engine.arguments import switch
from ..engine.cards import BLANK
from ..engine.immutable import Immutable
from ..engine.knowledge import Known
from ..engine.observation import masked, observe
from ..engine.plays import draws_come_round, split_into_plays
from ..engine.position import after_moves, is_filled_in, missing_cards, positions_along
from ..engine.wording.phrases import ONE_WAY, counted, sentence, times
from ..solver import (
    Limit,
    Sliced,
    decide_in_slices,
    is_ready,
    prepare,
    run_to_end,
    solve_in_slices,
)
from ..solver.runtime.loading import is_fast
from .choosing import HINT_THOUGHT, LIGHT_THOUGHT, clearly_better
from .following import strong_line
from .guesses import is_deducible, observation_of
from .plan.wording import describe_play, name_play
from .routes import Moves, first_route, shows_a_card, strides
from .rules_of_thumb import rule_of_thumb

_FULL_SEARCH = Limit(nodes=500_000)
_HURRIED_SEARCH = Limit(seconds=0.6, nodes=5000, is_waiting=True)
_MOST_REMEMBERED = 20_000

# The rest of a known win from each position, and whether it was found in a hurry. An entry
# leads only to older entries, so a player who follows hints is never sent back by a later search.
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


def hint(
    game: Game | Observation | Position, peek: bool | None = None, *, wait: bool = True
) -> Hint | None:
    """A good move with its reason, or None where no move helps.

    Where a short search finds a win, following the hints wins the game. Otherwise they follow
    rules of thumb. They never go round in a circle.

    Args:
        game: A game, an observation or a position. It is left unchanged.
        peek: False uses only the known cards. It follows `players.sampling`, unless `odds` puts
            another play clearly higher. None peeks wherever there are cards to peek at.
        wait: False answers by the rules of thumb while the solver is still being compiled.
    """
    peek = None if peek is None else switch("peek", peek)
    return run_to_end(hint_in_slices(game, peek, may_search=switch("wait", wait) or is_ready()))


def hint_in_slices(
    game: Game | Observation | Position,
    peek: bool | None = None,
    *,
    may_search: bool = True,
    is_waiting: bool = False,
) -> Sliced[Hint | None]:
    """`hint` as sliced work. It reads the game at once.

    If somebody `is_waiting` at a board, it thinks less hard until the solver is compiled.
    """
    if isinstance(game, Game):
        with game.lock:
            position, observation, known = game.position, game.observation(), game.known
    else:
        observation = observation_of(game)
        position = game if isinstance(game, Position) else masked(observation)
        known = Known.at(position)
    unknown = len(missing_cards(position))
    if peek and unknown:
        raise CanfieldError(
            f"A hint cannot peek while {counted(unknown, 'card')} cannot be known. "
            "Leave out peek for a fair hint, or use odds."
        )
    prepare()
    if peek or (peek is None and not unknown and not isinstance(game, Observation)):
        observation = observe(position, known.with_tops(position), observation.moves)
        return _peeking_hint(position, observation, may_search, is_waiting)
    return _fair_hint(observation, isinstance(game, Position), may_search, is_waiting)


def _peeking_hint(
    position: Position, observation: Observation, may_search: bool, is_waiting: bool
) -> Sliced[Hint | None]:
    table = masked(observation)
    if position.status != "playing":
        return None
    if may_search:
        is_hurried = not (yield from is_fast()) and is_waiting
        if line := (yield from _winning_line(position, is_hurried)):
            as_filled = f", in {ONE_WAY}" * is_filled_in(position)
            return _worded(table, line, f" This leads to a win{as_filled}.")
    line = rule_of_thumb(table, bool(observation.moves))
    return _worded(table, line) if line else None


def _fair_hint(
    observation: Observation, is_bare: bool, may_search: bool, is_waiting: bool
) -> Sliced[Hint | None]:
    table = masked(observation)
    tops = [pile[-1] for pile in (table.reserve, table.waste, *table.tableau) if pile]
    if BLANK in tops and is_deducible(table):
        observation = observe(table := as_position(table), moves=observation.moves)
    if table.is_won:
        return None
    is_hurried = may_search and not (yield from is_fast()) and is_waiting
    thought = LIGHT_THOUGHT if is_hurried else HINT_THOUGHT
    if not may_search:
        line = rule_of_thumb(table, bool(observation.moves))
    elif is_bare and BLANK in table.stock:
        # A position forgets the stock, so the strong player would look through it for ever.
        line = rule_of_thumb(table, False)
        rivals = [stride for stride in strides(table) if not stride[-1].is_draw]
        if line and rivals:
            line = (yield from clearly_better(table, line, rivals)) or line
    else:
        line = yield from strong_line(observation, thought)
        if line and is_deducible(table):
            after = after_moves(as_position(table), line)
            if (yield from decide_in_slices(after, thought.nodes_for_a_win)) == "winnable":
                return _worded(table, line, " This leads to a win.")
    if not line and BLANK in tops:
        raise CanfieldError("No known card can move. Name the face-up card that is given as ?.")
    return _worded(table, line) if line else None


def _winning_line(position: Position, is_hurried: bool) -> Sliced[Moves]:
    # The lines found in a hurry are long, so they are kept apart.
    if line := _wins.get((position, is_hurried)):
        return line
    limit = _HURRIED_SEARCH if is_hurried else _FULL_SEARCH
    if not is_hurried and (yield from decide_in_slices(position, limit.nodes)) != "winnable":
        return ()  # sooner than shortening a line that loses
    solution = yield from solve_in_slices(position, limit)
    if solution.verdict != "winnable":
        return ()
    positions = positions_along(position, solution.moves[:-1])
    with _wins_lock:
        if len(_wins) > _MOST_REMEMBERED:
            _wins.clear()
        rest: Moves = ()
        for before, move in zip(positions[::-1], solution.moves[::-1], strict=True):
            rest = _wins.setdefault((before, is_hurried), (move, *rest))
    return rest


def _worded(table: Position, line: Sequence[Move], promise: str = "") -> Hint:
    """The hint for a line, as far as it can be told from a masked table."""
    draws = next((count for count, move in enumerate(line) if not move.is_draw), len(line))
    drawn = positions_along(table, line[:draws])
    if draws == len(line) or (line[draws].source == "W" and drawn[-1].waste[-1] is BLANK):
        play = Play((DRAW,) * draws, None)
        reason = _why_draw(table, play, bool(promise))
    else:
        play = split_into_plays(table, line[: draws + 1])[0]
        if any(shows_a_card(*step) for step in pairwise(drawn)):
            reason = sentence(name_play(table, play, count_draws=True))
        else:
            then = first_route(table, line)[draws + 1 :]
            reason = describe_play(table, play, then, count_draws=True)
    return Hint(play.moves[0], reason + promise, bool(promise), play=play)


def _why_draw(table: Position, play: Play, wins: bool) -> str:
    if wins:
        return f"Draw {times(play.draws)}, to a card that you have not seen yet."
    if draws_come_round(table) and any(each.card for each in table.plays()):
        return "Draw on, and see the whole stock before you choose: looking costs nothing."
    return "Draw: the stock has cards that you have not seen yet."
