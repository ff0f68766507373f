"""Backpropagation through time: a backward pass for each tick, from the last to the first.

A delayed wire carries a signal to the next tick, and so carries its gradient back to the one
before. Every tick uses the same weights, so a weight's gradient is the sum of theirs.
"""

from collections.abc import Iterable, Iterator

from neuronpad.engine.arrays import Floats
from neuronpad.engine.backward import Gradients, backward
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.forward import forward
from neuronpad.engine.sequence import next_state
from neuronpad.engine.trace import NodeOverflowError, Trace


def forward_through_time(compiled: CompiledNetwork, ticks: Iterable[Floats]) -> Iterator[Trace]:
    """Sequences side by side, from the initial state: each tick has a row for each of them."""
    state = compiled.state
    for number, rows in enumerate(ticks, start=1):
        try:
            trace = forward(compiled, rows, state)
        except NodeOverflowError as error:
            raise error.at_tick(number) from None
        state = next_state(compiled, trace)
        yield trace


def backward_through_time(
    compiled: CompiledNetwork, traces: list[Trace], output_deltas: list[Floats]
) -> list[Gradients]:
    """Each list has an item for each tick. One without a target has output δs of 0."""
    by_tick = []
    from_next_tick = None
    for trace, deltas in zip(reversed(traces), reversed(output_deltas), strict=True):
        gradients = backward(compiled, trace, deltas, from_next_tick)
        from_next_tick = gradients.signals[compiled.held_slots]
        by_tick.append(gradients)
    return by_tick[::-1]


def summed_matrices(by_tick: list[Gradients]) -> list[Floats]:
    """d loss / d Layer.matrix for each layer."""
    layers = zip(*(gradients.matrices for gradients in by_tick), strict=True)
    return [sum(matrices[1:], start=matrices[0]) for matrices in layers]
