"""The browser's types are written from the TypedDicts and type aliases in `canfield_widget.view`.

After changing one: python -m tests.test_payloads
"""

import importlib
import inspect
import json
import pkgutil
import types
import typing
from collections.abc import Mapping, Sequence
from pathlib import Path

from canfield_widget import view

TYPESCRIPT = Path(__file__).parents[1] / "js" / "src" / "protocol" / "payloads.ts"
SIMPLE = {str: "string", int: "number", float: "number", bool: "boolean", object: "unknown"}
SIMPLE |= {types.NoneType: "null", None: "null"}


def spelled(hint):
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (typing.Union, types.UnionType):
        return " | ".join(map(spelled, arguments))
    if origin in (list, Sequence) or (origin is tuple and arguments[-1] is ...):
        return f"Array<{spelled(arguments[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(spelled, arguments))}]"
    if origin in (dict, Mapping):
        return f"Record<string, {spelled(arguments[1])}>"
    return hint.__name__ if typing.is_typeddict(hint) else SIMPLE[hint]


def declarations(module):
    for name, annotation in inspect.get_annotations(module, eval_str=True).items():
        if annotation is typing.TypeAlias:
            yield f"export type {name} = {spelled(getattr(module, name))};"
    for name, kind in vars(module).items():
        if typing.is_typeddict(kind) and kind.__module__ == module.__name__:
            fields = "".join(
                f"  {key}{'?' if key in kind.__optional_keys__ else ''}: {spelled(hint)};\n"
                for key, hint in typing.get_type_hints(kind).items()
            )
            yield f"export interface {name} {{\n{fields}}}"


def typescript():
    parts = ["// Written by `python -m tests.test_payloads`. The Python types have the comments."]
    for found in pkgutil.walk_packages(view.__path__, f"{view.__name__}."):
        if not found.name.endswith("__main__") and (
            declared := list(declarations(importlib.import_module(found.name)))
        ):
            parts += [f"// {found.name}", *declared]
    return "\n\n".join(parts) + "\n"


def test_the_browser_has_the_types_that_python_sends():
    assert TYPESCRIPT.read_text(encoding="utf-8") == typescript()


if __name__ == "__main__":
    TYPESCRIPT.write_text(typescript(), encoding="utf-8")
