"""A network's weights and biases as one flat array, which an optimiser can change at a stroke."""

from dataclasses import dataclass

import numpy as np
from msgspec import UNSET
from msgspec.structs import replace
from numpy.typing import DTypeLike

from neuronpad.engine.arrays import Floats
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.layers import Layer
from neuronpad.engine.network import Delayed, Network, Neuron, Numbers, Source


@dataclass(frozen=True)
class Parameter:
    """One weight, or with no source a bias."""

    neuron: str
    source: str | None = None
    index: int = 0  # within a block
    delayed: bool = False

    @property
    def wire(self) -> Source | None:
        """Its key in Neuron.all_wires, Layer.columns and the slots."""
        return Delayed(self.source) if self.delayed and self.source is not None else self.source


class Parameters:
    """`values` holds each Layer.matrix in turn, and `matrices` are views of it."""

    def __init__(
        self,
        compiled: CompiledNetwork,
        dtype: DTypeLike = np.float64,
        *,
        fixed_biases: bool = False,
    ) -> None:
        self._compiled, self._fixed_biases = compiled, fixed_biases
        flat = np.concatenate([[], *(layer.matrix.ravel() for layer in compiled.layers)])
        self.values: Floats = flat.astype(dtype)
        self.matrices = self.as_matrices(self.values)
        self._rows = {
            neuron.id: (number, row)
            for number, layer in enumerate(compiled.layers)
            for row, neuron in enumerate(layer.neurons)
        }

    def as_matrices(self, flat: Floats) -> list[Floats]:
        """Views, one for each layer, of an array that is laid out like `values`."""
        views, start = [], 0
        for layer in self._compiled.layers:
            views.append(flat[start : start + layer.matrix.size].reshape(layer.matrix.shape))
            start += layer.matrix.size
        return views

    def cell(self, parameter: Parameter) -> tuple[int, int, int]:
        """The layer, row and column that hold a parameter."""
        number, row = self._rows[parameter.neuron]
        if parameter.wire is None:
            return number, row, -1
        return number, row, self._compiled.layers[number].columns[parameter.wire] + parameter.index

    def trainable(self, *, biases: bool = True) -> Floats:
        """Laid out like `values`: 0 for an absent wire, a locked neuron or a fixed bias; else 1."""
        mask = np.zeros_like(self.values)
        for layer, matrix in zip(self._compiled.layers, self.as_matrices(mask), strict=True):
            for row, neuron in zip(matrix, layer.neurons, strict=True):
                if neuron.locked:
                    continue
                row[-1] = biases and not self._fixed_biases
                if neuron.wire_count == len(row) - 1:
                    row[:-1] = 1
                    continue
                for source in neuron.all_wires:
                    row[layer.columns[source] :][: len(self._compiled.slots[source])] = 1
        return mask

    def network(self) -> Network:
        """The network with these values. Wiring, notation and locked neurons are as they were."""
        changed = {
            neuron.id: _with_row(neuron, layer, row, fixed_bias=self._fixed_biases)
            for layer, matrix in zip(self._compiled.layers, self.matrices, strict=True)
            for neuron, row in zip(layer.neurons, _as_decimals(matrix), strict=True)
            if not neuron.locked
        }
        network = self._compiled.network
        return replace(network, neurons=[changed.get(n.id, n) for n in network.neurons])


def _as_decimals(matrix: Floats) -> list[list[float]]:
    """Nine digits tell any two float32s apart; as a float64 it would be written with seventeen."""
    if matrix.dtype != np.float64:
        exponents = np.floor(np.log10(np.maximum(np.abs(matrix), 1e-45, dtype=np.float64)))
        powers = 10.0 ** np.maximum(8 - exponents, 0)
        matrix = np.round(matrix * powers) / powers
    rows: list[list[float]] = (matrix + 0.0).tolist()
    return rows


def _with_row(neuron: Neuron, layer: Layer, row: list[float], *, fixed_bias: bool) -> Neuron:
    def read(source: Source, old: Numbers) -> Numbers:
        start = layer.columns[source]
        return row[start : start + len(old)] if isinstance(old, list) else row[start]

    weights = {id_: read(id_, old) for id_, old in neuron.wires.items()}
    if neuron.delayed:
        delayed = {id_: read(Delayed(id_), old) for id_, old in neuron.delayed.items()}
        neuron = replace(neuron, delayed=delayed)
    if fixed_bias:  # the row's may have been rounded to a float32
        return replace(neuron, weights=weights)
    if neuron.threshold is UNSET:
        return replace(neuron, weights=weights, bias=row[-1])
    return replace(neuron, weights=weights, threshold=0 - row[-1])
