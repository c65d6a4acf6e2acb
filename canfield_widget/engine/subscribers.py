"""The functions that a game calls after each change."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .errors import CanfieldError
from .wording.phrases import quoted

if TYPE_CHECKING:
    from .game import Game


class Subscribers(dict[object, Callable[["Game"], object]]):
    """Each callback has a key of its own, so one function can subscribe twice."""

    def add(self, callback: Callable[[Game], object]) -> Callable[[], None]:
        """Add a callback, and return the function that removes it."""
        if not callable(callback):
            raise CanfieldError(f"subscribe takes a function of a Game, not {quoted(callback)}.")
        key = object()
        self[key] = callback

        def unsubscribe() -> None:
            self.pop(key, None)

        return unsubscribe

    def notify(self, game: Game) -> None:
        # An error or an interrupt in one must not keep the change from a board or an autosave.
        errors = []
        for callback in tuple(self.values()):
            try:
                callback(game)
            except BaseException as error:
                errors.append(error)
        if errors:
            raise errors[0]
