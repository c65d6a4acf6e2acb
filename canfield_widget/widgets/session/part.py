"""What a session asks of its parts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ...engine import Game
from ...view.board import View
from ...view.intents import Message


@dataclass(frozen=True)
class Handler:
    """Acts on one type of intent. A `CanfieldError` from it is shown as a refusal.

    Attributes:
        act: Takes the message, and may return fields to add to the answer.
        timeless: Whether the intent still makes sense if the position has changed since it was
            sent.
    """

    act: Callable[[Message], Mapping[str, Any] | None]
    timeless: bool = False


class Part:
    """One job of a session. Every method is optional, and is called with the lock held."""

    def handlers(self) -> dict[str, Handler]:
        """The intents that this part answers. They replace an earlier part's of the same type."""
        return {}

    def replaced(self, game: Game) -> None:
        """A game has been put on the board."""

    def changed(self, game: Game) -> None:
        """The position has changed, or the game has. The browser has not yet been told."""

    def shown(self, game: Game) -> None:
        """A new position is about to be sent. A fast script's are not all sent."""

    def store(self, game: Game) -> None:
        """The moves, a comment, the time or a setting has changed, and the browser knows."""

    def helped(self, game: Game) -> None:
        """The moves about to be played are the solver's or a watched player's."""

    def peeked(self, game: Game) -> None:
        """The player has been shown something that rests on the hidden cards."""

    def configured(self, name: str) -> None:
        """The setting with this name has changed."""

    def player_acts(self) -> None:
        """The player is about to change the game."""

    def fill(self, view: View) -> None:
        """Add this part's fields to the view that is about to be sent."""

    def close(self) -> None:
        """The session is over."""
