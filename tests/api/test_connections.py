"""Bodies and replies on a real connection: slow, cut short, chunked, too large and streamed."""

import json
import sqlite3
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from werkzeug.test import Client, create_environ
from werkzeug.wrappers import Response

from networks import layered
from neuronpad.web.middleware import buffer_bodies, limit_concurrency
from servers import Server, request

MEGABYTE = 2**20
TOO_LARGE = (413, {"error": "That is larger than this server's limit of 8 MB."})


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    started = Server(folder, "--port", 0, "--data-dir", ".", "--public-url", "http://school.test")
    yield started
    started.kill()


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=60))


def answer(connection):
    with connection.getresponse() as reply:
        return reply.status, json.load(reply)


def test_a_body_may_come_in_chunks(server):
    document = layered(200, 200)
    text = json.dumps(document).encode()
    with connect(server) as connection:
        connection.request("POST", "/api/read", iter([text[:10], text[10:]]))
        assert answer(connection)[1]["network"] == document


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_the_limit_gets_the_reason_and_keeps_its_connection(server, chunked):
    rows = [b"1,2\n" * (MEGABYTE // 4)] * 9
    with connect(server) as connection:
        connection.request("POST", "/api/tables", iter(rows) if chunked else b"".join(rows))
        assert answer(connection) == TOO_LARGE
        connection.request("GET", "/api/site")
        assert answer(connection)[0] == 200


def test_a_far_larger_body_is_refused_before_it_is_sent(server):
    with connect(server) as connection:
        connection.request("POST", "/api/read", headers={"Content-Length": str(10**10)})
        assert answer(connection) == TOO_LARGE


def test_chunks_are_refused_without_waiting_for_their_end(server):
    with connect(server) as connection:
        connection.request("POST", "/api/read", headers={"Transfer-Encoding": "chunked"})
        connection.send(b"%x\r\n" % (100 * MEGABYTE) + b" " * 16 * MEGABYTE)
        assert answer(connection) == TOO_LARGE


def test_stalled_uploads_hold_up_nobody(server):
    text = json.dumps(layered(2, 1)).encode()
    with ExitStack() as stack:
        uploads = [stack.enter_context(connect(server)) for _ in range(60)]
        for upload in uploads:
            upload.request("POST", "/api/read", text[:5], {"Content-Length": str(len(text))})
        assert request(server.url + "api/site")[0] == 200
        for upload in reversed(uploads):
            upload.send(text[5:])
            assert answer(upload)[0] == 200


def test_a_table_that_is_cut_short_is_not_stored(client):
    app = buffer_bodies(client.application, MEGABYTE)
    cut = {"CONTENT_LENGTH": "100", "wsgi.input_terminated": True}
    with Client(app).post("/api/tables", data=b"a,b\n1,2\n3,4\n", environ_overrides=cut) as reply:
        assert reply.status_code == 400


def test_progress_is_sent_before_the_table_is_stored(start_server, data_dir):
    server = start_server("--port", 0)
    with (
        closing(sqlite3.connect(data_dir / "neuronpad.sqlite3")) as database,
        connect(server) as connection,
    ):
        database.execute("BEGIN IMMEDIATE")  # the server cannot finish until this ends
        connection.request("POST", "/api/tables", b"a,b\n" + b"1,2\n" * 100)
        with connection.getresponse() as reply:
            assert "progress" in json.loads(reply.readline())
            database.rollback()
            assert "stored" in json.loads(reply.readlines()[-1])


def test_a_request_waits_for_a_place_until_a_reply_is_closed():
    app = limit_concurrency(Response("done"), max_requests=1)

    def ask():
        return app(create_environ(), lambda *_: None)

    first = ask()
    second = threading.Thread(target=ask, daemon=True)
    second.start()
    second.join(0.05)
    assert second.is_alive()
    first.close()
    second.join(60)
    assert not second.is_alive()


def test_a_request_that_fails_gives_its_place_back():
    app = limit_concurrency(lambda *_: 1 / 0, max_requests=1)
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            app({}, None)
