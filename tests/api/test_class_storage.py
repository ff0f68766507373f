"""What a class server keeps for each browser."""

import io
import json
import random
import zipfile

import pytest

from networks import network
from neuronpad import create_app
from neuronpad.engine.limits import MEGABYTE
from neuronpad.storage.quota import Quota

BROWSER = {"Origin": "http://localhost"}


def table(seed, size):
    """A few rows of text that does not compress to less than half."""
    rng = random.Random(seed)
    rows = [f"{rng.randbytes(25_000).hex()},{n}" for n in range(size // 50_000)]
    return "\n".join(["text,number", *rows]).encode()


def upload(client, file, **options):
    return json.loads(client.post("/api/tables", data=file, **options).text.splitlines()[-1])


def save(client, id_, document, sequence=1, **options):
    body = {"network": document, "writer": "w", "sequence": sequence, "revision": 0}
    return client.put(f"/api/networks/{id_}", json=body, **options)


def trained_on(stored, **fields):
    return network("", name="Mine", data={"source": "table", "stored": stored, **fields})


def has_table(client, stored):
    body = {"network": trained_on(stored), "format": "json", "with_data": True}
    return client.post("/api/export", json=body).status_code == 200


@pytest.fixture
def student(monkeypatch):
    monkeypatch.setattr("neuronpad.web.site.CLASS_QUOTA", Quota(MEGABYTE, 99 * MEGABYTE))
    return create_app().test_client()


def test_uploads_that_were_never_used_make_way(student):
    used = upload(student, table("used", 500_000))["stored"]
    save(student, "mine", trained_on(used))
    unused = [upload(student, table(n, 500_000))["stored"] for n in range(8)]
    assert save(student, "long", network("", notes="x" * 300_000)).status_code == 200
    assert [has_table(student, each) for each in (used, unused[0], unused[-1])] == [
        True,
        False,
        True,
    ]


def test_a_table_that_the_history_needs_does_not_make_way(student):
    first, second = (upload(student, table(n, 700_000))["stored"] for n in range(2))
    save(student, "mine", trained_on(first))
    save(student, "mine", trained_on(second), sequence=2)
    assert "limit of 1 MB" in upload(student, table(2, 700_000))["error"]
    assert has_table(student, first)


def test_download_all_holds_a_table_that_is_too_large_for_its_network_file():
    student, file = create_app().test_client(), table(0, 7_000_000)
    save(student, "mine", trained_on(upload(student, file)["stored"], name="../big.tsv"))
    with student.get("/api/networks.zip") as reply:
        archive = zipfile.ZipFile(io.BytesIO(reply.data))
    assert archive.namelist() == ["mine.json", "mine.table.tsv"]

    elsewhere = create_app().test_client()
    opened = elsewhere.post("/api/read", data=archive.read("mine.json")).json["network"]
    assert archive.read("mine.table.tsv") == file
    assert upload(elsewhere, file)["stored"] == opened["data"]["stored"]


def test_a_browser_that_keeps_no_cookies_is_not_told_that_anything_is_saved():
    forgetful = create_app().test_client(use_cookies=False)
    forgetful.get("/")
    refused = save(forgetful, "mine", network("a"), headers=BROWSER)
    assert (refused.status_code, "keeps no cookies" in refused.json["error"]) == (507, True)
    assert "keeps no cookies" in upload(forgetful, b"a,b\n1,2", headers=BROWSER)["error"]
    computed = forgetful.post("/api/forward", json={"network": network("a")}, headers=BROWSER)
    assert computed.status_code == 200


def test_a_browser_whose_cookie_was_cleared_saves_at_the_next_try():
    student = create_app().test_client()
    statuses = [save(student, "mine", network("a"), headers=BROWSER).status_code for _ in range(2)]
    assert statuses == [507, 200]
