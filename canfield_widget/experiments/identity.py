"""Telling one player from another: a digest that a checkpoint keeps."""

import hashlib
import inspect
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import partial
from numbers import Number

from ..engine import Rules
from ..engine.wording.phrases import name_of

_DEEPEST = 8


def digest_of(player: object) -> str | None:
    """It changes with the player's code and the settings bound to it. Ours go by name alone."""
    if _is_ours(player):
        return None
    return hashlib.sha256(repr(list(_parts(player, ()))).encode()).hexdigest()[:16]


def _is_ours(player: object) -> bool:
    return str(getattr(player, "__module__", "")).startswith("canfield_widget.")


def _parts(value: object, within: tuple[int, ...]) -> Iterator[object]:
    """Only what reads the same in every process: no addresses, and no order of a set."""
    inside: list[object] = []
    if value is None or isinstance(value, Number | str | bytes | Enum | Rules):
        yield repr(value)
    elif isinstance(value, tuple | list):
        inside = [*value]
    elif isinstance(value, dict):
        inside = [*value.items()]
    elif isinstance(value, partial):
        inside = [value.func, value.args, value.keywords]
    elif inspect.ismethod(value):
        inside = [value.__func__, getattr(value.__self__, "__dict__", None)]
    elif _is_ours(value):
        yield name_of(value)
    elif inspect.isfunction(value):
        try:
            yield inspect.getsource(value)
        except OSError:  # typed at a prompt
            yield value.__code__.co_code, value.__code__.co_names
            inside = [value.__code__.co_consts]
        inside += [value.__defaults__, value.__kwdefaults__]
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # not yet assigned
                inside.append(cell.cell_contents)
    elif callable(value) and not isinstance(value, type):
        inside = [type(value).__call__, getattr(value, "__dict__", None)]
    elif type(value).__name__ == "ndarray":
        inside = [value.tolist()]  # type: ignore[attr-defined]
    if len(within) < _DEEPEST and id(value) not in within:
        for each in inside:
            yield from _parts(each, (*within, id(value)))
