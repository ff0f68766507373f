"""How much one owner, and all of them, may store."""

import sqlite3
from dataclasses import dataclass

from neuronpad.engine.errors import LimitError
from neuronpad.engine.limits import MEGABYTE
from neuronpad.storage.database import StorageError

# The newest is spared, since its owner may be choosing its columns.
_OLDEST_UNUSED_TABLE = """
    SELECT hash FROM tables WHERE owner = :owner
    AND stored < (SELECT max(stored) FROM tables WHERE owner = :owner)
    AND NOT EXISTS (
        SELECT 1 FROM table_uses JOIN revisions USING (owner, id)
        WHERE owner = :owner AND table_uses.hash = tables.hash
        AND instr(revisions.body, CAST('"stored":"' || tables.hash || '"' AS BLOB))
    )
    ORDER BY stored LIMIT 1
"""


@dataclass(frozen=True)
class Quota:
    owner_bytes: int
    total_bytes: int
    refusal: str | None = None  # why nothing at all may be stored for now


def check_quota(connection: sqlite3.Connection, owner: str, quota: Quota | None) -> None:
    """Call it after writing: the error rolls the write back. Unused tables go to make room."""
    if quota is None:
        return
    if quota.refusal:
        raise StorageError(quota.refusal)
    while _bytes_of(connection, owner) > quota.owner_bytes:
        unused = connection.execute(_OLDEST_UNUSED_TABLE, {"owner": owner}).fetchone()
        if unused is None:
            raise LimitError(
                f"You have reached this server's limit of {quota.owner_bytes // MEGABYTE} MB for "
                "each browser. In My networks, delete something for good or withdraw a link."
            )
        connection.execute("DELETE FROM tables WHERE owner = ? AND hash = ?", [owner, *unused])
    (total,) = connection.execute(
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    ).fetchone()
    if total > quota.total_bytes:
        raise LimitError(
            f"This server has reached its limit of {quota.total_bytes // MEGABYTE:,} MB in all."
        )


def _bytes_of(connection: sqlite3.Connection, owner: str) -> int:
    (used,) = connection.execute("SELECT bytes FROM usage WHERE owner = ?", [owner]).fetchone()
    return int(used)
