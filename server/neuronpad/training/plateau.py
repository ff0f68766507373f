"""Telling a run that is stuck from one that has finished, or is only slow."""

from msgspec.structs import replace

from neuronpad.data.generated import GENERATED
from neuronpad.engine.network import Data
from neuronpad.training.metrics import Score
from neuronpad.training.settings import Progress

MIN_IMPROVEMENT = 0.02
MIN_FLAT_STEPS = 1000
# A real table may allow little better than a guess; made-up data can be fitted almost exactly.
GOOD_ACCURACY, GOOD_RMSE = 0.9, 0.5
ABOVE_GUESSING = 0.02
# Noise cannot be fitted. Above a little, it takes a share of the points among the other class.
HARMLESS_NOISE, MIXED_BY_NOISE, RMSE_OVER_NOISE = 0.1, 0.5, 1.2

STUCK = (
    "The loss has stopped falling at a poor fit. "
    "It may be stuck in a local minimum, or the network too small."
)


def with_loss(progress: Progress, loss: float) -> Progress:
    if progress.best_loss is not None and loss > (1 - MIN_IMPROVEMENT) * progress.best_loss:
        return progress
    return replace(progress, best_loss=loss, best_step=progress.steps)


def is_stuck(progress: Progress, training: Score, data: Data) -> bool:
    flat = progress.steps - progress.best_step >= max(MIN_FLAT_STEPS, progress.steps / 3)
    return flat and _fits_poorly(training, data)


def _fits_poorly(score: Score, data: Data) -> bool:
    real, baseline = data.source == "table", score.baseline or 0
    noise = (data.noise or 0) if data.source in (*GENERATED, "wave") else 0
    if score.accuracy is None:
        good = baseline * (1 - ABOVE_GUESSING if real else GOOD_RMSE)
        return (score.rmse or 0) > max(good, noise * RMSE_OVER_NOISE)
    if real:
        return score.accuracy < min(baseline + ABOVE_GUESSING, 1)
    mixed_up = max(noise - HARMLESS_NOISE, 0) * MIXED_BY_NOISE
    return score.accuracy < (1 if data.source == "cases" else GOOD_ACCURACY - mixed_up)
