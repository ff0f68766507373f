"""How large the gradient is at each neuron, which shows where it vanishes or explodes."""

import numpy as np

from neuronpad.engine.arrays import Indices
from neuronpad.engine.backward import backward
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.forward import forward
from neuronpad.training.trainer import Trainer

MAX_SQUARE = 1e300


@np.errstate(all="ignore")
def gradient_sizes(
    compiled: CompiledNetwork, trainer: Trainer, rows: Indices
) -> dict[str, float] | None:
    """√Σ (δ × signal)² over the wires into each neuron that can learn. None if there is no δ.

    For several rows it is the root mean square of each row's own. Their mean gradient would not
    do: rows that pull opposite ways cancel, and that would look like vanishing.
    """
    if trainer.by_perceptron_rule:
        return None
    samples, parameters = trainer.samples, trainer.parameters
    compiled = compiled.with_outputs(samples.outputs)
    trace = forward(compiled, samples.values[rows])
    slots, targets = compiled.slots_of(compiled.outputs), samples.targets[rows].T
    output_deltas = np.empty(targets.shape)
    trainer.loss.deltas(trace.z[slots], trace.signals[slots], targets, output_deltas)
    deltas = backward(compiled, trace, output_deltas).deltas

    sizes: dict[str, float] = {}
    masks = parameters.as_matrices(parameters.trainable())
    for layer, mask in zip(compiled.layers, masks, strict=True):
        squares = deltas[layer.slots] ** 2 * (mask[:, :-1] @ trace.signals[layer.sources] ** 2)
        roots = np.sqrt(np.fmin(squares.mean(axis=1), MAX_SQUARE)).tolist()
        sizes |= {n.id: root for n, root in zip(layer.neurons, roots, strict=True) if not n.locked}
    return sizes
