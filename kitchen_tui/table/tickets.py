"""A client's tokens, one file per seat. The lock on one tells a restarted client from a second terminal."""

import secrets
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from filelock import BaseFileLock

from kitchen_tui.table.home import folder, home, write_private
from kitchen_tui.table.locks import try_lock


class Stub(msgspec.Struct):
    """What a ticket's file holds."""

    table: str
    fingerprint: str  # the token is only ever sent to the certificate that issued it
    token: str
    asked_as: str
    name: str


class Ticket:
    def __init__(self, stub: Stub, key: str, lock: BaseFileLock | None) -> None:
        self.stub = stub
        self._key = key
        self._lock = lock

    @classmethod
    def issue(cls, stub: Stub) -> "Ticket":
        """Where nothing can be written, the ticket lasts only as long as this process."""
        ticket = cls(stub, secrets.token_hex(8), None)
        with suppress(OSError):
            ticket._lock = try_lock(f"seat-{ticket._key}")
            write_private(folder("seats") / f"{ticket._key}.json", msgspec.json.encode(stub))
        return ticket

    def release(self) -> None:
        if self._lock:
            self._lock.release()

    def tear_up(self) -> None:
        with suppress(OSError):
            (home() / "seats" / f"{self._key}.json").unlink()
        self.release()


def free_tickets(table: str, fingerprint: str) -> list[Ticket]:
    """This table's tickets that no live terminal holds, now held. Release those that are not used."""
    tickets = []
    for key, stub in _stubs():
        with suppress(OSError):
            if (stub.table, stub.fingerprint) == (table, fingerprint) and (lock := try_lock(f"seat-{key}")):
                tickets.append(Ticket(stub, key, lock))
    return tickets


def _stubs() -> Iterator[tuple[str, Stub]]:
    with suppress(OSError):
        for path in sorted((home() / "seats").glob("*.json")):
            with suppress(OSError, ValueError):
                yield path.stem, msgspec.json.decode(path.read_bytes(), type=Stub)
