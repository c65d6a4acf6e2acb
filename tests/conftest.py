import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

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
    *(f"advice/test_{name}" for name in ("fairness", "hints", "players", "puzzles", "review")),
    *(f"widgets/test_{name}" for name in ("autosave", "late_answers", "replay", "threads")),
    *("engine/test_properties", "test_imports", "widgets/test_course", "widgets/test_fairness"),
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A worker takes a whole file, or half of the files that share a JupyterLab server."""
    shared = sorted({item.path for item in items if item.path.parent.name == "browser"})
    for item in items:
        file = item.path.relative_to(Path(__file__).parent).as_posix()
        group = f"server-{shared.index(item.path) % 2}" if item.path in shared else file
        item.add_marker(pytest.mark.xdist_group(group.replace("/", "-")))
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        elif not file.startswith(SLOW):
            item.add_marker(pytest.mark.quick)
