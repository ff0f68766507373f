"""A recurrent network, opened as a feedforward one."""

import random

import numpy as np
import pytest

from networks import SMOOTH, engine, looped_graph, network, neuron

ADDER = network(
    [{"id": "a", "switch": True}, {"id": "b", "switch": True}],
    neuron("bit", "step", {"a": 1, "b": 1, "carry": -2}, delayed={"carry": 1}, threshold=1),
    neuron("carry", "step", {"a": 1, "b": 1}, delayed={"carry": 1}, threshold=2),
)
CLASSES = network(
    "x",
    neuron("total", "linear", {"x": 1}, delayed={"total": 1}),
    neuron("yes", "softmax", {"total": 1}),
    neuron("no", "softmax", {"total": -1}),
)


@pytest.fixture
def unroll(client):
    def ask(document, rows=None):
        request = {"network": document} | ({} if rows is None else {"rows": rows})
        reply = client.post("/api/unroll", json=request).json
        return reply.get("network") or reply["error"]

    return ask


def outputs_of(unrolled):
    loaded = engine(unrolled)
    return loaded.predict([loaded.values]).ravel().tolist()


def test_the_saved_sequence_gives_each_ticks_output_in_turn(unroll):
    five_and_three = [{"a": 1, "b": 1}, {"b": 1}, {"a": 1}, {}]
    unrolled = unroll({**ADDER, "name": "Adder", "sequence": five_and_three})
    assert outputs_of(unrolled) == [0, 0, 0, 1]
    assert unrolled["name"] == "Adder, unrolled"
    labels = [input_["label"] for input_ in unrolled["inputs"]]
    assert labels[:4] == ["carry(0)", "a(1)", "b(1)", "a(2)"]


@pytest.mark.parametrize("seed", range(12))
def test_any_loops_give_the_same_outputs(unroll, seed):
    document = looped_graph(random.Random(seed), [*SMOOTH, "step", "perceptron"], softmax=False)
    rows = np.random.default_rng(seed).normal(size=(6, 5))
    wanted = engine(document).predict(rows).ravel()
    np.testing.assert_allclose(outputs_of(unroll(document, rows.tolist())), wanted, atol=1e-12)


def test_every_wire_runs_forwards_and_no_two_nodes_share_a_place(unroll):
    deep = network(
        "x",
        neuron("p", "tanh", {"x": 1}, delayed={"r": 1, "x": 1}),
        neuron("q", "tanh", {"p": 1}),
        neuron("r", "tanh", {"q": 1}),
    )
    unrolled = unroll(deep, [[1]] * 3)
    places = {n["id"]: (n["x"], n["y"]) for n in unrolled["inputs"] + unrolled["neurons"]}
    assert len(set(places.values())) == 2 + 4 * 3
    for each in unrolled["neurons"]:
        assert all(places[source][0] < each["x"] for source in each["weights"])


def test_ids_that_look_like_copies_stay_apart(unroll):
    document = network(
        "x x@1", neuron("x@", "linear", {"x": 1, "x@1": 10}, delayed={"x@": 100}, initial=2)
    )
    assert outputs_of(unroll(document, [[1, 2], [3, 4]])) == [221, 22143]


def test_a_delayed_input_starts_at_0_and_ties_as_by_pencil_after_scaling(unroll):
    document = network(
        [{"id": "x", "offset": 1e6}],
        neuron("reach", "step", {}, delayed={"x": 1}, threshold=0.1),
        neuron("exceed", "perceptron", {}, delayed={"x": 1}, threshold=0.1),
        neuron("zero", "step", {}, delayed={"x": 1}),
    )
    assert outputs_of(unroll(document, [[1_000_000.1], [0]])) == [0, 0, 1, 1, 0, 1]


def test_cases_of_the_same_length_come_along_with_the_initial_state(unroll, client):
    ticks = [{"inputs": {"x": 2}}, {"inputs": {"x": 3}, "expect": {"y": 15}}]
    document = network(
        "x",
        neuron("y", "linear", {"x": 1}, delayed={"y": 1}, initial=10),
        cases=[{"name": "two", "ticks": ticks}, {"name": "one", "expect": {"y": 10}}],
    )
    unrolled = unroll(document, [[0], [0]])
    assert [case["name"] for case in unrolled["cases"]] == ["two"]
    [outcome] = client.post("/api/cases", json={"network": unrolled}).json["outcomes"]
    assert outcome["passes"] is True


def test_only_the_last_tick_keeps_its_softmax(unroll):
    unrolled = unroll(CLASSES, [[2], [-2]])
    assert outputs_of(unrolled) == [2, -2, 0.5, 0.5]
    assert unrolled["neurons"][1]["label"] == "z of yes(1)"
    assert "only one softmax" in unrolled["notes"]


def test_a_softmax_that_feeds_the_next_tick_is_refused_by_name(unroll):
    total, *classes = CLASSES["neurons"]
    document = {**CLASSES, "neurons": [{**total, "delayed": {"yes": 1}}, *classes]}
    assert '"yes" is a softmax neuron that feeds the next tick' in unroll(document, [[0], [0]])
    assert outputs_of(unroll(document, [[0]])) == [0.5, 0.5]


def test_too_many_ticks_or_none_are_refused(unroll):
    assert unroll(ADDER, [[0, 0]] * 10_001) == (
        "Unrolled, it would have 20,002 neurons; the limit is 20,000. "
        "Of its 10,001 ticks, 10,000 would fit."
    )
    assert "at least one tick" in unroll(ADDER, [])


def test_a_private_sequence_stays_private(unroll):
    document = {**ADDER, "sequence": [{"a": 1}], "values_from_data": True}
    assert unroll(document)["values_from_data"] is True
