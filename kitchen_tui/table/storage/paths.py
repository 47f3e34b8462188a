"""Where the program keeps things, and which address it may use."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock

STALE_LOCK_TIME = 60.0


def home() -> Path:
    if chosen := os.environ.get("KITCHEN_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("kitchen-tui", appauthor=False)


def folder(name: str) -> Path:
    """A folder in the home, made if need be, for its owner only. Raises OSError."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    path = home() / name
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def default_bind() -> str | None:
    return os.environ.get("KITCHEN_BIND") or None


def try_lock(name: str) -> "BaseFileLock | None":
    """A lock that ends with this process, however that ends, or None if it is held. Raises OSError."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder("locks") / name, mode=0o600, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock


def unlock(lock: "BaseFileLock | None") -> None:
    """Release a lock and delete its file. filelock notices a file that was deleted while it waited."""
    if lock and lock.is_locked:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


def delete_stale_locks() -> None:
    """Killed processes leave lock files. New ones are skipped, so as not to get in their maker's way."""
    with suppress(OSError):
        for path in (home() / "locks").glob("*-*"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > STALE_LOCK_TIME:
                    unlock(try_lock(path.name))
