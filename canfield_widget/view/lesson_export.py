"""A whole notebook as one page that needs no Python and no network."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..drawing.markup import path_ending_in
from ..engine import CanfieldError, FileFormatError
from ..formats.extras import import_extra
from ..formats.files import PathLike, as_path, storage_errors, write_atomically
from .lesson_page import contents_page, lesson_page, title_of, typeset

LIVE_ONLY, SHOW_CODE = "live-only", "show-code"

_EXPORTING = "CANFIELD_EXPORTING"
_SETUP = f"""\
__import__("os").environ["{_EXPORTING}"] = "1"
__import__("importlib").import_module("canfield_widget.widgets.still").show_still()
"""
_WIDGET_VIEW, _WIDGET_STATE = (
    f"application/vnd.jupyter.widget-{part}+json" for part in ("view", "state")
)


def save_lesson(notebook: PathLike | Iterable[PathLike], path: PathLike) -> None:
    """Run a notebook, and write it as one .html page that needs no Python and no network.

    Diagrams show, replays step, and exercises and courses can be played. Code is left out, except
    in cells tagged `show-code`. Cells tagged `live-only` run but are left out. The notebook itself
    is not changed. It needs the [lab] extra.

    Args:
        notebook: A notebook's path, or a list of them to save as a small site.
        path: The page to write. For a list it is a folder, whose index.html has the contents.
    """
    is_site = isinstance(notebook, Iterable) and not isinstance(notebook, str | bytes)
    if is_site:
        targets = _site(notebook, as_path(path))  # type: ignore[arg-type]
    else:
        targets = {as_path(notebook): as_path(path_ending_in(".html", "A lesson", path))}  # type: ignore[arg-type]
    if os.environ.get(_EXPORTING):
        return  # The notebook that is being run calls this on itself.
    for library in ("nbconvert", "latex2mathml"):
        import_extra(library)
    with warnings.catch_warnings(action="ignore"):  # of old notebooks, about nothing on the page
        lessons = {source: _read(source) for source in targets}
        for source, lesson in lessons.items():
            _run(lesson, source)
            _tidy(lesson)
        bodies = {source: typeset(lesson, source) for source, lesson in lessons.items()}
    titles = {targets[source].name: title_of(body, source) for source, body in bodies.items()}
    pages = {
        targets[source]: lesson_page(body, source, targets, titles if is_site else {})
        for source, body in bodies.items()
    }
    if is_site:
        pages[as_path(path) / "index.html"] = contents_page(titles)
        with storage_errors("make", as_path(path)):
            as_path(path).mkdir(parents=True, exist_ok=True)
    for target, page in pages.items():
        write_atomically(target, page)


def _site(notebooks: Iterable[PathLike], folder: Path) -> dict[Path, Path]:
    """Each notebook, with the page that it becomes."""
    sources = list(map(as_path, notebooks))
    if not sources or folder.suffix.lower() in (".html", ".ipynb"):
        raise CanfieldError(
            "A site takes a list of one or more notebooks, and a folder to save in."
        )
    taken = {"index"}
    for source in sources:
        if source.stem.lower() in taken:
            raise CanfieldError(f"Rename {source}: the site has another {source.stem}.html.")
        taken.add(source.stem.lower())
    return {source: folder / f"{source.stem}.html" for source in sources}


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
        on_cell_start=lambda cell, cell_index: started.append(cell_index),
        extra_arguments=["--log-level=ERROR"],
    )
    try:
        runner.preprocess(lesson, {"metadata": {"path": str(source.parent)}})
    except CellExecutionError as error:
        where = f"Cell {started[-1]} of" if started[-1] else "Starting the kernel of"
        raise CanfieldError(f"{where} {source} raised {error.ename}: {error.evalue}") from error
    except (NoSuchKernel, DeadKernelError) as error:
        raise CanfieldError(f"Cannot run {source}: {error}") from error
    del lesson.cells[0]


def _tidy(lesson: Any) -> None:
    """Leave only what is for the student."""
    widgets = lesson.metadata.pop("widgets", {}).get(_WIDGET_STATE, {}).get("state", {})
    lesson.cells = [cell for cell in lesson.cells if LIVE_ONLY not in cell.metadata.get("tags", ())]
    for cell in lesson.cells:
        if cell.cell_type == "code":
            # The code of an exercise holds its answer, and so may any cell that leads up to one.
            is_wanted = SHOW_CODE in cell.metadata.get("tags", ())
            cell.metadata.transient = {"remove_source": not is_wanted}
            cell.outputs = list(_still_outputs(cell.outputs, widgets))


def _still_outputs(outputs: Iterable[Any], widgets: Mapping[str, Any]) -> Iterator[Any]:
    """Of other people's widgets, only what an `Output` holds can be shown without a kernel."""
    from nbformat import from_dict

    for output in map(from_dict, outputs):
        data = output.get("data", {})
        if _WIDGET_VIEW in data:
            state = widgets.get(data[_WIDGET_VIEW]["model_id"], {}).get("state", {})
            yield from _still_outputs(state.get("outputs", ()), widgets)
        # Warnings are for the author, and one of ours spells out a solution.
        elif output.get("name") != "stderr":
            if "text/latex" in data:
                data.setdefault("text/markdown", data["text/latex"])
            yield output
