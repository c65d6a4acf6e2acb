"""An exercise as HTML that needs no Python: its prompt and position, and the answer folded away."""

from ..drawing.markup import escape
from ..engine import CanfieldError
from ..engine.wording.phrases import counted
from ..lessons.answer_text import answer_paragraphs
from ..lessons.assignment import Assignment
from ..solver import run_to_end
from .export import replay_fragment
from .recording import Recording


def exercise_fragment(assignment: Assignment, four_colour: bool) -> str:
    """For a page that has `page_assets`."""
    within = assignment.goal.within or 1
    limit = f" <small>({counted(within, 'move')} allowed)</small>" if within > 1 else ""
    picture = assignment.diagram("", four_colour)._repr_mimebundle_()["text/html"]
    return (
        f'<section class="canfield-task"><p><b>Exercise.</b> {escape(assignment.prompt)}{limit}</p>'
        f"{picture}<details><summary>Show me</summary>{_answer(assignment, four_colour)}</details>"
        "</section>"
    )


def _answer(assignment: Assignment, four_colour: bool) -> str:
    try:
        answer = run_to_end(assignment.finding_answer())
    except CanfieldError as failure:
        return f"<p>{escape(str(failure))}</p>"
    game = assignment.new_game()
    game.play(answer)
    reveal = bool(assignment.revealed_in(game))
    replay = replay_fragment(Recording(game), reveal=reveal, four_colour=four_colour)
    return (
        "".join(f"<p>{escape(words)}</p>" for words in answer_paragraphs(assignment, answer))
        + replay
    )
