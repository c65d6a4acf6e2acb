import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL, Notebook
from tests.notebooks.running import FOLDER, count_pictures

pytestmark = pytest.mark.browser


def test_a_lesson_opens_untrusted_on_its_pictures(browser, server):
    path = shutil.copy(FOLDER / "02_rules.ipynb", server.root)
    stored = count_pictures(nbformat.read(path, 4))
    assert stored > 10
    lab = Notebook(browser, server, "02_rules.ipynb")
    try:
        images = lab.page.locator(".jp-OutputArea img")
        expect(images).to_have_count(stored)
        assert not lab.page.evaluate(f"[...{PANEL}.model.cells].some(c => c.outputs?.trusted)")
        # This rejects for an image that the browser cannot draw.
        images.evaluate_all("images => Promise.all(images.map(image => image.decode()))")
        assert "model not found" not in lab.page.locator(".jp-Notebook").inner_text()
    finally:
        lab.close()
