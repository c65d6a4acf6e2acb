"""A plan as a page to print."""

import os

from ..advice.plan.steps import Plan, Step, stakes
from ..engine.wording.phrases import counted
from ..formats.files import write_atomically
from .diagram import Diagram
from .markup import escape, html_document, path_ending_in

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


def write_handout(plan: Plan, path: str | os.PathLike[str]) -> None:
    write_atomically(path_ending_in(".html", "A handout", path), _handout(plan))


def _handout(plan: Plan) -> str:
    wins = bool(plan) and plan[-1].position.after(plan[-1].play).is_won
    rules = plan.position.rules
    title = f"{rules.title}: {'a win in' if wins else 'a line of'} {counted(len(plan), 'play')}"
    start = Diagram(plan.position, reveal=True, style="print")
    # Where there are too many to draw, the moments at which only one play wins come first.
    pictured = sorted(plan.key_moments, key=lambda at: not plan[at].is_only_win)[:MOST_PICTURES]
    chapters = "".join(
        f'<h2>{escape(heading)}</h2><ol start="{indexes[0] + 1}">'
        f"{''.join(_item(plan[index], index in pictured) for index in indexes)}</ol>"
        for heading, indexes in plan.chapters
    )
    header = f"<h1>{escape(title)}</h1><p>The cards at the start:</p>{_picture(start)}"
    return html_document(title, _STYLE, f"<header>{header}</header><main>{chapters}</main>")


def _item(step: Step, is_pictured: bool) -> str:
    if not step.warning:
        return f"<li>{escape(step.reason)}</li>"
    picture = ""
    if is_pictured:
        picture = _picture(
            Diagram(step.position, winning=step.play, losing=step.traps[0], style="print")
        )
    words = f"<b>Key moment.</b> {escape(stakes(step))}"
    return f"<li><b>{escape(step.reason)}</b><aside>{picture}{words}</aside></li>"


def _picture(diagram: Diagram) -> str:
    return diagram._repr_mimebundle_()["text/html"]
