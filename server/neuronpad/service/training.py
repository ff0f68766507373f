"""Making a network for some data, and training it.

A caller asks for training a turn at a time, and holds the progress in between. So a run ends when
its tab closes, any worker can take the next turn, and no thread is tied up for long.
"""

from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.prediction import cost_per_row
from neuronpad.service.context import Context
from neuronpad.service.messages import Reply, check_rows, remember, resolve, serialise
from neuronpad.service.tables import DataRequest, NetworkDataRequest, samples_of, table_of
from neuronpad.service.turns import BusyError
from neuronpad.training.design import design_network, with_class_labels
from neuronpad.training.divergence import trained_network
from neuronpad.training.metrics import score
from neuronpad.training.notes import notes_on
from neuronpad.training.scaling import fit_scaling
from neuronpad.training.settings import Progress, Settings
from neuronpad.training.split import with_split
from neuronpad.training.step import train_one_sample
from neuronpad.training.trainer import Trainer

MAX_POINTS = 500
MAX_POINT_VALUES = 50_000
DIVERGENCE_ROWS = 64
# A turn's figures are of so many rows at most, so that they cost less than its training.
SCORED_PRODUCTS = 300_000_000
MIN_SCORED_ROWS, MAX_SCORED_TRAINING_ROWS = 64, 2000


class DesignRequest(DataRequest, kw_only=True):
    hidden: Annotated[list[Annotated[int, Meta(ge=1)]], Meta(max_length=20)] | None = None


class TrainRequest(NetworkDataRequest, kw_only=True):
    settings: Settings = Settings()
    progress: Progress = msgspec.field(default_factory=Progress)
    epochs: Annotated[int, Meta(ge=0, le=10**6)] = 0
    seconds: Annotated[float, Meta(gt=0, le=2)] = 0.1


def design(context: Context, request: DesignRequest) -> Reply:
    table = table_of(context, request.data)
    network = design_network(table, request.data, request.hidden, context.limits)
    return serialise(remember(context, network))


def scaling(context: Context, request: TrainRequest) -> Reply:
    """For weights that are about to start afresh: a new split, and the scaling to go with it."""
    network = replace(resolve(context, request, computing=False).network, splits={})
    samples = samples_of(context, network, request.data)
    scaled = with_split(fit_scaling(network, samples), request.data, samples.split)
    refitted = [
        new for new, old in zip(scaled.neurons, network.neurons, strict=True) if new is not old
    ]
    return {"inputs": scaled.inputs, "neurons": refitted, "splits": scaled.splits}


def label_outputs(context: Context, request: NetworkDataRequest) -> Reply:
    network = resolve(context, request, computing=False).network
    labelled = with_class_labels(network, samples_of(context, network, request.data))
    return serialise(remember(context, labelled))


def points(context: Context, request: TrainRequest) -> Reply:
    samples = samples_of(context, resolve(context, request, computing=False).network, request.data)
    width = samples.values.shape[1] + samples.targets.shape[1]
    count = MAX_POINT_VALUES // width
    if request.data.source != "own":  # a point that was painted must be seen, to be erased
        count = min(count, MAX_POINTS)
    parts = {"training": samples.training[:count], "test": samples.test[: count // 4]}
    shown = {
        name: {"rows": samples.values[rows].tolist(), "targets": samples.targets[rows].tolist()}
        for name, rows in parts.items()
    }
    return {**shown, "outputs": samples.outputs}


def train_example(context: Context, request: TrainRequest) -> Reply:
    entry = resolve(context, request)
    samples = samples_of(context, entry.network, request.data)
    step, trained = train_one_sample(entry.compile(), samples, request.settings, request.progress)
    network = with_split(trained.network, request.data, samples.split)
    return vars(step) | serialise(remember(context, network, like=entry))


def train(context: Context, request: TrainRequest) -> Reply:
    """One turn. With no epochs, it only reports."""
    if context.take_turn is None or not request.epochs:
        return _train_for(context, request, request.seconds)
    try:
        with context.take_turn() as seconds:
            return _train_for(context, request, min(request.seconds, seconds))
    except BusyError as busy:
        return {"busy": True, "wait": busy.wait}


def evaluate(context: Context, request: TrainRequest) -> Reply:
    """The figures on every row, however long that takes."""
    compiled = resolve(context, request).compile()
    trainer = _trainer(context, request, compiled)
    parts = {"training": trainer.rows, "test": trainer.samples.test}
    return {
        name: score(compiled, trainer.samples, trainer.loss, rows) if len(rows) else None
        for name, rows in parts.items()
    }


def _trainer(context: Context, request: TrainRequest, compiled: CompiledNetwork) -> Trainer:
    samples = samples_of(context, compiled.network, request.data)
    trainer = Trainer(compiled, samples, request.settings, request.progress)
    check_rows(context, compiled, trainer.batch_size)
    return trainer


def _train_for(context: Context, request: TrainRequest, seconds: float) -> Reply:
    entry = resolve(context, request)
    trainer = _trainer(context, request, entry.compile())
    reply: Reply = {
        "loss": trainer.loss.name,
        "rate": trainer.rate,
        "classes": trainer.samples.classes,
        "rows": [len(trainer.rows), len(trainer.samples.test)],
        "notes": notes_on(trainer.samples, request.data),
        "default_epochs": trainer.default_epochs,
    }
    if not request.epochs:
        return reply | _scores(entry.compile(), trainer)

    trainer.run(request.epochs, seconds)
    trained = trained_network(trainer, trainer.rows[:DIVERGENCE_ROWS])
    reply |= _scores(trained, trainer) | {"progress": trainer.saved_progress()}
    network = with_split(trained.network, request.data, trainer.samples.split)
    return reply | serialise(remember(context, network, like=entry))


def _scores(compiled: CompiledNetwork, trainer: Trainer) -> Reply:
    samples, loss = trainer.samples, trainer.loss
    count = max(MIN_SCORED_ROWS, SCORED_PRODUCTS // cost_per_row(compiled))
    training, test = trainer.rows[: min(count, MAX_SCORED_TRAINING_ROWS)], samples.test[:count]
    return {
        "training": score(compiled, samples, loss, training, detailed=len(test) == 0),
        "test": score(compiled, samples, loss, test, detailed=True) if len(test) else None,
    }
