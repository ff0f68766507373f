"""The results of a pass as JSON, for the command line and the HTTP API alike."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from neuronpad.engine.activations import ACTIVATIONS
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.prediction import predict
from neuronpad.engine.sequence import run_sequence
from neuronpad.engine.trace import TickOverflowError, Trace

TRACE_COST = 20  # a row's trace is about this many times the size of its outputs


def outputs_json(compiled: CompiledNetwork, rows: ArrayLike) -> dict[str, Any]:
    return {"outputs": compiled.outputs, "rows": predict(compiled, rows).tolist()}


def trace_json(compiled: CompiledNetwork, rows: ArrayLike) -> dict[str, Any]:
    """The outputs, every number behind them in file order, and the activations' graphs."""
    trace = run_sequence(compiled, rows)
    inputs: slice | list[int] = compiled.input_slots
    if compiled.features:  # their slots come last, wherever they stand in the file
        inputs = [slot for input_ in compiled.network.inputs for slot in compiled.slots[input_.id]]
    neurons = compiled.slots_of([neuron.id for neuron in compiled.network.neurons])
    return {
        "outputs": compiled.outputs,
        "rows": trace.signals[compiled.slots_of(compiled.outputs)].T.tolist(),
        "traces": [
            {
                "signals": trace.signals[inputs, row].tolist(),
                "sums": trace.sums[neurons, row].tolist(),
                "z": trace.z[neurons, row].tolist(),
                "outputs": trace.signals[neurons, row].tolist(),
                "fires": trace.fires[neurons, row].tolist(),
            }
            | (
                {"held": compiled.held_by_id(trace.signals[:, row])}
                if compiled.is_recurrent
                else {}
            )
            for row in range(trace.z.shape[1])
        ],
        "curves": _curves(compiled, trace),
    }


def partial_trace_json(
    compiled: CompiledNetwork, rows: list[list[float]], limit: int
) -> dict[str, Any]:
    """As many ticks as can be traced, and as `stopped` the reason if that is not all of them."""
    try:
        reply = trace_json(compiled, rows[:limit])
    except TickOverflowError as error:
        if error.tick == 1:
            raise
        return trace_json(compiled, rows[: error.tick - 1]) | {"stopped": str(error)}
    if len(rows) > limit:
        reply["stopped"] = f"For a network this large, only the first {limit:,} ticks are shown."
    return reply


def _curves(compiled: CompiledNetwork, trace: Trace) -> list[dict[str, Any]]:
    farthest = float(np.abs(trace.z).max(initial=0))
    reach = 2.0 ** min(math.frexp(farthest)[1] + 1, 1023) if farthest > 4 else 0
    kinds = {(neuron.activation, neuron.effective_slope) for neuron in compiled.network.neurons}
    return [
        _curve(name, slope, reach) for name, slope in sorted(kinds) if not ACTIVATIONS[name].softmax
    ]


@lru_cache(maxsize=256)
def _curve(activation: str, slope: float, reach: float) -> dict[str, Any]:
    """Points on an activation's graph, for z from −reach to reach at least."""
    z = np.linspace(-8, 8, 81)  # beyond this every activation is straight, to the eye
    if reach > 8:
        z = np.concatenate([[-reach], z, [reach]])
    with np.errstate(over="ignore"):
        y = np.nan_to_num(ACTIVATIONS[activation].function(z, np.array(slope)))
    points = np.column_stack([z, y])
    return {"activation": activation, "slope": slope, "points": points.tolist()}
