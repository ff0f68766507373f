"""Probes, maps and nudges of a recurrent network, whose state is held fixed."""

import base64

import pytest

from networks import network, neuron

ECHO = network("a b", neuron("y", "linear", {"a": 1}, delayed={"y": 2, "b": 10}, initial=3))


def test_each_row_starts_from_the_same_state(client):
    request = {"network": ECHO, "rows": [[1, 5], [1, 5]], "ids": ["y"]}
    assert client.post("/api/probe", json=request).json["outputs"] == [[7, 7]]
    given = request | {"state": {"y": -1, "b": 0.5}}
    assert client.post("/api/probe", json=given).json["outputs"] == [[4, 4]]


def test_a_map_moves_with_the_state(client):
    def firing(state):
        request = {"network": ECHO, "row": [0, 0], "axes": [["a", -4, 4], ["b", 0, 1]]}
        request |= {"pictures": [{"size": 4, "ids": ["y"]}], "state": state}
        [[picture]] = client.post("/api/maps", json=request).json["pictures"]
        return [pixel >= 128 for pixel in base64.b64decode(picture["pixels"])]

    assert firing({"y": 0}) == [False, False, True, True] * 4
    assert firing({"y": 1}) == [False, True, True, True] * 4


def test_a_delayed_weight_is_nudged_by_what_it_holds(client):
    change = {"neuron": "y", "source": "y", "delayed": True, "by": 0.5}
    request = {"network": ECHO, "row": [1, 0], "output": "y", "state": {"y": 4}}
    reply = client.post("/api/nudge", json=request | {"changes": [change]}).json
    assert (reply["value"], reply["derivatives"]) == (2, [4])
    assert (reply["before"], reply["after"]) == (9, 11)
    assert reply["smooth_sweep"] == pytest.approx([1 + 4 * u for u in reply["values"]])
    absent = request | {"changes": [change | {"source": "a"}]}
    assert 'no such delayed weight from "a"' in client.post("/api/nudge", json=absent).json["error"]


def test_a_state_from_a_trace_decides_a_tie_as_that_tick_did(client):
    document = network(
        [{"id": "x", "offset": 1e6}],
        neuron("reach", "step", {}, delayed={"x": 1}, threshold=0.1),
        neuron("exceed", "perceptron", {}, delayed={"x": 1}, threshold=0.1),
    )
    request = {"network": document, "rows": [[1_000_000.1], [0]], "trace": True}
    state = client.post("/api/forward", json=request).json["traces"][1]["held"]
    request = {"network": document, "rows": [[0]], "ids": ["reach", "exceed"], "state": state}
    assert client.post("/api/probe", json=request).json["outputs"] == [[1], [0]]
