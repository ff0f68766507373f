"""The feedforward pass: layer by layer, weigh the signals, add the bias, apply the activation."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from neuronpad.engine.activations import ACTIVATIONS, COMPETING, Flags, Floats, fires, log_softmax
from neuronpad.engine.bulk import bulk_outputs
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.graph import changed_neurons
from neuronpad.engine.layers import Layer, compile_layers, flatten, update_layers
from neuronpad.engine.network import Network
from neuronpad.engine.rows import as_matrix, as_rows

# In floats 2 × 0.9 + 0.5 × 1 + 1 × 0.3 is 2.5999999999999996, and would miss a threshold
# of 2.6. So a z this small beside the terms that made it is taken for exactly 0.
TIE = 1e-12

# Rows are computed in batches of about this many signals, so memory does not grow with them.
BATCH_SIGNALS = 1_000_000
MIN_BULK_ROWS = 64


@dataclass(frozen=True)
class Trace:
    """Everything that a pass worked out. Index each array by [slot, row of inputs]."""

    signals: Floats  # what an input sends after scaling, or a neuron's output
    sums: Floats  # Σ weight × signal
    z: Floats  # sum + bias
    fires: Flags
    signal_slack: Floats  # how far rounding may have moved a signal
    z_slack: Floats


class Feedforward:
    """A network, ready to compute."""

    layers: list[Layer]
    slots: dict[str, range]
    outputs: list[str]

    def __init__(self, network: Network, like: "Feedforward | None" = None) -> None:
        """If only numbers differ from `like`, only those are compiled."""
        self.network = network
        changed = changed_neurons(network, like.network) if like else None
        if like and changed is not None and network.outputs == like.network.outputs:
            self.layers = update_layers(like.layers, network, changed)
            self.slots, self.outputs = like.slots, like.outputs
        else:
            self.layers, self.slots = compile_layers(network)
            self.outputs = network.output_ids
        self.values = flatten(network.inputs, "value", default=0)
        self._offsets = flatten(network.inputs, "offset", default=0)[:, np.newaxis]
        self._scales = flatten(network.inputs, "scale", default=1)[:, np.newaxis]
        self.scaled = bool(self._offsets.any() or (self._scales != 1).any())
        self.has_jumps = any(n.activation in ("step", "perceptron") for n in network.neurons)
        self._competing = [n for n in network.neurons if n.activation in COMPETING]
        self.slot_count = len(self.values) + len(network.neurons)

    def predict(self, rows: ArrayLike) -> Floats:
        """A row of outputs for each row of input values."""
        table = as_matrix(rows, self.network.inputs)
        if len(table) >= MIN_BULK_ROWS and self.layers and not self.has_jumps:
            with np.errstate(all="ignore"):
                if (outputs := bulk_outputs(self, table)) is not None:
                    return outputs
        return self.probe(table, self.outputs)[0].T

    def probe(self, rows: ArrayLike, neuron_ids: Sequence[str]) -> tuple[Floats, Flags]:
        """Some neurons' outputs, and whether they fire, each indexed by [neuron, row]."""
        table = as_rows(rows, self.network.inputs)
        slots = self.slots_of(neuron_ids)
        outputs = np.empty((len(slots), len(table)))
        firing = np.empty(outputs.shape, dtype=np.bool_)
        batch = BATCH_SIGNALS // (self.slot_count + 1)
        for start in range(0, len(table), batch):
            trace = self.trace(table[start : start + batch])
            outputs[:, start : start + batch] = trace.signals[slots]
            firing[:, start : start + batch] = trace.fires[slots]
        return outputs, firing

    def trace(self, rows: ArrayLike) -> Trace:
        values = as_rows(rows, self.network.inputs).T
        shape = (self.slot_count, values.shape[1])
        trace = Trace(
            signals=np.zeros(shape),
            sums=np.zeros(shape),
            z=np.zeros(shape),
            fires=np.zeros(shape, dtype=np.bool_),
            signal_slack=np.zeros(shape),
            z_slack=np.zeros(shape),
        )
        with np.errstate(all="ignore"):  # each stage names its own overflow
            self._scale_inputs(values, trace)
            for layer in self.layers:
                self._weigh(layer, trace)
                self._activate(layer, trace)
            if self._competing:
                self._compete(trace)
        return trace

    def signals_of(self, rows: Floats) -> Floats:
        """What the inputs send for rows of values."""
        return (rows - self._offsets.T) * self._scales.T

    def with_layers(self, layers: list[Layer], outputs: list[str] | None = None) -> "Feedforward":
        """The same wiring with other numbers, to ask "what if?" without compiling again."""
        variant = copy.copy(self)
        variant.layers, variant.outputs = layers, outputs or self.outputs
        return variant

    def slots_of(self, neuron_ids: Sequence[str]) -> list[int]:
        return [self.slots[id_].start for id_ in neuron_ids]

    def _scale_inputs(self, values: Floats, trace: Trace) -> None:
        slots = slice(len(values))
        trace.signals[slots] = self.signals_of(values.T).T
        size = TIE * np.abs(values) + TIE * np.abs(self._offsets)
        trace.signal_slack[slots] = size * np.abs(self._scales)
        self._refuse_overflow(slots, trace.signals, trace.signal_slack)

    def _weigh(self, layer: Layer, trace: Trace) -> None:
        sums = layer.weights @ trace.signals[layer.sources]
        z = sums + layer.biases

        sum_slack = layer.sizes @ trace.signal_slack[layer.sources]
        z_slack = sum_slack + TIE * np.abs(layer.biases)
        trace.z[layer.slots] = z
        trace.z_slack[layer.slots] = z_slack
        self._refuse_overflow(layer.slots, trace.z, trace.z_slack)

        tied = np.abs(z) <= z_slack
        trace.z[layer.slots][tied] = 0
        sums[np.abs(sums) <= sum_slack] = 0
        trace.sums[layer.slots] = np.where(tied, 0 - layer.biases, sums)

    def _activate(self, layer: Layer, trace: Trace) -> None:
        for part in layer.parts:
            if part.activation in COMPETING:
                continue
            z = trace.z[part.slots]
            output = ACTIVATIONS[part.activation](z, part.slopes)
            trace.signals[part.slots] = output + 0.0  # turns -0.0 into 0.0
            trace.signal_slack[part.slots] = TIE * np.abs(output)
            trace.fires[part.slots] = fires(part.activation, z, output)
        self._refuse_overflow(layer.slots, trace.signals)

    def _compete(self, trace: Trace) -> None:
        slots = self.slots_of([neuron.id for neuron in self._competing])
        z, slack = trace.z[slots], trace.z_slack[slots]
        log_shares = log_softmax(z)
        wants_log = [[neuron.activation == "log_softmax"] for neuron in self._competing]
        trace.signals[slots] = np.where(wants_log, log_shares, np.exp(log_shares))
        trace.fires[slots] = z + slack >= (z - slack).max(axis=0)  # all who tie for largest
        self._refuse_overflow(slice(self.slot_count), trace.signals)

    def _refuse_overflow(self, slots: slice, *arrays: Floats) -> None:
        for array in arrays:
            finite = np.isfinite(array[slots])
            if finite.all():
                continue
            slot = (slots.start or 0) + int(finite.all(axis=1).argmin())
            node = next(node for node in self.network.nodes if slot in self.slots[node.id])
            raise NeuronpadError(
                f"{type(node).__name__} {quote(node.label or node.id)} overflows: "
                "its result is too large to hold. Use smaller weights or inputs."
            )
