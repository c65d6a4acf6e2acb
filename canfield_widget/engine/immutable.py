"""Values that never change."""

from typing import Self


class Immutable:
    """Copying one returns it, since nothing could tell a copy from the original."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self
