"""Every number that a forward pass works out."""

import numpy as np

from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Delayed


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

    def set_row(self, row: int, single: "Trace") -> None:
        """From the trace of that row alone."""
        for name, array in vars(self).items():
            array[:, row] = getattr(single, name)[:, 0]


class TickOverflowError(NeuronpadError):
    def __init__(self, message: str, tick: int = 1) -> None:
        super().__init__(message)
        self.tick = tick  # from 1


class NodeOverflowError(NeuronpadError):
    """A node's result is too large for a float."""

    def at_tick(self, tick: int) -> NeuronpadError:
        advice = " A loop that gives back more than it takes grows without bound." * (tick > 1)
        who, _, why = str(self).rpartition(" overflows: ")
        return TickOverflowError(f"{who} overflows at tick {tick}: {why}{advice}", tick)


def refuse_overflow(compiled: CompiledNetwork, trace: Trace) -> None:
    """Names the first node that overflowed. The later ones may only have been fed by it."""
    finite = np.isfinite(trace.signals)
    for array in (trace.z, trace.signal_bounds, trace.z_bounds):
        finite &= np.isfinite(array)
    if finite.all():
        return
    slot = int(finite.all(axis=1).argmin())
    source = next(source for source, slots in compiled.slots.items() if slot in slots)
    id_ = source.id if isinstance(source, Delayed) else source
    node = next(node for node in compiled.network.nodes if node.id == id_)
    raise NodeOverflowError(
        f"{type(node).__name__} {quote(node.label or node.id)} overflows: "
        "its result is too large to hold. Use smaller weights or inputs."
    )
