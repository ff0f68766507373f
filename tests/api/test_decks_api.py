"""A deck is saved, listed and shared as a network is."""

import base64
import io
import json
import random
import zipfile

import pytest

from networks import deck, layered, network, neuron
from neuronpad import create_app
from neuronpad.engine.limits import MEGABYTE
from neuronpad.formats.deck_file import document_from_json
from neuronpad.formats.recording import OPENING
from neuronpad.storage.quota import Quota

SHOWN = {"inputs": {"a": 0}, "expect": {"y": 0}}
HIDDEN = {"inputs": {"a": 4242}, "expect": {"y": 1}, "hidden": True}
SUM = [{"neuron": "y", "ask": "sum"}]


def weighted(weight, **fields):
    return network([{"id": "a", "value": 3}], neuron("y", "linear", {"a": weight}), **fields)


def worksheet(**fields):
    start = {key: weighted(0)[key] for key in ("inputs", "neurons")}
    exercise = weighted(7777, task="Copy a", cases=[SHOWN, HIDDEN], start=start)
    return deck(
        {"id": "intro", "title": "Welcome", "text": "About **synapses**"},
        {"id": "copy", "network": exercise},
        {"id": "sum", "network": weighted(2), "questions": SUM, "answers": [5555]},
        name="Week 1",
        **fields,
    )


def put(client, document, sequence=1, **fields):
    body = {"network": document, "writer": "w", "sequence": sequence, "revision": 0, **fields}
    return client.put("/api/networks/one", json=body)


def upload(client, file):
    return json.loads(client.post("/api/tables", data=file).text.splitlines()[-1])


def with_table(stored):
    return network("", data={"source": "table", "stored": stored})


def exported(client, document, **fields):
    reply = client.post("/api/export", json={"network": document, "format": "json", **fields})
    return json.loads(base64.b64decode(reply.json["file"]))


def linked(client, document, **fields):
    fragment = client.post("/api/links", json={"network": document, **fields}).json["fragment"]
    return client.post("/api/links/read", json={"fragment": fragment}).json


def recorded(client, document):
    html = client.post("/api/page", json={"network": document}).json["html"]
    return json.loads(html.partition(OPENING.decode())[2].partition("</script>")[0])


def every_way_out(client, document):
    return [
        exported(client, document),
        linked(client, document)["network"],
        recorded(client, document)["network"],
    ]


def test_a_saved_deck_comes_back_whole_and_is_found_by_its_text(client):
    put(client, worksheet(role="author"))
    assert client.get("/api/start").json["network"] == worksheet(role="author")
    [card] = client.get("/api/networks?search=welcome+SYNAPSES").json["networks"]
    assert (card["name"], card["pages"], card["layers"]) == ("Week 1", 3, [1, 1])
    assert card["network"] == worksheet()["pages"][1]["network"]


def test_a_network_becomes_a_deck_and_keeps_its_history(client):
    put(client, weighted(1))
    put(client, deck({"id": "text"}), sequence=2)
    [card] = client.get("/api/networks").json["networks"]
    assert (card["pages"], card["layers"], card["network"]) == (1, [], None)
    assert client.get("/api/networks/one/revisions/1").json["network"] == weighted(1)
    put(client, weighted(2), sequence=3)
    [card] = client.get("/api/networks").json["networks"]
    assert (card["pages"], card["network"]) == (None, weighted(2))


def test_a_deck_is_renamed_duplicated_and_backed_up_whole(client):
    put(client, worksheet(role="author"))
    client.post("/api/networks/one/rename", json={"name": "Quiz"})
    client.post("/api/networks/one/duplicate")
    with client.get("/api/networks.zip") as reply:
        archive = zipfile.ZipFile(io.BytesIO(reply.data))
    assert archive.namelist() == ["quiz.json", "copy-of-quiz.json"]
    opened = client.post("/api/read", data=archive.read("quiz.json")).json["network"]
    assert opened == worksheet(role="author") | {"name": "Quiz"}


def test_a_table_that_a_page_uses_does_not_make_way(monkeypatch):
    monkeypatch.setattr("neuronpad.web.site.CLASS_QUOTA", Quota(MEGABYTE, 99 * MEGABYTE))
    student, rng = create_app().test_client(), random.Random(0)
    files = [
        "\n".join(["text,n", *(f"{rng.randbytes(25_000).hex()},{n}" for n in range(10))]).encode()
        for _ in range(6)
    ]
    document = deck(
        {"id": "a"}, {"id": "b", "network": with_table(upload(student, files[0])["stored"])}
    )
    put(student, document)
    assert all("error" not in upload(student, file) for file in files[1:])
    data = exported(student, document, with_data=True)["pages"][1]["network"]["data"]
    assert base64.b64decode(data["file"]) == files[0]


