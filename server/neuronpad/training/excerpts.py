"""A few stretches of the sequences, with the network's outputs beside the targets, to plot."""

from dataclasses import dataclass

import numpy as np

from neuronpad.engine.arrays import Flags, Floats, Indices
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.training.metrics import outputs_at
from neuronpad.training.samples import Samples
from neuronpad.training.sequences import Sequences
from neuronpad.training.trainer import Trainer

MAX_EXCERPTS = 3
MAX_TICKS = 100


@dataclass(frozen=True)
class Excerpt:
    name: str
    ticks: list[int]  # their numbers; in a table, those of the rows
    inputs: list[float] | None  # where there is just one, on the target's scale
    targets: list[float | None]
    outputs: list[float]
    classes: list[str] | None  # if given, targets and outputs are places among them


def excerpts_of(compiled: CompiledNetwork, trainer: Trainer, sequences: Sequences) -> list[Excerpt]:
    samples = trainer.samples
    labels = {neuron.id: neuron.label or neuron.id for neuron in compiled.network.neurons}
    targeted = np.zeros(len(samples.values), dtype=np.bool_)
    targeted[samples.training] = targeted[samples.test] = True
    classes = samples.classes if len(samples.outputs) > 1 else None

    stretches = _stretches(samples, sequences)
    every = np.concatenate([rows for _, rows in stretches])
    predictions = trainer.loss.predictions(outputs_at(compiled, samples, every).T).T
    excerpts = []
    for name, rows in stretches:
        outputs, predictions = np.split(predictions, [len(rows)])
        targets = samples.targets[rows]
        if classes:
            outputs, targets = (each.argmax(axis=1, keepdims=True) for each in (outputs, targets))
        for column, id_ in enumerate(samples.outputs[: targets.shape[1]]):
            excerpt = Excerpt(
                name=f"{name}: {labels[id_]}" if targets.shape[1] > 1 else name,
                ticks=_numbers(samples, sequences, rows),
                inputs=None if classes else _lone_input(samples, sequences, rows),
                targets=_where(targeted[rows], targets[:, column]),
                outputs=outputs[:, column].tolist(),
                classes=classes,
            )
            excerpts.append(excerpt)
    return excerpts[:MAX_EXCERPTS]


def _stretches(samples: Samples, sequences: Sequences) -> list[tuple[str, Indices]]:
    """With their names. They are of the test, if there is one; of a table, either side of it."""
    tested = len(samples.test) > 0
    if sequences.is_table:
        end = samples.training[-1] + 1
        before = "The last rows for training", np.arange(max(end - MAX_TICKS, 0), end)
        after = "The first rows of the test", np.arange(end, len(samples.values))[:MAX_TICKS]
        return [before, after] if tested else [before]
    starts = sequences.spans(samples.test if tested else samples.training)[0][:MAX_EXCERPTS]
    return [
        (
            sequences.names[place] + ", from the test" * tested,
            np.arange(*sequences.bounds[place : place + 2])[:MAX_TICKS],
        )
        for place in sequences.holding(starts)
    ]


def _numbers(samples: Samples, sequences: Sequences, rows: Indices) -> list[int]:
    if sequences.is_table:
        return [int(samples.names[row]) for row in rows]
    return list(range(1, len(rows) + 1))


def _lone_input(samples: Samples, sequences: Sequences, rows: Indices) -> list[float] | None:
    if samples.values.shape[1] != 1 or sequences.is_table:
        return None
    inputs: list[float] = samples.values[rows, 0].tolist()
    return inputs


def _where(known: Flags, values: Floats) -> list[float | None]:
    return [value if flag else None for flag, value in zip(known, values.tolist(), strict=True)]
