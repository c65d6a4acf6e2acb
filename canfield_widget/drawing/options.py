"""Reading the options that only a diagram has: the piles to spread out, and the legend."""

from collections.abc import Iterable
from typing import NamedTuple

from ..engine import CanfieldError, Card, Position
from ..engine.knowledge import Known
from ..engine.marks import ArrowKind, listed_items, read_piles
from ..engine.observation import observe
from ..engine.wording.phrases import quoted
from .layout import Spreads
from .markup import printable

MAX_LEGEND = 40


class Revealed(NamedTuple):
    piles: frozenset[str]
    hides_unseen: bool  # cards of the stock that were never face up stay face down
    has_whole_waste: bool


def read_revealed(position: Position, given: bool | str | Iterable[str]) -> Revealed:
    """The piles to spread out. "seen" stands for the stock and the waste, as far as seen."""
    if isinstance(given, bool):
        given = "R S W" if given else ""
    words = listed_items("reveal", given, Card)
    whole = read_piles(position, "reveal", [str(word) for word in words if word != "SEEN"])
    piles = {*whole, *("SW" if "SEEN" in words else "")} & {"R", "S", "W"}
    return Revealed(frozenset(piles), "SEEN" in words and "S" not in whole, "W" in whole)


def revealed_cards(position: Position, known: Known, revealed: Revealed) -> Spreads:
    """The cards of each revealed pile, with None for those that stay face down."""
    piles = {name: position.pile(name) for name in "RSW" if name in revealed.piles}
    if not revealed.hides_unseen:
        return piles
    seen = observe(position, known)
    return {**piles, "S": seen.stock} | ({} if revealed.has_whole_waste else {"W": seen.waste})


def read_legend(given: object) -> dict[ArrowKind, str]:
    """The words for winning and for losing arrows."""
    words = list(given) if isinstance(given, tuple | list) else []
    if len(words) != 2 or not all(isinstance(w, str) and 0 < len(w) <= MAX_LEGEND for w in words):
        raise CanfieldError(
            f"legend must be two texts of up to {MAX_LEGEND} characters, "
            f"such as ('Better', 'Worse'), not {quoted(given)}."
        )
    return {"winning": printable(words[0]), "losing": printable(words[1])}
