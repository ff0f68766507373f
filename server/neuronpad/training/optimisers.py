"""How a gradient becomes a change of weights. Both work in place, on flat arrays."""

import math

import numpy as np

from neuronpad.engine.arrays import Floats

BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8


class SGD:
    """Plain stochastic gradient descent."""

    def __init__(self, values: Floats, rate: float, batch_size: int) -> None:
        self._values, self._rate, self._batch_size = values, rate, batch_size
        self.state = np.zeros((0, len(values)), values.dtype)

    def step(self, gradient: Floats, sample_count: int, steps_before: int) -> None:
        """`gradient` is summed over the samples, and is overwritten."""
        gradient *= self._rate / sample_count
        self._values -= gradient


class Adam(SGD):
    """Kingma and Ba's method. Its two moments are kept as sums, which saves two passes a step."""

    def __init__(self, values: Floats, rate: float, batch_size: int) -> None:
        super().__init__(values, rate, batch_size)
        self.state = np.zeros((2, len(values)), values.dtype)
        self._first_moment, self._second_moment = self.state

    def step(self, gradient: Floats, sample_count: int, steps_before: int) -> None:
        if sample_count != self._batch_size:
            gradient *= self._batch_size / sample_count
        self._first_moment *= BETA1
        self._second_moment *= BETA2
        self._first_moment += gradient
        gradient *= gradient
        self._second_moment += gradient

        # These turn the sums into means, and correct for both having started from 0.
        first_correction = (1 - BETA1) / (1 - BETA1 ** (steps_before + 1))
        second_correction = math.sqrt((1 - BETA2) / (1 - BETA2 ** (steps_before + 1)))
        np.sqrt(self._second_moment, gradient)
        gradient += EPSILON * self._batch_size / second_correction
        np.divide(self._first_moment, gradient, gradient)
        gradient *= self._rate * first_correction / second_correction
        self._values -= gradient


OPTIMISERS = {"adam": Adam, "sgd": SGD}
