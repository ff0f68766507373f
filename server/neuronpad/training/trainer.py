"""A training run: by the perceptron rule for binary outputs, and otherwise by backpropagation.

A run can stop after any batch and go on later, in any process, with the same result.
"""

import math
import time

import numpy as np
from msgspec.structs import replace

from neuronpad.engine.arrays import Indices
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.parameters import Parameters
from neuronpad.training.descent import GradientDescent
from neuronpad.training.losses import Loss
from neuronpad.training.perceptron import PerceptronRule
from neuronpad.training.samples import Samples
from neuronpad.training.settings import Progress, Settings, default_rate

# From this many wires on, training is in float32, which is twice as fast and as accurate.
MIN_FLOAT32_WIRES = 2_000
DEFAULT_STEPS, MIN_DEFAULT_EPOCHS, MAX_DEFAULT_EPOCHS = 3000, 20, 1000


class Trainer:
    def __init__(
        self,
        compiled: CompiledNetwork,
        samples: Samples,
        settings: Settings,
        progress: Progress | None = None,
        *,
        float64: bool = False,
    ) -> None:
        network = compiled.network
        self.compiled = compiled.with_outputs(samples.outputs)
        self.samples, self.settings = samples, settings
        self.loss = Loss(network, samples, settings.loss)
        self.by_perceptron_rule = self.loss.name == "mistakes"
        self.rate = settings.rate or default_rate(network, self.loss, settings.optimiser)
        self.rows = samples.training[: settings.rows]
        self.batch_size = 1 if self.by_perceptron_rule else min(settings.batch, len(self.rows))
        self.progress = replace(progress) if progress else Progress()
        self.progress.position %= len(self.rows)

        if all(neuron.locked for neuron in network.neurons):
            raise NeuronpadError("Every neuron is locked, so there is nothing to train.")
        float64 |= self.by_perceptron_rule or network.wire_count < MIN_FLOAT32_WIRES
        dtype = np.float64 if float64 else np.float32
        self.parameters = Parameters(self.compiled, dtype, fixed_biases=settings.fixed_biases)

        self.method: PerceptronRule | GradientDescent
        if self.by_perceptron_rule:
            self.method = PerceptronRule(self.compiled, self.parameters, self.rate)
        else:
            fitted = replace(settings, batch=self.batch_size)
            self.method = GradientDescent(
                self.compiled, self.parameters, self.loss, fitted, self.rate
            )
            self.method.resume(self.progress)

    @property
    def default_epochs(self) -> int:
        epochs = math.ceil(DEFAULT_STEPS / math.ceil(len(self.rows) / self.batch_size))
        return min(max(epochs, MIN_DEFAULT_EPOCHS), MAX_DEFAULT_EPOCHS)

    def remaining_rows(self) -> Indices:
        """The rest of this epoch's samples, in the order to learn them."""
        rows = self.rows
        if not self.samples.in_order:
            rng = np.random.default_rng([self.settings.seed, self.progress.epoch])
            rows = rows[rng.permutation(len(rows))]
        return rows[self.progress.position :]

    def advance(self, sample_count: int) -> None:
        self.progress.position += sample_count
        if self.progress.position == len(self.rows):
            self.progress.epoch, self.progress.position = self.progress.epoch + 1, 0

    @np.errstate(all="ignore")  # trained_network says what an overflow means
    def run(self, epochs: int, seconds: float = math.inf) -> None:
        """Up to the end of so many epochs, or until the time is up."""
        deadline = time.perf_counter() + seconds
        last_epoch = self.progress.epoch + epochs
        while self.progress.epoch < last_epoch:
            for sample_count in self.method.learn(self.samples, self.remaining_rows()):
                self.advance(sample_count)
                if time.perf_counter() > deadline:
                    return

    def saved_progress(self) -> Progress:
        """What another Trainer needs, besides the weights, to go on with this run."""
        if isinstance(self.method, PerceptronRule):
            return self.progress
        state = self.method.optimiser.state.tobytes()
        return replace(self.progress, steps=self.method.steps, optimiser_state=state)
