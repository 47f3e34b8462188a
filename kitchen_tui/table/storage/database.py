"""The SQLite file of saved games. Any number of tables and clients on a machine may share it."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock

from kitchen_tui.table.protocol import records
from kitchen_tui.table.storage.formats import SavedGame, Seating, Seatings, read_seating
from kitchen_tui.table.storage.parcel import Arrival, Contents, Listed
from kitchen_tui.table.storage.paths import folder, home
from kitchen_tui.table.storage.size_limit import WAL_BYTES, WAL_PAGES, SizeLimit
from kitchen_tui.text import tr
from net.errors import Refusal
from net.text import scrub

T = TypeVar("T")
FILE = "games.sqlite3"
FORMAT = 1
BUSY_TIME = 3.0

# A game being played is a header, a seating and a row per step. Once archived, it is a record alone.
SCHEMA = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, title TEXT NOT NULL, started REAL NOT NULL,
        names TEXT NOT NULL, winners TEXT, moves INTEGER, header BLOB, seating BLOB, record BLOB
    )""",
    """CREATE TABLE steps (
        game TEXT NOT NULL, number INTEGER NOT NULL, step BLOB NOT NULL, UNIQUE (game, number)
    )""",
    f"PRAGMA user_version = {FORMAT}",
)
# Each is made when it is first written. The first release does not know them, and can still use the file.
INSTANCES = "CREATE TABLE IF NOT EXISTS instances (id TEXT PRIMARY KEY, table_id TEXT NOT NULL, seating BLOB)"
GUESTS = "CREATE TABLE IF NOT EXISTS guests (identity TEXT, game TEXT, seat INTEGER, UNIQUE (identity, game))"
# So are these. Games on their way in or out are kept apart, so that no version of Kitchen can resume them.
HANDED = """CREATE TABLE IF NOT EXISTS handed (
    id TEXT PRIMARY KEY, table_id TEXT NOT NULL, listed BLOB NOT NULL, heir TEXT NOT NULL, key TEXT
)"""
ARRIVALS = "CREATE TABLE IF NOT EXISTS arrivals (table_id TEXT PRIMARY KEY, arrival BLOB NOT NULL, room BLOB)"


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        raise Refusal(
            "cannot_save", tr("Saved games cannot be kept in {path}: {cause}.", path=home(), cause=cause)
        ) from None
    except (sqlite3.DatabaseError, ValueError, TypeError, RecursionError) as error:
        raise Refusal(
            "damaged",
            tr(
                "{path} is damaged ({cause}). It has been left as it is; move it away to start afresh.",
                path=home() / FILE,
                cause=str(error),
            ),
        ) from None


