"""Where each card of a diagram lies. A face-down card's identity goes no further than here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from ..engine import RANKS, SUITS, Card, Position
from ..engine.cards import BLANK
from ..engine.knowledge import Known, cards_showing, waste_fan
from ..engine.marks import listed_items, read_piles
from ..engine.observation import observe
from .art import HEIGHT, WIDTH

MARGIN = 22
LABEL = 36
PITCH = 116
FAN_DOWN = 34
FAN_ACROSS = 29
LEAST_READABLE_FAN = 26
# In a picture of fixed size, a pile has the room of 13 cards.
FIXED_FAN = 12 * FAN_DOWN
STOCK_SPREAD_WIDTH = 1052  # six draws of three
SPREAD_WIDTH = 700

# The piles to spread out, each from bottom to top, with None for a card that stays face down.
Spreads = Mapping[str, Sequence[Card | None]]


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


class Placed(NamedTuple):
    card: Card | None  # None is face down
    x: float
    y: float


class Label(NamedTuple):
    text: str
    x: float
    y: float


@dataclass
class Heap:
    """One pile on the table, with the cards that show, in the order that they are drawn."""

    name: str
    x: float
    y: float
    cards: list[Placed] = field(default_factory=list)

    @property
    def right(self) -> float:
        return max([self.x, *(each.x for each in self.cards)]) + WIDTH

    @property
    def bottom(self) -> float:
        return max([self.y, *(each.y for each in self.cards)]) + HEIGHT

    def at(self, depth: int = 1) -> Placed:
        """The card `depth` from the top, or the bare slot."""
        return self.cards[-depth] if self.cards else Placed(None, self.x, self.y)


def _blanks_face_down(cards: list[Placed]) -> list[Placed]:
    return [each._replace(card=None) if each.card is BLANK else each for each in cards]


def foundation_suit(position: Position, name: str) -> str:
    return SUITS[(int(name[1:]) - 1) // position.rules.decks]


def tallies(position: Position) -> list[str]:
    """The pass and the score, where the rules count them."""
    passes = position.rules.passes
    counts = [f"Pass {position.pass_number} of {passes}"] if passes else []
    return counts if position.score is None else [*counts, f"Score {position.score}"]


class Layout:
    """The whole table as the board has it, or some piles side by side.

    With `is_fixed`, the size and the places depend on the rules and on the options alone.
    """

    def __init__(
        self, position: Position, piles: list[str] | None, spreads: Spreads, is_fixed: bool
    ) -> None:
        self._position = position
        self._is_fixed = is_fixed
        self.heaps: dict[str, Heap] = {}
        self.spreads: dict[str, Heap] = {}
        self.labels: list[Label] = []
        if piles is None:
            self._whole_table()
        else:
            self._row(piles)
        self.width = max(map(self._right_of, self.heaps.values())) + MARGIN
        self.height = max(map(self._bottom_of, self.heaps.values())) + MARGIN
        if "S" in self.heaps and (tally := ", ".join(tallies(position))):
            self.labels.append(Label(tally, MARGIN, self.height + 6))
            self.width = max(self.width, 2 * MARGIN + 11 * (26 if is_fixed else len(tally)))
            self.height += 24
        for name, cards in spreads.items():
            if name in self.heaps and (is_fixed or cards_showing(position, name) < len(cards)):
                self._spread(name, cards)

    def find(self, name: str, index: int) -> Placed | None:
        """Where the card `index` from the bottom of the stock or the waste shows, if it does."""
        depth = len(self._position.pile(name)) - index
        if name in self.spreads:
            placed = self.spreads[name].cards[depth - 1 if name == "S" else index]
            return placed if placed.card else None
        is_showing = name in self.heaps and depth <= cards_showing(self._position, name)
        return self.heaps[name].at(depth) if is_showing else None

    def _whole_table(self) -> None:
        rules, top = self._position.rules, LABEL + 4
        self._add("S", MARGIN, top)
        self._add("W", MARGIN + PITCH, top)
        # An open reserve fans down, so it stands beside the foundations and not above them.
        reserve = self._add("R", MARGIN + (4 if rules.open_reserve else 3) * PITCH, top)
        x = self._right_of(reserve) + 44
        for number in range(rules.piles):
            self._add(f"T{number + 1}", x + number * PITCH, top)
        home = top + HEIGHT + LABEL + 16
        self.labels.append(Label(self._home_label(), MARGIN, home - 11))
        for slot in range(4 * rules.decks):
            suit, deck = divmod(slot, rules.decks)
            self._add(f"F{slot + 1}", MARGIN + suit * PITCH, home + deck * (HEIGHT + 8))

    def _row(self, piles: list[str]) -> None:
        x: float = MARGIN
        for index, name in enumerate(piles):
            first_of_kind = index == 0 or piles[index - 1][0] != name[0]
            x += 22 if index and first_of_kind else 0
            heap = self._add(name, x, LABEL + 4)
            if name[0] == "F" and first_of_kind:
                alone = not any(other[0] == "F" for other in piles[index + 1 : index + 2])
                self.labels.append(Label("Home" if alone else self._home_label(), x, heap.y - 11))
            x = self._right_of(heap) + PITCH - WIDTH

    def _home_label(self) -> str:
        return f"Foundations, base {RANKS[self._position.base_rank - 1]}".replace("T", "10")

    def _fans_down(self, name: str) -> bool:
        return name[0] == "T" or (name == "R" and self._position.rules.open_reserve)

    def _right_of(self, heap: Heap) -> float:
        if not self._is_fixed:
            return heap.right
        rules = self._position.rules
        has_two_columns = rules.open_reserve and rules.reserve > 14
        extra = {"S": 4, "W": (waste_fan(rules) - 1) * FAN_ACROSS, "R": PITCH * has_two_columns}
        return max(heap.right, heap.x + WIDTH + extra.get(heap.name, 0))

    def _bottom_of(self, heap: Heap) -> float:
        if not self._is_fixed:
            return heap.bottom
        return heap.y + HEIGHT + (FIXED_FAN if self._fans_down(heap.name) else 18)

    def _add(self, name: str, x: float, y: float) -> Heap:
        pile = self._position.pile(name)
        showing = pile[len(pile) - cards_showing(self._position, name) :]
        heap = self.heaps[name] = Heap(name, x, y)
        if name == "S":
            heap.cards = [Placed(None, x + 2 * i, y + 2 * i) for i in range(min(len(pile), 3))]
        elif name == "W":
            heap.cards = [Placed(card, x + i * FAN_ACROSS, y) for i, card in enumerate(showing)]
        elif self._fans_down(name):
            rows = (len(pile) + 1) // 2 if name == "R" and len(pile) > 14 else len(pile)
            drops = self._drops(rows)
            heap.cards = [
                Placed(card, x + i // rows * PITCH, y + drops[i % rows])
                for i, card in enumerate(pile)
            ]
        elif pile:
            backs = min(len(pile) - 1, 2) if name == "R" else 0
            cards = [None] * backs + [pile[-1]]
            heap.cards = [Placed(card, x, y + 9 * i) for i, card in enumerate(cards)]
        heap.cards = _blanks_face_down(heap.cards)
        counted = {"S": "Stock", "W": "Waste", "R": "Reserve"}
        if name in counted:
            self.labels.append(
                Label(counted[name] + (f" ({len(pile)})" if pile else ""), x, y - 11)
            )
        elif name[0] == "T":
            self.labels.append(Label(f"Pile {name[1:]}", x, y - 11))
        return heap

    def _drops(self, count: int) -> list[float]:
        """How far down each card of a fanned pile lies."""
        gaps = count - 1
        steps: list[float] = [FAN_DOWN] * gaps
        if self._is_fixed and gaps * FAN_DOWN > FIXED_FAN:
            steps = [FIXED_FAN / gaps] * gaps
            if steps[0] < LEAST_READABLE_FAN:
                # A pile is one run, so its two ends tell what lies between them.
                ends = [LEAST_READABLE_FAN] * 5
                steps = [*ends, *[(FIXED_FAN - 2 * sum(ends)) / (gaps - 10)] * (gaps - 10), *ends]
        return [round(drop, 1) for drop in accumulate(steps, initial=0.0)]

    def _spread(self, name: str, cards: Sequence[Card | None]) -> None:
        rules, group = self._position.rules, 1
        label = f"The whole {'reserve' if name == 'R' else 'waste'}, top card last"
        if name == "S":
            cards, label = cards[::-1], "The stock, in the order drawn"
            group = rules.draw_on(self._position.pass_number)
        self.width = max(self.width, STOCK_SPREAD_WIDTH if name == "S" else SPREAD_WIDTH)
        heap = self.spreads[name] = Heap(name, MARGIN, self.height + LABEL - 12)
        self.labels.append(Label(label, heap.x, heap.y - 11))
        places = self._places(heap.y, len(cards), group)
        spread = [Placed(card, *place) for card, place in zip(cards, places, strict=True)]
        heap.cards = _blanks_face_down(spread)
        self.width = max(self.width, heap.right + MARGIN)
        self.height = heap.bottom + MARGIN
        if self._is_fixed:
            most = rules.reserve if name == "R" else 52 * rules.decks - rules.reserve - rules.piles
            groups = (
                {rules.draw_on(n + 1) for n in range(rules.passes or 9)} if name == "S" else {1}
            )
            rows = [y for size in groups for _, y in self._places(heap.y, most, size)]
            self.height = max([self.height, *(y + HEIGHT + MARGIN for y in rows)])

    def _places(self, y: float, count: int, group: int) -> list[tuple[float, float]]:
        """Rows of `count` cards. Each draw stands apart, so that its top card shows whole."""
        x: float = MARGIN
        places = []
        for start in range(0, count, group):
            if x > MARGIN and x + (group - 1) * FAN_ACROSS + WIDTH + MARGIN > self.width:
                x, y = MARGIN, y + HEIGHT + 14
            for _ in range(min(group, count - start)):
                places.append((x, y))
                x += FAN_ACROSS
            x += WIDTH - FAN_ACROSS + 12 if group > 1 else 0
        return places
