"""Runs first in each Python that the tests start: workers, servers and kernels."""

import gc
import sys

# At the usual threshold, collecting takes a tenth of the tests' time and more of each import's.
gc.set_threshold(50_000)
# jsonschema would spend over a second building this optional parser, which no test needs.
sys.modules["rfc3987_syntax"] = None
