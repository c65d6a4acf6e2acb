"""Finding the moves that typed text or a tap means in a position."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from ..arguments import items
from ..cards import CARD_BY_WORD, SUIT_NAMES, Card, not_a_card, rank_above
from ..errors import AmbiguousMoveError, IllegalMoveError, MoveError, UnreadableMoveError
from ..knowledge import is_known
from ..legality import PILE_NAMES, foundation_slots, is_legal
from ..limits import TOO_MANY_MOVES
from ..moves import DRAW, DRAW_WORDS, TABLEAU_NAME, Move, move_of, pile_index
from ..plays import Play
from ..wording.phrases import listed, quoted
from ..wording.refusals import place_name, why_illegal, why_no_such_pile, why_no_tap, why_not_lifted

if TYPE_CHECKING:
    from ..position import Position
    from ..rules import Rules

_CARD = r"(?:10|[2-9TJQKA])[SHCD]"
_PLACE = rf"{_CARD}|{TABLEAU_NAME}|F(?:[1-9][0-9]?)?|[RWS]"
_MOVE = re.compile(rf"({_PLACE})>({_PLACE})(?::([1-9][0-9]{{0,2}}))?")
_FORMS = "Write D to draw, W>F, R>T2, T1>T3:2, 7H>8S, or 7H alone for its best spot."

# A pile's name, and how far from its top a card lies (1 is the top).
Spot = tuple[str, int]
MovesGiven = Move | Play | str | Iterable[Move | Play | str]
_FIRST_WORDS = 50


class WrittenMove(NamedTuple):
    """A move as it was written. Each end names a pile or a card."""

    start: str
    end: str  # empty for a card alone, which goes to its best spot
    cards: int | None


_DRAWING = WrittenMove("S", "W", None)


def best_spot(position: Position, source: str, count: int) -> Move | None:
    """The move that a tap makes: home if it can, or else onto a pile, or else into a space.

    A whole pile never goes into a space, since that would only leave another.
    """
    moves = [m for m in position._legal_moves() if m.source == source and m.count == count]
    if not moves or moves[0].target in "FW":
        return moves[0] if moves else None
    start = -1
    if source[0] == "T":
        start = pile_index(source)
        if count == len(position.tableau[start]):
            moves = [move for move in moves if position.tableau[pile_index(move.target)]]

    def preference(move: Move) -> tuple[bool, bool]:
        # Looking rightwards first lets repeated taps visit every pile that fits.
        target = pile_index(move.target)
        return not position.tableau[target], target < start

    return min(moves, key=preference, default=None)


def read_move(position: Position, given: object) -> Move:
    """The one move that `given` means. A Move comes back as it is, legal or not."""
    given = given.moves if isinstance(given, Play) and len(given.moves) == 1 else given
    is_wordy = isinstance(given, Move | Iterable)
    words = list(islice(items(given, Move, UnreadableMoveError), 2)) if is_wordy else []
    if len(words) != 1:
        raise UnreadableMoveError(f"Expected one move, not {quoted(given)}. {_FORMS}")
    return _read_word(position, words[0])


def read_line(
    position: Position, groups: Iterable[MovesGiven], room: int
) -> tuple[list[Move], list[Position]]:
    """The moves that `groups` spell out from `position`, and the position after each."""
    # The first words are played before the rest are read, so that a long run of junk fails at once.
    unread = _words(groups)
    words = list(islice(unread, min(_FIRST_WORDS, room + 1)))
    moves, positions = [], []
    for number, word in enumerate(words, 1):
        if number == _FIRST_WORDS:
            words += islice(unread, room + 1 - len(words))
        if len(words) > room:
            raise MoveError(TOO_MANY_MOVES)
        try:
            move = _read_word(position, word)
            position = position.after(move)
        except MoveError as refusal:
            if len(words) == 1:
                raise
            raise type(refusal)(f"move {number}, {str(word)[:20]}: {refusal}") from None
        moves.append(move)
        positions.append(position)
    return moves, positions


def _words(groups: Iterable[MovesGiven]) -> Iterator[Move | str]:
    for group in groups:
        if isinstance(group, Play):
            yield from group.moves
            continue
        for word in items(group, Move, UnreadableMoveError, also=Play):
            yield from word.moves if isinstance(word, Play) else (word,)


def _read_word(position: Position, word: Move | str) -> Move:
    if isinstance(word, Move):
        return word
    if word in DRAW_WORDS:
        return DRAW
    moves = _readings(position, read_written_move(word))
    legal = [move for move in moves if is_legal(position, move)]
    if not legal:
        raise IllegalMoveError(why_illegal(position, _likeliest(position, moves)))
    return _only(word, legal)


def intended_move(position: Position, word: Move | str) -> tuple[Move, bool]:
    """The move that `word` asks for, and whether it is allowed.

    A forbidden move is the one that the refusal speaks of. Where `word` does not name two places
    that cards could pass between, the refusal is raised.
    """
    try:
        return position.parse_move(word), True
    except IllegalMoveError as refusal:
        written = read_written_move(word)
        if written == _DRAWING:
            return DRAW, False
        tops = [pile[-1] for pile in position.foundations if pile]
        ends = [written.end]
        if written.end.startswith("F") or CARD_BY_WORD.get(written.end) in tops:
            ends.append("F")  # It may name a foundation that cannot take the card.
        for end in ends:
            with suppress(IllegalMoveError):
                move = _likeliest(position, _readings(position, written._replace(end=end)))
                if move.source != move.target:
                    return move, False
        raise refusal from None


def read_written_move(word: Move | str) -> WrittenMove:
    """Read a move as it is written, apart from any position."""
    word = word if isinstance(word, str) else str(word)
    if word in DRAW_WORDS:
        return _DRAWING
    if word in CARD_BY_WORD:
        return WrittenMove(word, "", None)
    parts = _MOVE.fullmatch(word)
    if not parts:
        raise UnreadableMoveError(_why_unreadable(word))
    return WrittenMove(parts[1], parts[2], int(parts[3]) if parts[3] else None)


def is_way_to_write(written: WrittenMove, position: Position, move: Move) -> bool:
    """Whether `written` is a way to write `move`, which is legal in `position`."""
    if move.is_draw or written == _DRAWING:
        return move.is_draw and written == _DRAWING
    card = position.pile(move.source)[-move.count]
    if written.start != move.source and CARD_BY_WORD.get(written.start) is not card:
        return False
    try:
        return move in _readings(position, written)
    except IllegalMoveError:
        return False


def is_ever_possible(written: WrittenMove, rules: Rules) -> bool:
    """Whether cards could ever pass between the two places under these rules."""
    if written == _DRAWING or not written.end:
        return True
    places = {*PILE_NAMES[: rules.piles], *CARD_BY_WORD}
    homes = {"F", *(f"F{slot + 1}" for slot in range(4 * rules.decks))}
    is_start, is_end = written.start in places | {"R", "W"}, written.end in places | homes
    return is_start and is_end and written.start != written.end


def _readings(position: Position, written: WrittenMove) -> list[Move]:
    """Every move, legal or not, that `written` could mean. If there is none, it raises why."""
    if not written.end:
        spots = _spots_of(position, CARD_BY_WORD[written.start])
        taps = [move for spot in spots if (move := best_spot(position, *spot))]
        if not taps:
            raise IllegalMoveError(why_no_tap(position, *spots[0]))
        return taps
    moves, refusals = [], []
    for spot in _sources(position, written.start, written.cards):
        try:
            moves += _moves_from(position, spot, written.end)
        except IllegalMoveError as refusal:
            refusals.append(refusal)
    if not moves:
        raise refusals[0]
    return moves


def _only(word: str, moves: list[Move]) -> Move:
    if len(moves) > 1:
        raise AmbiguousMoveError(f"{word} could mean {listed(moves, 'or')}. Say which.")
    return moves[0]


def _likeliest(position: Position, moves: list[Move]) -> Move:
    """Of illegal moves, the one whose refusal teaches most: where at least the rank fits."""

    def rank_fits(move: Move) -> bool:
        source, target = position.pile(move.source), position.pile(move.target)
        return bool(target) and rank_above(source[-move.count].rank) == target[-1].rank

    return next((move for move in moves if move.target != "F" and rank_fits(move)), moves[0])


def _sources(position: Position, word: str, count: int | None) -> list[Spot]:
    if word in CARD_BY_WORD:
        spots = _spots_of(position, CARD_BY_WORD[word])
        if count and all(depth != count for _, depth in spots):
            raise IllegalMoveError(f"The {CARD_BY_WORD[word].name} does not head {count} cards.")
        return [spot for spot in spots if count in (None, spot[1])]
    if word[0] == "F":
        raise IllegalMoveError("Cards never come back from a foundation.")
    if word == "S":
        raise IllegalMoveError("Cards leave the stock only by a draw, which is written D.")
    if reason := why_no_such_pile(position, word):
        raise IllegalMoveError(reason)
    if count or word[0] != "T":
        return [(word, count or 1)]
    return [(word, depth) for depth in range(1, max(1, len(position.pile(word))) + 1)]


def _spots_of(position: Position, card: Card) -> list[Spot]:
    """Where `card` lies face up, likeliest first."""
    names = [*PILE_NAMES[: position.rules.piles], "R", "W"]
    names += [f"F{slot + 1}" for slot in foundation_slots(card, position.rules.decks)]
    spots = [
        (name, depth)
        for name in names
        for depth, other in enumerate(reversed(position.pile(name)), 1)
        if other is card and is_known(position, name, depth)
    ]
    if not spots:
        raise IllegalMoveError(f"The {card.name} is face down, so it cannot be played yet.")
    return sorted(spots, key=lambda spot: why_not_lifted(position, *spot) is not None)


def _moves_from(position: Position, spot: Spot, word: str) -> list[Move]:
    """The moves, legal or not, that take the card at `spot` to the place called `word`."""
    source, count = spot
    if reason := why_not_lifted(position, source, count):
        raise IllegalMoveError(reason)
    pile = position.pile(source)
    card = pile[-count]
    targets = _targets(position, card, word)
    if count > 1 and targets == ["F"]:
        raise IllegalMoveError(
            f"The {card.name} is covered by the {pile[-1].name}, and cards go home one at a time."
        )
    return [move_of(source, target, count) for target in targets if count == 1 or target != "F"]


def _targets(position: Position, card: Card, word: str) -> list[str]:
    slots = foundation_slots(card, position.rules.decks)
    if word in CARD_BY_WORD:
        parent = CARD_BY_WORD[word]
        piles = zip(PILE_NAMES, position.tableau, strict=False)
        targets = [name for name, pile in piles if pile[-1:] == (parent,)]
        at_home = any(position.foundations[slot][-1:] == (parent,) for slot in slots)
        if at_home and rank_above(parent.rank) == card.rank:
            targets.append("F")
        if not targets:
            raise IllegalMoveError(
                f"The {card.name} cannot go on the {parent.name}, which is not on top of a pile."
            )
        return targets
    if word in ("R", "W", "S"):
        raise IllegalMoveError(f"No card may be put on {place_name(word)}.")
    if word[0] == "F":
        if word != "F" and pile_index(word) not in slots:
            raise IllegalMoveError(f"{word} is not a foundation for {SUIT_NAMES[card.suit]}.")
        return ["F"]
    if reason := why_no_such_pile(position, word):
        raise IllegalMoveError(reason)
    return [word]


def _why_unreadable(word: str) -> str:
    spelling = word[:20]
    joined = re.fullmatch(rf"({_PLACE})[-=/<]?({_PLACE})(:[0-9]+)?", spelling)
    if joined:
        advice = f"Did you mean {joined[1]}>{joined[2]}{joined[3] or ''}?"
    elif re.fullmatch("DD+", spelling):
        advice = "Put a space between draws."
    elif "Did you mean" in (near_card := not_a_card(spelling)):
        return near_card
    else:
        advice = _FORMS
    return f"{quoted(word)} is not a move. {advice}"
