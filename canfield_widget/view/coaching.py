"""The odds and the review, as a board shows them."""

from collections import defaultdict
from typing import TypedDict

from ..advice.odds import CAVEAT, Odds, percent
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


def gauge(position: Position, odds: Odds) -> Gauge:
    return {
        "text": percent(odds.chance),
        "interval": odds.interval,
        "summary": f"{odds.summary} {CAVEAT}",
        "figures": _figures(position, odds),
    }


def _figures(position: Position, odds: Odds) -> list[PlayFigure]:
    # For each card, the chance with each place that it can go to.
    choices: dict[tuple[str, int, str], dict[str, str]] = defaultdict(dict)
    drawn = sorted((play for play in odds.plays if play.draws), key=lambda p: -odds.plays[p])
    rest = drawn[_MOST_ON_THE_STOCK - 1 :] if len(drawn) > _MOST_ON_THE_STOCK else []
    for play in drawn[: len(drawn) - len(rest)] + [p for p in odds.plays if not p.draws]:
        chance = odds.plays[play]
        choices[_anchor(position, play)][play.move.target] = percent(chance)
    figures: list[PlayFigure] = []
    for (pile, index, name), chances in choices.items():
        if len(set(chances.values())) == 1:
            texts = [next(iter(chances.values()))]
        else:
            texts = [f"{_place(target)} {chance}" for target, chance in chances.items()]
        figures += [{"pile": pile, "index": index, "text": name + text} for text in texts]
    if rest:
        best, worst = (percent(odds.plays[play]) for play in (rest[0], rest[-1]))
        pile, index, _ = _anchor(position, rest[0])
        text = f"Rest {best}" if best == worst else f"Rest ≤ {best}"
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
