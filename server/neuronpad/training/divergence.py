"""Telling a run that has blown up from one that is only learning badly."""

import math

import numpy as np

from neuronpad.engine.arrays import Indices
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError
from neuronpad.training.metrics import mean_loss
from neuronpad.training.trainer import Trainer

MAX_WEIGHT = 1e8
MAX_WEIGHT_GROWTH = 10  # for weights that started beyond MAX_WEIGHT
MAX_LOSS_GROWTH = 1e4


class DivergedError(NeuronpadError):
    def __init__(self, rate: float) -> None:
        super().__init__(
            "Training diverged: each step overshot, and the weights grew without bound. "
            f"The last good weights are kept. Try a learning rate below {rate:g}, "
            "or scale the inputs."
        )


def trained_network(trainer: Trainer, rows: Indices) -> CompiledNetwork:
    """What the trainer has learnt, unless its weights or its loss on `rows` have exploded."""
    before = trainer.compiled
    largest = max(float(np.abs(layer.matrix).max()) for layer in before.layers)
    if not np.abs(trainer.parameters.values).max() < max(MAX_WEIGHT, MAX_WEIGHT_GROWTH * largest):
        raise DivergedError(trainer.rate)

    loss_before = mean_loss(before, trainer.samples, trainer.loss, rows)
    after = CompiledNetwork(trainer.parameters.network(), like=before)
    try:
        loss_after = mean_loss(after, trainer.samples, trainer.loss, rows)
    except NeuronpadError:  # an overflow
        loss_after = math.inf
    if loss_after > MAX_LOSS_GROWTH * max(loss_before, 1):
        raise DivergedError(trainer.rate)
    return after
