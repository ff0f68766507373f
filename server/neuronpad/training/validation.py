"""Choosing how long to train, and with what L2 penalty, by cross-validation on the training rows.

Each trial trains the network's wiring from random weights, without one fold of the training rows,
and notes the loss on that fold as it goes. Like a run, the search can stop and go on later.

Ticks have a single fold, their last, so that nothing is learnt from what comes after it.
"""

import itertools
import math
import time
from dataclasses import dataclass
from dataclasses import replace as replace_fields
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from neuronpad.engine.arrays import Floats, Indices
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.layers import Layer
from neuronpad.engine.prediction import cost_per_row
from neuronpad.training.metrics import mean_squared_error
from neuronpad.training.settings import Progress, Settings
from neuronpad.training.trainer import Trainer

MIN_ROWS = 20
FOLDS = 5  # of a small table every fold is tried, and of a larger one, fewer
MAX_ROWS_FOR_ALL_FOLDS, FEWER_FOLDS = 500, 3
MAX_VALIDATION_ROWS = 2000
# Over the number of training rows: the more rows, the less is needed.
PENALTIES = {"cross-entropy": (0.3, 3), "squared error": (0.3, 3, 8)}
MAX_TRIAL_COST = 2e9  # multiplications; a dearer search has a single trial
CHECKPOINTS = 40
SMOOTHING = 2  # checkpoints on each side
# So few rows judge roughly. Of choices this close to the best, the longest run is the surest; and
# for a number, so is the strongest penalty, which keeps the network nearest to a line.
EPOCHS_AS_GOOD = 1.03
PENALTY_AS_GOOD = {"cross-entropy": 1, "squared error": 1.1}
DIVERGED = 1e300


class Search(Struct, forbid_unknown_fields=True):
    """How far it has got."""

    # Trial by trial, at each checkpoint.
    losses: list[Annotated[float, Meta(ge=0, le=DIVERGED)]] = field(default_factory=list)
    weights: bytes = b""  # of the trial under way
    progress: Progress = field(default_factory=Progress)


@dataclass(frozen=True)
class Choice:
    epochs: int
    l2: float


def can_validate(trainer: Trainer) -> bool:
    return not trainer.by_perceptron_rule and len(trainer.rows) >= MIN_ROWS


class CrossValidation:
    def __init__(self, trainer: Trainer, search: Search, *, choose_l2: bool) -> None:
        """`trainer` is that of the run to come, and is left as it is."""
        self._trainer, self.search = trainer, search
        count, epochs = len(trainer.rows), trainer.default_epochs
        self._checkpoints = sorted({round(e) for e in np.geomspace(1, epochs, CHECKPOINTS)})
        self.fold_size = min(count // FOLDS, MAX_VALIDATION_ROWS)

        thorough = count * epochs * cost_per_row(trainer.compiled) <= MAX_TRIAL_COST
        folds = FOLDS if count <= MAX_ROWS_FOR_ALL_FOLDS else FEWER_FOLDS
        self.fold_count = folds if thorough and not trainer.samples.sequences else 1
        self._penalties = [trainer.settings.l2]
        if choose_l2:
            scaled = (
                float(f"{each / len(trainer.examples):.1g}")
                for each in PENALTIES[trainer.loss.name]
            )
            penalties = sorted({max(each, Settings().l2) for each in scaled})
            self._penalties = penalties if thorough else penalties[:1]
        self._trials = list(itertools.product(self._penalties, range(self.fold_count)))

    @property
    def share_done(self) -> float:
        trials, checkpoint = divmod(len(self.search.losses), len(self._checkpoints))
        within = self._checkpoints[checkpoint - 1] / self._checkpoints[-1] if checkpoint else 0
        return min((trials + within) / len(self._trials), 1)

    def run(self, seconds: float) -> Choice | None:
        """None if the time is up first."""
        deadline = time.perf_counter() + seconds
        while self.share_done < 1:
            l2, fold = self._trials[len(self.search.losses) // len(self._checkpoints)]
            self._run_trial(l2, fold, deadline)
            if self.share_done < 1 and time.perf_counter() > deadline:
                return None
        return self._choose()

    def _run_trial(self, l2: float, fold: int, deadline: float) -> None:
        whole, search = self._trainer, self.search
        held = np.arange(fold * self.fold_size, (fold + 1) * self.fold_size)
        if whole.samples.sequences:
            held += len(whole.rows) - self.fold_size
        samples = replace_fields(whole.samples, training=np.delete(whole.rows, held))
        trial = Trainer(whole.compiled, samples, replace(whole.settings, l2=l2), search.progress)
        values = trial.parameters.values
        if len(search.weights) == values.nbytes:
            values[...] = np.frombuffer(search.weights, values.dtype)
        else:
            _randomise(trial)

        for epoch in self._checkpoints[len(search.losses) % len(self._checkpoints) :]:
            trial.run(epoch - trial.progress.epoch, deadline - time.perf_counter())
            if trial.progress.epoch < epoch:
                search.weights, search.progress = values.tobytes(), trial.saved_progress()
                return
            search.losses.append(self._loss(trial, whole.rows[held]))
        search.weights, search.progress = b"", Progress()

    def _loss(self, trial: Trainer, rows: Indices) -> float:
        """Squared error, for classes too: cross-entropy would stop at a few confident mistakes."""
        matrices = [matrix.astype(np.float64) for matrix in trial.parameters.matrices]
        now = trial.compiled.with_layers(map(Layer.with_matrix, trial.compiled.layers, matrices))
        try:
            return min(mean_squared_error(now, trial.samples, trial.loss, rows), DIVERGED)
        except NeuronpadError:  # an overflow
            return DIVERGED

    def _choose(self) -> Choice:
        shape = len(self._penalties), self.fold_count, len(self._checkpoints)
        curves = np.reshape(self.search.losses[: math.prod(shape)], shape).mean(axis=1)
        losses = _smoothed(curves.T)
        penalty = _last_near_best(losses.min(axis=0), PENALTY_AS_GOOD[self._trainer.loss.name])
        checkpoint = _last_near_best(losses[:, penalty], EPOCHS_AS_GOOD)
        return Choice(self._checkpoints[checkpoint], self._penalties[penalty])


def _randomise(trainer: Trainer) -> None:
    """The network's own weights may have learnt the validation rows. These are Glorot's."""
    parameters, rng = trainer.parameters, np.random.default_rng(trainer.settings.seed)
    masks = parameters.as_matrices(parameters.trainable())
    for matrix, mask in zip(parameters.matrices, masks, strict=True):
        bound = math.sqrt(6 / sum(matrix.shape))
        fresh = rng.uniform(-bound, bound, matrix.shape)
        fresh[:, -1] = 0
        np.copyto(matrix, fresh, where=mask > 0, casting="same_kind")


def _last_near_best(losses: Floats, factor: float) -> int:
    return int(np.flatnonzero(losses <= factor * losses.min())[-1])


def _smoothed(losses: Floats) -> Floats:
    windows = (losses[max(at - SMOOTHING, 0) : at + SMOOTHING + 1] for at in range(len(losses)))
    return np.array([window.mean(axis=0) for window in windows])
