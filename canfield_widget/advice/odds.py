"""The chance that a game can be won, from the cards that are known."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from ..engine import Game, Observation, Play, Position
from ..engine.observation import masked
from ..engine.position import after_moves
from ..engine.wording.phrases import capitalised, counted
from ..solver import Sliced, run_to_end
from .guesses import SAMPLES, USUAL, Estimate, Sampling, estimate, having, observation_of
from .plan.wording import name_among
from .routes import changes_nothing

Interval: TypeAlias = tuple[float, float]

MEANING = (
    "Each guess at the hidden cards is solved with all its cards known, so your own chance "
    "may be lower."
)


def percent(chance: float) -> str:
    """Such as "72%". Only a chance of exactly 0 or 1 reads as "0%" or "100%"."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.01), 0.99):.0%}"


def figure_or_range(chance: float | None, interval: Interval) -> str:
    """Such as "72%", or "41–88%" where there is no figure."""
    if chance is None:
        return f"{percent(interval[0])[:-1]}\N{EN DASH}{percent(interval[1])}"
    return percent(chance)


def in_words(found: Estimate) -> str:
    """Such as "about 72%", for a sentence."""
    low, high = found.interval
    return "about " * (found.chance is not None and low < high) + figure_or_range(
        found.chance, (low, high)
    )


@dataclass(frozen=True, repr=False, kw_only=True)
class Odds:
    """The answer of `odds`. In a notebook it shows itself as a table of the plays.

    Each guess at the hidden cards is solved with its cards known. So a chance here is the most
    that any player could hope for, and a player's own may be lower.

    Attributes:
        chance: The share of the ways that the hidden cards could lie that can be won, from 0 to 1.
            None where too many guesses stay open for a figure: `interval` is then the answer.
        interval: A 95% interval for that share, which allows for the open guesses.
        plays: For each of `observation.plays()`, the `chance` after it, on the same guesses.
        intervals: The interval after each play.
        samples: How many guesses were tried.
        undecided: How many of the guesses the search left open.
        is_exact: True where the guesses were every way that the hidden cards could lie.
    """

    chance: float | None
    interval: Interval
    plays: Mapping[Play, float | None] = field(hash=False)
    intervals: Mapping[Play, Interval] = field(hash=False)
    samples: int
    undecided: int
    is_exact: bool
    _position: Position  # the masked table, for naming the plays

    @property
    def summary(self) -> str:
        """The chance in words."""
        low, high = self.interval
        if self.is_exact and self.samples == 1:
            verdict = "can be won" if low else "was not decided" if high else "cannot be won"
            return f"Every card is known, and the game {verdict}."
        ways = "of the ways that the hidden cards could lie can be won"
        if self.chance is None:
            left_open = f"{self.undecided:,} of {counted(self.samples, 'guess')}"
            return (
                f"Between {percent(low)} and {percent(high)} {ways}. "
                f"The search left {left_open} undecided, too many for one figure."
            )
        if low == high:
            return f"{percent(low)} {ways}."
        return f"About {percent(self.chance)} ({percent(low)} to {percent(high)}) {ways}."

    def __repr__(self) -> str:
        rows = [
            (figure_or_range(self.plays[p], self.intervals[p]), n) for p, n in named_plays(self)
        ]
        width = max([4, *(len(text) for text, _ in rows)])
        return "\n".join([self.summary, *(f"{text:>{width}}  {name}" for text, name in rows)])

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        from ..drawing.coaching import odds_bundle

        return odds_bundle(self)


def best_first(found: Odds) -> list[Play]:
    """The plays by their figures. One that has only a range goes by the middle of it."""

    def middle(play: Play) -> float:
        chance = found.plays[play]
        return sum(found.intervals[play]) / 2 if chance is None else chance

    return sorted(found.plays, key=middle, reverse=True)


def named_plays(found: Odds) -> list[tuple[Play, str]]:
    """The best first. One that only puts off the choice comes last."""
    table, plays = found._position, best_first(found)
    names = {play: capitalised(name_among(table, play, plays)) for play in plays}
    idle = [play for play in plays if changes_nothing(table, play)]
    named = [(play, names[play]) for play in plays if play not in idle]
    return named + [(play, f"{names[play]} (it can be moved back)") for play in idle]


def odds(game: Game | Observation | Position, samples: int = SAMPLES, seed: int = 0) -> Odds:
    """The chance that the game can be won, now and after each play, from the known cards alone.

    Args:
        game: A game or an observation. Of a position, the face-up and the named cards are known.
        samples: How many guesses to make at the hidden cards.
        seed: Another seed makes other guesses. The same one gives the same answer.
    """
    so_far: list[Odds] = []

    def progress() -> str:
        return f"Judging play {len(so_far[-1].plays) + 1}" if so_far else "Guessing the cards"

    return run_to_end(odds_in_slices(game, Sampling.of(samples, seed), so_far.append), progress)


def odds_in_slices(
    game: Game | Observation | Position,
    sampling: Sampling = USUAL,
    report: Callable[[Odds], object] = id,
) -> Sliced[Odds]:
    """`odds` as sliced work. `report` gets the chance as it is refined, then each play's."""
    return _refining(masked(observation_of(game)), sampling, report)


def _refining(
    table: Position, sampling: Sampling, report: Callable[[Odds], object]
) -> Sliced[Odds]:
    after: dict[Play, Estimate] = {}

    def so_far(now: Estimate) -> Odds:
        found = Odds(
            chance=now.chance,
            interval=now.interval,
            plays={play: each.chance for play, each in after.items()},
            intervals={play: each.interval for play, each in after.items()},
            samples=len(now.verdicts),
            undecided=len(having("unknown", now.verdicts)),
            is_exact=now.is_exact,
            _position=table,
        )
        report(found)
        return found

    now = yield from estimate(table, sampling, report=so_far)
    found = so_far(now)
    for play in table.plays():
        after[play] = yield from estimate(after_moves(table, play.moves), sampling)
        found = so_far(now)
    return found
