"""One training step on one sample, with every number kept, for the page to play."""

from dataclasses import dataclass

import numpy as np

from neuronpad.engine.arrays import Floats
from neuronpad.engine.backward import backward
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.forward import forward
from neuronpad.training.divergence import trained_network
from neuronpad.training.gradients import gradient_sizes, output_deltas_of
from neuronpad.training.losses import LossName
from neuronpad.training.metrics import mean_loss
from neuronpad.training.samples import Samples
from neuronpad.training.settings import Progress, Settings
from neuronpad.training.trainer import Trainer


@dataclass(frozen=True)
class TrainingStep:
    name: str  # the sample's
    row: list[float]
    targets: dict[str, float]
    predictions: dict[str, float]  # the outputs, on the targets' scale
    loss: LossName
    loss_scale: float  # 1 over the targets' variance, where the loss is divided by that
    loss_before: float  # of this sample
    loss_after: float
    rate: float
    left_out: list[str]  # what a run would use, and this step does not
    deltas: dict[str, float]  # d loss / d z
    output_gradients: dict[str, float]  # d loss / d output, through the neurons that it feeds
    gradients: dict[str, float] | None  # as in gradient_sizes
    progress: Progress


def train_one_sample(
    compiled: CompiledNetwork, samples: Samples, settings: Settings, progress: Progress
) -> tuple[TrainingStep, CompiledNetwork]:
    """At a run's rate, but by plain gradient descent, so that it can be checked by pencil."""
    trainer = Trainer(compiled, samples, settings, progress, float64=True)
    compiled, parameters = trainer.compiled, trainer.parameters
    rows = trainer.remaining_examples()[:1]
    values, targets = samples.values[rows], samples.targets[rows].T

    trace = forward(compiled, values)
    slots = compiled.slots_of(compiled.outputs)
    output_deltas = output_deltas_of(trainer, trace, targets)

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
    trained = trained_network(trainer, rows)

    step = TrainingStep(
        name=samples.name_of(int(rows[0])),
        row=values[0].tolist(),
        targets=by_id(compiled.outputs, targets),
        predictions=by_id(compiled.outputs, trainer.loss.predictions(trace.signals[slots])),
        loss=trainer.loss.name,
        loss_scale=trainer.loss.scale,
        loss_before=mean_loss(compiled, samples, trainer.loss, rows),
        loss_after=mean_loss(trained, samples, trainer.loss, rows),
        rate=trainer.rate,
        left_out=[] if trainer.by_perceptron_rule else left_out(trainer),
        deltas=deltas,
        output_gradients=output_gradients,
        gradients=gradient_sizes(compiled, trainer, rows),
        progress=trainer.progress,
    )
    return step, trained


def by_id(ids: list[str], numbers: Floats) -> dict[str, float]:
    return dict(zip(ids, (numbers[:, 0] + 0.0).tolist(), strict=True))


def left_out(trainer: Trainer) -> list[str]:
    settings = trainer.settings
    used = {
        "Adam": settings.optimiser == "adam",
        "L1": settings.l1,
        "L2": settings.l2,
        "clipping": trainer.clip,
    }
    return [name for name, in_use in used.items() if in_use]
