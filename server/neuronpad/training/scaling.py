"""Scaling for a network that was made from a table, fitted on the training rows alone."""

import math
from typing import Any

import numpy as np
from msgspec import UNSET
from msgspec.structs import replace
from numpy.typing import NDArray

from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.network import Input, Network, Neuron
from neuronpad.formats.numbers import round_outwards
from neuronpad.training.samples import Samples

# This neuron predicts in standard deviations, and a locked one turns those into the target's units.
STANDARDISED = "standardised"


def fit_scaling(network: Network, samples: Samples) -> Network:
    """For the inputs that were made from columns of numbers, and for a target that is a number."""
    training = samples.values[samples.training]
    scaled: dict[str, Input] = {}
    start = 0
    for input_ in network.plain_inputs:
        own = training[:, start : start + input_.size]
        start += input_.size
        fitted = _scaling(input_, own) if input_.column and input_.equals is UNSET else {}
        # It starts on a typical row, not a real one, which would go out with every link.
        if input_.value is UNSET and not input_.shape and network.sequence is UNSET:
            first = all(other.column != input_.column for other in scaled.values())
            fitted["value"] = fitted.get("offset", float(first))
        scaled[input_.id] = replace(input_, **fitted)
    inputs = [scaled.get(input_.id, input_) for input_ in network.inputs]
    neurons = [_in_units(neuron, samples) for neuron in network.neurons]
    return replace(network, inputs=inputs, neurons=neurons)


def _in_units(neuron: Neuron, samples: Samples) -> Neuron:
    restores_units = neuron.locked and list(neuron.wires) == [STANDARDISED]
    if not restores_units or samples.outputs != [neuron.id] or samples.classes:
        return neuron
    mean, spread = _mean_and_spread(samples.targets[samples.training])
    return replace(neuron, bias=mean, threshold=UNSET, weights={STANDARDISED: spread})


def _scaling(input_: Input, values: NDArray[np.floating]) -> dict[str, Any]:
    low, high = float(values.min()), float(values.max())
    # Pixels share one scale, so that a picture stays one.
    if input_.shape and len(input_.shape) == 2:
        return {"max": high, "scale": UNSET if high in (0, 1) else 1 / high}
    offsets, spreads = zip(*map(_mean_and_spread, values.T), strict=True)
    scales = [float(f"{1 / spread:.4g}") for spread in spreads]
    if input_.shape:
        return {"offset": list(offsets), "scale": scales}
    low, high = round_outwards(low, high)  # the exact ends are two rows' own values
    return {
        "offset": offsets[0],
        "scale": scales[0],
        **({"min": low, "max": high} if low < high else {}),
    }


def _mean_and_spread(values: NDArray[np.floating]) -> tuple[float, float]:
    """Rounded to what matters, so that they can be worked with by hand."""
    with np.errstate(all="ignore"):
        mean, spread = float(values.mean(dtype=np.float64)), float(values.std(dtype=np.float64))
    if not math.isfinite(spread):
        raise NeuronpadError("The data holds numbers that are too large to scale.")
    if values.min() == values.max() or spread < 1e-300:
        return float(values.flat[0]), 1.0
    return round(mean, 3 - math.floor(math.log10(spread))), float(f"{spread:.4g}")
