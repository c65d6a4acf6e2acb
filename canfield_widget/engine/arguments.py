"""Checking arguments, and evening out the ways that people spell them."""

import difflib
import operator
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from typing import SupportsIndex, TypeVar, cast

from .errors import CanfieldError
from .limits import MAX_TEXT_CHARACTERS
from .wording.phrases import quoted

Item = TypeVar("Item")

_STANDARD_FORMS = str.maketrans(
    dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060", "")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("→⟶⇒⟹➔➜➝➞➡⮕⇨↦", ">")
    | dict.fromkeys("♠♤", "S")
    | dict.fromkeys("♥♡❤", "H")
    | dict.fromkeys("♣♧", "C")
    | dict.fromkeys("♦♢", "D")
    | {"×": "X"}
)
# Quotes and brackets separate too, so that a pasted list reads.
_SEPARATORS = re.compile(r"""[\s,;'"‘’“”\[\]()]+""")
_JOINERS = re.compile(r" ?([-=]{0,3}>|[-:=/]) ?")
_DETACHED_SUIT = re.compile(r" (?=[♠♤♥♡❤♣♧♦♢][\ufe0e\ufe0f]?(?![\w\ufe0e\ufe0f]))")


def check_length(text: str, error: type[CanfieldError]) -> None:
    if len(text) > MAX_TEXT_CHARACTERS:
        raise error(f"The text has {len(text):,} characters; the limit is {MAX_TEXT_CHARACTERS:,}.")


def normalised(text: str, error: type[CanfieldError] = CanfieldError) -> str:
    """Upper case, with suits as letters, arrows as ">" and one space between words."""
    check_length(text, error)
    text = _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", text))
    text = " ".join(_DETACHED_SUIT.sub("", text).translate(_STANDARD_FORMS).upper().split())
    return _JOINERS.sub(lambda joiner: joiner[1][-1], text)


def items(
    given: object,
    kind: type[Item],
    error: type[CanfieldError],
    where: str = "",
    also: type | None = None,
) -> Iterator[Item | str]:
    """Each `kind` or plain word in `given`: one of them, text, or a sequence of either.

    An item of the type `also` is passed on as it is.
    """
    noun = kind.__name__.lower()
    where = where and f" for {where}"
    if isinstance(given, str | kind):
        given = (given,)
    if not isinstance(given, Iterable) or isinstance(given, bytes | bytearray | Mapping | Set):
        raise error(f"Expected text or a list of {noun}s{where}, not {quoted(given)}.")
    for place, item in enumerate(given, 1):
        if isinstance(item, (kind, also or kind)):
            yield cast(Item, item)
        elif isinstance(item, str):
            yield from normalised(item, error).split()
        else:
            raise error(f"Item {place}{where}, {quoted(item)}, is neither a {noun} nor text.")


def whole_number(value: object) -> int | None:
    """An int from an int, a NumPy integer or digits; None from anything else."""
    if isinstance(value, str):
        digits = normalised(value[:200])
        return int(digits) if len(value) < 200 and re.fullmatch(r"-?[0-9]+", digits) else None
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        return None
    try:
        return operator.index(value)
    except TypeError:  # NumPy arrays claim to be indexes
        return None


def number_between(
    name: str, value: object, low: int, high: int, error: type[CanfieldError] = CanfieldError
) -> int:
    number = whole_number(value)
    if number is None or not low <= number <= high:
        raise error(f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.")
    return number


def one_of(what: str, value: object, names: Collection[str], error: type[CanfieldError]) -> str:
    """The name that `value` spells, in any case and with any separators."""
    spelling = _letters(value) if isinstance(value, str) and len(value) < 200 else ""
    by_spelling = {_letters(name): name for name in names}
    if spelling in by_spelling:
        return by_spelling[spelling]
    near = difflib.get_close_matches(spelling, by_spelling, n=1)
    suggestion = f" Did you mean {by_spelling[near[0]]!r}?" if near else ""
    raise error(f"Unknown {what}: {quoted(value)}.{suggestion} Choose from {', '.join(names)}.")


def _letters(name: str) -> str:
    return re.sub(r"[-_ ]", "", normalised(name))
