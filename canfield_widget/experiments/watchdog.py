"""Interrupting a player's function that does not return."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypeVar

from ..solver import is_loading

Given = TypeVar("Given")
Answer = TypeVar("Answer")


class TookTooLong(BaseException):
    """Not an `Exception`, so that a player's own `except Exception` lets it through."""


class Watchdog:
    """Times each `call`. It looks at the clock a few times a second, so a call costs little."""

    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._called_at: float | None = None
        self._excused_at = 0.0
        self._raised_for: float | None = None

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
        now, called_at, seconds = time.monotonic(), self._called_at, self._seconds
        if is_loading():  # waiting for the compiler is not the player's doing
            self._excused_at = now
        return bool(called_at and seconds and now - max(called_at, self._excused_at) > seconds)

    @contextmanager
    def _by_signal(self, interval: float) -> Iterator[None]:
        """A signal also breaks into `sleep` and other waits."""

        def check(_signal: int, frame: FrameType | None) -> None:
            if self._is_overdue():
                if self._raised_for == self._called_at:
                    _raise_in_handlers(frame)
                self._raised_for = self._called_at
                raise TookTooLong

        tracer = sys.gettrace()
        handler = signal.signal(signal.SIGALRM, check)
        timer = signal.setitimer(signal.ITIMER_REAL, interval, interval)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)
            if self._raised_for:
                sys.settrace(tracer)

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


def _raise_in_handlers(frame: FrameType | None) -> None:
    """A bare `except:` has swallowed the time-out, so raise it again from inside that clause."""

    def on_event(_frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line":
            raise TookTooLong
        return on_event

    while frame and frame.f_code is not Watchdog.call.__code__:
        frame.f_trace = on_event
        frame = frame.f_back
    sys.settrace(lambda *_: None)  # frames are traced only while the thread is
