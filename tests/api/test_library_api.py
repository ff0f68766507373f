import io
import json
import zipfile

import pytest

from networks import every_field, layered, network, neuron
from neuronpad import create_app
from neuronpad.storage.revisions import Revision, surplus


def weighted(weight, name="Mine"):
    return network("a", neuron("y", "step", {"a": weight}), name=name)


class Tab:
    def __init__(self, client, writer, id_="one", revision=0):
        self.client, self.id = client, id_
        self.fields = {"writer": writer, "sequence": 0, "revision": revision}

    def body(self, document, **fields):
        self.fields["sequence"] += 1
        return {"network": document, **self.fields, **fields}

    def save(self, document, **fields):
        reply = self.client.put(f"/api/networks/{self.id}", json=self.body(document, **fields))
        assert reply.status_code == 200, reply.json
        self.id, self.fields["revision"] = reply.json["id"], reply.json["revision"]
        return reply.json


def listed(client, query=""):
    return client.get(f"/api/networks?{query}").json["networks"]


def test_a_saved_network_comes_back_whole_and_first(client):
    Tab(client, "a", "older").save(weighted(1))
    Tab(client, "b").save(every_field())
    assert client.get("/api/start").json["network"] == every_field()
    client.post("/api/networks/older/open")
    assert client.get("/api/start").json["id"] == "older"
    assert client.get("/api/start?id=one").json["id"] == "one"


def test_two_tabs_that_edit_one_network_both_keep_their_work(client):
    first = Tab(client, "first")
    first.save(weighted(1))
    second = Tab(client, "second", revision=1)
    first.save(weighted(2))
    second.save(weighted(3))
    first.save(weighted(4))
    second.save(weighted(5))
    assert [(entry["network"], entry["forked"]) for entry in listed(client)] == [
        (weighted(5), True),
        (weighted(4), False),
    ]


def test_saves_that_are_repeated_or_overtaken_change_nothing(client):
    tab = Tab(client, "tab")
    early, late = tab.body(weighted(1)), tab.body(weighted(2))
    for body in (late, early, late):
        assert client.put("/api/networks/one", json=body).json["revision"] == 1
    Tab(client, "other", revision=1).save(weighted(3))
    client.put("/api/networks/one", json=late)
    assert [entry["network"] for entry in listed(client)] == [weighted(3)]


def test_a_conflicting_save_that_is_repeated_forks_once(client):
    Tab(client, "first").save(weighted(1))
    body = Tab(client, "second").body(weighted(2))
    for _ in range(2):
        client.put("/api/networks/one", json=body)
    assert len(listed(client)) == 2


def test_search_takes_words_as_text_in_any_case(client):
    Tab(client, "a", "a").save(weighted(1, "Größe 100% test"))
    Tab(client, "b", "b").save(network("", neuron("y", "step", {}, label="peck")))
    for words, ids in [
        ("GRÖSSE test", ["a"]),
        ("%25", ["a"]),
        ("_", []),
        ("PECK", ["b"]),
        ("'", []),
    ]:
        assert [entry["id"] for entry in listed(client, f"search={words}")] == ids


def test_only_a_deleted_network_can_go_for_good(client):
    Tab(client, "tab").save(weighted(1))
    assert client.post("/api/networks/one/purge").status_code == 404
    client.post("/api/networks/one/delete")
    assert (listed(client), len(listed(client, "deleted"))) == ([], 1)
    client.post("/api/networks/one/purge")
    assert client.get("/api/networks/one").status_code == 404


def test_download_all_keeps_networks_of_one_name_apart(client):
    for index, name in enumerate(["../Same", "same", "Other"]):
        Tab(client, "tab", f"id{index}").save(weighted(index, name))
    with client.get("/api/networks.zip") as reply, zipfile.ZipFile(io.BytesIO(reply.data)) as files:
        assert files.namelist() == ["same.json", "same (2).json", "other.json"]
        assert json.loads(files.read("same (2).json")) == weighted(1, "same")


