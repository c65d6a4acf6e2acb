"""The English of a play: its name, and a sentence on what it is for.

Give these a masked table, and what they say names no unknown card and depends on none.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, takewhile
from typing import Literal

from ...engine import Move, Position
from ...engine.cards import BLANK
from ...engine.finish import finishing_moves
from ...engine.plays import Play, moved_card, target_card
from ...engine.rules import draw_sizes
from ...engine.talon import Talon
from ...engine.tree import Node, Tree
from ...engine.wording.phrases import card_symbol, counted, sentence, times
from ...engine.wording.refusals import place_name
from .claims import Claim, Says, claims_of, holds, word
from .purposes import Event, Link, known_plays, trace

Form = Literal["do", "doing"]

_VERBS = {"put": "putting", "send": "sending", "move": "moving"}
_SHORTEST_FINISH = 4
_FINISHES = (Says.ANY_ORDER_WINS, Says.ANY_ORDER_WINS_WITH_DRAWS, Says.SOME_ORDER_WINS)


def name_play(
    position: Position, play: Play, form: Form = "do", *, count_draws: bool = False
) -> str:
    """A play without its purpose: "send the 5♥ home", or "sending the 5♥ home".

    Where that could mean a twin card or another pass, it says which pile or how many draws.
    """
    move, talon = play.move, Talon(position)
    turns_over = sum(talon.draw() and not talon.turned for _ in range(play.draws)) > 0
    if move.is_draw:
        if turns_over and play.draws == 1:
            return "turn the waste over" if form == "do" else "turning the waste over"
        return ("draw" if form == "do" else "drawing") + f" {times(play.draws)}" * count_draws
    rivals = _rivals(position, play)
    in_tableau = sum(position.tableau, ()).count(play.card)
    has_twin = bool(rivals) or in_tableau > (move.source[0] == "T")
    card = "the next card" if play.card is BLANK else f"the {card_symbol(play.card)}"
    if move.source == "R":
        card = card.replace("the", "the reserve's")
    elif move.count > 1:
        is_unclear = move.source in rivals
        run = f"the {move.count - 1} cards on it" if is_unclear else "its run"
        card += " and the card on it" if move.count == 2 else f" and {run}"
    if has_twin and move.source != "R" and not (move.source == "W" and play.draws):
        card += f" from {place_name(move.source)}"
    verb, place = _verb_and_place(position, play)
    is_unclear = move.source == "W" and "W" in rivals
    if form == "doing":
        if play.draws and (count_draws or (has_twin and move.source == "W")):
            place += f" after {counted(play.draws, 'draw')}"
        elif is_unclear:
            place += " at once"
        return f"{_VERBS[verb]} {card} {place}"
    if not play.draws:
        return f"{verb} {card} {place}"
    draw = f"draw {times(play.draws)}" if count_draws or is_unclear else "draw"
    if move.source != "W":
        return f"{draw}, then {verb} {card} {place}"
    if turns_over and position.rules.passes:
        card += f" in pass {talon.pass_number}"
    elif turns_over:
        draw = "go round" if draw == "draw" else f"{draw}, going round the stock,"
    return f"{draw} to {card} and {verb} it {place}"


def _verb_and_place(position: Position, play: Play) -> tuple[str, str]:
    if play.move.target == "F":
        return "send", "home"
    verb, on, into = ("move", "onto", "into") if play.move.source[0] == "T" else ("put", "on", "in")
    if (onto := target_card(position, play.move)) is None:
        return verb, f"{into} {'the' if position.tableau.count(()) == 1 else 'a'} space"
    has_twin = [pile[-1:] for pile in position.tableau].count((onto,)) > 1
    return verb, f"{on} the {card_symbol(onto)}" + f" in {place_name(play.move.target)}" * has_twin


def _rivals(position: Position, play: Play) -> list[str]:
    """The source of each other way to play the card: its twin, or a pass with other draws."""
    if position.rules.decks == (kinds := len(draw_sizes(position.rules))) == 1:
        return []
    move, talon = play.move, Talon(position)
    stops = {
        (turned, min(pass_number, kinds))
        for turned, pass_number in talon.stops()
        if turned and talon.cards[turned - 1] is play.card
    }
    others = [
        each.source
        for each in position.legal_moves()
        if each.source not in "SW" and (each.source, each.count) != (move.source, move.count)
        if moved_card(position, each) is play.card
    ]
    return others + ["W"] * (len(stops) - (move.source == "W"))


def name_among(position: Position, play: Play, plays: Iterable[Play], form: Form = "do") -> str:
    """The play's name, with its draws or its space if another of `plays` would read the same."""
    name = name_play(position, play, form)
    rivals = (each for each in plays if each != play and each.card is play.card)
    alike = [each for each in rivals if name_play(position, each, form) == name]
    details = []
    if any(each.draws != play.draws for each in alike):
        details.append(f"after {counted(play.draws, 'draw')}" if play.draws else "at once")
    if any(each.move.target != play.move.target for each in alike):
        details.append(place_name(play.move.target))
    return f"{name} ({', '.join(details)})" if details else name


