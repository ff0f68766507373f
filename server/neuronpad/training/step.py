"""One training step on one sample, with every number kept, for the page to play."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from neuronpad.engine.arrays import Floats
from neuronpad.engine.backward import backward
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.forward import forward
from neuronpad.training.divergence import trained_network
from neuronpad.training.losses import LossName
from neuronpad.training.samples import Samples
from neuronpad.training.settings import Progress, Settings
from neuronpad.training.trainer import Trainer


@dataclass(frozen=True)
class TrainingStep:
    name: str  # the sample's
    row: list[float]
    targets: dict[str, float]
    loss: LossName
    rate: float
    deltas: dict[str, float]  # d loss / d z
    output_gradients: dict[str, float]  # d loss / d output, through the neurons that it feeds
    progress: Progress


def train_one_sample(
    compiled: CompiledNetwork, samples: Samples, settings: Settings, progress: Progress
) -> tuple[TrainingStep, CompiledNetwork]:
    """Always plain gradient descent with no penalty, so that it can be checked by pencil."""
    rate = settings.rate if settings.optimiser == "sgd" or compiled.has_binary_neurons else None
    plain = replace(settings, optimiser="sgd", rate=rate)
    trainer = Trainer(compiled, samples, plain, progress, float64=True)
    compiled, parameters = trainer.compiled, trainer.parameters
    rows = trainer.remaining_rows()[:1]
    values, targets = samples.values[rows], samples.targets[rows].T

    trace = forward(compiled, values)
    slots = compiled.slots_of(compiled.outputs)
    output_deltas = np.empty(targets.shape)
    trainer.loss.deltas(trace.z[slots], trace.signals[slots], targets, output_deltas)

    def by_id(ids: list[str], numbers: Floats) -> dict[str, float]:
        return dict(zip(ids, (numbers[:, 0] + 0.0).tolist(), strict=True))

    if trainer.by_perceptron_rule:
        next(trainer.method.learn(samples, rows))
        deltas, output_gradients = by_id(compiled.outputs, output_deltas), {}
    else:
        gradients = backward(compiled, trace, output_deltas)
        gradient = np.concatenate([matrix.ravel() for matrix in gradients.matrices])
        with np.errstate(all="ignore"):
            parameters.values -= trainer.rate * gradient * parameters.trainable()
        ids = [neuron.id for neuron in compiled.network.neurons]
        deltas = by_id(ids, gradients.deltas[compiled.slots_of(ids)])
        output_gradients = by_id(ids, gradients.signals[compiled.slots_of(ids)])
    trainer.advance(1)

    step = TrainingStep(
        name=samples.name_of(int(rows[0])),
        row=values[0].tolist(),
        targets=by_id(compiled.outputs, targets),
        loss=trainer.loss.name,
        rate=trainer.rate,
        deltas=deltas,
        output_gradients=output_gradients,
        progress=trainer.progress,
    )
    return step, trained_network(trainer, rows)
