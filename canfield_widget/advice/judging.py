"""Judging the moves of a game by what had been seen when each was played.

Between one new card and the next, every move is judged on the same guesses. A guess that is lost
stays lost, so a binary search finds the move that lost it.

A fall in the chance is not yet a mistake. Each guess is solved with its cards known, so the
chance also falls where the player has to commit to one of several lines, however well it is
chosen. A move is blamed only if one line, chosen without peeking, wins clearly more guesses.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Literal, NamedTuple

from ..engine import Move, Play, Position
from ..engine.observation import observe
from ..engine.plays import split_into_plays
from ..engine.visibility import Unseen
from ..engine.wording.phrases import capitalised
from ..solver import Sliced
from .choosing import best_route
from .guesses import Guesses, having
from .odds import percent
from .plan.wording import describe_play
from .rewind import name_move

Mark = Literal["mistake", "blunder", "unlucky"]

MISTAKE = 0.1  # the least fall in the chance that is blamed, unless it is half of the chance
BLUNDER = 0.3  # a mistake is also a blunder where the chance fell by more than a half in all
_STANDARD_ERRORS = 3  # a game has many moves, so noise gets many tries at passing for a mistake


@dataclass(frozen=True, repr=False, kw_only=True)
class Note:
    """What a review says about one marked move.

    Attributes:
        mark: "mistake", "blunder" or "unlucky".
        move_number: Which move it was, counting from 1.
        position: The position in which the move was played.
        played: The move, as a `Play`.
        better: A better play from that position, or None if the move was only unlucky.
        chance_before: The chance before the move.
        chance_after: The chance after the move, on the same guesses.
        summary: The finding and the better play, in words.
    """

    mark: Mark
    move_number: int
    position: Position
    played: Play
    better: Play | None
    chance_before: float
    chance_after: float
    summary: str
    _as_good: tuple[Play, ...] = field(default=(), compare=False)
    _knew_stock: bool = False

    def __repr__(self) -> str:
        return f"Move {self.move_number}: {self.summary}"


def judge_retry(note: Note, position: Position) -> bool:
    """Whether `position` follows from the better play, or from another that is as good."""
    return any(note.position.after(play).key() == position.key() for play in note._as_good)


class Stretch(NamedTuple):
    """Moves that were played with the same cards unseen. Only the last can show a new one."""

    start: int  # how many moves came before
    positions: Sequence[Position]  # the one before each move, and perhaps the last of the game
    moves: Sequence[Move]
    unseen: Unseen


def stretches(positions: Sequence[Position], moves: Sequence[Move]) -> Iterator[Stretch]:
    unseen, start = Unseen.at_start(positions[0]), 0
    for index, position in enumerate(positions):
        if unseen.after(position) != unseen:
            yield Stretch(start, positions[start:index], moves[start:index], unseen)
            unseen, start = unseen.after(position), index
    yield Stretch(start, positions[start:], moves[start:], unseen)


class Judge:
    """The chances through one stretch, and a note on any of its moves."""

    def __init__(self, stretch: Stretch, samples: int, seed: int) -> None:
        self.stretch, self.samples, self.seed = stretch, samples, seed
        self.guesses = self._guesses_at(0)
        # For each guess: after how many moves it was last won, and after how many proved lost.
        self.last_won: dict[int, int] = {}
        self.first_lost: dict[int, int] = {}

    def _guesses_at(self, played: int) -> Guesses:
        observation = observe(self.stretch.positions[played], self.stretch.unseen)
        return Guesses(observation, self.samples, self.seed)

    def follow_guesses(self) -> Sliced[None]:
        """Find how far each guess stays winnable. Most last to the end, or were never winnable."""
        end = len(self.stretch.moves)
        _, lost = yield from self._split(range(len(self.guesses)), end)
        if end:
            lost_on_the_way, _ = yield from self._split(lost, 0)
            yield from self._bisect(lost_on_the_way, 0, end)

    def _bisect(self, numbers: list[int], won_at: int, not_won_at: int) -> Sliced[None]:
        if numbers and not_won_at - won_at > 1:
            middle = (won_at + not_won_at) // 2
            won, others = yield from self._split(numbers, middle)
            yield from self._bisect(won, middle, not_won_at)
            yield from self._bisect(others, won_at, middle)

    def _split(self, numbers: Sequence[int], played: int) -> Sliced[tuple[list[int], list[int]]]:
        verdicts = yield from self.guesses.verdicts(self.stretch.moves[:played], numbers)
        won = having("winnable", verdicts)
        self.last_won |= dict.fromkeys(won, played)
        self.first_lost |= dict.fromkeys(having("unwinnable", verdicts), played)
        return won, [number for number in numbers if verdicts[number] != "winnable"]

    def chance(self, played: int) -> float:
        return sum(last >= played for last in self.last_won.values()) / len(self.guesses)

    def _is_clearly_worse(self, lost: int, gained: int, out_of: int) -> bool:
        """Whether a move that loses `lost` of another's `out_of` wins deserves blame."""
        fall = lost - gained
        is_real = self.guesses.is_exact or fall >= _STANDARD_ERRORS * sqrt(lost + gained)
        return fall > 0 and is_real and fall >= min(MISTAKE * len(self.guesses), out_of / 2)

    def mistake_at(self, played: int) -> Sliced[Note | None]:
        """A note on the move after `played` others, if it was clearly worse than another play."""
        winnable = [number for number, last in self.last_won.items() if last >= played]
        # An undecided guess counts for the player.
        thrown_away = {number for number in winnable if self.first_lost.get(number) == played + 1}
        if not self._is_clearly_worse(len(thrown_away), 0, len(winnable)):
            return None
        guesses = self._guesses_at(played)
        route = yield from best_route(guesses.observation)
        won = set(having("winnable", (yield from guesses.verdicts(route, winnable))))
        lost, gained = len(won & thrown_away), len(set(winnable) - thrown_away - won)
        if not route or not self._is_clearly_worse(lost, gained, len(won)):
            return None

        position, move = self.stretch.positions[played], self.stretch.moves[played]
        first = split_into_plays(guesses.start, route)[0]
        as_good = yield from _plays_as_good(guesses, winnable, len(won))
        # The clearest lesson is another use of the same card, or of the card that was passed.
        card = position.waste[-1:] if move.is_draw else position.pile(move.source)[-move.count :]
        better = next((play for play in as_good if play.card in card[:1]), first)
        then = route[len(first.moves) :] if better == first else ()
        before, after = self.chance(played), self.chance(played + 1)
        is_gross = lost - gained >= BLUNDER * len(guesses) or before - after > 1 / 2
        mark: Mark = "blunder" if is_gross else "mistake"
        about = "" if guesses.is_exact else "about "
        effect = f"it cut the chance from {about}{percent(before)} to {percent(after)}"
        if guesses.is_certain:
            effect = "every card was known, and it threw away a sure win"
        advice = describe_play(guesses.start, better, then, guesses.unseen)
        text = f"{_subject(position, move)} was a {mark}: {effect}. Better: {_lowered(advice)}"
        return self._note(played, mark, better, text, (better, *as_good))

    def bad_luck_at(self, played: int) -> Note | None:
        """A note on a move that lost the real game although no other was clearly better."""
        if self.guesses.is_certain:  # luck had no part in it
            return None
        about = "" if self.guesses.is_exact else "about "
        text = (
            f"{_subject(self.stretch.positions[played], self.stretch.moves[played])} was unlucky: "
            "it lost because of how the hidden cards lay. It left a chance of "
            f"{about}{percent(self.chance(played + 1))}, and no clearly better play was found."
        )
        return self._note(played, "unlucky", None, text)

    def _note(
        self,
        played: int,
        mark: Mark,
        better: Play | None,
        summary: str,
        as_good: tuple[Play, ...] = (),
    ) -> Note:
        position = self.stretch.positions[played]
        return Note(
            mark=mark,
            move_number=self.stretch.start + played + 1,
            position=position,
            played=split_into_plays(position, [self.stretch.moves[played]])[0],
            better=better,
            chance_before=self.chance(played),
            chance_after=self.chance(played + 1),
            summary=summary,
            _as_good=as_good,
            _knew_stock=not self.stretch.unseen.stock,
        )


def _plays_as_good(guesses: Guesses, numbers: list[int], wins: int) -> Sliced[list[Play]]:
    plays = []
    for play in guesses.observation.plays():
        verdicts = yield from guesses.verdicts(play.moves, numbers)
        if len(having("winnable", verdicts)) >= wins:
            plays.append(play)
    return plays


def _subject(position: Position, move: Move) -> str:
    return capitalised(name_move(position, move))


def _lowered(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
