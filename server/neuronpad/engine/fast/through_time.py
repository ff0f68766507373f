"""Backpropagation through time again, for training."""

from collections.abc import Sequence

import numpy as np

from neuronpad.engine.activations import log_softmax
from neuronpad.engine.arrays import Flags, Floats
from neuronpad.engine.backward import softmax_deltas
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.fast.kernels import activate


class SequenceBatch:
    """Both passes over sequences side by side. Its arrays are indexed by [tick, slot, sequence]."""

    def __init__(
        self, compiled: CompiledNetwork, matrices: Sequence[Floats], ticks: int, size: int
    ) -> None:
        """`matrices` are laid out like Layer.matrix, and may change between passes."""
        self.shape = ticks, size
        self._compiled = compiled
        self._outputs = compiled.slots_of(compiled.outputs)
        self._stages = [
            (layer, matrix[:, :-1], matrix[:, -1:])
            for layer, matrix in zip(compiled.layers, matrices, strict=True)
        ]
        arrays = np.zeros((5, ticks, compiled.slot_count, size))
        self._signals, self._z, self._derivatives, self._deltas, self._signal_gradients = arrays

    def forward(self, inputs: Floats, state: Floats) -> Floats:
        """Takes signals by [tick, sequence, input]. A state is by [held slot, sequence].

        Returns the state after the last tick.
        """
        compiled = self._compiled
        self._signals[:, compiled.input_slots] = inputs.transpose(0, 2, 1)
        for signals, z in zip(self._signals, self._z, strict=True):
            signals[compiled.held_slots] = state
            for layer, weights, biases in self._stages:
                np.add(weights.dot(signals[layer.sources]), biases, z[layer.slots])
                for group in layer.groups:
                    slots = group.slots
                    if isinstance(slots, slice):
                        activate(group, z[slots], signals[slots])
                    else:
                        signals[slots] = group.activation.function(z[slots], group.slopes)
            if compiled.softmax_slots:
                signals[compiled.softmax_slots] = log_softmax(z[compiled.softmax_slots])
                for group in compiled.softmax_groups:
                    slots = group.slots
                    signals[slots] = group.activation.function(signals[slots], group.slopes)
            state = signals[compiled.sending_slots]
        return state.copy()

    def at_outputs(self, ticks: Flags) -> tuple[Floats, Floats]:
        """z and the signals, by [output, tick], at some of the ticks by [tick, sequence]."""
        z, signals = (a[:, self._outputs].transpose(1, 0, 2) for a in (self._z, self._signals))
        return z[:, ticks], signals[:, ticks]

    def backward(self, ticks: Flags, output_deltas: Floats, gradients: Sequence[Floats]) -> None:
        """Takes δs laid out as `at_outputs` gives them, and writes `gradients` like `matrices`."""
        compiled = self._compiled
        self._differentiate()
        self._signal_gradients.fill(0)
        self._deltas.fill(0)
        for slot, deltas in zip(self._outputs, output_deltas, strict=True):
            self._deltas[:, slot][ticks] = deltas

        for tick in reversed(range(self.shape[0])):
            deltas, signal_gradients = self._deltas[tick], self._signal_gradients[tick]
            if compiled.softmax_slots:
                through = softmax_deltas(compiled, self._z[tick], signal_gradients)
                deltas[compiled.softmax_slots] += through
            for layer, weights, _ in reversed(self._stages):
                delta = deltas[layer.slots]
                delta += signal_gradients[layer.slots] * self._derivatives[tick, layer.slots]
                signal_gradients[layer.sources] += weights.T.dot(delta)
            if tick:
                earlier = self._signal_gradients[tick - 1]
                earlier[compiled.sending_slots] = signal_gradients[compiled.held_slots]

        for layer, gradient in zip(compiled.layers, gradients, strict=True):
            deltas, read = self._deltas[:, layer.slots], self._signals[:, layer.sources]
            gradient[:, :-1] = np.tensordot(deltas, read, axes=([0, 2], [0, 2]))
            gradient[:, -1] = deltas.sum(axis=(0, 2))

    def _differentiate(self) -> None:
        for layer in self._compiled.layers:
            for group in layer.groups:
                z, y = self._z[:, group.slots], self._signals[:, group.slots]
                self._derivatives[:, group.slots] = group.activation.derivative(z, y, group.slopes)
