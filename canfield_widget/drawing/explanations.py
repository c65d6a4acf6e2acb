"""How a plan and an obstacle show themselves, in a notebook and on paper."""

import os
import re

from ..advice.obstacle.finding import Obstacle, blocked_index
from ..advice.plan.steps import Plan, Step, add_plan, footnotes, game_at_the_start, stakes
from ..engine.wording.phrases import counted, game_title
from ..formats.files import write_atomically
from ..solver import solution_deal
from .diagram import Diagram, as_html
from .markup import escape, html_document, path_ending_in, prose
from .styles import LOSING

_LEFT = "text-align:left;vertical-align:top"
_RED_CARD = re.compile("(?:10|[2-9AJQK])[♥♦]")
# Further key moments are told in words alone, which keeps a handout to a few pages.
MOST_PICTURES = 10

_STYLE = """
@page { margin: 15mm }
body { max-width: 190mm; margin: 0 auto; padding: 0 4mm; font: 10pt/1.35 system-ui, sans-serif }
h1 { margin: 0.4em 0; font-size: 17pt }
h2 { margin: 0.9em 0 0.3em; font-size: 11pt; break-after: avoid }
header img { max-height: 125mm }
main { columns: 2 70mm; column-gap: 8mm }
ol { margin: 0; padding-left: 2.4em }
li { margin-bottom: 0.25em; break-inside: avoid }
aside { margin: 0.4em 0 0.7em -2.4em; padding: 0.4em 0.5em; border: 1px solid #999 }
"""


class ObstacleDiagram(Diagram):
    """A lost position, with a cross on the blocked card and gold on the cards that block it."""

    def __init__(self, obstacle: Obstacle) -> None:
        talon = {*obstacle.position.stock, *obstacle.position.waste}
        self._blocked = blocked_index(obstacle)
        reveal = "reserve" if talon.isdisjoint(obstacle.named_cards) else True
        super().__init__(obstacle.game(), reveal=reveal)


def _marked_up(text: str) -> str:
    """Text as HTML, with its red cards in a red that shows on light and on dark."""
    return _RED_CARD.sub(r'<span style="color:#e0353f">\g<0></span>', escape(text))


def plan_bundle(plan: Plan) -> dict[str, str]:
    if not plan:
        return {"text/plain": repr(plan)}
    rows = []
    for title, indexes in plan.chapters:
        rows.append(f'<tr><th colspan="2" style="{_LEFT}">{_marked_up(title)}</th></tr>')
        rows += [_row(index + 1, plan[index]) for index in indexes]
    table = f'<table style="table-layout:auto;font-size:1em"><tbody>{"".join(rows)}</tbody></table>'
    return {"text/html": prose(table + _footnotes(plan), 56), "text/plain": repr(plan)}


def _row(number: int, step: Step) -> str:
    words = _marked_up(step.reason)
    if step.warning:
        words += (
            f'<div style="margin:0.3em 0;padding-left:0.6em;border-left:3px solid {LOSING}">'
            f"<b>Key moment.</b> {_marked_up(stakes(step))}</div>"
        )
    return f'<tr><td style="vertical-align:top">{number}</td><td style="{_LEFT}">{words}</td></tr>'


def obstacle_bundle(obstacle: Obstacle) -> dict[str, str]:
    picture = as_html(obstacle.diagram())
    reasons = "".join(f"<li>{_marked_up(reason)}</li>" for reason in obstacle.reasons)
    words = f"<p><b>{_marked_up(obstacle.headline)}</b></p><ul>{reasons}</ul>"
    return {"text/html": prose(words) + picture, "text/plain": obstacle.summary}


def write_handout(plan: Plan, path: str | os.PathLike[str]) -> None:
    path, game = path_ending_in(".html", "A handout", path), game_at_the_start(plan)
    deal = solution_deal(plan._solution) if plan._solution else None
    which = game_title(game.rules.title, deal, is_mid_game=not game.deal)
    start, tree = Diagram(game, reveal=True, style="print"), game.tree
    kind = "a win in" if add_plan(tree, tree.root, plan).position.is_won else "a line of"
    title = f"{which}: {kind} {counted(len(plan), 'play')}"
    # Where there are too many to draw, the moments at which only one play wins come first.
    pictured = sorted(plan.key_moments, key=lambda at: not plan[at].is_only_win)[:MOST_PICTURES]
    items = []
    for index, step in enumerate(plan):
        items.append(
            _item(step, as_html(Diagram(game, style="print")) if index in pictured else "")
        )
        game.play(step.play)
    chapters = "".join(
        f'<h2>{escape(heading)}</h2><ol start="{steps.start + 1}">'
        f"{''.join(items[steps.start : steps.stop])}</ol>"
        for heading, steps in plan.chapters
    )
    header = f"<h1>{escape(title)}</h1><p>The cards at the start:</p>{as_html(start)}"
    body = f"<header>{header}</header><main>{chapters}{_footnotes(plan)}</main>"
    write_atomically(path, html_document(title, _STYLE, body))


def _item(step: Step, picture: str) -> str:
    if not step.warning:
        return f"<li>{escape(step.reason)}</li>"
    words = f"<b>Key moment.</b> {escape(stakes(step))}"
    return f"<li><b>{escape(step.reason)}</b><aside>{picture}{words}</aside></li>"


def _footnotes(plan: Plan) -> str:
    return "".join(f"<p>{escape(note)}</p>" for note in footnotes(plan))
