"""Highlights and arrows on a position. Games, diagrams, replays and the board all use these."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

from .arguments import items, one_of
from .cards import CARD_BY_WORD, Card, not_a_card
from .errors import CanfieldError, MoveError
from .legality import foundation_for, foundation_slots
from .moves import DRAW, Move
from .notation.move_text import intended_move
from .plays import Play
from .position import Position
from .talon import Talon
from .wording.phrases import quoted

MAX_ITEMS = 200
KINDS = ("highlight", "arrows", "winning", "losing")

Item = TypeVar("Item")
# Only a fair review has the last two. It proves neither a win nor a loss.
ArrowKind = Literal["plain", "winning", "losing", "forbidden", "played", "better"]
ArrowsGiven = Move | Play | str | Iterable[Move | Play | str] | None
HighlightsGiven = Card | str | Iterable[Card | str] | None


class Arrow(NamedTuple):
    move: Move
    target: str  # one particular pile: "F3", not "F"
    kind: ArrowKind
    draws: int  # how many come before the move
    # Where the card that those draws reach lies now: its pile, and its index from the bottom.
    sought: tuple[str, int] | None


class Marks(NamedTuple):
    cards: tuple[Card, ...] = ()
    piles: tuple[str, ...] = ()
    arrows: tuple[Arrow, ...] = ()

    def __bool__(self) -> bool:
        return any(self)

    def joined(self, other: Marks) -> Marks:
        return Marks(
            tuple(dict.fromkeys(self.cards + other.cards)),
            tuple(dict.fromkeys(self.piles + other.piles)),
            tuple(dict.fromkeys(self.arrows + other.arrows)),
        )

    def written(self) -> dict[str, str]:
        """Text for each of the `KINDS` in use, as saves hold it. Commas part the arrows."""
        words: dict[str, list[str]] = {"highlight": [*map(str, self.cards), *self.piles]}
        for arrow in self.arrows:
            option = arrow.kind if arrow.kind in KINDS else "arrows"
            words.setdefault(option, []).append("D " * arrow.draws + str(arrow.move))
        return {option: ", ".join(each) for option, each in words.items() if each}


NO_MARKS = Marks()


def read_marks(
    position: Position,
    highlight: HighlightsGiven = None,
    arrows: ArrowsGiven = None,
    winning: ArrowsGiven = None,
    losing: ArrowsGiven = None,
) -> Marks:
    """The marks that these options of `Diagram` ask for."""
    cards, piles = [], []
    for word in listed_items("highlight", highlight, Card):
        if isinstance(word, Card) or word in CARD_BY_WORD:
            cards.append(word if isinstance(word, Card) else CARD_BY_WORD[word])
        elif len(word) <= 3 and word[0] not in "TFSWR":
            raise CanfieldError(f"highlight: {not_a_card(word)}")
        else:
            piles += read_piles(position, "highlight", word)
    found = []
    for option, given in (("arrows", arrows), ("losing", losing), ("winning", winning)):
        for item in listed_items(option, [given] if isinstance(given, Play) else given, Move, Play):
            try:
                found.append(_arrow(position, option, item))
            except MoveError as refusal:
                raise type(refusal)(f"{option}, {str(item)[:40]}: {refusal}") from None
    return Marks(tuple(cards), tuple(piles), tuple(found))


def read_written_marks(position: Position, written: object) -> Marks:
    """The reverse of `Marks.written`."""
    if not isinstance(written, Mapping) or not all(isinstance(t, str) for t in written.values()):
        raise CanfieldError(f"Marks must be an object of texts, not {quoted(written)}.")
    texts = {one_of("mark", kind, KINDS): text for kind, text in written.items()}
    arrows = (
        [_play_or_moves(each) for each in texts.get(kind, "").split(",", MAX_ITEMS)]
        for kind in KINDS[1:]
    )
    return read_marks(position, texts.get("highlight"), *arrows)


def _play_or_moves(text: str) -> Play | str:
    words = list(islice(items(text, Move, CanfieldError), 100 * MAX_ITEMS))
    is_play = len(words) > 1 and set(words[:-1]) == {str(DRAW)}
    return Play(tuple(map(Move.parse, map(str, words))), None) if is_play else text


def listed_items(
    option: str, given: object, kind: type[Item], also: type | None = None
) -> list[Item | str]:
    found = items(() if given is None else given, kind, CanfieldError, also=also)
    words = list(islice(found, MAX_ITEMS + 1))
    if len(words) > MAX_ITEMS:
        raise CanfieldError(f"{option} is limited to {MAX_ITEMS} items.")
    return words


def read_piles(position: Position, option: str, given: str | Iterable[str]) -> list[str]:
    tableau = [f"T{number + 1}" for number in range(len(position.tableau))]
    home = [f"F{number + 1}" for number in range(len(position.foundations))]
    groups = {"stock": ["S"], "waste": ["W"], "reserve": ["R"], "tableau": tableau}
    groups |= {"foundations": home, "T": tableau, "F": home}
    groups |= {name: [name] for name in ("S", "W", "R", *tableau, *home)}
    # Card stands in for "no other kind of item": with str, text would not be split into words.
    words = listed_items(option, given, Card)
    names = [one_of(f"pile in {option}", word, groups) for word in words]
    return list(dict.fromkeys(pile for name in names for pile in groups[name]))


def _arrow(position: Position, option: str, item: Move | Play | str) -> Arrow:
    *draws, last = item.moves if isinstance(item, Play) else [item]
    before = reduce(Position.after, draws, position)
    kind: ArrowKind = "winning" if option == "winning" else "losing"
    if option == "arrows":
        move, is_legal = intended_move(before, last)
        kind = "plain" if is_legal else "forbidden"
    else:
        move = before.parse_move(last)
    return arrow_for(position, [DRAW] * len(draws) + [move], kind)


def arrow_for(position: Position, moves: Sequence[Move], kind: ArrowKind = "plain") -> Arrow:
    """One arrow for some draws and the move after them."""
    *draws, move = moves
    before = reduce(Position.after, draws, position)
    is_sought = draws and move.source == "W" and not move.is_draw
    sought = Talon(position).spot(len(before.waste) - 1) if is_sought else None
    return Arrow(move, landing_pile(before, move), kind, len(draws), sought)


def landing_pile(position: Position, move: Move) -> str:
    """The very pile that a move is aimed at: "F3", and not "F"."""
    if move.target != "F":
        return move.target
    card = position.pile(move.source)[-move.count]
    slot = foundation_for(card, position.base_rank, position.foundations)
    return f"F{(foundation_slots(card, position.rules.decks)[0] if slot is None else slot) + 1}"
