"""A network as arrays, which is the form that every pass over it reads."""

import copy
from collections.abc import Iterable
from typing import Self

from msgspec import UNSET

from neuronpad.engine.arrays import Floats, as_index
from neuronpad.engine.features import group_features, with_features
from neuronpad.engine.graph import changed_neurons
from neuronpad.engine.layers import Layer, Slots, compile_layers, group_by_activation, update_layers
from neuronpad.engine.network import Delayed, Input, Network, Numbers
from neuronpad.engine.rows import flatten
from neuronpad.engine.state import State, state_of


class CompiledNetwork:
    layers: list[Layer]
    slots: Slots
    _ends: list[str]

    def __init__(self, network: Network, like: "CompiledNetwork | None" = None) -> None:
        """If only numbers differ from `like`, only those are compiled."""
        self.network = network
        changed = changed_neurons(network, like.network) if like else None
        if like and changed is not None:
            self.layers, self.slots = update_layers(like.layers, network, changed), like.slots
            self._ends = like._ends
        else:
            self.layers, self.slots = compile_layers(network)
            self._ends = network.end_ids
        self.outputs = self._ends if network.outputs is UNSET else network.outputs

        self.values = flatten(network.inputs, "value", default=0)
        self.offsets = flatten(network.inputs, "offset", default=0)
        self.scales = flatten(network.inputs, "scale", default=1)
        self.scaled = bool(self.offsets.any() or (self.scales != 1).any())
        features = network.features
        self.features = group_features(features, self.slots)
        self.row_width = len(self.values)
        self.input_count = self.row_width + len(features)
        self.input_slots = slice(0, self.input_count)

        # At each tick the held slots take what the sending slots had at the one before.
        self.delayed_sources = network.delayed_sources
        self.delayed_ids = {node.id for node in self.delayed_sources}
        sending = [slot for node in self.delayed_sources for slot in self.slots[node.id]]
        self.sending_slots = as_index(sending)
        self.held_slots = slice(self.input_count, self.input_count + len(sending))
        self.state = state_of(self.delayed_sources, {})  # from which a pass starts
        self.is_recurrent = self.rows_are_ticks = bool(sending)

        self.slot_count = self.held_slots.stop + len(network.neurons)
        self.has_binary_neurons = any(neuron.is_binary for neuron in network.neurons)

        softmax = [neuron for neuron in network.neurons if neuron.is_softmax]
        self.softmax_slots = self.slots_of(neuron.id for neuron in softmax)
        self.softmax_groups = group_by_activation(softmax, self.slots)

    def slots_of(self, neuron_ids: Iterable[str]) -> list[int]:
        return [self.slots[id_].start for id_ in neuron_ids]

    def input_signals(self, rows: Floats) -> Floats:
        """What the inputs send, features included, for rows of their values."""
        plain = (rows - self.offsets) * self.scales if self.scaled else rows
        return with_features(plain, self.features) if self.features else plain

    def with_layers(self, layers: Iterable[Layer]) -> Self:
        """The same wiring with other numbers, to ask "what if?" without compiling again."""
        variant = copy.copy(self)
        variant.layers = list(layers)
        return variant

    def holding(self, state: State) -> Self:
        """With its memory held fixed, so that rows are independent, as without delayed wires."""
        variant = copy.copy(self)
        variant.state, variant.rows_are_ticks = state, False
        return variant

    def held_by_id(self, signals: Floats) -> dict[str, Numbers]:
        """What each delayed source is holding, from one row's signals by slot."""
        held: dict[str, Numbers] = {}
        for node in self.delayed_sources:
            numbers = signals[self.slots[Delayed(node.id)]].tolist()
            held[node.id] = numbers if isinstance(node, Input) and node.shape else numbers[0]
        return held

    def with_outputs(self, outputs: list[str]) -> Self:
        variant = copy.copy(self)
        variant.outputs = outputs
        return variant
