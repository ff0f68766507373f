"""The backward pass: the chain rule, from the last layer to the first.

A neuron's δ is d loss / d z. It is the gradient at the neuron's output times the derivative of its
activation. A weight's gradient is δ × signal, and each source's gradient gains δ × weight.
"""

from dataclasses import dataclass

import numpy as np

from neuronpad.engine.arrays import Floats
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.trace import Trace


@dataclass(frozen=True)
class Gradients:
    deltas: Floats  # d loss / d z, by [slot, row of inputs]
    signals: Floats  # d loss / d signal through the neurons that it feeds, likewise
    matrices: list[Floats]  # d loss / d Layer.matrix for each layer, summed over the rows


@np.errstate(all="ignore")  # the caller knows what an overflow means
def backward(compiled: CompiledNetwork, trace: Trace, output_deltas: Floats) -> Gradients:
    """`output_deltas` is what the loss itself gives as each output's δ, by [output, row]."""
    signals, z = trace.signals, trace.z
    signal_gradients = np.zeros_like(signals)
    deltas = np.zeros_like(signals)
    deltas[compiled.slots_of(compiled.outputs)] = output_deltas
    matrices = []

    for layer in reversed(compiled.layers):
        for group in layer.groups:
            slots = group.slots
            derivative = group.activation.derivative(z[slots], signals[slots], group.slopes)
            deltas[slots] += signal_gradients[slots] * derivative

        delta = deltas[layer.slots]
        weight_gradients = delta @ signals[layer.sources].T
        bias_gradients = delta.sum(axis=1, keepdims=True)
        matrices.append(np.hstack([weight_gradients, bias_gradients]))

        signal_gradients[layer.sources] += layer.weights.T @ delta

    return Gradients(deltas, signal_gradients, matrices[::-1])
