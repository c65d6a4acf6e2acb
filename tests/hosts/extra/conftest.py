import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def prepared():
    """The folder in which `.ci/hosts` has put what these tests need."""
    if "CANFIELD_HOSTS" not in os.environ:
        pytest.fail("Run these tests with .ci/hosts, which installs the hosts.", pytrace=False)
    return Path(os.environ["CANFIELD_HOSTS"])
