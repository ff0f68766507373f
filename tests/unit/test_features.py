"""Feature inputs, against hand arithmetic, plain Python and the exports' own runtimes."""

import base64
import json
import math
import random

import numpy as np
import onnx
import pytest
from click.testing import CliRunner

from exports import TARGETS, convert, exported
from networks import SMOOTH, engine, network, neuron, random_graph, read
from neuronpad import load
from neuronpad.cli import main
from neuronpad.engine.errors import NeuronpadError
from neuronpad.exercises.marking import mark

BY_HAND = {
    "square": lambda a: a * a,
    "product": lambda a, b: a * b,
    "sin": math.sin,
    "cos": math.cos,
}


def feature(id_, kind, *of, **fields):
    return {"id": id_, "feature": kind, "of": list(of), **fields}


# The features stand before and between their sources, one of which is scaled.
MIXED = network(
    [
        feature("p", "product", "a", "b"),
        {"id": "a", "offset": 1, "scale": 2, "value": 1.25},
        feature("q", "square", "b"),
        {"id": "b", "value": -3},
    ],
    neuron("y", "linear", {"a": 1000, "b": 100, "p": 10, "q": 1}),
)


def command(folder, document, name, *options):
    (folder / "in.json").write_text(json.dumps(document))
    arguments = [name, folder / "in.json", *options]
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize("count", [1, 100], ids=["readable", "fast"])
def test_features_are_of_the_scaled_signals_and_take_no_column(count):
    # a sends 0.5, so y = 500 − 300 − 15 + 9.
    assert engine(MIXED).predict([[1.25, -3]] * count).tolist() == [[194]] * count
    with pytest.raises(NeuronpadError, match=r'takes 2: "a", "b"\. Its features are computed'):
        engine(MIXED).predict([[0, 0, 0, 0]] * count)


def test_run_explains_them(tmp_path):
    lines = command(tmp_path, MIXED, "run", "--input", "1.25,-3", "--explain").stdout.splitlines()
    assert lines[1:5] == [
        "  a = (1.25 - 1) × 2 = 0.5",
        "  b = -3",
        "  p = 0.5 × (-3) = -1.5",
        "  q = (-3)² = 9",
    ]
    assert lines[-1] == "y = 194 (fires)"


@pytest.mark.parametrize("table", ["1.25,-3\n", "b,a\n-3,1.25\n", "q,b,a\n77,-3,1.25\n"])
def test_a_table_feeds_only_the_plain_inputs(tmp_path, table):
    (tmp_path / "rows.csv").write_text(table)
    result = command(tmp_path, MIXED, "run", "--data", tmp_path / "rows.csv", "--json")
    assert json.loads(result.stdout)["rows"] == [[194]]


def test_a_trace_has_the_signals_in_file_order(client):
    reply = client.post("/api/forward", json={"network": MIXED, "trace": True}).json
    assert reply["traces"][0]["signals"] == [-1.5, 0.5, 9, -3]


def test_a_nudge_to_a_features_weight_is_felt_by_its_signal(client):
    changes = [{"neuron": "y", "source": "q", "by": 0.5}]
    request = {"network": MIXED, "row": [1.25, -3], "output": "y", "changes": changes}
    reply = client.post("/api/nudge", json=request).json
    assert (reply["derivatives"], reply["after"]) == ([9], 198.5)


def test_a_page_records_rows_of_plain_values(client):
    document = network(
        [feature("p", "product", "a", "b"), *({"id": id_, "switch": True} for id_ in "ab")],
        neuron("y", "linear", {"p": 1}),
    )
    html = client.post("/api/page", json={"network": document}).json["html"].replace(" ", "")
    assert '"inputs":[[0.0,0.0],[0.0,1.0],[1.0,0.0],[1.0,1.0]]' in html
    assert '"rows":[[0.0],[0.0],[0.0],[1.0]]' in html


