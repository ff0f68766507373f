"""How a gradient becomes a change of weights. Both work in place, on flat arrays."""

import math

import numpy as np

from neuronpad.engine.activations import Floats

BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8


class Descent:
    """Plain stochastic gradient descent."""

    def __init__(self, values: Floats, rate: float, batch: int) -> None:
        self._values, self._rate, self._batch = values, rate, batch
        self.memory = np.zeros((0, len(values)), values.dtype)

    def step(self, gradient: Floats, examples: int, steps_before: int) -> None:
        """`gradient` is summed over the examples, and is used up."""
        gradient *= self._rate / examples
        self._values -= gradient


class Adam(Descent):
    """Kingma and Ba's method. Its two means are kept as sums, which saves two passes a step."""

    def __init__(self, values: Floats, rate: float, batch: int) -> None:
        super().__init__(values, rate, batch)
        self.memory = np.zeros((2, len(values)), values.dtype)
        self._sum, self._squares = self.memory

    def step(self, gradient: Floats, examples: int, steps_before: int) -> None:
        if examples != self._batch:
            gradient *= self._batch / examples
        self._sum *= BETA1
        self._squares *= BETA2
        self._sum += gradient
        gradient *= gradient
        self._squares += gradient

        # These also correct for both means having started from 0.
        to_mean = (1 - BETA1) / (1 - BETA1 ** (steps_before + 1))
        to_root = math.sqrt((1 - BETA2) / (1 - BETA2 ** (steps_before + 1)))
        np.sqrt(self._squares, gradient)
        gradient += EPSILON * self._batch / to_root
        np.divide(self._sum, gradient, gradient)
        gradient *= self._rate * to_mean / to_root
        self._values -= gradient
