"""The chance that a game can be won, from the cards that have been seen."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from ..engine import Game, Observation, Play, Position
from ..engine.hooks import Displayed
from ..engine.observation import stand_in
from ..engine.wording.phrases import capitalised, counted
from ..solver import Sliced, Verdict, run_to_end
from .guesses import Guesses, checked_sampling, having, observation_of
from .intervals import wilson
from .plan.wording import name_among
from .routes import after_moves

CAVEAT = (
    "Each guess at the hidden cards is solved with all its cards known, so your own chance "
    "may be lower."
)
_FIRST_ROUND = 25


def percent(chance: float) -> str:
    """Such as "72%". Only a chance of exactly 0 or 1 reads as "0%" or "100%"."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.01), 0.99):.0%}"


@dataclass(frozen=True, repr=False, kw_only=True)
class Odds(Displayed):
    """The answer of `odds`. In a notebook it shows itself as a table of the plays.

    Each guess at the hidden cards is solved with its cards known. So a chance here is the most
    that any player could hope for, and a player's own may be lower.

    Attributes:
        chance: The share of the guesses that were won, from 0 to 1.
        interval: A 95% interval for the share of all ways that can be won. Its upper end counts
            undecided guesses as wins.
        plays: The chance after each of `observation.plays()`, on the same guesses.
        intervals: The interval after each play.
        samples: How many guesses were tried.
        undecided: How many of the guesses the search left open.
        is_exact: True where the guesses were every way that the hidden cards could lie.
    """

    chance: float
    interval: tuple[float, float]
    plays: Mapping[Play, float] = field(hash=False)
    intervals: Mapping[Play, tuple[float, float]] = field(hash=False)
    samples: int
    undecided: int
    is_exact: bool
    _position: Position  # a stand-in, for naming the plays

    @property
    def summary(self) -> str:
        """The chance in words."""
        low, high = self.interval
        if self.is_exact and self.samples == 1:
            verdict = "can be won" if low else "was not decided" if high else "cannot be won"
            return f"Every card is known, and the game {verdict}."
        ways = "of the ways that the hidden cards could lie can be won"
        if low == high:
            return f"{percent(low)} {ways}."
        share = f"{percent(self.chance)} ({percent(low)} to {percent(high)})"
        if not self.undecided:
            return f"About {share} {ways}."
        left_open = f"{self.undecided:,} of {counted(self.samples, 'guess')}"
        return f"About {share} {ways}. The search left {left_open} undecided."

    def __repr__(self) -> str:
        rows = [f"{percent(chance):>4}  {name}" for name, chance, _ in ranked_plays(self)]
        return "\n".join([self.summary, *rows])


def ranked_plays(found: Odds) -> list[tuple[str, float, tuple[float, float]]]:
    """Each play's name, chance and interval, the best first."""
    plays = sorted(found.plays, key=lambda play: -found.plays[play])
    names = [capitalised(name_among(found._position, play, plays)) for play in plays]
    return [
        (name, found.plays[play], found.intervals[play])
        for play, name in zip(plays, names, strict=True)
    ]


def odds(game: Game | Observation | Position, samples: int = 200, seed: int = 0) -> Odds:
    """The chance that the game can be won, now and after each play, from the seen cards alone.

    Args:
        game: A game or an observation. In a bare position only the face-up cards have been seen.
        samples: How many guesses to make at the hidden cards.
        seed: Another seed makes other guesses. The same one gives the same answer.
    """
    return run_to_end(odds_in_slices(game, samples, seed))


def odds_in_slices(
    game: Game | Observation | Position,
    samples: int = 200,
    seed: int = 0,
    report: Callable[[Odds], object] | None = None,
) -> Sliced[Odds]:
    """`odds` as sliced work. `report` gets the answer so far each time the guesses double."""
    observation = observation_of(game)
    return _refining(Guesses(observation, *checked_sampling(samples, seed)), report)


def _refining(guesses: Guesses, report: Callable[[Odds], object] | None) -> Sliced[Odds]:
    plays = guesses.observation.plays()
    # Plays that differ only in which pile takes the card are judged once.
    first_alike: dict[object, Play] = {}
    alike = {
        play: first_alike.setdefault(after_moves(guesses.start, play.moves).key(), play)
        for play in plays
    }
    now: dict[int, Verdict] = {}
    after: dict[Play, dict[int, Verdict]] = {play: {} for play in first_alike.values()}
    for numbers in _rounds(len(guesses)):
        now |= yield from guesses.verdicts((), numbers)
        still_open = [number for number in numbers if now[number] != "unwinnable"]
        for play, verdicts in after.items():
            verdicts |= yield from guesses.verdicts(play.moves, still_open)
            now.update(dict.fromkeys(having("winnable", verdicts), "winnable"))
        found = _odds_from(guesses, now, {play: after[alike[play]] for play in plays})
        if report:
            report(found)
        yield
    return found


def _rounds(count: int) -> Iterator[range]:
    done = 0
    while done < count:
        yield range(done, done := min(max(2 * done, _FIRST_ROUND), count))


def _odds_from(
    guesses: Guesses, now: dict[int, Verdict], after: dict[Play, dict[int, Verdict]]
) -> Odds:
    samples = len(now)
    is_exact = guesses.is_exact and samples == len(guesses)

    def chance(verdicts: dict[int, Verdict]) -> float:
        return len(having("winnable", verdicts)) / samples

    def interval(verdicts: dict[int, Verdict]) -> tuple[float, float]:
        least = len(having("winnable", verdicts))
        most = least + len(having("unknown", verdicts))
        if is_exact:
            return least / samples, most / samples
        return wilson(least, samples)[0], wilson(most, samples)[1]

    return Odds(
        chance=chance(now),
        interval=interval(now),
        plays={play: chance(verdicts) for play, verdicts in after.items()},
        intervals={play: interval(verdicts) for play, verdicts in after.items()},
        samples=samples,
        undecided=len(having("unknown", now)),
        is_exact=is_exact,
        _position=stand_in(guesses.observation),
    )
