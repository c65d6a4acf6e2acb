"""Getting the kernel ready, once, on a thread of its own.

Compiling holds the GIL for seconds on end, so a subprocess does it and fills Numba's cache, and
this process only loads the result.
"""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .backend import Backend

WAITING = "Compiling the Canfield solver. This takes about 20 seconds, and happens only once."
_POLL_SECONDS = 0.05


class _Loader:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.done = threading.Event()
        self.is_started = False
        self.is_compiling = False
        self.has_said_why = False
        self.backend: Backend | None = None
        self.error: Exception | None = None

    def start(self) -> None:
        with self.lock:
            if self.is_started:
                return
            self.is_started = True
        try:
            threading.Thread(target=self.load, name="canfield-solver-loader", daemon=True).start()
        except RuntimeError:  # Pyodide has no threads, and nothing to compile
            self.load()

    def load(self) -> None:
        try:
            self.backend = self._best_backend()
        except Exception as error:
            self.error = error
        finally:
            self.done.set()

    def _best_backend(self) -> Backend:
        from .backend import INTERPRETED

        try:
            from . import compiler
        except ImportError:  # no Numba
            return INTERPRETED
        if compiler.is_disabled():
            return INTERPRETED
        backend = compiler.compiled_backend()
        if not compiler.load_from_cache(backend):
            self.is_compiling = True
            if compiler.can_cache(backend):
                _fill_cache()
            compiler.warm_up(backend)  # compiles here if the subprocess could not
        return backend


def _fill_cache() -> None:
    # The child must find this very copy of the package, however this process found it.
    paths = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH", "")]
    try:
        subprocess.run(
            [sys.executable, "-P", "-m", f"{__package__}.compiler"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # so that interrupting a notebook does not waste its work
            check=False,
        )
    except OSError:
        return


_loader = _Loader()


def _forget_unfinished_load() -> None:
    global _loader
    if not _loader.done.is_set():
        _loader = _Loader()


if hasattr(os, "register_at_fork"):  # a forked child has no loading thread to wait for
    os.register_at_fork(after_in_child=_forget_unfinished_load)


def prepare() -> None:
    """Start getting the solver ready, and return at once."""
    _loader.start()


def is_ready() -> bool:
    """Whether a search would start at once."""
    return _loader.backend is not None


def is_loading() -> bool:
    """Whether the solver is being compiled or loaded just now."""
    return _loader.is_started and not _loader.done.is_set()


def wait_for_backend(stop: threading.Event | None) -> Backend | None:
    """The kernel, or None if `stop` is set before it is ready."""
    loader = _loader
    if loader.backend is None:
        loader.start()
        while not loader.done.wait(_POLL_SECONDS):
            if stop is not None and stop.is_set():
                return None
            # Output from another thread would land in whichever cell ran last.
            is_main = threading.current_thread() is threading.main_thread()
            if loader.is_compiling and is_main and not loader.has_said_why:
                loader.has_said_why = True
                print(WAITING, file=sys.stderr, flush=True)
        if loader.error is not None:
            raise loader.error
    return loader.backend
