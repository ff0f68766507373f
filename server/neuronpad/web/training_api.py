"""Data and training over HTTP.

The page asks for training a moment at a time, and holds the progress in between. So a run ends
when its tab closes, any worker can take the next turn, and no thread is tied up for long.
"""

import threading
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
import numpy as np
from flask import Blueprint, Response, request, stream_with_context
from msgspec import Meta

from neuronpad.data.reader import reading_table
from neuronpad.data.table import Column, Table
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.network import Data
from neuronpad.training.design import design_network, is_identifier, refit_scaling
from neuronpad.training.divergence import trained_network
from neuronpad.training.metrics import score
from neuronpad.training.samples import Samples, chosen_columns, holds_classes
from neuronpad.training.settings import Progress, Settings
from neuronpad.training.step import train_one_sample
from neuronpad.training.trainer import Trainer
from neuronpad.web.data import keep_table, samples_of, table_of
from neuronpad.web.messages import (
    WithNetwork,
    check_rows,
    network_of,
    offered,
    read_body,
    remember,
    reply,
)
from neuronpad.web.site import HOST, visitor

blueprint = Blueprint("training", __name__, url_prefix="/api")

PREVIEW_ROWS = 5
MAX_POINTS = 500
SCORED_PRODUCTS = 300_000_000  # wires × rows, for each turn's figures

# Guests take turns, so that most threads are always free for everything else.
_guests_turn = threading.Lock()


class DataRequest(msgspec.Struct, forbid_unknown_fields=True):
    data: Data
    hidden: Annotated[list[Annotated[int, Meta(ge=1)]], Meta(max_length=20)] | None = None


class TrainRequest(WithNetwork, kw_only=True):
    data: Data
    settings: Settings = Settings()
    progress: Progress = msgspec.field(default_factory=Progress)
    epochs: Annotated[int, Meta(ge=0, le=10**6)] = 0
    seconds: Annotated[float, Meta(gt=0, le=2)] = 0.1


@blueprint.post("/tables")
def upload() -> Response:
    """Answers with a line of JSON for each stage of the reading, and a last one with the result."""
    data = request.get_data(cache=False)

    def stages() -> Iterator[dict[str, Any]]:
        try:
            reading = reading_table(data, visitor().limits)
            try:
                while True:
                    yield {"progress": next(reading)}
            except StopIteration as done:
                hash_ = visitor().tables.store(data)
                keep_table(hash_, done.value)
            yield {"stored": hash_}
        except NeuronpadError as error:
            yield {"error": str(error)}

    lines = (msgspec.json.encode(stage) + b"\n" for stage in stages())
    return Response(
        stream_with_context(lines),
        mimetype="application/x-ndjson",
        headers={"X-Accel-Buffering": "no"},
    )


@blueprint.post("/tables/preview")
def preview() -> Response:
    data = read_body(DataRequest).data
    table = table_of(data)
    named = [c for c in table.columns if c.name.lower() in ("label", "class", "target", "y")]
    if not data.target:
        data = msgspec.structs.replace(data, target=(named or table.columns)[-1].name)
    inputs, target = chosen_columns(table, data)
    if data.inputs is msgspec.UNSET:
        inputs = [
            column
            for column in inputs
            if not is_identifier(column, table) and np.isnan(column.values).mean() < 0.5
        ]
    complete = np.flatnonzero(~table.incomplete([*inputs, target]))
    return reply(
        {
            "rows": len(table.lines),
            "notes": table.notes,
            "columns": [_describe(table, column) for column in table.columns],
            "inputs": [column.name for column in inputs],
            "target": target.name,
            "classes": holds_classes(target, complete),
            "faults": table.describe_faults([*inputs, target]),
            "incomplete": len(table.lines) - len(complete),
        }
    )


def _describe(table: Table, column: Column) -> dict[str, Any]:
    def text(value: float) -> str:
        if np.isnan(value):
            return "?"
        return column.categories[int(value)][:40] if column.categories else f"{value:.10g}"

    first = [text(value) for value in column.values[:PREVIEW_ROWS].tolist()]
    missing = int(np.isnan(column.values).sum())
    return {
        "name": column.name,
        "categories": len(column.categories or []),
        "missing": missing,
        "first": first,
    }


@blueprint.post("/train/design")
def design() -> Response:
    body = read_body(DataRequest)
    network = design_network(table_of(body.data), body.data, body.hidden, visitor().limits)
    return reply(offered(remember(network)))


@blueprint.post("/train/scaling")
def scaling() -> Response:
    body = read_body(TrainRequest)
    network = network_of(body, computing=False).network
    return reply({"inputs": refit_scaling(network, table_of(body.data), body.data).inputs})


@blueprint.post("/train/points")
def points() -> Response:
    body = read_body(TrainRequest)
    samples = samples_of(network_of(body, computing=False).network, body.data)
    most = min(MAX_POINTS, 50_000 // (samples.values.shape[1] + samples.targets.shape[1]))
    parts = {"training": samples.training[:most], "test": samples.test[: most // 4]}
    shown = {
        name: {"rows": samples.values[rows].tolist(), "targets": samples.targets[rows].tolist()}
        for name, rows in parts.items()
    }
    return reply({**shown, "outputs": samples.outputs})


@blueprint.post("/train/example")
def example() -> Response:
    body = read_body(TrainRequest)
    known = network_of(body)
    samples = samples_of(known.network, body.data)
    step, trained = train_one_sample(known.compiled, samples, body.settings, body.progress)
    return reply(vars(step) | offered(remember(trained.network, like=known)))


@blueprint.post("/train")
def train() -> Response:
    """With no epochs, it only reports."""
    body = read_body(TrainRequest)
    if visitor() == HOST or not body.epochs:
        return reply(_take_turn(body))
    if not _guests_turn.acquire(blocking=False):
        return reply({"busy": True})
    try:
        body.seconds = min(body.seconds, 0.25)
        return reply(_take_turn(body))
    finally:
        _guests_turn.release()


def _take_turn(body: TrainRequest) -> dict[str, Any]:
    known = network_of(body)
    samples = samples_of(known.network, body.data)
    trainer = Trainer(known.compiled, samples, body.settings, body.progress)
    check_rows(known.compiled, min(body.settings.batch, len(trainer.rows)))
    answer: dict[str, Any] = {
        "loss": trainer.loss.name,
        "rate": trainer.rate,
        "classes": samples.classes,
        "rows": [len(trainer.rows), len(samples.test)],
    }
    if not body.epochs:
        return answer | _scores(known.compiled, samples, trainer)

    trainer.run(body.epochs, body.seconds)
    trained = trained_network(trainer, trainer.rows[:64])
    answer |= _scores(trained, samples, trainer) | {"progress": trainer.saved_progress()}
    return answer | offered(remember(trained.network, like=known))


def _scores(compiled: CompiledNetwork, samples: Samples, trainer: Trainer) -> dict[str, Any]:
    most = max(200, SCORED_PRODUCTS // (compiled.network.wire_count + 100))
    tested = len(samples.test) > 0
    return {
        "training": score(
            compiled, samples, trainer.loss, trainer.rows[: min(most, 2000)], detailed=not tested
        ),
        "test": score(compiled, samples, trainer.loss, samples.test[:most], detailed=True)
        if tested
        else None,
    }
