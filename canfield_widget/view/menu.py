"""What the board's dialogs show: the games on offer, the rules in force and the record."""

from functools import cache

from ..engine import Game, Rules
from ..formats import Record
from .table import Json


def menu(game: Game, record: Record | None) -> Json:
    return {
        "title": game.rules.title,
        "deal": str(game.deal) if game.deal else None,  # too long for a JavaScript number
        "rules": game.rules.to_dict(),
        "table": game.rules.describe(),
        "presets": _presets(),
        "record": _record_rows(record) if record else None,
    }


@cache
def _presets() -> list[tuple[str, Json]]:
    return [(rules.title, rules.to_dict()) for rules in Rules.presets().values()]


def _record_rows(record: Record) -> list[tuple[str, str]]:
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
