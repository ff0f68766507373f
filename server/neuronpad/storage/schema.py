"""The database's tables.

Each entry of MIGRATIONS takes a database to the version that is its key. Add to the end, and never
change one that has been released. A step is an SQL statement, or a function of the connection.
"""

import sqlite3
from collections.abc import Callable

import msgspec

from neuronpad.engine.network import Network
from neuronpad.storage.summary import summarise


def _counting_bytes(table: str) -> list[str]:
    return [
        f"""
        CREATE TRIGGER {table}_{event} AFTER {event} ON {table} BEGIN
            INSERT INTO usage VALUES ({row}.owner, {sign}length({row}.body))
            ON CONFLICT (owner) DO UPDATE SET bytes = bytes + excluded.bytes;
        END
        """
        for event, row, sign in (("insert", "new", ""), ("delete", "old", "-"))
    ]


def _recount_layers(connection: sqlite3.Connection) -> None:
    latest = "SELECT owner, id, body FROM networks JOIN revisions USING (owner, id, revision)"
    recounted = [
        (summarise(msgspec.json.decode(body, type=Network))["layers"], owner, id_)
        for owner, id_, body in connection.execute(latest)
    ]
    connection.executemany("UPDATE networks SET layers = ? WHERE owner = ? AND id = ?", recounted)


MIGRATIONS: dict[int, list[str | Callable[[sqlite3.Connection], None]]] = {
    2: [
        """
        CREATE TABLE networks (
            owner TEXT NOT NULL,
            id TEXT NOT NULL,
            name TEXT NOT NULL,
            words TEXT NOT NULL,     -- name, notes and labels, case-folded, for searching
            layers TEXT NOT NULL,    -- JSON: the size of each layer
            revision INTEGER NOT NULL,
            forked INTEGER NOT NULL, -- made to keep the second of two tabs' edits
            edited REAL NOT NULL,
            opened REAL NOT NULL,
            deleted REAL,
            PRIMARY KEY (owner, id)
        )
        """,
        """
        CREATE TABLE revisions (
            owner TEXT NOT NULL,
            id TEXT NOT NULL,
            revision INTEGER NOT NULL,
            saved REAL NOT NULL,
            writer TEXT NOT NULL,    -- with sequence, recognises a save that is sent twice
            sequence INTEGER NOT NULL,
            hash TEXT NOT NULL,
            body BLOB NOT NULL,      -- the network file
            PRIMARY KEY (owner, id, revision),
            FOREIGN KEY (owner, id) REFERENCES networks ON DELETE CASCADE
        )
        """,
        """
        CREATE TABLE shares (
            token TEXT PRIMARY KEY,
            owner TEXT NOT NULL,
            name TEXT NOT NULL,
            created REAL NOT NULL,
            hash TEXT NOT NULL,
            body BLOB NOT NULL,      -- a link's JSON
            UNIQUE (owner, hash)
        )
        """,
        "CREATE TABLE usage (owner TEXT PRIMARY KEY, bytes INTEGER NOT NULL)",
        *_counting_bytes("revisions"),
        *_counting_bytes("shares"),
        """
        CREATE TABLE tables (
            owner TEXT NOT NULL,
            hash TEXT NOT NULL,
            stored REAL NOT NULL,
            body BLOB NOT NULL,      -- the user's data file, compressed with zlib
            PRIMARY KEY (owner, hash)
        )
        """,
        """
        CREATE TABLE table_uses (
            owner TEXT NOT NULL,
            id TEXT NOT NULL,
            hash TEXT NOT NULL,
            PRIMARY KEY (owner, id, hash),
            FOREIGN KEY (owner, id) REFERENCES networks ON DELETE CASCADE
        )
        """,
        # Deleting a network for good deletes its data too, unless another network has it.
        """
        CREATE TRIGGER table_unused AFTER DELETE ON table_uses BEGIN
            DELETE FROM tables WHERE owner = old.owner AND hash = old.hash AND NOT EXISTS
                (SELECT 1 FROM table_uses WHERE owner = old.owner AND hash = old.hash);
        END
        """,
        *_counting_bytes("tables"),
    ],
    3: [
        _recount_layers,
        # Not a column of revisions, where SQLite would have to read past the body to reach it.
        """
        CREATE TABLE designs (
            owner TEXT NOT NULL,
            id TEXT NOT NULL,
            revision INTEGER NOT NULL,
            design TEXT NOT NULL,    -- a hash of all but the inputs' values
            PRIMARY KEY (owner, id, revision),
            FOREIGN KEY (owner, id, revision) REFERENCES revisions ON DELETE CASCADE
        )
        """,
        # The network may not have been saved yet: its tab chose the id.
        """
        CREATE TABLE share_sources (
            token TEXT NOT NULL REFERENCES shares ON DELETE CASCADE,
            owner TEXT NOT NULL,
            id TEXT NOT NULL,
            PRIMARY KEY (owner, id, token)
        )
        """,
        "CREATE INDEX share_sources_by_token ON share_sources (token)",
    ],
    4: [
        # Of a deck: how many pages it has, and its first network if that is small.
        "ALTER TABLE networks ADD COLUMN pages INTEGER",
        "ALTER TABLE networks ADD COLUMN cover BLOB",
    ],
}
