import pytest

from tests.browser.fixtures import browser, server  # noqa: F401
from tests.browser.harness import PATIENCE

# These need more than pip can install. `.ci/hosts` installs it and runs them.
collect_ignore = ["extra"]


@pytest.fixture
def page(browser):  # noqa: F811
    """A page that can reach this machine and nothing else."""
    context = browser.new_context(viewport={"width": 1200, "height": 950})
    context.set_default_timeout(PATIENCE * 1000)
    context.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda route: route.abort())
    yield context.new_page()
    context.close()
