"""Outputs for any number of rows, in batches, so that memory does not grow with the rows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from neuronpad.engine.arrays import Flags, Floats
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.fast.forward import Batch
from neuronpad.engine.fast.sequence import StateLoop
from neuronpad.engine.forward import forward
from neuronpad.engine.rows import as_matrix, as_rows
from neuronpad.engine.sequence import next_state, run_sequence, run_side_by_side
from neuronpad.engine.trace import NodeOverflowError, Trace

MIN_FAST_ROWS = 64
MIN_FAST_TICKS = 16
TRACED_SIGNALS = 1_000_000  # in one batch
SEQUENCE_SIGNALS = 30_000  # in one batch of ticks, which then stays in the cache
# A fast batch stays in the processor's cache between layers, unless BLAS would then be idle.
CACHED_SIGNALS = 120_000
MIN_FAST_BATCH = 1024
MAX_FAST_SIGNALS = 40_000_000

# As many multiplications as take the same time, roughly.
ACTIVATION_COST, GELU_COST, TIE_RULE_COST = 200, 3000, 600


class Run:
    """Rows that may arrive a few at a time. A recurrent network's state carries over."""

    def __init__(self, compiled: CompiledNetwork) -> None:
        self._compiled = compiled
        self._state, self._elapsed = compiled.state, 0

    def predict(self, rows: ArrayLike) -> Floats:
        """A row of outputs for each row of input values."""
        if self._compiled.rows_are_ticks:
            return self.probe(rows, self._compiled.outputs)[0].T
        return predict(self._compiled, rows)

    def probe(self, rows: ArrayLike, neuron_ids: Sequence[str]) -> tuple[Floats, Flags]:
        rows = as_rows(rows, self._compiled.network.inputs)
        slots = self._compiled.slots_of(neuron_ids)
        outputs = np.empty((len(slots), len(rows)))
        fires = np.empty(outputs.shape, dtype=np.bool_)
        for part in self._batches(len(rows)):
            trace = self._trace(rows[part])
            outputs[:, part], fires[:, part] = trace.signals[slots], trace.fires[slots]
        return outputs, fires

    def _batches(self, row_count: int) -> Iterator[slice]:
        width = self._compiled.slot_count + 1
        size = TRACED_SIGNALS // width
        if self._compiled.rows_are_ticks:
            size = min(size, max(MIN_FAST_BATCH, SEQUENCE_SIGNALS // width))
        return (slice(start, start + size) for start in range(0, row_count, size))

    def _trace(self, rows: Floats) -> Trace:
        if not self._compiled.rows_are_ticks:
            return forward(self._compiled, rows)
        trace = None
        if len(rows) >= MIN_FAST_TICKS:
            with suppress(NodeOverflowError):  # run_sequence says at which tick
                trace = self._loop.run(rows, self._state)
        trace = trace or run_sequence(self._compiled, rows, self._state, self._elapsed)
        self._state = next_state(self._compiled, trace, slice(-1, None))
        self._elapsed += len(rows)
        return trace

    @cached_property
    def _loop(self) -> StateLoop:
        return StateLoop(self._compiled)


def predict(compiled: CompiledNetwork, rows: ArrayLike) -> Floats:
    """A row of outputs for each row of input values. A recurrent network's rows are ticks."""
    rows = as_matrix(rows, compiled.network.inputs)
    # Without a binary neuron, the tie rule moves a result by 1e-12 of its terms at most.
    may_skip_ties = compiled.layers and not compiled.has_binary_neurons
    if may_skip_ties and not compiled.is_recurrent and len(rows) >= MIN_FAST_ROWS:
        outputs = _predict_fast(compiled, rows)
        if outputs is not None:
            return outputs
    return probe(compiled, rows, compiled.outputs)[0].T


def cost_per_row(compiled: CompiledNetwork) -> int:
    """Of `predict`, in multiplications."""
    per_neuron = ACTIVATION_COST + TIE_RULE_COST * compiled.has_binary_neurons
    neurons = compiled.network.neurons
    gelus = sum(neuron.activation == "gelu" for neuron in neurons)  # NumPy has no erfc
    weights = sum(layer.weights.size for layer in compiled.layers)
    inputs = compiled.row_width + ACTIVATION_COST * (compiled.input_count - compiled.row_width)
    return weights + per_neuron * len(neurons) + GELU_COST * gelus + inputs


def probe(
    compiled: CompiledNetwork, rows: ArrayLike, neuron_ids: Sequence[str]
) -> tuple[Floats, Flags]:
    """Some neurons' outputs, and whether they fire, each indexed by [neuron, row]."""
    return Run(compiled).probe(rows, neuron_ids)


def probe_sequences(
    compiled: CompiledNetwork, rows: Floats, lengths: list[int], neuron_ids: Sequence[str]
) -> Floats:
    """Outputs by [neuron, row], where the rows are sequences of these lengths, end to end."""
    if not compiled.rows_are_ticks:
        return probe(compiled, rows, neuron_ids)[0]
    slots = compiled.slots_of(neuron_ids)
    outputs = np.empty((len(slots), len(rows)))
    ends = np.cumsum(lengths, dtype=np.intp)
    starts, size = ends - lengths, TRACED_SIGNALS // (compiled.slot_count + 1)
    for first in range(0, len(lengths), size):
        part = slice(first, first + size)
        for places, trace in run_side_by_side(compiled, rows, starts[part], ends[part]):
            outputs[:, places] = trace.signals[slots]
    return outputs


@np.errstate(all="ignore")
def _predict_fast(compiled: CompiledNetwork, rows: Floats) -> Floats | None:
    """None if some number is not finite; `forward` then says which."""
    size = max(MIN_FAST_BATCH, CACHED_SIGNALS // len(compiled.network.neurons))
    size = min(size, len(rows), MAX_FAST_SIGNALS // compiled.slot_count)
    batch = Batch(compiled, [layer.matrix for layer in compiled.layers], size)

    # A bad value shows in the z of whatever reads it, so only the rest need a look of their own.
    unread = np.ones(compiled.slot_count, dtype=np.bool_)
    for layer in compiled.layers:
        unread[layer.sources] = False
    unread_inputs = np.flatnonzero(unread[compiled.input_slots])

    outputs = np.empty((len(compiled.outputs), len(rows)))
    for start in range(0, len(rows), size):
        # The last batch overlaps the one before, so that every batch fills the same arrays.
        part = slice(min(start, len(rows) - size), start + size)
        inputs = compiled.input_signals(rows[part])
        if not (
            np.isfinite(inputs[:, unread_inputs]).all() and batch.forward(inputs, checked=True)
        ):
            return None
        outputs[:, part] = batch.signals[batch.outputs]
    return outputs.T if np.isfinite(outputs.sum()) else None
