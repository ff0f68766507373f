"""A recurrent network's exports are run, with the rows as ticks."""

import random
import runpy

import numpy as np
import onnx
import pytest

from exports import TARGETS, convert, exported
from networks import SMOOTH, engine, looped_graph, network, neuron, read
from neuronpad import load
from neuronpad.engine.errors import NeuronpadError

ADDER = network(
    "a b",
    neuron("bit", "step", {"a": 1, "b": 1, "carry": -2}, delayed={"carry": 1}, threshold=1),
    neuron("carry", "step", {"a": 1, "b": 1}, delayed={"carry": 1}, threshold=2),
)


@pytest.mark.parametrize("target", TARGETS)
def test_the_serial_adder_adds(tmp_path, target):
    five_and_three = [[1, 1], [0, 1], [1, 0], [0, 0]]
    assert exported(tmp_path, ADDER, target, five_and_three).tolist() == [[0], [0], [0], [1]]


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("seed", range(12))
def test_any_loops_give_the_same_outputs(tmp_path, target, seed):
    document = looped_graph(random.Random(seed), SMOOTH + ["step", "perceptron"] * (seed % 2))
    rows = np.random.default_rng(seed).normal(size=(20, 5))
    close = dict.fromkeys(["atol", "rtol"], 1e-5 if target == "out.onnx" else 1e-10)
    outputs = exported(tmp_path, document, target, rows)
    np.testing.assert_allclose(outputs, engine(document).predict(rows), **close)


@pytest.mark.parametrize("target", TARGETS)
def test_ties_across_ticks_are_decided_as_by_pencil(tmp_path, target):
    document = network(
        [{"id": "x"}, {"id": "far", "offset": 1e6}],
        neuron("total", "linear", {"x": 1}, delayed={"total": 1}),
        neuron("full", "step", {"total": 1}, threshold=0.8),
        neuron("reach", "step", {}, delayed={"far": 1}, threshold=0.1),
        neuron("exceed", "perceptron", {}, delayed={"far": 1}, threshold=0.1),
    )
    rows = [[0.1, 1_000_000.1], [0.6, 1_000_000.2], [0.1, 0]]
    assert exported(tmp_path, document, target, rows).tolist() == [[0, 0, 0], [0, 1, 0], [1, 1, 1]]


@pytest.mark.parametrize("target", TARGETS)
def test_a_loop_does_not_magnify_a_rounding_error(tmp_path, target):
    document = network("a b", neuron("y", "tanh", {"a": 1, "b": 1}, delayed={"y": 3}, bias=-0.3))
    assert not exported(tmp_path, document, target, [[0.1, 0.2]] * 60).any()


@pytest.mark.parametrize("target", TARGETS)
def test_neurons_start_from_their_initial_state_and_change_together(tmp_path, target):
    document = network(
        "x",
        neuron("p", "linear", {}, delayed={"q": 1}, initial=3),
        neuron("q", "linear", {}, delayed={"p": 1}, initial=-4),
    )
    assert exported(tmp_path, document, target, [[0]] * 3).tolist() == [[-4, 3], [3, -4], [-4, 3]]


@pytest.mark.torch
def test_gradients_go_back_through_the_ticks_even_where_z_is_0(tmp_path):
    import torch

    document = network("x", neuron("y", "linear", {"x": 1}, delayed={"y": 2}))
    convert(tmp_path, document, "out.py --torch")
    module = runpy.run_path(str(tmp_path / "out.py"))["Network"]()
    module(torch.tensor([[0.0], [1.0], [0.0]]))[-1].backward()
    # y(3) = w x(3) + u w x(2) + u² w x(1) + (1 + u + u²) b
    assert module.layer1.weight.grad.tolist() == [[2, 1]]
    assert module.layer1.bias.grad.tolist() == [7]


def test_an_onnx_export_opens_again_unless_it_was_changed(tmp_path):
    convert(tmp_path, ADDER, "out.onnx")
    assert load(tmp_path / "out.onnx").network.neurons == read(ADDER).neurons
    model = onnx.load(tmp_path / "out.onnx")
    model.graph.node[1].attribute[0].g.node[-1].op_type = "Neg"
    onnx.save(model, tmp_path / "out.onnx")
    with pytest.raises(NeuronpadError, match="Scan"):
        load(tmp_path / "out.onnx")
