"""Compiling the kernel with Numba, or loading it from the cache.

Run as a module, this fills the cache, or compiles into it the one entry point that is named.
"""

from __future__ import annotations

import gc
import hashlib
import importlib
import inspect
import pkgutil
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import register_jitable

from ...engine import Rules
from ...formats.files import locked
from .. import kernel
from ..encoding import Prunings, setup_for
from ..kernel.beam import Beam
from ..kernel.layout import prefetch
from ..kernel.outline import Sweep
from ..kernel.work import Work
from . import native
from .backend import ENTRY_POINTS, Backend
from .cache import KernelCache, NotCachedError, filled_folders, writable_folder
from .native import STATE, WORDS, Fields, flattened

# The kernel allocates nothing, so counting references to its arrays (_nrt) would only cost time.
OPTIONS: dict[str, Any] = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
}
STATE_FIELDS = ("roots", "states")  # these hold 32-bit integers, and other arrays 64-bit


class _Unfinished(JITCodeLibrary):
    """The code of a function that is only ever inlined.

    Numba would optimise it and make machine code of it, and again as part of each of its callers.
    """

    def _optimize_functions(self, _module: Any) -> None:
        pass

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda *_: None)  # there is no machine code to write to


class _ForInlining(Compiler):
    def __init__(self, typing: Any, target: Any, _library: None, *rest: Any) -> None:
        super().__init__(typing, target, _Unfinished(target.codegen(), "inlined"), *rest)


def _kernel_modules() -> list[ModuleType]:
    names = sorted(module.name for module in pkgutil.iter_modules(kernel.__path__))
    return [importlib.import_module(f"{kernel.__name__}.{name}") for name in names]


@cache
def _register_kernel() -> str:
    """Let compiled code call every function of the kernel, and return a digest of its source."""
    digest = hashlib.sha256(repr((OPTIONS, numba.__version__, inspect.getsource(native))).encode())
    for module in _kernel_modules():
        digest.update(inspect.getsource(module).encode())
        for function in vars(module).values():
            is_own = inspect.isfunction(function) and function.__module__ == module.__name__
            if is_own and function is not prefetch:
                # Inlined, since passing an array costs more than most of these functions do.
                register_jitable(forceinline=True, pipeline_class=_ForInlining, **OPTIONS)(function)
    return digest.hexdigest()[:16]


def is_disabled() -> bool:
    return bool(getattr(numba.config, "DISABLE_JIT", False))


@cache
def _signatures() -> dict[str, tuple[Any, ...]]:
    """The types of each entry point's arguments."""
    setup = Fields(setup_for(Rules(), Prunings()))
    number, words, state = numba.int64, WORDS, STATE

    def arrays(fields: Any) -> Any:
        types = [state if name in STATE_FIELDS else words for name in fields._fields]
        return numba.types.BaseTuple.from_types(types, fields)

    return {
        "search": (setup, arrays(Work), number, number),
        "take_turn": (setup, arrays(Sweep), words, state, number),
        "transfer": (words, words),
        "regroup": (words, words, words, number),
        "unfold": (setup, state, words, words),
        "expand_level": (setup, arrays(Beam), words, number, number),
    }


def _entry_point(name: str, folder: Path | None, may_compile: bool) -> Any:
    digest, function = _register_kernel(), ENTRY_POINTS[name]
    dispatcher = numba.njit(function, nogil=True, **OPTIONS)
    if folder:
        dispatcher._cache = KernelCache(function, folder, digest, may_compile)
    return dispatcher.compile(_signatures()[name])


def _backend(folder: Path | None, may_compile: bool) -> Backend:
    entry_points = {name: _entry_point(name, folder, may_compile) for name in ENTRY_POINTS}
    return Backend(**entry_points, pack=flattened, stride=30_000)


def from_cache() -> Backend | None:
    """The compiled kernel, or None if it has to be compiled. A damaged cache is emptied."""
    for folder in filled_folders():
        try:
            return _backend(folder, may_compile=False)
        except NotCachedError:
            continue
        except Exception:  # unpickling a damaged file can raise anything
            for file in folder.glob("*.nb[ic]"):
                with suppress(OSError):
                    file.unlink()
    return None


def compile_here() -> Backend:
    """Compile in this process and keep nothing, for when the cache cannot be written."""
    return _backend(None, may_compile=True)


def fill_cache(folder: Path) -> None:
    # Processes that start together take turns, so that only the first has to compile.
    with locked(folder / "compiling", patience=-1):
        # The search is half of the work, so another process compiles it meanwhile.
        command = [sys.executable, "-m", __spec__.name, "search"]
        with subprocess.Popen(command, cwd=Path(__file__).parents[3]):
            for name in ENTRY_POINTS.keys() - {"search"}:
                _entry_point(name, folder, may_compile=True)
        _entry_point("search", folder, may_compile=True)  # this only loads it, if all went well


if __name__ == "__main__" and (_folder := writable_folder()):
    gc.disable()  # the process is about to end, and collecting would take a fifth of its time
    if sys.argv[1:]:
        _entry_point(sys.argv[1], _folder, may_compile=True)
    else:
        fill_cache(_folder)
