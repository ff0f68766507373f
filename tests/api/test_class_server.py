import base64
import json
import resource
import socket
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from networks import layered, network, neuron
from neuronpad import create_app
from neuronpad.storage.quota import Quota
from neuronpad.web.rates import RateLimit
from servers import request

SECRET = network("", name="The exam")
MEGABYTE = 2**20


def saving(document, sequence=1):
    return {"network": document, "writer": "w", "sequence": sequence, "revision": 0}


def names(client, **options):
    return [entry["name"] for entry in client.get("/api/networks", **options).json["networks"]]


@pytest.fixture
def host(client):
    client.put("/api/networks/secret", json=saving(SECRET))
    assert names(client) == ["The exam"]
    return client


def test_by_default_each_browser_has_its_own_list_and_none_has_the_hosts(host):
    app = create_app()
    first, second = app.test_client(), app.test_client()
    first.put("/api/networks/secret", json=saving(network("", name="First")))
    assert (names(first), names(second), names(host)) == (["First"], [], ["The exam"])
    for verb in ("open", "duplicate", "delete", "restore", "purge"):
        assert second.post(f"/api/networks/secret/{verb}").status_code == 404
    second.set_cookie("neuronpad_browser", "host")
    assert names(second) == []


@pytest.mark.parametrize(
    "options",
    [
        {"headers": {"X-Forwarded-For": "127.0.0.1"}},
        {"headers": {"Forwarded": "for=127.0.0.1"}},
        {"headers": {"X-Real-IP": "127.0.0.1"}},
        {"headers": {"Via": "1.1 proxy"}},
        {"headers": {"Referer": "http://school.test/"}},
        {"environ_overrides": {"SERVER_PROTOCOL": "HTTP/1.0"}},
        {"environ_overrides": {"REMOTE_ADDR": "192.0.2.7"}},
    ],
)
def test_a_request_through_a_proxy_is_never_the_hosts(host, options):
    assert names(host, **options) == []


def test_the_real_server_sees_a_proxys_headers(host, start_server):
    url = start_server("--port", 0).url + "api/networks"
    assert len(request(url)[1]["networks"]) == 1
    assert request(url, headers={"X-Forwarded-For": "127.0.0.1"})[1]["networks"] == []


@pytest.mark.parametrize(("version", "is_host"), [("1.1", True), ("1.0", False)])
def test_the_real_server_sees_a_proxys_old_protocol(host, start_server, version, is_host):
    head = f"GET /api/networks HTTP/{version}\r\nHost: localhost\r\nConnection: close\r\n\r\n"
    with socket.create_connection(("127.0.0.1", start_server("--port", 0).port)) as connection:
        connection.sendall(head.encode())
        with connection.makefile() as reply:
            status, rest = reply.readline(), reply.read()
    assert ("200" in status, "The exam" in rest) == (True, is_host)


@pytest.mark.parametrize("option", [("--host", "0.0.0.0"), ("--public-url", "http://school.test")])
def test_a_class_server_hides_the_hosts_list_even_from_loopback(host, start_server, option):
    assert request(start_server("--port", 0, *option).url + "api/networks")[1]["networks"] == []


def test_foreign_hosts_are_refused(client):
    public = create_app(public_url="https://school.test/nets").test_client()
    for each, name, status in [
        (client, "localhost:1", 200),
        (client, "[::1]:1", 200),
        (client, "localhost.other.test", 403),
        (client, "192.0.2.7", 403),
        (public, "School.test", 200),
        (public, "192.0.2.7:8642", 200),
        (public, "other.test", 403),
    ]:
        assert each.get("/", headers={"Host": name}).status_code == status, name


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.test"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_cross_site_writes_are_refused(host, headers):
    assert host.post("/api/networks/secret/delete", headers=headers).status_code == 403
    assert names(host) == ["The exam"]


def test_the_policy_is_strict_and_the_cookie_is_guarded():
    reply = create_app(public_url="https://school.test").test_client().get("/")
    assert "default-src 'none'; script-src 'self';" in reply.headers["Content-Security-Policy"]
    assert "unsafe" not in reply.headers["Content-Security-Policy"]
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(reply.headers["Set-Cookie"].split("; "))


def test_only_its_owner_withdraws_a_short_link():
    app = create_app()
    owner, other = app.test_client(), app.test_client()
    link = owner.post("/api/links", json={"network": layered(30, 30)}).json
    assert owner.post("/api/links", json={"network": layered(30, 30)}).json == link
    assert other.delete(f"/api/links/{link['token']}").status_code == 404
    opening = {"fragment": link["fragment"]}
    assert other.post("/api/links/read", json=opening).json["network"] == layered(30, 30)
    owner.delete(f"/api/links/{link['token']}")
    assert "withdrawn" in other.post("/api/links/read", json=opening).json["error"]


