"""A player's fingerprint, by which a checkpoint tells whether its results are this player's.

It maps each part of the player (its code, each value bound to it, each global that it reads) to a
hash of that part's pickle, or to None for a part that cannot be pickled.
"""

import dis
import hashlib
import inspect
import pickle
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

Fingerprint = dict[str, str | None]

GLOBAL = "global "
PYTHON = "version of Python"  # each has its own bytecode
_NOT_THE_PLAYERS_CODE = {*sys.stdlib_module_names, "canfield_widget", "numpy"}
_SHARED_RANDOM = random.seed.__self__  # type: ignore[attr-defined]


def fingerprint_of(player: object) -> Fingerprint:
    functions: list[FunctionType] = []
    fingerprint: Fingerprint = {PYTHON: sys.implementation.cache_tag}
    for name, part in _parts(player):
        key = f"{name} ({len(fingerprint)})" if name in fingerprint else name
        fingerprint[key] = _hash(part, functions)
    _hash(player, functions)  # finds the functions that it is made of
    # Hashing a helper adds it to `functions`, so this loop goes on to the helper's globals.
    modules = {function.__module__ for function in functions}
    for function in functions:
        if function.__module__ in modules:
            for name in _global_names(function.__code__):
                key = f"{GLOBAL}{name}"
                if name in function.__globals__ and key not in fingerprint:
                    fingerprint[key] = _hash(function.__globals__[name], functions)
    return fingerprint


def version_1_digest(player: object) -> str | None:
    """The digest in a version 1 checkpoint, for the one kind of player that it told apart
    reliably: a function that has source text and nothing bound to it."""
    if isinstance(player, FunctionType) and len(dict(_parts(player))) == 1:
        with suppress(OSError):  # typed at a prompt
            parts = [inspect.getsource(player.__code__), "None", "None"]
            return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
    return None


def _parts(player: Any) -> Iterator[tuple[str, object]]:
    """The player's code, and each value that is bound to it, by name."""
    if isinstance(player, partial):
        yield from _parts(player.func)
        yield from ((f"argument {n}", value) for n, value in enumerate(player.args, 1))
        yield from ((f"argument {name}", value) for name, value in player.keywords.items())
    elif isinstance(player, MethodType):
        yield from _parts(player.__func__)
        yield from _parts(player.__self__)
    elif isinstance(player, FunctionType) and not _goes_by_name(player):
        yield "code", player.__code__
        names = player.__code__.co_varnames[: player.__code__.co_argcount]
        defaults = dict(zip(names[::-1], (player.__defaults__ or ())[::-1], strict=False))
        for name, value in (defaults | (player.__kwdefaults__ or {})).items():
            yield f"default for {name}", value
        for name, cell in zip(player.__code__.co_freevars, player.__closure__ or (), strict=True):
            with suppress(ValueError):  # not yet assigned
                yield f"variable {name}", cell.cell_contents
        yield from ((f"attribute {name}", value) for name, value in vars(player).items())
    elif _is_plain_object(player):
        yield "class", type(player)
        yield from ((f"attribute {name}", value) for name, value in vars(player).items())
    else:
        yield "code", player


def _is_plain_object(thing: object) -> bool:
    """Whether its class and its attributes are all that there is to it."""
    bases = type(thing).__mro__[:-1]
    return hasattr(thing, "__dict__") and not any(
        _goes_by_name(base) or vars(base).get("__slots__") for base in bases
    )


def _goes_by_name(thing: type | FunctionType) -> bool:
    is_library = str(thing.__module__).partition(".")[0] in _NOT_THE_PLAYERS_CODE
    # `functools.wraps` gives a wrapper the names of what it wraps, but not its globals.
    if isinstance(thing, FunctionType):
        is_at_home = thing.__globals__.get("__name__") == thing.__module__
        return is_library and is_at_home and not thing.__closure__
    return is_library


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


def _hash(thing: object, functions: list[FunctionType]) -> str | None:
    try:
        return _Hasher(functions).hash(thing)
    except Exception:  # a class may raise anything when it is pickled
        return None


class _Hasher(pickle.Pickler):
    """Pickles into a hash, with a stand-in for whatever would differ from process to process."""

    def __init__(self, functions: list[FunctionType]) -> None:
        self._digest = hashlib.sha256()
        super().__init__(SimpleNamespace(write=self._digest.update), protocol=4)
        self.fast = True  # without this, equal strings pickle differently if they are one object
        self._functions = functions
        self._met: dict[int, tuple[int, object]] = {}

    def hash(self, thing: object) -> str:
        self.dump(thing)
        return self._digest.hexdigest()[:16]

    def persistent_id(self, thing: Any) -> object:
        if thing is None or type(thing) in (str, bytes, bool, int, float, tuple):
            return None
        if id(thing) in self._met:
            return self._met[id(thing)][0]
        self._met[id(thing)] = len(self._met), thing
        if isinstance(thing, set | frozenset):
            return "set", sorted(_Hasher(self._functions).hash(item) for item in thing)
        if isinstance(thing, CodeType):
            return thing.co_code, thing.co_consts, thing.co_names, thing.co_exceptiontable
        if isinstance(thing, ModuleType) or thing is _SHARED_RANDOM:
            return getattr(thing, "__name__", "random")
        if isinstance(thing, type | FunctionType) and _goes_by_name(thing):
            return thing.__module__.partition(".")[0], thing.__qualname__
        if isinstance(thing, FunctionType):
            self._functions.append(thing)
            return tuple(_parts(thing))
        if isinstance(thing, type):
            return thing.__name__, thing.__bases__, tuple(_members(thing))
        if isinstance(thing, MethodType):
            return thing.__func__, thing.__self__
        return None


def _members(cls: type) -> Iterator[tuple[str, object]]:
    """A class's methods and constants, without what Python adds to it."""
    for name, member in vars(cls).items():
        if isinstance(member, staticmethod | classmethod):
            yield name, member.__func__
        elif isinstance(member, property | cached_property):
            yield name, member.fget if isinstance(member, property) else member.func
        elif name in ("__init__", "__call__") or not (name.endswith("_") or name == "_abc_impl"):
            yield name, None if inspect.isdatadescriptor(member) else member
