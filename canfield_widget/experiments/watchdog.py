"""Interrupting a player's function that does not return."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Given = TypeVar("Given")
Answer = TypeVar("Answer")


class TookTooLong(BaseException):
    """Not an `Exception`, so that a player's own `except Exception` lets it through."""


class Watchdog:
    """Times each `call`. It looks at the clock a few times a second, so a call costs little."""

    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._called_at: float | None = None

    def call(self, function: Callable[[Given], Answer], argument: Given) -> Answer:
        self._called_at = time.monotonic()
        try:
            return function(argument)
        finally:
            self._called_at = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        if self._seconds is None or sys.platform == "emscripten":
            yield
            return
        is_main = threading.current_thread() is threading.main_thread()
        watch = self._by_signal if is_main and hasattr(signal, "setitimer") else self._by_thread
        with watch(min(0.25, self._seconds / 2)):
            yield

    def _is_overdue(self) -> bool:
        called_at, seconds = self._called_at, self._seconds
        return bool(called_at and seconds and time.monotonic() - called_at > seconds)

    @contextmanager
    def _by_signal(self, interval: float) -> Iterator[None]:
        """A signal also breaks into `sleep` and other waits."""

        def check(*_: object) -> None:
            if self._is_overdue():
                raise TookTooLong

        handler = signal.signal(signal.SIGALRM, check)
        timer = signal.setitimer(signal.ITIMER_REAL, interval, interval)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)

    @contextmanager
    def _by_thread(self, interval: float) -> Iterator[None]:
        import ctypes

        watched, done = ctypes.c_ulong(threading.get_ident()), threading.Event()

        def check() -> None:
            while not done.wait(interval):
                if self._is_overdue():
                    self._called_at = time.monotonic()  # let this one land before another
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        watched, ctypes.py_object(TookTooLong)
                    )

        thread = threading.Thread(target=check, name="canfield-watchdog", daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
