"""The perceptron rule: weight += rate × (target − output) × signal, for the outputs alone."""

from collections.abc import Iterator

import numpy as np

from neuronpad.engine.arrays import Floats, Indices
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.forward import forward
from neuronpad.engine.parameters import Parameter, Parameters
from neuronpad.training.samples import Samples

MAX_LOOKAHEAD = 256
DECIMALS = 12  # so that ten steps of 0.1 make 1, as by pencil


class PerceptronRule:
    def __init__(self, compiled: CompiledNetwork, parameters: Parameters, rate: float) -> None:
        self._compiled, self._parameters, self._rate = compiled, parameters, rate
        self._trainable = parameters.as_matrices(parameters.trainable())
        self._cells = [parameters.cell(Parameter(id_))[:2] for id_ in compiled.outputs]

    def learn(self, samples: Samples, order: Indices) -> Iterator[int]:
        """Yields how many more samples it has been through.

        Only a mistake changes anything, so one forward pass serves every sample up to the next.
        """
        output_slots = self._compiled.slots_of(self._compiled.outputs)
        lookahead = 1
        while len(order):
            rows = order[:lookahead]
            signals = forward(self._compiled, samples.values[rows]).signals
            errors = samples.targets[rows].T - signals[output_slots]
            mistakes = np.flatnonzero(errors.any(axis=0))
            done = int(mistakes[0]) + 1 if len(mistakes) else len(rows)
            if len(mistakes):
                self._update(signals[:, done - 1], errors[:, done - 1])
            order, lookahead = order[done:], min(4 * done, MAX_LOOKAHEAD)
            yield done

    def _update(self, signals: Floats, errors: Floats) -> None:
        layers = list(self._compiled.layers)
        for (number, row), error in zip(self._cells, errors, strict=True):
            if error == 0:
                continue
            matrix = self._parameters.matrices[number]
            weighed = np.append(signals[layers[number].sources], 1)  # a bias weighs a 1
            change = self._rate * error * weighed * self._trainable[number][row]
            matrix[row] = np.where(change, (matrix[row] + change).round(DECIMALS), matrix[row])
            layers[number] = layers[number].with_matrix(matrix)
        self._compiled = self._compiled.with_layers(layers)
