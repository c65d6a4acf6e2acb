"""The progress bar of a run, in a notebook or a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def progress_bar(
    name: str, total: int, done: int, shown: bool
) -> Iterator[Callable[[int], object]]:
    """Gives a function that counts more deals as done. Nothing is left behind afterwards."""
    from tqdm.auto import tqdm

    if sys.platform == "emscripten":
        tqdm.monitor_interval = 0  # or it warns that it cannot start a thread
    is_widget = shown and any(base.__module__ == "tqdm.notebook" for base in tqdm.__mro__)
    options = {"desc": name, "total": total, "initial": done, "unit": "deal", "leave": False}
    with ExitStack() as stack:
        bar = tqdm(**options, disable=not shown, **({"display": False} if is_widget else {}))
        stack.enter_context(bar)
        if is_widget:
            from IPython.display import display

            # A closed widget's output stays in the notebook, and exports as a bar stuck at 0%.
            output = display(bar.container, display_id=True)
            stack.callback(output.update, {"text/plain": ""}, raw=True)
        yield bar.update