@pytest.mark.parametrize(
    ("quota", "words"),
    [
        (Quota(MEGABYTE, 99 * MEGABYTE), "1 MB for each"),
        (Quota(99 * MEGABYTE, MEGABYTE), "1 MB in all"),
    ],
)
def test_stored_bytes_are_limited_and_deleting_frees_them(monkeypatch, quota, words):
    monkeypatch.setattr("neuronpad.web.site.CLASS_QUOTA", quota)
    client = create_app().test_client()
    body = saving(network("", notes="x" * 600_000))
    assert client.put("/api/networks/a", json=body).status_code == 200
    assert words in client.put("/api/networks/b", json=body).json["error"]
    for verb in ("delete", "purge"):
        client.post(f"/api/networks/a/{verb}")
    assert client.put("/api/networks/b", json=body).status_code == 200


def test_one_browser_that_floods_is_slowed_and_its_neighbour_is_not(monkeypatch):
    monkeypatch.setattr("neuronpad.web.rates.time.monotonic", lambda: 0.0)
    app = create_app()
    flooder, neighbour = app.test_client(), app.test_client()
    replies = [flooder.get("/api/site") for _ in range(1002)]
    assert [reply.status_code for reply in replies[-2:]] == [200, 429]
    assert "150 a second" in replies[-1].json["error"]
    assert neighbour.get("/api/site").status_code == 200


def test_a_bucket_refills_at_its_rate(monkeypatch):
    times = iter([0, 0, 0.4, 0.5])
    monkeypatch.setattr("neuronpad.web.rates.time.monotonic", lambda: next(times))
    limit = RateLimit(per_second=2, burst=5)
    assert [limit.allows("a", cost) for cost in (5, 1, 1, 1)] == [True, False, False, True]


def test_oversized_input_is_refused_under_a_cap_on_memory_and_time(start_server, monkeypatch):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (600 * MEGABYTE,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    server = start_server("--port", 0, "--public-url", "http://school.test", preexec_fn=cap)
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 300 * MEGABYTE, 1)).decode()
    wide = network([{"id": "p", "shape": [9]}], neuron("y", "step", {"p": [0] * 2_000_000}))
    for path, body, words in [
        ("read", b" " * 9 * MEGABYTE, "limit of 8 MB"),
        ("read", b"[" + b"[]," * 2_000_000 + b"0]", "200,000 lists"),
        ("read", b"[" * 100_000, "nested too deeply"),
        ("read", json.dumps(wide).encode(), "limit is 250,000"),
        ("forward", {"network": wide}, "limit is 250,000"),
        ("forward", {"network": network([{"id": "p", "shape": [10**9]}])}, "limit is 20,000"),
        ("links/read", {"fragment": f"n={bomb}"}, "limit of 1 MB"),
    ]:
        status, answer = request(f"{server.url}api/{path}", body)
        assert (status in (400, 413), words in answer["error"]) == (True, True), answer
    assert request(server.url + "api/site")[0] == 200


@pytest.fixture
def gunicorn_url(tmp_path):
    """Another WSGI server, given `create_app()` as in docs/hosting.md."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        options = ["--workers=2", f"--bind=fd://{listener.fileno()}", "neuronpad:create_app()"]
        gunicorn = subprocess.Popen(
            [sys.executable, "-m", "gunicorn", *options], pass_fds=[listener.fileno()], cwd=tmp_path
        )
    yield url
    gunicorn.terminate()
    gunicorn.wait()


def test_two_gunicorn_workers_share_one_library(gunicorn_url):
    url = gunicorn_url + "api/networks/"

    def student(number):
        """Each save builds on the last, whichever worker took that."""
        cookie = {"Cookie": f"neuronpad_browser={number:032x}"}
        document = layered(50, 50, seed=number)
        _, saved = request(url + "mine", saving(document), "PUT", cookie)
        for sequence in range(2, 8):
            changes = {**document, "name": str(sequence), "neurons": [[0, 50]]}
            body = {**saving(changes, sequence), "base": saved["base"]}
            _, saved = request(url + "mine", body, "PUT", cookie)
        return request(url + "mine", headers=cookie)[1]["network"] == {**document, "name": "7"}

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(student, range(6))) == [True] * 6


def test_under_gunicorn_a_chunked_table_is_stored_whole_or_refused(gunicorn_url):
    def upload(rows):
        return urlopen(gunicorn_url + "api/tables", iter([b"a,b\n", b"1,2\n" * rows]))

    with upload(10) as reply:
        assert "stored" in json.loads(reply.readlines()[-1])
    with pytest.raises(HTTPError) as refusal:
        upload(8 * MEGABYTE // 4)
    with refusal.value as reply:
        assert "limit of 8 MB" in json.load(reply)["error"]