def test_an_input_that_becomes_a_feature_is_compiled_afresh():
    wires = neuron("y", "linear", {"a": 10, "b": 1})
    before = engine(network("a b", wires))
    after = read(network([feature("a", "square", "b"), {"id": "b"}], wires))
    assert type(before)(after, like=before).predict([[3]]).tolist() == [[93]]


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ({"id": "f", "feature": "sin"}, "must list one input, not 0"),
        (feature("f", "square", "a", "b"), "must list one input, not 2"),
        (feature("f", "product", "a"), "must list two inputs, not 1"),
        (feature("f", "cos", "c"), 'of "c", but no input has that id'),
        (feature("f", "cos", "y"), "that is a neuron"),
        (feature("f", "cos", "block"), "that is a block"),
        (feature("f", "cos", "f"), "that is itself a feature"),
        ({"id": "f", "of": ["a"]}, 'it needs a "feature"'),
        (feature("f", "cube", "a"), "cube"),
        *(
            (feature("f", "sin", "a", **{field: value}), f'cannot have "{field}"')
            for field, value in {"value": 0, "shape": [2], "column": "c", "offset": 1}.items()
        ),
    ],
)
def test_a_bad_feature_is_refused_by_name(bad, words):
    inputs = [{"id": "a"}, {"id": "b"}, {"id": "block", "shape": [1]}, bad]
    with pytest.raises(NeuronpadError, match=words):
        read(network(inputs, neuron("y", "relu", {})))


def test_a_case_cannot_set_a_feature():
    with pytest.raises(NeuronpadError, match='Case 1 sets "q", but that is a feature'):
        read({**MIXED, "cases": [{"inputs": {"q": 1}}]})


@pytest.mark.parametrize("count", [1, 100], ids=["readable", "fast"])
@pytest.mark.parametrize("weights", [{"q": 1}, {}])
def test_a_feature_that_overflows_is_named(count, weights):
    document = network([feature("q", "square", "a"), {"id": "a"}], neuron("y", "tanh", weights))
    with pytest.raises(NeuronpadError, match='Input "q" overflows'):
        engine(document).predict([[1e200]] * count)


TIES = network(
    [
        {"id": "a"},
        {"id": "far", "offset": 1_000_000},
        {"id": "huge"},
        feature("q", "square", "a"),
        feature("p", "product", "a", "far"),
        feature("sin a", "sin", "a"),
        feature("sin far", "sin", "far"),
        feature("sin huge", "sin", "huge"),
    ],
    *(
        neuron(f"{activation} {number}", activation, weights, threshold=threshold)
        for number, (weights, threshold) in enumerate(
            [({"q": 1}, 0.01), ({"p": 1}, 0.01), ({"sin a": 1, "sin far": -1}, 0)]
        )
        for activation in ("step", "perceptron")
    ),
    neuron("missed", "step", {"q": 1}, threshold=0.0100000001),
    neuron("no tie", "step", {"sin huge": 1}),
)
# In floats 0.1² is not 0.01, and `far` does not send 0.1. The sine of 1e13 is −0.289.
TIED_ROW, TIED_OUTPUTS = [0.1, 1_000_000.1, 1e13], [1, 0, 1, 0, 1, 0, 0, 0]


def test_ties_through_a_feature_are_decided_as_by_pencil():
    assert engine(TIES).predict([TIED_ROW]).tolist() == [TIED_OUTPUTS]


@pytest.mark.parametrize("target", TARGETS)
def test_exports_decide_those_ties_alike(tmp_path, target):
    assert exported(tmp_path, TIES, target, [TIED_ROW]).tolist() == [TIED_OUTPUTS]


def random_features(seed):
    """A graph with features, some rows, and its outputs when plain Python computes the features."""
    rng = random.Random(seed)
    document = random_graph(rng, SMOOTH + ["step", "perceptron"] * (seed % 2))
    plain = list(document["inputs"])
    features = [
        feature(f"f{number}", kind, *rng.choices("ab", k=2 if kind == "product" else 1))
        for number, kind in enumerate(rng.choices(list(BY_HAND), k=6))
    ]
    for each in features:
        document["inputs"].insert(rng.randint(0, len(document["inputs"])), each)
        for reader in rng.sample(document["neurons"], 2):
            reader["weights"][each["id"]] = rng.uniform(-1, 1)

    def extended(row):
        signals = {"a": (row[0] - 1) * 2, "b": row[4]}
        return row + [BY_HAND[f["feature"]](*map(signals.get, f["of"])) for f in features]

    rows = np.random.default_rng(seed).normal(size=(100, 5)).tolist()
    twin = engine({**document, "inputs": plain + [{"id": each["id"]} for each in features]})
    return document, rows, twin.predict(list(map(extended, rows)))


