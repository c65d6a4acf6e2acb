"""The player's options."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from ...advice.difficulty import GRADES
from ...engine import CanfieldError
from ...engine.wording.phrases import quoted


@dataclass(frozen=True)
class Settings:
    """Each of these is also a trait of `CanfieldWidget`, which says what it does."""

    four_colour: bool = False
    left_handed: bool = False
    peek: bool = True
    winnable_light: bool = False
    winnable_only: bool = False
    difficulty: str | None = None
    show_odds: bool = False

    def changed(self, name: object, value: object) -> "Settings":
        """These settings with one changed. Both arguments are checked."""
        if not isinstance(name, str) or name not in SETTING_NAMES:
            raise CanfieldError(f"There is no setting called {quoted(name)}.")
        if not (value in (None, *GRADES) if name == "difficulty" else isinstance(value, bool)):
            raise CanfieldError(f"{name} cannot be {quoted(value)}.")
        change: dict[str, Any] = {name: value}
        return replace(self, **change)


SETTING_NAMES = tuple(asdict(Settings()))
