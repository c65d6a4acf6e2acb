"""An exercise as HTML that needs no Python: its prompt and position, and the answer folded away."""

from ..advice.plan.wording import name_play
from ..drawing.markup import escape
from ..engine import CanfieldError, Move, Position
from ..engine.plays import split_into_plays
from ..engine.wording.phrases import counted
from ..engine.wording.refusals import sentence
from ..lessons.assignment import Assignment
from ..solver import run_to_end
from .export import replay_fragment
from .recording import Recording

# A longer answer is left to its replay.
_MOST_PLAYS_IN_WORDS = 8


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
    paragraphs = [_in_words(assignment.start, answer), assignment.explanation]
    paragraphs += [
        f"A mistake to avoid: {_in_words(assignment.start, moves)} {text}"
        for moves, text in assignment.goal.mistakes.items()
    ]
    game = assignment.new_game()
    game.play(answer)
    reveal = bool(assignment.revealed_in(game))
    replay = replay_fragment(Recording(game), reveal=reveal, four_colour=four_colour)
    return "".join(f"<p>{escape(words)}</p>" for words in paragraphs if words) + replay


def _in_words(position: Position, moves: tuple[Move, ...]) -> str:
    plays, sentences = split_into_plays(position, moves), []
    for play in plays if len(plays) <= _MOST_PLAYS_IN_WORDS else ():
        sentences.append(sentence(name_play(position, play)))
        position = position.after(play)
    return " ".join(sentences)
