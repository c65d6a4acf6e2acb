"""The functions that a game calls after each change."""

from collections.abc import Callable
from typing import TypeVar

from .errors import CanfieldError
from .wording.phrases import quoted

News = TypeVar("News")


class Subscribers(dict[object, Callable[[News], object]]):
    """Each callback has a key of its own, so one function can subscribe twice."""

    def add(self, callback: Callable[[News], object]) -> Callable[[], None]:
        """Add a callback, and return the function that removes it."""
        if not callable(callback):
            raise CanfieldError(f"subscribe takes a function of a Game, not {quoted(callback)}.")
        key = object()
        self[key] = callback

        def unsubscribe() -> None:
            self.pop(key, None)

        return unsubscribe

    def tell(self, news: News) -> list[BaseException]:
        """Call each, and return what they raised."""
        # An error or an interrupt in one must not keep the change from a board or an autosave.
        errors = []
        for callback in tuple(self.values()):
            try:
                callback(news)
            except BaseException as error:
                errors.append(error)
        return errors
