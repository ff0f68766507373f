"""Every number that a forward pass works out."""

import numpy as np

from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError, quote


class Trace:
    """Index each array by [slot, row of inputs]."""

    def __init__(self, slot_count: int, row_count: int) -> None:
        shape = (slot_count, row_count)
        self.signals = np.zeros(shape)  # what an input sends after scaling, or a neuron's output
        self.sums = np.zeros(shape)  # Σ weight × signal
        self.z = np.zeros(shape)  # sum + bias
        self.fires = np.zeros(shape, dtype=np.bool_)
        # How far rounding may have moved a signal and a z, for the tie rule.
        self.signal_bounds = np.zeros(shape)
        self.z_bounds = np.zeros(shape)


def refuse_overflow(compiled: CompiledNetwork, trace: Trace) -> None:
    """Names the first node that overflowed. The later ones may only have been fed by it."""
    finite = np.isfinite(trace.signals)
    for array in (trace.z, trace.signal_bounds, trace.z_bounds):
        finite &= np.isfinite(array)
    if finite.all():
        return
    slot = int(finite.all(axis=1).argmin())
    node = next(node for node in compiled.network.nodes if slot in compiled.slots[node.id])
    raise NeuronpadError(
        f"{type(node).__name__} {quote(node.label or node.id)} overflows: "
        "its result is too large to hold. Use smaller weights or inputs."
    )
