"""The database's tables. Migration n takes a database from version n to n + 1.

Add to the end of the list, and never change a migration that has been released.
"""

MIGRATIONS = [
    [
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
        *(
            f"""
            CREATE TRIGGER {table}_{event} AFTER {event} ON {table} BEGIN
                INSERT INTO usage VALUES ({row}.owner, {sign}length({row}.body))
                ON CONFLICT (owner) DO UPDATE SET bytes = bytes + excluded.bytes;
            END
            """
            for table in ("revisions", "shares")
            for event, row, sign in (("insert", "new", ""), ("delete", "old", "-"))
        ),
    ],
]
