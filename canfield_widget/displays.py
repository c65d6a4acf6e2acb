"""Joins each object to the way that it shows itself in a notebook."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

# For each class, the module and the function that make its mime bundle. Names stand in for
# imports, so that showing a card does not load the widgets.
DISPLAYS = {
    "Obstacle": ("drawing.explanations", "obstacle_bundle"),
    "Odds": ("drawing.coaching", "odds_bundle"),
    "Plan": ("drawing.explanations", "plan_bundle"),
    "Review": ("drawing.coaching", "review_bundle"),
}


def mime_bundle(shown: object) -> Any:
    kind = next(base.__name__ for base in type(shown).__mro__ if base.__name__ in DISPLAYS)
    module, function = DISPLAYS[kind]
    make: Callable[[object], Any] = getattr(import_module(f".{module}", __package__), function)
    return make(shown)
