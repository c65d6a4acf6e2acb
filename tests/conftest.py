import signal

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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With two workers, one keeps the shared JupyterLab server while the other runs the rest."""
    for item in items:
        file = f"{item.path.parent.name}-{item.path.stem}"
        shares_a_server = item.path.parent.name == "browser" and "server" in item.fixturenames
        item.add_marker(pytest.mark.xdist_group("server" if shares_a_server else file))
