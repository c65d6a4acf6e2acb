"""How a plan and an obstacle show themselves in a notebook."""

import re

from ..advice.obstacle.finding import Obstacle, blocked_index
from ..advice.plan.steps import Plan, Step, stakes
from .diagram import Diagram
from .markup import PLAIN_TEXT, escape
from .styles import LOSING

_LEFT = "text-align:left;vertical-align:top"
_RED_CARD = re.compile("(?:10|[2-9AJQK])[♥♦]")


class ObstacleDiagram(Diagram):
    """A lost position, with a cross on the blocked card and gold on the cards that block it."""

    def __init__(self, obstacle: Obstacle) -> None:
        position, named = obstacle.position, obstacle.named_cards
        talon = {*position.stock, *position.waste}
        in_view = talon.union(position.reserve, *position.tableau)
        in_view.update(pile[-1] for pile in position.foundations if pile)
        self._blocked = blocked_index(obstacle)
        super().__init__(
            position,
            highlight=[card for card in named if card in in_view],
            reveal="reserve" if talon.isdisjoint(named) else True,
        )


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
    return {
        "text/html": f'<div {PLAIN_TEXT} style="max-width:56em">{table}</div>',
        "text/plain": repr(plan),
    }


def _row(number: int, step: Step) -> str:
    words = _marked_up(step.reason)
    if step.warning:
        words += (
            f'<div style="margin:0.3em 0;padding-left:0.6em;border-left:3px solid {LOSING}">'
            f"<b>Key moment.</b> {_marked_up(stakes(step))}</div>"
        )
    return f'<tr><td style="vertical-align:top">{number}</td><td style="{_LEFT}">{words}</td></tr>'


def obstacle_bundle(obstacle: Obstacle) -> dict[str, str]:
    picture = obstacle.diagram()._repr_mimebundle_()["text/html"]
    reasons = "".join(f"<li>{_marked_up(reason)}</li>" for reason in obstacle.reasons)
    words = f"<p><b>{_marked_up(obstacle.headline)}</b></p><ul>{reasons}</ul>"
    return {
        "text/html": f'<div {PLAIN_TEXT} style="max-width:46em">{words}</div>{picture}',
        "text/plain": obstacle.summary,
    }
