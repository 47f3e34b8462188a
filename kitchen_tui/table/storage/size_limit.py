"""How large the file of saved games may grow, so that a full disk does not leave it stuck."""

import shutil
import sqlite3
import time
from pathlib import Path

WAL_PAGES = 32  # SQLite's own 1,000 would take the last 4 MB of a disk, and then have no room to empty them
ROOM_CHECK_TIME = 1.0
PAGE_BYTES = 4096
WAL_BYTES = (WAL_PAGES + 16) * PAGE_BYTES  # the last commit before a checkpoint goes past the mark


class SizeLimit:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db, self._path = db, path
        self._next_check = 0.0

    def leave_room_for_wal(self) -> None:
        """If the file cannot grow to take what is in the WAL, nothing can be written, or even deleted."""
        if time.monotonic() < self._next_check:
            return
        self._next_check = time.monotonic() + ROOM_CHECK_TIME
        disk = shutil.disk_usage(self._path.parent)
        if disk.total:  # some network drives report nothing
            wal = self._path.with_name(f"{self._path.name}-wal")
            room = disk.free + sum(path.stat().st_size for path in (self._path, wal) if path.exists())
            pages = min(max(1, (room - WAL_BYTES) // PAGE_BYTES), 2**30)
            self._db.execute(f"PRAGMA max_page_count = {pages}")
