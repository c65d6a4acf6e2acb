"""Running notebooks. To renew a lesson's stored pictures:

python -m tests.notebooks.running notebooks/02_rules.ipynb
"""

import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from canfield_widget.widgets.reopening import SPARE
from tests.browser.harness import isolated_environment

FOLDER = Path(__file__).parents[2] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def execute(notebook, folder):
    """Run every cell in a fresh kernel that works in `folder`."""
    client = NotebookClient(
        notebook,
        timeout=600,
        record_timing=False,
        store_widget_state=False,
        resources={"metadata": {"path": str(folder)}},
    )
    client.execute(env=isolated_environment(folder))
    # A spare picture shows only under a widget that has lost its model.
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [out for out in cell.outputs if SPARE not in out.get("metadata", {})]
    return notebook


def with_few_deals(code):
    """The same lines over fewer deals, and with no wait for each worker to load the solver."""
    code = code.replace("range(1, 501)", "range(1, 13)").replace("else 1000 ", "else 10 ")
    return code.replace("deals[:16])", "deals[:1], n_jobs=1)").replace("[:30])", "[:30], n_jobs=1)")


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def count_pictures(notebook):
    return sum(out.get("data", {}).get("text/html", "").count("<img") for out in outputs(notebook))


def store_pictures(path):
    """Keep each widget's picture and drop its model, which would be "not found" on opening."""
    with tempfile.TemporaryDirectory() as folder:
        notebook = execute(nbformat.read(path, 4), Path(folder))
    for output in outputs(notebook):
        output.get("data", {}).pop(WIDGET_VIEW, None)
        output.get("metadata", {}).pop(WIDGET_VIEW, None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        store_pictures(name)
