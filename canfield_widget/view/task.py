"""What an exercise adds to the view of its board."""

from typing import Literal, TypeAlias, TypedDict

Outcome: TypeAlias = Literal["trying", "solved", "failed", "shown"]


class Task(TypedDict):
    prompt: str
    within: int | None
    offersFinish: bool
    outcome: Outcome
    feedback: str
