"""Positions, moves and marks in the form that the browser draws.

Everything that goes to the browser about cards passes through here, so this is where the
face-down ones are left out.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise, repeat
from typing import Literal, NotRequired, TypeAlias, TypedDict

from ..engine import Move, Pile, Position
from ..engine.cards import BLANK, DECK, RANKS
from ..engine.knowledge import cards_showing, waste_fan
from ..engine.marks import Arrow, Marks, arrow_for, landing_pile
from ..engine.position import every_pile, pile_names, piles_of
from ..engine.wording.phrases import card_symbol

# A move's source, its number of cards, and the very pile that it lands on: "F3" and not "F".
Transfer: TypeAlias = tuple[str, int, str]

_CARD_TEXT = {card: str(card) for card in DECK} | {BLANK: "??"}
_Tone = Literal["winning", "losing", "forbidden"]
_LOOKS: dict[str, tuple[_Tone, str]] = {
    "winning": ("winning", "Wins"),
    "losing": ("losing", "Loses"),
    "forbidden": ("forbidden", "Not allowed"),
    "played": ("losing", "Played"),
    "better": ("winning", "Better"),
}


class Shape(TypedDict):
    """What stays the same for the whole of a game."""

    piles: int
    decks: int
    base: str
    reserve: int
    openReserve: bool
    wasteFan: int  # how many of the waste's cards are fanned out


class Frame(TypedDict):
    """A position. Each pile is its number of hidden cards, then the cards above them: "7H8S".

    A card of a real table that has no name yet is "??".
    """

    piles: dict[str, tuple[int, str]]
    passesLeft: int | None
    score: int | None


class ArrowView(TypedDict):
    transfer: Transfer
    tone: NotRequired[_Tone]
    meaning: NotRequired[str]  # what the key says of that tone
    label: NotRequired[str]


class Highlight(TypedDict):
    pile: str
    index: NotRequired[int]  # from the bottom; without it, the top card or the outline


class MarksView(TypedDict):
    arrows: list[ArrowView]
    marked: list[Highlight]


def shape(start: Position, reveal: bool = False) -> Shape:
    return {
        "piles": start.rules.piles,
        "decks": start.rules.decks,
        "base": RANKS[start.base_rank - 1],
        "reserve": len(start.reserve),
        "openReserve": reveal or start.rules.open_reserve,
        "wasteFan": waste_fan(start.rules),
    }


def frame(position: Position, reveal: bool = False, since: Position | None = None) -> Frame:
    """The cards on show. With `since`, only the piles that have changed."""
    names, before = pile_names(position.rules.piles), every_pile(since) if since else repeat(None)
    piles = {}
    for name, pile, earlier in zip(names, every_pile(position), before, strict=False):
        if pile != earlier:
            unseen = 0 if reveal else len(pile) - cards_showing(position, name)
            piles[name] = (unseen, pile_text(pile[unseen:]))
    return {"piles": piles, "passesLeft": position.passes_left, "score": position.score}


def pile_text(pile: Pile) -> str:
    return "".join(map(_CARD_TEXT.__getitem__, pile))


def frames(positions: Sequence[Position], reveal: bool = False) -> list[Frame]:
    """The first position, then what changes with each of the others."""
    changes = (frame(after, reveal, before) for before, after in pairwise(positions))
    return [frame(positions[0], reveal), *changes]


def transfer(position: Position, move: Move) -> Transfer:
    """Where a legal move takes how many cards."""
    if move.is_draw and not position.stock:
        return "W", len(position.waste), "S"
    if move.is_draw:
        return "S", min(position.rules.draw_on(position.pass_number), len(position.stock)), "W"
    return move.source, move.count, landing_pile(position, move)


def legal_transfers(
    position: Position, moves: Sequence[Move], tap: Callable[[Position, str, int], Move | None]
) -> tuple[list[Transfer], list[Transfer]]:
    """The transfers of these moves, and of those among them that `tap` chooses."""
    transfers = {move: transfer(position, move) for move in moves}
    taps = [
        way
        for move, way in transfers.items()
        if move.is_draw or tap(position, move.source, move.count) is move
    ]
    return list(transfers.values()), taps


def marks_view(position: Position, marks: Marks, reveal: bool = False) -> MarksView:
    """Face-down cards are highlighted only with `reveal`."""
    marked: list[Highlight] = [{"pile": name} for name in marks.piles]
    for name, pile in piles_of(position).items() if marks.cards else ():
        showing = range(0 if reveal else len(pile) - cards_showing(position, name), len(pile))
        marked += [{"pile": name, "index": at} for at in showing if pile[at] in marks.cards]
    return {"arrows": [_drawn(position, arrow) for arrow in marks.arrows], "marked": marked}


def arrow_view(position: Position, *moves: Move) -> ArrowView:
    """A plain arrow for the moves of a legal play."""
    return _drawn(position, arrow_for(position, moves))


def _drawn(position: Position, arrow: Arrow) -> ArrowView:
    move = arrow.move
    view: ArrowView = {"transfer": (move.source, move.count, arrow.target)}
    if move.is_draw:
        view["transfer"] = transfer(position, move)
    elif arrow.sought:  # a card that is still to be drawn starts from the stock
        pile, index = arrow.sought
        card = card_symbol(position.pile(pile)[index])
        view = {"transfer": ("S", 1, arrow.target), "label": f"Draw to {card}\ufe0e"}
    elif arrow.draws:
        view["label"] = "Draw first"
    if arrow.kind != "plain":
        view["tone"], view["meaning"] = _LOOKS[arrow.kind]
    return view
