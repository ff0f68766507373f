"""Long sequences.

Only the state has to be worked out tick by tick, and a tight loop does that. Once each tick's state
is known the ticks are independent, and one forward pass over them all gives everything else.

The tie rule would treble the loop's time, and most networks never meet a tie. So the loop goes
without it until that forward pass finds one, and then repeats those ticks with it.
"""

from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from neuronpad.engine import ties
from neuronpad.engine.activations import log_softmax
from neuronpad.engine.arrays import Floats, Indices, as_index
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.fast.kernels import activate
from neuronpad.engine.forward import forward
from neuronpad.engine.layers import Group, Layer
from neuronpad.engine.state import State
from neuronpad.engine.trace import Trace


class StateLoop:
    """Its tables have a row for each tick, after one for the tick before: the slots, then a 1.

    A tick works in a window of two rows, so a delayed wire reads the first and nothing is copied.
    """

    def __init__(self, compiled: CompiledNetwork) -> None:
        self._compiled = compiled
        self._width = compiled.slot_count + 1
        self._places = np.arange(self._width) + self._width  # of each slot, in a window
        self._places[compiled.held_slots] = np.arange(self._width)[compiled.sending_slots]
        self._softmax = self._places[compiled.softmax_slots]
        self._sends_softmax = any(
            neuron.is_softmax and neuron.id in compiled.delayed_ids
            for neuron in compiled.network.neurons
        )
        layers = compiled.layers if self._sends_softmax else _layers_before_state(compiled)
        self._stages = [_Stage(layer, self._places) for layer in layers]
        self._slots = as_index([s for x in layers for s in range(x.slots.start, x.slots.stop)])
        self._meets_ties = False

    @np.errstate(all="ignore")  # the forward pass refuses an overflow
    def run(self, rows: Floats, state: State) -> Trace:
        """The trace of some ticks, from the state before them."""
        compiled = self._compiled
        signals, bounds = self._tables(rows, state)
        z = np.zeros_like(signals)
        if self._meets_ties:
            self._loop_with_ties(signals, z, bounds)
        else:
            self._loop(signals, z)

        sending = compiled.sending_slots
        neurons = slice(compiled.held_slots.stop, -1)
        bounds[1:, neurons] = ties.TIE * np.abs(signals[1:, neurons])
        trace = forward(compiled, rows, State(signals[:-1, sending].T, bounds[:-1, sending].T))
        if not self._meets_ties and z[1:, self._slots].T[trace.z[self._slots] == 0].any():
            self._meets_ties = True
            return self.run(rows, state)
        return trace

    def _tables(self, rows: Floats, state: State) -> tuple[Floats, Floats]:
        """Of signals and of their error bounds, with all that is known before the loop."""
        compiled = self._compiled
        known = Trace(compiled.input_count, len(rows))
        known.signals[:] = compiled.input_signals(rows).T
        ties.bound_inputs(compiled, rows, known)

        signals, bounds = np.zeros((2, len(rows) + 1, self._width))
        signals[:, -1], bounds[:, -1] = 1, ties.TIE
        signals[1:, compiled.input_slots] = known.signals.T
        bounds[1:, compiled.input_slots] = known.signal_bounds.T
        signals[0, compiled.sending_slots] = state.signals[:, 0]
        bounds[0, compiled.sending_slots] = ties.bounds_of(state)[:, 0]
        return signals, bounds

    def _loop(self, signals: Floats, z: Floats) -> None:
        for window, z_window in zip(self._windows(signals), self._windows(z), strict=True):
            for stage in self._stages:
                own_z = stage.matrix.dot(window[stage.sources], z_window[stage.places])
                stage.activate(own_z, window[stage.places])
            if self._sends_softmax:
                self._apply_softmax(z_window, window)

    def _loop_with_ties(self, signals: Floats, z: Floats, bounds: Floats) -> None:
        windows = zip(*map(self._windows, (signals, z, bounds)), strict=True)
        for window, z_window, bound_window in windows:
            for stage in self._stages:
                own_z = stage.matrix.dot(window[stage.sources], z_window[stage.places])
                own_z[abs(own_z) <= stage.absolute_matrix.dot(bound_window[stage.sources])] = 0
                outputs = window[stage.places]
                stage.activate(own_z, outputs)
                np.multiply(abs(outputs), ties.TIE, bound_window[stage.places])
            if self._sends_softmax:
                self._apply_softmax(z_window, window)
                bound_window[self._softmax] = ties.TIE * abs(window[self._softmax])

    def _windows(self, table: Floats) -> Floats:
        return sliding_window_view(table.ravel(), 2 * self._width, writeable=True)[:: self._width]

    def _apply_softmax(self, z_window: Floats, window: Floats) -> None:
        window[self._softmax] = log_softmax(z_window[self._softmax])
        for group in self._compiled.softmax_groups:
            places = self._places[group.slots]
            window[places] = group.activation.function(window[places], group.slopes)


class _Stage:
    """One layer's places in a window."""

    def __init__(self, layer: Layer, places: Indices) -> None:
        self.matrix, self.absolute_matrix = layer.matrix, np.abs(layer.matrix)
        self.sources = np.append(places[layer.sources], places[-1])
        self.places = as_index(places[layer.slots].tolist())
        first = places[layer.slots.start]
        self._groups: list[Group] = [
            replace(g, slots=as_index((places[g.slots] - first).tolist()), slopes=g.slopes[:, 0])
            for g in layer.groups
        ]
        self._uniform = [len(group.slopes) for group in self._groups] == [len(layer.neurons)]

    def activate(self, z: Floats, outputs: Floats) -> None:
        if self._uniform:
            activate(self._groups[0], z, outputs)
            return
        for group in self._groups:
            outputs[group.slots] = group.activation.function(z[group.slots], group.slopes)


def _layers_before_state(compiled: CompiledNetwork) -> list[Layer]:
    """Those that the next state depends on."""
    needed = np.zeros(compiled.slot_count, dtype=np.bool_)
    needed[compiled.sending_slots] = True
    layers = []
    for layer in reversed(compiled.layers):
        if needed[layer.slots].any():
            needed[layer.sources] = True
            layers.append(layer)
    return layers[::-1]
