"""What the board's dialogs show: the games on offer, the rules in force and the record."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias, TypedDict

from ..engine import Game, Rules
from ..engine.wording.phrases import counted
from ..formats import Record

RuleFields: TypeAlias = dict[str, object]
Rows: TypeAlias = list[tuple[str, str]]  # terms and their meanings


class Menu(TypedDict):
    title: str
    deal: str | None  # as text, since it can be too long for a JavaScript number
    rules: RuleFields
    table: Rows
    presets: list[tuple[str, RuleFields]]
    kept: list[RuleFields]  # the other rules under which a game is in progress
    record: Rows | None


class Win(TypedDict):
    title: str
    text: str
    isOwn: bool


def menu(game: Game, record: Record | None, kept: Sequence[Game]) -> Menu:
    return {
        "title": game.rules.title,
        "deal": str(game.deal) if game.deal else None,
        "rules": game.rules.to_dict(),
        "table": list(game.rules.describe()),
        "presets": _presets(),
        "kept": [each.rules.to_dict() for each in kept],
        "record": _record_rows(record) if record else None,
    }


def win(game: Game, seconds: float, is_given: bool, was_helped: bool) -> Win:
    """The banner's words. A win `is_given` if the player did not make its last move."""
    text = counted(game.move_count, "move")
    if was_helped:
        text += ", with some played for you"
    elif seconds >= 1:
        text += f" in {_clock_time(seconds)}"
    return {
        "title": "The game is won" if is_given else "You won!",
        "text": text,
        "isOwn": not is_given,
    }


@cache
def _presets() -> list[tuple[str, RuleFields]]:
    return [(rules.title, rules.to_dict()) for rules in Rules.presets().values()]


def _record_rows(record: Record) -> Rows:
    return [
        ("Played", str(record.played)),
        ("Won", str(record.won)),
        ("Streak", str(record.streak)),
        ("Best time", "–" if record.best_seconds is None else _clock_time(record.best_seconds)),
        ("Fewest moves", str(record.fewest_moves or "–")),
    ]


def _clock_time(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
