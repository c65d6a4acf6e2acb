"""What the board's dialogs show: the games on offer, the rules in force and the record."""

from functools import cache
from typing import TypeAlias, TypedDict

from ..engine import Game, Rules
from ..formats import Record

RuleFields: TypeAlias = dict[str, object]
Rows: TypeAlias = list[tuple[str, str]]  # terms and their meanings


class Menu(TypedDict):
    title: str
    deal: str | None  # as text, since it can be too long for a JavaScript number
    rules: RuleFields
    table: Rows
    presets: list[tuple[str, RuleFields]]
    record: Rows | None


def menu(game: Game, record: Record | None) -> Menu:
    return {
        "title": game.rules.title,
        "deal": str(game.deal) if game.deal else None,
        "rules": game.rules.to_dict(),
        "table": list(game.rules.describe()),
        "presets": _presets(),
        "record": _record_rows(record) if record else None,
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
