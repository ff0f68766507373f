"""What a neuron makes of z, its weighted sum plus its bias, and when that counts as firing."""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

ActivationName = Literal[
    "step",
    "perceptron",
    "sigmoid",
    "tanh",
    "relu",
    "leaky_relu",
    "linear",
    "gelu",
    "gelu_tanh",
    "softmax",
    "log_softmax",
]

DEFAULT_SLOPE = 0.01

# These neurons share out one whole between them, so none has an output until all have a z.
COMPETING = frozenset({"softmax", "log_softmax"})

_erfc = np.vectorize(math.erfc, otypes=[np.float64])


def sigmoid(z: Floats) -> Floats:
    small = np.exp(-np.abs(z))  # never overflows, unlike e^-z
    output: Floats = np.where(z >= 0, 1.0, small) / (1 + small)
    return output


def gelu_share(z: Floats) -> Floats:
    """The share of a normal distribution that lies below z."""
    share: Floats = _erfc(-z / math.sqrt(2)) / 2
    return share


def gelu_tanh(z: Floats) -> Floats:
    share: Floats = (1 + np.tanh(math.sqrt(2 / math.pi) * (z + 0.044715 * z**3))) / 2
    return z * share


def log_softmax(z: Floats) -> Floats:
    """Over the first axis, which holds the competing neurons."""
    behind_leader: Floats = z - z.max(axis=0)
    log_total: Floats = np.log(np.exp(behind_leader).sum(axis=0))
    return behind_leader - log_total


# Each takes z and the neuron's slope.
ACTIVATIONS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "step": lambda z, _: np.where(z >= 0, 1.0, 0.0),
    "perceptron": lambda z, _: np.where(z > 0, 1.0, 0.0),
    "sigmoid": lambda z, _: sigmoid(z),
    "tanh": lambda z, _: np.tanh(z),
    "relu": lambda z, _: np.maximum(z, 0.0),
    "leaky_relu": lambda z, slope: np.where(z > 0, z, slope * z),
    "linear": lambda z, _: z,
    "gelu": lambda z, _: z * gelu_share(z),
    "gelu_tanh": lambda z, _: gelu_tanh(z),
}


def activate(name: str, z: Floats, leak: Floats, out: Floats) -> None:
    """The same, written into `out`, which may be z. The common ones allocate nothing."""
    if name == "tanh":
        np.tanh(z, out)
    elif name == "relu":
        np.maximum(z, 0.0, out=out)
    elif name == "sigmoid":
        np.negative(z, out)
        np.exp(out, out)  # an overflow to infinity still gives the right answer, 0
        out += 1.0
        np.reciprocal(out, out)
    else:
        out[...] = ACTIVATIONS[name](z, leak)


def fires(activation: str, z: Floats, output: Floats) -> Flags:
    if activation in ("step", "perceptron", "sigmoid"):
        return output > 0.5
    return z > 0


def curve(activation: str, slope: float, reach: float) -> tuple[Floats, Floats]:
    """Points on an activation's graph, for z from -reach to reach at least."""
    bend = np.linspace(-8, 8, 81)  # beyond this every activation is straight, to the eye
    z = np.concatenate([[-reach], bend, [reach]]) if reach > 8 else bend
    with np.errstate(over="ignore"):
        return z, np.nan_to_num(ACTIVATIONS[activation](z, np.array(slope)))
