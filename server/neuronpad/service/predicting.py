"""A file of new rows, given back with a network's predictions."""

from collections.abc import Iterator

import numpy as np

from neuronpad.data.columns import match_columns
from neuronpad.data.reader import open_sheet
from neuronpad.data.table import Table
from neuronpad.data.values import complete_rows, values_of, with_gaps_carried
from neuronpad.engine.arrays import Floats
from neuronpad.engine.compiled import CompiledNetwork
from neuronpad.engine.errors import NeuronpadError
from neuronpad.engine.prediction import predict
from neuronpad.formats.spreadsheet import write_csv
from neuronpad.service.context import Context
from neuronpad.service.messages import Reply, check_rows, resolve
from neuronpad.service.tables import NetworkDataRequest, offered_columns, table_of

DIGITS = 7


def predict_table(context: Context, request: NetworkDataRequest) -> Reply:
    """Every cell stays as it was written. A row with a gap gets no prediction.

    A recurrent network cannot skip a row, because every later tick depends on it. If the data is
    `ordered`, its gaps are filled as in training, from the row before.
    """
    data = request.data
    if data.source != "table":
        raise NeuronpadError("Give a table of your own to predict from.")
    compiled = resolve(context, request).compile()
    table = table_of(context, data, compiled.network)
    feeds = match_columns(table, compiled.network.inputs, offered_columns(table, data))
    used = [column for column, _ in feeds]
    faults = table.describe_faults(used)
    if faults and compiled.is_recurrent and data.ordered and not table.incomplete(used)[0]:
        table = table.replacing([with_gaps_carried(column, np.arange(1)) for column in used])
        feeds = [(table.column(column.name), category) for column, category in feeds]
        used = [column for column, _ in feeds]
        faults += " Each gap was filled with the last value before it."
    elif faults and compiled.is_recurrent:
        raise NeuronpadError(
            f"{faults} This network takes each row as a tick, and so cannot skip one. "
            "Fill in the gaps, or delete those rows."
        )
    rows = complete_rows(table, used, skip=True)
    check_rows(context, compiled, len(rows))

    # A spreadsheet that wrote semicolons expects them back, with its own decimal mark.
    separator = ";" if table.reading.separator == ";" else ","
    mark = "," if separator == ";" and table.reading.decimal != "." else "."
    names, answers = _answers(compiled, predict(compiled, values_of(table, feeds, rows)), mark)
    by_line = {table.lines[row]: answer for row, answer in zip(rows, answers, strict=True)}
    file = data.file or context.tables.read(data.stored or "")
    header, body = _as_written(context, file, table)
    width = max(len(cells) for cells in [*header, *body.values()])

    def lines() -> Iterator[list[str]]:
        for place, cells in enumerate(header or [[]]):
            yield _padded(cells, width) + (names if place == 0 else [])
        for line, cells in body.items():
            yield _padded(cells, width) + _padded(by_line.get(line, []), len(names))

    notes = [faults, table.describe_skipped_lines() if compiled.is_recurrent else None]
    return {
        "csv": write_csv(lines(), separator),
        "predicted": len(rows),
        "incomplete": len(table.lines) - len(rows),
        "notes": [*table.notes, *filter(None, notes)],
    }


def _answers(
    compiled: CompiledNetwork, outputs: Floats, mark: str
) -> tuple[list[str], list[list[str]]]:
    """The new columns' names and cells. For classes, the likeliest comes before the shares."""
    by_id = {neuron.id: neuron for neuron in compiled.network.neurons}
    neurons = [by_id[id_] for id_ in compiled.outputs]
    labels = [neuron.label or neuron.id for neuron in neurons]
    cells = [
        [f"{value:.{DIGITS}g}".replace(".", mark) for value in row] for row in outputs.tolist()
    ]
    if not neurons or not all(neuron.activation == "softmax" for neuron in neurons):
        return [f"predicted {label}" for label in labels], cells
    classes = (labels[place] for place in np.argmax(outputs, axis=1))
    names = ["predicted class", *(f"share of {label}" for label in labels)]
    return names, [[class_, *row] for class_, row in zip(classes, cells, strict=True)]


def _as_written(
    context: Context, file: bytes, table: Table
) -> tuple[list[list[str]], dict[int, list[str]]]:
    """The header's rows, and the data's by line."""
    reading, lines = table.reading, set(table.lines)
    header, body = [], {}
    for line, cells, _ in open_sheet(file, context.limits, reading).rows:
        if line in lines:
            body[line] = cells
        elif (reading.first_row or 1) <= line < table.lines[0] and any(map(str.strip, cells)):
            header.append([""] * bool(reading.row_names) + cells)
    return header, body


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))
