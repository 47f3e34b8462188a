import os

import pytest


def require(condition, reason):
    """Skip where a tool is missing, except in CI, which must have them all."""
    if condition:
        return
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
