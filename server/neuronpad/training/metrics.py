"""How well a network does on its examples."""

from dataclasses import dataclass

import numpy as np

from neuronpad.engine.activations import Floats
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.feedforward import Feedforward
from neuronpad.engine.layers import Indices
from neuronpad.training.losses import Loss
from neuronpad.training.samples import Samples

MAX_WRONG_SHOWN = 12
MAX_CLASSES_IN_MATRIX = 20
VALUES_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Wrong:
    name: str
    row: list[float]
    actual: str
    predicted: str


@dataclass
class Score:
    count: int
    loss: float
    accuracy: float | None = None
    baseline: float | None = None  # of always guessing the commonest training class, or the mean
    rmse: float | None = None  # root mean square, where the answer is a number
    confusion: list[list[int]] | None = None  # [wanted][got]
    misclassified: list[Wrong] | None = None


def score(
    engine: Feedforward, samples: Samples, loss: Loss, rows: Indices, *, detailed: bool = False
) -> Score:
    engine = engine.with_layers(engine.layers, outputs=samples.outputs)
    span = max(1, VALUES_AT_ONCE // (len(engine.values) + 1))
    parts = (
        engine.predict(samples.values[rows[at : at + span]]) for at in range(0, len(rows), span)
    )
    outputs: Floats = np.concatenate(list(parts))
    targets: Floats = samples.targets[rows].astype(np.float64)
    learnt_from: Floats = samples.targets[samples.training].astype(np.float64)
    with np.errstate(all="ignore"):
        result = Score(len(rows), loss.mean(outputs, targets))
    if not np.isfinite(result.loss):
        raise NeuronpadError("The loss overflows. Use smaller weights, or scale the inputs.")

    if samples.classes is None and not np.isin(samples.targets, (0, 1)).all():
        result.rmse = float(np.sqrt(((loss.probabilities(outputs) - targets) ** 2).mean()))
        result.baseline = float(np.sqrt(((learnt_from.mean(axis=0) - targets) ** 2).mean()))
        return result

    middle = (samples.targets.min(initial=0) + 1) / 2  # 0 for a tanh, and otherwise 0.5

    def answers(table: Floats) -> Indices:
        """A class; or, where several outputs may be on at once, their bits as one number."""
        if samples.classes and table.shape[1] > 1:
            largest: Indices = table.argmax(axis=1)
            return largest
        bits: Indices = (table > middle) @ (2 ** np.arange(table.shape[1])[::-1])
        return bits

    got, right = answers(outputs), answers(targets)
    correct = (outputs == targets).all(axis=1) if loss.name == "mistakes" else got == right
    kinds, counts = np.unique(answers(learnt_from), return_counts=True)
    result.accuracy = float(correct.mean())
    result.baseline = float((right == kinds[counts.argmax()]).mean())
    if not detailed:
        return result

    def name(answer: int) -> str:
        return samples.classes[answer] if samples.classes else f"{answer:0{targets.shape[1]}b}"

    result.misclassified = [
        Wrong(
            samples.name_of(rows[at]),
            samples.values[rows[at]].tolist(),
            name(right[at]),
            name(got[at]) if got[at] != right[at] else "no single class",
        )
        for at in np.flatnonzero(~correct)[:MAX_WRONG_SHOWN]
    ]
    if samples.classes and (count := len(samples.classes)) <= MAX_CLASSES_IN_MATRIX:
        result.confusion = (
            np.bincount(right * count + got, minlength=count**2).reshape(count, count).tolist()
        )
    return result