def describe_play(
    table: Position, play: Play, then: Iterable[Move] = (), *, count_draws: bool = False
) -> str:
    """A sentence on a play and what it is for, given the moves that follow it."""
    if play.draws and (play.card is None or known_plays(table, play.moves) != [play]):
        play, sight = Play(play.moves[: play.draws], None), table.plays()[-1:]
        if any(each.card is None and each.draws <= play.draws for each in sight):
            return "Draw, to see new cards."
    return sentence(name_play(table, play, count_draws=count_draws) + purpose_of(table, play, then))


def purpose_of(table: Position, play: Play, then: Iterable[Move] = ()) -> str:
    """What follows a play's name. If `then` shows no purpose, the best play that it allows does."""
    if known_plays(table, play.moves) != [play]:
        return ""
    after = table.after(play)
    event = trace(table, [play, *known_plays(after, then)])[0]
    if play.card and event.purpose is None:
        seconds = (each for each in after.plays() if each.card not in (None, BLANK))
        openings = [trace(table, [play, second])[0] for second in seconds]
        useful = [each for each in openings if each.purpose and _is_progress(each.purpose)]
        event = min(useful, key=lambda each: each.goal, default=event)
    return "".join(word(claim, event) for claim in claims_of(event))


def _is_progress(link: Link) -> bool:
    return link.event.source != "T" or link.event.goes_home or link.event.frees_reserve


def reasons_for(events: Sequence[Event]) -> list[str]:
    """A sentence for each event of a line, taking turns among the ways of saying the same."""
    claims = list(map(claims_of, events))
    # A learner should know where the thinking ends.
    if events and events[-1].after.is_won:
        easy = [*takewhile(lambda event: finishing_moves(event.position), reversed(events))]
        if _SHORTEST_FINISH <= len(easy) < len(events):
            event = events[-len(easy) - 1]
            finishes = (claim for claim in map(Claim, _FINISHES) if holds(claim, event))
            claims[event.index].append(next(finishes))
    reasons, turns = [], defaultdict[Says, Iterator[int]](count)
    for event, true in zip(events, claims, strict=True):
        purpose = [word(claim, event, next(turns[claim.says])) for claim in true]
        reasons.append(sentence(name_play(event.position, event.play) + "".join(purpose)))
    return reasons


def add_reasons(tree: Tree, node: Node, moves: Iterable[Move]) -> Node:
    """Add a line, with a reason on the last node of each play. Returns the last of those."""
    events = trace(node.position, known_plays(node.position, moves))
    for event, reason in zip(events, reasons_for(events), strict=True):
        node = tree.extend(node, event.play.moves)
        node.comment = node.comment or reason
    return node
