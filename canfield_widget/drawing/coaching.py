"""How odds and reviews show themselves in a notebook."""

from ..advice.judging import Note
from ..advice.odds import MEANING, Odds, figure_or_range, named_plays, percent
from ..advice.plan.wording import name_play
from ..advice.review import Review
from ..advice.rewind import name_move
from ..engine.plays import split_into_plays
from ..engine.wording.phrases import counted
from .diagram import Diagram, as_html
from .explanations import obstacle_bundle
from .markup import escape, figure, prose, svg_document

_MOST_DIAGRAMS = 5
_GREEN, _GREY = "#2e9e5b", "#888"  # these read on a light page and on a dark one
# Each mark has its own sign as well as its own colour.
_MARKS = {"blunder": ("??", "#e0601a"), "mistake": ("?", "#c08a00"), "unlucky": ("~", _GREY)}
_WIDTH, _HEIGHT, _LEFT, _TOP = 760, 170, 70, 40


def odds_bundle(found: Odds) -> dict[str, str]:
    html = f"<p><b>{escape(found.summary)}</b></p>"
    left = 'style="text-align:left"'
    rows = "".join(
        f"<tr><td {left}>{escape(name)}</td>"
        f"{_chance_cells(found.plays[play], *found.intervals[play])}</tr>"
        for play, name in named_plays(found)
    )
    if rows:
        spread = "95% interval" * any(low < high for low, high in found.intervals.values())
        head = f"<tr><th {left}>Play</th><th>Chance</th><th></th><th>{spread}</th></tr>"
        html += (
            f'<table style="table-layout:auto"><thead>{head}</thead><tbody>{rows}</tbody></table>'
        )
    if not (found.is_exact and found.samples == 1):
        html += f"<p>{MEANING}</p>"
    return {"text/html": prose(html), "text/plain": repr(found)}


def _chance_cells(chance: float | None, low: float, high: float) -> str:
    """A figure, a bar and an interval. With no figure, the bar is pale over the range."""
    sure, open_ = (low, high - low) if chance is None else (chance, 0)
    bar = "".join(
        f'<div style="height:0.7em;width:{width:.0%};background-color:{_GREEN}{alpha}"></div>'
        for width, alpha in ((sure, ""), (open_, "55"))
    )
    return (
        f"<td>{'' if chance is None else percent(chance)}</td>"
        f'<td><div style="display:flex;width:6em;border:1px solid {_GREY}">{bar}</div></td>'
        f"<td>{'' if low == high else f'{percent(low)} to {percent(high)}'}</td>"
    )


def review_bundle(review: Review) -> dict[str, str]:
    if review.chances:
        html = prose(f"<p><b>{escape(review.summary)}</b></p>") + _graph(review)
        notes = list(review.notes.values())
        worst = sorted(notes, key=lambda note: list(_MARKS).index(note.mark))[:_MOST_DIAGRAMS]
        for note in notes:
            html += prose(f"<p><b>Move {note.move_number}.</b> {escape(note.summary)}</p>")
            html += as_html(_note_diagram(note)) if note in worst else ""
        html += prose(f"<p>{escape(review.totals)}</p>") if review.totals else ""
    elif diagram := _losing_move(review):
        html = as_html(diagram)
    else:
        html = prose(f"<p>{escape(review.summary)}</p>")
    if obstacle := review.obstacle():
        why = obstacle_bundle(obstacle)["text/html"]
        if review.chances:
            why = f"<details><summary>Why it was lost (shows hidden cards)</summary>{why}</details>"
        elif review.move_number:
            why = f"<details><summary>Why that loses</summary>{why}</details>"
        html += why
    return {"text/html": html, "text/plain": repr(review)}


def _losing_move(review: Review) -> Diagram | None:
    position, move, solution = review.position, review.move, review.solution
    if position is None or move is None or solution is None:
        return None
    better = split_into_plays(position, solution.moves)[0]
    caption = (
        f"The game was lost at move {review.move_number}, by {name_move(position, move)}. "
        f"To keep the win, {name_play(position, better)}."
    )
    return Diagram(position, losing=move, winning=better, caption=caption)


def _note_diagram(note: Note) -> Diagram:
    if note.better is None:
        return Diagram(note.position, arrows=note.played)
    spread = "stock waste" if note.better.card and note.better.draws and note._knew_stock else False
    legend = ("Better", "Played")
    return Diagram(
        note.position, losing=note.played, winning=note.better, legend=legend, reveal=spread
    )


def _graph(review: Review) -> str:
    """The chance at each move, with the marked moves."""
    chances = list(zip(review.chances, review.intervals, strict=True))
    moves = len(chances) - 1
    if not moves:
        return ""

    def x(move: int) -> float:
        return round(_LEFT + _WIDTH * move / moves, 1)

    def y(chance: float) -> float:
        return round(_TOP + _HEIGHT * (1 - chance), 1)

    def text(across: float, down: float, words: str, anchor: str, colour: str = _GREY) -> str:
        return (
            f"<text x='{across}' y='{down}' text-anchor='{anchor}' fill='{colour}' "
            f"font-size='20'>{words}</text>"
        )

    body = "".join(
        f"<path d='M{_LEFT} {y(level)}h{_WIDTH}' stroke='{_GREY}' stroke-opacity='0.4'/>"
        + text(_LEFT - 10, y(level) + 7, percent(level), "end")
        for level in (0, 0.5, 1)
    )
    # The two edges part only where there is a range and no figure.
    edges = zip(*(span if at is None else (at, at) for at, span in chances), strict=True)
    low, high = ([f"{x(move)},{y(at)}" for move, at in enumerate(edge)] for edge in edges)
    area, band = [f"{x(0)},{y(0)}", *low, f"{x(moves)},{y(0)}"], low + high[::-1]
    body += f"<polygon points='{' '.join(area)}' fill='{_GREEN}' fill-opacity='0.2'/>"
    body += (
        f"<polygon points='{' '.join(band)}' fill='{_GREY}' fill-opacity='0.3' stroke='{_GREEN}' "
        "stroke-width='3' stroke-linejoin='round'/>"
    )
    for number, kind in review.marks.items():
        sign, colour = _MARKS[kind]
        body += f"<path d='M{x(number)} {_TOP}v{_HEIGHT}' stroke='{colour}' stroke-width='2'/>"
        body += text(x(number), _TOP - 10, f"{sign} {number}", "middle", colour)
    body += text(x(0), y(0) + 28, "Start", "start") + text(
        x(moves), y(0) + 28, f"Move {moves}", "end"
    )
    description = (
        f"A graph of the chance through {counted(moves, 'move')}, from "
        f"{figure_or_range(*chances[0])} to {figure_or_range(*chances[-1])}."
    )
    svg = svg_document(_LEFT + _WIDTH + 40, _TOP + _HEIGHT + 40, description, body)
    ranges = " A grey band is a range, where too many guesses stayed open." * (low != high)
    caption = f"The chance of a win, from what had been seen.{ranges} {MEANING}"
    return figure(svg, description, caption)
