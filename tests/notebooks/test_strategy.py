"""The strategy lesson says what its games show."""

import re

import joblib
import nbformat

from .running import FOLDER

CELLS = nbformat.read(FOLDER / "04_strategy.ipynb", 4).cells
*_, PLAYER, MEASURING = (cell for cell in CELLS if cell.cell_type == "code")
PRINTED = "".join(output.text for output in MEASURING.outputs).splitlines()


def test_each_habit_quotes_what_the_lesson_prints():
    prose = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")
    quoted = re.findall(r"^\*\*Measured:\*\* `(\w+)`(: .*?\), [a-z ]+)\.", prose, re.MULTILINE)
    plain, *habits = PRINTED
    assert sorted(map("".join, quoted)) == sorted(habits)
    assert len(habits) == len(re.findall(r"^## \d", prose, re.MULTILINE))
    assert plain.removeprefix("no_habit: ") in prose


def test_the_games_still_end_as_printed(capsys):
    """Only the first habit, since all of them would take most of a minute."""
    definitions, _, _ = MEASURING.source.partition("habits = ")
    first = 'report("earn_a_place", run(earn_a_place), plain)'
    with joblib.parallel_config(backend="sequential"):
        exec("\n".join([PLAYER.source, definitions, first]), {})
    assert capsys.readouterr().out.splitlines() == PRINTED[:2]
