import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from canfield_widget import CanfieldError, save_lesson

from .driver import Board

pytestmark = pytest.mark.browser

PROMPT = "Empty <b>the</b> reserve </script> for $1 or $2."
CELLS = [
    new_markdown_cell(
        "# A lesson\nSee [the next](next.ipynb), [no more](gone.ipynb), [it](#The-end)."
    ),
    new_markdown_cell("Run every cell.", metadata={"tags": ["live-only"]}),
    new_code_cell(
        "from canfield_widget import *\nfrom ipywidgets import VBox\nkept = 'KC>AH 8D>9S'"
    ),
    new_code_cell("Game(1).diagram(caption='A <i>deal</i>')", metadata={"tags": ["show-code"]}),
    new_code_cell(
        f"""start = "foundations: 9H  R: 8D KC  T1: AH  T2: TD 9S  T3: JD  T4: QS  rest: stock"
VBox([Exercise(start, {PROMPT!r}, "empty-reserve", within=2, answer=kept,
               explanation="<i>Because.</i>", mistakes={{"9S>F": "Too soon."}})])"""
    ),
    new_code_cell("ending = 'base: 9  reserve: 7S  rest: home'\nsolve(Position.parse(ending))"),
    new_code_cell("CanfieldWidget(deal=2)"),
    new_code_cell("results = simulate(players.greedy, [1], n_jobs=1)"),
    new_code_cell("from ipywidgets import interact\ninteract(lambda n=3: print('Got', n));"),
    new_markdown_cell(
        "## The end\nIf $a<b$ then $$\\begin{aligned}p&=\\frac{1}{2}\\end{aligned}$$"
    ),
    new_code_cell("save_lesson('lesson.ipynb', 'again.html')"),
]


def write(folder, cells):
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "lesson.ipynb")
    return folder / "lesson.ipynb"


def test_a_lesson_works_from_a_file_with_no_network(browser, tmp_path, capfd):
    notebook, saved = write(tmp_path, CELLS), tmp_path / "lesson.html"
    before = notebook.read_bytes()
    following = tmp_path / "next.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[new_markdown_cell("# More")]), following)
    save_lesson([notebook, following], tmp_path)
    assert capfd.readouterr() == ("", "")
    assert notebook.read_bytes() == before
    assert not (tmp_path / "again.html").exists()
    assert "FloatProgress" not in saved.read_text(encoding="utf-8")
    assert "8D>9S" not in saved.read_text(encoding="utf-8").replace("&gt;", ">")

    with browser.new_context(offline=True, viewport={"width": 1366, "height": 657}) as context:
        page, trouble = context.new_page(), []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda asked: asked.is_navigation_request() or trouble.append(asked.url))
        page.goto((tmp_path / "index.html").as_uri())
        assert page.get_by_role("link").all_inner_texts() == ["A lesson", "More"]
        page.get_by_role("link").first.click()
        assert page.title() == "A lesson"
        links = page.get_by_role("link").evaluate_all("all => all.map(a => a.getAttribute('href'))")
        assert links == ["index.html", "next.html", "#The-end", "index.html", "next.html"]
        expect(page.locator("#The-end")).to_have_text("The end")
        assert page.locator("math").first.text_content() == "a<b"
        expect(page.locator("math mtable mfrac")).to_be_visible()
        expect(page.locator(".canfield")).to_have_count(2)
        text = page.locator("main").inner_text()
        assert all(words in text for words in (PROMPT, "A <i>deal</i>", "Game(1).diagram", "Got 3"))
        assert not [w for w in ("Because", "Too soon", "Run every", "mistake") if w in text]
        pictures = "[...document.querySelectorAll('img[alt^=Canfield]')].map(i => i.naturalWidth)"
        assert [width > 0 for width in page.evaluate(pictures)] == [True] * 2

        exercise = Board(page.locator(".canfield").first)
        exercise.play("R>T1 R>T2")
        expect(exercise.root).to_contain_text("<i>Because.</i>")
        solution = Board(page.locator(".canfield").last)
        solution.root.focus()
        solution.press("End")
        assert not any(solution.cards()[f"T{number}"] for number in (1, 2, 3, 4))
        assert not trouble


def test_what_cannot_be_saved_says_why(tmp_path):
    notebook, saved = write(tmp_path, [new_markdown_cell("Hi"), new_code_cell("1 / 0")]), "x.html"
    with pytest.raises(CanfieldError, match=r"Cell 2 of .* raised ZeroDivisionError"):
        save_lesson(notebook, tmp_path / saved)
    with pytest.raises(CanfieldError, match=r"must end in \.html"):
        save_lesson(notebook, notebook)
    with pytest.raises(CanfieldError, match="Cannot read"):
        save_lesson(tmp_path / "missing.ipynb", tmp_path / saved)
    for content in ("", "[]", "{}", '{"nbformat": 4}'):
        notebook.write_text(content)
        with pytest.raises(CanfieldError, match="is not a notebook"):
            save_lesson(notebook, tmp_path / saved)
    assert not (tmp_path / saved).exists()
