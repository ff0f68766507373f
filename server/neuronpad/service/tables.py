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
from neuronpad.data.cells import read_number, split_unit
from neuronpad.data.columns import match_columns
from neuronpad.data.conforming import conform_inputs, conform_target
from neuronpad.data.generated import GENERATED, generate
from neuronpad.data.kinds import as_numbers, has_numbers
from neuronpad.data.reader import GUESS, reading_table
from neuronpad.data.roles import dates_run_backwards, default_target, left_out_columns
from neuronpad.data.sheets import ReadingError
from neuronpad.data.table import Column, Table
from neuronpad.data.tasks import DEFAULT_DELAY, TASKS, Task, generate_task
from neuronpad.data.values import complete_rows, values_of
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Data, Network, Reading
from neuronpad.service.context import Context
from neuronpad.service.messages import NetworkRequest, Reply, Request, resolve
from neuronpad.service.reading import CELLS_PER_ENTRY, cache_table, file_choices, read_data
from neuronpad.training.samples import (
    Samples,
    chosen_columns,
    from_cases,
    from_own,
    from_table,
    holds_classes,
)
from neuronpad.training.sequence_samples import (
    from_cases_with_ticks,
    from_ordered_table,
    from_task,
    inputs_read_at_once,
    is_in_time_order,
)
from neuronpad.training.split import recorded_split, trained_elsewhere

DEFAULT_SIZE, DEFAULT_NOISE = 250, 0.05
LARGE_TABLE_BYTES = 50_000
PREVIEW_ROWS, MAX_CELL_LENGTH = 5, 40
MAX_COLUMN_NOTES = 10


class UploadRequest(Request, kw_only=True):
    file: bytes
    reading: Reading = GUESS


class DataRequest(Request, kw_only=True):
    data: Data


class NetworkDataRequest(NetworkRequest, kw_only=True):
    data: Data


def upload_table(context: Context, request: UploadRequest) -> Iterator[Reply]:
    """Replies with its `progress` at each stage of the reading, and last with the file's hash.

    A file that the guesses cannot read is stored all the same, to be read by other choices.
    """
    choices = file_choices(request.reading)
    steps = reading_table(request.file, context.limits, choices)
    outcome: Reply = {}
    try:
        while True:
            yield {"progress": next(steps)}
    except StopIteration as done:
        hash_ = context.tables.store(request.file)
        cache_table(context, hash_, choices, done.value)
    except ReadingError as error:
        hash_ = context.tables.store(request.file)
        outcome = {"error": str(error), "reading": error.reading, "sheets": error.sheets}
    yield {"stored": hash_, **outcome}


def preview_table(context: Context, request: DataRequest) -> Reply:
    """How a table was read, and its columns' roles: as asked, or else as they are by default."""
    data = request.data
    table = _read(context, data)
    data = replace(data, target=data.target or default_target(table).name)
    inputs, target = chosen_columns(table, data)
    unsuited = left_out_columns(
        [c for c in table.columns if c is not target], table, in_time=bool(data.ordered)
    )
    left_out = unsuited if data.inputs is UNSET else {}
    inputs = [column for column in inputs if column.name not in left_out]
    if data.ordered and data.inputs is UNSET and not inputs:
        inputs = [target]  # its own past is all that there is to go by
    used = [*inputs, target]
    with_target = np.flatnonzero(~np.isnan(target.values))
    return {
        "rows": len(table.lines),
        "reading": table.reading,
        "sheets": table.sheets,
        "notes": notes_on(table, used) + notes_on_order(table, data),
        "question": _question(table, used),
        "columns": [_describe(column, unsuited.get(column.name)) for column in table.columns],
        "inputs": [column.name for column in inputs],
        "left_out": left_out,
        "target": target.name,
        "classes": holds_classes(target, with_target),
        "faults": table.describe_faults(used),
        "incomplete": int(table.incomplete(used).sum()),
        "gaps": sum(int(np.isnan(column.values[with_target]).sum()) for column in inputs),
        "without_target": len(table.lines) - len(with_target),
    }


def input_rows(context: Context, request: NetworkDataRequest) -> NDArray[np.floating]:
    """A table's rows as values for a network's inputs. A gap is an error."""
    network = resolve(context, request, computing=False).network
    table = table_of(context, request.data, network)
    feeds = match_columns(table, network.inputs, offered_columns(table, request.data))
    rows = complete_rows(table, [column for column, _ in feeds], skip=False)
    return values_of(table, feeds, rows)


def table_of(context: Context, data: Data, network: Network | None = None) -> Table:
    """Ready to use: its columns are of the kinds that `network` takes, and none is ambiguous."""
    table = _read(context, data, network)
    if data.source != "table":
        return table
    used = offered_columns(table, data)
    if network:
        # A network that has no reading may be from when letter case never counted.
        any_case = not (network.data and network.data.reading)
        used = conform_inputs(match_columns(table, network.inputs, used), any_case=any_case)
        if data.target:
            used.append(conform_target(table.column(data.target), network, any_case=any_case))
        table = table.replacing(used)
    elif data.target:
        used.append(table.column(data.target))
    if question := _question(table, used):
        raise ReadingError(question["text"], "decimal", table.reading)
    return table


