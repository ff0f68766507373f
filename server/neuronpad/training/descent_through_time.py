"""Gradient descent for a recurrent network, by backpropagation through time.

An example is a window of ticks, and its loss is the sum of theirs. In a table, a window starts from
the state that the one before it ended in, but no δ goes back into that one.
"""

from collections.abc import Iterator

import numpy as np

from neuronpad.engine.arrays import Floats, Indices
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.fast.through_time import SequenceBatch
from neuronpad.engine.parameters import Parameters
from neuronpad.training.descent import GradientDescent
from neuronpad.training.losses import Loss
from neuronpad.training.samples import Samples
from neuronpad.training.sequences import Windows
from neuronpad.training.settings import Progress, Settings


class DescentThroughTime(GradientDescent):
    def __init__(
        self,
        compiled: CompiledNetwork,
        parameters: Parameters,
        loss: Loss,
        settings: Settings,
        rate: float,
        windows: Windows,
    ) -> None:
        super().__init__(compiled, parameters, loss, settings, rate)
        self._windows, self._initial = windows, compiled.state.signals[:, 0]
        self._carried: dict[int, Floats] = {}  # the state that awaits each of some windows
        self._batch: SequenceBatch | None = None

    def resume(self, progress: Progress) -> None:
        super().resume(progress)
        size = len(self._initial)
        carried = ((window, state) for window, state in progress.carried if len(state) == size)
        self._carried = {window: np.array(state) for window, state in carried}

    def saved(self, progress: Progress) -> Progress:
        progress = super().saved(progress)
        progress.carried = [(window, state.tolist()) for window, state in self._carried.items()]
        return progress

    def learn(self, samples: Samples, order: Indices) -> Iterator[int]:
        """Takes a step for each batch, and yields its number of windows."""
        for start in range(0, len(order), self._batch_size):
            windows = order[start : start + self._batch_size]
            rows, learnt = self._windows.ticks_of(windows)
            batch = self._batch_for(*rows.shape)
            inputs = self._compiled.input_signals(samples.values[rows.ravel()])
            inputs = inputs.reshape(*rows.shape, self._compiled.input_count)
            self._carry(windows, batch.forward(inputs, self._states_for(windows)))

            z, outputs = batch.at_outputs(learnt)
            deltas = np.empty_like(outputs)
            self._loss.deltas(z, outputs, samples.targets[rows[learnt]].T, deltas)
            batch.backward(learnt, deltas, self._parameters.as_matrices(self._gradient))
            self._update(len(windows))
            yield len(windows)

    def _batch_for(self, ticks: int, size: int) -> SequenceBatch:
        if self._batch is None or self._batch.shape != (ticks, size):
            self._batch = SequenceBatch(self._compiled, self._parameters.matrices, ticks, size)
        return self._batch

    def _states_for(self, windows: Indices) -> Floats:
        return np.array([self._carried.pop(each, self._initial) for each in windows.tolist()]).T

    def _carry(self, windows: Indices, states: Floats) -> None:
        if not self._windows.consecutive:
            return
        for window, state in zip(windows.tolist(), states.T, strict=True):
            if window + 1 < len(self._windows):
                self._carried[window + 1] = state
