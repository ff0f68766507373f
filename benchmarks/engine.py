"""predict on 10,000 rows or 100,000 ticks, beside bare NumPy and onnxruntime, all in float64."""

import time
import timeit
from collections.abc import Callable

import numpy as np
import onnxruntime

from networks import engine, layered, pictured, recurrent
from neuronpad.engine.arrays import Floats
from neuronpad.formats.targets import export
from neuronpad.loading import LoadedNetwork

ROWS = 10_000
TICKS = 100_000


def bare(network: LoadedNetwork, rows: Floats) -> Callable[[], Floats]:
    """What one would write by hand: a product, a bias and tanh for each layer."""
    layers = [(layer.weights.T.copy(), layer.biases.T) for layer in network.layers]

    def predict() -> Floats:
        signals = rows
        for weights, biases in layers:
            signals = np.tanh(signals @ weights + biases)
        return signals

    return predict


def compare(network: LoadedNetwork) -> str:
    rows = np.random.default_rng(0).random((ROWS, len(network.values)))
    session = onnxruntime.InferenceSession(export(network.network, "onnx"))
    runs = [
        lambda: network.predict(rows),
        bare(network, rows),
        lambda: session.run(None, {"rows": rows})[0],
    ]
    times = []
    for run in runs:
        np.testing.assert_allclose(run(), runs[0](), atol=1e-9)
        time.sleep(0.5)  # the last library's threads spin for a while
        times.append(min(timeit.repeat(run, number=1, repeat=12)))
    ours, numpy, runtime = times
    return f"{ours / numpy:.2f}× NumPy (target 1.2×), {ours / runtime:.2f}× onnxruntime"


def bare_loop(network: LoadedNetwork, rows: Floats) -> Floats:
    """What one would write by hand for a hidden layer that is wired to itself."""
    hidden, last = network.layers
    weights, delayed = (part.copy() for part in np.hsplit(hidden.weights, [network.row_width]))
    biases, last_weights, last_biases = hidden.biases[:, 0], last.weights, last.biases[:, 0]
    state, outputs = np.zeros(len(biases)), np.empty((len(rows), len(last_biases)))
    for tick, row in enumerate(rows):
        state = np.tanh(weights @ row + delayed @ state + biases)
        outputs[tick] = np.tanh(last_weights @ state + last_biases)
    return outputs


def compare_ticks(network: LoadedNetwork) -> str:
    rows = np.random.default_rng(0).random((TICKS, network.row_width))
    runs = [lambda: network.predict(rows), lambda: bare_loop(network, rows)]
    np.testing.assert_allclose(runs[0](), runs[1](), atol=1e-9)
    ours, numpy = (min(timeit.repeat(run, number=1, repeat=5)) for run in runs)
    return f"{ours:.2f} s, {ours / numpy:.2f}× a NumPy loop (target 2×)"


def main() -> None:
    print(f"{TICKS:,} ticks of 1-16-1", compare_ticks(engine(recurrent(1, 16, 1))))
    print("4-8-8-2", compare(engine(layered(4, 8, 8, 2))))
    for sizes in [(784, 30, 10), (4096, 30, 1), (784, 1024, 256, 10)]:
        print("-".join(map(str, sizes)), compare(engine(pictured(*sizes))))
