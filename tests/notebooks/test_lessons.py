"""Holds what each exercise says against every way of solving it.

`pytest tests/notebooks/test_lessons.py -s` prints the solutions.
"""

import re
import warnings
from types import SimpleNamespace

import nbformat
import pytest

from canfield_widget import Card, Exercise, solve

from .running import FOLDER

LONGEST_LISTED = 6
CARD = r"(?:10|[2-9JQKA])[♠♥♣♦]"
# The ways in which a text may say what a card did. Any other past move is refused as unchecked.
CLAIM = re.compile(
    rf"({CARD}(?:(?:,| and) the {CARD})*) "
    rf"(went home|went on the {CARD}|went into the space|dropped into the space|filled the space)"
)
PAST_MOVE = re.compile(r"\b(went|moved|dropped|filled|came|opened|linked)\b")


def written_in(path):
    """The arguments of each exercise in a lesson. Only the cells that they need are run."""
    found = []

    def record(position, prompt, goal, **options):
        found.append({"position": position, "prompt": prompt, "goal": goal, **options})

    first, *later = [c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code"]
    names = {}
    exec(first, names)
    for source in later:
        if "Exercise(" in source:
            exec(source, names | {"Exercise": record, "Course": lambda *_, **__: None})
    return found


def solutions(exercise):
    """Every line that solves the exercise, as the board judges it."""
    game = exercise.game
    for move in game.legal_moves():
        game.play(move)
        if exercise.outcome == "solved":
            yield game.copy()
        elif exercise.outcome == "trying":
            yield from solutions(exercise)
        game.undo()


def deeds(game):
    """What each card did, in the words of `CLAIM`."""
    done = set()
    for before, move, after in zip(game.positions, game.moves, game.positions[1:], strict=False):
        if move.is_draw:
            continue
        card = before.pile(move.source)[-move.count]
        if move.target == "F":
            done.add((card, "went home"))
        elif target := before.pile(move.target):
            done.add((card, "went on the", target[-1]))
        else:
            done |= {(card, "went into the space"), (card, "filled the space")}
        if move.source != "R" and len(after.reserve) < len(before.reserve):
            done |= {(before.reserve[-1], f"{v} the space") for v in ("dropped into", "filled")}
    return done


def untrue(text, game):
    """The claims in `text` that the game does not bear out."""
    done, faults = deeds(game), []
    for claim in CLAIM.finditer(text):
        deed, *parent = re.split(rf" (?={CARD})", claim[2])
        for card in re.findall(CARD, claim[1]):
            if (Card.parse(card), deed, *map(Card.parse, parent)) not in done:
                faults.append(f"{' '.join(map(str, game.moves))}: not so that {claim[0]}")
    return faults + [f"unchecked: {verb}" for verb in PAST_MOVE.findall(CLAIM.sub("", text))]


def faults_of(arguments):
    written = SimpleNamespace(**{"mistakes": {}, "explanation": "", "within": 1} | arguments)
    # Without its mistakes, so that a right answer which begins with one is listed too.
    exercise = Exercise(**arguments | {"mistakes": None})
    is_short = written.within <= LONGEST_LISTED
    games = list(solutions(exercise)) if is_short else []
    print(written.prompt, *(f"\n    {' '.join(map(str, game.moves))}" for game in games))
    faults = [fault for game in games for fault in untrue(written.explanation, game)]
    if is_short and not games:
        faults.append("no solution")
    if not is_short and PAST_MOVE.search(written.explanation):
        faults.append("too long to check, so its explanation may not tell of moves")
    for mistake, text in written.mistakes.items():
        failed = exercise.game.copy()
        failed.play(mistake)
        faults += untrue(text, failed)
        if any(game.moves[0] is failed.moves[0] for game in games):
            faults.append(f"{mistake} begins a solution")
        if "lost" in text and solve(failed, timeout=None).verdict != "unwinnable":
            faults.append(f"{mistake} does not lose")
    exercise.close()
    return faults


@pytest.mark.parametrize("name", ["02_rules", "03_double_canfield", "04_strategy"])
def test_each_text_is_true_of_every_solution(name):
    exercises = written_in(FOLDER / f"{name}.ipynb")
    assert len(exercises) >= 3
    assert {each["prompt"]: faults for each in exercises if (faults := faults_of(each))} == {}
    with warnings.catch_warnings(action="error"):
        for arguments in exercises:
            Exercise(**arguments).close()


def test_the_check_catches_false_praise_and_a_false_mistake():
    faulty = {
        "position": "foundations: 9H  reserve: 8D KC  T1: AH  T2: 9S  T3: 4C  T4: 6C  rest: stock",
        "prompt": "Empty the reserve in two moves.",
        "goal": "empty-reserve",
        "within": 2,
        "mistakes": {"9S>F": "The card under the king needed it."},
        "explanation": "The K♣ went on the A♥, and the 8♦ went on the 9♠.",
    }
    assert faults_of(faulty) == [
        "R>T1 T2>F: not so that 8♦ went on the 9♠",
        "T2>F T2>T1:1: not so that 8♦ went on the 9♠",
        "9S>F begins a solution",
    ]
