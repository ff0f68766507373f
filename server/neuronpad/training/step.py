"""One example, taught with every number kept, for the page to play."""

from typing import Any

import numpy as np
from msgspec.structs import replace

from neuronpad.engine.feedforward import Feedforward
from neuronpad.training.metrics import score
from neuronpad.training.samples import Samples
from neuronpad.training.trainer import WORSE_BY, DivergedError, Progress, Settings, Trainer


def teach_next(
    engine: Feedforward, samples: Samples, settings: Settings, progress: Progress
) -> dict[str, Any]:
    """Always a plain step of gradient descent, with no penalty: that can be checked by pencil."""
    rate = settings.rate if settings.optimiser == "sgd" or engine.has_jumps else None
    plain = replace(settings, optimiser="sgd", rate=rate, batch=1, l1=0, l2=0)
    own = Progress(progress.epoch, progress.position)
    trainer = Trainer(engine, samples, plain, own, exact=True)
    index = int(trainer.order()[own.position])
    row, targets = samples.values[index].astype(np.float64), samples.targets[index]
    outputs = trainer.engine.predict([row])[0]
    trainer.teach_one(index)

    learnt = Feedforward(trainer.parameters.network(), like=engine)
    before, after = (
        score(each, samples, trainer.loss, np.array([index])).loss for each in (engine, learnt)
    )
    if after > WORSE_BY * max(before, 1):
        raise DivergedError(trainer.rate)

    if trainer.by_rule:
        deltas = dict(zip(samples.outputs, (outputs - targets).tolist(), strict=True))
        blames = {}
    else:
        batch = trainer.batches[1]
        rows = {
            neuron.id: batch.row_of[engine.slots[neuron.id].start]
            for neuron in engine.network.neurons
        }
        deltas = {id_: float(batch.deltas[at, 0]) + 0.0 for id_, at in rows.items()}
        blames = {id_: float(batch.blame[at, 0]) + 0.0 for id_, at in rows.items()}
    return {
        "name": samples.name_of(index),
        "row": row.tolist(),
        "targets": dict(zip(samples.outputs, targets.tolist(), strict=True)),
        "loss": trainer.loss.name,
        "rate": trainer.rate,
        "deltas": deltas,
        "output_gradients": blames,
        "network": learnt.network,
        "progress": replace(progress, epoch=own.epoch, position=own.position),
    }
