"""An exercise's start goes out, work on it comes in, and marks go by the start."""

import base64
import copy
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from networks import read
from neuronpad.cli import main
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.limits import DEFAULT_LIMITS
from neuronpad.formats.link import read_fragment
from neuronpad.formats.recording import read_file_or_page

RELEASED = Path(__file__).parents[1] / "released/0.1.0/exercise.json"
EXERCISE = json.loads(RELEASED.read_text(encoding="utf-8"))


def solved(role):
    work = copy.deepcopy(EXERCISE)
    work["neurons"][1].update(weights={"x1": 1, "x2": 1}, threshold=2, label="AND")
    work["neurons"][2].update(weights={"or": 1, "n1": -1})
    start = {field: copy.deepcopy(EXERCISE[field]) for field in ("inputs", "neurons", "outputs")}
    return {**work, "notes": "OR but not AND", "role": role, "start": start}


def sent(client, document):
    def ask(path, **more):
        return client.post(f"/api/{path}", json={"network": document, **more}).json

    return [
        read_fragment(ask("links")["fragment"], DEFAULT_LIMITS)[0],
        read_file_or_page(base64.b64decode(ask("export", format="json")["file"]), DEFAULT_LIMITS),
        read_file_or_page(ask("page")["html"].encode(), DEFAULT_LIMITS),
    ]


def mark(client, exercise, content):
    request = {"network": exercise, "file": base64.b64encode(content.encode()).decode()}
    return client.post("/api/mark", json=request).json


def test_an_authors_link_file_and_page_hold_the_start_alone(client):
    assert sent(client, solved("author")) == [read(EXERCISE)] * 3


def test_a_students_link_file_and_page_hold_the_work(client):
    hand_in = solved("student")
    del hand_in["role"]
    assert sent(client, solved("student")) == [read(hand_in)] * 3


def test_marks_go_by_the_start_and_not_by_the_authors_attempt(client):
    attempt = solved("author")
    attempt["inputs"].append({"id": "spare"})
    attempt["neurons"][1]["locked"] = True
    assert mark(client, attempt, json.dumps(EXERCISE))["passed"] == 2
    assert mark(client, attempt, json.dumps(solved("student")))["passed"] == 4


def test_a_page_that_is_handed_in_is_marked(client, tmp_path):
    page = client.post("/api/page", json={"network": solved("student")}).json["html"]
    assert mark(client, EXERCISE, page)["passed"] == 4
    for other in (page[: page.index('"traces"')], "<!DOCTYPE html><p>Log in"):
        assert "holds no Neuronpad network" in mark(client, EXERCISE, other)["problem"]

    (tmp_path / "ann.html").write_text(page, encoding="utf-8-sig", newline="\r\n")
    result = CliRunner().invoke(main, ["check", str(RELEASED), str(tmp_path / "ann.html")])
    assert "4 of 4" in result.stdout


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda d: d.pop("task"), 'has a "start", so it needs a "task"'),
        (lambda d: d.pop("start"), 'has a "role", so it needs a "start"'),
        (lambda d: d["start"]["neurons"].pop(1), 'In "start": Neuron "xor" has a wire from "n1"'),
        (lambda d: d["start"]["neurons"][1].update(bias="1"), '"start", Neuron "n1", "bias" must'),
    ],
)
def test_a_start_is_checked_as_a_network_is(damage, message):
    document = solved("student")
    damage(document)
    with pytest.raises(NeuronpadError, match=re.escape(message)):
        read(document)
