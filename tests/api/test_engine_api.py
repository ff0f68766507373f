import json

import pytest

from networks import every_field, network, neuron

DOUBLER = network([{"id": "a", "value": 3}], neuron("y", "relu", {"a": 2}, bias=-1))


def test_forward_answers_each_row(client):
    reply = client.post("/api/forward", json={"network": DOUBLER, "rows": [[1], [0]]})
    assert reply.json == {"outputs": ["y"], "rows": [[1], [0]]}


def test_a_trace_of_the_saved_values(client):
    reply = client.post("/api/forward", json={"network": DOUBLER, "trace": True}).json
    assert reply["traces"] == [
        {"signals": [3], "sums": [6], "z": [5], "outputs": [5], "fires": [True]}
    ]
    [curve] = reply["curves"]
    assert (curve["points"][0], curve["points"][-1]) == ([-16, 0], [16, 16])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("{", "not valid JSON"),
        ("[]", "must be an object"),
        ("{}", '"network"'),
        ({"network": DOUBLER, "row": []}, 'mean "rows"'),
        ({"network": DOUBLER, "rows": [[1, 2]]}, "takes 1"),
        ({"network": DOUBLER, "rows": [["1"]]}, "must be a number"),
        ({"network": DOUBLER, "rows": [[float("inf")]]}, "finite"),
        ({"network": DOUBLER, "rows": [[1e308]]}, '"y" overflows'),
        ({"network": network("a a"), "rows": []}, "twice"),
    ],
)
def test_errors_are_json_with_a_4xx_status(client, body, words):
    data = body if isinstance(body, str) else json.dumps(body)
    reply = client.post("/api/forward", data=data, content_type="application/json")
    assert reply.status_code == 400
    assert words in reply.json["error"]


def test_a_small_request_cannot_ask_for_a_huge_reply(client):
    wide = network("", *(neuron(f"n{i}", "step", {}) for i in range(5000)))
    reply = client.post("/api/forward", json={"network": wide, "rows": [[]] * 100_000})
    assert reply.status_code == 413
    assert "in one request" in reply.json["error"]


def test_wrong_addresses_and_methods_get_json_too(client):
    for reply, status in ((client.get("/api/nope"), 404), (client.get("/api/forward"), 405)):
        assert reply.status_code == status
        assert reply.json["error"]


def test_read_returns_the_files_own_values(client):
    reply = client.post("/api/read", data=json.dumps(every_field()).encode("utf-16"))
    assert reply.json["network"] == every_field()
