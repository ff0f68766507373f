"""Nothing that the server has called saved is lost."""

import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path

import pytest

from networks import layered
from neuronpad import NeuronpadError, create_app, load
from servers import request

RELEASED = Path(__file__).parents[1] / "released/1"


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

    path.write_bytes(b"not a database" * 100)
    with pytest.raises(NeuronpadError, match="not a database"):
        create_app()
    assert path.read_bytes() == b"not a database" * 100


class TestVersion1:
    """Every later release must open these. Never regenerate them."""

    def test_the_file(self):
        # größe = 0.1 × (0 − 1) × 1e-7 + 0.3 × (2 − 2) × 1e-7 < 0, and its slope is 0.
        assert load(RELEASED / "network.json").predict([[0, 0, 0, 2], [0, 1, 0, 2]]).tolist() == [
            [1],
            [0],
        ]

    def test_the_link(self, client):
        file = client.post("/api/read", data=(RELEASED / "network.json").read_bytes()).json
        opened = client.post(
            "/api/links/read", json={"fragment": (RELEASED / "link.txt").read_text()}
        ).json
        assert opened["network"] == file["network"]
        assert opened["view"]["playhead"] == {"key": "inputs", "index": 0, "progress": 1}

    def test_the_database(self, data_dir):
        data_dir.mkdir()
        shutil.copy(RELEASED / "neuronpad.sqlite3", data_dir)
        client = create_app(personal=True).test_client()
        file = client.post("/api/read", data=(RELEASED / "network.json").read_bytes()).json
        assert client.get("/api/start").json["network"] == file["network"]
        assert client.get("/api/networks/kept/revisions/1").json["network"]["name"] == "First draft"
        assert client.get("/api/networks?deleted").json["networks"][0]["name"] == "Thrown away"
        [link] = client.get("/api/links").json
        shared = client.post("/api/links/read", json={"fragment": f"s={link['token']}"}).json
        assert len(shared["network"]["neurons"]) == 20