def test_revisions_are_bounded(client):
    tab = Tab(client, "tab")
    for weight in range(1, 41):
        tab.save(weighted(weight))
    kept = [entry["revision"] for entry in client.get("/api/networks/one/revisions").json]
    assert kept[:20] == list(range(40, 20, -1))
    assert len(kept) <= 21
    assert client.get("/api/networks/one/revisions/25").json["network"] == weighted(25)


def test_setting_the_inputs_pushes_no_edit_out_of_the_history(client):
    tab = Tab(client, "tab")
    for weight in (1, 2):
        tab.save(weighted(weight))
    for flip in range(1, 31):
        tab.save({**weighted(2), "inputs": [{"id": "a", "value": flip % 2}]})
    history = client.get("/api/networks/one/revisions").json
    assert [(each["revision"], each["only_inputs"]) for each in history] == [
        (32, True),
        (31, True),
        (2, False),
        (1, False),
    ]
    tab.save(weighted(3))
    tab.save(weighted(4))
    history = client.get("/api/networks/one/revisions").json
    assert [each["revision"] for each in history] == [34, 33, 2, 1]


def test_older_revisions_thin_out_and_large_ones_are_few():
    minute_apart = [Revision(n, saved=60.0 * n, bytes=10) for n in range(59, -1, -1)]
    dropped = surplus(minute_apart, max_bytes=10_000)
    assert sorted(set(range(40)) - set(dropped)) == [9, 19, 29, 39]
    assert surplus(minute_apart[:5], max_bytes=30) == [56, 55]
    assert surplus(minute_apart[:5], max_bytes=1) == [57, 56, 55]


def test_a_large_network_is_saved_and_run_as_changes(client):
    document = layered(50, 50, 2)
    tab = Tab(client, "tab")
    base = tab.save(document)["base"]

    moved = {**document["neurons"][1], "x": 5, "y": 6}
    changed = neuron("n2.1", "linear", {"n0.0": 2})
    changes = {**document, "neurons": [[0, 1], {**moved, "weights": 1}, [2, 51], changed]}
    tab.save(changes, base=base)
    document["neurons"][1], document["neurons"][51] = moved, changed
    assert client.get("/api/networks/one").json["network"] == document

    reply = client.post("/api/forward", json={"network": changes, "base": base, "rows": [[3] * 50]})
    assert reply.json["rows"][0][1] == 6


@pytest.mark.parametrize(
    ("neurons", "status"), [([[0, 999]], 400), ([[50, 52]], 400), ([[0, 52]] * 999, 413), (7, 400)]
)
def test_changes_are_checked_like_any_network(client, neurons, status):
    document = layered(50, 50, 2)
    base = client.post("/api/forward", json={"network": document}).json["base"]
    body = {"network": {**document, "neurons": neurons}, "base": base}
    assert client.post("/api/forward", json=body).status_code == status


def test_a_server_that_lacks_the_base_asks_again(client):
    assert (
        client.post("/api/forward", json={"network": weighted(1), "base": "f"}).status_code == 409
    )


def test_a_table_is_private_and_goes_with_the_last_network_that_used_it():
    app = create_app()
    owner, other = app.test_client(), app.test_client()
    lines = owner.post("/api/tables", data=b"a,b\n1,2\n3,4").text.splitlines()
    data = {"source": "table", "stored": json.loads(lines[-1])["stored"]}
    assert other.post("/api/tables/preview", json={"data": data}).status_code == 404

    def exported():
        body = {"network": {**weighted(1), "data": data}, "format": "json", "with_data": True}
        return owner.post("/api/export", json=body).status_code

    for id_ in ("first", "second"):
        Tab(owner, "tab", id_).save({**weighted(1), "data": data})
    for id_, status in (("first", 200), ("second", 404)):
        for verb in ("delete", "purge"):
            owner.post(f"/api/networks/{id_}/{verb}")
        assert exported() == status
