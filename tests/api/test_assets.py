"""The page's assets: kept until they change, compressed, and of the right type."""

import gzip
import os
import re
import shutil
import sys
from pathlib import PurePosixPath
from urllib.request import urlopen

import pytest

from neuronpad import assets, create_app

# As on a Windows machine whose registry some other program has spoilt.
POISONED = [
    sys.executable,
    "-c",
    "import mimetypes;"
    "[mimetypes.add_type('text/plain', suffix) for suffix in ('.css', '.js', '.svg')];"
    "from neuronpad.cli import main; main()",
]


def addresses(page):
    return re.findall(r'(?:href|src)="(static/[^"]+)"', page)


def entry_of(client):
    return next(each for each in addresses(client.get("/").text) if each.endswith("/main.js"))


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    folder = shutil.copytree(assets.STATIC, tmp_path / "static")
    monkeypatch.setattr(assets, "STATIC", folder)
    return folder


def test_the_browser_may_keep_every_asset_but_not_the_page():
    client = create_app().test_client(use_cookies=False)
    page = client.get("/")
    assert page.headers["Cache-Control"] == "no-store"
    replies = [client.get(address) for address in addresses(page.text)]
    assert {
        (r.status_code, r.headers["Cache-Control"], r.headers.get("Set-Cookie")) for r in replies
    } == {(200, "public, max-age=31536000, immutable", None)}


@pytest.mark.parametrize(
    ("accepted", "encoding"), [("gzip, br", "gzip"), ("", None), ("gzip;q=0", None)]
)
def test_assets_are_compressed_for_a_browser_that_accepts_it(client, accepted, encoding):
    reply = client.get(entry_of(client), headers={"Accept-Encoding": accepted})
    assert (reply.content_encoding, reply.headers["Vary"]) == (encoding, "Accept-Encoding")
    content = gzip.decompress(reply.data) if encoding else reply.data
    assert content == (assets.STATIC / "js/main.js").read_bytes()


def test_an_edit_shows_on_reload_at_a_new_address(client, checkout):
    before = entry_of(client)
    (checkout / "js/extra.js").write_text("")
    (checkout / "js/main.js").write_text('import "./extra.js";')
    after = entry_of(client)
    assert client.get(after).text == 'import "./extra.js";'
    assert after.replace("main.js", "extra.js") in addresses(client.get("/").text)
    assert client.get(before).status_code == 404


def test_the_address_follows_the_content_and_not_its_date(client, checkout):
    before = entry_of(client)
    os.utime(checkout / "js/main.js", (0, 0))
    assert entry_of(client) == before


def test_a_worker_that_has_not_served_the_page_serves_its_assets(client, start_server):
    with urlopen(start_server("--port", 0).url + entry_of(client)) as reply:
        assert reply.read() == (assets.STATIC / "js/main.js").read_bytes()


@pytest.mark.parametrize("path", ["missing.js", "../../assets.py"])
def test_a_missing_asset_is_not_remembered(client, path):
    reply = client.get(entry_of(client).replace("main.js", path))
    assert (reply.status_code, reply.headers["Cache-Control"]) == (404, "no-store")


def test_types_are_right_whatever_the_system_says(start_server):
    url = start_server("--port", 0, program=POISONED).url
    with urlopen(url) as page:
        samples = {PurePosixPath(each).suffix: each for each in addresses(page.read().decode())}
    types = {}
    for suffix, address in samples.items():
        with urlopen(url + address) as reply:
            types[suffix] = reply.headers.get_content_type()
    assert types == {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
