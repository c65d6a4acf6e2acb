"""The page of public names is written from the code's docstrings.

After changing either: python -m tests.test_reference
"""

import inspect
import re
from pathlib import Path

from .test_public_surface import surface

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
INTRODUCTION = """\
# Public names

Use only these: any other name may change. The [changelog](../CHANGELOG.md) has the upgrade steps.
Import a name from `canfield_widget`, or from `canfield_widget.env` if it begins with `env.`.
`help()` gives the arguments and the details.
"""
TABLE = "\n| Name | What it is |\n|---|---|\n"


def first_sentence(text):
    paragraph = " ".join(inspect.cleandoc(text).split("\n\n")[0].split())
    return re.split(r"(?<=[^.]\.) (?=[A-Z`])", paragraph)[0].replace("|", "\\|")


def page():
    functions, errors, classes = [], [], {}
    for line, text in surface():
        name = re.match(r"[\w.]+", line)[0]
        owner, _, member = name.rpartition(".")
        row = f"| `{member if owner in classes else name}{'()' * ('(' in line)}` |"
        row += f" {first_sentence(text)} |\n"
        if owner in classes:
            classes[owner].append(row)
        elif " < " in line:
            errors.append(row)
        elif member[0].isupper():
            classes[name] = [f"\n## {name}\n\n{first_sentence(text)}\n{TABLE}"]
        else:
            functions.append(row)
    sections = [row for rows in classes.values() for row in rows]
    return "".join(
        [
            INTRODUCTION,
            "\n## Functions\n",
            TABLE,
            *functions,
            *sections,
            "\n## Errors\n",
            TABLE,
            *errors,
        ]
    )


def test_the_page_lists_every_public_name_as_the_code_describes_it():
    assert PAGE.read_text(encoding="utf-8") == page()


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
