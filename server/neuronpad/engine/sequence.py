"""A recurrent network, run through time: a forward pass for each tick.

z(t) = Σ weight × signal(t) + Σ delayed weight × signal(t − 1) + bias
"""

from collections.abc import Iterator

from numpy.typing import ArrayLike

from neuronpad.engine.arrays import Flags, Floats, Indices
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.forward import forward
from neuronpad.engine.rows import as_rows
from neuronpad.engine.state import State
from neuronpad.engine.trace import NodeOverflowError, Trace


def run_sequence(
    compiled: CompiledNetwork, rows: ArrayLike, state: State | None = None, elapsed: int = 0
) -> Trace:
    """The rows are ticks. To go on with a sequence, give its state and its ticks so far."""
    if not compiled.rows_are_ticks:
        return forward(compiled, rows)
    rows = as_rows(rows, compiled.network.inputs)
    trace = Trace(compiled.slot_count, len(rows))
    for tick in range(len(rows)):
        now = _forward_at(elapsed + tick + 1, compiled, rows[tick : tick + 1], state)
        state = next_state(compiled, now)
        trace.set_row(tick, now)
    return trace


def run_side_by_side(
    compiled: CompiledNetwork, rows: Floats, starts: Indices, ends: Indices
) -> Iterator[tuple[Indices, Trace]]:
    """Several sequences, each a run of the rows. For each tick: its rows, and their trace."""
    places, state, tick = starts, None, 1
    while len(places):
        trace = _forward_at(tick, compiled, rows[places], state)
        yield places, trace
        going_on = places + 1 < ends
        state = next_state(compiled, trace, going_on)
        places, ends, tick = places[going_on] + 1, ends[going_on], tick + 1


def next_state(compiled: CompiledNetwork, trace: Trace, rows: slice | Flags = slice(None)) -> State:
    """What the delayed wires hold after a tick, for each row of its trace.

    A signal keeps the error bound that it was sent with, just as on an ordinary wire. So a tie is
    decided as in the unrolled network, and no bound grows with the ticks.
    """
    slots = compiled.sending_slots
    return State(trace.signals[:, rows][slots], trace.signal_bounds[:, rows][slots])


def _forward_at(tick: int, compiled: CompiledNetwork, rows: Floats, state: State | None) -> Trace:
    try:
        return forward(compiled, rows, state)
    except NodeOverflowError as error:
        raise error.at_tick(tick) from None
