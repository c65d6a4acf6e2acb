"""Playing time. The browser counts it, since only it knows when nobody is looking."""

import atexit
import os
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from ...engine import CanfieldError, Game
from ...view.intents import Message

if TYPE_CHECKING:
    from .session import Session

# A running clock reports this often. clock.ts has it too.
_REPORT_SECONDS = 5


class Clock:
    """Keeps what the browser reports, and adds the time since then when the kernel stops."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._heard_at: float | None = None  # while the browser's clock is running
        self._stored_at = 0.0
        self._process = os.getpid()

    def hear(self, game: Game, message: Message) -> None:
        with suppress(CanfieldError, TypeError):
            game.seconds = max(game.seconds, message.get("seconds", 0))
        if message.get("running") is not True:
            self.stop()
            return
        if self._heard_at is None:
            atexit.register(self._at_exit)
        self._heard_at = time.monotonic()

    def store(self) -> None:
        # Reports pile up behind a long cell, and then all come at once.
        if self._heard_at is None or self._heard_at - self._stored_at >= 1:
            self._stored_at = time.monotonic()
            self._session.store()

    def catch_up(self) -> None:
        """Count the time since the last report, and stop."""
        if self._heard_at is not None:
            with suppress(CanfieldError):
                unreported = min(time.monotonic() - self._heard_at, _REPORT_SECONDS)
                self._session.game.seconds += unreported
        self.stop()

    def stop(self) -> None:
        self._heard_at = None
        atexit.unregister(self._at_exit)

    def _at_exit(self) -> None:
        if os.getpid() == self._process:
            self._session.close()
