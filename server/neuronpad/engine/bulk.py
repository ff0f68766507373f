"""Many rows at once, without a trace.

The tie rule and the trace cost several times the matrix products. Where no neuron is
all-or-nothing the rule moves a result by 1e-12 of its terms at most, so this does without both.
"""

from typing import TYPE_CHECKING

import numpy as np

from neuronpad.engine.activations import COMPETING, Floats, activate, log_softmax
from neuronpad.engine.layers import as_index

if TYPE_CHECKING:
    from neuronpad.engine.feedforward import Feedforward

# Signals in one batch: few enough to stay in the processor's cache between layers.
BATCH_SIGNALS = 120_000
MIN_ROWS = 1024


def bulk_outputs(engine: "Feedforward", table: Floats) -> Floats | None:
    """None if some number is not finite; the careful pass then says which."""
    width = len(engine.values)
    # A layer that reads nothing but a run of inputs reads them in place.
    in_place = [
        isinstance(layer.sources, slice) and layer.sources.stop <= width for layer in engine.layers
    ]
    unread = np.ones(engine.slot_count, dtype=np.bool_)
    for layer, direct in zip(engine.layers, in_place, strict=True):
        unread[layer.sources] &= not direct
    copies = any(
        not direct and np.arange(engine.slot_count)[layer.sources].min(initial=width) < width
        for layer, direct in zip(engine.layers, in_place, strict=True)
    )
    if unread[:width].any() and not np.isfinite(table).all():
        return None

    competing = [n for n in engine.network.neurons if n.activation in COMPETING]
    rivals = as_index(sorted(engine.slots_of([neuron.id for neuron in competing])))
    plain = as_index(
        sorted(engine.slots_of([n.id for n in competing if n.activation == "softmax"]))
    )
    output_slots = engine.slots_of(engine.outputs)
    outputs = np.empty((len(output_slots), len(table)))

    batch = max(MIN_ROWS, BATCH_SIGNALS // (len(engine.network.neurons) + 1))
    batch = min(batch, len(table), max(1, 40_000_000 // engine.slot_count))
    signals = np.empty((engine.slot_count, batch))
    for start in range(0, len(table), batch):
        # The last batch overlaps the one before, so that every batch fills the same arrays.
        rows = slice(min(start, len(table) - batch), start + batch)
        inputs = (engine.signals_of(table[rows]) if engine.scaled else table[rows]).T
        if copies:
            signals[:width] = inputs
        for layer, direct in zip(engine.layers, in_place, strict=True):
            z = signals[layer.slots]
            if direct and layer.weights.shape[1] > 4 * len(z):
                z[...] = (
                    inputs.T[:, layer.sources] @ layer.weights.T
                ).T  # BLAS's quicker way round
            else:
                np.matmul(layer.weights, (inputs if direct else signals)[layer.sources], out=z)
            z += layer.biases
            if not np.isfinite(np.vdot(z, z)):
                return None
            for part in layer.parts:
                if part.activation not in COMPETING:
                    own = signals[part.slots]
                    activate(part.activation, own, part.slopes, own)
                    if not isinstance(part.slots, slice):
                        signals[part.slots] = own
        if competing:
            signals[rivals] = log_softmax(signals[rivals])
            signals[plain] = np.exp(signals[plain])
        outputs[:, rows] = signals[output_slots]
    return outputs.T if np.isfinite(outputs.sum()) else None
