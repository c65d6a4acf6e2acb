import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The tests start about a hundred Pythons, and each would compile all that it imports afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
_paths = [str(Path(__file__).with_name("startup")), os.environ.get("PYTHONPATH")]
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, _paths))

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def interruptible():
    """Makes SIGINT raise KeyboardInterrupt. A job started in the background ignores it."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


# The quick part leaves out browsers, notebooks, other processes and long searches.
SLOW = (
    *("notebooks/", "experiments/", "hosts/", "test_docs", "test_released_manual"),
    *(f"solver/test_{name}" for name in ("loading", "long_searches", "prunings", "solve.")),
    *("solver/test_deadlines", "solver/test_lanes", "solver/test_shortening"),
    *(f"advice/test_{name}" for name in ("fairness", "hints", "players", "puzzles", "review")),
    *(f"widgets/test_{name}" for name in ("autosave", "late_answers", "replay", "threads")),
    *("engine/test_properties", "test_imports", "widgets/test_course", "widgets/test_fairness"),
)


# These take long for their few tests. Begun last, one would leave the other worker idle.
LONG = ("browser/", "hosts/", "notebooks/", "solver/", "experiments/", "test_docs", "advice/")


def file_of(item):
    return item.path.relative_to(Path(__file__).parent).as_posix()


def group_of(item):
    """A worker takes a whole file, or all the tests that share a page of JupyterLab."""
    file = file_of(item)
    if not file.startswith("browser/"):
        return "hosts" if file.startswith("hosts/") else file.replace("/", "-")
    comms = item.callspec.params.get("either_lab") if hasattr(item, "callspec") else None
    return "lab" if "lab" in item.fixturenames or comms == "disabled" else "other-pages"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not file_of(item).startswith(start) for start in LONG])
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        elif not file_of(item).startswith(SLOW):
            item.add_marker(pytest.mark.quick)


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would put the groups with most tests first
