"""What an autosave holds: a game for each set of rules, the record and the settings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..engine import FileFormatError, Rules
from ..engine.wording.phrases import quoted
from .files import listed_in, required
from .record import Attempt, Ledger, attempt_from_json, digest_of_start
from .saves import game_from_json

Save = dict[str, Any]  # a game in the save format

_OWN_KEYS = ("other_games", "record", "settings")


@dataclass(frozen=True)
class Shelf:
    """The game played last is the last of `games`. Each game is its ledger's current attempt."""

    games: Mapping[Rules, Save] = field(default_factory=dict)
    ledgers: Mapping[Rules, Ledger] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)

    def ledger(self, rules: Rules) -> Ledger:
        return self.ledgers.get(rules) or Ledger()

    def current(self, rules: Rules) -> Attempt | None:
        return self.ledgers[rules].recent[-1] if rules in self.games else None

    def with_ledger(self, rules: Rules, ledger: Ledger) -> Shelf:
        return replace(self, ledgers={**self.ledgers, rules: ledger})

    def with_game(self, rules: Rules, save: Save, attempt: Attempt) -> Shelf:
        others = {each: game for each, game in self.games.items() if each != rules}
        shelf = self.with_ledger(rules, self.ledger(rules).with_current(attempt))
        return replace(shelf, games=others | {rules: save})

    def to_json(self) -> dict[str, Any]:
        """The last game's save with more keys, so that `Game.load` opens an autosave too."""
        *others, last = self.games.values()
        rows = [{"rules": rules.to_dict()} | each.to_json() for rules, each in self.ledgers.items()]
        return last | {
            "other_games": others,
            "record": {"earlier_games": rows},
            "settings": self.settings,
        }

    @classmethod
    def from_json(cls, document: Mapping[str, Any]) -> Shelf:
        """Read an autosave of either version, or a plain save. Every game in it is checked."""
        last = {key: value for key, value in document.items() if key not in _OWN_KEYS}
        saves = [*listed_in(document, "other_games"), last]
        for save in saves:
            required(save, "format", "A game")
        games = [game_from_json(save) for save in saves]
        record = document.get("record", {"earlier_games": []})
        required(record, "earlier_games", '"record"')
        ledgers = {
            Rules.from_dict(required(row, "rules", "A record")): Ledger.from_json(row)
            for row in listed_in(record, "earlier_games")
        }
        settings = document.get("settings", {})
        if not isinstance(settings, dict):
            raise FileFormatError(f'"settings" must be a JSON object, not {quoted(settings)}.')

        shelf = cls(ledgers=ledgers, settings=settings)
        for game, save in zip(games, saves, strict=True):
            recent, cards = shelf.ledger(game.rules).recent, digest_of_start(game)
            if recent and recent[-1].cards == cards:
                attempt = recent[-1]
            else:  # version 1 has its one game's attempt apart, and a plain save has none
                attempt = replace(attempt_from_json(record.get("this_game", {})), cards=cards)
            shelf = shelf.with_game(game.rules, save, attempt)
        return shelf
