"""What the board's dialogs show: the games on offer, the recent ones, the rules and the record."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from typing import NotRequired, TypeAlias, TypedDict

from ..advice.odds import percent
from ..engine import Rules
from ..engine.daily import DAILY_GAMES, FIRST_DEAL, daily_deal, today
from ..engine.wording.phrases import counted, game_title
from ..formats.entry import Entry
from ..formats.history import Archive
from ..formats.record import Record

RuleFields: TypeAlias = dict[str, object]
Rows: TypeAlias = list[tuple[str, str]]  # terms and their meanings

_MOST_RECENT = 30
_DAY = timedelta(days=1)


class KeptGame(TypedDict):
    id: str
    name: str
    date: str  # in ISO form, for the browser to give in local time
    text: str
    isWon: bool
    moves: int


class Daily(TypedDict):
    title: str
    rules: RuleFields
    streak: int
    isWon: bool


class Menu(TypedDict):
    title: str
    deal: str | None  # as text, since it can be too long for a JavaScript number
    rules: RuleFields
    table: Rows
    presets: list[tuple[str, RuleFields]]
    dailies: list[Daily]
    recent: list[KeptGame]  # under any rules, newest first, without the one on the board
    record: Rows | None
    results: list[KeptGame]  # the last games in the record, oldest first


class Win(TypedDict):
    title: str
    text: str
    isOwn: bool
    share: NotRequired[str]  # a line that gives no card away


def menu(archive: Archive, record: Record | None) -> Menu:
    current, others, rules = archive.current, archive.others(), archive.current.rules
    games, results = [*others, current], archive.peers()[-_MOST_RECENT:]
    if current.is_own_win and archive.start_of(rules).counts(current):
        results = sorted([*results, current], key=lambda entry: entry.date)[-_MOST_RECENT:]
    return {
        "title": rules.title,
        "deal": str(current.deal) if current.deal else None,
        "rules": rules.to_dict(),
        "table": list(rules.describe()),
        "presets": _presets(),
        "dailies": [_daily(Rules.named(name), games) for name in DAILY_GAMES],
        "recent": [_kept(entry) for entry in reversed(others[-_MOST_RECENT:])],
        "record": _record_rows(record) if record else None,
        "results": [_kept(entry) for entry in results] if record else [],
    }


def win(entry: Entry, others: Sequence[Entry], is_given: bool) -> Win:
    """The banner's words. A win `is_given` if the player did not make its last move."""
    title = "The game is won" if is_given else "You won!"
    banner: Win = {"title": title, "text": _moves_and_time(entry), "isOwn": not is_given}
    if entry.is_own_win and entry.deal:
        streak = _daily(entry.rules, [*others, entry])["streak"] if _day_of(entry) else 0
        days = f" {streak} days in a row." if streak > 1 else ""
        banner["share"] = f"{_name(entry)}: won, {_moves_and_time(entry)}.{days}"
    return banner


@cache
def _presets() -> list[tuple[str, RuleFields]]:
    return [(rules.title, rules.to_dict()) for rules in Rules.presets().values()]


def _kept(entry: Entry) -> KeptGame:
    return {
        "id": entry.id,
        "name": _name(entry),
        "date": entry.date.isoformat(timespec="seconds"),
        "text": f"{entry.outcome.capitalize()}, {_moves_and_time(entry)}",
        "isWon": entry.is_own_win,
        "moves": entry.moves,
    }


def _name(entry: Entry) -> str:
    if day := _day_of(entry):
        return f"{entry.rules.title}, daily deal of {day}"
    return game_title(entry.rules.title, entry.deal)


def _moves_and_time(entry: Entry) -> str:
    text = counted(entry.moves, "move")
    if entry.help == "moves":
        return f"{text}, with some played for you"
    text += f" in {_clock_time(entry.seconds)}" if entry.seconds >= 1 else ""
    return text + (", with help" if entry.helped else "")


def _day_of(entry: Entry) -> date | None:
    """The day whose deal it is, if it was played then. A game may run past midnight."""
    if (entry.deal or 0) < FIRST_DEAL or entry.rules.name not in DAILY_GAMES:
        return None
    days = entry.date.date(), entry.date.date() - _DAY
    return next((day for day in days if daily_deal(day, entry.rules) == entry.deal), None)


def _daily(rules: Rules, games: Sequence[Entry]) -> Daily:
    wins = (game for game in games if (game.deal or 0) >= FIRST_DEAL and game.is_own_win)
    days = {_day_of(game) for game in wins if game.rules == rules}
    is_won, streak = today() in days, 0
    while today() - (streak + (not is_won)) * _DAY in days:
        streak += 1
    return {"title": rules.title, "rules": rules.to_dict(), "streak": streak, "isWon": is_won}


def _record_rows(record: Record) -> Rows:
    return [
        ("Played", str(record.played)),
        ("Won", str(record.won)),
        ("Win rate", "–" if record.win_rate is None else percent(record.win_rate)),
        ("Streak", str(record.streak)),
        ("Best time", _clock_time(record.best_seconds)),
        ("Average time", _clock_time(record.average_seconds)),
        ("Fewest moves", str(record.fewest_moves or "–")),
        ("Average moves", str(round(record.average_moves or 0) or "–")),
    ]


def _clock_time(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
