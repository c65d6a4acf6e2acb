"""A kernel with exactly Colab's packages, which like Colab drops sends from background threads.

Colab itself cannot be run here, so JupyterLab stands in for its page.
"""

import json
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.browser.lab import Notebook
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
def notebook(browser, server, python):
    install_kernel(python, server.home / "data")
    nbformat.write(notebook_of("", ""), server.root / "colab.ipynb")
    notebook = Notebook(browser, server, "colab.ipynb")
    notebook.run(DROP_BACKGROUND_SENDS)
    assert notebook.value("__import__('ipywidgets').__version__") == "7.7.1"
    yield notebook
    notebook.close()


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
    assert notebook.errors == []
