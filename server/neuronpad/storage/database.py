"""The SQLite file: opening it, migrating it, and durable transactions."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from neuronpad.engine.errors import LimitError, NeuronpadError
from neuronpad.engine.limits import MEGABYTE
from neuronpad.storage.schema import MIGRATIONS

FILE_NAME = "neuronpad.sqlite3"


class StorageError(NeuronpadError):
    """The disk failed us. Nothing was half written, and trying again later may work."""


@dataclass(frozen=True)
class Quota:
    owner_bytes: int
    total_bytes: int


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.Lock()
        # Opened on first use, because a connection must not cross a WSGI server's fork.
        self._connection: sqlite3.Connection | None = None
        with self._explaining_failure():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(self._connect()) as connection:
                self._migrate(connection)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """By the time that the block ends, all of it is on the disk, or none of it is."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explaining_failure():
            if self._connection is None:
                self._connection = self._connect()
                weakref.finalize(self, self._connection.close)
            with self._connection:
                self._connection.execute(begin)
                yield self._connection

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=20, isolation_level=None, check_same_thread=False
        )
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS otherwise stops at the drive's cache
        connection.execute(f"PRAGMA journal_size_limit = {16 * MEGABYTE}")
        return connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version not in (0, *MIGRATIONS):
                raise NeuronpadError(f"{self.path} has version {version}, {_remedy(version)}")
            for step in (step for n, steps in MIGRATIONS.items() if n > version for step in steps):
                if isinstance(step, str):
                    connection.execute(step)
                else:
                    step(connection)
            if version < max(MIGRATIONS):
                connection.execute(f"PRAGMA user_version = {max(MIGRATIONS)}")
        # SQLite does not wait for this lock. If another worker holds it, that one makes the switch.
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except (sqlite3.DatabaseError, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise StorageError("The disk is full, or cannot be written to.") from error
            cause = getattr(error, "strerror", None) or error
            raise StorageError(f"The data folder cannot be used: {cause}.") from error


def _remedy(version: int) -> str:
    if version > max(MIGRATIONS):
        return "from a newer Neuronpad. Upgrade Neuronpad, or choose another --data-dir."
    return "which no release of Neuronpad has written. Choose another --data-dir."


def check_quota(connection: sqlite3.Connection, owner: str, quota: Quota | None) -> None:
    """Call it after writing: the error rolls the write back."""
    if quota is None:
        return
    (used,) = connection.execute("SELECT bytes FROM usage WHERE owner = ?", [owner]).fetchone()
    if used > quota.owner_bytes:
        raise LimitError(
            f"You have reached this server's limit of {quota.owner_bytes // MEGABYTE} MB for each "
            "browser. In My networks, delete something for good or withdraw a link."
        )
    (total,) = connection.execute(
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    ).fetchone()
    if total > quota.total_bytes:
        raise LimitError(
            f"This server has reached its limit of {quota.total_bytes // MEGABYTE:,} MB in all."
        )
