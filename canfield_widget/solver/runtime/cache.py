"""Where the compiled kernel is kept.

Numba's own choice of folder passes over one that is read-only, such as an image's, and on Windows
its probe of such a folder never ends (numba#8755). So the choice is made here.
"""

from __future__ import annotations

import glob
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numba
from numba.core import caching
from numba.misc.appdirs import AppDirs


class NotCachedError(Exception):
    """Going on would mean compiling in this process."""


def _candidates() -> list[Path]:
    chosen = getattr(numba.config, "CACHE_DIR", "")
    users = AppDirs("numba", appauthor=False).user_cache_dir
    folders = [Path(__file__).parents[1] / "kernel" / "__pycache__", Path(users, "canfield-widget")]
    return [Path(chosen, "canfield-widget"), *folders] if chosen else folders


def _is_writable(folder: Path) -> bool:
    # Only trying tells: `os.access` ignores Windows' permissions, and `tempfile` believes it.
    probe = folder / f"{secrets.token_hex(8)}.tmp"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError:
        return False
    return True


def writable_folder() -> Path | None:
    """Where a newly compiled kernel goes, or None if there is nowhere."""
    return next(filter(_is_writable, _candidates()), None)


def filled_folders() -> list[Path]:
    """The folders to load from: the one that is written to, and any that is read-only."""
    own = writable_folder()
    filled = [folder for folder in _candidates() if glob.glob("*.nbi", root_dir=folder)]
    return [folder for folder in filled if folder == own or not _is_writable(folder)]


class _Locator(NamedTuple):
    """Answers Numba's questions. It would check only a function's own file for changes."""

    folder: Path
    digest: str

    def from_function(self, *_: object) -> _Locator:
        return self

    def get_cache_path(self) -> str:
        return str(self.folder)

    def get_disambiguator(self) -> str:
        return self.digest

    def get_source_stamp(self) -> str:
        return self.digest

    def ensure_cache_path(self) -> None:
        pass


class KernelCache(caching.FunctionCache):
    """One entry point's cache in `folder`, for the kernel whose source has this digest."""

    def __init__(
        self, function: Callable[..., Any], folder: Path, digest: str, may_compile: bool
    ) -> None:
        locators = {"_locator_classes": [_Locator(folder, digest)]}
        self._impl_class = type("Impl", (caching.CompileResultCacheImpl,), locators)
        self._may_compile = may_compile
        self._wants_generic = False
        super().__init__(function)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        found = super().load_overload(sig, target_context)
        if found is None:  # an image is seldom built on the processor that runs it
            self._wants_generic = True
            found = super().load_overload(sig, target_context)
            self._wants_generic = False
        if found is None and not self._may_compile:
            raise NotCachedError
        return found

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        signature, machine, *rest = super()._index_key(sig, codegen)
        return signature, (machine[0], "generic", "") if self._wants_generic else machine, *rest
