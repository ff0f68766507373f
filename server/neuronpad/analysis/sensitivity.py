"""What a small change to weights or biases does to an output: predicted, and in fact."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from neuronpad.engine.activations import COMPETING, Floats
from neuronpad.engine.backprop import Batch
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.feedforward import Feedforward
from neuronpad.engine.layers import Layer
from neuronpad.engine.parameters import Parameters, Place
from neuronpad.engine.rows import as_rows
from neuronpad.engine.slopes import differentiate

SWEEP_POINTS = 161
STEP_LIKE = ("step", "perceptron", "sigmoid")
KEPT_AS_THEY_ARE = ("step", "linear", *COMPETING)


def as_perceptrons(engine: Feedforward) -> Feedforward:
    def recast(layer: Layer) -> Layer:
        parts = [
            part if part.activation in KEPT_AS_THEY_ARE else replace(part, activation="perceptron")
            for part in layer.parts
        ]
        return replace(layer, parts=parts)

    return engine.with_layers([recast(layer) for layer in engine.layers])


def as_sigmoids(engine: Feedforward, steepness: float) -> Feedforward:
    """Each all-or-nothing or sigmoid neuron becomes sigmoid(steepness × z)."""

    def recast(layer: Layer) -> Layer:
        gains = _gains(layer, steepness)
        parts = [
            replace(part, activation="sigmoid") if part.activation in STEP_LIKE else part
            for part in layer.parts
        ]
        return replace(
            layer, weights=layer.weights * gains, biases=layer.biases * gains, parts=parts
        )

    with np.errstate(over="ignore"):
        return engine.with_layers([recast(layer) for layer in engine.layers])


def derivatives(engine: Feedforward, row: list[float], output: str) -> Parameters:
    """The gradient of the result holds d output / d parameter, for one row of inputs."""
    neuron = next(n for n in engine.network.neurons if n.id == output)
    slot = engine.slots[output].start
    # From the layers, not the network, because the engine may be a recast one.
    parts = (part for layer in engine.layers for part in layer.parts)
    activation = next(p.activation for p in parts if slot in np.arange(engine.slot_count)[p.slots])
    competes = activation in COMPETING
    seeded = (
        [n.id for n in engine.network.neurons if n.activation in COMPETING]
        if competes
        else [output]
    )
    parameters = Parameters(engine.with_layers(engine.layers, outputs=seeded))
    batch = Batch(parameters, size=1)
    batch.samples[:, :-1] = engine.signals_of(as_rows([row], engine.network.inputs))
    with np.errstate(all="ignore"):
        batch.forward()
        z, outputs = batch.z[batch.outputs], batch.signals[batch.outputs]
        if competes:
            own = seeded.index(output)
            batch.seed[...] = -outputs
            batch.seed[own] += 1
            batch.seed *= outputs[own] if activation == "softmax" else 1
        else:
            differentiate(activation, z, outputs, np.array(neuron.effective_slope), batch.seed)
        batch.backward()
    if not np.isfinite(parameters.gradient).all():
        raise NeuronpadError("A derivative overflows. Use smaller weights or inputs.")
    return parameters


def nudge(
    engine: Feedforward,
    row: list[float],
    output: str,
    changes: dict[Place, float],
    steepness: float,
) -> dict[str, Any]:
    """The first of the changes is also swept over a range."""
    _check(engine, output, changes)
    smooth = as_sigmoids(engine, steepness)
    before = _output(smooth, [row], output)[0]
    parameters = derivatives(smooth, row, output)
    gradients = parameters.matrices(parameters.gradient)

    slopes = []
    moved = parameters.matrices(parameters.values)
    for place, change in changes.items():
        number, neuron_row, column = parameters.cell(place)
        gain = _gains(engine.layers[number], steepness)[neuron_row, 0]
        slopes.append(float(gain * gradients[number][neuron_row, column]) + 0.0)
        moved[number][neuron_row, column] += gain * change
    nudged = smooth.with_layers(
        [
            replace(layer, weights=matrix[:, :-1], biases=matrix[:, -1:])
            for layer, matrix in zip(smooth.layers, moved, strict=True)
        ]
    )

    swept = next(iter(changes))
    number, neuron_row, column = parameters.cell(swept)
    layer = engine.layers[number]
    value = float(layer.biases[neuron_row, 0] if column < 0 else layer.weights[neuron_row, column])
    reach = math.ceil(min(max(4, 1.5 * abs(value)), 1e300))
    values = np.linspace(-1, 1, SWEEP_POINTS) * float(reach)
    gain = _gains(layer, steepness)[neuron_row, 0]
    jumping = as_perceptrons(engine)
    return {
        "value": value,
        "values": values.tolist(),
        "step_sweep": _sweep(jumping, row, output, swept, values - value),
        "smooth_sweep": _sweep(smooth, row, output, swept, gain * (values - value)),
        "step_output": _output(jumping, [row], output)[0],
        "before": before,
        "after": _output(nudged, [row], output)[0],
        "derivatives": slopes,
    }


def _gains(layer: Layer, steepness: float) -> Floats:
    return np.array([[steepness if n.activation in STEP_LIKE else 1.0] for n in layer.neurons])


def _output(engine: Feedforward, rows: list[list[float]], id_: str) -> list[float]:
    outputs: list[float] = engine.trace(rows).signals[engine.slots[id_].start].tolist()
    return outputs


def _sweep(
    engine: Feedforward, row: list[float], output: str, place: Place, changes: Floats
) -> list[float]:
    """A change of weight adds change × signal to z, so one batch with a bias each sweeps it."""
    signal = 1.0
    if place.source is not None:
        signal = engine.trace([row]).signals[engine.slots[place.source][place.index], 0]
    slot = engine.slots[place.neuron].start

    def shifted(layer: Layer) -> Layer:
        if not layer.slots.start <= slot < layer.slots.stop:
            return layer
        biases = np.repeat(layer.biases, len(changes), axis=1)
        with np.errstate(all="ignore"):
            biases[slot - layer.slots.start] += changes * signal
        return replace(layer, biases=biases)

    return _output(engine.with_layers([*map(shifted, engine.layers)]), [row] * len(changes), output)


def _check(engine: Feedforward, output: str, changes: dict[Place, float]) -> None:
    neurons = {neuron.id: neuron for neuron in engine.network.neurons}
    for id_ in (output, *(place.neuron for place in changes)):
        if id_ not in neurons:
            raise NeuronpadError(f"No neuron has the id {quote(id_)}.")
    for place in changes:
        if place.source is None:
            continue
        wired = place.source in neurons[place.neuron].wires
        if not wired or not 0 <= place.index < len(engine.slots[place.source]):
            raise NeuronpadError(
                f"{quote(place.neuron)} has no such weight from {quote(place.source)}."
            )
