"""A client's tokens, one file per seat. The lock on one tells a restarted client from a second terminal."""

import secrets
from contextlib import suppress

import msgspec
from filelock import BaseFileLock

from kitchen_tui.table.storage.paths import folder, home, try_lock, write_private


class Place(msgspec.Struct):
    """What a ticket's file holds."""

    table: str
    fingerprint: str  # the token is only ever sent to the certificate that issued it
    token: str
    asked_as: str
    name: str


class Token:
    def __init__(self, place: Place, key: str, lock: BaseFileLock | None) -> None:
        self.place = place
        self._key = key
        self._lock = lock

    @classmethod
    def issue(cls, place: Place) -> "Token":
        """Where nothing can be written, the ticket lasts only as long as this process."""
        ticket = cls(place, f"{place.table}.{secrets.token_hex(4)}", None)
        with suppress(OSError):
            ticket._lock = try_lock(f"seat-{ticket._key}")
            write_private(folder("seats") / f"{ticket._key}.json", msgspec.json.encode(place))
        return ticket

    def release(self) -> None:
        if self._lock:
            self._lock.release()

    def delete(self) -> None:
        """Only for a token known to be dead: any other may yet open a seat in a resumed game."""
        with suppress(OSError):
            (home() / "seats" / f"{self._key}.json").unlink()
        self.release()


def free_tokens(table: str, fingerprint: str | None = None) -> list[Token]:
    """This table's tickets that no live terminal holds, now held. Release those that are not used."""
    tickets = []
    with suppress(OSError):
        for path in sorted((home() / "seats").glob(f"{table}.*.json")):
            with suppress(OSError, ValueError):
                place = msgspec.json.decode(path.read_bytes(), type=Place)
                if fingerprint in (None, place.fingerprint) and (lock := try_lock(f"seat-{path.stem}")):
                    tickets.append(Token(place, path.stem, lock))
    return tickets


def token_for(name: str, tickets: list[Token]) -> Token | None:
    """The one under which the table knows `name`, or else one that was asked for as `name`."""
    exact = [ticket for ticket in tickets if ticket.place.name == name]
    return next(iter(exact or [ticket for ticket in tickets if ticket.place.asked_as == name]), None)
