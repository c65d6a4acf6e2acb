"""What an exercise says when an attempt ends: what was wanted, and what the player did."""

from collections.abc import Sequence
from itertools import groupby

from ..engine import Move, Position
from ..engine.cards import CARD_BY_WORD
from ..engine.knowledge import cards_showing
from ..engine.notation.move_text import WrittenMove, read_written_move
from ..engine.plays import moved_card, target_card
from ..engine.wording.phrases import card_symbol, counted, listed, times
from ..engine.wording.refusals import place_name
from .goals import Ending, Goal, Turn

_MOST_DEEDS = 3
_LONGEST_QUOTE = 120


def feedback(goal: Goal, prompt: str, ending: Ending, turns: Sequence[Turn], is_whole: bool) -> str:
    """The words for an attempt, `turns`, that has just ended.

    Unless `is_whole`, they are true of any line that ends in the same way.
    """
    if ending == "met":
        done = {"reserve": " The reserve is empty.", "win": " Every card is home."}
        return "Well done!" + done.get(goal.kind, "")
    if ending == "mistake":
        return goal.mistake(turns[-1], len(turns)) or ""
    if text := doubted_mistake(goal, turns):
        return text
    if ending == "wrong play" or (goal.kind == "move" and goal.within == 1):
        return _wrong_choice(goal, turns[-1])
    wanted, now = _wanted(goal, prompt, turns[0].before), turns[-1].after
    deeds = _deeds(turns) if is_whole else f"last {deed(turns[-1])}"
    if ending == "lost":
        return f"{wanted} You {deeds}, and now the game can no longer be won."
    if ending == "stuck":
        state = "the game is stuck" if now.legal_moves() else "no move is left"
        return f"{wanted} You {deeds}, and now {state}."
    left = (goal.within or 0) - len(turns)
    moves_left = f"only {counted(left, 'move')}" if left else "no moves"
    if goal.kind in ("reserve", "win"):
        cards = counted(goal.moves_needed(now), "card")
        cards += " in the reserve" if goal.kind == "reserve" else " to send"
        return f"{wanted} You {deeds}, which leaves {cards} and {moves_left}."
    if goal.within == 1:
        return f"{wanted} You {deeds}, which is allowed but does not do that."
    return f"{wanted} You {deeds}, which used up the moves before that was done."


def doubted_mistake(goal: Goal, turns: Sequence[Turn]) -> str | None:
    """The text of the first listed mistake in an attempt, where some of them end no attempt."""
    numbered = enumerate(turns, 1) if goal.unproved else ()
    return next(filter(None, (goal.mistake(turn, number) for number, turn in numbered)), None)


def _wanted(goal: Goal, prompt: str, start: Position) -> str:
    limit = f" within {counted(goal.within, 'move')}" if goal.within else ""
    if goal.kind == "reserve":
        return f"The reserve had to be emptied{limit}."
    if goal.kind == "win":
        return f"Every card had to go home{limit}."
    if (
        goal.kind == "move"
        and len(goal.written_moves) == 1
        and (task := _task(goal.written_moves[0], start))
    ):
        return f"{task}{limit}."
    is_quotable = 0 < len(prompt) <= _LONGEST_QUOTE
    return f"The task was: “{prompt}”" if is_quotable else f"The task had to be done{limit}."


def _task(written: WrittenMove, start: Position) -> str | None:
    """Such as "The 8♠ had to go home". It names no card that was hidden at the start."""
    if written == read_written_move("D") or not written.end:
        return None
    names = ["R", "W", *(f"T{number + 1}" for number in range(start.rules.piles))]
    showing = {
        card for name in names for card in start.pile(name)[::-1][: cards_showing(start, name)]
    }
    card, parent = CARD_BY_WORD.get(written.start), CARD_BY_WORD.get(written.end)
    if (card and card not in showing) or (parent and parent not in showing):
        return None
    subject = f"The {card_symbol(card)}" if card else f"A card from {place_name(written.start)}"
    if parent:
        return f"{subject} had to go on the {card_symbol(parent)}"
    place = "home" if written.end[0] == "F" else f"to {place_name(written.end)}"
    return f"{subject} had to go {place}"


def _wrong_choice(goal: Goal, turn: Turn) -> str:
    """The words for missing a goal that one move decides. They do not give the answer away."""
    before, move, _ = turn
    card = None if move.is_draw else moved_card(before, move)
    wanted = [
        Move(written.start, written.end, written.cards or 1) for written in goal.written_moves
    ]
    wanted += [play.move for play in goal.plays if play.card is card]
    ends = {written.end[0] for written in goal.written_moves}
    if move in wanted:
        fault = "it had to be done at another point in the stock"
    elif any((each.source, each.count) == (move.source, move.count) for each in wanted):
        fault = "that card had to go somewhere else"
    elif len(ends) != 1:
        fault = "a card had to move" if move.is_draw else "another move was wanted"
    elif ends == {"W"}:
        fault = "no card had to move yet"
    else:
        which = "a different card" if move.target[0] in ends else "a card"
        fault = f"{which} had to go {'home' if ends == {'F'} else 'onto a pile'}"
    return f"You {deed(turn)}. That is allowed, but {fault}."


def _deeds(turns: Sequence[Turn]) -> str:
    """What the player did, such as "drew twice and sent the 9♠ home"."""
    deeds = []
    for is_drawing, group in groupby(
        turns, lambda turn: turn.move.is_draw and bool(turn.before.stock)
    ):
        if is_drawing:
            count = len(list(group))
            deeds.append("drew from the stock" if count == 1 else f"drew {times(count)}")
        else:
            deeds += map(deed, group)
    if len(deeds) <= _MOST_DEEDS:
        return listed(deeds)
    return f"made {counted(len(turns), 'move')} and last {deeds[-1]}"


def deed(turn: Turn) -> str:
    before, move, _ = turn
    if move.is_draw:
        return "drew from the stock" if before.stock else "turned the waste over"
    has_twins = before.rules.decks > 1  # and so a card's name needs its place
    card = card_symbol(moved_card(before, move)) + f" from {place_name(move.source)}" * has_twins
    if move.target == "F":
        return f"sent the {card} home"
    if not (onto := target_card(before, move)):
        return f"put the {card} in a space"
    place = f" in {place_name(move.target)}" * has_twins
    return f"put the {card} on the {card_symbol(onto)}{place}"