class Store:
    """An open connection to the file. Every method raises `Refusal`, with the cause."""

    def __init__(self, *, only_to_read: bool = False) -> None:
        """With `only_to_read`, the check of the whole file is left out: it takes longer as games pile up."""
        with _explained():
            path = folder(".") / FILE
            if not path.exists():  # closing any handle to an open database would drop this process's locks
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))  # its journals inherit the mode
            self._db = sqlite3.connect(path, timeout=BUSY_TIME, isolation_level=None)
            self._size_limit = SizeLimit(self._db, path)
            try:
                self._prepare(path, only_to_read=only_to_read)
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def save(
        self,
        header: records.Header,
        steps: Sequence[bytes],
        first: int,
        seating: Seating | None,
        winners: list[str] | None,
    ) -> None:
        """Commit the steps from `first` on, with the seating if it is given, all or nothing."""
        with self._writing():
            if seating:
                self._save_game(header, seating, winners)
                self._save_instance(seating)
            self._save_steps(header.id, steps, first)

    def save_instance(self, seating: Seating) -> None:
        """Commit who may enter a table that is between games."""
        with self._writing():
            self._save_instance(seating)

    def seatings(self, table: str) -> Seatings:
        """A damaged one is left out: resuming its own game says so."""
        found = Seatings()
        with _explained(), self._db:
            self._db.execute("BEGIN")
            query = "SELECT id, seating, winners FROM games WHERE instr(seating, ?) ORDER BY rowid DESC"
            for game_id, data, winners in self._db.execute(query, (table.encode(),)):
                with suppress(ValueError, TypeError, RecursionError):
                    if (seating := read_seating(data, game_id)).table == table:
                        found.games.append(seating)
                        found.finished |= {game_id} if winners else set()
            if self._has("instances"):
                query = "SELECT seating FROM instances WHERE table_id = ? ORDER BY rowid DESC"
                found.instances = [read_seating(data) for (data,) in self._db.execute(query, (table,))]
        return found

    def forget_ended_tables(self) -> None:
        """A table with no game left to resume can never be opened again."""
        with self._writing():
            self._db.execute(INSTANCES)
            self._db.execute(
                """DELETE FROM instances WHERE NOT EXISTS
                   (SELECT 1 FROM games WHERE instr(games.seating, CAST(table_id AS BLOB)))"""
            )

    def archive(
        self, header: records.Header, winners: list[str], moves: int, data: bytes, *, own: bool
    ) -> None:
        """Keep a finished game as a record. One from another host never replaces what is here."""
        clash = "REPLACE" if own else "IGNORE"
        with self._writing():
            if own:  # first, so that the record can have their pages
                self._db.execute("DELETE FROM steps WHERE game = ?", (header.id,))
            self._db.execute(
                f"INSERT OR {clash} INTO games VALUES (?, ?, ?, ?, ?, ?, ?, NULL, NULL, ?)",
                (*_summary(header, winners), moves, data),
            )

    def games(self) -> list[SavedGame]:
        with _explained():
            rows = self._db.execute(
                """SELECT id, game, title, names, started, winners,
                          coalesce(moves, (SELECT max(number) FROM steps WHERE steps.game = games.id), 0)
                   FROM games ORDER BY started DESC"""
            )
            own = [
                SavedGame(
                    id_, game, title, json.loads(names), started, moves, bool(won), json.loads(won or "[]")
                )
                for id_, game, title, names, started, won, moves in rows
            ]
            by_id = {game.id: game for game in [*self._games_in_transit(), *own]}
            return sorted(by_id.values(), key=lambda game: -game.started)

    def finished(self) -> list[tuple[str, str, list[str], list[str], float]]:
        """Each finished game's id, game, names, winners and start, newest first. No record is read."""
        names_in = msgspec.json.Decoder(list[str]).decode
        with _explained():
            query = "SELECT id, game, names, winners, started FROM games WHERE winners IS NOT NULL"
            return [
                (game_id, game, names_in(names), names_in(winners), float(started))
                for game_id, game, names, winners, started in self._db.execute(
                    f"{query} ORDER BY started DESC"
                )
            ]

    def save_guests(self, game_id: str, identities: Mapping[int, str]) -> None:
        """Commit which guest played each seat of a finished game."""
        with self._writing():
            self._db.execute(GUESTS)
            rows = [(identity, game_id, seat) for seat, identity in identities.items()]
            self._db.executemany("INSERT OR REPLACE INTO guests VALUES (?, ?, ?)", rows)

    def seats_of_guest(self, identity: str) -> list[tuple[str, int]]:
        """The id of each game that a guest finished, with their seat in it."""
        with _explained():
            if not self._has("guests"):
                return []
            return self._db.execute(
                "SELECT game, seat FROM guests WHERE identity = ?", (identity,)
            ).fetchall()

    def resumable(self) -> list[str]:
        """The games that were not yet archived, the most recently played first."""
        with _explained():
            rows = self._db.execute("SELECT game FROM steps GROUP BY game ORDER BY max(rowid) DESC")
            return [game_id for (game_id,) in rows]

    def load(self, game_id: str) -> tuple[bytes, bytes, list[bytes]]:
        """A resumable game's header, seating and steps."""
        with _explained(), self._db:
            self._db.execute("BEGIN")
            row = self._db.execute("SELECT header, seating FROM games WHERE id = ?", (game_id,)).fetchone()
            steps = self._db.execute("SELECT step FROM steps WHERE game = ? ORDER BY number", (game_id,))
            return row[0], row[1], [step for (step,) in steps]

    def record(self, game_id: str) -> bytes:
        with _explained():
            (data,) = self._db.execute("SELECT record FROM games WHERE id = ?", (game_id,)).fetchone()
        if isinstance(data, bytes):
            return data
        header, _, steps = self.load(game_id)
        with _explained():
            return records.pack(records.read_header(header), steps)

    def find(self, typed: str) -> SavedGame:
        """The game whose id begins so."""
        found = [game for game in self.games() if game.id.startswith(typed.strip().lower())]
        if not found:
            raise Refusal(
                "no_such_game",
                tr("No saved game has the id {typed}. `kitchen history` lists them.", typed=repr(typed[:20])),
            )
        if len(found) > 1:
            raise Refusal(
                "no_such_game",
                tr(
                    "More than one saved game begins {typed}. `kitchen history` lists them.",
                    typed=repr(typed[:20]),
                ),
            )
        return found[0]

    # Handing over

    def let_go(self, table: str, games: Sequence[Listed], heir: str, key: str) -> None:
        """Delete a table and its unfinished games, and note who has them and the key, all or nothing."""
        with self._writing():
            self._db.execute(INSTANCES)
            self._db.execute("DELETE FROM instances WHERE table_id = ?", (table,))
            self._archive_finished_games(table)
            self._db.execute(HANDED)
            for game in games:
                self._db.execute("DELETE FROM steps WHERE game = ?", (game.id,))
                self._db.execute("DELETE FROM games WHERE id = ?", (game.id,))
                row = (game.id, table, records.encode(game), heir, key)
                self._db.execute("INSERT OR REPLACE INTO handed VALUES (?, ?, ?, ?, ?)", row)

    def _archive_finished_games(self, table: str) -> None:
        """Until it is archived, a finished game can be resumed, and that would open its table again."""
        query = "SELECT id, header FROM games WHERE winners IS NOT NULL AND instr(seating, ?)"
        for game_id, header in self._db.execute(query, (table.encode(),)).fetchall():
            rows = self._db.execute("SELECT step FROM steps WHERE game = ? ORDER BY number", (game_id,))
            steps = [step for (step,) in rows]
            self._db.execute("DELETE FROM steps WHERE game = ?", (game_id,))
            self._db.execute(
                "UPDATE games SET moves = ?, header = NULL, seating = NULL, record = ? WHERE id = ?",
                (len(steps) - 1, records.pack(records.read_header(header), steps), game_id),
            )

    def forget_key(self, table: str) -> None:
        with self._writing():
            self._db.execute("UPDATE handed SET key = NULL WHERE table_id = ?", (table,))

    def keep_arrival(self, arrival: Arrival) -> None:
        """It takes up the room that it will need, so that a disk that is too full says so now."""
        label = arrival.parcel.label
        with self._writing():
            self._db.execute(ARRIVALS)
            for game in label.games:
                self._check_id_is_free(game.id, game.started)
            row = (label.table, msgspec.msgpack.encode(arrival), 2 * label.size)
            self._db.execute("INSERT OR REPLACE INTO arrivals VALUES (?, ?, zeroblob(?))", row)

    def arrivals(self) -> list[Arrival]:
        with _explained():
            rows = self._db.execute("SELECT arrival FROM arrivals") if self._has("arrivals") else ()
            return [msgspec.msgpack.decode(data, type=Arrival) for (data,) in rows]

    def drop_arrival(self, table: str) -> None:
        with self._writing():
            self._db.execute("DELETE FROM arrivals WHERE table_id = ?", (table,))

    def adopt(self, contents: Contents, winners: list[str] | None) -> None:
        """Turn an arrival into games of this machine's own, all or nothing. `winners` are of the last one."""
        table = contents.seating.table
        with self._writing():
            if not self._db.execute("DELETE FROM arrivals WHERE table_id = ?", (table,)).rowcount:
                raise Refusal(
                    "in_use", tr("That game is being played at another table on this machine. Join it there.")
                )
            self._db.execute(HANDED)
            self._db.execute("DELETE FROM handed WHERE table_id = ?", (table,))
            for game in contents.games:
                header = game.header
                self._check_id_is_free(header.id, header.started)
                self._save_game(header, game.seating, winners if game is contents.games[-1] else None)
                self._save_steps(header.id, game.steps, 0)
            for seating in [*reversed(contents.other_instances), contents.seating]:
                self._save_instance(seating)

    def _check_id_is_free(self, game_id: str, started: float) -> None:
        """Only the record of the very same game may be replaced."""
        query = "SELECT 1 FROM games WHERE id = ? AND (record IS NULL OR started != ?)"
        if self._db.execute(query, (game_id, started)).fetchone():
            raise Refusal("in_use", tr("Another game here has the same id, and is left as it is."))

    def _games_in_transit(self) -> Iterator[SavedGame]:
        def unfinished(game: Listed) -> SavedGame:
            return SavedGame(**scrub(msgspec.structs.asdict(game)), finished=False, winners=[])

        rows = self._db.execute("SELECT listed, heir, key FROM handed") if self._has("handed") else ()
        for listed, heir, key in rows:
            yield unfinished(msgspec.json.decode(listed, type=Listed))._replace(handed_to=heir, key=key)
        for arrival in self.arrivals():
            for game in arrival.parcel.label.games:
                yield unfinished(game)._replace(arriving_from=arrival.sender)

    def _has(self, table: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone())

    def _save_game(self, header: records.Header, seating: Seating, winners: list[str] | None) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, NULL, ?, ?, NULL)",
            (*_summary(header, winners), records.encode(header), records.encode(seating)),
        )

    def _save_steps(self, game_id: str, steps: Sequence[bytes], first: int) -> None:
        rows = [(game_id, number, steps[number]) for number in range(first, len(steps))]
        self._db.executemany("INSERT OR REPLACE INTO steps VALUES (?, ?, ?)", rows)

    def _save_instance(self, seating: Seating) -> None:
        self._db.execute(INSTANCES)
        row = (seating.instance, seating.table, records.encode(seating))
        self._db.execute("INSERT OR REPLACE INTO instances VALUES (?, ?, ?)", row)

    def _prepare(self, path: Path, *, only_to_read: bool) -> None:
        """Nothing is written until the file is known to be sound, and ours to write."""
        if self._version() > FORMAT:
            raise Refusal("newer_format", tr("{path} is from a newer Kitchen. Update to use it.", path=path))
        if only_to_read and self._version():
            self._db.execute("PRAGMA query_only = ON")
            return
        if (verdict := self._db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
        if self._db.execute("SELECT 1 FROM sqlite_master").fetchone() and not self._version():
            raise sqlite3.DatabaseError("it holds something else")
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
        self._db.execute(f"PRAGMA wal_autocheckpoint = {WAL_PAGES}")
        self._db.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")
        self._db.execute("PRAGMA secure_delete = FAST")  # or deleting steps would need as much room again
        if not self._version():
            # SQLite does not wait its turn to change the journal mode, so first-comers take turns here.
            with FileLock(folder("locks") / "store", mode=0o600):
                self._db.execute("PRAGMA journal_mode = WAL")
                with self._writing():
                    for statement in () if self._version() else SCHEMA:
                        self._db.execute(statement)

    def _version(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with _explained(), self._db:
            self._size_limit.leave_room_for_wal()
            self._db.execute("BEGIN IMMEDIATE")
            yield


def saved_games() -> list[SavedGame]:
    """Newest first."""
    return look(Store.games)


def look(read: Callable[[Store], list[T]]) -> list[T]:
    """Read a list from the store. Looking creates nothing."""
    if not exists():
        return []
    with closing(Store()) as store:
        return read(store)


def exists() -> bool:
    return os.path.exists(home() / FILE)  # noqa: PTH110 (Path.exists raises on a folder that we may not enter)


def _summary(header: records.Header, winners: list[str] | None) -> tuple[object, ...]:
    names = records.credited_names(header)
    credited = dict(zip(header.names, names, strict=True))
    won = None if winners is None else json.dumps([credited.get(name, name) for name in winners])
    return header.id, header.game, header.title, header.started, json.dumps(names), won
