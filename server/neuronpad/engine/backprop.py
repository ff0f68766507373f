"""Backpropagation, for any wiring.

Forward, each layer computes z = weights @ signals and its outputs. Backward, a neuron's delta,
d loss / d z, is its blame, d loss / d output, times its activation's slope. A weight's gradient
is delta × signal, and each source is blamed by delta × weight.
"""

import numpy as np

from neuronpad.engine.activations import COMPETING, Floats, activate, log_softmax
from neuronpad.engine.layers import Indices, Layer, as_index
from neuronpad.engine.parameters import Parameters
from neuronpad.engine.slopes import differentiate


class Batch:
    """The arrays for passes over a fixed number of examples. They are indexed [row, example].

    Rows are the engine's slots, with a row of 1s after the inputs and after each layer. That is
    the signal which a bias weighs, so that a layer of a plain network is one matrix product.
    """

    def __init__(self, parameters: Parameters, size: int) -> None:
        engine = parameters.engine
        self.size = size
        self._width = len(engine.values)
        ends = np.array([self._width, *(layer.slots.stop for layer in engine.layers)])
        slots = np.arange(engine.slot_count)
        self.row_of: Indices = slots + np.searchsorted(ends, slots, side="right")
        self.ones: Indices = ends + np.arange(len(ends))

        shape, dtype = (engine.slot_count + len(ends), size), parameters.values.dtype
        self.signals, self.z, self.blame, self.deltas = (np.zeros(shape, dtype) for _ in range(4))
        self.signals[self.ones] = 1
        # The caller fills this with the inputs' signals and a 1, an example to a row.
        self.samples: Floats = np.ones((size, self._width + 1), dtype)

        values, gradients = map(parameters.matrices, (parameters.values, parameters.gradient))
        self._stages = [
            _Stage(self, *each) for each in zip(engine.layers, values, gradients, strict=True)
        ]
        self._copies_inputs = any(stage.gathers for stage in self._stages)
        self._adds_blame = _share_sources(self._stages)
        for stage in self._stages:
            stage.adds_blame = self._adds_blame

        competing = [n for n in engine.network.neurons if n.activation in COMPETING]
        self.competing = (
            self.rows_of(engine.slots_of([n.id for n in competing])) if competing else None
        )

        # The caller fills `seed` with d loss / d z for the outputs, by their own path alone.
        self.outputs = self.rows_of(engine.slots_of(engine.outputs))
        feeding = {source for layer in engine.layers for source in layer.columns}
        last = [stage for stage in self._stages if not feeding.intersection(stage.ids)]
        in_place = isinstance(self.outputs, slice) and set(engine.outputs) <= {
            id_ for stage in last for id_ in stage.ids
        }
        self.seed: Floats = (
            self.deltas[self.outputs] if in_place else self.deltas[self.outputs].copy()
        )
        self._seeds = None if in_place else np.zeros(shape, dtype)
        for stage in last:
            stage.feeds = False

    def rows_of(self, slots: list[int]) -> slice | Indices:
        rows = self.row_of[slots].tolist()
        return as_index(rows) if rows == sorted(rows) else np.array(rows)

    def forward(self) -> None:
        """Softmax and log-softmax neurons alike are left holding probabilities."""
        if self._copies_inputs:
            self.signals[: self._width + 1] = self.samples.T
        for stage in self._stages:
            stage.forward()
        if self.competing is not None:
            self.signals[self.competing] = np.exp(log_softmax(self.z[self.competing]))

    def backward(self) -> None:
        """Leaves the gradient, summed over the examples, in the parameters."""
        if self._adds_blame:
            self.blame.fill(0)
        if self._seeds is not None:
            self._seeds[self.outputs] = self.seed
        for stage in reversed(self._stages):
            stage.backward(self._seeds)


class _Stage:
    """One layer's views of a batch."""

    def __init__(self, batch: Batch, layer: Layer, weights: Floats, gradient: Floats) -> None:
        self._batch = batch
        self._weights, self._gradient = weights, gradient
        self.ids = [neuron.id for neuron in layer.neurons]
        self.feeds = True
        self.adds_blame = False

        sources = batch.row_of[layer.sources].tolist()
        one = int(batch.ones[np.searchsorted(batch.ones, max(sources, default=0))])
        self.source_rows = [*sources, one]
        self.blames = one > batch.ones[0]  # an input has no use for blame
        self._sources = as_index(self.source_rows)
        self._read: Floats = batch.signals[self._sources]
        plain = isinstance(self._sources, slice)
        self.gathers = not plain
        if plain and not self.blames:
            self._read = batch.samples.T[self._sources]

        self._rows = as_index(batch.row_of[layer.slots].tolist())
        self._z, self._outputs = batch.z[self._rows], batch.signals[self._rows]
        self._blame, self._deltas = batch.blame[self._rows], batch.deltas[self._rows]
        self._source_blame = batch.blame[self._sources]
        self._parts = [
            (
                part.activation,
                batch.row_of[part.slots] - batch.row_of[layer.slots.start],
                part.slopes,
            )
            for part in layer.parts
        ]

    def forward(self) -> None:
        if self.gathers:
            self._read = self._batch.signals[self._sources]
        np.dot(self._weights, self._read, self._z)
        for name, rows, leak in self._parts:
            if name in COMPETING:
                continue
            if len(self._parts) == 1:
                activate(name, self._z, leak, self._outputs)
            else:
                activate(name, self._z[rows], leak, outputs := self._outputs[rows])
                self._outputs[rows] = outputs

    def backward(self, seeds: Floats | None) -> None:
        deltas = self._deltas
        if self.feeds:
            self._write_slopes()
            deltas *= self._blame
        if seeds is not None:
            deltas[...] = seeds[self._rows] + (deltas if self.feeds else 0)
        np.dot(deltas, self._read.T, self._gradient)
        if self.blames and self.adds_blame:
            self._batch.blame[self._sources] += self._weights.T @ deltas
        elif self.blames:
            np.dot(self._weights.T, deltas, self._source_blame)

    def _write_slopes(self) -> None:
        for name, rows, leak in self._parts:
            if len(self._parts) == 1:
                differentiate(name, self._z, self._outputs, leak, self._deltas)
            else:
                slopes = self._deltas[rows]
                differentiate(name, self._z[rows], self._outputs[rows], leak, slopes)
                self._deltas[rows] = slopes


def _share_sources(stages: list[_Stage]) -> bool:
    """Whether blame must be added up, because some neuron feeds more than one layer."""
    blaming = [stage for stage in stages if stage.blames]
    rows = [row for stage in blaming for row in stage.source_rows]
    return len(set(rows)) < len(rows) or any(stage.gathers for stage in blaming)