@pytest.mark.parametrize("seed", range(8))
def test_any_graph_reads_features_as_it_would_their_values(seed):
    document, rows, wanted = random_features(seed)
    np.testing.assert_allclose(engine(document).predict(rows), wanted, atol=1e-10)
    np.testing.assert_allclose(engine(document).predict(rows[:5]), wanted[:5], atol=1e-10)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("seed", range(8))
def test_exports_give_the_same_outputs(tmp_path, target, seed):
    document, rows, wanted = random_features(seed)
    close = {"atol": 1e-6 if target == "out.onnx" else 1e-10}
    np.testing.assert_allclose(exported(tmp_path, document, target, rows), wanted, **close)


def test_an_onnx_export_opens_again_with_its_features(tmp_path):
    convert(tmp_path, MIXED, "out.onnx")
    assert load(tmp_path / "out.onnx").network.inputs == read(MIXED).inputs

    model = onnx.load(tmp_path / "out.onnx")
    del model.metadata_props[:]
    onnx.save(model, tmp_path / "out.onnx")
    with pytest.raises(NeuronpadError, match="Mul"):
        load(tmp_path / "out.onnx")


XOR_CASES = [{"inputs": {"a": a, "b": b}, "expect": {"y": a ^ b}} for a in (0, 1) for b in (0, 1)]


def xor(*inputs, product="p", **fields):
    gate = neuron("y", "step", {"a": 1, "b": 1, product: -2}, threshold=1, **fields)
    return read(network([*inputs], gate, task="XOR", cases=XOR_CASES))


def test_marking_matches_features_by_what_they_compute():
    a, b = {"id": "a"}, {"id": "b"}
    exercise = xor(feature("p", "product", "a", "b"), a, b, locked=True)
    renamed = xor(b, feature("mine", "product", "b", "a"), a, product="mine")
    assert mark(exercise, renamed).passed == 4
    changed = xor(feature("p", "square", "a"), a, b)
    assert mark(exercise, changed).problem == (
        'It has the feature "p", which the exercise does not give.'
    )
    assert "locked" in mark(exercise, xor({"id": "p"}, a, b)).problem


def test_a_lock_covers_the_scaling_behind_a_feature():
    def squaring(**scaling):
        inputs = [{"id": "a", **scaling}, feature("q", "square", "a")]
        gate = neuron("y", "linear", {"q": 1}, locked=True)
        return read(network(inputs, gate, cases=[{"expect": {"y": 0}}]))

    assert mark(squaring(), squaring()).passed == 1
    assert "locked" in mark(squaring(), squaring(scale=2)).problem


def trained(client, document, epochs):
    request = {"network": document, "data": document.get("data", {"source": "cases"})}
    reply = client.post("/api/train", json={**request, "epochs": epochs, "seconds": 2}).json
    return engine(reply["network"])


def test_the_perceptron_rule_learns_xor_from_a_product(client):
    inputs = [feature("p", "product", "a", "b"), {"id": "a"}, {"id": "b"}]
    document = network(inputs, neuron("y", "step", {"a": 0, "b": 0, "p": 0}), cases=XOR_CASES)
    outputs = trained(client, document, 100).predict([[0, 0], [0, 1], [1, 0], [1, 1]])
    assert outputs.tolist() == [[0], [1], [1], [0]]


def test_one_neuron_learns_the_circle(client):
    document = client.get("/api/examples/circle").json["network"]
    learnt = trained(client, document, 200)
    assert len(learnt.network.neurons) == 1
    angles = np.linspace(0, 2 * np.pi, 50)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    assert (learnt.predict(0.7 * ring) > 0.5).all()
    assert (learnt.predict(1.3 * ring) < 0.5).all()


def test_scaling_is_fitted_to_the_plain_inputs_alone(client):
    inputs = [feature("q", "square", "a"), {"id": "a", "column": "size"}]
    table = base64.b64encode(b"size,y\n1,0\n5,1\n1,0\n5,1\n").decode()
    data = {"source": "table", "file": table, "target": "y", "test": 0}
    request = {"network": network(inputs, neuron("y", "sigmoid", {"q": 1})), "data": data}
    square, size = client.post("/api/train/scaling", json=request).json["inputs"]
    assert square == inputs[0]
    assert (size["offset"], size["scale"]) == (3, 0.5)
