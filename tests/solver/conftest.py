import pytest

from canfield_widget.solver import run_to_end
from canfield_widget.solver.runtime.loading import final_backend


@pytest.fixture(autouse=True, scope="session")
def backend():
    """The compiled kernel. Waiting for it keeps the tests off the slow one."""
    return run_to_end(final_backend())
