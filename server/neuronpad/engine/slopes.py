"""The derivative of each activation, written into arrays that are kept from batch to batch."""

import math

import numpy as np

from neuronpad.engine.activations import Floats, gelu_share


def differentiate(name: str, z: Floats, output: Floats, leak: Floats, out: Floats) -> None:
    """Writes d output / d z. A step is flat wherever it has a slope at all."""
    if name == "tanh":
        np.multiply(output, output, out)
        np.subtract(1.0, out, out)
    elif name == "relu":
        np.sign(output, out)
    elif name == "sigmoid":
        np.multiply(output, output, out)
        np.subtract(output, out, out)
    elif name == "leaky_relu":
        out[...] = np.where(z > 0, 1.0, leak)
    elif name == "gelu":
        out[...] = gelu_share(z) + z * np.exp(-z * z / 2) / math.sqrt(2 * math.pi)
    elif name == "gelu_tanh":
        near = np.clip(z, -20, 20)  # it is straight beyond, and z³ could overflow
        bend = np.tanh(math.sqrt(2 / math.pi) * (near + 0.044715 * near**3))
        inner = math.sqrt(2 / math.pi) * (1 + 3 * 0.044715 * near**2)
        out[...] = (1 + bend + near * (1 - bend**2) * inner) / 2
    else:
        out.fill(name == "linear")
