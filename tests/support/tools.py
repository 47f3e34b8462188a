import os
import sys

import pytest

posix_only = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows has no POSIX signals, modes or FIFOs"
)


def require(condition, reason):
    """Skip where a tool is missing, except in CI, which must have them all."""
    if condition:
        return
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
