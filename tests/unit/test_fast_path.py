"""The fast path against the readable `forward` and `backward`, on random graphs."""

import random

import numpy as np
import pytest

from networks import engine, layered, pictured, random_graph
from neuronpad.engine.backward import backward
from neuronpad.engine.fast.backward import TrainingBatch
from neuronpad.engine.forward import forward
from neuronpad.engine.prediction import MIN_FAST_ROWS, predict

PLAIN = [
    layered(3, 1),
    layered(4, 5, 3, 2),
    layered(4, 5, 2, activation="relu"),
    layered(2, 3, 3, activation="sigmoid"),
    pictured(64, 3, 2),
]


def documents():
    yield from PLAIN
    for seed in range(120):
        rng = random.Random(seed)
        document = random_graph(rng)
        if seed % 2:  # outputs in any order, some of which feed other neurons
            ids = [neuron["id"] for neuron in document["neurons"]]
            document["outputs"] = rng.sample(ids, rng.randint(1, len(ids)))
        yield document


@pytest.mark.parametrize("document", list(documents()))
def test_both_passes_agree_with_the_readable_ones(document):
    compiled, rng = engine(document), np.random.default_rng(0)
    matrices = [layer.matrix for layer in compiled.layers]
    gradients = [np.full_like(matrix, np.nan) for matrix in matrices]
    batch = TrainingBatch(compiled, matrices, gradients, size=7)

    for _ in range(2):  # the second batch finds the first one's numbers in its arrays
        rows = rng.normal(size=(7, compiled.input_count))
        output_deltas = rng.normal(size=(len(compiled.outputs), 7))
        batch.forward(compiled.input_signals(rows))
        batch.output_deltas[...] = output_deltas
        batch.backward()

        trace = forward(compiled, rows)
        neurons = slice(compiled.input_count, None)
        signals = batch.signals[batch.row_of[neurons]]
        np.testing.assert_allclose(signals, trace.signals[neurons], atol=1e-12)
        expected = backward(compiled, trace, output_deltas).matrices
        for fast, readable in zip(gradients, expected, strict=True):
            np.testing.assert_allclose(fast, readable, atol=1e-11)


@pytest.mark.parametrize("count", [MIN_FAST_ROWS, 40_001])
@pytest.mark.parametrize("document", list(documents())[:12])
def test_predict_agrees_with_forward_on_any_number_of_rows(document, count):
    compiled = engine(document)
    rows = np.random.default_rng(0).normal(size=(count, compiled.input_count))
    expected = forward(compiled, rows).signals[compiled.slots_of(compiled.outputs)].T
    np.testing.assert_allclose(predict(compiled, rows), expected, atol=1e-12)
