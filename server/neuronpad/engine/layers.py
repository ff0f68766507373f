"""Turns a graph of neurons into weight matrices.

Every signal has a slot: first the input values, then the neurons in order of depth.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from msgspec import UNSET, UnsetType
from numpy.typing import NDArray

from neuronpad.engine.activations import Floats
from neuronpad.engine.graph import neurons_by_depth
from neuronpad.engine.network import Input, Network, Neuron, Numbers

Indices = NDArray[np.intp]

# A depth is one matrix unless that would be large and mostly zeros: 20,000 neurons that
# each read a different input would otherwise take gigabytes.
SMALL_MATRIX = 65_536
CELLS_PER_WIRE = 8


@dataclass(frozen=True)
class Part:
    """The neurons of a layer that have one activation."""

    activation: str
    slots: slice | Indices
    slopes: Floats  # a column


@dataclass(frozen=True)
class Layer:
    """Neurons that read only earlier slots, so that one matrix product serves them all."""

    neurons: list[Neuron]
    slots: slice
    sources: slice | Indices
    columns: dict[str, int]  # the first column of each source
    weights: Floats  # a row for each neuron, a column for each source
    biases: Floats  # a column
    parts: list[Part]

    @cached_property
    def sizes(self) -> Floats:
        """|weights|, for the tie rule."""
        return np.abs(self.weights)


def compile_layers(network: Network) -> tuple[list[Layer], dict[str, range]]:
    """Returns the layers in the order to compute them, and the slots of every id."""
    slots: dict[str, range] = {}
    used = 0
    depths = neurons_by_depth(network)
    nodes: list[Input | Neuron] = [*network.inputs, *(n for depth in depths for n in depth)]
    for node in nodes:
        size = node.size if isinstance(node, Input) else 1
        slots[node.id] = range(used, used + size)
        used += size
    layers = [_layer(group, slots) for depth in depths for group in _dense_groups(depth, slots)]
    return layers, slots


def update_layers(layers: list[Layer], network: Network, changed: list[Neuron]) -> list[Layer]:
    """The layers of a network that is wired as before. Untouched matrices are shared."""
    current = {neuron.id: neuron for neuron in network.neurons}
    changed_ids = {neuron.id for neuron in changed}
    updated = []
    for layer in layers:
        neurons = [current[neuron.id] for neuron in layer.neurons]
        rows = [row for row, neuron in enumerate(neurons) if neuron.id in changed_ids]
        if all(new is old for new, old in zip(neurons, layer.neurons, strict=True)):
            updated.append(layer)
            continue
        weights, biases = (m.copy() if rows else m for m in (layer.weights, layer.biases))
        for row in rows:
            _fill_row(weights[row], neurons[row], layer.columns)
            biases[row] = neurons[row].effective_bias
        updated.append(replace(layer, neurons=neurons, weights=weights, biases=biases))
    return updated


def flatten(inputs: list[Input], field: str, default: float) -> Floats:
    """One number for each input slot, from a field such as "scale"."""
    numbers: list[float] = []
    for input_ in inputs:
        given: Numbers | UnsetType = getattr(input_, field)
        given = default if given is UNSET else given
        numbers += given if isinstance(given, list) else [given] * input_.size
    return np.array(numbers, dtype=np.float64)


def _dense_groups(neurons: list[Neuron], slots: dict[str, range]) -> Iterator[list[Neuron]]:
    group: list[Neuron] = []
    sources: set[str] = set()
    columns = wires = 0
    for neuron in neurons:
        columns += sum(len(slots[source]) for source in neuron.wires.keys() - sources)
        wires += neuron.wire_count
        if (len(group) + 1) * columns > max(SMALL_MATRIX, CELLS_PER_WIRE * wires):
            yield group
            group, sources = [], set()
            columns = wires = neuron.wire_count
        group.append(neuron)
        sources.update(neuron.wires)
    yield group


def _layer(neurons: list[Neuron], slots: dict[str, range]) -> Layer:
    source_ids = {source for neuron in neurons for source in neuron.wires}
    sources: list[int] = []
    first_column = {}
    for source in sorted(source_ids, key=lambda id_: slots[id_].start):
        first_column[source] = len(sources)
        sources += slots[source]

    weights = np.zeros((len(neurons), len(sources)))
    alike: dict[str, list[Neuron]] = {}
    for row, neuron in enumerate(neurons):
        alike.setdefault(neuron.activation, []).append(neuron)
        _fill_row(weights[row], neuron, first_column)

    return Layer(
        neurons=neurons,
        slots=slice(slots[neurons[0].id].start, slots[neurons[-1].id].stop),
        sources=as_index(sources),
        columns=first_column,
        weights=weights,
        biases=np.array([[neuron.effective_bias] for neuron in neurons]),
        parts=[
            Part(
                activation,
                slots=as_index([slots[neuron.id].start for neuron in members]),
                slopes=np.array([[neuron.effective_slope] for neuron in members]),
            )
            for activation, members in alike.items()
        ],
    )


def _fill_row(row: Floats, neuron: Neuron, first_column: dict[str, int]) -> None:
    for source, weight in neuron.wires.items():
        start = first_column[source]
        if isinstance(weight, list):
            row[start : start + len(weight)] = weight
        else:
            row[start] = weight


def as_index(slots: list[int]) -> slice | Indices:
    """A slice where the slots are consecutive, because NumPy then copies nothing."""
    if slots and slots[-1] - slots[0] + 1 == len(slots):
        return slice(slots[0], slots[-1] + 1)
    return np.array(slots, dtype=np.intp)
