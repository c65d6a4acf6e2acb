"""The manual's examples run, its links lead somewhere, and its tables match the code."""

import doctest
import re
from pathlib import Path

import joblib
import pytest
from ipywidgets import Widget

from canfield_widget import Rules
from canfield_widget.drawing import diagram
from canfield_widget.engine import limits, marks
from canfield_widget.experiments import deals
from canfield_widget.lessons import reading
from canfield_widget.view import recording

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(?:python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def variants_table():
    rows = ["| Preset | Decks | Piles | Reserve | Draw | Passes | Also |", "|---" * 7 + "|"]
    for name, rules in Rules.presets().items():
        fields, defaults = rules.to_dict(), Rules().to_dict()
        cells = [
            str(fields.pop(key) or "any") for key in ("decks", "piles", "reserve", "draw", "passes")
        ]
        others = [f"`{key}={value!r}`" for key, value in fields.items() if value != defaults[key]]
        rows.append(f"| `{name}` | {' | '.join(cells)} | {', '.join(others)} |")
    return "\n".join(rows)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """A folder for examples to work in. Their runs start no workers, which take seconds to load."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    with joblib.parallel_config(backend="sequential"):
        yield
    Widget.close_all()


@pytest.mark.parametrize(
    "page", [p for p in PAGES if EXAMPLE.search(read(p))], ids=lambda p: p.name
)
@pytest.mark.usefixtures("scratch")
def test_examples_run(page):
    namespace = {"__name__": "__main__"}
    for code in EXAMPLE.findall(read(page)):
        if code.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(code, namespace, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False).failed == 0
            namespace = test.globs
        else:
            exec(compile(code, page.name, "exec"), namespace)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(file), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-").lower() for h in headings]


def test_the_table_of_variants_is_the_presets():
    assert variants_table() in read("docs/rules.md")


def test_every_option_is_listed_with_its_default():
    for field, default in Rules().to_dict().items():
        assert f"| `{field}` | `{default!r}` |" in read("docs/rules.md")


def test_the_stated_limits_are_the_real_ones():
    stated = re.findall(r"\| ([0-9,]+) \w+ \|", read("docs/files.md").partition("## Limits")[2])
    assert [int(number.replace(",", "")) for number in stated] == [
        limits.MAX_FILE_BYTES,
        limits.MAX_MOVES,
        limits.MAX_SIDE_MOVES,
        recording.MAX_REPLAY_MOVES,
        limits.MAX_COMMENT_CHARACTERS,
        limits.MAX_TAGS,
        limits.MAX_TEXT_CHARACTERS,
        limits.MAX_POSITION_CHARACTERS,
        deals.MAX_DEALS,
        deals.MAX_ITERATED_DEALS,
        deals.MAX_POSITIONS,
        diagram.MAX_CAPTION,
        marks.MAX_ITEMS,
        reading.MAX_TEXT,
        reading.MAX_LISTED_MOVES,
    ]
