"""Rules put into words."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..cards import rank_name
from .phrases import counted

if TYPE_CHECKING:
    from ..rules import Rules

BUILDING = {"alternate": "in alternating colours", "suit": "in suit", "any": "in any suit"}
BETWEEN_PILES = {
    "runs": "any run off the top of a pile may move to another pile",
    "top-or-whole": "only the top card or the whole pile may move to another pile",
    "whole": "only a whole pile may move to another pile",
    "single": "only one card at a time may move from pile to pile",
}


_OPTION_WORDS: dict[str, dict[object, str]] = {
    "moves": {
        "runs": "runs move",
        "top-or-whole": "top card or whole pile moves",
        "whole": "whole piles move",
        "single": "single cards move",
    },
    "build_on_base": {True: "building on the base", False: "no building on the base"},
    "spaces": {"any": "any card fills a space", "waste": "spaces from the waste"},
    "build": {name: f"built {words}" for name, words in BUILDING.items()},
    "auto_fill": {True: "reserve fills spaces", False: "spaces filled by hand"},
    "open_reserve": {True: "open reserve", False: "hidden reserve"},
    "scoring": {"casino": "casino scoring", None: "no score"},
}


def option_in_words(field: str, value: Any) -> str:
    """One option of the rules as a few words for a title, such as "draw 1" or "3 passes"."""
    if field in _OPTION_WORDS:
        return _OPTION_WORDS[field][value]
    if field == "draw":
        return f"draw {value if isinstance(value, int) else ' then '.join(map(str, value))}"
    if field == "passes":
        return counted(value, "pass") if value else "unlimited passes"
    if field == "base":
        return f"base {rank_name(value)}" if value else "base dealt"
    if field == "reserve":
        return f"reserve of {value}" if value else "no reserve"
    return counted(value, field.removesuffix("s"))


def rulebook(rules: Rules, draw_sizes: tuple[int, ...]) -> list[tuple[str, str]]:
    topics = [
        ("Goal", f"Send all {52 * rules.decks} cards home to the {4 * rules.decks} foundations."),
        ("Foundations", _foundations(rules)),
        ("Tableau", _tableau(rules)),
        (
            "Moves",
            "The top card of the reserve, the waste or a pile may go home"
            + (". From the reserve or waste it may" if rules.moves == "whole" else ", or")
            + f" go onto a pile. Between piles, {BETWEEN_PILES[rules.moves]}.",
        ),
        ("Reserve", _reserve(rules)),
        ("Spaces", _spaces(rules)),
        ("Stock", _stock(rules, draw_sizes)),
    ]
    if rules.scoring:
        topics.append(("Score", f"Start at -{52 * rules.decks}, and gain 5 for each card home."))
    return topics


def _foundations(rules: Rules) -> str:
    start = (
        "One card is dealt to a foundation, and its rank is the base for all of them."
        if rules.base is None
        else f"Every {rank_name(rules.base)} starts on a foundation."
    )
    wrap = "" if rules.base == 1 else ", through king to ace,"
    return f"{start} Each climbs in suit{wrap} for 13 cards. Cards never come back."


def _tableau(rules: Rules) -> str:
    ban = "" if rules.build_on_base else " Nothing may be built on a card of the base rank."
    return (
        f"{counted(rules.piles, 'pile')}, built down {BUILDING[rules.build]}. "
        f"A king goes on an ace.{ban}"
    )


def _reserve(rules: Rules) -> str:
    if not rules.reserve:
        return "There is no reserve."
    shown = "all face up" if rules.open_reserve else "the top one face up"
    return f"{counted(rules.reserve, 'card')}, {shown}. Only the top card plays."


def _spaces(rules: Rules) -> str:
    first = (
        "The reserve's top card fills a space at once."
        if rules.auto_fill
        else "A space is yours to fill, from the reserve, the waste or a pile."
    )
    later = "only the waste" if rules.spaces == "waste" else "the waste or another pile"
    afterwards = f"a space may stay empty or be filled from {later}."
    if not rules.reserve:
        return afterwards.capitalize()
    return f"{first} Once the reserve is gone, {afterwards}"


def _stock(rules: Rules, draw_sizes: tuple[int, ...]) -> str:
    first, *later = draw_sizes[: rules.passes]
    draws = f"A draw turns {counted(first, 'card')} onto the waste"
    if later:
        draws += f" on the first pass, then {', then '.join(map(str, later))}"
    if rules.passes == 1:
        return f"{draws}. There is only one pass through the stock."
    limit = "as often as you like" if rules.passes is None else f"for {rules.passes} passes in all"
    return f"{draws}. When the stock is empty, turn the waste over unshuffled, {limit}."
