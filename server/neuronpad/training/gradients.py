"""How large the gradient is at each neuron or tick, which shows where it vanishes or explodes."""

from collections import deque

import numpy as np

from neuronpad.engine.arrays import Floats, Indices
from neuronpad.engine.backward import Gradients, backward
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.forward import forward
from neuronpad.engine.through_time import backward_through_time, forward_through_time
from neuronpad.engine.trace import Trace
from neuronpad.training.trainer import Trainer

MAX_SQUARE = 1e300
MAX_WINDOWS, MAX_TICKS, MAX_SIGNALS = 32, 32, 200_000


@np.errstate(all="ignore")
def gradient_sizes(
    compiled: CompiledNetwork, trainer: Trainer, rows: Indices
) -> dict[str, float] | None:
    """√Σ (δ × signal)² over the wires into each neuron that can learn. None if there is no δ.

    For several rows it is the root mean square of each row's own. Their mean gradient would not
    do: rows that pull opposite ways cancel, and that would look like vanishing.
    """
    if trainer.by_perceptron_rule or compiled.is_recurrent:
        return None
    samples, parameters = trainer.samples, trainer.parameters
    compiled = compiled.with_outputs(samples.outputs)
    trace = forward(compiled, samples.values[rows])
    output_deltas = output_deltas_of(trainer, trace, samples.targets[rows].T)
    deltas = backward(compiled, trace, output_deltas).deltas

    sizes: dict[str, float] = {}
    masks = parameters.as_matrices(parameters.trainable())
    for layer, mask in zip(compiled.layers, masks, strict=True):
        squares = deltas[layer.slots] ** 2 * (mask[:, :-1] @ trace.signals[layer.sources] ** 2)
        roots = np.sqrt(np.fmin(squares.mean(axis=1), MAX_SQUARE)).tolist()
        sizes |= {n.id: root for n, root in zip(layer.neurons, roots, strict=True) if not n.locked}
    return sizes


@np.errstate(all="ignore")
def deltas_by_tick(compiled: CompiledNetwork, trainer: Trainer) -> list[float] | None:
    """How far back an error reaches: the size of δ at each tick, if only the last had a target."""
    windows, samples = trainer.windows, trainer.samples
    if windows is None:
        return None
    count = min(MAX_WINDOWS, MAX_SIGNALS // (MAX_TICKS * compiled.slot_count) + 1)
    rows, learnt = windows.ticks_of(trainer.examples[:count])
    rows = rows[:, learnt[-1]]
    if len(rows) < 2 or not rows.size:
        return None
    compiled = compiled.with_outputs(samples.outputs)
    traces = list(deque(forward_through_time(compiled, samples.values[rows]), MAX_TICKS))
    output_deltas = [output_deltas_of(trainer, trace, None) for trace in traces]
    output_deltas[-1] = output_deltas_of(trainer, traces[-1], samples.targets[rows[-1]].T)
    return list(map(size_of_deltas, backward_through_time(compiled, traces, output_deltas)))


def size_of_deltas(gradients: Gradients) -> float:
    """√Σ δ² over the neurons. For several rows it is the root mean square of each one's."""
    return float(np.sqrt(np.fmin((gradients.deltas**2).sum(axis=0).mean(), MAX_SQUARE)))


def output_deltas_of(trainer: Trainer, trace: Trace, targets: Floats | None) -> Floats:
    """What the loss gives as each output's δ, by [output, row]. With no targets that is 0."""
    slots = trainer.compiled.slots_of(trainer.compiled.outputs)
    deltas = np.zeros_like(trace.z[slots])
    if targets is not None:
        trainer.loss.deltas(trace.z[slots], trace.signals[slots], targets, deltas)
    return deltas
