"""A network's weights and biases as one flat array, which an optimiser can change at a stroke."""

from dataclasses import dataclass

import numpy as np
from msgspec import UNSET
from msgspec.structs import replace
from numpy.typing import DTypeLike

from neuronpad.engine.activations import Floats
from neuronpad.engine.feedforward import Feedforward
from neuronpad.engine.layers import Layer
from neuronpad.engine.network import Network, Neuron, Numbers


@dataclass(frozen=True)
class Place:
    """One weight, or with no source a bias."""

    neuron: str
    source: str | None = None
    index: int = 0  # within a block


class Parameters:
    """Each layer has a matrix with a row for each neuron: its weights, and last its bias."""

    def __init__(self, engine: Feedforward, dtype: DTypeLike = np.float64) -> None:
        self.engine = engine
        matrices = [np.hstack([layer.weights, layer.biases]) for layer in engine.layers]
        self.values: Floats = np.concatenate([[], *(m.ravel() for m in matrices)]).astype(dtype)
        self.gradient = np.zeros_like(self.values)
        self._rows = {
            neuron.id: (number, row)
            for number, layer in enumerate(engine.layers)
            for row, neuron in enumerate(layer.neurons)
        }

    def matrices(self, flat: Floats) -> list[Floats]:
        """Views, one for each layer, of an array that is laid out like `values`."""
        views, start = [], 0
        for layer in self.engine.layers:
            rows, columns = layer.weights.shape
            views.append(flat[start : start + rows * (columns + 1)].reshape(rows, columns + 1))
            start += rows * (columns + 1)
        return views

    def cell(self, place: Place) -> tuple[int, int, int]:
        """The layer, row and column that hold a parameter."""
        number, row = self._rows[place.neuron]
        layer = self.engine.layers[number]
        column = -1 if place.source is None else layer.columns[place.source] + place.index
        return number, row, column

    def free(self, *, biases: bool = True) -> Floats:
        """1 for what may learn; 0 for a wire that is absent and for a locked neuron."""
        mask = np.zeros_like(self.values)
        for layer, matrix in zip(self.engine.layers, self.matrices(mask), strict=True):
            for row, neuron in zip(matrix, layer.neurons, strict=True):
                if neuron.locked:
                    continue
                row[-1] = biases
                if neuron.wire_count == len(row) - 1:
                    row[:-1] = 1
                    continue
                for source in neuron.wires:
                    row[layer.columns[source] :][: len(self.engine.slots[source])] = 1
        return mask

    def network(self) -> Network:
        """The network with these values. Wiring, notation and locked neurons are as they were."""
        changed = {
            neuron.id: _with_row(neuron, layer, row)
            for layer, matrix in zip(self.engine.layers, self.matrices(self.values), strict=True)
            for neuron, row in zip(layer.neurons, _as_decimals(matrix), strict=True)
            if not neuron.locked
        }
        network = self.engine.network
        return replace(network, neurons=[changed.get(n.id, n) for n in network.neurons])


def _as_decimals(matrix: Floats) -> list[list[float]]:
    """Nine digits tell any two float32s apart; as a float64 it would be written with seventeen."""
    if matrix.dtype != np.float64:
        exponents = np.floor(np.log10(np.maximum(np.abs(matrix), 1e-45, dtype=np.float64)))
        powers = 10.0 ** np.maximum(8 - exponents, 0)
        matrix = np.round(matrix * powers) / powers
    rows: list[list[float]] = (matrix + 0.0).tolist()
    return rows


def _with_row(neuron: Neuron, layer: Layer, row: list[float]) -> Neuron:
    weights: dict[str, Numbers] = {}
    for source, old in neuron.wires.items():
        start = layer.columns[source]
        weights[source] = row[start : start + len(old)] if isinstance(old, list) else row[start]
    if neuron.threshold is UNSET:
        return replace(neuron, weights=weights, bias=row[-1])
    return replace(neuron, weights=weights, threshold=0 - row[-1])
