"""What a small change to weights or biases does to an output: predicted, and in fact."""

import math
from dataclasses import dataclass, replace

import numpy as np

from neuronpad.engine.activations import log_softmax
from neuronpad.engine.arrays import Floats
from neuronpad.engine.backward import backward
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.forward import forward
from neuronpad.engine.layers import Layer
from neuronpad.engine.parameters import Parameter, Parameters

SWEEP_POINTS = 161


@dataclass(frozen=True)
class Sensitivity:
    """The sweeps and `step_output` aside, it is of the network as sigmoids."""

    value: float  # of the parameter that is swept
    values: list[float]
    step_sweep: list[float]  # the output at each of `values`, as perceptrons
    smooth_sweep: list[float]  # and as sigmoids
    step_output: float
    before: float
    after: float
    derivatives: list[float]  # d output / d parameter, for each change


def nudge(
    compiled: CompiledNetwork,
    row: list[float],
    output: str,
    changes: dict[Parameter, float],
    steepness: float,
) -> Sensitivity:
    """The first of the changes is also swept over a range."""
    _check(compiled, output, changes)
    stepped, smooth = as_perceptrons(compiled), as_sigmoids(compiled, steepness)
    gradients = output_gradients(smooth, row, output)
    parameters = Parameters(smooth)

    derivatives = []
    for parameter, change in changes.items():
        number, neuron_row, column = parameters.cell(parameter)
        gain = _gains(compiled.layers[number], steepness)[neuron_row, 0]
        derivatives.append(float(gain * gradients[number][neuron_row, column]) + 0.0)
        parameters.matrices[number][neuron_row, column] += gain * change
    nudged = smooth.with_layers(map(Layer.with_matrix, smooth.layers, parameters.matrices))

    swept = next(iter(changes))
    number, neuron_row, column = parameters.cell(swept)
    layer = compiled.layers[number]
    value = float(layer.matrix[neuron_row, column])
    reach = math.ceil(min(max(4, 1.5 * abs(value)), 1e300))
    values = np.linspace(-1, 1, SWEEP_POINTS) * float(reach)
    gain = _gains(layer, steepness)[neuron_row, 0]
    return Sensitivity(
        value=value,
        values=values.tolist(),
        step_sweep=_sweep(stepped, row, output, swept, values - value),
        smooth_sweep=_sweep(smooth, row, output, swept, gain * (values - value)),
        step_output=_outputs(stepped, [row], output)[0],
        before=_outputs(smooth, [row], output)[0],
        after=_outputs(nudged, [row], output)[0],
        derivatives=derivatives,
    )


def as_perceptrons(compiled: CompiledNetwork) -> CompiledNetwork:
    """Every neuron but the linear and softmax ones becomes binary."""

    def recast(layer: Layer) -> Layer:
        groups = [
            group
            if group.activation.binary or group.name == "linear"
            else replace(group, name="perceptron")
            for group in layer.groups
        ]
        return replace(layer, groups=groups)

    return compiled.with_layers(map(recast, compiled.layers))


@np.errstate(over="ignore")
def as_sigmoids(compiled: CompiledNetwork, steepness: float) -> CompiledNetwork:
    """Each binary or sigmoid neuron becomes sigmoid(steepness × z)."""

    def recast(layer: Layer) -> Layer:
        groups = [
            replace(group, name="sigmoid") if group.activation.binary else group
            for group in layer.groups
        ]
        return replace(layer.with_matrix(layer.matrix * _gains(layer, steepness)), groups=groups)

    return compiled.with_layers(map(recast, compiled.layers))


def output_gradients(compiled: CompiledNetwork, row: list[float], output: str) -> list[Floats]:
    """d output / d Layer.matrix for each layer, for one row of inputs."""
    trace = forward(compiled, [row])
    slot = compiled.slots[output].start
    # Taken from the groups and not from the network, since the activations may have been recast.
    groups = [*compiled.softmax_groups, *(g for layer in compiled.layers for g in layer.groups)]
    group = next(g for g in groups if slot in np.arange(compiled.slot_count)[g.slots])
    neuron = next(neuron for neuron in compiled.network.neurons if neuron.id == output)
    with np.errstate(all="ignore"):
        slope = np.array(neuron.effective_slope)
        deltas = group.activation.derivative(trace.z[[slot]], trace.signals[[slot]], slope)

    outputs = [output]
    if neuron.is_softmax:
        # Its log-probability rises with its own z, and falls with each z by that one's probability.
        outputs = [neuron.id for neuron in compiled.network.neurons if neuron.is_softmax]
        own = np.array([[id_ == output] for id_ in outputs])
        deltas = deltas * (own - np.exp(log_softmax(trace.z[compiled.softmax_slots])))

    gradients = backward(compiled.with_outputs(outputs), trace, deltas).matrices
    if not all(np.isfinite(gradient).all() for gradient in gradients):
        raise NeuronpadError("A derivative overflows. Use smaller weights or inputs.")
    return gradients


def _gains(layer: Layer, steepness: float) -> Floats:
    steepened = [neuron.is_binary or neuron.activation == "sigmoid" for neuron in layer.neurons]
    return np.where(steepened, steepness, 1.0)[:, np.newaxis]


def _outputs(compiled: CompiledNetwork, rows: list[list[float]], id_: str) -> list[float]:
    outputs: list[float] = forward(compiled, rows).signals[compiled.slots[id_].start].tolist()
    return outputs


def _sweep(
    compiled: CompiledNetwork, row: list[float], output: str, swept: Parameter, changes: Floats
) -> list[float]:
    """A change of weight adds change × signal to z, so one batch with a bias each sweeps it."""
    signal = 1.0
    if swept.wire is not None:
        signal = forward(compiled, [row]).signals[compiled.slots[swept.wire][swept.index], 0]
    slot = compiled.slots[swept.neuron].start

    def shifted(layer: Layer) -> Layer:
        if not layer.slots.start <= slot < layer.slots.stop:
            return layer
        biases = np.repeat(layer.biases, len(changes), axis=1)
        with np.errstate(all="ignore"):
            biases[slot - layer.slots.start] += changes * signal
        return replace(layer, biases=biases)

    variant = compiled.with_layers(map(shifted, compiled.layers))
    return _outputs(variant, [row] * len(changes), output)


def _check(compiled: CompiledNetwork, output: str, changes: dict[Parameter, float]) -> None:
    neurons = {neuron.id: neuron for neuron in compiled.network.neurons}
    for id_ in (output, *(parameter.neuron for parameter in changes)):
        if id_ not in neurons:
            raise NeuronpadError(f"No neuron has the id {quote(id_)}.")
    for parameter in changes:
        if parameter.wire is None:
            continue
        wired = parameter.wire in neurons[parameter.neuron].all_wires
        if not wired or not 0 <= parameter.index < len(compiled.slots[parameter.wire]):
            kind = "delayed weight" if parameter.delayed else "weight"
            raise NeuronpadError(
                f"{quote(parameter.neuron)} has no such {kind} from {quote(parameter.source)}."
            )
