"""Mini-batch gradient descent, on the engine's fast path."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from neuronpad.engine.arrays import Floats, Indices
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.fast.backward import TrainingBatch
from neuronpad.engine.parameters import Parameters
from neuronpad.training.losses import Loss
from neuronpad.training.optimisers import OPTIMISERS
from neuronpad.training.samples import Samples
from neuronpad.training.settings import Progress, Settings

FLUSH_EVERY = 256  # steps
GATHERED_VALUES = 100_000


class GradientDescent:
    def __init__(
        self,
        compiled: CompiledNetwork,
        parameters: Parameters,
        loss: Loss,
        settings: Settings,
        rate: float,
    ) -> None:
        self._compiled, self._parameters, self._loss = compiled, parameters, loss
        self._settings, self._batch_size = settings, settings.batch
        self.optimiser = OPTIMISERS[settings.optimiser](parameters.values, rate, settings.batch)
        self.steps = 0
        self._batches: dict[int, TrainingBatch] = {}

        self._gradient = np.zeros_like(parameters.values)
        self._scratch = np.empty_like(parameters.values)
        self._trainable = parameters.trainable()
        self._all_trainable = bool(self._trainable.all())
        self._penalised = parameters.trainable(biases=False)
        self._decay = self._penalised * (settings.l2 * settings.batch)

    def resume(self, progress: Progress) -> None:
        """A state of another size is of another network or optimiser, so it starts afresh."""
        state = self.optimiser.state
        if len(progress.optimiser_state) == state.nbytes:
            state[...] = np.frombuffer(progress.optimiser_state, state.dtype).reshape(state.shape)
            state *= self._trainable  # momentum must not move what has since been fixed
            self.steps = progress.steps

    def saved(self, progress: Progress) -> Progress:
        return replace(progress, steps=self.steps, optimiser_state=self.optimiser.state.tobytes())

    def learn(self, samples: Samples, order: Indices) -> Iterator[int]:
        """Takes a step for each batch, and yields its number of samples."""
        size, dtype = self._batch_size, self._gradient.dtype
        # Many batches are gathered in one go where that is small; each is then only a slice.
        span = size * max(1, GATHERED_VALUES // (size * (self._compiled.input_count + 1)))
        for first in range(0, len(order), span):
            rows = order[first : first + span]
            inputs = self._compiled.input_signals(samples.values[rows]).astype(dtype, copy=False)
            targets = samples.targets[rows].astype(dtype, copy=False)
            for start in range(0, len(rows), size):
                part = inputs[start : start + size]
                self._step(part, targets[start : start + size].T)
                yield len(part)

    def _step(self, inputs: Floats, targets: Floats) -> None:
        batch = self._batches.get(len(inputs)) or self._new_batch(len(inputs))
        batch.forward(inputs)
        outputs = batch.outputs
        self._loss.deltas(batch.z[outputs], batch.signals[outputs], targets, batch.output_deltas)
        batch.backward()
        self._update(len(inputs))

    def _update(self, sample_count: int) -> None:
        """From the gradient of the loss, summed over so many samples."""
        if not self._all_trainable:
            self._gradient *= self._trainable
        if self._settings.clip:
            self._clip(self._settings.clip * sample_count)
        self._penalise(sample_count)
        self.optimiser.step(self._gradient, sample_count, self.steps)
        self.steps += 1
        if self.steps % FLUSH_EVERY == 0:
            self._flush_subnormals()

    def _new_batch(self, size: int) -> TrainingBatch:
        gradients = self._parameters.as_matrices(self._gradient)
        batch = TrainingBatch(self._compiled, self._parameters.matrices, gradients, size)
        self._batches[size] = batch
        return batch

    def _clip(self, longest: float) -> None:
        """Keeps the gradient's direction. Dividing by its largest part avoids an overflow."""
        largest = float(np.abs(self._gradient).max())
        length = largest and largest * float(np.linalg.norm(self._gradient / largest))
        if length > longest:
            self._gradient *= longest / length

    def _penalise(self, sample_count: int) -> None:
        values, scratch = self._parameters.values, self._scratch
        if self._settings.l2:
            np.multiply(values, self._decay, scratch)
            if sample_count != self._batch_size:
                scratch *= sample_count / self._batch_size
            self._gradient += scratch
        if self._settings.l1:
            self._gradient += np.sign(values) * self._penalised * (self._settings.l1 * sample_count)

    def _flush_subnormals(self) -> None:
        """Numbers that decay for ever end as subnormals, which processors are very slow at."""
        values, state = self._parameters.values, self.optimiser.state
        if values.dtype == np.float32:
            values[(np.abs(values) < 1e-12) & (self._trainable > 0)] = 0
        state[np.abs(state) < 1e-24] = 0