class TestLargeDeck:
    large = layered(50, 50, 1)

    @pytest.fixture
    def base(self, client):
        return put(client, deck({"id": "a"}, {"id": "b", "network": self.large})).json["base"]

    def test_pages_borrow_from_the_base_even_after_a_restart(self, base):
        client = create_app(personal=True).test_client()
        fewer = {"page": 1, "changes": {**self.large, "neurons": [[0, 50]]}}
        changes = deck({"id": "c", "network": {"page": 1}}, {"id": "d", "network": fewer})
        put(client, changes, sequence=2, base=base)
        assert client.get("/api/networks/one").json["network"] == deck(
            {"id": "c", "network": self.large},
            {"id": "d", "network": {**self.large, "neurons": self.large["neurons"][:50]}},
        )

    def test_a_page_is_computed_with_by_its_own_hash(self, client, base):
        hash_ = client.get("/api/networks/one").json["bases"]["b"]
        changes = {"network": {**self.large, "neurons": [[0, 51]]}, "base": hash_}
        whole = client.post("/api/forward", json={"network": self.large}).json
        assert client.post("/api/forward", json=changes).json["rows"] == whole["rows"]
        assert client.post("/api/forward", json={**changes, "base": base}).status_code == 409

    @pytest.mark.parametrize("index", [0, 2, -1, "1", None])
    def test_a_page_that_has_nothing_to_lend_is_an_error(self, client, base, index):
        reply = put(client, deck({"id": "c", "network": {"page": index}}), sequence=2, base=base)
        assert (reply.status_code, reply.json["error"][:13]) == (400, 'Page 1 ("c"):')

    def test_an_unknown_base_asks_for_the_whole(self, client):
        assert put(client, deck({"id": "c", "network": {"page": 0}}), base="0").status_code == 409

    def test_borrowed_pages_count_towards_the_limits(self):
        student = create_app().test_client()
        base = put(student, deck({"id": "a", "network": self.large})).json["base"]
        pages = [{"id": str(number), "network": {"page": 0}} for number in range(200)]
        assert "limit is 250,000" in put(student, deck(*pages), 2, base=base).json["error"]

    def test_its_short_link_opens_on_the_page_that_was_shared(self, client):
        document = deck({"id": "a"}, {"id": "b", "network": self.large})
        opened = linked(client, document, view={"page": "b"})
        assert (opened["network"], opened["view"]) == (document, {"page": "b"})
        assert len(client.get("/api/links").json) == 1


def test_an_author_sends_no_solution_hidden_case_or_answer(client):
    for sent in every_way_out(client, worksheet(role="author")):
        assert sent["pages"][1]["network"] == weighted(0, task="Copy a", cases=[SHOWN])
        assert not any(word in json.dumps(sent) for word in ("7777", "4242", "5555", "role"))


def test_a_student_sends_their_work_and_their_name(client):
    expected = worksheet(student={"name": "Ada"})
    expected["pages"][1]["network"]["cases"] = [SHOWN]
    sent = every_way_out(client, worksheet(role="student", student={"name": "Ada"}))
    assert sent == [expected] * 3


def test_a_teacher_can_export_their_whole_copy(client):
    assert exported(client, worksheet(role="author"), whole=True) == worksheet(role="author")


def test_a_lone_exercise_leaves_without_its_hidden_cases(client):
    for sent in every_way_out(client, weighted(1, task="Copy a", cases=[SHOWN, HIDDEN])):
        assert sent["cases"] == [SHOWN]


def test_own_data_stays_behind_on_every_page(client):
    private = weighted(1, data={"source": "own", "rows": [[9191, 0]]})
    document = deck({"id": "a", "network": private}, {"id": "b", "network": private})
    public = deck({"id": "a", "network": weighted(1)}, {"id": "b", "network": weighted(1)})
    assert every_way_out(client, document) == [public] * 3
    assert linked(client, document, with_data=True)["network"] == document


def test_the_recorded_page_has_no_pass_that_answers_a_question(client):
    recording = recorded(client, worksheet(role="student"))
    assert list(recording["pages"]) == ["copy"]
    assert recording["pages"]["copy"]["rows"] == [[3 * 7777], [0]]
    assert "About **synapses**" in dict(recording["markup"])


def test_a_recorded_page_can_be_handed_in(client):
    html = client.post("/api/page", json={"network": worksheet(role="student")}).json["html"]
    assert client.post("/api/read", data=html).json["network"]["pages"][2]["answers"] == [5555]


@pytest.mark.parametrize("fields", [{"role": "author"}, {}])
def test_a_class_is_served_the_students_copy(fields):
    served = document_from_json(worksheet(**fields))
    student = create_app(network=served).test_client().get("/api/start").json["network"]
    assert student["pages"][1]["network"] == weighted(0, task="Copy a", cases=[SHOWN])
    teacher = create_app(network=served, personal=True).test_client()
    assert teacher.get("/api/start").json["network"] == worksheet(**fields)


@pytest.mark.parametrize(("path", "fields"), [("forward", {}), ("export", {"format": "onnx"})])
def test_what_needs_one_network_says_so(client, path, fields):
    reply = client.post(f"/api/{path}", json={"network": worksheet(), **fields})
    assert reply.json["error"] == "This is a deck of pages, where one network is needed."


@pytest.mark.parametrize(("with_data", "right"), [(False, 2 * (1 - 1)), (True, 2 * (9 - 1))])
def test_a_question_on_a_private_row_is_marked_at_the_inputs_that_went_out(
    client, with_data, right
):
    private = weighted(2, values_from_data=True)
    private["inputs"] = [{"id": "a", "offset": 1, "value": 9}]
    teachers = deck({"id": "sum", "network": private, "questions": SUM}, role="author")
    work = exported(client, teachers, with_data=with_data)
    for answer, score in ((right, 1), (5, 0)):
        work["pages"][0]["answers"] = [answer]
        file = {
            "source": 0,
            "name": "ada.json",
            "file": base64.b64encode(json.dumps(work).encode()).decode(),
        }
        reply = client.post("/api/gradebook", json={"network": teachers, "files": [file]}).json
        assert reply["rows"][0]["score"] == score


def test_a_shipped_deck_is_listed_and_holds_the_example_that_it_names(client):
    tour, nine = (client.get(f"/api/examples/{name}").json["network"] for name in ("tour", "nine"))
    assert nine["neurons"] in [page.get("network", {}).get("neurons") for page in tour["pages"]]
    [card] = [each for each in client.get("/api/examples").json if each["id"] == "tour"]
    assert (card["pages"], card["network"]["name"]) == (len(tour["pages"]), tour["name"])
