from .fixtures import (  # noqa: F401
    browser,
    either_lab,
    lab,
    server,
    shared_notebooks,
    threaded_lab,
)
