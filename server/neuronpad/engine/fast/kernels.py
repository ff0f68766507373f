"""The table of activations for the fast path. The commonest ones here allocate nothing."""

import numpy as np

from neuronpad.engine.arrays import Floats
from neuronpad.engine.layers import Group


def activate(group: Group, z: Floats, out: Floats) -> None:
    """`out` may be z itself."""
    if group.name == "tanh":
        np.tanh(z, out)
    elif group.name == "relu":
        np.maximum(z, 0.0, out=out)
    elif group.name == "sigmoid":
        np.negative(z, out)
        np.exp(out, out)  # an overflow to infinity still gives the right answer, 0
        out += 1.0
        np.reciprocal(out, out)
    else:
        out[...] = group.activation.function(z, group.slopes)


def differentiate(group: Group, z: Floats, y: Floats, out: Floats) -> None:
    if group.name == "tanh":
        np.multiply(y, y, out)
        np.subtract(1.0, out, out)
    elif group.name == "relu":
        np.sign(y, out)
    elif group.name == "sigmoid":
        np.multiply(y, y, out)
        np.subtract(y, out, out)
    else:
        out[...] = group.activation.derivative(z, y, group.slopes)
