"""Saving a table's games. When saving fails, the host is told and the game goes on."""

import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
from filelock import BaseFileLock

from kitchen_tui.table.protocol import records
from kitchen_tui.table.server.match import Match
from kitchen_tui.table.server.roster import Roster
from kitchen_tui.table.storage.database import Store
from kitchen_tui.table.storage.formats import Seating
from kitchen_tui.table.storage.paths import try_lock
from net.errors import Refusal

RETRY_TIME = 5.0


class Autosave:
    """Writes one table's match to the store, and locks it so that no other process resumes it."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._store: Store | None = None
        self._lock: BaseFileLock | None = None  # one process at a time holds a game
        self._steps_saved = 0
        self._seating: Seating | None = None  # until it is saved
        self._retry_at: float | None = None

    def resume(self, typed: str) -> tuple[Match, Seating]:
        """Lock and load the game whose id begins with `typed`, or else of the latest free one."""
        store = self._open()
        ids = store.resumable()
        if typed:
            wanted = store.find(typed).id
            if wanted not in ids:
                raise Refusal("finished", f"That game is over. See it again with `kitchen replay {wanted}`.")
            ids = [wanted]
        if not ids:
            raise Refusal("no_such_game", "There is no unfinished game to resume. Host a new one.")
        for game_id in ids:
            if self._try_lock(game_id):
                header, seating, steps = store.load(game_id)
                self._steps_saved = len(steps)
                try:
                    saved = msgspec.json.decode(seating, type=Seating)
                    Roster(saved.members, saved.seats)
                    return Match(records.read_header(header), steps), saved
                except (ValueError, LookupError, TypeError):
                    raise records.damaged("its last move or its seating cannot be read") from None
        raise Refusal("in_use", "That game is being played at another table on this machine. Join it there.")

    def save(self, match: Match, seating: Seating | None = None) -> None:
        """Commit whatever is not yet saved, so that a disk with room again loses nothing."""
        self._seating = seating or self._seating
        if self._retry_at and time.monotonic() < self._retry_at:
            return
        try:
            store = self._open()
            if self._lock is None:
                self._try_lock(match.header.id)
            store.save(match.header, match.steps, self._steps_saved, self._seating, _winners(match))
        except Refusal as refusal:
            if self._retry_at is None:
                self._warn(f"{refusal} The game goes on unsaved.")
            self._retry_at = time.monotonic() + RETRY_TIME
            return
        if self._retry_at:
            self._warn("Saving works again, and the whole game is saved.")
        self._steps_saved, self._seating, self._retry_at = len(match.steps), None, None

    def is_current(self, match: Match | None) -> bool:
        return match is not None and self._steps_saved == len(match.steps)

    def release(self, match: Match) -> None:
        """Unlock a match. A finished one is archived as its record."""
        if self._retry_at:
            self._retry_at = time.monotonic()
            self.save(match)
        winners = _winners(match)
        if winners is not None:
            with suppress(Refusal):  # its steps are still there, or the host was told that they are not
                data = records.pack(match.header, match.steps)
                self._open().archive(match.header, winners, len(match.steps) - 1, data, own=True)
        self._unlock()

    def close(self) -> None:
        self._unlock()
        if self._store:
            self._store.close()

    def _open(self) -> Store:
        self._store = self._store or Store()
        return self._store

    def _try_lock(self, game_id: str) -> bool:
        try:
            self._lock = try_lock(f"game-{game_id}")
        except OSError as error:
            raise Refusal("cannot_save", f"Saved games cannot be locked: {error.strerror}.") from None
        return self._lock is not None

    def _unlock(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock, self._steps_saved, self._seating = None, 0, None


def _winners(match: Match) -> list[str] | None:
    return [match.header.names[seat] for seat in match.outcome.winners] if match.outcome else None
