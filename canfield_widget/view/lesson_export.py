"""A whole notebook as one page that needs no Python and no network."""

import os
import re
from pathlib import Path
from typing import Any

from ..drawing.markup import html_document, path_ending_in
from ..engine import CanfieldError, FileFormatError
from ..formats.extras import import_extra
from ..formats.files import PathLike, as_path, storage_errors, write_atomically
from .export import page_assets

LIVE_ONLY, SHOW_CODE = "live-only", "show-code"

_EXPORTING = "CANFIELD_EXPORTING"
_SETUP = f"""\
__import__("os").environ["{_EXPORTING}"] = "1"
__import__("importlib").import_module("canfield_widget.widgets.still").show_still()
"""
# What a page can show by itself. Scripts and other widgets would need a notebook around them.
_SHOWN = ["text/html", "text/markdown", "image/svg+xml", "image/png", "image/jpeg", "text/plain"]
_NOTEBOOK_LINK = re.compile(r"(\]\([^):#\s]+)\.ipynb(?=[#)])")
_STYLE = """
body { max-width: 920px; margin: auto; padding: 0 12px 3em; color: #1b2133; background: #fff;
  font: 16px/1.5 system-ui, sans-serif }
h2 { margin-top: 1.6em; break-after: avoid }
img { max-width: 100% }
pre { overflow-x: auto; font-size: 13px }
.input_area { padding: 1px 10px; background: #f5f5f5 }
.output_subarea { margin: 0.8em 0; overflow-x: auto }
.rendered_html table { border-collapse: collapse }
.rendered_html :is(th, td) { padding: 0.3em 0.7em; border-bottom: 1px solid #ddd }
.canfield-task { padding: 0 0 0.3em 10px; border-left: 4px solid #e0a800; break-inside: avoid }
.canfield-task summary { width: fit-content; padding: 0.3em 0; font-weight: 700; cursor: pointer }
.canfield-task .canfield:not(.cf-full) .cf-shell { --cf-most: min(480px, 95vh) }
@media print { .canfield-task details:not([open]) { display: none } }
"""


def save_lesson(notebook: PathLike, path: PathLike) -> None:
    """Run a notebook, and write it as one .html page that needs no Python and no network.

    Diagrams show, replays step, and each exercise has its answer behind "Show me". Code is left
    out, except in cells tagged `show-code`. Cells tagged `live-only` run but are left out.
    The notebook itself is not changed. It needs nbconvert, which JupyterLab brings.
    """
    source, target = as_path(notebook), path_ending_in(".html", "A lesson", path)
    if os.environ.get(_EXPORTING):
        return  # The notebook that is being run calls this on itself.
    import_extra("nbconvert")
    lesson = _read(source)
    _run(lesson, source)
    lesson.cells = [_tidied(cell) for cell in lesson.cells if LIVE_ONLY not in _tags(cell)]
    write_atomically(target, _page(lesson, source))


def _read(source: Path) -> Any:
    import nbformat

    with storage_errors("read", source):
        content = source.read_bytes()
    try:
        return nbformat.reads(content.decode("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise FileFormatError(f"{source} is not a notebook: {str(error)[:100]}") from None


def _run(lesson: Any, source: Path) -> None:
    from jupyter_client.kernelspec import NoSuchKernel
    from nbclient.exceptions import CellExecutionError, DeadKernelError
    from nbconvert.preprocessors import ExecutePreprocessor
    from nbformat.v4 import new_code_cell

    lesson.cells.insert(0, new_code_cell(_SETUP))
    started: list[int] = []
    runner = ExecutePreprocessor(
        store_widget_state=False, on_cell_start=lambda cell, cell_index: started.append(cell_index)
    )
    try:
        runner.preprocess(lesson, {"metadata": {"path": str(source.parent)}})
    except CellExecutionError as error:
        where = f"Cell {started[-1]} of" if started[-1] else "Starting the kernel of"
        raise CanfieldError(f"{where} {source} raised {error.ename}: {error.evalue}") from error
    except (NoSuchKernel, DeadKernelError) as error:
        raise CanfieldError(f"Cannot run {source}: {error}") from error
    del lesson.cells[0]


def _tags(cell: Any) -> list[str]:
    return list(cell.metadata.get("tags", ()))


def _tidied(cell: Any) -> Any:
    if cell.cell_type == "markdown":
        cell.source = _NOTEBOOK_LINK.sub(r"\1.html", cell.source)
    elif cell.cell_type == "code":
        # The code of an exercise holds its answer, and so may any cell that leads up to one.
        cell.metadata.transient = {"remove_source": SHOW_CODE not in _tags(cell)}
        # Warnings are for the author, and one of ours spells out a solution.
        cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    return cell


def _page(lesson: Any, source: Path) -> str:
    from nbconvert import HTMLExporter
    from traitlets.config import Config

    exporter = HTMLExporter(
        config=Config({"NbConvertBase": {"display_data_priority": _SHOWN}}),
        template_name="basic",
        embed_images=True,
        exclude_anchor_links=True,
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    body, _ = exporter.from_notebook_node(lesson, {"metadata": {"path": str(source.parent)}})
    prose = "\n".join(cell.source for cell in lesson.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    assets = page_assets() if "data-canfield-replay" in body else ""
    return html_document(
        heading[1] if heading else source.stem, _STYLE, f"<main>{body}</main>{assets}"
    )
