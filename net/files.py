"""Writing a file so that a crash never leaves half of it."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path


def write_private(path: Path, data: bytes) -> None:
    """Make a file appear whole, readable by its owner only. Raises OSError."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def write_once(path: Path, make: Callable[[], bytes]) -> None:
    """Write a private file unless it exists. Of processes that race, only one does. Raises OSError.

    Even a file that exists is waited for, since Windows cannot open it until its maker has let go.
    """
    from filelock import FileLock

    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.with_name(".lock"), mode=0o600):
            if not path.exists():
                write_private(path, make())
    except OSError:
        if not path.exists():  # a folder that is read-only takes no lock, but its file is still good
            raise
