"""Judging the moves of a game by what had been seen when each was played.

Between one new card and the next, every move is judged on the same guesses as `odds` makes. A guess
that is lost stays lost, so a binary search finds the move that lost it.

A fall in the chance is not yet a mistake. Each guess is solved with its cards known, so the
chance also falls where the player has to commit to one of several lines, however well it is
chosen. A move is blamed only if one line, chosen without peeking, wins clearly more guesses.
The better play is then the fair hint's, or another that is as good.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt
from typing import Literal, NamedTuple

from ..engine import Move, Observation, Play, Position
from ..engine.cards import BLANK
from ..engine.knowledge import Known
from ..engine.observation import masked, observe
from ..engine.plays import split_into_plays
from ..engine.position import after_moves
from ..engine.status import is_progress
from ..engine.tree import Node
from ..engine.wording.phrases import capitalised
from ..solver import Sliced, Verdict
from .choosing import AS_GOOD, CLEARLY_WORSE, best_route
from .following import hinted_route
from .guesses import Estimate, Sampling, estimate, having, is_deducible, standard
from .odds import in_words
from .plan.harm import why_worse
from .plan.wording import describe_play
from .rewind import name_move
from .routes import Moves, first_route, first_stride, shows_a_card

Mark = Literal["mistake", "blunder", "unlucky"]

BLUNDER = 0.3  # a mistake is also a blunder where the chance fell by more than a half in all
_OPEN: Verdict = "unknown"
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
        chance_before: The chance before the move, or None where there is only a range.
        chance_after: The same after the move, on the same guesses.
        summary: The finding, its reason and the better play, in words.
    """

    mark: Mark
    move_number: int
    position: Position
    played: Play
    better: Play | None
    chance_before: float | None
    chance_after: float | None
    summary: str
    _knew_stock: bool = False

    def __repr__(self) -> str:
        return f"Move {self.move_number}: {self.summary}"


def seen_along(node: Node) -> Observation:
    """What the line to a node has shown, without the cards seen on any other."""
    return observe(node.position, known_along(node), node.moves())


def known_along(node: Node) -> Known:
    positions = [each.position for each in node.path()]
    return Known.at(positions[0]).with_tops(positions[0]).along(positions)


class Retry(NamedTuple):
    """What to tell a player who is trying a mistake again."""

    is_better: bool
    text: str


def is_retrying(start: Node, tried: Node) -> bool:
    """Whether a node is at `start` or follows from it, and is not past the move that decides."""
    line = tried.path()[start.depth :]
    if not line or line[0] is not start:
        return False
    known = known_along(start)
    return not any(
        _decides(known.mask(before.position), node.move)
        for before, node in pairwise(line[:-1])
        if node.move
    )


def _decides(table: Position, move: Move) -> bool:
    return is_progress(table, move) or shows_a_card(table, after_moves(table, [move]))


def judge_retry(note: Note, start: Node, tried: Node) -> Sliced[Retry | None]:
    """Judge the moves made from `start` in place of a note's mistake. It reads the nodes at once.

    The answer is None while they have decided nothing, and where they are no retry.
    """
    moves = tried.moves()[start.depth :] if is_retrying(start, tried) else ()
    return _judging_retry(seen_along(start), note.played.move, moves)


def _judging_retry(seen: Observation, mistake: Move, tried: Moves) -> Sliced[Retry | None]:
    if not tried:
        return None
    table = masked(seen)
    hinted = yield from hinted_route(seen)
    best = yield from estimate(after_moves(table, first_stride(table, hinted)))
    own = yield from estimate(after_moves(table, tried))
    is_hinted = tried == hinted[: len(tried)]
    if tried == (mistake,) or (not is_hinted and own.falls_short_of(best, AS_GOOD)):
        better, *_ = split_into_plays(table, hinted)
        reason = _reason(table, tried, better, hinted[len(better.moves) :])
        effect = f"The chance is then {in_words(own)}, and another play keeps {in_words(best)}."
        return Retry(False, reason + effect)
    if _decides(after_moves(table, tried[:-1]), tried[-1]):
        return Retry(True, f"Yes, that is better: it keeps a chance of {in_words(own)}.")
    return None


def _reason(table: Position, line: Moves, better: Play, then: Moves) -> str:
    play, *rest = split_into_plays(table, line)
    return "" if rest else f"{why_worse(table, play, better, then)} "


class Stretch(NamedTuple):
    """Moves that were played with the same cards known. Only the last can show a new one."""

    start: int  # how many moves came before
    end: int  # and how many had been played after the last of them
    known: Known


def stretches(positions: Sequence[Position]) -> Iterator[Stretch]:
    """The last of them ends at the last position, even if it has no move."""
    known, start = Known.at(positions[0]), 0
    if positions[1:]:  # whoever has moved has seen the top cards
        known = known.with_tops(positions[0])
    for index in range(1, len(positions)):
        if (now := known.after(positions[index - 1], positions[index])) != known:
            yield Stretch(start, index, known)
            known, start = now, index
    yield Stretch(start, len(positions) - 1, known)


