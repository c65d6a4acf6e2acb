import json
import re
from pathlib import Path

import nbformat
import pytest
from nbconvert import HTMLExporter

from tests.drawing.pictures import Html

from .running import FOLDER, WIDGET_VIEW, count_pictures, execute, outputs, with_few_deals

each_notebook = pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem
)
TRY_EXERCISES = Path(__file__).with_name("exercises.py").read_text()


@each_notebook
def test_it_runs_and_each_exercise_can_be_solved_and_failed(path, tmp_path):
    notebook = nbformat.read(path, 4)
    written = sum(cell.source.count("Exercise(") for cell in notebook.cells)
    written += sum(int(n) for c in notebook.cells for n in re.findall(r"puzzles\((\d+)", c.source))
    stored = count_pictures(notebook)
    for cell in notebook.cells:
        cell.source = with_few_deals(cell.source)
    notebook.cells.append(nbformat.v4.new_code_cell(TRY_EXERCISES))
    execute(notebook, tmp_path)

    trials = json.loads("".join(output.text for output in notebook.cells.pop().outputs))
    assert len(trials) == written
    assert [trial for trial in trials if not all(trial.values())] == []

    # Exported, each widget leaves its picture, and nothing that would need a widget manager.
    pictures = count_pictures(notebook)
    page, _ = HTMLExporter().from_notebook_node(notebook)
    images = [tag["src"] for name, tag in Html(page).tags if name == "img"]
    assert sum(source.startswith("data:image/svg+xml") for source in images) == pictures > 0
    assert f'<script type="{WIDGET_VIEW}"' not in page
    assert "deal/s" not in page
    assert stored in (0, pictures), "the stored pictures are out of date: see running.py"


@each_notebook
def test_it_does_not_open_on_model_not_found(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert not any(WIDGET_VIEW in output.get("data", {}) for output in outputs(notebook))
    assert not any(output.output_type == "error" for output in outputs(notebook))


@each_notebook
def test_its_links_lead_somewhere(path):
    text = "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [link for link in links if not (FOLDER / link).exists()] == []
