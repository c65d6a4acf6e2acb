"""Everything that this package raises for bad input."""

from typing import Self


class CanfieldError(ValueError):
    """The base of every error here. Its text names the place and the cause."""


class RulesError(CanfieldError):
    """Rules that are unknown, cannot be dealt or exceed a limit."""


class DealError(CanfieldError):
    """A bad deal number or deck."""


class PositionError(CanfieldError):
    """A position that cannot be read or cannot exist."""


class MoveError(CanfieldError):
    """A refused move. Nothing was changed."""


class UnreadableMoveError(MoveError):
    """Text that is not a move."""


class IllegalMoveError(MoveError):
    """A move that the rules forbid here."""


class AmbiguousMoveError(MoveError):
    """Text that fits more than one legal move."""


class FileFormatError(CanfieldError):
    """A file that is damaged, too large or in a form that this version cannot read."""


class StorageError(CanfieldError, OSError):
    """A file that the system would not read or write."""

    # Dask's way of pickling errors calls this, and the one inherited from ValueError refuses.
    def __new__(cls, *arguments: object) -> Self:
        return OSError.__new__(cls, *arguments)