class Judge:
    """The chances through one stretch of a game, and a note on any of its moves."""

    def __init__(
        self,
        positions: Sequence[Position],
        moves: Sequence[Move],
        stretch: Stretch,
        sampling: Sampling,
    ) -> None:
        self.positions, self.moves = positions, moves
        self.stretch, self.sampling = stretch, sampling
        self.chances: dict[int, Estimate] = {}  # by the number of moves played
        self._by_table: dict[Position, Estimate] = {}

    def _table(self, played: int) -> Position:
        return self.stretch.known.mask(self.positions[played])

    def follow_guesses(self) -> Sliced[None]:
        """Find each position's chance. Most guesses last to the end, or were never winnable."""
        start, end, _ = self.stretch
        yield from self._judge(end, {})
        yield from self._judge(start, having("winnable", self.chances[end].verdicts))
        yield from self._bisect(start, end)

    def _bisect(self, start: int, end: int) -> Sliced[None]:
        if end - start < 2:
            return
        middle, earlier, later = (start + end) // 2, self.chances[start], self.chances[end]
        settled = having("unwinnable", earlier.verdicts) | having("winnable", later.verdicts)
        if earlier.chance is None and later.chance is None:  # a search would add little
            verdicts = dict.fromkeys(later.verdicts, _OPEN) | settled
            low, *_, high = sorted(earlier.bounds + later.bounds)
            self.chances[middle] = Estimate(verdicts, (low + high) / 2, (low, high), later.is_exact)
        else:
            yield from self._judge(middle, settled)
        yield from self._bisect(start, middle)
        yield from self._bisect(middle, end)

    def _judge(self, played: int, settled: Mapping[int, Verdict]) -> Sliced[None]:
        if (table := standard(self._table(played))) not in self._by_table:
            self._by_table[table] = yield from estimate(table, self.sampling, settled)
        self.chances[played] = self._by_table[table]

    def _is_clearly_worse(self, lost: int, gained: int, out_of: int) -> bool:
        """Whether a move that loses `lost` of another's `out_of` wins deserves blame."""
        fall, now = lost - gained, self.chances[self.stretch.start]
        is_real = now.is_exact or fall >= _STANDARD_ERRORS * sqrt(lost + gained)
        return fall > 0 and is_real and fall >= min(CLEARLY_WORSE * len(now.verdicts), out_of / 2)

    def mistake_at(self, played: int) -> Sliced[Note | None]:
        """A note on the move after `played` others, if it was clearly worse than another play."""
        before, after = self.chances[played], self.chances[played + 1]
        winnable = having("winnable", before.verdicts).keys()
        # An undecided guess counts for the player.
        thrown_away = winnable & having("unwinnable", after.verdicts).keys()
        if not self._is_clearly_worse(len(thrown_away), 0, len(winnable)):
            return None
        table, move = self._table(played), self.moves[played]
        route = first_route(table, (yield from best_route(table)))
        if not route:
            return None
        lost_already = having("unwinnable", before.verdicts)
        committed = yield from estimate(after_moves(table, route), self.sampling, lost_already)
        won = having("winnable", committed.verdicts).keys() & winnable
        lost, gained = len(won & thrown_away), len(winnable - thrown_away - won)
        if not self._is_clearly_worse(lost, gained, len(won)):
            return None
        seen = observe(table, moves=tuple(self.moves[:played]))
        hinted = yield from hinted_route(seen)
        if hinted[:1] in ((), (move,)):  # nobody is blamed for what a hint would have said
            return None

        better, then = yield from self._clearest(table, move, hinted)
        fall = before.likeliest - after.likeliest
        is_gross = lost - gained >= BLUNDER * len(before.verdicts) or fall > 1 / 2
        mark: Mark = "blunder" if is_gross else "mistake"
        effect = f"it cut the chance from {in_words(before)} to {in_words(after)}"
        if is_deducible(table):
            effect = "every card was known, and it threw away a sure win"
        advice, subject = describe_play(table, better, then), capitalised(name_move(table, move))
        reason = _reason(table, (move,), better, then).replace(subject, "It", 1)
        text = f"{subject} was a {mark}: {effect}. {reason}Better: {advice[0].lower()}{advice[1:]}"
        return self._note(played, mark, better, text)

    def _clearest(self, table: Position, move: Move, hinted: Moves) -> Sliced[tuple[Play, Moves]]:
        """The better play and what follows it. The clearest is another use of the same card."""
        first = split_into_plays(table, hinted)[0]
        card = table.waste[-1:] if move.is_draw else table.pile(move.source)[-move.count :]
        for play in table.plays() if first.card not in card[:1] else ():
            if play.card in card[:1] and play.moves != (move,):
                best = yield from estimate(after_moves(table, first_stride(table, hinted)))
                own = yield from estimate(after_moves(table, play.moves))
                if own.chance is not None and not own.falls_short_of(best, AS_GOOD):
                    return play, ()
        return first, hinted[len(first.moves) :]

    def bad_luck_at(self, played: int) -> Note | None:
        """A note on a move that lost the real game although no other was clearly better."""
        table = self._table(played)
        if is_deducible(table):  # luck had no part in it
            return None
        text = (
            f"{capitalised(name_move(table, self.moves[played]))} was unlucky: it lost because of "
            f"how the hidden cards lay. It left a chance of {in_words(self.chances[played + 1])}, "
            "and no clearly better play was found."
        )
        return self._note(played, "unlucky", None, text)

    def _note(self, played: int, mark: Mark, better: Play | None, summary: str) -> Note:
        table = self._table(played)
        return Note(
            mark=mark,
            move_number=played + 1,
            position=self.positions[played],
            played=split_into_plays(table, [self.moves[played]])[0],
            better=better,
            chance_before=self.chances[played].chance,
            chance_after=self.chances[played + 1].chance,
            summary=summary,
            _knew_stock=BLANK not in table.stock + table.waste,
        )
