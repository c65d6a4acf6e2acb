import nbformat
import pytest
from playwright.sync_api import expect

from .driver import Board
from .harness import jupyter_server
from .lab import Notebook

pytestmark = pytest.mark.browser

CELLS = [
    "from canfield_widget import *\nCanfieldWidget(deal=1)",
    "Exercise(Game(1), 'Play the queen.', 'QC')",
    "Replay(Game(1), 'D D')",
    "Solution('unknown', Game(1).start, (), 0, 0.0)",
    "shown = display(CanfieldWidget(deal=2), display_id=True)\n"
    "print('Some words.')\n"
    "shown.update(CanfieldWidget(deal=3))",
]


def test_a_notebook_opens_on_its_pictures_after_the_server_restarts(browser, tmp_path):
    def visible(selector):
        return lab.page.locator(f".jp-OutputArea {selector} >> visible=true")

    # The window is tall enough for every cell, since JupyterLab draws only those in view.
    window = {"viewport": {"width": 900, "height": 3600}}
    with jupyter_server(tmp_path) as server:
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        cells = list(map(nbformat.v4.new_code_cell, CELLS))
        lesson = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(lesson, server.root / "lesson.ipynb")
        lab = Notebook(browser, server, "lesson.ipynb", **window)
        lab.run_all()
        expect(visible(".canfield")).to_have_count(len(CELLS))
        expect(visible(".cf-spare")).to_have_count(0)
        lab.command("docmanager:save")
        lab.close()

    with jupyter_server(tmp_path) as server:
        lab = Notebook(browser, server, "lesson.ipynb", **window)
        try:
            expect(visible("img")).to_have_count(len(CELLS))
            page = lab.page.locator(".jp-Notebook")
            text = page.inner_text()
            assert text.count("run this cell") == len(CELLS)
            assert "Exercise: Play the queen." in text
            assert "model not found" not in text

            lab.run_all()
            Board(page.locator(".canfield").first).play("R>T4")
            expect(visible(".cf-spare")).to_have_count(0)
        finally:
            lab.close()
