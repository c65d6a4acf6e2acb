"""Optional libraries, imported when they are needed."""

from importlib import import_module
from typing import Any

_EXTRAS = {"pandas": "pandas", "matplotlib": "plot", "gymnasium": "gymnasium"}
_EXTRAS |= {"nbconvert": "lab", "latex2mathml": "lab"}


def import_extra(module: str) -> Any:
    library = module.partition(".")[0]
    try:
        return import_module(module)
    except ImportError as error:
        raise ImportError(
            f"This needs {library}. Run `pip install {library}`, or install canfield-widget with "
            f"its [{_EXTRAS[library]}] extra."
        ) from error
