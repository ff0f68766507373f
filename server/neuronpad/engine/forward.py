"""The forward pass. Layer by layer: weigh the signals, add the bias, apply the activation."""

import numpy as np
from numpy.typing import ArrayLike

from neuronpad.engine import ties
from neuronpad.engine.activations import log_softmax
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.rows import as_rows
from neuronpad.engine.state import State
from neuronpad.engine.trace import Trace, refuse_overflow


@np.errstate(all="ignore")  # refuse_overflow says where
def forward(compiled: CompiledNetwork, rows: ArrayLike, state: State | None = None) -> Trace:
    """Feeds rows of input values through the network, and keeps every number on the way.

    For a recurrent network each row is one tick from `state`, which it reads as more inputs.
    """
    rows = as_rows(rows, compiled.network.inputs)
    trace = Trace(compiled.slot_count, len(rows))
    signals, sums, z = trace.signals, trace.sums, trace.z

    signals[compiled.input_slots] = compiled.input_signals(rows).T
    ties.bound_inputs(compiled, rows, trace)
    if compiled.is_recurrent:
        state = state or compiled.state
        signals[compiled.held_slots] = state.signals
        trace.signal_bounds[compiled.held_slots] = ties.bounds_of(state)

    for layer in compiled.layers:
        sums[layer.slots] = layer.weights @ signals[layer.sources]
        z[layer.slots] = sums[layer.slots] + layer.biases
        ties.settle_ties(layer, trace)

        for group in layer.groups:
            activation, slots = group.activation, group.slots
            signals[slots] = activation.function(z[slots], group.slopes) + 0.0  # never −0
            trace.fires[slots] = activation.fires(z[slots], signals[slots])
        ties.bound_outputs(layer, trace)
    refuse_overflow(compiled, trace)

    if compiled.softmax_slots:
        _softmax(compiled, trace)
        refuse_overflow(compiled, trace)
    return trace


def _softmax(compiled: CompiledNetwork, trace: Trace) -> None:
    """It comes last, because none of its neurons has an output until all of them have a z."""
    slots = compiled.softmax_slots
    trace.signals[slots] = log_softmax(trace.z[slots])
    for group in compiled.softmax_groups:
        log_probabilities = trace.signals[group.slots]
        trace.signals[group.slots] = group.activation.function(log_probabilities, group.slopes)
    trace.signal_bounds[slots] = ties.TIE * np.abs(trace.signals[slots])  # for a delayed wire
    trace.fires[slots] = ties.tied_for_largest(slots, trace)
