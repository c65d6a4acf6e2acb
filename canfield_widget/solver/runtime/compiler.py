"""Compiling the kernel with Numba, and keeping the result on disk.

Run as a module, this fills the cache.
"""

from __future__ import annotations

import hashlib
import importlib
import inspect
import pkgutil
from collections.abc import Callable
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable

from ...engine import Game
from .. import kernel
from ..search import Search
from ..shortening import shortened
from .backend import ENTRY_POINTS, Backend, as_it_is

# The kernel allocates nothing, so counting references to its arrays (_nrt) would only cost time.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


class _NotCachedError(Exception):
    """Going on would mean compiling in this process."""


class _RefuseToCompile(event.Listener):
    """Numba announces a compilation only after it has looked in its cache."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend

    def on_start(self, started: Any) -> None:
        if any(started.data["dispatcher"] is entry_point for entry_point in self.backend):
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
                register_jitable(forceinline=True, no_cfunc_wrapper=True, **OPTIONS)(function)
    return digest.hexdigest()[:16]


def jit(function: Callable[..., Any]) -> Any:
    # Numba names a cache file after the function and checks only that function's own file for
    # changes, so the name carries a digest of the whole kernel.
    renamed = FunctionType(function.__code__, function.__globals__)
    renamed.__qualname__ = f"{function.__name__}_{_register_kernel()}"
    try:
        return numba.njit(renamed, nogil=True, cache=True, **OPTIONS)
    except RuntimeError:  # neither the package's folder nor the user's cache can be written
        return numba.njit(renamed, nogil=True, **OPTIONS)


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


def compiled_backend() -> Backend:
    """A backend whose entry points load or compile when they are first called."""
    search, transfer, unfold, expand_level = map(jit, ENTRY_POINTS)
    return Backend(
        search, transfer, unfold, expand_level, as_it_is, _as_record, stride=50_000, beam_width=700
    )


def can_cache(backend: Backend) -> bool:
    return cast(Any, backend.search).stats.cache_path is not None


def warm_up(backend: Backend) -> None:
    """Call every entry point."""
    position = Game(deal=1).position
    search = Search(backend, position)
    search.run(10, 1 << 24, lambda: False)
    backend.transfer(backend.zeros(2), backend.zeros(2))
    shortened(backend, position, search.best_steps()[:1], 1 << 24, lambda: False)


def load_from_cache(backend: Backend) -> bool:
    """Warm up, unless that needs compiling. Return whether it is done."""
    try:
        with event.install_listener("numba:compile", _RefuseToCompile(backend)):
            warm_up(backend)
    except _NotCachedError:
        return False
    return True


if __name__ == "__main__":
    warm_up(compiled_backend())
