"""Saving a table and its matches. When saving fails, the host is told and the game goes on."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress

from filelock import BaseFileLock
from msgspec.structs import replace

from kitchen_tui.table.protocol import records
from kitchen_tui.table.server.match import Match
from kitchen_tui.table.storage.database import Store
from kitchen_tui.table.storage.formats import SavedGame, Seating, Seatings, read_seating
from kitchen_tui.table.storage.parcel import Contents, Label, PackedGame, unreadable, unseal
from kitchen_tui.table.storage.paths import try_lock, unlock
from kitchen_tui.text import sentences, tr
from net.errors import Refusal
from net.text import scrub

RETRY_TIME = 5.0


class Autosave:
    """Writes one running table to the store: its match, and from its first match on, who may enter.

    It locks both the match and the table's instance, so that no other process resumes either.
    """

    def __init__(self, warn: Callable[[str], None], *, is_on: bool) -> None:
        self.is_on = is_on  # if not, the store is never opened
        self._warn = warn
        self._store: Store | None = None
        self._instance_lock: BaseFileLock | None = None
        self._match_lock: BaseFileLock | None = None
        self._match: Match | None = None
        self._steps_saved = 0
        self._archived = False
        self._seating: Seating | None = None  # until it is saved
        self._seatings = Seatings()
        self._retry: asyncio.TimerHandle | None = None  # set for as long as saving fails
        self._others: list[PackedGame] = []  # the table's other games, while it is being handed over
        self._other_locks: list[BaseFileLock] = []

    def resume(self, typed: str) -> tuple[Match, Seating, Seating]:
        """Lock and load the game whose id begins with `typed`, or else the latest free one.

        Returns it with the seating to resume, and the one that its table last had.
        """
        store = self._open()
        game_id = self._lock_game(store, typed)
        header, data, steps = store.load(game_id)
        try:
            self._match, game = Match(records.read_header(header), steps), read_seating(data, game_id)
        except (ValueError, LookupError, TypeError, RecursionError):
            raise records.damaged(
                tr("That saved game is damaged: its last move or its seating cannot be read.")
            ) from None
        self._steps_saved = len(steps)
        self._seatings = store.seatings(game.table)
        seating, last = self._seatings.resumed(game), self._seatings.last_left(game)
        self._instance_lock = _lock(f"table-{seating.instance}")
        if self._instance_lock is None:  # the table is still open, so this is a second instance of it
            members = [replace(member, arrived=0.0) for member in seating.members]
            seating = last = replace(seating, instance=secrets.token_hex(8), members=members, dealer=None)
            self._instance_lock = _lock(f"table-{seating.instance}")
        return self._match, seating, last

    def adopt(self, key: str) -> tuple[Match | None, Label, Contents]:
        """Open the parcel that this is the key to, and make its games this machine's own."""
        store = self._open()
        for arrival in store.arrivals():
            if contents := unseal(arrival.parcel, key):
                break
        else:
            raise Refusal("wrong_key", tr("That key opens no table here. Check it, or choose Resume."))
        for each in contents.seatings():
            each.doors = replace(each.doors, bind=arrival.bind, port=arrival.port)
        seating = contents.seating
        for header in (game.header for game in contents.games):
            header.title, header.names = scrub(header.title), scrub(header.names)
        try:
            if seating.match:
                self._match = Match(contents.games[-1].header, contents.games[-1].steps)
            listed = [game.listed() for game in contents.games]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise unreadable() from None
        self._instance_lock = _lock(f"table-{seating.instance}")
        if self._match:
            self._match_lock, self._steps_saved = _lock(f"game-{listed[-1].id}"), len(self._match.steps)
        match, self._match = self._match, None  # if this fails, there is nothing to archive
        store.adopt(contents, match.winners if match else None)
        self._match = match
        return match, arrival.parcel.label, contents

    def hold_other_games(self, table: str) -> list[PackedGame]:
        """Lock and load the table's unfinished games, besides the one that is being played."""
        playing = self._match.header.id if self._match else None
        ids = reversed(self._open().seatings(table).seated_by_game()) if self._store else ()
        for game_id in (it for it in ids if it != playing):
            if (lock := _lock(f"game-{game_id}")) is None:
                raise Refusal(
                    "in_use", tr("Another game of this table is open on this machine. Close it first.")
                )
            self._other_locks.append(lock)
            header, seating, steps = self._open().load(game_id)
            self._others.append(
                PackedGame(records.read_header(header), read_seating(seating, game_id), steps)
            )
        return self._others

    def release_other_games(self) -> None:
        for lock in self._other_locks:
            unlock(lock)
        self._others, self._other_locks = [], []

    def let_go(self, table: str, heir: str, key: str) -> None:
        """Commit that the table is another machine's. Nothing more is saved, unless this raises Refusal."""
        games, match = [game.listed() for game in self._others], self._match
        if match and not match.outcome:
            games.append(PackedGame(match.header, Seating(table), match.steps).listed())
        if self._store or match:
            self._open().let_go(table, games, heir, key)
        if self._retry:
            self._retry.cancel()
        self.is_on, self._retry = False, None
        self.release_other_games()

    def forget_key(self, table: str) -> None:
        if self._store:
            with suppress(Refusal):
                self._store.forget_key(table)

    def seatings(self, table: str) -> Seatings:
        """Read afresh, since another instance may have added to them."""
        if self._store and self.is_on:
            with suppress(Refusal):
                self._seatings = self._store.seatings(table)
        return self._seatings

    @property
    def is_current(self) -> bool:
        return self._retry is None

    def save(self, match: Match | None, seating: Seating | None = None) -> None:
        """Commit whatever is not yet saved, so that a disk with room again loses nothing."""
        if not self.is_on or (match is None and self._instance_lock is None):
            return  # no saved game leads back to this table
        self._match, self._seating = match, seating or self._seating
        if self._retry is None or (match and match.outcome):
            self._commit()

    def release(self) -> None:
        """Unlock the match. A finished one is archived as its record."""
        if self._retry:
            self._commit()
        self._archive()
        unlock(self._match_lock)
        self._match, self._match_lock, self._steps_saved, self._archived = None, None, 0, False

    def close(self) -> None:
        self.release()
        if self._retry:
            self._retry.cancel()
        unlock(self._instance_lock)
        store, self._store, self._instance_lock = self._store, None, None
        if store:
            with suppress(Refusal):
                store.forget_ended_tables()
            store.close()

    def _commit(self) -> None:
        failed_before, self._retry = self._retry, None
        if failed_before:
            failed_before.cancel()
        try:
            self._write()
        except Refusal as refusal:
            if not failed_before:
                self._warn(sentences(str(refusal), tr("The game goes on unsaved.")))
            self._retry = asyncio.get_running_loop().call_later(RETRY_TIME, self._commit)
            if self._archive():  # a record is much smaller than the steps that it replaces
                self._warn(tr("The finished game is saved after all."))
        else:
            if failed_before:
                self._warn(tr("Saving works again, and the whole game is saved."))

    def _write(self) -> None:
        store, seating = self._open(), self._seating
        if seating:
            self._instance_lock = self._instance_lock or _lock(f"table-{seating.instance}")
        if (match := self._match) and not self._archived:
            self._match_lock = self._match_lock or _lock(f"game-{match.header.id}")
            store.save(match.header, match.steps, self._steps_saved, seating, match.winners)
            self._steps_saved = len(match.steps)
            if match.guests:
                store.save_guests(match.header.id, match.guests)
                match.guests = {}
        elif seating:
            store.save_instance(seating)
        self._seating = None

    def _archive(self) -> bool:
        """Whether the match was archived just now. If not, any steps that were saved are still there."""
        match = self._match
        if match is None or match.winners is None or self._archived:
            return False
        with suppress(Refusal):
            self._open().archive(match.header, match.winners, len(match.steps) - 1, match.record, own=True)
            self._archived = True
        return self._archived

    def _lock_game(self, store: Store, typed: str) -> str:
        ids = store.resumable()
        if typed:
            found = store.find(typed)
            wanted = found.id
            _check_is_here(found)
            if wanted not in ids:
                raise Refusal(
                    "finished", tr("That game is over. See it again with `kitchen replay {id}`.", id=wanted)
                )
            ids = [wanted]
        if not ids:
            for game in sorted(store.games(), key=lambda game: not game.arriving_from)[:1]:
                _check_is_here(game)
            raise Refusal("no_such_game", tr("There is no unfinished game to resume. Host a new one."))
        for game_id in ids:
            self._match_lock = _lock(f"game-{game_id}")
            if self._match_lock:
                return game_id
        raise Refusal(
            "in_use", tr("That game is being played at another table on this machine. Join it there.")
        )

    def _open(self) -> Store:
        self._store = self._store or Store()
        return self._store


def _check_is_here(game: SavedGame) -> None:
    if game.handed_to:
        raise Refusal(
            "handed_over", tr("That game was handed over to {name}. Join it there.", name=game.handed_to)
        )
    if game.arriving_from:
        raise Refusal(
            "arriving",
            tr(
                "{name} was handing that game over, and is out of reach. "
                "On their computer, `kitchen history` shows it as unfinished, or gives the key to it.",
                name=game.arriving_from,
            ),
        )


def is_running(instance: str) -> bool:
    """Whether some process holds that instance of a table."""
    with suppress(OSError):
        if (lock := try_lock(f"table-{instance}")) is None:
            return True
        unlock(lock)
    return False


def _lock(name: str) -> BaseFileLock | None:
    try:
        return try_lock(name)
    except OSError as error:
        raise Refusal(
            "cannot_save", tr("Saved games cannot be locked: {cause}.", cause=error.strerror)
        ) from None
