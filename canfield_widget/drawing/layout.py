"""Where each card of a diagram lies. A face-down card's identity goes no further than here."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine import RANKS, SUITS, Card, Position
from .art import HEIGHT, WIDTH

MARGIN = 22
LABEL = 36
PITCH = 116
FAN_DOWN = 34
FAN_ACROSS = 29
WASTE_FAN = 3
SPREAD_WIDTH = 1052  # six draws of three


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


def foundation_suit(position: Position, name: str) -> str:
    return SUITS[(int(name[1:]) - 1) // position.rules.decks]


def cards_in_view(position: Position, name: str, revealed: Collection[str]) -> int:
    """How many cards of a pile can be named, counting from its top."""
    size = len(position.pile(name))
    if name in revealed or name[0] == "T" or (name == "R" and position.rules.open_reserve):
        return size
    return min(size, {"S": 0, "W": WASTE_FAN}.get(name, 1))


def tallies(position: Position) -> list[str]:
    """The pass and the score, where the rules count them."""
    passes = position.rules.passes
    counts = [f"Pass {position.pass_number} of {passes}"] if passes else []
    return counts if position.score is None else [*counts, f"Score {position.score}"]


class Layout:
    """The whole table as the board has it, or some piles side by side."""

    def __init__(self, position: Position, piles: list[str] | None, revealed: Collection[str]):
        self._position = position
        self.heaps: dict[str, Heap] = {}
        # Revealed piles, spread out in full below the rest.
        self.spreads: list[Heap] = []
        self.labels: list[Label] = []
        if piles is None:
            self._whole_table()
        else:
            self._row(piles)
        self.width = max(heap.right for heap in self.heaps.values()) + MARGIN
        self.height = max(heap.bottom for heap in self.heaps.values()) + MARGIN
        if "S" in self.heaps and (tally := ", ".join(tallies(position))):
            self.labels.append(Label(tally, MARGIN, self.height + 6))
            self.width = max(self.width, 2 * MARGIN + 11 * len(tally))
            self.height += 24
        for name in "RSW":
            if name in revealed and name in self.heaps and self._has_more_to_show(name):
                self._spread(name)

    def _whole_table(self) -> None:
        top = LABEL + 4
        second_row = top + HEIGHT + LABEL + 6
        self._add("S", MARGIN, top)
        self._add("W", MARGIN + PITCH, top)
        self._add("R", MARGIN, second_row)
        x = MARGIN + 2 * PITCH + (WASTE_FAN - 1) * FAN_ACROSS + 14
        for number in range(1, len(self._position.tableau) + 1):
            self._add(f"T{number}", x, top)
            x += PITCH
        across = len(self._position.foundations) // 2
        for slot in range(2 * across):
            y = top if slot < across else second_row
            self._add(f"F{slot + 1}", x + 26 + slot % across * (PITCH - 6), y)
        self.labels.append(Label(self._home_label(), x + 26, top - 11))

    def _row(self, piles: list[str]) -> None:
        x: float = MARGIN
        for index, name in enumerate(piles):
            first_of_kind = index == 0 or piles[index - 1][0] != name[0]
            x += 22 if index and first_of_kind else 0
            heap = self._add(name, x, LABEL + 4)
            if name[0] == "F" and first_of_kind:
                alone = not any(other[0] == "F" for other in piles[index + 1 : index + 2])
                self.labels.append(Label("Home" if alone else self._home_label(), x, heap.y - 11))
            x = heap.right + PITCH - WIDTH

    def _home_label(self) -> str:
        return f"Foundations, base {RANKS[self._position.base_rank - 1]}".replace("T", "10")

    def _add(self, name: str, x: float, y: float) -> Heap:
        pile = self._position.pile(name)
        heap = self.heaps[name] = Heap(name, x, y)
        if name == "S":
            heap.cards = [Placed(None, x + 2 * i, y + 2 * i) for i in range(min(len(pile), 3))]
        elif name == "W":
            fan = pile[-WASTE_FAN:]
            heap.cards = [Placed(card, x + i * FAN_ACROSS, y) for i, card in enumerate(fan)]
        elif name[0] == "T":
            heap.cards = [Placed(card, x, y + i * FAN_DOWN) for i, card in enumerate(pile)]
        elif name == "R" and self._position.rules.open_reserve:
            rows = len(pile) if len(pile) <= 14 else (len(pile) + 1) // 2
            heap.cards = [
                Placed(card, x + i // rows * PITCH, y + i % rows * FAN_DOWN)
                for i, card in enumerate(pile)
            ]
        elif pile:
            backs = min(len(pile) - 1, 2) if name == "R" else 0
            cards = [None] * backs + [pile[-1]]
            heap.cards = [Placed(card, x, y + 9 * i) for i, card in enumerate(cards)]
        counted = {"S": "Stock", "W": "Waste", "R": "Reserve"}
        if name in counted:
            self.labels.append(Label(f"{counted[name]} {len(pile) or ''}".strip(), x, y - 11))
        elif name[0] == "T":
            self.labels.append(Label(f"Pile {name[1:]}", x, y - 11))
        return heap

    def _has_more_to_show(self, name: str) -> bool:
        return cards_in_view(self._position, name, ()) < len(self._position.pile(name))

    def _spread(self, name: str) -> None:
        cards, group = self._position.pile(name), 1
        label = f"The whole {'reserve' if name == 'R' else 'waste'}, top card last"
        if name == "S":
            cards, label = cards[::-1], "The stock, in the order drawn"
            group = self._position.rules.draw_on(self._position.pass_number)
        self.width = max(self.width, SPREAD_WIDTH if name == "S" else 700)
        heap = Heap(name, MARGIN, self.height + LABEL - 12)
        self.labels.append(Label(label, heap.x, heap.y - 11))
        x, y = heap.x, heap.y
        # Each draw stands apart, so that the card which it leaves on top shows whole.
        for start in range(0, len(cards), group):
            draw = cards[start : start + group]
            if x > MARGIN and x + (len(draw) - 1) * FAN_ACROSS + WIDTH + MARGIN > self.width:
                x, y = MARGIN, y + HEIGHT + 14
            for card in draw:
                heap.cards.append(Placed(card, x, y))
                x += FAN_ACROSS
            x += WIDTH - FAN_ACROSS + 12 if group > 1 else 0
        self.spreads.append(heap)
        self.width = max(self.width, heap.right + MARGIN)
        self.height = heap.bottom + MARGIN
