"""Canfield solitaire for Jupyter: play it, script it, solve it and teach it.

Start with `CanfieldWidget()` in a notebook, or `Game(deal=1)` anywhere.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._moved import register_old_modules as _register_old_modules
from .engine import (
    AmbiguousMoveError,
    CanfieldError,
    Card,
    DealError,
    FileFormatError,
    Game,
    IllegalMoveError,
    Move,
    MoveError,
    Observation,
    Play,
    Position,
    PositionError,
    Rules,
    RulesError,
    StorageError,
    UnreadableMoveError,
)

if TYPE_CHECKING:
    from . import players
    from .advice.analysis import Analysis, analyze
    from .advice.difficulty import difficulty
    from .advice.hints import Hint, hint
    from .advice.judging import Note
    from .advice.obstacle.finding import Obstacle
    from .advice.odds import Odds, odds
    from .advice.plan.steps import Plan, Step
    from .advice.plan.traps import Trap
    from .advice.review import Review, review
    from .drawing import Diagram
    from .experiments import Comparison, Results, simulate, survey
    from .formats import Record, read_solvitaire, write_solvitaire
    from .lessons.puzzles import puzzles
    from .solver import Solution, solve
    from .view.lesson_export import save_lesson
    from .widgets import CanfieldWidget, Exercise, Replay

# Loaded on first use, so that a script or a worker pays only for the layers that it needs.
_LAZY_NAMES = {
    ".drawing": ("Diagram",),
    ".experiments": ("Comparison", "Results", "simulate", "survey"),
    ".formats": ("Record", "read_solvitaire", "write_solvitaire"),
    ".solver": ("Solution", "solve"),
    ".advice.analysis": ("Analysis", "analyze"),
    ".advice.difficulty": ("difficulty",),
    ".advice.odds": ("Odds", "odds"),
    ".advice.review": ("Review", "review"),
    ".advice.judging": ("Note",),
    ".advice.hints": ("Hint", "hint"),
    ".advice.obstacle.finding": ("Obstacle",),
    ".advice.plan.steps": ("Plan", "Step"),
    ".advice.plan.traps": ("Trap",),
    ".view.lesson_export": ("save_lesson",),
    ".lessons.puzzles": ("puzzles",),
    ".widgets": ("CanfieldWidget", "Exercise", "Replay"),
}

_register_old_modules()

__version__ = "0.1.0"
__all__ = [
    "AmbiguousMoveError",
    "Analysis",
    "CanfieldError",
    "CanfieldWidget",
    "Card",
    "Comparison",
    "DealError",
    "Diagram",
    "Exercise",
    "FileFormatError",
    "Game",
    "Hint",
    "IllegalMoveError",
    "Move",
    "MoveError",
    "Note",
    "Observation",
    "Obstacle",
    "Odds",
    "Plan",
    "Play",
    "Position",
    "PositionError",
    "Record",
    "Replay",
    "Results",
    "Review",
    "Rules",
    "RulesError",
    "Solution",
    "Step",
    "StorageError",
    "Trap",
    "UnreadableMoveError",
    "analyze",
    "difficulty",
    "hint",
    "odds",
    "players",
    "puzzles",
    "read_solvitaire",
    "review",
    "save_lesson",
    "simulate",
    "solve",
    "survey",
    "write_solvitaire",
]


if not TYPE_CHECKING:  # a type checker would take any name for a real one

    def __getattr__(name: str) -> Any:
        if name == "players":
            return import_module(".players", __name__)
        for module, names in _LAZY_NAMES.items():
            if name in names:
                return getattr(import_module(module, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
