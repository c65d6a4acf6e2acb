"""A kernel with exactly Colab's packages, which like Colab drops sends from background threads.

Colab itself cannot be run here, so the classic Notebook, which it ships too, stands in for its
page. JupyterLab cannot show the widgets of ipywidgets 7.
"""

import json
import secrets
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.browser.driver import Board
from tests.browser.harness import PATIENCE, ROOT_FLAGS, free_port, serving
from tests.notebooks.running import count_pictures

from .scenes import ENDGAME, IMPORTS, SCENES

VERSIONS = Path(__file__).with_name("colab-versions.txt")
KERNEL = {"name": "colab", "display_name": "Colab's versions", "language": "python"}
DROP_BACKGROUND_SENDS = """
import threading
from ipykernel.comm import Comm

def send(comm, *arguments, deliver=Comm.send, **options):
    if threading.current_thread() is threading.main_thread():
        deliver(comm, *arguments, **options)

Comm.send = send
"""
IS_READY = """() => window.Jupyter?.notebook?.kernel?.is_connected()
    && Jupyter.notebook.kernel.info_reply.status && Jupyter.notebook.kernel.widget_manager"""
RUN_CELL = """code => {
    document.querySelector(".canfield")?.classList.add("stale");
    const cell = Jupyter.notebook.get_cell(0);
    cell.set_text(code);
    cell.execute();
}"""


class ClassicNotebook:
    def __init__(self, page):
        self.page = page
        page.wait_for_function(IS_READY)

    def show(self, code):
        self.page.evaluate(RUN_CELL, DROP_BACKGROUND_SENDS + code)
        return Board(self.page.locator(".canfield:not(.stale)").first)


def install_kernel(python, folder):
    command = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (folder / "kernels" / "colab").mkdir(parents=True, exist_ok=True)
    (folder / "kernels" / "colab" / "kernel.json").write_text(
        json.dumps(KERNEL | {"argv": command})
    )


def notebook_of(*sources):
    cells = list(map(nbformat.v4.new_code_cell, sources))
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


@pytest.fixture(scope="module")
def python(prepared):
    return prepared / "colab" / "bin" / "python"


@pytest.fixture(scope="module")
def notebook(browser, python, tmp_path_factory):
    home, port, token = tmp_path_factory.mktemp("colab"), free_port(), secrets.token_hex(16)
    install_kernel(python, home / "data")
    nbformat.write(notebook_of(""), home / "colab.ipynb")
    command = ["notebook", "--no-browser", "--ip=127.0.0.1", f"--port={port}", *ROOT_FLAGS]
    command += ["--port-retries=0", f"--NotebookApp.token={token}"]
    url = f"http://127.0.0.1:{port}/notebooks/colab.ipynb?token={token}"
    with serving(command, f"http://127.0.0.1:{port}/api", home, python):
        page = browser.new_page(viewport={"width": 1200, "height": 950})
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(url)
        yield ClassicNotebook(page)
        page.close()


def test_installing_upgraded_nothing(python):
    pinned = dict(line.split("==") for line in VERSIONS.read_text().splitlines() if "==" in line)
    script = "import sys, importlib.metadata as m; print(*map(m.version, sys.argv[1:]))"
    found = subprocess.check_output([python, "-c", script, *pinned, "canfield-widget"], text=True)
    assert found.split()[:-1] == list(pinned.values())


def test_the_solver_compiles_and_each_widget_leaves_a_picture(python, tmp_path, monkeypatch):
    install_kernel(python, tmp_path)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    shown = [
        "CanfieldWidget(deal=1)",
        "Replay(Game(1), 'D D')",
        f"Exercise({ENDGAME}, 'Win.', 'win')",
        "solve(Game(1), timeout=None)",
        "Game(1)",
    ]
    checks = (
        "import gymnasium, numba, canfield_widget.env\n"
        "gymnasium.make('Canfield-v0').reset(seed=1)\n"
        "assert simulate(players.greedy, [1, 2]).deals('won') == [2]"
    )
    strict = "import warnings; warnings.simplefilter('error', RuntimeWarning)\n"
    cells = notebook_of(strict + IMPORTS, *shown, checks)
    client = NotebookClient(cells, timeout=600, resources={"metadata": {"path": str(tmp_path)}})
    for cell in client.execute().cells[1:-1]:
        assert count_pictures(nbformat.v4.new_notebook(cells=[cell])) >= 1, cell.source


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
def test_scene(notebook, scene):
    scene(notebook)
    assert notebook.page.locator(".output_error, .output_stderr").all_inner_texts() == []
