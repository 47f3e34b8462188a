from filelock import BaseFileLock, FileLock, Timeout

from kitchen_tui.table.home import folder


def try_lock(name: str) -> BaseFileLock | None:
    """A lock that ends with this process, however that ends, or None if it is held. Raises OSError."""
    lock = FileLock(folder("locks") / name, mode=0o600, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock
