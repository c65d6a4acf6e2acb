"""The deals of a run: deal numbers, or positions to start from."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, Sized
from itertools import islice
from typing import SupportsIndex

from ..engine import DealError, Game, Position, Rules, as_position, as_rules
from ..engine.arguments import normalised
from ..engine.deals import numbered_position, read_deal
from ..engine.wording.phrases import quoted

Deal = int | Position
Deals = Iterable[SupportsIndex | str | Position] | str

MAX_DEALS = 100_000_000
# Only reading an iterator shows whether it ends, so these are low enough to reach quickly.
MAX_ITERATED_DEALS = 2_000_000
MAX_POSITIONS = 100_000


def read_deals(given: Deals) -> Sequence[Deal]:
    if isinstance(given, str):
        given = _split(given)
    if isinstance(given, Position):
        raise DealError("deals must be a list, even of one position. Write [position].")
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise DealError(
            "deals must list deal numbers, as range(1, 1001) does, or positions, "
            f"not {quoted(given)}."
        )
    if isinstance(given, range):
        numbers = given[: MAX_DEALS + 1]
        for end in (*numbers[:1], *numbers[-1:]):
            read_deal(end)
        _check_count(len(numbers))
        return numbers

    listed = given if isinstance(given, Sized) else _listed(given)
    _check_count(len(listed))
    deals = [_read(deal) for deal in listed]
    _check_positions(sum(isinstance(deal, Position) for deal in deals))
    if len(set(deals)) < len(deals):
        repeated = Counter(deals).most_common(1)[0][0]
        name = deal_name(repeated, deals.index(repeated)).capitalize()
        raise DealError(f"{name} is listed twice, which would skew the interval.")
    return deals


def rules_of(deals: Sequence[Deal], given: Rules | str | None) -> Rules:
    """The rules of a run: those given, or else the positions' own, or else Canfield."""
    listed = () if isinstance(deals, range) else deals
    theirs = next((deal.rules for deal in listed if isinstance(deal, Position)), Rules())
    rules = theirs if given is None else as_rules(given)
    for index, deal in enumerate(listed):
        if isinstance(deal, Position) and deal.rules != rules:
            raise DealError(
                f"A run has one set of rules, here {rules.title}, "
                f"but {deal_name(deal, index)} has {deal.rules.title}."
            )
    return rules


def start_of(deal: Deal, rules: Rules) -> Position:
    return deal if isinstance(deal, Position) else numbered_position(deal, rules)


def deal_name(deal: Deal, index: int) -> str:
    """What a message calls a deal. A position goes by its index in the list of deals."""
    return f"the position at index {index}" if isinstance(deal, Position) else f"deal {deal}"


def _read(deal: object) -> Deal:
    if isinstance(deal, Game):
        raise DealError("deals cannot list a Game. List game.position, or game.deal.")
    if isinstance(deal, str) and ":" in deal:
        raise DealError("deals cannot list a position as text. List Position.parse(text).")
    return as_position(deal) if isinstance(deal, Position) else read_deal(deal)


def _split(text: str) -> list[str]:
    if re.search(r"(?<![0-9])[0-9]{1,3},[0-9]{3}(?![0-9])", text):
        raise DealError(
            f"In {quoted(text)}, a comma may part two deals or mark thousands. "
            "Put a space after it, or leave it out."
        )
    words = normalised(text, DealError)
    if ends := re.search(r"(?<![-0-9])([0-9]{1,40})-([0-9]{1,40})(?![-0-9])", words):
        raise DealError(
            f"{ends[0]} looks like a range of deals. Write range({int(ends[1])}, "
            f"{int(ends[2]) + 1}), or leave out the dash if it is one deal's number."
        )
    return words.split()


def _listed(given: Iterable[object]) -> list[object]:
    listed, positions = [], 0
    for deal in islice(given, MAX_ITERATED_DEALS + 1):
        if type(deal) is not int and isinstance(deal := _read(deal), Position):
            positions += 1
            _check_positions(positions)
        listed.append(deal)
    if len(listed) > MAX_ITERATED_DEALS:
        raise DealError(
            f"deals gave over {MAX_ITERATED_DEALS:,} deals, the limit for an iterator, and may "
            "never end. Use a range, such as range(1, 1_000_001), and interrupt the run at will."
        )
    return listed


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_DEALS:
        raise DealError(f"deals must list from 1 to {MAX_DEALS:,} deals.")


def _check_positions(count: int) -> None:
    if count > MAX_POSITIONS:
        raise DealError(f"A run is limited to {MAX_POSITIONS:,} positions.")
