"""Pickles name the module that each class or function was in. This keeps old names resolving."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

# Each module that has gone, with the things in it that a pickle can name, and where they are now.
MOVED = {
    "solver.analysis": {
        "Analysis": "advice.analysis",
        "analyze": "advice.analysis",
        "Review": "advice.review",
        "review": "advice.review",
    },
    "experiments.comparison": {"Comparison": "experiments.results"},
    "lessons.puzzles": {"puzzles": "widgets.exercise"},
    "players._sampling": {"sampling": "players"},
    "players._simple": {"greedy": "players", "random": "players"},
    "solver.hints": {"Hint": "advice.hints", "hint": "advice.hints"},
}


class _OldModule(ModuleType):
    def __getattr__(self, name: str) -> Any:
        package, _, path = self.__name__.partition(".")
        if name not in MOVED[path]:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{MOVED[path][name]}"), name)


def register_old_modules() -> None:
    for path in MOVED:
        name = f"{__package__}.{path}"
        sys.modules[name] = _OldModule(name)
