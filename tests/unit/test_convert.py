"""Exports are run, and compared with the engine."""

import json
import math
import random

import numpy as np
import onnx
import onnxruntime
import pytest
from click.testing import CliRunner

from exports import TARGETS, convert, exported
from networks import SMOOTH, engine, layered, network, neuron, random_graph
from neuronpad import load
from neuronpad.cli import main
from neuronpad.engine.forward import forward

WEIGHTS = {"a": 0.9, "b": 1, "c": 0.3}


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("seed", range(16))
def test_any_graph_gives_the_same_outputs(tmp_path, target, seed):
    jumps = ["step", "perceptron"] * (seed % 2)
    document = random_graph(random.Random(seed), SMOOTH + jumps) if seed else layered(5, 500, 3)
    rows = np.random.default_rng(seed).normal(size=(100, 5))
    wanted = (
        forward(engine(document), rows)
        .signals[engine(document).slots_of(engine(document).outputs)]
        .T
    )
    close = {"atol": 1e-6 if target == "out.onnx" else 1e-10}
    np.testing.assert_allclose(exported(tmp_path, document, target, rows), wanted, **close)
    np.testing.assert_allclose(engine(document).predict(rows), wanted, atol=1e-10)
    if target == "out.onnx":
        np.testing.assert_allclose(load(tmp_path / target).predict(rows), wanted, **close)


@pytest.mark.parametrize("target", TARGETS)
def test_ties_are_decided_as_by_pencil(tmp_path, target):
    document = network(
        [{"id": "a"}, {"id": "b"}, {"id": "c"}, {"id": "d", "offset": 10_000}],
        neuron("reach", "step", WEIGHTS, threshold=2.6),
        neuron("exceed", "perceptron", WEIGHTS, threshold=2.6),
        neuron("dust", "linear", {"c": 0.1, "b": 0.4}, bias=-0.3),
        neuron("tipped", "perceptron", {"dust": 1}),
        neuron("far", "perceptron", {"d": 1}, threshold=0.1),
        neuron("alone", "step", {}),
    )
    assert exported(tmp_path, document, target, [[2, 0.5, 1, 10_000.1]]).tolist() == [
        [1, 0, 0, 0, 1]
    ]


@pytest.mark.parametrize("target", TARGETS)
def test_names_stay_text_in_an_export(tmp_path, target):
    evil = '"""\nraise SystemExit\n\\\'\x00'
    document = network([{"id": evil}], neuron("y" + evil, "relu", {evil: 2}, label=evil), name=evil)
    assert exported(tmp_path, document, target, [[3]]).tolist() == [[6]]


@pytest.mark.parametrize("activation", ["softmax", "sigmoid", "step"])
def test_class_names_survive_an_onnx_export(tmp_path, activation):
    odd = 'größe "9", </script>\n\x00'
    document = network(
        "a",
        neuron("p", activation, {"a": 1}, label="setosa"),
        neuron("q", activation, {"a": 2}, label=odd),
        neuron("unlabelled", activation, {"a": 3}),
        outputs=["q", "unlabelled", "p"],
    )
    convert(tmp_path, document, "out.onnx")
    metadata = onnxruntime.InferenceSession(tmp_path / "out.onnx").get_modelmeta()
    names = [odd, "unlabelled", "setosa"]
    assert json.loads(metadata.custom_metadata_map["output_labels"]) == names
    opened = load(tmp_path / "out.onnx").network
    shown = {each.id: each.label or each.id for each in opened.neurons}
    assert [shown[id_] for id_ in opened.outputs] == names


@pytest.mark.parametrize("labels", ["cat, dog", '{"0": "cat"}', '["cat", "dog"]'])
def test_labels_that_do_not_fit_the_outputs_are_left_out(tmp_path, labels):
    convert(tmp_path, network("a", neuron("y", "tanh", {"a": 1})), "out.onnx")
    model = onnx.load(tmp_path / "out.onnx")
    onnx.helper.set_model_props(model, {"output_labels": labels})
    onnx.save(model, tmp_path / "out.onnx")
    [opened] = load(tmp_path / "out.onnx").network.neurons
    assert not opened.label


def test_a_model_that_was_changed_after_export_is_not_taken_for_its_original(tmp_path):
    convert(tmp_path, network("a", neuron("y", "step", {"a": 1}, threshold=1)), "out.onnx")
    model = onnx.load(tmp_path / "out.onnx")
    model.graph.node[-1].op_type = "Sin"
    onnx.save(model, tmp_path / "out.onnx")
    assert "Sin" in CliRunner().invoke(main, ["run", str(tmp_path / "out.onnx")]).stderr


def test_nielsens_json(tmp_path):
    saved = {
        "sizes": [2, 2, 1],
        "weights": [[[1, 2], [3, -4]], [[5, -6]]],
        "biases": [[[-1], [0.5]], [[2]]],
        "cost": "CrossEntropyCost",
    }
    convert(tmp_path, saved, "out.json")

    def sigmoid(z):
        return 1 / (1 + math.exp(-z))

    wanted = sigmoid(5 * sigmoid(1 + 4 - 1) - 6 * sigmoid(3 - 8 + 0.5) + 2)
    assert load(tmp_path / "out.json").predict([[1, 2]])[0, 0] == pytest.approx(wanted)
    assert (
        "needs 2 rows of 3 weights"
        in convert(tmp_path, {**saved, "sizes": [3, 2, 1]}, "out.json").stderr
    )


@pytest.mark.parametrize(
    ("target", "words"),
    [("out.txt", "must end in"), ("no/out.py", "Cannot write"), ("out.onnx", "at least one input")],
)
def test_a_mistake_writes_nothing(tmp_path, target, words):
    assert words in convert(tmp_path, network(""), target).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["in.json"]
