"""The backward pass: the chain rule, from the last layer to the first.

A neuron's δ is d loss / d z. It is the gradient at the neuron's output times the derivative of its
activation. A weight's gradient is δ × signal, and each source's gradient gains δ × weight.
"""

from dataclasses import dataclass

import numpy as np

from neuronpad.engine.activations import log_softmax
from neuronpad.engine.arrays import Floats
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.trace import Trace


@dataclass(frozen=True)
class Gradients:
    deltas: Floats  # d loss / d z, by [slot, row of inputs]
    signals: Floats  # d loss / d signal through the neurons that it feeds, likewise
    matrices: list[Floats]  # d loss / d Layer.matrix for each layer, summed over the rows


@np.errstate(all="ignore")  # the caller knows what an overflow means
def backward(
    compiled: CompiledNetwork,
    trace: Trace,
    output_deltas: Floats,
    from_next_tick: Floats | None = None,
) -> Gradients:
    """`output_deltas` is what the loss itself gives as each output's δ, by [output, row].

    `from_next_tick` is the gradient of what the delayed wires will hold, by [held slot, row].
    """
    signals, z = trace.signals, trace.z
    signal_gradients = np.zeros_like(signals)
    deltas = np.zeros_like(signals)
    deltas[compiled.slots_of(compiled.outputs)] = output_deltas
    matrices = []

    if from_next_tick is not None:
        signal_gradients[compiled.sending_slots] = from_next_tick
        if compiled.softmax_slots:  # only a delayed wire can come from one
            deltas[compiled.softmax_slots] += softmax_deltas(compiled, z, signal_gradients)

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


def softmax_deltas(compiled: CompiledNetwork, z: Floats, signal_gradients: Floats) -> Floats:
    """The softmax group's δs, from its signals' gradients. Each z moves every probability."""
    slots = compiled.softmax_slots
    log_probabilities, log_gradients = np.zeros((2, *z.shape))
    log_probabilities[slots] = log_softmax(z[slots])
    for group in compiled.softmax_groups:
        logs = log_probabilities[group.slots]
        outputs = group.activation.function(logs, group.slopes)
        derivative = group.activation.derivative(logs, outputs, group.slopes)
        log_gradients[group.slots] = signal_gradients[group.slots] * derivative
    shared = np.exp(log_probabilities[slots]) * log_gradients.sum(axis=0)
    deltas: Floats = log_gradients[slots] - shared
    return deltas
