"""The site that lite/build.py makes, served as plain files to a browser with no network."""

import pytest

from tests.browser.driver import Board
from tests.browser.harness import PATIENCE, free_port, serving, wait_until
from tests.browser.lab import IS_READY, PANEL, Notebook

from .scenes import SCENES


class LiteNotebook(Notebook):
    def __init__(self, context, url):
        self.comms, self.errors = "disabled", []
        self.page = context.new_page()
        self.page.on("pageerror", self._note_error)
        self.page.goto(url)
        self.page.wait_for_function(IS_READY)
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def complaints(self):
        """Tracebacks and warnings."""
        return self.page.locator("[data-mime-type$='stderr']").all_inner_texts()


@pytest.fixture(scope="module")
def lesson(browser, prepared, tmp_path_factory):
    """A lesson, run from the top as a student would. Python is slow to start, so all share it."""
    port = free_port()
    url = f"http://127.0.0.1:{port}/site/lab/index.html"  # a site need not be at a server's root
    command = ["http.server", str(port), "--bind", "127.0.0.1", "--directory", str(prepared)]
    with serving(command, url, tmp_path_factory.mktemp("lite")):
        context = browser.new_context(viewport={"width": 1200, "height": 950})
        context.set_default_timeout(3 * PATIENCE * 1000)
        lesson = LiteNotebook(context, f"{url}?path=02_rules.ipynb")
        lesson.run_all()
        yield lesson
        context.close()


@pytest.fixture(scope="module")
def notebook(lesson):
    """The same notebook, cut down to one empty cell."""
    lesson.page.evaluate(
        f"""() => {{
            const cells = {PANEL}.model.sharedModel;
            cells.insertCells(0, [{{cell_type: "code"}}]);
            cells.deleteCellRange(1, cells.cells.length);
        }}"""
    )
    return lesson


def test_a_lesson_runs_from_the_top(lesson):
    first = f"""() => {{
        const notebook = {PANEL}.content;
        const isExercise = cell => cell.model.sharedModel.source.includes("Exercise(");
        return notebook.scrollToItem(notebook.widgets.findIndex(isExercise));
    }}"""
    lesson.page.evaluate(first)
    exercise = Board(lesson.page.locator(".canfield:has(.cf-prompt):visible").first)
    dealt = exercise.cards()
    exercise.click("Show me")
    wait_until(lambda: exercise.cards() != dealt, "the answer to be played")
    assert (lesson.errors, lesson.complaints()) == ([], [])


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
def test_scene(notebook, scene):
    scene(notebook)
    assert (notebook.errors, notebook.complaints()) == ([], [])
