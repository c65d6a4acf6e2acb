"""Programs written against one release must work in the next, so the surface is pinned.

After adding to it: python -m tests.test_public_surface > tests/public_surface.txt
"""

import inspect
import re
from functools import cached_property
from pathlib import Path

import traitlets

import canfield_widget
from canfield_widget import env, players

FRAMEWORK_HOOKS = ("metadata", "notify_change", "open", "set_state")
# What the package's own layers use of a game.
FOR_LAYERS = ("carry_on", "editing", "follow", "from_here", "from_tree", "merge")
# Programs get these from our functions, and do not make them.
ONLY_RETURNED = ("Analysis", "Comparison", "Observation", "Results", "Review")
ONLY_RETURNED += ("Note", "Obstacle", "Odds", "Plan", "Step", "Trap")


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("canfield_widget")


def signature(function):
    """Without annotations, which can be widened freely."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for name, parameter in inspect.signature(function).parameters.items()
        if name not in ("self", "cls")
    ]
    return str(inspect.Signature(parameters))


def members(cls):
    """Each public member that this package defines: its name, its line and its help."""
    found = {}
    for base in filter(is_ours, reversed(cls.__mro__)):
        found |= dict.fromkeys(inspect.get_annotations(base)) | dict(vars(base))
    for name, member in sorted(found.items()):
        if name.startswith("_") or name in FRAMEWORK_HOOKS + FOR_LAYERS:
            continue
        if isinstance(member, traitlets.TraitType):
            kind = "read-only trait" if member.read_only else f"trait = {member.default()!r}"
            yield name, f": {kind}", member.help
        elif isinstance(member, property | cached_property):
            yield name, "", member.__doc__
        elif callable(bound := getattr(cls, name, None)):
            yield name, signature(bound), inspect.getdoc(bound)
        else:
            yield name, "", attribute_help(cls, name)


def attribute_help(cls, name):
    """The entry under "Attributes:" in the docstring of the class or of a base."""
    sections = ((inspect.getdoc(base) or "").rpartition("Attributes:")[2] for base in cls.__mro__)
    docstrings = "\n".join(sections)
    entry = re.search(rf"^    {name}: (.*(?:\n {{8}}.*)*)", docstrings, re.MULTILINE)
    return entry and entry[1]


def surface():
    """Each line of the pin, with that thing's help."""
    things = {name: getattr(canfield_widget, name) for name in canfield_widget.__all__}
    things |= {f"players.{name}": getattr(players, name) for name in players.__all__}
    things |= {f"env.{name}": getattr(env, name) for name in env.__all__}
    for name, thing in things.items():
        if inspect.isclass(thing) and issubclass(thing, Exception):
            yield f"{name} < {', '.join(base.__name__ for base in thing.__bases__)}", thing.__doc__
        elif inspect.isclass(thing):
            yield name + ("" if name in ONLY_RETURNED else signature(thing)), thing.__doc__
            yield from ((f"{name}.{key}{line}", text) for key, line, text in members(thing))
        else:
            yield name + (signature(thing) if inspect.isfunction(thing) else ""), thing.__doc__


def test_the_surface_is_as_pinned():
    pinned = (Path(__file__).parent / "public_surface.txt").read_text(encoding="utf-8")
    assert [line for line, _ in surface()] == pinned.splitlines()


def test_every_public_name_has_help():
    assert [line for line, text in surface() if not text] == []


if __name__ == "__main__":
    print(*(line for line, _ in surface()), sep="\n")
