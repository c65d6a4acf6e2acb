"""Playing an episode to its end, and giving up on a player that does not answer."""

import contextvars
import sys
import threading
import time

from .. import solver
from ..players.episode import Episode, Player, PlayerFault

HANG = "gave no move within"


def play_to_end(episode: Episode, player: Player, timeout: float | None) -> None:
    """Raises `PlayerFault` if the player errs, or takes more than `timeout` seconds for a move.

    The player runs on a thread of its own, so that the run can go on whatever it is stuck in.
    """
    is_wanted = True
    errors: list[BaseException] = []

    def play() -> None:
        try:
            while is_wanted and not episode.ending:
                episode.take_turn(player)
        except BaseException as error:
            errors.append(error)

    if timeout is None or sys.platform == "emscripten":  # a browser has no threads
        play()
    else:
        run = contextvars.copy_context().run
        thread = threading.Thread(target=run, args=[play], name="canfield-player", daemon=True)
        try:
            thread.start()
            _wait_while_moves_come(thread, episode, timeout)
        finally:
            is_wanted = False
            if thread.is_alive():
                _end(thread)
    if errors:
        raise errors[0]


def _wait_while_moves_come(thread: threading.Thread, episode: Episode, timeout: float) -> None:
    played, since = len(episode.moves), time.monotonic()
    while thread.is_alive():
        # Waiting for the solver to compile is not the player's doing.
        if len(episode.moves) > played or solver.is_loading():
            played, since = len(episode.moves), time.monotonic()
        elif time.monotonic() - since > timeout:
            raise PlayerFault(f"{HANG} {timeout:g} s")
        thread.join(min(0.25, timeout / 4))


def _end(thread: threading.Thread) -> None:
    """Raise SystemExit in the thread, or an endless loop would take a core until Python exits."""
    import ctypes

    ident = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(SystemExit))
    thread.join(0.1)
