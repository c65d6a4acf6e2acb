"""Exercises from real games, where one play is clearly best from the cards that were seen."""

from __future__ import annotations

import random
from typing import NamedTuple

from ..advice.choosing import AS_GOOD
from ..advice.difficulty import most_obvious_win
from ..advice.guesses import Estimate, estimate, is_deducible
from ..advice.obstacle.finding import finding_obstacle
from ..advice.odds import in_words
from ..advice.plan.harm import why_worse
from ..advice.plan.wording import describe_play, name_among
from ..advice.routes import Moves, first_route
from ..engine import DRAW, CanfieldError, Game, Play, Position, Rules, as_rules
from ..engine.arguments import number_between
from ..engine.cards import BLANK
from ..engine.observation import masked
from ..engine.plays import draws_come_round, moved_card
from ..engine.status import draw_cycle
from ..engine.wording.phrases import capitalised
from ..solver import Limit, Sliced, decide_in_slices, run_to_end, solve_in_slices
from .assignment import Assignment

MOST_PUZZLES = 100
LEAD = 0.4  # how far the best play's chance is above every other's
_FEWEST_PLAYS = 3
_DEALS_FOR_A_PUZZLE = 300
_NODES = 3000
_FIRST_SAMPLES = 20
_POSITIONS_FOR_A_REASON = 1000
_PROMPT = "Which play gives the best chance of winning? Draw if you need to, then move one card."


class _Puzzle(NamedTuple):
    game: Game
    best: Play
    then: Moves  # how a win goes on, as far as the next new card
    chances: dict[Play, Estimate]

    @property
    def table(self) -> Position:
        return masked(self.game.observation())


def make_puzzles(count: int, seed: int, rules: Rules | str) -> list[Assignment]:
    count = number_between("count", count, 0, MOST_PUZZLES)
    rng = random.Random(number_between("seed", seed, 0, 2**64))
    made: list[Assignment] = []
    run_to_end(_making(made, count, rng, as_rules(rules)), lambda: f"Made {len(made)} of {count}")
    return made


def _making(made: list[Assignment], count: int, rng: random.Random, rules: Rules) -> Sliced[None]:
    while len(made) < count:
        for _ in range(_DEALS_FOR_A_PUZZLE):
            if puzzle := (yield from _puzzle_in(Game(rng.randrange(1, 10**9), rules))):
                made.append((yield from _assignment(puzzle)))
                break
            yield
        else:
            raise CanfieldError(
                f"No puzzle was found in {_DEALS_FOR_A_PUZZLE} deals of {rules.title}."
            )


def _puzzle_in(game: Game) -> Sliced[_Puzzle | None]:
    """Play a deal towards a win, and stop where the obvious play loses and one other is best."""
    if (yield from decide_in_slices(game.position, _NODES)) != "winnable":
        return None
    while game.position.stock and draws_come_round(game.position):
        game.play(DRAW)
    while choice := (yield from most_obvious_win(game.position, _NODES)):
        if choice.traps and (puzzle := (yield from _puzzle_at(game))):
            return puzzle
        game.play(choice.moves)
    return None


def _puzzle_at(game: Game) -> Sliced[_Puzzle | None]:
    position, table = game.position, masked(game.observation())
    ends = {play: table.after(play) for play in table.plays()}
    distinct = list({ends[play].key(): play for play in reversed(ends)}.values())[::-1]
    if sum(play.card is not None for play in distinct) < _FEWEST_PLAYS:
        return None
    # One search of the real deal for each play rules out most positions far sooner than odds do.
    best = None
    for play in distinct:
        if (yield from decide_in_slices(position.after(play), _NODES)) != "unwinnable":
            if best or not play.card:
                return None
            best = play
    if not best:
        return None
    others = [play for play in ends if ends[play].key() != ends[best].key()]
    chances = {}
    for first in (_FIRST_SAMPLES, None):
        own = chances[best] = yield from estimate(ends[best], first=first)
        for play in others:
            other = chances[play] = yield from estimate(ends[play], first=first)
            if own.chance is None or other.chance is None or own.chance - other.chance < LEAD:
                return None
            if not first and own.interval[0] - other.interval[1] <= LEAD / 2:
                return None
    win = yield from solve_in_slices(position.after(best), Limit(nodes=4 * _NODES))
    then = first_route(table, best.moves + win.moves)[len(best.moves) :]
    return _Puzzle(game, best, then, chances)


def _assignment(puzzle: _Puzzle) -> Sliced[Assignment]:
    table, best, top = puzzle.table, puzzle.best, puzzle.chances[puzzle.best]
    answers, mistakes = [], dict[Play, str]()
    for play, soonest in _attempts(table).items():
        # A draw never raises the chance, so a wrong play is also wrong after more of them.
        own = puzzle.chances.get(soonest, top)
        if own is top:
            own = yield from estimate(table.after(play))
        if not own.falls_short_of(top, AS_GOOD):
            answers.append(play)
        elif soonest in mistakes and soonest in puzzle.chances:
            mistakes[play] = mistakes[soonest]
        else:
            mistakes[play] = yield from _why_not(puzzle, play, own)
    runner_up = max(
        (play for play in puzzle.chances if play in mistakes),
        key=lambda play: puzzle.chances[play].likeliest,
    )
    explanation = [
        describe_play(table, best, puzzle.then),
        _what_it_keeps(top),
        f"No other play comes close. {mistakes[runner_up]}",
        f"(From deal {puzzle.game.deal}.)",
    ]
    answers.sort(key=lambda play: play != best)
    return Assignment(
        puzzle.game,
        _PROMPT,
        answers,
        explanation=" ".join(explanation),
        mistakes=mistakes,
        reveal="seen",
    )


def _attempts(table: Position) -> dict[Play, Play]:
    """Each way to draw and move one card, with the play that makes that move soonest."""
    attempts, soonest = {}, dict[object, Play]()
    for draws, drawn in enumerate(draw_cycle(table)):
        if BLANK in drawn.waste:
            break
        for move in drawn.legal_moves():
            if not move.is_draw:
                play = Play((*[DRAW] * draws, move), moved_card(drawn, move))
                place = len(drawn.waste) if move.source == "W" else None
                attempts[play] = soonest.setdefault((move, place), play)
    return attempts


def _what_it_keeps(found: Estimate) -> str:
    if len(found.verdicts) == 1:
        return "The game can then still be won."
    ways = "all" if found.interval[0] == 1 else f"{in_words(found)} of"
    return f"The game can then be won in {ways} the ways that the hidden cards could lie."


def _why_not(puzzle: _Puzzle, play: Play, found: Estimate) -> Sliced[str]:
    table, after = puzzle.table, puzzle.game.position.after(play)
    if not found.bounds[1] and (yield from decide_in_slices(after, _NODES)) == "unwinnable":
        obstacle = yield from finding_obstacle(after, _POSITIONS_FOR_A_REASON)
        # Nothing hidden has a say in whether the reserve card that shows now can leave.
        is_on_top = len(after.reserve) == len(table.reserve) and obstacle.card in after.reserve[-1:]
        is_plain = is_on_top and table.rules.decks == 1 and BLANK not in table.stock
        if is_plain or is_deducible(table):
            name = capitalised(name_among(table, play, table.plays(), "doing"))
            return f"{name} loses. {obstacle.headline}"
    reason = why_worse(table, play, puzzle.best, puzzle.then)
    if not found.interval[1]:
        return f"{reason} The game is then lost, however the hidden cards lie."
    return f"{reason} The chance is then {in_words(found)} at best."
