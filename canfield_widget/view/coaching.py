"""The odds and the review, as a board shows them."""

from collections import defaultdict
from typing import TypedDict

from ..advice.odds import MEANING, Odds, best_first, figure_or_range, percent
from ..advice.routes import changes_nothing
from ..engine import Play, Position
from ..engine.wording.phrases import card_symbol
from ..engine.wording.refusals import place_name
from .review import ReviewView

# More figures than this would spill off the stock.
_MOST_ON_THE_STOCK = 4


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


class BoardReview(TypedDict):
    review: ReviewView
    isLost: bool  # whether there is an obstacle to show


def gauge(odds: Odds) -> Gauge:
    return {
        "text": figure_or_range(odds.chance, odds.interval),
        "interval": odds.interval,
        "summary": f"{odds.summary} {MEANING}",
        "figures": _figures(odds._position, odds),
    }


def _figures(position: Position, odds: Odds) -> list[PlayFigure]:
    # For each card, the chance with each place that it can go to.
    choices: dict[tuple[str, int, str], dict[str, str]] = defaultdict(dict)
    drawn = [play for play in best_first(odds) if play.draws]
    rest = drawn[_MOST_ON_THE_STOCK - 1 :] if len(drawn) > _MOST_ON_THE_STOCK else []
    # A play that can be moved back keeps the gauge's figure only by putting off the choice.
    at_once = [play for play in odds.plays if not (play.draws or changes_nothing(position, play))]
    for play in drawn[: len(drawn) - len(rest)] + at_once:
        text = figure_or_range(odds.plays[play], odds.intervals[play])
        choices[_anchor(position, play)][play.move.target] = text
    figures: list[PlayFigure] = []
    for (pile, index, name), chances in choices.items():
        if len(set(chances.values())) == 1:
            texts = [next(iter(chances.values()))]
        else:
            texts = [f"{_place(target)} {chance}" for target, chance in chances.items()]
        figures += [{"pile": pile, "index": index, "text": name + text} for text in texts]
    if rest:
        own = [(odds.plays[play], odds.intervals[play][1]) for play in rest]
        highs = [high if chance is None else chance for chance, high in own]
        is_one_figure = all(c is not None and percent(c) == percent(highs[0]) for c, _ in own)
        pile, index, _ = _anchor(position, rest[0])
        text = f"Rest {'' if is_one_figure else '≤ '}{percent(max(highs))}"
        figures.append({"pile": pile, "index": index, "text": text})
    return figures


def _anchor(position: Position, play: Play) -> tuple[str, int, str]:
    """Where a play's figure goes, and the words before it."""
    if play.draws:
        name = f"{card_symbol(play.card)}\ufe0e " if play.card else "Draw "
        return "S", max(0, len(position.stock) - 1), name
    return play.move.source, len(position.pile(play.move.source)) - play.move.count, ""


def _place(target: str) -> str:
    return "home" if target == "F" else place_name(target)
