"""Training: by the perceptron rule for all-or-nothing outputs, and otherwise by backpropagation.

A run can stop after any batch and go on later, in any process, with the same result.
"""

import math
import time
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from neuronpad.engine.activations import Floats
from neuronpad.engine.backprop import Batch
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.feedforward import TIE, Feedforward
from neuronpad.engine.layers import Indices
from neuronpad.engine.network import Network
from neuronpad.engine.parameters import Parameters, Place
from neuronpad.training.losses import Loss
from neuronpad.training.optimisers import Adam, Descent
from neuronpad.training.samples import Samples

Count = Annotated[int, Meta(ge=0, le=2**53)]

# From this many wires on, training is in float32, which is twice as fast and as accurate.
NARROW_WIRES = 2_000
MAX_WEIGHT = 1e8
WORSE_BY = 1e4  # a loss that grows so many times over has diverged
TIDY_EVERY = 256  # steps
GATHERED_VALUES = 100_000


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    optimiser: Literal["adam", "sgd"] = "adam"
    rate: Annotated[float, Meta(gt=0, le=1e9)] | None = None  # None suits it to the network
    batch: Annotated[int, Meta(ge=1, le=4096)] = 32
    l1: Annotated[float, Meta(ge=0, le=1e9)] = 0
    l2: Annotated[float, Meta(ge=0, le=1e9)] = 1e-4
    seed: Count = 0
    rows: Annotated[int, Meta(ge=1)] | None = None  # uses only so many of the training rows


class Progress(Struct, forbid_unknown_fields=True):
    epoch: Count = 0
    position: Count = 0  # examples into the epoch
    steps: Count = 0
    optimiser_state: bytes = b""


class DivergedError(NeuronpadError):
    def __init__(self, rate: float) -> None:
        super().__init__(
            f"Training diverged: each step overshot, and the weights grew without bound. "
            f"The last good weights are kept. Try a learning rate below {rate:g}, "
            "or scale the inputs."
        )


def default_rate(network: Network, loss: Loss, optimiser: str) -> float:
    if loss.name == "mistakes":
        return 0.5
    wide = max(neuron.wire_count for neuron in network.neurons) > 200
    return {"adam": 0.002 if wide else 0.01, "sgd": 0.03 if wide else 0.1}[optimiser]


