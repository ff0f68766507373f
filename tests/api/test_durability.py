"""Nothing that the server has called saved is lost."""

import sqlite3
import threading
from contextlib import closing, suppress
from http.client import HTTPException

import pytest

from networks import layered
from neuronpad import NeuronpadError, create_app
from servers import request


def save(server, number, document):
    body = {"network": {**document, "name": str(number)}, "writer": "w", "sequence": number}
    return request(server.url + "api/networks/one", {**body, "revision": 0}, "PUT")


def test_a_server_killed_in_mid_write_keeps_all_that_it_acknowledged(start_server, data_dir):
    document = layered(100, 100)
    acknowledged = [0]
    log = data_dir / "neuronpad.sqlite3-wal"

    def keep_saving(server, started):
        with suppress(OSError, HTTPException):
            for number in range(acknowledged[-1] + 2, 100_000):
                assert save(server, number, document)[0] == 200
                acknowledged.append(number)
                started.set()

    for _ in range(4):
        server, started = start_server("--port", 0), threading.Event()
        writer = threading.Thread(target=keep_saving, args=(server, started))
        writer.start()
        assert started.wait(60)
        # The log changes only while a transaction is being written, so that is when to strike.
        written = log.stat().st_mtime_ns
        while log.stat().st_mtime_ns == written and writer.is_alive():
            pass
        server.kill()
        writer.join()

        saved = create_app(personal=True).test_client().get("/api/networks/one").json["network"]
        assert int(saved["name"]) - acknowledged[-1] in (0, 1)
        assert saved["neurons"] == document["neurons"]
    with closing(sqlite3.connect(data_dir / "neuronpad.sqlite3")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_full_disk_refuses_the_save_and_keeps_the_last_one():
    app = create_app(personal=True)
    client = app.test_client()

    def put(sequence, document):
        body = {"network": document, "writer": "w", "sequence": sequence, "revision": 0}
        return client.put("/api/networks/one", json=body)

    put(1, layered(2, 2))
    with app.extensions["neuronpad"].database.reading() as connection:
        connection.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size
    refused = put(2, layered(60, 60))
    assert (refused.status_code, "disk is full" in refused.json["error"]) == (507, True)
    assert client.get("/api/start").json["network"] == layered(2, 2)


def test_a_newer_or_broken_database_is_left_alone(data_dir):
    create_app()
    path = data_dir / "neuronpad.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(NeuronpadError, match="version 99, from a newer Neuronpad"):
        create_app()

    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 1")
    with pytest.raises(NeuronpadError, match="version 1, which no release"):
        create_app()

    path.write_bytes(b"not a database" * 100)
    with pytest.raises(NeuronpadError, match="not a database"):
        create_app()
    assert path.read_bytes() == b"not a database" * 100
