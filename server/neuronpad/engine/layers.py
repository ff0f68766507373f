"""Turns a graph of neurons into weight matrices.

Every signal has a slot: first the input values as they stand in a row, then the features, then the
signals held from the tick before, then the neurons in order of depth.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from neuronpad.engine.activations import ACTIVATIONS, Activation
from neuronpad.engine.arrays import Floats, Index, as_index
from neuronpad.engine.graph import neurons_by_depth
from neuronpad.engine.network import Delayed, Input, Network, Neuron, Source

Slots = dict[Source, range]  # a block of inputs has several

# A depth is one matrix unless that would be large and mostly zeros: 20,000 neurons that
# each read a different input would otherwise take gigabytes.
SMALL_MATRIX = 65_536
CELLS_PER_WIRE = 8


@dataclass(frozen=True)
class Group:
    """Neurons that have the same activation, so that one call serves them all."""

    name: str
    slots: Index
    slopes: Floats  # a column

    @property
    def activation(self) -> Activation:
        return ACTIVATIONS[self.name]


@dataclass(frozen=True)
class Layer:
    """Neurons that read only earlier slots, so that one matrix product serves them all."""

    neurons: list[Neuron]
    slots: slice
    sources: Index
    columns: dict[Source, int]  # the first column of each source
    weights: Floats  # a row for each neuron, a column for each source
    biases: Floats  # a column
    groups: list[Group]  # without the softmax neurons, which wait for the last layer

    @cached_property
    def absolute_weights(self) -> Floats:
        return np.abs(self.weights)

    @cached_property
    def matrix(self) -> Floats:
        """The weights, with the biases as a last column."""
        return np.hstack([self.weights, self.biases])

    def with_matrix(self, matrix: Floats) -> "Layer":
        return replace(self, weights=matrix[:, :-1], biases=matrix[:, -1:])


def compile_layers(network: Network) -> tuple[list[Layer], Slots]:
    """Returns the layers in the order to compute them, and the slots of every id."""
    slots: Slots = {}
    used = 0
    depths = neurons_by_depth(network)
    senders: list[tuple[Source, Input | Neuron]] = [
        *((input_.id, input_) for input_ in (*network.plain_inputs, *network.features)),
        *((Delayed(node.id), node) for node in network.delayed_sources),
        *((neuron.id, neuron) for depth in depths for neuron in depth),
    ]
    for source, node in senders:
        size = node.size if isinstance(node, Input) else 1
        slots[source] = range(used, used + size)
        used += size
    layers = [_layer(part, slots) for depth in depths for part in _dense_parts(depth, slots)]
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


def group_by_activation(neurons: Iterable[Neuron], slots: Slots) -> list[Group]:
    by_name: dict[str, list[Neuron]] = {}
    for neuron in neurons:
        by_name.setdefault(neuron.activation, []).append(neuron)
    return [
        Group(
            name,
            slots=as_index([slots[neuron.id].start for neuron in members]),
            slopes=np.array([[neuron.effective_slope] for neuron in members]),
        )
        for name, members in by_name.items()
    ]


def _dense_parts(neurons: list[Neuron], slots: Slots) -> Iterator[list[Neuron]]:
    part: list[Neuron] = []
    sources: set[Source] = set()
    columns = wires = 0
    for neuron in neurons:
        own = neuron.all_wires.keys()
        columns += sum(len(slots[source]) for source in own - sources)
        wires += neuron.wire_count
        if (len(part) + 1) * columns > max(SMALL_MATRIX, CELLS_PER_WIRE * wires):
            yield part
            part, sources = [], set()
            columns = wires = neuron.wire_count
        part.append(neuron)
        sources.update(own)
    yield part


def _layer(neurons: list[Neuron], slots: Slots) -> Layer:
    source_ids = {source for neuron in neurons for source in neuron.all_wires}
    sources: list[int] = []
    first_column = {}
    for source in sorted(source_ids, key=lambda id_: slots[id_].start):
        first_column[source] = len(sources)
        sources += slots[source]

    weights = np.zeros((len(neurons), len(sources)))
    for row, neuron in zip(weights, neurons, strict=True):
        _fill_row(row, neuron, first_column)

    return Layer(
        neurons=neurons,
        slots=slice(slots[neurons[0].id].start, slots[neurons[-1].id].stop),
        sources=as_index(sources),
        columns=first_column,
        weights=weights,
        biases=np.array([[neuron.effective_bias] for neuron in neurons]),
        groups=group_by_activation((n for n in neurons if not n.is_softmax), slots),
    )


def _fill_row(row: Floats, neuron: Neuron, first_column: dict[Source, int]) -> None:
    for source, weight in neuron.all_wires.items():
        start = first_column[source]
        if isinstance(weight, list):
            row[start : start + len(weight)] = weight
        else:
            row[start] = weight
