"""Fixtures for a folder's conftest.py to import.

They last for that folder only: while Playwright is open, its event loop gets in the way of other
tests that run one.
"""

import os

import pytest

from .harness import NoBrowserError, chromium, jupyter_server
from .lab import Notebook

# Tests read the DOM and the layout, and never a pixel. With no memory for tiles Chromium leaves
# them blank, which saves a fifth of its time. To take a screenshot, use `chromium()`.
NO_PIXELS = "--force-gpu-mem-available-mb=1"


@pytest.fixture(scope="package")
def browser():
    try:
        with chromium(NO_PIXELS) as running:
            yield running
    except NoBrowserError as reason:
        if os.environ.get("CANFIELD_REQUIRE_BROWSER") == "1":
            pytest.fail(str(reason), pytrace=False)
        pytest.skip(str(reason))


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with jupyter_server(tmp_path_factory.mktemp("jupyter")) as running:
        yield running


@pytest.fixture(scope="package")
def shared_notebooks(browser, server):
    """One notebook for each comm mode, opened when it is first wanted."""
    opened = {}

    def get(comms):
        if comms not in opened:
            opened[comms] = Notebook(browser, server, comms=comms, has_touch=True)
            opened[comms].reset()
        return opened[comms]

    yield get
    for notebook in opened.values():
        notebook.close()


def _cleared(notebook):
    notebook.page.emulate_media(reduced_motion="no-preference")
    notebook.errors.clear()
    yield notebook
    # A board that is left to tick or to celebrate would slow the tests in other pages.
    notebook.reset()
    assert not notebook.errors


@pytest.fixture
def lab(shared_notebooks):
    """The shared notebook, emptied, with the package's usual names imported."""
    yield from _cleared(shared_notebooks("disabled"))


@pytest.fixture
def threaded_lab(shared_notebooks):
    """The same where widget messages are handled on another thread, even while a cell runs."""
    yield from _cleared(shared_notebooks("perCommTarget"))


@pytest.fixture(params=["disabled", "perCommTarget"])
def either_lab(request, shared_notebooks):
    """Each of JupyterLab's comm modes in turn."""
    yield from _cleared(shared_notebooks(request.param))