class Trainer:
    def __init__(
        self,
        engine: Feedforward,
        samples: Samples,
        settings: Settings,
        progress: Progress | None = None,
        *,
        exact: bool = False,
    ) -> None:
        network = engine.network
        self.engine = engine.with_layers(engine.layers, outputs=samples.outputs)
        self.samples, self.settings = samples, settings
        self.loss = Loss(network, samples)
        self.by_rule = self.loss.name == "mistakes"
        self.rate = settings.rate or default_rate(network, self.loss, settings.optimiser)
        self.rows = samples.training[: settings.rows]
        self.progress = progress or Progress()
        self.progress.position %= len(self.rows)

        narrow = network.wire_count >= NARROW_WIRES and not (exact or self.by_rule)
        self.parameters = Parameters(self.engine, np.float32 if narrow else np.float64)
        values = self.parameters.values
        self._free = self.parameters.free()
        if not self._free.any():
            raise NeuronpadError("Every neuron is locked, so there is nothing to train.")
        self._all_free = bool(self._free.all())
        self._size = 1 if self.by_rule else min(settings.batch, len(self.rows))
        self._penalised = self.parameters.free(biases=False) if settings.l1 or settings.l2 else None
        self._decay = (
            None if self._penalised is None else self._penalised * (settings.l2 * self._size)
        )
        self._scratch = np.empty_like(values)
        self._ceiling = max(MAX_WEIGHT, 10 * float(np.abs(values).max()))

        self._optimiser = (Adam if settings.optimiser == "adam" else Descent)(
            values, self.rate, self._size
        )
        memory = self._optimiser.memory
        if len(self.progress.optimiser_state) == memory.nbytes:
            memory[...] = np.frombuffer(self.progress.optimiser_state, memory.dtype).reshape(
                memory.shape
            )
        else:
            self.progress.steps = 0
        self.batches: dict[int, Batch] = {}

    @property
    def steps_an_epoch(self) -> int:
        return math.ceil(len(self.rows) / self._size)

    def order(self) -> Indices:
        if self.samples.in_order:
            return self.rows
        rng = np.random.default_rng([self.settings.seed, self.progress.epoch])
        return self.rows[rng.permutation(len(self.rows))]

    def run(self, epochs: int, seconds: float = math.inf) -> None:
        """Up to the end of so many epochs, or until the time is up."""
        progress, deadline = self.progress, time.perf_counter() + seconds
        last = progress.epoch + epochs
        with np.errstate(all="ignore"):
            while progress.epoch < last:
                self._teach(self.order()[progress.position :], deadline)
                if progress.position == len(self.rows):
                    progress.epoch, progress.position = progress.epoch + 1, 0
                if time.perf_counter() > deadline:
                    break
            if not np.abs(self.parameters.values).max() < self._ceiling:
                raise DivergedError(self.rate)
        progress.optimiser_state = self._optimiser.memory.tobytes()

    def teach_one(self, index: int) -> None:
        """Leaves that example's deltas in `batches[1]`."""
        with np.errstate(all="ignore"):
            self._teach(np.array([index]), math.inf)
        if not np.abs(self.parameters.values).max() < self._ceiling:
            raise DivergedError(self.rate)
        self.progress.epoch += self.progress.position // len(self.rows)
        self.progress.position %= len(self.rows)

    def _teach(self, order: Indices, deadline: float) -> None:
        if self.by_rule:
            self._apply_rule(order, deadline)
            return
        progress, gradient, size = self.progress, self.parameters.gradient, self._size
        # Gathered in one go where that is small; a batch is then only a slice.
        span = size * max(1, GATHERED_VALUES // (size * (len(self.engine.values) + 1)))
        for first in range(0, len(order), span):
            rows = order[first : first + span]
            signals, targets = self._gather(rows), self.samples.targets[rows].astype(gradient.dtype)
            for start in range(0, len(rows), size):
                part = signals[start : start + size]
                batch = self.batches.get(len(part)) or self._new_batch(len(part))
                batch.samples[:, :-1] = part
                batch.forward()
                self.loss.seed(batch, targets[start : start + size].T)
                batch.backward()
                self._penalise(gradient, len(part))
                self._optimiser.step(gradient, len(part), progress.steps)
                progress.steps += 1
                if progress.steps % TIDY_EVERY == 0:
                    self._drop_dust()
            progress.position += len(rows)
            if time.perf_counter() > deadline:
                return

    def _gather(self, rows: Indices) -> Floats:
        values: Floats = self.samples.values[rows]  # type: ignore[assignment]
        return self.engine.signals_of(values) if self.engine.scaled else values

    def _new_batch(self, size: int) -> Batch:
        self.batches[size] = Batch(self.parameters, size)
        return self.batches[size]

    def _penalise(self, gradient: Floats, samples: int) -> None:
        values, scratch = self.parameters.values, self._scratch
        if self.settings.l2 and self._decay is not None:
            np.multiply(values, self._decay, scratch)
            if samples != self._size:
                scratch *= samples / self._size
            gradient += scratch
        if self.settings.l1 and self._penalised is not None:
            gradient += np.sign(values) * self._penalised * (self.settings.l1 * samples)
        if not self._all_free:
            gradient *= self._free

    def _drop_dust(self) -> None:
        """Numbers that decay for ever end as denormals, which processors are very slow at."""
        values, memory = self.parameters.values, self._optimiser.memory
        if values.dtype == np.float32:
            values[(np.abs(values) < 1e-12) & (self._free > 0)] = 0
        memory[np.abs(memory) < 1e-24] = 0

    def _apply_rule(self, order: Indices, deadline: float) -> None:
        """weight += rate × (wanted − output) × signal, for the output neurons alone."""
        engine, parameters = self.engine, self.parameters
        matrices, free = parameters.matrices(parameters.values), parameters.matrices(self._free)
        cells = [parameters.cell(Place(id_))[:2] for id_ in engine.outputs]
        for first in range(0, len(order), 64):
            rows = order[first : first + 64]
            trace = engine.trace(self.samples.values[rows])  # hidden neurons never change
            for place, targets in enumerate(self.samples.targets[rows]):
                for (number, row), target in zip(cells, targets, strict=True):
                    layer, weights = engine.layers[number], matrices[number][row]
                    signals = np.append(trace.signals[layer.sources, place], 1)
                    slack = np.abs(weights) @ np.append(
                        trace.signal_slack[layer.sources, place], TIE
                    )
                    z = weights @ signals
                    fires = z >= -slack if layer.neurons[row].activation == "step" else z > slack
                    trace.signals[layer.slots.start + row, place] = fires
                    if fires != target:
                        moved = weights + self.rate * (target - fires) * signals
                        weights[...] = np.where(
                            free[number][row] * signals, moved.round(12), weights
                        )
            self.progress.position += len(rows)
            if time.perf_counter() > deadline:
                return
