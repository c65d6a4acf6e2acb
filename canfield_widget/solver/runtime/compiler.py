"""Compiling the kernel with Numba, and keeping the result on disk.

Run as a module, this fills the cache.
"""

from __future__ import annotations

import hashlib
import importlib
import inspect
import pkgutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable

from ...engine import Rules
from .. import kernel
from ..encoding import Prunings, setup_for
from ..kernel.beam import Beam
from ..kernel.outline import Sweep
from ..kernel.work import Work
from .backend import ENTRY_POINTS, Backend

# The kernel allocates nothing, so counting references to its arrays (_nrt) would only cost time.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
STATE_FIELDS = ("root", "roots", "states")  # these hold 32-bit integers, and other arrays 64-bit


class _NotCachedError(Exception):
    """Going on would mean compiling in this process."""


class _RefuseToCompile(event.Listener):
    """Numba announces a compilation only after it has looked in its cache."""

    def __init__(self, entry_point: Any) -> None:
        self.entry_point = entry_point

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is self.entry_point:
            raise _NotCachedError

    def on_end(self, ended: Any) -> None:
        pass


def _kernel_modules() -> list[ModuleType]:
    names = sorted(module.name for module in pkgutil.iter_modules(kernel.__path__))
    return [importlib.import_module(f"{kernel.__name__}.{name}") for name in names]


@cache
def _register_kernel() -> str:
    """Let compiled code call every function of the kernel, and return a digest of its source."""
    digest = hashlib.sha256(repr(OPTIONS).encode())
    for module in _kernel_modules():
        digest.update(inspect.getsource(module).encode())
        for function in vars(module).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                # Inlined, since passing an array costs more than most of these functions do.
                register_jitable(forceinline=True, **OPTIONS)(function)
    return digest.hexdigest()[:16]


def _jit(function: Callable[..., Any], cache: bool) -> Any:
    # Numba names a cache file after the function and checks only that function's own file for
    # changes, so the name carries a digest of the whole kernel.
    renamed = FunctionType(function.__code__, function.__globals__)
    renamed.__qualname__ = f"{function.__name__}_{_register_kernel()}"
    return numba.njit(renamed, nogil=True, cache=cache, **OPTIONS)


def _as_record(fields: Any) -> Any:
    """The same fields in one NumPy record, which compiled code passes round as one pointer."""
    arrays = {
        name: np.asarray(_as_record(value) if isinstance(value, tuple) else value)
        for name, value in fields._asdict().items()
    }
    dtype = np.dtype([(name, a.dtype, a.shape) for name, a in arrays.items()], align=True)
    return np.array([tuple(arrays.values())], dtype)[0]


def is_disabled() -> bool:
    return bool(getattr(numba.config, "DISABLE_JIT", False))


def _signatures() -> dict[str, tuple[Any, ...]]:
    """The types of each entry point's arguments."""
    setup = numba.typeof(_as_record(setup_for(Rules(), Prunings())))  # type: ignore[no-untyped-call]
    number, words, state = numba.int64, numba.int64[::1], numba.int32[::1]

    def arrays(fields: Any) -> Any:
        types = [state if name in STATE_FIELDS else words for name in fields._fields]
        return numba.types.BaseTuple.from_types(types, fields)  # type: ignore[no-untyped-call]

    return {
        "search": (setup, arrays(Work), number, number),
        "take_turn": (setup, arrays(Sweep), words, state, number),
        "transfer": (words, words),
        "unfold": (setup, state, words, words),
        "expand_level": (setup, arrays(Beam), number, number),
        "write_roots": (setup, state, words, words, words, state),
    }


def _backend(cache: bool, may_compile: bool) -> Backend:
    entry_points = {name: _jit(function, cache) for name, function in ENTRY_POINTS.items()}
    for name, signature in _signatures().items():
        entry_point = entry_points[name]
        refusal = _RefuseToCompile(None if may_compile else entry_point)
        with event.install_listener("numba:compile", refusal):
            entry_point.compile(signature)
        entry_point.disable_compile()
    return Backend(**entry_points, pack=_as_record, stride=30_000)


def cache_folder() -> Path | None:
    """Where Numba keeps the compiled kernel, or None if it has nowhere to write."""
    try:
        return Path(_jit(ENTRY_POINTS["search"], cache=True).stats.cache_path)
    except RuntimeError:
        return None


def from_cache() -> Backend | None:
    """The compiled kernel, or None if it has to be compiled. A damaged cache is emptied."""
    folder = cache_folder()
    if folder is None or not any(folder.glob("*.nbi")):
        return None
    try:
        return _backend(cache=True, may_compile=False)
    except _NotCachedError:
        return None
    except Exception:  # unpickling a damaged file can raise anything
        for file in folder.glob("*.nb[ic]"):
            with suppress(OSError):
                file.unlink()
        return None


def compile_here() -> Backend:
    """Compile in this process and keep nothing, for when the cache cannot be written."""
    return _backend(cache=False, may_compile=True)


def _fill_cache(folder: Path) -> None:
    # Processes that start together take turns, so that only the first has to compile.
    with (folder / "compiling.lock").open("w") as lock:
        with suppress(ImportError, OSError):  # Windows and some network drives have no flock
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        _backend(cache=True, may_compile=True)


if __name__ == "__main__" and (_folder := cache_folder()):
    _fill_cache(_folder)
