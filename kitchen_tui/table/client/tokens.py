"""A client's tokens, one file per seat. The lock on one tells a restarted client from a second terminal."""

import secrets
from contextlib import suppress

import msgspec
from filelock import BaseFileLock

from kitchen_tui.table.storage.paths import folder, home, try_lock
from net.files import write_private


class SavedToken(msgspec.Struct):
    """What a token's file holds."""

    table: str
    fingerprint: str  # the token is only ever sent to the certificate that issued it
    token: str
    asked_as: str
    name: str


class Token:
    """A token's file, locked for as long as this process uses it."""

    def __init__(self, saved: SavedToken, key: str, lock: BaseFileLock | None) -> None:
        self.saved = saved
        self._key = key
        self._lock = lock

    @classmethod
    def issue(cls, saved: SavedToken) -> "Token":
        """Where nothing can be written, the token lasts only as long as this process."""
        token = cls(saved, f"{saved.table}.{secrets.token_hex(4)}", None)
        with suppress(OSError):
            token._lock = try_lock(f"seat-{token._key}")
            write_private(folder("seats") / f"{token._key}.json", msgspec.json.encode(saved))
        return token

    def release(self) -> None:
        if self._lock:
            self._lock.release()

    def delete(self) -> None:
        """Only for a token known to be dead: any other may yet open a seat in a resumed game."""
        with suppress(OSError):
            (home() / "seats" / f"{self._key}.json").unlink()
        self.release()


def free_tokens(table: str, fingerprint: str | None = None) -> list[Token]:
    """This table's tokens that no live terminal holds, now held. Release those that are not used."""
    tokens = []
    with suppress(OSError):
        for path in sorted((home() / "seats").glob(f"{table}.*.json")):
            with suppress(OSError, ValueError):
                saved = msgspec.json.decode(path.read_bytes(), type=SavedToken)
                if fingerprint in (None, saved.fingerprint) and (lock := try_lock(f"seat-{path.stem}")):
                    tokens.append(Token(saved, path.stem, lock))
    return tokens


def token_for(name: str, tokens: list[Token]) -> Token | None:
    """The one under which the table knows `name`, or else one that was asked for as `name`."""
    exact = [token for token in tokens if token.saved.name == name]
    return next(iter(exact or [token for token in tokens if token.saved.asked_as == name]), None)
