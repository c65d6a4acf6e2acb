"""The one way that a lower layer calls a higher one, as `game.save` and `solution.plan` do.

Each hook is looked up when it is called, so importing the engine loads nothing above it.
"""

from importlib import import_module
from typing import Any

# Each hook's name, and the module that defines it.
HOOKS = {
    "Diagram": "drawing",
    "display_with_spare": "widgets.reopening",
    "Exercise": "widgets.exercise",
    "game_from_json": "formats.saves",
    "game_to_json": "formats.saves",
    "mime_bundle": "displays",
    "ObstacleDiagram": "drawing.explanations",
    "obstacle_of": "advice.obstacle.finding",
    "plan_of": "advice.plan.steps",
    "read_save": "formats.saves",
    "search_tree": "solver.search_tree",
    "write_handout": "drawing.handout",
    "write_save": "formats.autosave",
}


def hook(name: str) -> Any:
    return getattr(import_module(f"..{HOOKS[name]}", __package__), name)


class Displayed:
    """An object that shows itself in a notebook, in the way that `displays.py` says."""

    __slots__ = ()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        return hook("mime_bundle")(self)
