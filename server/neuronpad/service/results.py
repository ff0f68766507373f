"""The results of a pass as JSON, for the command line and the HTTP API alike."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from neuronpad.engine.activations import COMPETING, curve
from neuronpad.engine.feedforward import Feedforward, Trace

TRACE_COST = 20  # a row's trace is about this many times the size of its outputs


def outputs_json(engine: Feedforward, rows: ArrayLike) -> dict[str, Any]:
    return {"outputs": engine.outputs, "rows": engine.predict(rows).tolist()}


def trace_json(engine: Feedforward, rows: ArrayLike) -> dict[str, Any]:
    """The outputs, every number behind them in file order, and the activations' graphs."""
    trace = engine.trace(rows)
    inputs = slice(len(engine.values))
    neurons = engine.slots_of([neuron.id for neuron in engine.network.neurons])
    return {
        "outputs": engine.outputs,
        "rows": trace.signals[engine.slots_of(engine.outputs)].T.tolist(),
        "traces": [
            {
                "signals": trace.signals[inputs, row].tolist(),
                "sums": trace.sums[neurons, row].tolist(),
                "z": trace.z[neurons, row].tolist(),
                "outputs": trace.signals[neurons, row].tolist(),
                "fires": trace.fires[neurons, row].tolist(),
            }
            for row in range(trace.z.shape[1])
        ],
        "curves": _curves(engine, trace),
    }


def _curves(engine: Feedforward, trace: Trace) -> list[dict[str, Any]]:
    farthest = float(np.abs(trace.z).max(initial=0))
    reach = 2.0 ** min(math.frexp(farthest)[1] + 1, 1023) if farthest > 4 else 0
    kinds = {(neuron.activation, neuron.effective_slope) for neuron in engine.network.neurons}
    return [_curve(name, slope, reach) for name, slope in sorted(kinds) if name not in COMPETING]


@lru_cache(maxsize=256)
def _curve(activation: str, slope: float, reach: float) -> dict[str, Any]:
    points = np.column_stack(curve(activation, slope, reach))
    return {"activation": activation, "slope": slope, "points": points.tolist()}
