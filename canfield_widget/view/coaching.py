"""The odds and the review, as a board shows them."""

from collections import Counter
from typing import TypedDict

from ..advice.odds import MEANING, Odds, best_first, figure_or_range
from ..advice.routes import changes_nothing
from ..engine import Play, Position
from ..engine.wording.phrases import card_symbol, counted
from ..engine.wording.refusals import place_name
from .review import ReviewView

# More figures than this would hide the stock.
_MOST_ON_THE_STOCK = 2


class PlayFigure(TypedDict):
    """The chance after a play, written on the card that it moves, or on the stock."""

    pile: str
    index: int  # from the bottom of the pile
    text: str


class Gauge(TypedDict):
    text: str
    interval: tuple[float, float]
    summary: str
    figures: list[PlayFigure]
    others: str  # what holds for the plays that have no figure


class BoardReview(TypedDict):
    review: ReviewView
    isLost: bool  # whether there is an obstacle to show


def gauge(odds: Odds) -> Gauge:
    position = odds._position
    # A play that can be moved back keeps the gauge's figure only by putting off the choice.
    texts = {
        play: figure_or_range(odds.plays[play], odds.intervals[play])
        for play in best_first(odds)
        if play.draws or not changes_nothing(position, play)
    }
    # Whether the plays differ is known only once the last has been judged.
    is_whole = len(odds.plays) == len(position.plays())
    named, others = _sorted_out(odds, texts) if is_whole and len(texts) > 1 else ([], "")
    figures = [_figure(position, play, texts) for play in named]
    return {
        "text": figure_or_range(odds.chance, odds.interval),
        "interval": odds.interval,
        "summary": f"{odds.summary} {MEANING}",
        "figures": [each for i, each in enumerate(figures) if each not in figures[:i]],
        "others": others,
    }


def _sorted_out(odds: Odds, texts: dict[Play, str]) -> tuple[list[Play], str]:
    """The plays that get a figure of their own, and the words for all the rest."""
    ((usual, count),) = Counter(texts.values()).most_common(1)
    if count == len(texts):
        return [], "No play stands out"
    named = [play for play in texts if count == 1 or texts[play] != usual]
    if sum(play.draws > 0 for play in named) <= _MOST_ON_THE_STOCK:
        return named, f"Other plays {usual}" if count > 1 else ""
    rest = [play for play in texts if play.draws][_MOST_ON_THE_STOCK:]
    ends: list[float] = []
    for play in rest:
        chance = odds.plays[play]
        ends += odds.intervals[play] if chance is None else [chance]
    is_one = len({texts[play] for play in rest}) == 1
    span = texts[rest[0]] if is_one else figure_or_range(None, (min(ends), max(ends)))
    return [play for play in texts if play not in rest], f"Other plays {span}"


def _figure(position: Position, play: Play, texts: dict[Play, str]) -> PlayFigure:
    """A play's figure, with the words that tell it from the card's other plays."""
    pile, index, name = anchor = _anchor(position, play)
    rivals = [p for p in texts if texts[p] != texts[play] and _anchor(position, p) == anchor]
    words = [name] if name else []
    if any(rival.draws != play.draws for rival in rivals):
        words.append(f"in {counted(play.draws, 'draw')}")
    if any(rival.move.target != play.move.target for rival in rivals):
        words.append(_place(play.move.target))
    return {"pile": pile, "index": index, "text": " ".join([*words, texts[play]])}


def _anchor(position: Position, play: Play) -> tuple[str, int, str]:
    """Where a play's figure goes, and the name before it."""
    if play.draws:
        name = f"{card_symbol(play.card)}\ufe0e" if play.card else "Draw"
        return "S", max(0, len(position.stock) - 1), name
    return play.move.source, len(position.pile(play.move.source)) - play.move.count, ""


def _place(target: str) -> str:
    return "home" if target == "F" else place_name(target)
