import pytest

from canfield_widget import Game, solve


@pytest.fixture(autouse=True, scope="package")
def _solver_ready():
    """Fair hints think less hard while the solver is compiling. This call waits for it."""
    solve(Game(1), timeout=None)
