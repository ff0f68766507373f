"""The fast forward pass."""

from collections.abc import Sequence

import numpy as np

from neuronpad.engine.activations import log_softmax
from neuronpad.engine.arrays import Floats, Index, as_index
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.fast.kernels import activate, differentiate
from neuronpad.engine.layers import Layer

# From this many times more inputs than neurons, BLAS is quicker with the product transposed.
TRANSPOSE_FROM = 4


class Batch:
    """Forward passes over a fixed number of samples. Its arrays are indexed by [row, sample].

    The rows are the slots, with a row of 1s after the inputs and after each layer. That is the
    signal which a bias weighs, so that a layer of a plain network is one matrix product.
    """

    def __init__(
        self,
        compiled: CompiledNetwork,
        matrices: Sequence[Floats],
        size: int,
        *,
        keep_z: bool = False,
    ) -> None:
        """`matrices` are laid out like Layer.matrix, and may change between passes."""
        self.input_count = compiled.input_count
        ends = np.array([self.input_count, *(layer.slots.stop for layer in compiled.layers)])
        slots = np.arange(compiled.slot_count)
        self.row_of = slots + np.searchsorted(ends, slots, side="right")
        self.rows_of_ones = ends + np.arange(len(ends))

        self.signals: Floats = np.zeros((len(slots) + len(ends), size), matrices[0].dtype)
        self.signals[self.rows_of_ones] = 1
        self.z = np.zeros_like(self.signals) if keep_z else self.signals
        self.outputs = self.rows_of(compiled.slots_of(compiled.outputs))
        self.stages = [Stage(self, *each) for each in zip(compiled.layers, matrices, strict=True)]

        self._copies_inputs = any(stage.needs_input_rows for stage in self.stages)
        self._softmax = self.rows_of(compiled.softmax_slots)
        self._softmax_groups = [(self.rows_of(g.slots), g) for g in compiled.softmax_groups]

    def rows_of(self, slots: Index | list[int]) -> Index:
        return as_index(self.row_of[slots].tolist())

    def forward(self, inputs: Floats, *, checked: bool = False) -> bool:
        """Takes the inputs' signals by [sample, input]. If `checked`, False is an overflow."""
        if self._copies_inputs:
            self.signals[: self.input_count] = inputs.T
        for stage in self.stages:
            stage.weigh(inputs)
            # An activation can hide an infinite z.
            if checked and not np.isfinite(np.vdot(stage.z, stage.z)):
                return False
            stage.activate()
        if self._softmax_groups:
            self.signals[self._softmax] = log_softmax(self.z[self._softmax])
            for rows, group in self._softmax_groups:
                self.signals[rows] = group.activation.function(self.signals[rows], group.slopes)
        return True


class Stage:
    """One layer's views of a batch, made once so that a pass indexes nothing."""

    def __init__(self, batch: Batch, layer: Layer, matrix: Floats) -> None:
        self.layer, self.matrix = layer, matrix
        self._weights, self._biases = matrix[:, :-1], matrix[:, -1:]
        self._signals = batch.signals
        self.rows = batch.rows_of(layer.slots)
        self.z, self.outputs = batch.z[self.rows], batch.signals[self.rows]
        first = batch.row_of[layer.slots.start]
        self.groups = [
            (group, as_index((batch.row_of[group.slots] - first).tolist()))
            for group in layer.groups
        ]
        self.uniform = len(layer.groups) == 1 and len(layer.groups[0].slopes) == len(self.z)

        sources = batch.row_of[layer.sources].tolist()
        ones = batch.rows_of_ones
        self.source_rows = [*sources, int(ones[np.searchsorted(ones, max(sources, default=0))])]
        self.sources = as_index(self.source_rows)
        self.gathers = not isinstance(self.sources, slice)
        self.reads_neurons = self.source_rows[-1] > batch.input_count
        # A run of inputs is read where the caller has it: copying can cost more than weighing.
        self.reads_in_place = isinstance(layer.sources, slice) and not self.reads_neurons
        reads_inputs = self.source_rows[0] < batch.input_count
        self.needs_input_rows = reads_inputs and not self.reads_in_place
        self.read: Floats = batch.signals[self.sources]  # what was last weighed

    def weigh(self, inputs: Floats) -> None:
        if not self.reads_in_place:
            if self.gathers:
                self.read = self._signals[self.sources]
            np.dot(self.matrix, self.read, self.z)
            return
        self.read = inputs[:, self.layer.sources].T
        if len(self.read) > TRANSPOSE_FROM * len(self.z):
            np.add((self.read.T @ self._weights.T).T, self._biases, self.z)
        else:
            np.matmul(self._weights, self.read, self.z)
            self.z += self._biases

    def activate(self) -> None:
        if self.uniform:
            activate(self.layer.groups[0], self.z, self.outputs)
            return
        for group, rows in self.groups:
            self.outputs[rows] = group.activation.function(self.z[rows], group.slopes)

    def differentiate(self, out: Floats) -> None:
        if self.uniform:
            differentiate(self.layer.groups[0], self.z, self.outputs, out)
            return
        for group, rows in self.groups:
            out[rows] = group.activation.derivative(self.z[rows], self.outputs[rows], group.slopes)
