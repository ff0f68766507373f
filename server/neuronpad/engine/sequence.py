"""A recurrent network, run through time: a forward pass for each tick.

z(t) = Σ weight × signal(t) + Σ delayed weight × signal(t − 1) + bias
"""

from numpy.typing import ArrayLike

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
        try:
            now = forward(compiled, rows[tick : tick + 1], state)
        except NodeOverflowError as error:
            raise error.at_tick(elapsed + tick + 1) from None
        state = next_state(compiled, now)
        trace.set_row(tick, now)
    return trace


def next_state(compiled: CompiledNetwork, trace: Trace, rows: slice = slice(None)) -> State:
    """What the delayed wires hold after a tick, for each row of its trace.

    A signal keeps the error bound that it was sent with, just as on an ordinary wire. So a tie is
    decided as in the unrolled network, and no bound grows with the ticks.
    """
    slots = compiled.sending_slots
    return State(trace.signals[slots, rows], trace.signal_bounds[slots, rows])
