"""The options that make one game of the family, and the named games."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any, Literal

from .arguments import normalised, number_between, one_of, switch, whole_number
from .cards import read_rank
from .errors import RulesError
from .immutable import Immutable
from .limits import MAX_DECKS, MAX_DRAW, MAX_PASSES, MAX_PILES
from .wording.phrases import counted, quoted
from .wording.rulebook import option_in_words, rulebook

CHOICES = {
    "moves": ("runs", "top-or-whole", "whole", "single"),
    "spaces": ("any", "waste"),
    "build": ("alternate", "suit", "any"),
}
_SWITCHES = ("build_on_base", "auto_fill", "open_reserve")
_KEYWORDS = {"TRUE": True, "FALSE": False, "NONE": None}


def _variant(**fields: Any) -> dict[str, Any]:
    return {"moves": "top-or-whole", **fields}


# The named games, as their differences from plain Canfield. The facts follow PySolFC.
PRESETS: dict[str, dict[str, Any]] = {
    "canfield": {},
    "double-canfield": {"decks": 2, "piles": 5},
    "superior-canfield": _variant(open_reserve=True, auto_fill=False),
    "rainfall": _variant(draw=1, passes=3),
    "rainbow": _variant(draw=1, passes=1, build="any"),
    "storehouse": _variant(draw=1, passes=3, build="suit", base=2),
    "chameleon": _variant(piles=3, reserve=12, draw=1, passes=1, build="any"),
    "american-toad": _variant(
        decks=2, piles=8, reserve=20, draw=1, passes=2, build="suit", open_reserve=True
    ),
    "variegated-canfield": _variant(decks=2, piles=5, passes=3, open_reserve=True, base=1),
    "demon": {"decks": 2, "piles": 8, "reserve": 40},
    "canfield-rush": _variant(draw=(3, 2, 1), passes=3),
    "triple-canfield": _variant(decks=3, piles=7, reserve=26),
    "acme": _variant(draw=1, passes=2, build="suit", base=1, moves="single"),
    "casino-canfield": _variant(draw=1, passes=1, scoring="casino"),
}

# Solvitaire's names for games that we can play, but do not list.
ALIASES: dict[str, dict[str, Any]] = {
    "canfield-strict": {"build_on_base": False, "moves": "whole", "spaces": "waste"},
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(Immutable):
    """The rules of a game: frozen, and checked when made. The defaults are Canfield.

    Attributes:
        decks: How many decks, 1 to 3. Each adds four foundations.
        piles: How many tableau piles, 1 to 8.
        reserve: How many cards are dealt to the reserve.
        draw: Cards turned by a draw: a number, or one for each pass (the last repeats).
        passes: A limit on passes through the stock, or None.
        moves: What may go from pile to pile: "runs", "top-or-whole", "whole" or "single".
        build_on_base: False lets nothing be built on a card of the base rank.
        spaces: What fills a space once the reserve is gone: "any" or "waste".
        build: Piles build down in "alternate" colours, in "suit", or in "any" suit.
        auto_fill: False leaves spaces for the player to fill while the reserve lasts.
        open_reserve: True shows the whole reserve. Still only its top card plays.
        base: A rank whose cards all start on the foundations, or None to deal one card.
        scoring: "casino" costs 52 a deck and pays 5 for each card home; or None.
    """

    decks: int = 1
    piles: int = 4
    reserve: int = 13
    draw: int | tuple[int, ...] = 3
    passes: int | None = None
    moves: Literal["runs", "top-or-whole", "whole", "single"] = "runs"
    build_on_base: bool = True
    spaces: Literal["any", "waste"] = "any"
    build: Literal["alternate", "suit", "any"] = "alternate"
    auto_fill: bool = True
    open_reserve: bool = False
    base: int | None = None
    scoring: Literal["casino"] | None = None

    def __post_init__(self) -> None:
        for field in FIELDS:
            object.__setattr__(self, field, _checked(field, getattr(self, field)))
        needed = foundation_cards_dealt(self) + self.reserve + self.piles
        if needed > 52 * self.decks:
            raise RulesError(
                f"These rules cannot be dealt: the foundations, a reserve of {self.reserve} and "
                f"{counted(self.piles, 'pile')} take {needed} cards, and there are "
                f"{52 * self.decks}."
            )

    @classmethod
    def named(cls, name: str) -> Rules:
        """A preset, such as "double-canfield"."""
        known = one_of("game", name, [*PRESETS, *ALIASES], RulesError)
        return _presets()[known] if known in PRESETS else Rules(**ALIASES[known])

    @classmethod
    def presets(cls) -> dict[str, Rules]:
        """Every preset, by name."""
        return dict(_presets())

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Rules:
        """The reverse of `to_dict`. A field that is left out takes its default."""
        if not isinstance(fields, Mapping):
            raise RulesError(f"Expected a dictionary of rules, not {quoted(fields)}.")
        return cls(**_by_field(fields))

    def to_dict(self) -> dict[str, Any]:
        """Every field, ready for JSON."""
        fields = {field: getattr(self, field) for field in FIELDS}
        return fields | {"draw": self.draw if isinstance(self.draw, int) else list(self.draw)}

    def replace(self, /, **changes: Any) -> Rules:
        """These rules with some fields changed."""
        return dataclasses.replace(self, **_by_field(changes))

    @property
    def name(self) -> str | None:
        """The name of the preset with exactly these rules, or None."""
        return next((name for name, rules in _presets().items() if rules == self), None)

    @property
    def title(self) -> str:
        """A name to show people, such as "Double Canfield" or "Canfield (draw 1)"."""
        name = self._nearest_preset()
        changes = [option_in_words(*each) for each in self._changes_from(_presets()[name]).items()]
        return name.replace("-", " ").title() + (f" ({', '.join(changes)})" if changes else "")

    def describe(self) -> list[tuple[str, str]]:
        """The rules in words, as (topic, text) pairs."""
        return rulebook(self, draw_sizes(self))

    def draw_on(self, pass_number: int) -> int:
        """How many cards a draw turns on that pass, counting from 1."""
        draw = self.draw
        return draw if isinstance(draw, int) else draw[min(pass_number, len(draw)) - 1]

    def _changes_from(self, other: Rules) -> dict[str, Any]:
        return {
            field: value for field, value in vars(self).items() if value != getattr(other, field)
        }

    def _nearest_preset(self) -> str:
        def distance(name: str) -> float:
            # Canfield with an option or two should not turn up under an obscure variant's name.
            obscurity = 0 if name in ("canfield", "double-canfield") else 1.5
            return len(self._changes_from(_presets()[name])) + obscurity

        return self.name or min(PRESETS, key=distance)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        from ..drawing.display import rules_bundle

        return rules_bundle(self)

    def __str__(self) -> str:
        """The nearest preset and the changes to it: text that any `rules` argument takes."""
        name = self._nearest_preset()
        changes = [
            f"{field}={'/'.join(map(str, value)) if isinstance(value, tuple) else value}"
            for field, value in self._changes_from(_presets()[name]).items()
        ]
        return " ".join([name, *changes])

    def __repr__(self) -> str:
        changes = self._changes_from(_presets()["canfield"]).items()
        return f"Rules({', '.join(f'{field}={value!r}' for field, value in changes)})"


FIELDS = tuple(field.name for field in dataclasses.fields(Rules))


def as_rules(given: Rules | str | None) -> Rules:
    """Rules from a `rules` argument: Rules, a preset's name with any changes, or None."""
    if isinstance(given, Rules):
        return given
    if given is None:
        return _presets()["canfield"]
    if not isinstance(given, str):
        raise RulesError(f"rules must be a Rules or a preset's name, not {quoted(given)}.")
    if given in PRESETS:
        return _presets()[given]
    words = re.sub(r"(?<=[0-9]) (?=[0-9])", "/", normalised(given, RulesError)).lower().split()
    settings = [word.split("=", 1) for word in words if "=" in word]
    name = " ".join(word for word in words if "=" not in word)
    if len(dict(settings)) < len(settings):
        raise RulesError(f"{quoted(given)} sets one option twice.")
    changes = {field: _KEYWORDS.get(value.upper(), value) for field, value in settings}
    return Rules.named("canfield" if changes and not name else name).replace(**changes)


