"""Getting the compiled kernel ready, once, on a thread of its own.

Compiling holds the GIL for seconds on end, so a subprocess does it and fills Numba's cache, and
this process only loads the result. Until then, searches use the interpreted kernel.
"""

from __future__ import annotations

import atexit
import os
import subprocess
import sys
import threading
import time
import warnings
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .backend import Backend

COMPILING = "Compiling the Canfield solver. This takes under a minute, and happens only once."
POLL_SECONDS = 0.02
# A search takes the GIL from the loading thread, so it first gives that thread this long alone.
HEAD_START_SECONDS = 1.0


class _Loader:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.done = threading.Event()
        self.outside_numba = threading.Event()
        self.outside_numba.set()
        self.entered_numba_at = 0.0
        self.is_started = False
        self.is_compiling = False
        self.is_interpreted = False
        self.backend: Backend | None = None
        self.warning: str | None = None

    def start(self) -> None:
        with self.lock:
            if self.is_started:
                return
            self.is_started = True
            self._enter_numba()
        try:
            threading.Thread(target=self._load, name="canfield-solver-loader", daemon=True).start()
        except RuntimeError:  # Pyodide has no threads, and nothing to compile
            self._load()

    def _load(self) -> None:
        from .backend import INTERPRETED

        backend = None
        try:
            backend = self._compiled_backend()
        except Exception as error:
            if not (isinstance(error, ModuleNotFoundError) and error.name == "numba"):
                self.warning = (
                    "The Canfield solver will be far slower than usual, because Numba is "
                    f"installed but does not work: {type(error).__name__}: {error}"
                )
        finally:
            self.is_interpreted = backend is None
            self.backend = backend or INTERPRETED
            self.is_compiling = False
            self.outside_numba.set()
            self.done.set()

    def _compiled_backend(self) -> Backend | None:
        from . import cache, compiler

        if compiler.is_disabled():
            return None
        if backend := compiler.from_cache():
            return backend
        self.is_compiling = True
        if cache.writable_folder():
            with self._away_from_numba():
                _compile_in_subprocess()
        return compiler.from_cache() or compiler.compile_here()

    def _enter_numba(self) -> None:
        self.entered_numba_at = time.monotonic()
        self.outside_numba.clear()

    @contextmanager
    def _away_from_numba(self) -> Iterator[None]:
        self.outside_numba.set()
        yield
        self._enter_numba()

    def warn_once(self) -> None:
        warning, self.warning = self.warning, None
        if warning:
            warnings.warn(warning, RuntimeWarning, stacklevel=1)


def _compile_in_subprocess() -> None:
    # The child must find this very copy of the package, however this process found it.
    paths = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH", "")]
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-P", "-m", f"{__package__}.compiler"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # so that an interrupt or an exit does not waste its work
            check=False,
        )


_loader = _Loader()


@atexit.register
def _wait_until_outside_numba() -> None:
    """Exiting or forking while a thread is inside LLVM or an import can crash or hang."""
    _loader.outside_numba.wait(10)


def _forget_unfinished_load() -> None:
    """A forked child has no loading thread, so it starts its own."""
    global _loader
    if not _loader.done.is_set():
        _loader = _Loader()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_wait_until_outside_numba, after_in_child=_forget_unfinished_load)


def prepare() -> None:
    """Start getting the solver ready, and return at once."""
    _loader.start()


def is_ready() -> bool:
    """Whether the solver is as fast as it will get."""
    return _loader.backend is not None


def is_loading() -> bool:
    """Whether the solver is being compiled or loaded just now."""
    return _loader.is_started and not _loader.done.is_set()


def is_compiling() -> bool:
    """Whether the solver is being compiled just now, so that hard positions have to wait."""
    return _loader.is_compiling


def is_interpreted() -> bool:
    """Whether the solver will stay interpreted, because Numba is missing or does not work."""
    return _loader.is_interpreted


def available_backend() -> Generator[None, None, Backend]:
    """The compiled kernel if it is ready or nearly so, and otherwise the interpreted one."""
    loader = _loader
    if loader.backend is None:
        loader.start()
        while not loader.outside_numba.wait(POLL_SECONDS):
            if time.monotonic() - loader.entered_numba_at > HEAD_START_SECONDS:
                break
            yield
    if loader.backend is None:
        from .backend import INTERPRETED

        return INTERPRETED
    loader.warn_once()
    return loader.backend


def is_fast() -> Generator[None, None, bool]:
    """Whether the compiled kernel is in use. This waits for it to load, but not to compile."""
    _loader.start()
    while not _loader.is_compiling and not _loader.done.wait(POLL_SECONDS):
        yield
    return is_ready() and not is_interpreted()


def final_backend() -> Generator[None, None, Backend]:
    """The kernel that this process ends up with, however long that takes."""
    _loader.start()
    while not _loader.done.wait(POLL_SECONDS):
        yield
    return (yield from available_backend())
