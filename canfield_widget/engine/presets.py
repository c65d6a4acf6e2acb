"""The named games, as their differences from plain Canfield. The facts follow PySolFC."""

from typing import Any


def _variant(**fields: Any) -> dict[str, Any]:
    return {"moves": "top-or-whole", **fields}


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
