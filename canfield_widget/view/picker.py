"""What a board asks and offers in a game on a real table."""

from typing import TypedDict

from ..engine import Game, Position
from ..engine.cards import BLANK
from ..engine.naming import Place, first_card_home, waiting_places
from ..engine.position import missing_cards, piles_of
from ..engine.wording.refusals import place_name


class Picker(TypedDict):
    question: str | None  # about the next card that waits for a name
    possible: list[str]  # the cards that an unknown one can be
    unknown: int
    named: dict[str, list[str]]  # the piles in which each card that can be corrected lies


def picker(game: Game) -> Picker:
    position, places = game.position, waiting_places(game.tree.current)
    missing = missing_cards(position)
    named: dict[str, list[str]] = {}
    for name, pile in piles_of(position).items():
        is_fixed = name[0] == "F" and not first_card_home(game.start)
        dealt_home = len(game.start.pile(name)) if is_fixed else 0
        for card in pile[dealt_home:]:
            if card is not BLANK and name not in named.setdefault(str(card), []):
                named[str(card)].append(name)
    return {
        "question": _question(position, places[0]) if places else None,
        "possible": list(dict.fromkeys(map(str, missing))),
        "unknown": len(missing),
        "named": named,
    }


def _question(position: Position, place: Place) -> str:
    pile, index = place
    depth = len(position.pile(pile)) - index
    if depth == 1:
        return f"Which card is on {'' if pile[0] == 'T' else 'top of '}{place_name(pile)}?"
    ending = "th" if 10 < depth < 14 else {1: "st", 2: "nd", 3: "rd"}.get(depth % 10, "th")
    return f"Which card is {depth}{ending} from the top of {place_name(pile)}?"
