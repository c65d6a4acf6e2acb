"""What a losing play does to the plan: found by trying to carry on with the plan after it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...engine import Card, Position
from ...engine.plays import Play, cards_in_reach
from ...engine.wording.phrases import counted, sentence
from .wording import in_reserve, name_play, the


class Intent(NamedTuple):
    """A play in terms of cards, which keeps its meaning when the piles and the stock change."""

    card: Card | None
    source: str  # "R", "W" or "T"
    goes_home: bool
    onto: Card | None  # None for home or a space


def intent_of(position: Position, play: Play) -> Intent:
    move = play.move
    pile = position.pile(move.target) if move.target[0] == "T" else ()
    return Intent(play.card, move.source[0], move.target == "F", pile[-1] if pile else None)


def why_it_loses(position: Position, play: Play, plan: Sequence[Intent], consequence: str) -> str:
    """A sentence on a losing play: how it spoils the plan, and what can then never happen."""
    name = name_play(position, play, "doing")
    intent = intent_of(position, play)
    # With several decks, one copy of a card may lose where the other wins.
    if any(
        other.draws != play.draws and intent_of(position, other) == intent
        for other in position.plays()
    ) or (intent == plan[0] and intent.source == "W"):
        name += f" after {counted(play.draws, 'draw')}" if play.draws else " at once"
    elif intent.source == "W" and position.rules.decks == 1 and intent in plan:
        name += " now"
    harm = _harm(position, play, plan)
    stuck = consequence.partition(" can never")[0]
    if stuck in harm:
        consequence = consequence.replace(stuck, "that card")
    cause = f"{name} {harm}, and then" if harm else f"{name} loses: after it,"
    return sentence(f"{cause} {consequence}")


def _harm(position: Position, play: Play, plan: Sequence[Intent]) -> str:
    trap = intent_of(position, play)
    current, is_ahead = position.after(play), True
    for intent in plan:
        options = {intent_of(current, other): other for other in reversed(current.plays())}
        if is_ahead and (intent.card, intent.source) == (trap.card, trap.source):
            # The trap has moved this card already. If it can be, it is put where the plan wants.
            is_ahead, intent = False, intent._replace(source="T")
            if intent not in options:
                continue
        if intent not in options:
            return _why_not(position, play, current, intent)
        current = current.after(options[intent])
    return ""


def _why_not(position: Position, play: Play, current: Position, intent: Intent) -> str:
    """Why a step of the plan fails in `current`, where the losing play is plainly the cause."""
    trap = intent_of(position, play)
    card = in_reserve(intent.card) if intent.source == "R" else the(intent.card)
    out_of_reach = {*current.waste, *current.stock}.difference(cards_in_reach(current))
    if trap.source == intent.source == "W" and intent.card in out_of_reach:
        if current.passes_left == 0 and intent.card in current.waste:
            return f"leaves {card} buried in the waste"
        return f"spoils the draws that bring up {card}"
    tops = [pile[-1] if pile else None for pile in current.tableau]
    if not intent.goes_home and intent.onto not in tops:
        if trap.goes_home and intent.onto is trap.card:
            return f"takes away the place that {card} needs"
        if not trap.goes_home and intent.onto is trap.onto:
            return (
                f"takes the place that {card} needs" if trap.onto else f"leaves no space for {card}"
            )
    if trap.onto is intent.card and intent.goes_home and intent.card not in tops:
        return f"buries {card}"
    return ""
