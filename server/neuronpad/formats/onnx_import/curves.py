"""Recognises an activation that a model spells out in several operators, such as GELU.

Exporters order those operators in many ways, so none is matched by pattern. Each is run on a
set of sample values, and the curve that results is compared with the activations' own.
"""

from dataclasses import dataclass

import numpy as np

from neuronpad.engine.activations import ACTIVATIONS
from neuronpad.engine.arrays import Floats
from neuronpad.formats.onnx_import.affine import Affine

_FAR = np.geomspace(1e-12, 1e12, 49)
SAMPLES = np.concatenate([[-1.0], np.linspace(-8, 8, 321), _FAR, -_FAR])


@dataclass(frozen=True)
class Curve:
    """The same function of each element of `base`."""

    base: Affine
    values: Floats  # at SAMPLES
    operators: tuple[str, ...] = ()


def recognise(curve: Curve) -> tuple[str, Floats | None] | None:
    """The name of the activation that it is, if any, and its slope if it has one."""
    slope = np.array(-float(curve.values[0]))
    for name, activation in ACTIVATIONS.items():
        if activation.softmax:
            continue
        if np.allclose(curve.values, activation.function(SAMPLES, slope), rtol=2e-6, atol=2e-6):
            return name, slope if name == "leaky_relu" else None
    return None
