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
from neuronpad.training.descent_through_time import DescentThroughTime
from neuronpad.training.losses import Loss
from neuronpad.training.perceptron import PerceptronRule
from neuronpad.training.samples import Samples
from neuronpad.training.sequences import Windows
from neuronpad.training.settings import Progress, Settings, default_clip, default_rate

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
        if self.by_perceptron_rule and network.is_recurrent:
            raise NeuronpadError(
                "Step neurons are flat, so no δ can go back through the ticks; and the perceptron "
                "rule does not hold for a network that remembers. Make them sigmoids to train it."
            )
        self.clip = default_clip(network) if settings.clip is None else settings.clip
        self.rate = settings.rate or default_rate(network, self.loss, settings.optimiser)
        self.rows = samples.training[: settings.rows]
        # A recurrent network's examples are windows of ticks, and any other's are rows.
        sequences = samples.sequences if network.is_recurrent else None
        self.windows = Windows(sequences, self.rows) if sequences else None
        self.examples = np.arange(len(self.windows)) if self.windows else self.rows
        self.batch_size = 1 if self.by_perceptron_rule else min(settings.batch, len(self.examples))
        self.progress = replace(progress) if progress else Progress()
        self.progress.position %= len(self.examples)

        if all(neuron.locked for neuron in network.neurons):
            raise NeuronpadError("Every neuron is locked, so there is nothing to train.")
        float64 |= self.by_perceptron_rule or network.is_recurrent
        float64 |= network.wire_count < MIN_FLOAT32_WIRES
        dtype = np.float64 if float64 else np.float32
        self.parameters = Parameters(self.compiled, dtype, fixed_biases=settings.fixed_biases)

        self.method: PerceptronRule | GradientDescent
        if self.by_perceptron_rule:
            self.method = PerceptronRule(self.compiled, self.parameters, self.rate)
        else:
            fitted = replace(settings, batch=self.batch_size, clip=self.clip)
            parts = self.compiled, self.parameters, self.loss, fitted, self.rate
            self.method = (
                DescentThroughTime(*parts, self.windows)
                if self.windows
                else GradientDescent(*parts)
            )
            self.method.resume(self.progress)

    @property
    def default_epochs(self) -> int:
        epochs = math.ceil(DEFAULT_STEPS / math.ceil(len(self.examples) / self.batch_size))
        return min(max(epochs, MIN_DEFAULT_EPOCHS), MAX_DEFAULT_EPOCHS)

    def remaining_examples(self) -> Indices:
        """The rest of this epoch's, in the order to learn them."""
        examples = self.examples
        if self.windows and self.windows.consecutive:
            examples = self.windows.in_lanes(self.batch_size)
        elif not self.samples.in_order:
            rng = np.random.default_rng([self.settings.seed, self.progress.epoch])
            examples = examples[rng.permutation(len(examples))]
        return examples[self.progress.position :]

    def advance(self, sample_count: int) -> None:
        self.progress.position += sample_count
        if self.progress.position == len(self.examples):
            self.progress.epoch, self.progress.position = self.progress.epoch + 1, 0

    @np.errstate(all="ignore")  # trained_network says what an overflow means
    def run(self, epochs: int, seconds: float = math.inf) -> None:
        """Up to the end of so many epochs, or until the time is up."""
        deadline = time.perf_counter() + seconds
        last_epoch = self.progress.epoch + epochs
        while self.progress.epoch < last_epoch:
            for sample_count in self.method.learn(self.samples, self.remaining_examples()):
                self.advance(sample_count)
                if time.perf_counter() > deadline:
                    return

    def saved_progress(self) -> Progress:
        """What another Trainer needs, besides the weights, to go on with this run."""
        if isinstance(self.method, PerceptronRule):
            return self.progress
        return self.method.saved(self.progress)
