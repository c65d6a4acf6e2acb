"""Small pieces of English that messages share."""

from collections.abc import Iterable
from functools import cache, partial

# What an answer that looks at every card is for, where `Position.parse` made some of them up.
ONE_WAY = "one way to fill in the unnamed cards"
FILLED_IN = f"This is for {ONE_WAY}. The odds try many."

_CARD_SYMBOLS = str.maketrans({"T": "10", "S": "♠", "H": "♥", "C": "♣", "D": "♦"})


@cache
def card_symbol(card: object) -> str:
    """A card as people write it, such as "10♥"."""
    return str(card).translate(_CARD_SYMBOLS)


def quoted(value: object) -> str:
    """`value` for an error message, cut short."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number that large"
    value = getattr(value, "as_typed", value) if isinstance(value, str) else value
    text = repr(value[:60] if isinstance(value, str) else value)
    is_short, kind = len(text) <= 50 and "\n" not in text, type(value).__name__
    # Many of our own objects print as prose or as a table, which would not say what they are.
    is_ours = type(value).__module__.startswith("canfield_widget.")
    if is_ours and not (is_short and kind in text):
        return f"{'an' if kind[0] in 'AEIOU' else 'a'} {kind}{' object' * kind.endswith('s')}"
    return text if len(text) <= 50 else text[:47] + "..."


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    return f"{capitalised(clause)}."


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def name_of(function: object) -> str:
    """What to call a function, or any other callable, in a message."""
    while isinstance(function, partial):
        function = function.func
    return str(getattr(function, "__name__", type(function).__name__))


def game_title(rules_title: str, deal: int | None, is_mid_game: bool = False) -> str:
    """Such as "Canfield, deal 7". A verdict on a later position must not seem one on the deal."""
    return f"{rules_title}, deal {deal}{', mid-game' * is_mid_game}" if deal else rules_title


def listed(words: Iterable[object], joiner: str = "and") -> str:
    """Words joined as "a", "a and b" or "a, b and c"."""
    *first, last = map(str, words)
    return f"{', '.join(first)} {joiner} {last}" if first else last


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"
