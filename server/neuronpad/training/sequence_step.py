"""One training step on one sequence, with every tick's numbers kept, for the page to play."""

from dataclasses import dataclass

import numpy as np

from neuronpad.engine.arrays import Floats
from neuronpad.engine.backward import Gradients
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.network import Input, Neuron, Numbers
from neuronpad.engine.through_time import (
    backward_through_time,
    forward_through_time,
    summed_matrices,
)
from neuronpad.engine.trace import Trace
from neuronpad.training.divergence import trained_network
from neuronpad.training.gradients import output_deltas_of, size_of_deltas
from neuronpad.training.losses import LossName
from neuronpad.training.samples import Samples
from neuronpad.training.settings import Progress, Settings
from neuronpad.training.step import by_id, left_out
from neuronpad.training.trainer import Trainer


@dataclass(frozen=True)
class TickStep:
    """As a TrainingStep has it, for one tick. A tick may have no targets."""

    row: list[float]
    signals: dict[str, Numbers]  # what each node sends
    held: dict[str, Numbers]  # what each delayed source sent at the tick before
    targets: dict[str, float]
    predictions: dict[str, float]
    loss: float
    own_deltas: dict[str, float]  # the part of an output's δ that its target gives
    deltas: dict[str, float]
    output_gradients: dict[str, float]  # through what it feeds at this tick and at the next
    size: float  # √Σ δ², over the neurons


@dataclass(frozen=True)
class SequenceStep:
    name: str
    ticks: list[TickStep]
    loss: LossName
    loss_scale: float
    loss_before: float  # summed over the ticks
    loss_after: float
    rate: float
    left_out: list[str]
    progress: Progress


@np.errstate(all="ignore")  # trained_network says what an overflow means
def train_one_sequence(
    compiled: CompiledNetwork, samples: Samples, settings: Settings, progress: Progress
) -> tuple[SequenceStep, CompiledNetwork]:
    """By plain gradient descent from the initial state, so that it can be checked by pencil."""
    trainer = Trainer(compiled, samples, settings, progress)
    compiled, parameters, windows = trainer.compiled, trainer.parameters, trainer.windows
    if windows is None:
        raise NeuronpadError("Only a recurrent network learns from a whole sequence at once.")
    window = trainer.remaining_examples()[:1]
    rows, learnt = windows.ticks_of(window)
    targets = [samples.targets[at].T if on else None for at, on in zip(rows, learnt, strict=True)]

    traces = list(forward_through_time(compiled, samples.values[rows]))
    ticks = list(zip(traces, targets, strict=True))
    by_tick = backward_through_time(
        compiled, traces, [output_deltas_of(trainer, *t) for t in ticks]
    )
    gradient = np.concatenate([matrix.ravel() for matrix in summed_matrices(by_tick)])
    parameters.values -= trainer.rate * gradient * parameters.trainable()
    trainer.advance(1)
    trained = trained_network(trainer, rows[learnt] if learnt.any() else trainer.rows[:1])

    steps = [
        _tick_step(trainer, samples.values[row], *tick, gradients)
        for [row], tick, gradients in zip(rows, ticks, by_tick, strict=True)
    ]
    again = zip(forward_through_time(trained, samples.values[rows]), targets, strict=True)
    step = SequenceStep(
        name=_name_of(samples, int(rows[0, 0]), int(rows[-1, 0])),
        ticks=steps,
        loss=trainer.loss.name,
        loss_scale=trainer.loss.scale,
        loss_before=sum(each.loss for each in steps),
        loss_after=sum(_loss_of(trainer, *tick) for tick in again),
        rate=trainer.rate,
        left_out=left_out(trainer) + ["the state that the rows before leave"] * windows.consecutive,
        progress=trainer.progress,
    )
    return step, trained


def _tick_step(
    trainer: Trainer, row: Floats, trace: Trace, targets: Floats | None, gradients: Gradients
) -> TickStep:
    compiled = trainer.compiled
    ids = [neuron.id for neuron in compiled.network.neurons]
    outputs = trace.signals[compiled.slots_of(compiled.outputs)]
    return TickStep(
        row=row.tolist(),
        signals={node.id: _signal_of(node, compiled, trace) for node in compiled.network.nodes},
        held=compiled.held_by_id(trace.signals[:, 0]),
        own_deltas=by_id(compiled.outputs, output_deltas_of(trainer, trace, targets)),
        targets={} if targets is None else by_id(compiled.outputs, targets),
        predictions=by_id(compiled.outputs, trainer.loss.predictions(outputs)),
        loss=_loss_of(trainer, trace, targets),
        deltas=by_id(ids, gradients.deltas[compiled.slots_of(ids)]),
        output_gradients=by_id(ids, gradients.signals[compiled.slots_of(ids)]),
        size=size_of_deltas(gradients),
    )


def _signal_of(node: Input | Neuron, compiled: CompiledNetwork, trace: Trace) -> Numbers:
    numbers: list[float] = trace.signals[compiled.slots[node.id], 0].tolist()
    return numbers if isinstance(node, Input) and node.shape else numbers[0]


def _loss_of(trainer: Trainer, trace: Trace, targets: Floats | None) -> float:
    outputs = trace.signals[trainer.compiled.slots_of(trainer.compiled.outputs)]
    return 0.0 if targets is None else trainer.loss.mean(outputs, targets)


def _name_of(samples: Samples, first: int, last: int) -> str:
    sequences = samples.sequences
    if sequences is None or sequences.is_table:
        return f"rows {samples.names[first]} to {samples.names[last]}"
    return sequences.names[sequences.holding(np.array([first])).item()]
