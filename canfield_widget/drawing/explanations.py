"""How a plan and an obstacle show themselves in a notebook."""

from ..advice.obstacle import Obstacle
from ..advice.plan import Plan, Step, stakes
from .markup import PLAIN_TEXT, escape

_LEFT = "text-align:left;vertical-align:top"


def plan_bundle(plan: Plan) -> dict[str, str]:
    if not plan:
        return {"text/plain": repr(plan)}
    rows = []
    for title, indexes in plan.chapters:
        rows.append(f'<tr><th colspan="2" style="{_LEFT}">{escape(title)}</th></tr>')
        rows += [_row(index + 1, plan[index]) for index in indexes]
    table = f'<table style="table-layout:auto;font-size:1em"><tbody>{"".join(rows)}</tbody></table>'
    return {
        "text/html": f'<div {PLAIN_TEXT} style="max-width:56em">{table}</div>',
        "text/plain": repr(plan),
    }


def _row(number: int, step: Step) -> str:
    words = escape(step.reason)
    if step.warning:
        words += (
            '<div style="margin:0.3em 0;padding-left:0.6em;border-left:3px solid #d9534f">'
            f"<b>Key moment.</b> {escape(stakes(step))}</div>"
        )
    return f'<tr><td style="vertical-align:top">{number}</td><td style="{_LEFT}">{words}</td></tr>'


def obstacle_bundle(obstacle: Obstacle) -> dict[str, str]:
    picture = obstacle.diagram()._repr_mimebundle_()["text/html"]
    reasons = "".join(f"<li>{escape(reason)}</li>" for reason in obstacle.reasons)
    words = f"<p><b>{escape(obstacle.headline)}</b></p><ul>{reasons}</ul>"
    return {
        "text/html": f'<div {PLAIN_TEXT} style="max-width:46em">{words}</div>{picture}',
        "text/plain": obstacle.summary,
    }
