"""What a saved notebook shows in place of a widget, once the kernel that made it has gone.

JupyterLab then prints "model not found", and ignores the picture in the widget's own output. So
a second output holds a spare picture. Its style hides it unless the output above is that error,
and then hides the error.
"""

from typing import Any

from IPython.display import publish_display_data

_ADVICE = "This is only a picture. To make it work, run this cell and those above it."
_ERROR = ".jp-OutputArea-child:has(> .jp-OutputArea-output.jupyter-widgets)"
_STYLE = (
    ".cf-spare{display:none}"
    f".jp-OutputArea-child:has(.cf-spare):not({_ERROR} + *){{display:none}}"
    f"{_ERROR}:has(+ * .cf-spare){{display:none}}"
    f"{_ERROR} + * :is(.cf-spare,.cf-spare>div){{display:block!important}}"
)
# Marks the second output, for tools that have no use for it.
SPARE = "canfield_spare"


def display_with_spare(shown: Any) -> None:
    """Display something whose mime bundle has a widget, and then the spare picture."""
    data, metadata = shown._repr_mimebundle_()
    # An untrusted notebook drops the style sheet and shows the first picture, so only the advice
    # is wanted there.
    spare = (
        f'<style>{_STYLE}</style><div class="cf-spare"><p><b>{_ADVICE}</b></p>'
        f'<div style="display:none">{data["text/html"]}</div></div>'
    )
    publish_display_data(data, metadata)
    publish_display_data({"text/html": spare}, {SPARE: True})
