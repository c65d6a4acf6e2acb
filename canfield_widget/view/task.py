"""What an exercise adds to the view of its board."""

from typing import Literal, TypeAlias, TypedDict

Outcome: TypeAlias = Literal["trying", "solved", "failed", "shown"]


class Task(TypedDict):
    prompt: str
    within: int | None
    offersFinish: bool
    outcome: Outcome
    feedback: str
    spread: list[str]  # which of "S" and "W" are laid out in order
    draw: int  # how many cards a draw turns now
