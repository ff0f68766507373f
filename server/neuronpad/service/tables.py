"""A network's data, from wherever it says that is: reading it, and choosing its columns."""

import hashlib
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
from msgspec import UNSET
from msgspec.structs import replace
from numpy.typing import NDArray

from neuronpad.data.built_in import BUILT_IN, built_in_table
from neuronpad.data.columns import match_columns
from neuronpad.data.generated import GENERATED, generate
from neuronpad.data.reader import read_table, reading_table
from neuronpad.data.roles import default_target, why_not_an_input
from neuronpad.data.table import Column, Table
from neuronpad.data.values import complete_rows, values_of
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.network import Data, Network
from neuronpad.service.context import Context
from neuronpad.service.messages import NetworkRequest, Reply, Request, resolve
from neuronpad.training.samples import (
    Samples,
    chosen_columns,
    from_cases,
    from_own,
    from_table,
    holds_classes,
)
from neuronpad.training.split import recorded_split, trained_elsewhere

DEFAULT_SIZE, DEFAULT_NOISE = 250, 0.05
LARGE_TABLE_BYTES = 50_000
PREVIEW_ROWS = 5
CELLS_PER_ENTRY = 20_000  # what an entry weighs in a cache, besides its values


class UploadRequest(Request, kw_only=True):
    file: bytes


class DataRequest(Request, kw_only=True):
    data: Data


class NetworkDataRequest(NetworkRequest, kw_only=True):
    data: Data


def upload_table(context: Context, request: UploadRequest) -> Iterator[Reply]:
    """Replies with its `progress` at each stage of the reading, and last with the file's hash."""
    reading = reading_table(request.file, context.limits)
    try:
        while True:
            yield {"progress": next(reading)}
    except StopIteration as done:
        hash_ = context.tables.store(request.file)
        _cache_table(context, hash_, done.value)
    yield {"stored": hash_}


def preview_table(context: Context, request: DataRequest) -> Reply:
    """How a table was read, and its columns' roles: as asked, or else as they are by default."""
    data = request.data
    table = table_of(context, data)
    data = replace(data, target=data.target or default_target(table).name)
    inputs, target = chosen_columns(table, data)
    left_out = {}
    if data.inputs is UNSET:
        left_out = {c.name: reason for c in inputs if (reason := why_not_an_input(c, table))}
        inputs = [column for column in inputs if column.name not in left_out]
    complete = np.flatnonzero(~table.incomplete([*inputs, target]))
    return {
        "rows": len(table.lines),
        "notes": table.notes,
        "columns": [_describe(column) for column in table.columns],
        "inputs": [column.name for column in inputs],
        "left_out": left_out,
        "target": target.name,
        "classes": holds_classes(target, complete),
        "faults": table.describe_faults([*inputs, target]),
        "incomplete": len(table.lines) - len(complete),
    }


def input_rows(context: Context, request: NetworkDataRequest) -> NDArray[np.floating]:
    """A table's rows as values for a network's inputs. A gap is an error."""
    inputs = resolve(context, request, computing=False).network.inputs
    table = table_of(context, request.data)
    feeds = match_columns(table, inputs, table.columns)
    rows = complete_rows(table, [column for column, _ in feeds], skip=False)
    return values_of(table, feeds, rows)


def table_of(context: Context, data: Data) -> Table:
    if data.source in GENERATED:
        noise = DEFAULT_NOISE if data.noise is UNSET else data.noise
        return generate(data.source, data.size or DEFAULT_SIZE, noise, data.seed or 0)
    if data.source in BUILT_IN:
        return built_in_table(data.source)
    if data.source != "table" or not (data.stored or data.file):
        raise NeuronpadError("Choose a data set, or load a file.")
    hash_ = data.stored or hashlib.sha256(data.file or b"").hexdigest()
    if table := context.caches.tables.get((context.owner, hash_)):
        return table
    table = read_table(data.file or context.tables.read(hash_), context.limits)
    return _cache_table(context, hash_, table)


def samples_of(context: Context, network: Network, data: Data) -> Samples:
    if data.source == "cases":
        return from_cases(network)
    if data.source == "own":
        return from_own(network, data)
    by_id = {neuron.id: neuron for neuron in network.neurons}
    inputs = [(i.id, i.label or "", i.size, i.column or "", i.equals or "") for i in network.inputs]
    outputs = [(id_, by_id[id_].label or "", by_id[id_].activation) for id_ in network.output_ids]
    split = recorded_split(network, data), trained_elsewhere(network)
    key = (
        context.owner,
        hashlib.sha256(msgspec.json.encode([data, inputs, outputs, split])).digest(),
    )
    if samples := context.caches.samples.get(key):
        return samples
    samples = from_table(network, table_of(context, data), data)
    cells = samples.values.size + samples.targets.size
    return context.caches.samples.put(key, samples, cells + CELLS_PER_ENTRY)


def with_table_stored(context: Context, network: Network) -> Network:
    """A large table that came inside a file or link is stored, so that it need not travel again."""
    data = network.data
    if not data or not data.file or len(data.file) < LARGE_TABLE_BYTES:
        return network
    return replace(network, data=replace(data, file=UNSET, stored=context.tables.store(data.file)))


def _cache_table(context: Context, hash_: str, table: Table) -> Table:
    cells = len(table.lines) * len(table.columns)
    return context.caches.tables.put((context.owner, hash_), table, cells + CELLS_PER_ENTRY)


def _describe(column: Column) -> dict[str, Any]:
    def text(value: float) -> str:
        if np.isnan(value):
            return "?"
        return column.categories[int(value)][:40] if column.categories else f"{value:.10g}"

    return {
        "name": column.name,
        "categories": len(column.categories or []),
        "missing": int(np.isnan(column.values).sum()),
        "first": [text(value) for value in column.values[:PREVIEW_ROWS].tolist()],
    }
