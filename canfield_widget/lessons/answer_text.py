"""An exercise's answer and mistakes in words, for a page on which no board can judge a move."""

from ..advice.plan.wording import name_among, name_play
from ..engine import Move, Position
from ..engine.plays import find_plays, split_into_plays
from ..engine.wording.phrases import capitalised, sentence
from .assignment import Assignment

# A longer answer is left to its replay.
_MOST_PLAYS_IN_WORDS = 8


def answer_paragraphs(assignment: Assignment, answer: tuple[Move, ...]) -> list[str]:
    """The answer, its explanation and each mistake. A text that names its play is left to do so."""
    start, explanation = assignment.start, assignment.explanation
    words = _answer(start, answer)
    paragraphs = ["" if explanation.startswith(words.removesuffix(".")) else words, explanation]
    paragraphs += [_mistake(start, *each) for each in assignment.goal.mistakes.items()]
    return list(filter(None, paragraphs))


def _answer(position: Position, moves: tuple[Move, ...]) -> str:
    plays, sentences = split_into_plays(position, moves), []
    for play in plays if len(plays) <= _MOST_PLAYS_IN_WORDS else ():
        sentences.append(sentence(name_among(position, play, find_plays(position))))
        position = position.after(play)
    return " ".join(sentences)


def _mistake(start: Position, moves: tuple[Move, ...], text: str) -> str:
    (play,) = split_into_plays(start, moves)
    if text.startswith(capitalised(name_play(start, play, "doing"))):
        return f"A mistake to avoid. {text}"
    return f"A mistake to avoid: {name_among(start, play, find_plays(start), 'doing')}. {text}"
