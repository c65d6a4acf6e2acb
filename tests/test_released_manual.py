"""A program that follows the last release's manual or notebooks keeps working."""

import doctest
import inspect
import json
import re
from functools import reduce

import nbformat
import pytest

import canfield_widget.env

from .cases import DATA
from .notebooks.running import with_few_deals
from .test_docs import EXAMPLE, ROOT, read, scratch  # noqa: F401
from .test_public_surface import surface

RELEASE = DATA / "release-0.2"
EXAMPLES = json.loads((RELEASE / "examples.json").read_text(encoding="utf-8"))
# As "solve(game, timeout=, *, stop=)", where "=" marks what may be left out.
SHOWN = (RELEASE / "names.txt").read_text(encoding="utf-8").splitlines()


def todays_examples(page):
    if not (ROOT / page).exists():
        return []
    if page.endswith(".md"):
        return EXAMPLE.findall(read(page))
    return [cell.source for cell in nbformat.read(ROOT / page, 4).cells if cell.cell_type == "code"]


def statements(code):
    """Each piece of an example, and whether it is shown to raise. What it prints may change."""
    if not code.startswith(">>>"):
        return [(with_few_deals(code), False)]
    return [
        (each.source, bool(each.exc_msg)) for each in doctest.DocTestParser().get_examples(code)
    ]


@pytest.mark.usefixtures("scratch")
@pytest.mark.parametrize("page", EXAMPLES)
def test_every_example_still_runs(page):
    today = todays_examples(page)
    if all(code in today for code in EXAMPLES[page]):
        return  # the tests of today's manual run the very same code
    namespace = {"__name__": "example"}  # which leaves out the cluster, as tests/experiments has it
    for code in EXAMPLES[page]:
        for statement, raises in statements(code):
            if raises:
                with pytest.raises(canfield_widget.CanfieldError):
                    exec(statement, namespace)
            else:
                exec(compile(statement, page, "exec"), namespace)


def test_every_name_that_it_shows_is_still_public():
    today = {re.match(r"[\w.]+", line)[0] for line, _ in surface()}
    assert [line for line in SHOWN if line.partition("(")[0] not in today] == []


def test_every_call_that_it_shows_still_fits():
    for line in SHOWN:
        if "(" in line:
            assert_fits(line)


def assert_fits(line):
    name, _, listed = line.removesuffix(")").partition("(")
    signature = inspect.signature(reduce(getattr, name.split("."), canfield_widget))
    positional, _, keywords = (part.replace(",", " ").split() for part in listed.partition("*"))
    if "self" in signature.parameters:
        positional.insert(0, "self")
    signature.bind(*(each for each in positional if not each.endswith("=")))
    names = [each.rstrip("=") for each in positional]
    bound = signature.bind(*names, **{each.rstrip("="): None for each in keywords})
    assert list(bound.arguments)[: len(names)] == names, line
