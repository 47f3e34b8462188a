"""A client's tokens, one file each. The lock on one tells a restarted client from a second terminal."""

import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from kitchen_tui.table.storage.paths import folder, home, try_lock, unlock
from net.files import write_private

if TYPE_CHECKING:  # a guest's process never locks a file
    from filelock import BaseFileLock

SPARE_TIME = 7 * 24 * 3600  # a token that opens no seat still keeps a tally, and saves typing a code


class SavedToken(msgspec.Struct):
    """What a token's file holds."""

    table: str
    fingerprint: str  # the token is only ever sent to this certificate, or where its deeds lead
    token: str
    asked_as: str
    name: str
    expires: float | None = None  # set only while it is known to open no seat
    shares_with: str = ""  # the name of the person whose terminal it was last used at, if not its own
    moves: int = 0  # how often the table had been handed over when it was at `fingerprint`


class Token:
    """A token's file, locked for as long as this process uses it."""

    def __init__(self, saved: SavedToken, path: Path, lock: "BaseFileLock | None") -> None:
        self.saved = saved
        self._path = path
        self._lock = lock

    @classmethod
    def issue(cls, saved: SavedToken) -> "Token":
        """Where nothing can be written, the token lasts only as long as this process."""
        token = cls(saved, home() / "seats" / f"{saved.table}.{secrets.token_hex(4)}.json", None)
        with suppress(OSError):
            token._lock = try_lock(f"seat-{token._path.stem}")
            write_private(folder("seats") / token._path.name, msgspec.json.encode(saved))
        return token

    @property
    def held_elsewhere(self) -> bool:
        """Of a token that was found: whether another terminal is using it."""
        return self._lock is None

    def take_over(self) -> "Token":
        """Move the token to a file that this process holds, so that the other terminal stops using it."""
        token = Token.issue(self.saved)
        if token._path.exists():
            self.delete()
        return token

    def was_taken_over(self) -> bool:
        paths = [path for path, saved in _read_all(self.saved.table) if saved.token == self.saved.token]
        return bool(paths) and self._path not in paths

    def update(self, **fields: object) -> None:
        before, self.saved = self.saved, replace(self.saved, **fields)
        with suppress(OSError):
            if self.saved != before and self._path.exists():
                write_private(self._path, msgspec.json.encode(self.saved))

    def expire_later(self) -> None:
        self.update(expires=self.saved.expires or time.time() + SPARE_TIME)

    def release(self) -> None:
        unlock(self._lock)

    def delete(self) -> None:
        """Only for a token known to be dead: any other may yet open a seat in a resumed game."""
        with suppress(OSError):
            self._path.unlink()
        self.release()


def find_tokens(table: str, fingerprint: str | None = None) -> list[Token]:
    """This table's tokens. Those that were free are now held: release the ones that are not used."""
    tokens = []
    for path, saved in _read_all(table):
        if fingerprint in (None, saved.fingerprint):
            with suppress(OSError):
                tokens.append(Token(saved, path, try_lock(f"seat-{path.stem}")))
    return tokens


def free_tokens_for(name: str, tokens: list[Token]) -> list[Token]:
    """Those under which the table knows `name`, and then those that were asked for as `name`."""
    own = [t for t in tokens if name in (t.saved.name, t.saved.asked_as) and not t.held_elsewhere]
    return sorted(own, key=lambda token: (token.saved.name != name, token.saved.expires is not None))


def delete_expired_tokens() -> None:
    for path, saved in _read_all("*"):
        if saved.expires is not None and saved.expires < time.time():
            with suppress(OSError):
                path.unlink()


def _read_all(table: str) -> Iterator[tuple[Path, SavedToken]]:
    with suppress(OSError):
        for path in sorted((home() / "seats").glob(f"{table}.*.json")):
            with suppress(OSError, ValueError, RecursionError):
                yield path, msgspec.json.decode(path.read_bytes(), type=SavedToken)
