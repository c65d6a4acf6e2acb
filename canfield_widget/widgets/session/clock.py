"""Playing time. The browser counts it, since only it knows when nobody is looking."""

import atexit
import os
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from ...engine import CanfieldError, Game
from ...engine.game import LOCK
from ...view.intents import Message

if TYPE_CHECKING:
    from .session import Session

# A running clock reports this often. clock.ts has it too.
_REPORT_SECONDS = 5
_running: dict["PlayClock", float] = {}  # when each was last heard from


class PlayClock:
    """Keeps what the browser reports, and can add the time since then."""

    def __init__(self, session: "Session") -> None:
        self.session = session
        self._stored_at = 0.0
        self.process = os.getpid()

    def hear(self, game: Game, message: Message) -> None:
        with suppress(CanfieldError, TypeError):
            game.seconds = max(game.seconds, message.get("seconds", 0))
        self.stop()
        if message.get("running") is True:
            _running[self] = time.monotonic()

    def store(self) -> None:
        # Reports pile up behind a long cell, and then all come at once.
        if self not in _running or _running[self] - self._stored_at >= 1:
            self._stored_at = time.monotonic()
            self.session.store()

    def catch_up(self) -> None:
        """Count the time since the last report, and wait for the next."""
        if (heard_at := _running.pop(self, None)) is not None:
            with suppress(CanfieldError):
                self.session.game.seconds += min(time.monotonic() - heard_at, _REPORT_SECONDS)

    def stop(self) -> None:
        _running.pop(self, None)


def store_running_clocks() -> None:
    """Bring each autosave's time up to date, for a board that is about to read one."""
    with LOCK:
        for clock in tuple(_running):
            clock.catch_up()
            clock.store()


@atexit.register
def _close_running_boards() -> None:
    for clock in tuple(_running):
        if clock.process == os.getpid():  # and not a fork's copy
            clock.session.close()
