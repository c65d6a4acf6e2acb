"""What a saved notebook shows in place of its widgets, once the kernel that made them has gone.

JupyterLab then prints "model not found", and ignores the picture in a widget's own output. So a
cell that has shown widgets ends with one more output, which holds spare pictures. Its style hides
it unless that error stands above it, and then hides the error.
"""

from IPython.core.getipython import get_ipython
from IPython.display import publish_display_data

# Marks that output, for tools that have no use for it.
SPARE = "canfield_spare"

_MOST_PICTURES = 30
_ADVICE = "This is only a picture. To make it work, run this cell and those above it."
_ERROR = ".jp-OutputArea-child:has(> .jp-OutputArea-output.jupyter-widgets)"
_STYLE = (
    ".cf-spare{display:none}"
    f".jp-OutputArea-child:has(.cf-spare):not({_ERROR} ~ *){{display:none}}"
    f"{_ERROR}:has(~ * .cf-spare){{display:none}}"
    f"{_ERROR} ~ * .cf-spare{{display:block}}"
)

_pictures: list[str] = []  # of the widgets that the running cell has shown


def keep_spare(html: str) -> None:
    """Add this picture to those that the running cell will end with."""
    if shell := get_ipython():
        _pictures[:] = [*_pictures, html][-_MOST_PICTURES:]
        if _publish not in shell.events.callbacks["post_run_cell"]:
            shell.events.register("pre_run_cell", _forget)
            shell.events.register("post_run_cell", _publish)


def _forget(_cell: object = None) -> None:
    _pictures.clear()


def _publish(_result: object = None) -> None:
    if not _pictures:
        return
    # Each error uncovers one picture, from the last, since the cell may have cleared the others.
    uncovering = ",".join(
        f"{f'{_ERROR} ~ ' * count}* .cf-spare>div:nth-last-child({count})"
        for count in range(1, len(_pictures) + 1)
    )
    # An untrusted notebook drops the style sheet and shows each widget's own picture, so only the
    # advice is wanted there.
    pictures = "".join(f'<div style="display:none">{html}</div>' for html in _pictures)
    spare = (
        f"<style>{_STYLE}{uncovering}{{display:block!important}}</style>"
        f'<div class="cf-spare"><p><b>{_ADVICE}</b></p>{pictures}</div>'
    )
    _forget()
    publish_display_data({"text/html": spare}, {SPARE: True})
