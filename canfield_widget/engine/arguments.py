"""Checking the arguments that people give."""

import difflib
import operator
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from numbers import Real
from typing import SupportsIndex, TypeVar, cast

from .errors import CanfieldError
from .limits import MAX_TEXT_CHARACTERS
from .notation.spelling import check_length, words_of
from .notation.spelling import normalised as normalised
from .wording.phrases import quoted

Item = TypeVar("Item")

# Each item of a list counts as at least this much text, so an endless list of blanks is refused.
_LEAST_ITEM_LENGTH = 32


def items(
    given: object,
    kind: type[Item],
    error: type[CanfieldError],
    where: str = "",
    also: type | None = None,
) -> Iterator[Item | str]:
    """Each `kind` or normalised word in `given`: one of them, text, a list of either, or rows.

    An item of the type `also` is passed on as it is.
    """
    noun = kind.__name__.lower()
    where = where and f" for {where}"
    if isinstance(given, str | kind):
        given = (given,)
    if not isinstance(given, Iterable) or isinstance(given, bytes | bytearray | Mapping | Set):
        raise error(f"Expected text or a list of {noun}s{where}, not {quoted(given)}.{_tip(given)}")
    room = MAX_TEXT_CHARACTERS
    for place, row in enumerate(given, 1):
        is_row = isinstance(row, list | tuple)
        for item in (row or [""]) if is_row else (row,):
            if isinstance(item, (kind, also or kind)):
                yield cast(Item, item)
                continue
            if not isinstance(item, str) and not (is_row and whole_number(item)):
                fault = f"Item {place}{where}, {quoted(item)}, is neither a {noun} nor text."
                raise error(fault + _tip(item))
            text = str(item)
            check_length(len(text), error)
            if (room := room - max(len(text), _LEAST_ITEM_LENGTH)) < 0:
                raise error(f"The list{where} is too long, or has no end.")
            if text and not text.isspace():
                yield from words_of(text, error)


def _tip(given: object) -> str:
    """What to write in place of a solution, a step or a hint, which only holds moves."""
    names = [name for name in ("moves", "move") if hasattr(given, name)]
    return f" Give its .{names[0]}." if names else ""


def whole_number(value: object) -> int | None:
    """An int from an int, a NumPy integer or digits; None from anything else."""
    if type(value) is int:  # the test against a protocol below is slow
        return value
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


def switch(name: str, value: object, error: type[CanfieldError] = CanfieldError) -> bool:
    if type(value).__name__ not in ("bool", "bool_"):  # Python's or NumPy's
        raise error(f"{name} must be True or False, not {quoted(value)}.")
    return bool(value)


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def read_text(name: str, text: object, longest: int) -> str:
    """Text that a person wrote, in a form that can be saved and sent."""
    if not isinstance(text, str) or len(text) > longest:
        raise CanfieldError(
            f"{name} must be text of up to {longest:,} characters, not {quoted(text)}."
        )
    return text.encode(errors="replace").decode()  # JSON cannot hold half of a surrogate pair


def one_of(
    what: str, value: object, names: Collection[str], error: type[CanfieldError] = CanfieldError
) -> str:
    """The name that `value` spells, in any case and with any separators."""
    if isinstance(value, str) and value in names:
        return str(value)
    spelling = _letters(value) if isinstance(value, str) and len(value) < 200 else ""
    by_spelling = {_letters(name): name for name in names}
    if spelling in by_spelling:
        return by_spelling[spelling]
    near = difflib.get_close_matches(spelling, by_spelling, n=1)
    suggestion = f" Did you mean {by_spelling[near[0]]!r}?" if near else ""
    raise error(f"Unknown {what}: {quoted(value)}.{suggestion} Choose from {', '.join(names)}.")


def _letters(name: str) -> str:
    return re.sub(r"[-_ ]", "", normalised(name))
