"""Making a network for some data, and training it.

A caller asks for training a turn at a time, and holds the progress in between. So a run ends when
its tab closes, any worker can take the next turn, and no thread is tied up for long.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.prediction import cost_per_row
from neuronpad.service.context import Context
from neuronpad.service.messages import Reply, check_rows, remember, resolve, serialise
from neuronpad.service.tables import DataRequest, NetworkDataRequest, samples_of, table_of
from neuronpad.service.turns import BusyError
from neuronpad.training.design import design_network, with_class_labels
from neuronpad.training.divergence import trained_network
from neuronpad.training.metrics import score
from neuronpad.training.notes import notes_on
from neuronpad.training.plateau import STUCK, is_stuck, with_loss
from neuronpad.training.scaling import STANDARDISED, fit_scaling
from neuronpad.training.settings import Progress, Settings
from neuronpad.training.split import after_training, look_learnt, recorded_split, with_split
from neuronpad.training.step import train_one_sample
from neuronpad.training.trainer import Trainer
from neuronpad.training.validation import CrossValidation, Search, can_validate

MAX_POINTS = 500
MAX_POINT_VALUES = 50_000
DIVERGENCE_ROWS = 64
# A turn's figures are of so many rows at most, so that they cost less than its training.
SCORED_PRODUCTS = 300_000_000
MIN_SCORED_ROWS, MAX_SCORED_TRAINING_ROWS = 64, 2000

Seconds = Annotated[float, Meta(gt=0, le=2)]


class DesignRequest(DataRequest, kw_only=True):
    hidden: Annotated[list[Annotated[int, Meta(ge=1)]], Meta(max_length=20)] | None = None


class TrainRequest(NetworkDataRequest, kw_only=True):
    settings: Settings = Settings()
    progress: Progress = msgspec.field(default_factory=Progress)
    epochs: Annotated[int, Meta(ge=0, le=10**6)] = 0
    seconds: Seconds = 0.1


class ValidateRequest(NetworkDataRequest, kw_only=True):
    settings: Settings = Settings()
    choose_l2: bool = True
    search: Search = msgspec.field(default_factory=Search)
    seconds: Seconds = 0.1


def design(context: Context, request: DesignRequest) -> Reply:
    table = table_of(context, request.data)
    network = design_network(table, request.data, request.hidden, context.limits)
    return serialise(remember(context, network))


def scaling(context: Context, request: TrainRequest) -> Reply:
    """For weights that are about to start afresh: a new split, and the scaling to go with it."""
    old = resolve(context, request, computing=False).network
    frozen = (n for n in old.neurons if n.locked and list(n.wires) != [STANDARDISED])
    split = recorded_split(old, request.data)
    if split and (request.data.test or 0) > split.test and look_learnt(frozen):
        raise NeuronpadError(
            "A larger test would hold rows that the locked neurons have learnt from. "
            "Unlock them first."
        )
    network = replace(old, splits={})
    samples = samples_of(context, network, request.data)
    scaled = with_split(fit_scaling(network, samples), request.data, samples.split)
    refitted = [new for new, was in zip(scaled.neurons, old.neurons, strict=True) if new is not was]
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
    network = after_training(entry.network, trained.network, request.data, samples.split)
    return vars(step) | serialise(remember(context, network, like=entry))


def train(context: Context, request: TrainRequest) -> Reply:
    """One turn. With no epochs, it only reports."""
    if not request.epochs:
        return _train_for(context, request, request.seconds)
    return _in_turn(context, partial(_train_for, context, request), request.seconds)


def validate(context: Context, request: ValidateRequest) -> Reply:
    """One turn of choosing a run's `epochs` and `l2`. Until they come, send the `search` back."""
    return _in_turn(context, partial(_validate_for, context, request), request.seconds)


def evaluate(context: Context, request: TrainRequest) -> Reply:
    """The figures on every row, however long that takes."""
    compiled = resolve(context, request).compile()
    trainer = _trainer(context, request, compiled)
    parts = {"training": trainer.rows, "test": trainer.samples.test}
    return {
        name: score(compiled, trainer.samples, trainer.loss, rows) if len(rows) else None
        for name, rows in parts.items()
    }


def _in_turn(context: Context, work: Callable[[float], Reply], seconds: float) -> Reply:
    if context.take_turn is None:
        return work(seconds)
    try:
        with context.take_turn() as allowed:
            return work(min(seconds, allowed))
    except BusyError as busy:
        return {"busy": True, "wait": busy.wait}


def _validate_for(context: Context, request: ValidateRequest, seconds: float) -> Reply:
    run = TrainRequest(network=request.network, data=request.data, settings=request.settings)
    trainer = _trainer(context, run, resolve(context, request).compile())
    if not can_validate(trainer):
        return {"epochs": trainer.default_epochs, "l2": request.settings.l2, "note": None}
    validation = CrossValidation(trainer, request.search, choose_l2=request.choose_l2)
    choice = validation.run(seconds)
    if choice is None:
        return {"search": validation.search, "done": validation.share_done}
    rows = validation.fold_count * validation.fold_size
    penalty = f" and an L2 penalty of {choice.l2:g}" if request.choose_l2 else ""
    note = (
        f"Chose {choice.epochs:,} epoch{'s' * (choice.epochs > 1)}{penalty} by the loss on "
        f"{rows:,} validation rows, taken from the training rows. The test rows had no say."
    )
    return {**vars(choice), "note": note}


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
        "l2": trainer.settings.l2,
        "classes": trainer.samples.classes,
        "rows": [len(trainer.rows), len(trainer.samples.test)],
        "split": trainer.samples.split,
        "split_is_kept": recorded_split(entry.network, request.data) is not None,
        "notes": notes_on(trainer.samples, request.data),
    }
    if not request.epochs:
        return reply | _scores(entry.compile(), trainer)

    trainer.run(request.epochs, seconds)
    trained = trained_network(trainer, trainer.rows[:DIVERGENCE_ROWS])
    reply |= _scores(trained, trainer)
    progress = with_loss(trainer.saved_progress(), reply["training"].loss)
    stuck = is_stuck(progress, reply["training"], request.data)
    reply |= {"progress": progress, "stuck": STUCK if stuck else None}
    network = after_training(entry.network, trained.network, request.data, trainer.samples.split)
    return reply | serialise(remember(context, network, like=entry))


def _scores(compiled: CompiledNetwork, trainer: Trainer) -> Reply:
    samples, loss = trainer.samples, trainer.loss
    count = max(MIN_SCORED_ROWS, SCORED_PRODUCTS // cost_per_row(compiled))
    training, test = trainer.rows[: min(count, MAX_SCORED_TRAINING_ROWS)], samples.test[:count]
    return {
        "training": score(compiled, samples, loss, training, detailed=len(test) == 0),
        "test": score(compiled, samples, loss, test, detailed=True) if len(test) else None,
    }
