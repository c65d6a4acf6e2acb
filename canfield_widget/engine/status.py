"""Whether a game is stuck: no draws or moves between piles lead to any progress."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from .cards import BLANK
from .legality import CHILDREN, can_draw
from .moves import Move, pile_index
from .talon import cards_in_reach

if TYPE_CHECKING:
    from .knowledge import Known
    from .position import Position

Status = Literal["playing", "won", "stuck"]

# Past this many arrangements of the piles the game is called "playing", which is never wrong.
MOST_LAYOUTS = 1000


def draw_cycle(position: Position) -> Iterator[Position]:
    """`position`, then each new position that drawing alone reaches."""
    seen = set()
    while (place := (len(position.stock), position.pass_number)) not in seen:
        seen.add(place)
        yield position
        if can_draw(position):
            position = position._after_draw()


def is_progress(position: Position, move: Move) -> bool:
    """Whether `move` takes a card home, or out of the reserve or the waste."""
    if move.target == "F" or move.source in "RW":
        return True
    refills = not move.is_draw and position.rules.auto_fill and bool(position.reserve)
    return refills and move.count == len(position.tableau[pile_index(move.source)])


def rearrangements(position: Position) -> Iterator[tuple[Position, tuple[Move, ...]]]:
    """Each position that idle moves between piles can reach, with those moves, nearest first."""
    queue: list[tuple[Position, tuple[Move, ...]]] = [(position, ())]
    seen = {position.key()}
    for current, way in queue:
        yield current, way
        for move in current._legal_moves():
            if not move.is_draw and not is_progress(current, move):
                after = current._after(move)
                if (key := after.key()) not in seen:
                    seen.add(key)
                    queue.append((after, (*way, move)))


def status_as_known(position: Position, known: Known) -> Status:
    """Saying "stuck" while an unknown card could come up would tell the player about it."""
    if not known.has_last_of_stock(position):
        return "playing"
    status = position.status
    is_in_doubt = status == "stuck" and not known.has_all_in_play(position)
    return known.mask(position).status if is_in_doubt else status


def is_stuck(position: Position) -> bool:
    """On a masked table, a blank that could be played makes the answer False."""
    if _can_progress_at_once(position):
        return False
    if position._has_blanks:
        tops = [pile[-1] for pile in (position.reserve, *position.tableau) if pile]
        if BLANK in tops or BLANK in cards_in_reach(position):
            return False
    if not _moving_piles_may_help(position):
        return True
    return not any(
        tried > MOST_LAYOUTS
        or _can_progress_at_once(layout)
        or any(is_progress(layout, move) for move in layout._legal_moves())
        for tried, (layout, _) in enumerate(rearrangements(position))
    )


def _can_progress_at_once(position: Position) -> bool:
    """Whether a pile's top card can go home, or a card of the reserve or the stock can be played.

    This settles nearly every position, and uses the work already done for its legal moves.
    """
    takers, spaces, from_reserve, from_piles = position._table or position._table_moves()
    if from_reserve or (spaces and (position.waste or position.stock)):
        return True
    for move in from_piles:
        if move.target == "F":
            return True
    in_reach = cards_in_reach(position)
    return not (takers.keys().isdisjoint(in_reach) and position._wanted_home.isdisjoint(in_reach))


def _moving_piles_may_help(position: Position) -> bool:
    """False only where no moves between piles lead to progress, however many layouts they reach.

    It pretends that a card which can be uncovered stays uncovered, and looks for progress then.
    """
    rules, children = position.rules, CHILDREN[position.rules.build]
    if not all(position.tableau):
        return True
    banned_rank = 0 if rules.build_on_base else position.base_rank
    places = {
        (number, height): card
        for number, pile in enumerate(position.tableau)
        for height, card in enumerate(pile)
    }
    uncovered = {(number, len(pile) - 1) for number, pile in enumerate(position.tableau)}
    while True:
        parents = {places[place] for place in uncovered if places[place].rank != banned_rank}
        wanted = {child for parent in parents for child in children[parent]}
        opened = {
            (number, height - 1)
            for (number, height), card in places.items()
            if card in wanted
            and (rules.moves == "runs" or not height or (number, height) in uncovered)
        }
        if any(height < 0 for _, height in opened):  # a whole pile moves, and leaves a space
            return True
        if opened <= uncovered:
            goes_home = any(places[place] in position._wanted_home for place in uncovered)
            return goes_home or not wanted.isdisjoint(
                [*position.reserve[-1:], *cards_in_reach(position)]
            )
        uncovered |= opened
