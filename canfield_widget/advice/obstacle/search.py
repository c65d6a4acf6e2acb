"""Visiting every position that a game can reach, and noting what ever happens in them.

The solver cannot do this job: its prunings keep a win if there is one, but skip positions that
say how far a lost game can get. This search has two shortcuts, and both lose nothing.

**Draws are not moves.** The waste and the stock are one row, the *talon*, and a *stop* is a place
in it that draws can reach. Only a move from the waste depends on the stop, so a position that is
met again is searched only for the stops that are new.

**Twins.** Where any run may move, it can go back and forth between two cards that take the same
cards, such as the red eights. So the tableau is known by its cards and by which of them are the
bottoms of piles. Those facts say which twins have an uncovered member, and so which moves any
arrangement could allow. The search makes all of them, shifting a run first where it must. It
cannot when the uncovered twin is in the same pile, and then it starts again without this shortcut.

Cards are their indexes, and piles are bytes.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ...engine import DECK, DRAW, Card, Move, Position
from ...engine.cards import Pile, card_of
from ...engine.legality import CHILDREN, PILE_NAMES, builds_on, movable_counts
from ...engine.moves import move_of
from ...engine.rules import draw_sizes, last_distinct_pass
from ...engine.talon import Talon, stops_of
from ...solver.slices import Sliced

POSITIONS_IN_A_SLICE = 300
# A set of stops has a bit for each pass and each size of the waste. Bit 0 is in every such set.
STOP_BITS = 160

Piles = tuple[bytes, ...]
Stop = tuple[int, int]  # the size of the waste, and the pass


@dataclass
class Facts:
    """All that happens in some set of positions. What is not here never happens in them.

    Attributes:
        heights: The greatest height of each foundation.
        turned_up: The cards that are ever on top of the waste.
        in_tableau: The cards that are ever in the tableau.
        always_in_tableau: The cards that are known to be there in every position.
        bottoms: Each set of cards that is ever at the bottoms of the piles, where that is known.
    """

    heights: list[int]
    turned_up: set[Card] = field(default_factory=set)
    in_tableau: set[Card] = field(default_factory=set)
    always_in_tableau: set[Card] = field(default_factory=set)
    bottoms: set[Pile] = field(default_factory=set)


class State(NamedTuple):
    piles: Piles
    talon: bytes
    reserve: int  # how many cards are left in it
    heights: tuple[int, ...]  # of the foundations
    stops: int
    parent: State | None = None
    moves: tuple[Move, ...] = ()  # from the parent, after the draws to `stop`
    stop: Stop | None = None


@dataclass
class _Notes:
    """`Facts` while they are gathered, with cards as indexes."""

    heights: set[tuple[int, ...]] = field(default_factory=set)
    turned_up: set[int] = field(default_factory=set)
    in_tableau: set[int] = field(default_factory=set)
    always_in_tableau: set[int] = field(default_factory=lambda: set(range(len(DECK))))
    bottoms: set[bytes] = field(default_factory=set)


@dataclass
class Reach:
    """How far a game can get. Only `moves` and `reserve` mean anything unless it is complete."""

    is_complete: bool
    moves: tuple[Move, ...]  # to the smallest reserve, and then to the most cards home
    reserve: int  # the size of that reserve
    most_home: int  # in any line
    anywhere: Facts
    at_the_end: Facts  # of the positions with the smallest reserve


class _TwinInTheSamePileError(Exception):
    pass


def finding_reach(
    position: Position, max_positions: int, must_stop: Callable[[], bool]
) -> Sliced[Reach]:
    has_twins = position.rules.moves == "runs"
    try:
        return (yield from _Search(position, has_twins).run(max_positions, must_stop))
    except _TwinInTheSamePileError:
        return (yield from _Search(position, False).run(max_positions, must_stop))


class _Search:
    def __init__(self, position: Position, has_twins: bool) -> None:
        self.position = position
        self.rules = rules = position.rules
        base = position.base_rank
        self.has_twins = has_twins
        self.reserve = [bytes([card.index]) for card in position.reserve]
        self.children = [
            [c.index for c in CHILDREN[rules.build][parent] if builds_on(rules, base, c, parent)]
            for parent in DECK
        ]
        self.last_pass = last_distinct_pass(rules)
        # From this pass on, draws are all of one size, so an earlier pass is as good as a later.
        self.steady_pass = self.last_pass
        while self.steady_pass > 1 and (
            rules.draw_on(self.steady_pass - 1) == rules.draw_on(self.last_pass)
        ):
            self.steady_pass -= 1
        self.stops_from = cache(self._stops_from)
        self.listed = cache(self._listed)
        self.wanted_home = cache(self._wanted_home)

    def run(self, most: int, must_stop: Callable[[], bool]) -> Sliced[Reach]:
        """Search breadth first, so that the line found is short."""
        start = self.position
        talon = bytes(card.index for card in Talon(start).cards)
        best = State(
            piles=tuple(bytes(card.index for card in pile) for pile in start.tableau),
            talon=talon,
            reserve=len(start.reserve),
            heights=tuple(map(len, start.foundations)),
            stops=self.stops_from(len(talon), len(start.waste), start.pass_number),
        )
        notes = [_Notes() for _ in range(best.reserve + 1)]  # by the size of the reserve
        best_score = (best.reserve, -sum(best.heights), len(talon))
        seen = {self._key(best): best.stops}
        queue = deque([best])
        count = most_home = 0
        # Every position that has been met is still to be visited, so too many end the search.
        while queue and count + len(queue) <= most:
            count += 1
            if count % POSITIONS_IN_A_SLICE == 0:
                yield
                if must_stop():
                    break
            state = queue.popleft()
            home = sum(state.heights)
            most_home = max(most_home, home)
            if (score := (state.reserve, -home, len(state.talon))) < best_score:
                best, best_score = state, score
            self._note(state, notes[state.reserve])
            for child in self._children(state):
                key = self._key(child)
                known = seen.get(key, 0)
                if new := child.stops & ~known:
                    seen[key] = known | new
                    queue.append(child if new == child.stops else child._replace(stops=new))
        facts = _facts(notes), _facts([notes[best.reserve]])
        return Reach(not queue, self._line_to(best), best.reserve, most_home, *facts)

    def _key(self, state: State) -> object:
        # The cards of the tableau are those that are nowhere else.
        piles = [pile[:1] for pile in state.piles] if self.has_twins else state.piles
        return b"\xff".join((*sorted(piles), state.talon, bytes((state.reserve, *state.heights))))

    def _note(self, state: State, notes: _Notes) -> None:
        notes.heights.add(state.heights)
        notes.turned_up.update([state.talon[size - 1] for size, _ in self.listed(state.stops)])
        tableau = set(b"".join(state.piles))
        notes.in_tableau |= tableau
        notes.always_in_tableau &= tableau
        notes.bottoms.add(b"".join(sorted([pile[:1] for pile in state.piles])))

    def _children(self, state: State) -> Iterator[State]:
        piles, talon, reserve, heights, stops = state[:5]
        wanted = self.wanted_home(heights)
        takers: dict[int, list[int]] = {}
        spaces = []
        for index, pile in enumerate(piles):
            if not pile:
                spaces = [index]  # one space is as good as another
                continue
            for child in self.children[pile[-1]]:
                if child not in takers:
                    takers[child] = [index]
                else:
                    takers[child].append(index)

        if reserve:
            cards = self.reserve[reserve - 1]
            if cards[0] in wanted:
                move = move_of("R", "F")
                yield State(piles, talon, reserve - 1, wanted[cards[0]], stops, state, (move,))
            for target in takers.get(cards[0], []) + spaces:
                move = move_of("R", PILE_NAMES[target])
                built = _put(piles, target, cards)
                yield State(built, talon, reserve - 1, heights, stops, state, (move,))

        yield from self._tableau_moves(state, wanted, takers, spaces)

        for stop in self.listed(stops):
            size, pass_number = stop
            card = talon[size - 1]
            if card in wanted or card in takers or spaces:
                rest = talon[: size - 1] + talon[size:]
                later = self.stops_from(len(rest), size - 1, pass_number)
                if card in wanted:
                    move = move_of("W", "F")
                    yield State(piles, rest, reserve, wanted[card], later, state, (move,), stop)
                for target in takers.get(card, []) + spaces:
                    move = move_of("W", PILE_NAMES[target])
                    built = _put(piles, target, talon[size - 1 : size])
                    yield State(built, rest, reserve, heights, later, state, (move,), stop)

    def _tableau_moves(
        self,
        state: State,
        wanted: dict[int, tuple[int, ...]],
        takers: dict[int, list[int]],
        spaces: list[int],
    ) -> Iterator[State]:
        if self.rules.spaces != "any" and not state.reserve:
            spaces = []
        for source, pile in enumerate(state.piles):
            if not pile:
                continue
            size = len(pile)
            if pile[-1] in wanted:
                yield self._moved(state, source, 1, None, wanted[pile[-1]])
            for count in movable_counts(self.rules, size):
                card = pile[-count]
                if spaces and count < size:
                    yield self._moved(state, source, count, spaces[0], state.heights)
                if card not in takers:
                    continue
                targets = [target for target in takers[card] if target != source]
                if not self.has_twins:
                    for target in targets:
                        yield self._moved(state, source, count, target, state.heights)
                elif count == size or pile[-count - 1] in wanted:
                    if not targets:
                        raise _TwinInTheSamePileError
                    moved = self._moved(state, source, count, targets[0], state.heights)
                    if count < size:  # the run only steps aside, for the card under it to go home
                        home = self._moved(moved, source, 1, None, wanted[pile[-count - 1]])
                        moved = home._replace(parent=state, moves=moved.moves + home.moves)
                    yield moved

    def _moved(
        self, state: State, source: int, count: int, target: int | None, heights: tuple[int, ...]
    ) -> State:
        """The state after cards leave a pile for another, or for home if `target` is None."""
        piles, reserve = list(state.piles), state.reserve
        if target is not None:
            piles[target] += piles[source][-count:]
        piles[source] = piles[source][:-count]
        if reserve and self.rules.auto_fill and not piles[source]:
            reserve -= 1
            piles[source] = self.reserve[reserve]
        move = move_of(PILE_NAMES[source], "F" if target is None else PILE_NAMES[target], count)
        return State(tuple(piles), state.talon, reserve, heights, state.stops, state, (move,))

    def _wanted_home(self, heights: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
        """For each card that can go home, the heights afterwards."""
        wanted: dict[int, tuple[int, ...]] = {}
        for slot, height in enumerate(heights):
            if height < 13:
                card = slot // self.rules.decks * 13 + (self.position.base_rank - 1 + height) % 13
                wanted.setdefault(card, (*heights[:slot], height + 1, *heights[slot + 1 :]))
        return wanted

    def _stops_from(self, size: int, turned: int, pass_number: int) -> int:
        """The set of stops that draws reach, and of those that they are as good as."""
        rules, stops = self.position.rules, 1
        for stop, number in stops_of(rules.draw, rules.passes, pass_number, turned, size):
            last = self.last_pass if number >= self.steady_pass else number
            for later in range(number, last + 1) if stop else ():
                stops |= 1 << stop + later * STOP_BITS
        return stops

    def _listed(self, stops: int) -> list[Stop]:
        """The stops of a set, less those that an earlier one is as good as."""
        found: list[Stop] = []
        earlier = 0
        for number in range(1, self.last_pass + 1):
            if bits := (stops >> number * STOP_BITS) % (1 << STOP_BITS) & ~earlier:
                found += [(size, number) for size in range(bits.bit_length()) if bits >> size & 1]
            if number >= self.steady_pass:
                earlier |= bits
        return found

    def _line_to(self, end: State) -> tuple[Move, ...]:
        path = []
        while end.parent is not None:
            path.append(end)
            end = end.parent
        position, line = self.position, []
        for state in reversed(path):
            while state.stop and not self._is_at(position, state.stop):
                position = position.after(DRAW)
                line.append(DRAW)
            for move in state.moves:
                position = position.after(move)
                line.append(move)
        return tuple(line)

    def _is_at(self, position: Position, stop: Stop) -> bool:
        size, number = stop
        return len(position.waste) == size and position.pass_number >= min(number, self.steady_pass)


def _put(piles: Piles, target: int, cards: bytes) -> Piles:
    return (*piles[:target], piles[target] + cards, *piles[target + 1 :])


def _facts(notes: list[_Notes]) -> Facts:
    heights = [heights for note in notes for heights in note.heights]
    return Facts(
        list(map(max, zip(*heights, strict=True))),
        {DECK[card] for note in notes for card in note.turned_up},
        {DECK[card] for note in notes for card in note.in_tableau},
        {card for card in DECK if all(card.index in note.always_in_tableau for note in notes)},
        {tuple(DECK[card] for card in cards) for note in notes for cards in note.bottoms},
    )


def generous_facts(position: Position, reserve_kept: int) -> Facts:
    """A bound on the facts of all lines that leave the last `reserve_kept` cards in the reserve.

    It is that of an easier game, in which a card that has once been within reach stays so, and
    any number of cards may lie on one.
    """
    rules, base_rank = position.rules, position.base_rank
    facts = Facts(list(map(len, position.foundations)))
    facts.in_tableau.update(*position.tableau, position.reserve[reserve_kept:])
    spaces_stay_open = not (rules.auto_fill and reserve_kept)
    playable: set[Card] = set()
    while True:
        known = len(playable), len(facts.turned_up), sum(facts.heights)
        facts.turned_up |= _turned_up(position, playable)
        for card in facts.turned_up:
            if spaces_stay_open or any(
                builds_on(rules, base_rank, card, parent) for parent in facts.in_tableau
            ):
                facts.in_tableau.add(card)
                playable.add(card)
        for slot, height in enumerate(facts.heights):
            card = foundation_card(position, slot, height)
            if height < 13 and (card in facts.in_tableau or card in facts.turned_up):
                facts.heights[slot] += 1
                playable.add(card)
        if known == (len(playable), len(facts.turned_up), sum(facts.heights)):
            return facts


def foundation_card(position: Position, slot: int, height: int) -> Card:
    """The card that a foundation takes when it has that height."""
    return card_of(position.base_rank + height, "SHCD"[slot // position.rules.decks])


def _turned_up(position: Position, playable: set[Card]) -> set[Card]:
    """The cards that could top the waste, if any of the playable ones may have been taken."""
    talon, sizes = Talon(position).cards, draw_sizes(position.rules)
    found = {*talon[-1:], *position.waste[-1:]}
    found.update(card for card, over in pairwise(talon) if over in playable)
    # Draws count from the top of the waste, or from the start in a later pass.
    for start in {len(position.waste), *[0] * (position.passes_left != 0)}:
        taken = 0
        for count, card in enumerate(talon[start:], 1):
            if any(count % size <= taken for size in sizes):
                found.add(card)
            taken += card in playable
    return found
