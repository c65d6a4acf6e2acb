"""The page of public names is written from the code's docstrings.

After changing those or the manual: python -m tests.test_reference
"""

import inspect
import re
from collections import defaultdict
from pathlib import Path

from .test_public_surface import surface

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
INTRODUCTION = """\
# Public names

Use only these: any other name may change. The [changelog](../CHANGELOG.md) has the upgrade steps.
Import a name from `canfield_widget`, or from `canfield_widget.env` if it begins with `env.`.
`help()` gives the arguments and the details.
"""
GUIDES = {
    name: guide
    for guide, names in {
        "coaching": "Hint Note Odds Review",
        "explanations": "Obstacle Plan Step Trap",
        "gymnasium": "env.CanfieldEnv",
        "players": "Comparison Observation Results",
        "playing": "CanfieldWidget",
        "replays": "Replay",
        "rules": "Rules",
        "solver": "Solution",
        "teaching": "Course Exercise",
    }.items()
    for name in names.split()
}


def first_sentence(text):
    paragraph = " ".join(inspect.cleandoc(text).split("\n\n")[0].split())
    return re.split(r"(?<=[^.]\.) (?=[A-Z`])", paragraph)[0].replace("|", "\\|")


def section(name, text, members):
    """A class. A member that its page already describes is only named."""
    guide = GUIDES.get(name)
    prose = (PAGE.parent / f"{guide}.md").read_text(encoding="utf-8") if guide else ""
    described = set(re.findall(r"`(?:\w+\.)?(\w+)[`(]", prose))
    named = [f"`{member}`" for member in members if member.removesuffix("()") in described]
    others = {key: value for key, value in members.items() if f"`{key}`" not in named}
    link = f" [Its page]({guide}.md) has {', '.join(named)}." if named else ""
    return f"\n## {name}\n\n{first_sentence(text)}{link}\n{table(others)}"


def table(names):
    rows = "".join(f"| `{name}` | {first_sentence(text)} |\n" for name, text in names.items())
    return rows and f"\n| Name | What it is |\n|---|---|\n{rows}"


def page():
    functions, errors, classes, members = {}, {}, {}, defaultdict(dict)
    for line, text in surface():
        name, call = re.match(r"[\w.]+", line)[0], "()" * ("(" in line)
        owner, _, member = name.rpartition(".")
        if owner in classes:
            members[owner][member + call] = text
        elif " < " in line:
            errors[name] = text
        elif member[0].isupper():
            classes[name] = text
        else:
            functions[name + call] = text
    sections = "".join(section(name, text, members[name]) for name, text in classes.items())
    return f"{INTRODUCTION}\n## Functions\n{table(functions)}{sections}\n## Errors\n{table(errors)}"


def test_the_page_lists_every_public_name_as_the_code_describes_it():
    assert PAGE.read_text(encoding="utf-8") == page()


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
