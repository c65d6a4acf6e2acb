"""Card art as SVG, from art.json, which js/src/table/art.ts reads too.

In art.json a card spans x from -100 to 100 and y from 0 to 280. A part is a list of layers, drawn
in order, each in one of two forms:

    "gold M0 0..."              a path, in the paint named first
    "gold @rose scale(.6)"      another part; the paint and the transform are optional

The transform "turn" is half a turn about the card's centre. On a heart, a paint or a part called
"name-H" takes the place of "name". "face" lists the layers of every card, with * for its rank.
"""

import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from ..engine import RANKS, Card

WIDTH, HEIGHT = 100, 140

_LAYER = re.compile(r"(\w*) ?(?:@(\w+) ?)?(.*)")


class _Drawn(NamedTuple):
    markup: str
    definitions: dict[str, str]
    depends_on_suit: bool


# For paper, where the usual back would be a block of ink.
_LIGHT_BACK = _Drawn(
    "<use href='#_back'/>",
    {
        "_back": "<g id='_back' stroke='#777' stroke-width='2'>"
        "<rect x='-99' y='1' width='198' height='278' rx='14' fill='#fff'/>"
        "<rect x='-83' y='17' width='166' height='246' rx='6' fill='#e3e8f0'/>"
        "<circle cy='140' r='34' fill='#fff'/></g>"
    },
    False,
)


@cache
def _art() -> Any:
    return json.loads(files(__package__).joinpath("art.json").read_text(encoding="utf-8"))


def _draw(layers: Iterable[str], suit: str) -> _Drawn:
    paints = _art()["paints"]
    definitions: dict[str, str] = {}
    markup, depends_on_suit = [], False
    for layer in layers:
        paint, part, rest = _LAYER.findall(layer)[0]
        depends_on_suit |= f"{paint}-S" in paints
        style = paints.get(f"{paint}-{suit}", paints.get(paint, ""))
        style = style and f" {style}"
        if not part:
            markup.append(f"<path{style} d='{rest}'/>")
            continue
        name, drawn = _define(part, suit)
        definitions |= drawn.definitions
        depends_on_suit |= drawn.depends_on_suit
        transform = rest and f" transform='{rest.replace('turn', 'rotate(180 0 140)')}'"
        markup.append(f"<use href='#{name}'{style}{transform}/>")
    return _Drawn("".join(markup), definitions, depends_on_suit)


@cache
def _define(part: str, suit: str) -> tuple[str, _Drawn]:
    """A part's id and definitions. Suits that draw a part alike share one id."""
    parts = _art()["parts"]
    own = parts.get(f"{part}-{suit}")
    markup, definitions, depends_on_suit = _draw(own or parts[part], suit)
    depends_on_suit |= any(f"{part}-{other}" in parts for other in _art()["colours"])
    name = f"_{part}{suit if depends_on_suit else ''}"
    definitions[name] = f"<g id='{name}'>{markup}</g>"
    return name, _Drawn(markup, definitions, depends_on_suit)


@cache
def _face(card: Card) -> _Drawn:
    return _draw([layer.replace("*", RANKS[card.rank - 1]) for layer in _art()["face"]], card.suit)


class Artist:
    """Draws cards into one picture, and gathers the definitions that they need."""

    def __init__(self, four_colour: bool = False, is_light: bool = False) -> None:
        self._back = _LIGHT_BACK if is_light else _draw(["@back"], "")
        self._colours = _art()["fourColours" if four_colour else "colours"]
        self._definitions: dict[str, str] = {}

    def card(self, card: Card | None, x: float, y: float) -> str:
        """A card with its top left corner at (x, y). None is a card face down."""
        drawn = self._back if card is None else _face(card)
        self._definitions |= drawn.definitions
        colour = "" if card is None else f" color='{self._colours[card.suit]}'"
        return f"<g{colour} transform='matrix(.5 0 0 .5 {x + 50:g} {y:g})'>{drawn.markup}</g>"

    def base_card(self, rank: int, suit: str, x: float, y: float, colour: str) -> str:
        """The faint rank and suit that an empty foundation waits for."""
        drawn = _draw([f"@rank{RANKS[rank - 1]} translate(0 -26)", "@pip translate(0 28)"], suit)
        self._definitions |= drawn.definitions
        place = f"matrix(.8 0 0 .8 {x + WIDTH / 2:g} {y + HEIGHT / 2:g})"
        return f"<g color='{colour}' transform='{place}'>{drawn.markup}</g>"

    def definitions(self) -> str:
        """The <defs> element for everything drawn so far."""
        return f"<defs>{''.join(self._definitions.values())}</defs>"
