"""Unchanging copies behind short links. Whoever has the token may read one."""

import hashlib
import secrets
import time
from typing import Any

from neuronpad.engine.errors import NotFoundError
from neuronpad.storage.database import Database
from neuronpad.storage.quota import Quota, check_quota


class Shares:
    def __init__(self, database: Database, owner: str, quota: Quota | None = None) -> None:
        self._database = database
        self._owner = owner
        self._quota = quota

    def create(self, name: str, body: bytes, network_id: str | None = None) -> str:
        """Sharing the same thing again gives the same token, and takes no more room."""
        hash_ = hashlib.sha256(body).hexdigest()
        with self._database.writing() as connection:
            row = connection.execute(
                "SELECT token FROM shares WHERE owner = ? AND hash = ?", [self._owner, hash_]
            ).fetchone()
            token: str = row["token"] if row else secrets.token_hex(16)
            if not row:
                connection.execute(
                    "INSERT INTO shares VALUES (?, ?, ?, ?, ?, ?)",
                    [token, self._owner, name[:200], time.time(), hash_, body],
                )
                check_quota(connection, self._owner, self._quota)
            if network_id:
                source = [token, self._owner, network_id]
                connection.execute("INSERT OR IGNORE INTO share_sources VALUES (?, ?, ?)", source)
        return token

    def read(self, token: str) -> bytes:
        with self._database.reading() as connection:
            row = connection.execute("SELECT body FROM shares WHERE token = ?", [token]).fetchone()
        if row is None:
            raise NotFoundError("The link has been withdrawn, or was made on another server.")
        return bytes(row["body"])

    def all(self) -> list[dict[str, Any]]:
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT token, name, created FROM shares WHERE owner = ? ORDER BY created DESC",
                [self._owner],
            ).fetchall()
        return [dict(row) for row in rows]

    def tokens_of(self, network_id: str) -> list[str]:
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT token FROM share_sources WHERE owner = ? AND id = ?",
                [self._owner, network_id],
            ).fetchall()
        return [row["token"] for row in rows]

    def withdraw(self, token: str) -> None:
        with self._database.writing() as connection:
            cursor = connection.execute(
                "DELETE FROM shares WHERE owner = ? AND token = ?", [self._owner, token]
            )
        if cursor.rowcount == 0:
            raise NotFoundError("That is not one of your links.")
