"""What release 0.1.0 wrote. Every later release must open it whole. Never regenerate it."""

import base64
import io
import json
import math
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from neuronpad import create_app, load
from neuronpad.cli import main
from neuronpad.loading import open_example

RELEASED = Path(__file__).parents[1] / "released/0.1.0"


def document(name):
    return json.loads((RELEASED / name).read_text(encoding="utf-8"))


def price_by_pencil(area, green, red):
    trained = document("trained.json")
    signals = {"x1": (area - 93.69) * 0.02693, "x2": green, "x3": red}
    for each in trained["neurons"]:
        z = each["bias"] + sum(weight * signals[id_] for id_, weight in each["weights"].items())
        signals[each["id"]] = math.tanh(z) if each["activation"] == "tanh" else z
    return signals["y"]


@pytest.mark.parametrize("name", ["network.json", "trained.json", "exercise.json"])
def test_a_file_is_written_back_unchanged(name, tmp_path):
    CliRunner().invoke(main, ["convert", str(RELEASED / name), str(tmp_path / name)])
    assert (tmp_path / name).read_bytes() == (RELEASED / name).read_bytes()


def test_the_file_with_every_field_runs():
    # größe = 0.1 × (0 − 1) × 1e-7 + 0.3 × (2 − 2) × 1e-7 < 0, and its slope is 0.
    outputs = load(RELEASED / "network.json").predict([[0, 0, 0, 2], [0, 1, 0, 2]])
    assert outputs.tolist() == [[1], [0]]


@pytest.mark.parametrize("name", ["trained.json", "trained.onnx"])
def test_the_trained_network_and_its_export_predict(name):
    rows = [[100, 1, 0], [50, 0, 1]]
    expected = [price_by_pencil(*row) for row in rows]
    assert load(RELEASED / name).predict(rows)[:, 0].tolist() == pytest.approx(expected)


def test_the_export_with_the_tie_rule_opens_as_its_neurons():
    adder = load(RELEASED / "adder.onnx")
    assert adder.outputs == ["sum", "carry"]
    assert adder.predict([[0, 1], [1, 1]]).tolist() == [[1, 0], [0, 1]]


def test_the_exercise_marks_a_solution():
    arguments = ["check", str(RELEASED / "exercise.json"), "example:xor", "--json"]
    [mark] = json.loads(CliRunner().invoke(main, arguments).stdout)
    assert (mark["passed"], mark["total"]) == (4, 4)


def test_the_link(client):
    fragment = (RELEASED / "link.txt").read_text()
    opened = client.post("/api/links/read", json={"fragment": fragment}).json
    assert opened["network"] == document("network.json")
    assert opened["view"] == {
        "grain": "term",
        "playhead": {"key": "inputs", "index": 0, "progress": 1},
        "selected": ["10"],
        "tab": "explore",
        "area": [0, -10, 300, 200],
    }


@pytest.mark.parametrize("name", document("tables.json"))
def test_a_table_that_is_now_guessed_otherwise_gives_its_network_the_same_rows(client, name):
    """`rows` and `loss` are the release's own figures."""
    released = document("tables.json")[name]
    network = released["network"]
    report = client.post("/api/train", json={"network": network, "data": network["data"]}).json
    assert report["training"]["count"] == released["rows"]
    assert report["training"]["loss"] == pytest.approx(released["loss"])


@pytest.mark.parametrize("name", ["the fullest sheet", "merged spellings", "a short header"])
def test_such_a_network_runs_on_its_own_table(name, tmp_path):
    network = document("tables.json")[name]["network"]
    (tmp_path / "n.json").write_text(json.dumps(network))
    (tmp_path / "rows").write_bytes(base64.b64decode(network["data"]["file"]))
    arguments = ["run", str(tmp_path / "n.json"), "--data", str(tmp_path / "rows"), "--json"]
    assert len(json.loads(CliRunner().invoke(main, arguments).stdout)["rows"]) == 24


@pytest.mark.parametrize(
    ("name", "base", "count", "first_bias"),
    [
        ("nine", "029a67d7a158a8e40df4f7f188d3aafe691991284674203c00511c359b6ddc9d", 31, 0.1175),
        ("digits", "4b5d3b94a549e4d9d38357fd54fbef82771470dc4e6f33c8d47259da5668a0fe", 42, 0.063),
    ],
    ids=["nine", "digits"],
)
def test_changes_to_an_example_that_a_browser_kept(client, name, base, count, first_bias):
    changes = msgspec.to_builtins(open_example(name)) | {"neurons": [[0, count]]}
    save = {"network": changes, "base": base, "writer": "w", "sequence": 1, "revision": 0}
    assert client.put("/api/networks/left", json=save).status_code == 200
    assert client.get("/api/networks/left").json["network"]["neurons"][0]["bias"] == first_bias


class TestDatabase:
    @pytest.fixture(autouse=True)
    def released_database(self, data_dir):
        data_dir.mkdir()
        shutil.copy(RELEASED / "neuronpad.sqlite3", data_dir)

    def test_the_lists(self, client):
        listed = client.get("/api/networks").json["networks"]
        assert [(each["name"], each["forked"]) for each in listed] == [
            ("</script> & co", False),
            ("Other tab", True),
            ("Predicting price", False),
        ]
        [deleted] = client.get("/api/networks?deleted").json["networks"]
        assert deleted["name"] == "Thrown away"

    def test_layers_are_counted_again_as_the_canvas_draws_them(self, data_dir):
        adder = msgspec.json.encode(open_example("adder"))
        with closing(sqlite3.connect(data_dir / "neuronpad.sqlite3")) as connection, connection:
            connection.execute("UPDATE revisions SET body = ? WHERE id = 'kept'", [adder])
            connection.execute("UPDATE networks SET layers = '[2, 1, 3, 1]' WHERE id = 'kept'")
        listed = create_app(personal=True).test_client().get("/api/networks").json["networks"]
        assert listed[0]["layers"] == [2, 1, 2, 2]

    def test_the_history(self, client):
        assert client.get("/api/start").json["network"] == document("network.json")
        drafts = [client.get(f"/api/networks/kept/revisions/{n}").json for n in (1, 2)]
        assert [each["network"]["name"] for each in drafts] == ["First draft", "Second draft"]

    def test_a_save_follows_the_stored_revision(self, client):
        save = {"network": document("trained.json"), "writer": "new", "sequence": 1, "revision": 3}
        saved = client.put("/api/networks/kept", json=save).json
        assert (saved["id"], saved["revision"]) == ("kept", 4)

    def test_the_stored_table(self, client):
        network = client.get("/api/networks/prices").json["network"]
        report = client.post("/api/train", json={"network": network, "data": network["data"]}).json
        assert (report["training"]["count"], report["test"]["count"]) == (32, 8)
        # The release's own figure, so the same rows are still the ones held back.
        assert report["test"]["loss"] == pytest.approx(0.00060814610)

        with client.get("/api/networks.zip") as reply:
            backup = json.loads(
                zipfile.ZipFile(io.BytesIO(reply.data)).read("predicting-price.json")
            )
        assert base64.b64decode(backup["data"]["file"]) == (RELEASED / "table.csv").read_bytes()

    def test_the_short_link(self, client):
        [link] = client.get("/api/links").json
        shared = client.post("/api/links/read", json={"fragment": f"s={link['token']}"}).json
        assert (len(shared["network"]["neurons"]), shared["view"]) == (20, {"grain": "layer"})

    def test_a_students_list(self):
        student = create_app().test_client()
        student.set_cookie("neuronpad_browser", "ab" * 16)
        assert student.get("/api/start").json["network"] == document("exercise.json")