def foundation_cards_dealt(rules: Rules) -> int:
    return 1 if rules.base is None else 4 * rules.decks


def draw_sizes(rules: Rules) -> tuple[int, ...]:
    """The size of a draw on each pass. The last size repeats."""
    return (rules.draw,) if isinstance(rules.draw, int) else rules.draw


def last_distinct_pass(rules: Rules) -> int:
    """Passes after this one are forbidden or play just like it, so counting stops here."""
    return rules.passes or len(draw_sizes(rules))


@cache
def _presets() -> dict[str, Rules]:
    return {name: Rules(**fields) for name, fields in PRESETS.items()}


def _by_field(given: Mapping[str, Any]) -> dict[str, Any]:
    return {one_of("option", name, FIELDS, RulesError): value for name, value in given.items()}


def _checked(field: str, value: object) -> object:
    """The field's value in its one standard form."""
    if value is None and field in ("passes", "base", "scoring"):
        return None
    if field in CHOICES:
        return one_of(f"value for {field}", value, CHOICES[field], RulesError)
    if field in _SWITCHES:
        return switch(field, value, RulesError)
    if field == "scoring":
        return one_of("scoring", value, ["casino"], RulesError)
    if field == "base":
        return read_rank(value, RulesError)
    if field == "draw":
        return _checked_draw(value)
    low, high = {
        "decks": (1, MAX_DECKS),
        "piles": (1, MAX_PILES),
        "reserve": (0, 52 * MAX_DECKS),
        "passes": (1, MAX_PASSES),
    }[field]
    return number_between(field, value, low, high, RulesError)


def _checked_draw(value: object) -> int | tuple[int, ...]:
    if isinstance(value, str):
        value = normalised(value, RulesError).replace("/", " ").split()
    is_single = whole_number(value) is not None or isinstance(value, bytes | Mapping | Set)
    if is_single or not isinstance(value, Iterable):
        value = [value]
    sizes = tuple(
        number_between("draw", size, 1, MAX_DRAW, RulesError)
        for size in islice(value, MAX_PASSES + 1)
    )
    if not 1 <= len(sizes) <= MAX_PASSES:
        raise RulesError(f"draw must list from 1 to {MAX_PASSES} numbers, one for each pass.")
    # The last size repeats anyway, and the solver relies on the list ending where it changes.
    while len(sizes) > 1 and sizes[-1] == sizes[-2]:
        sizes = sizes[:-1]
    return sizes if len(sizes) > 1 else sizes[0]