def task_of(data: Data) -> Task:
    noise = DEFAULT_NOISE if data.noise is UNSET else data.noise
    size, delay = data.size or DEFAULT_SIZE, data.delay or DEFAULT_DELAY
    return generate_task(data.source, size, noise, delay, data.seed or 0)


def notes_on(table: Table, used: list[Column]) -> list[str]:
    return table.notes + [note for column in used for note in column.notes][:MAX_COLUMN_NOTES]


def notes_on_order(table: Table, data: Data) -> list[str]:
    columns = table.columns if data.ordered else []
    return [
        f"The dates in {quote(column.name)} run backwards, so the network would learn to predict "
        "the past. Sort the file with the oldest row first."
        for column in columns
        if dates_run_backwards(column)
    ][:1]


def _read(context: Context, data: Data, network: Network | None = None) -> Table:
    if data.source in GENERATED:
        noise = DEFAULT_NOISE if data.noise is UNSET else data.noise
        return generate(data.source, data.size or DEFAULT_SIZE, noise, data.seed or 0)
    if data.source in BUILT_IN:
        return built_in_table(data.source)
    if data.source != "table" or not (data.stored or data.file):
        raise NeuronpadError("Choose a data set, or load a file.")
    table = read_data(context, data, network)
    if data.predict == "number" and data.target:
        numbers = as_numbers(table.column(data.target))
        return table if np.isnan(numbers.values).all() else table.replacing([numbers])
    return table


def offered_columns(table: Table, data: Data) -> list[Column]:
    """For the inputs. New rows have no target."""
    if data.target:
        return chosen_columns(table, data)[0]
    chosen = None if data.inputs is UNSET else set(data.inputs)
    return [column for column in table.columns if chosen is None or column.name in chosen]


def _question(table: Table, used: list[Column]) -> Reply | None:
    """What only the user can say, with each decimal mark and the number that it would give."""
    for column in used:
        if column.ambiguous:
            row, text = column.ambiguous
            figure = split_unit(text)[0]
            point, comma = (f"{read_number(figure, mark):.10g}" for mark in (".", ","))
            return {
                "text": f"Row {table.lines[row]}, column {quote(column.name)} is {quote(text)}, "
                f"which could be {point} or {comma}.",
                "answers": {".": point, ",": comma},
            }
    return None


def samples_of(context: Context, network: Network, data: Data) -> Samples:
    if data.source == "cases":
        ticked = network.is_recurrent or any(case.ticks for case in network.cases or [])
        return from_cases_with_ticks(network) if ticked else from_cases(network)
    if network.is_recurrent and data.source not in (*TASKS, "table"):
        raise NeuronpadError(
            "This data has no order in time, and a network with delayed wires takes its rows as "
            "ticks. Choose sequences, cases or your own table, or make a network for this data."
        )
    if data.source == "own":
        return from_own(network, data)
    by_id = {neuron.id: neuron for neuron in network.neurons}
    inputs = [
        (i.id, i.label or "", i.size, i.column or "", i.equals or "") for i in network.plain_inputs
    ]
    outputs = [(id_, by_id[id_].label or "", by_id[id_].activation) for id_ in network.output_ids]
    split = recorded_split(network, data), trained_elsewhere(network)
    ordered = is_in_time_order(network, data)
    read_at_once = ordered and sorted(inputs_read_at_once(network))
    depends = [data, inputs, outputs, split, read_at_once]
    key = context.owner, hashlib.sha256(msgspec.json.encode(depends)).digest()
    if samples := context.caches.samples.get(key):
        return samples
    if data.source in TASKS:
        samples = from_task(network, task_of(data), data)
    elif ordered:
        samples = from_ordered_table(network, table_of(context, data, network), data)
    else:
        samples = from_table(network, table_of(context, data, network), data)
    cells = samples.values.size + samples.targets.size
    return context.caches.samples.put(key, samples, cells + CELLS_PER_ENTRY)


def with_table_stored(context: Context, network: Network) -> Network:
    """A large table that came inside a file or link is stored, so that it need not travel again."""
    data = network.data
    if not data or not data.file or len(data.file) < LARGE_TABLE_BYTES:
        return network
    return replace(network, data=replace(data, file=UNSET, stored=context.tables.store(data.file)))


def _describe(column: Column, unsuited: str | None) -> dict[str, Any]:
    def text(row: int, value: float) -> str:
        if column.ambiguous and column.cells:
            return str(column.cells.texts[column.cells.codes[row]])[:MAX_CELL_LENGTH]
        if np.isnan(value):
            return "?"
        if column.categories:
            return column.categories[int(value)][:MAX_CELL_LENGTH]
        return f"{value:.10g}"

    return {
        "name": column.name,
        "categories": len(column.categories or []),
        "has_numbers": has_numbers(column),
        "missing": 0 if column.ambiguous else int(np.isnan(column.values).sum()),
        "unsuited": unsuited,
        "first": [text(*each) for each in enumerate(column.values[:PREVIEW_ROWS].tolist())],
    }
