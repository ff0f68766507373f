"""What a recurrent network remembers: the signals that its delayed wires are holding."""

from dataclasses import dataclass

import numpy as np

from neuronpad.engine.arrays import Floats
from neuronpad.engine.network import Input, Neuron, Numbers


@dataclass(frozen=True)
class State:
    """Indexed by [held slot, row of inputs]. A single column serves every row."""

    signals: Floats
    bounds: Floats | None = None  # for the tie rule, if the signals were computed


def state_of(sources: list[Input | Neuron], given: dict[str, Numbers]) -> State:
    """From signals by id. A source that is left out sends what it does before the first tick."""
    signals: list[float] = []
    for node in sources:
        initial = [0.0] * node.size if isinstance(node, Input) else node.initial or 0.0
        signal = given.get(node.id, initial)
        signals += signal if isinstance(signal, list) else [signal]
    return State(np.array(signals, dtype=np.float64).reshape(-1, 1) + 0.0)  # never −0
