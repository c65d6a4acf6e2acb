"""How the widgets show themselves in the kernel that `save_lesson` runs."""

from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display, publish_display_data
from ipywidgets import Box, Output

from ..solver import Solution
from .base import TableWidget
from .course import Course
from .exercise import Exercise
from .exercise_page import course_fragment
from .replay import Replay


def show_still() -> None:
    """From now on, show HTML that needs no kernel in place of each widget."""
    shell: Any = get_ipython()
    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type(TableWidget, _show_widget)
    formatter.for_type(Solution, lambda solution: _show_widget(Replay(solution)))
    formatter.for_type(Box, _show_box)


def _show_box(box: Box) -> None:
    """Other widgets, such as a run's progress bar, would show only as the text of their state."""
    display(*(child for child in box.children if isinstance(child, Box | Output | TableWidget)))


def _show_widget(widget: TableWidget) -> None:
    if isinstance(widget, Exercise):
        html = course_fragment([widget])
    elif isinstance(widget, Course):
        html = course_fragment(widget.exercises, widget.title, widget._blank_document())
    elif isinstance(widget, Replay):
        html = widget._fragment()
    else:
        html = widget._picture_bundle()["text/html"]
    publish_display_data({"text/html": html})
