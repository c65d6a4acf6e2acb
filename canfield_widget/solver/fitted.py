"""The weights for each family of rules. benchmarks/fit_weights.py writes the file they are in."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from ..engine import Rules
from ..engine.rules import as_rules
from .kernel.weights import Costs, Outlook, Scores, Weights

FILE = Path(__file__).with_name("weights.json")


def read_weights(fields: dict[str, Any]) -> Weights:
    groups: dict[str, Any] = {"scores": Scores, "any_win": Costs, "outlook": Outlook}
    return Weights(**fields | {name: group(**fields[name]) for name, group in groups.items()})


@cache
def _families() -> dict[Rules, Weights]:
    stored = json.loads(FILE.read_text())
    return {as_rules(rules): read_weights(fields) for rules, fields in stored.items()}


def _traits(rules: Rules) -> tuple[object, ...]:
    """What changes the way that a game is best played, the most important first."""
    return (
        rules.passes is None,
        rules.decks == 1,
        rules.build == "any",
        rules.passes == 1,
        rules.draw == 1,
        rules.moves == "single",
        rules.auto_fill,
        rules.moves,
        rules.piles,
    )


def weights_for(rules: Rules) -> Weights:
    """The weights that were fitted to the rules most like these."""
    traits, families = _traits(rules), _families()

    def likeness(family: Rules) -> list[bool]:
        return [ours == theirs for ours, theirs in zip(traits, _traits(family), strict=True)]

    return families[max(families, key=likeness)]
