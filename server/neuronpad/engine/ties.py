"""The tie rule, which makes floats decide a tie as a pencil does.

In floats 2 × 0.9 + 0.5 × 1 + 1 × 0.3 is 2.5999999999999996, and would miss a threshold of 2.6.
So a z that is tiny beside the terms that made it is taken for exactly 0.
"""

import numpy as np

from neuronpad.engine.arrays import Flags, Floats
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.features import FeatureGroup
from neuronpad.engine.layers import Layer
from neuronpad.engine.state import State
from neuronpad.engine.trace import Trace

TIE = 1e-12
# A sine is at most 1 however large its argument, whose bound must not grow to swallow it.
MAX_ANGLE_SIZE = 1000.0


def bound_inputs(compiled: CompiledNetwork, rows: Floats, trace: Trace) -> None:
    """Taking an offset away cancels digits, so an input's bound is not relative to its signal."""
    bounds = (TIE * np.abs(rows) + TIE * np.abs(compiled.offsets)) * np.abs(compiled.scales)
    trace.signal_bounds[: compiled.row_width] = bounds.T
    for group in compiled.features:
        trace.signal_bounds[group.slots] = _feature_bounds(group, trace)


def _feature_bounds(group: FeatureGroup, trace: Trace) -> Floats:
    """Each argument's bound, times the most that the feature can move with that argument."""
    signals, bounds = trace.signals, trace.signal_bounds
    a, b = group.arguments[0], group.arguments[-1]  # a square is a × a
    if group.feature.periodic:
        return TIE * np.abs(signals[group.slots]) + np.minimum(bounds[a], TIE * MAX_ANGLE_SIZE)
    return np.abs(signals[a]) * bounds[b] + np.abs(signals[b]) * bounds[a]


def bounds_of(state: State) -> Floats:
    return TIE * np.abs(state.signals) if state.bounds is None else state.bounds


@np.errstate(all="ignore")  # the pass that reads it says what overflowed
def bound_state(compiled: CompiledNetwork, state: State) -> State:
    """For signals that were given: an input's gets the bound that `bound_inputs` sent it with."""
    shifts = np.zeros((compiled.slot_count, 1))
    shifts[: compiled.row_width, 0] = compiled.offsets * compiled.scales
    shifts = shifts[compiled.sending_slots]
    return State(state.signals, TIE * np.abs(state.signals + shifts) + TIE * np.abs(shifts))


def bound_outputs(layer: Layer, trace: Trace) -> None:
    trace.signal_bounds[layer.slots] = TIE * np.abs(trace.signals[layer.slots])


def settle_ties(layer: Layer, trace: Trace) -> None:
    """Rounds the layer's z to 0 wherever it is within its error bound of that."""
    sum_bounds = layer.absolute_weights @ trace.signal_bounds[layer.sources]
    trace.z_bounds[layer.slots] = sum_bounds + TIE * np.abs(layer.biases)

    sums, z = trace.sums[layer.slots], trace.z[layer.slots]
    tied = np.abs(z) <= trace.z_bounds[layer.slots]
    z[tied] = 0
    sums[np.abs(sums) <= sum_bounds] = 0
    np.copyto(sums, 0 - layer.biases, where=tied)


def tied_for_largest(slots: list[int], trace: Trace) -> Flags:
    z, bounds = trace.z[slots], trace.z_bounds[slots]
    largest: Flags = z + bounds >= (z - bounds).max(axis=0)
    return largest
