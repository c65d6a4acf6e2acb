"""Exercises from real games, where one play is clearly best from the cards that were seen."""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from ..advice.difficulty import most_obvious_win
from ..advice.obstacle.finding import finding_obstacle
from ..advice.odds import Odds, odds, percent
from ..advice.plan.wording import describe_play, name_among
from ..engine import DRAW, CanfieldError, Game, Play, Rules, as_rules
from ..engine.arguments import number_between
from ..engine.game_access import unseen_in
from ..engine.hooks import hook
from ..engine.plays import draws_come_round
from ..engine.wording.phrases import capitalised
from ..solver import decide, run_to_end, solve

if TYPE_CHECKING:
    from ..widgets import Exercise

MOST_PUZZLES = 100
LEAD = 0.4  # how far the best play's chance is above every other's
_FEWEST_PLAYS = 3
_DEALS_FOR_A_PUZZLE = 300
_NODES = 3000
_FIRST_SAMPLES = 20
_POSITIONS_FOR_A_REASON = 1000


class _Puzzle(NamedTuple):
    game: Game
    odds: Odds
    answers: list[Play]  # the best play, in each of the ways that it can be made


def puzzles(count: int = 10, seed: int = 0, rules: Rules | str = "canfield") -> list[Exercise]:
    """Exercises in which one of at least three plays is clearly best, from different deals.

    Each shows the stock as it has been seen, can be solved from what it shows, and explains its
    answer.

    Args:
        count: How many to make, up to 100.
        seed: The same seed gives the same puzzles, and a larger count only adds to them.
        rules: The rules of the games.
    """
    count = number_between("count", count, 0, MOST_PUZZLES)
    rng = random.Random(number_between("seed", seed, 0, 2**64))
    return [_exercise(puzzle) for puzzle in list(islice(_found(rng, as_rules(rules)), count))]


def _found(rng: random.Random, rules: Rules) -> Iterator[_Puzzle]:
    misses = 0
    while misses < _DEALS_FOR_A_PUZZLE:
        if puzzle := _puzzle_in(Game(rng.randrange(1, 10**9), rules)):
            misses = 0
            yield puzzle
        misses += 1
    raise CanfieldError(f"No puzzle was found in {_DEALS_FOR_A_PUZZLE} deals of {rules.title}.")


def _puzzle_in(game: Game) -> _Puzzle | None:
    """Play a deal towards a win, and stop where the obvious play loses and one other is best."""
    if decide(game.position, _NODES) != "winnable":
        return None
    while game.position.stock and draws_come_round(game.position):
        game.play(DRAW)
    while choice := run_to_end(most_obvious_win(game.position, _NODES)):
        if choice.traps and (puzzle := _puzzle_at(game)):
            return puzzle
        game.play(choice.moves)
    return None


def _puzzle_at(game: Game) -> _Puzzle | None:
    position = game.position
    alike: dict[object, list[Play]] = {}
    for play in game.observation().plays():
        alike.setdefault(position.after(play).key(), []).append(play)
    if sum(plays[0].card is not None for plays in alike.values()) < _FEWEST_PLAYS:
        return None
    # One search of the real deal for each play rules out most positions far sooner than odds do.
    wins = (p for p in alike.values() if decide(position.after(p[0]), _NODES) != "unwinnable")
    answers, *others = [*islice(wins, 2)] or [[]]
    if others or not answers or answers[0].card is None:
        return None
    if _lead(odds(game, _FIRST_SAMPLES), answers) < LEAD:
        return None
    found = odds(game)
    # The intervals count undecided guesses for the other plays, and against the answer.
    highest = max(high for play, (_, high) in found.intervals.items() if play not in answers)
    is_clear = _lead(found, answers) >= LEAD and found.intervals[answers[0]][0] - highest > LEAD / 2
    return _Puzzle(game, found, answers) if is_clear else None


def _lead(found: Odds, answers: list[Play]) -> float:
    rival = max(chance for play, chance in found.plays.items() if play not in answers)
    return found.plays[answers[0]] - rival


def _exercise(puzzle: _Puzzle) -> Exercise:
    game, found, answers = puzzle
    position, best = game.position, answers[0]
    others = sorted(set(found.plays) - set(answers), key=lambda p: (-found.plays[p], str(p)))
    rest = solve(position.after(best), None, 4 * _NODES).moves
    explanation = [
        describe_play(position, best, rest, unseen_in(game)),
        _what_it_keeps(found, best),
        f"No other play comes close. {_why_not(puzzle, others[0])}",
        f"(From deal {game.deal}.)",
    ]
    exercise: Exercise = hook("Exercise")(
        game,
        "Which play gives the best chance of winning? Draw if you need to, then move one card.",
        answers,
        explanation=" ".join(explanation),
        mistakes={play: _why_not(puzzle, play) for play in others if play.card},
        reveal="seen",
    )
    return exercise


def _what_it_keeps(found: Odds, play: Play) -> str:
    if found.samples == 1:
        return "The game can then still be won."
    ways = "all" if found.intervals[play][0] == 1 else f"{_share(found, play)} of"
    return f"The game can then be won in {ways} the ways that the hidden cards could lie."


def _why_not(puzzle: _Puzzle, play: Play) -> str:
    position, found = puzzle.game.position, puzzle.odds
    name = capitalised(name_among(position, play, found.plays, "doing"))
    after = position.after(play)
    if not found.plays[play] and decide(after, _NODES) == "unwinnable":
        obstacle = run_to_end(finding_obstacle(after, _POSITIONS_FOR_A_REASON))
        # Nothing hidden has a say in whether the reserve card that shows now can leave.
        is_on_top = after.reserve == position.reserve and obstacle.card in after.reserve[-1:]
        is_plain = is_on_top and position.rules.decks == 1 and not unseen_in(puzzle.game).stock
        if is_plain or found.samples == 1:
            return f"{name} loses. {obstacle.headline}"
    return f"{name} leaves a chance of {_share(found, play)}."


def _share(found: Odds, play: Play) -> str:
    low, high = found.intervals[play]
    return ("" if low == high else "about ") + percent(found.plays[play])
