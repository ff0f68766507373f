"""Samples that are ticks: from cases, from a task, or from a table whose rows are in time order."""

from dataclasses import replace

import msgspec
import numpy as np

from neuronpad.data.table import Column, Table
from neuronpad.data.tasks import Task
from neuronpad.data.values import contents_of, values_of, with_gaps_carried
from neuronpad.engine.arrays import Floats, Indices
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Case, Data, Network
from neuronpad.engine.rows import case_row, width_of
from neuronpad.training.samples import (
    Samples,
    columns_fed,
    from_cases,
    gaps_in,
    identifying_columns,
    targets_of,
    usable_rows,
)
from neuronpad.training.sequences import Sequences
from neuronpad.training.split import Rows, digests_of, recorded_split, split_in_time, split_rows


def is_in_time_order(network: Network, data: Data) -> bool:
    """A recurrent network takes a table's rows as ticks, in training as everywhere else."""
    return data.source == "table" and (bool(data.ordered) or network.is_recurrent)


def from_cases_with_ticks(network: Network) -> Samples:
    """A plain case is a sequence of one tick."""
    names: list[str] = []
    ticks: list[Case] = []
    bounds = [0]
    for number, case in enumerate(network.cases or [], start=1):
        name = case.name or f"Case {number}"
        ticks += [
            Case(name=f"{name}, tick {count}", inputs=tick.inputs, expect=tick.expect)
            for count, tick in enumerate(case.ticks or [], start=1)
        ] or [msgspec.structs.replace(case, name=name)]
        names.append(name)
        bounds.append(len(ticks))

    targeted = from_cases(msgspec.structs.replace(network, cases=ticks))
    rows = np.flatnonzero([bool(tick.expect) for tick in ticks])
    return replace(
        targeted,
        values=np.array([case_row(tick, network.inputs) for tick in ticks]),
        targets=_at_rows(targeted.targets, rows, len(ticks)),
        names=[tick.name or "" for tick in ticks],
        training=rows,
        sequences=Sequences(np.array(bounds), names),
    )


def from_task(network: Network, task: Task, data: Data) -> Samples:
    """Whole sequences are held back, so the test is of ones that the network has never seen."""
    if (width := width_of(network.inputs)) != 1:
        raise NeuronpadError(
            f"This data has one input a tick, and the network takes {width}. "
            "Make a network for this data."
        )
    count, length = task.inputs.shape
    target = Column("target", task.targets.ravel())
    rows = np.flatnonzero(~np.isnan(target.values))
    targets, classes = targets_of(network, target, rows, as_number=task.classes is None)

    alike = np.zeros(count, dtype=np.intp)
    sides = split_rows(network, data, Rows(digests_of(task.clean_inputs), [""], alike))
    by_sequence = rows.reshape(count, -1)
    names = [f"sequence {number}" for number in range(1, count + 1)]
    return Samples(
        task.inputs.reshape(-1, 1),
        _at_rows(targets, rows, count * length),
        network.output_ids,
        classes,
        [f"{name}, tick {tick}" for name in names for tick in range(1, length + 1)],
        training=by_sequence[sides.training].ravel(),
        test=by_sequence[sides.test].ravel(),
        split=sides.split,
        sequences=Sequences(np.arange(count + 1) * length, names),
    )


def from_ordered_table(network: Network, table: Table, data: Data) -> Samples:
    """Every row is a tick, even one that is not learnt from, so that time keeps its pace."""
    feeds, used, target = columns_fed(network, table, data)
    _refuse_to_read_the_answer(network, [column for column, _ in feeds], target)
    rows = usable_rows(table, used, target, data)
    targets, classes = targets_of(network, target, rows, as_number=data.predict == "number")

    known_by = identifying_columns(table, used, recorded_split(network, data))
    digests = digests_of(contents_of(known_by, rows))
    sides = split_in_time(network, data, digests, [column.name for column in known_by])
    training, every = rows[sides.training], np.arange(len(table.lines))
    whole = {column.name: with_gaps_carried(column, training) for column in used}
    return Samples(
        values_of(table, [(whole[column.name], category) for column, category in feeds], every),
        _at_rows(targets, rows, len(every)),
        network.output_ids,
        classes,
        table.lines,
        training=training,
        test=rows[sides.test],
        split=sides.split,
        skipped=len(every) - len(rows),
        filled=gaps_in(used, every),
        sequences=Sequences(np.array([0, len(every)]), ["the table"], is_table=True),
    )


def inputs_read_at_once(network: Network) -> set[str]:
    """Those that reach a neuron in their own tick, perhaps by way of a feature."""
    sources = {source for neuron in network.neurons for source in neuron.wires}
    read = [input_ for input_ in network.inputs if input_.id in sources]
    return {id_ for input_ in read for id_ in input_.of or [input_.id]}


def _refuse_to_read_the_answer(network: Network, fed: list[Column], target: Column) -> None:
    """The target's own column may be an input, but only through delayed wires."""
    inputs = [input_ for input_ in network.plain_inputs for _ in range(input_.size)]
    at_once = inputs_read_at_once(network)
    for input_, column in zip(inputs, fed, strict=True):
        if column.name == target.name and input_.id in at_once:
            raise NeuronpadError(
                f"The input {quote(input_.label or input_.id)} holds the very answer that is to be "
                "predicted, so all its wires must be delayed."
            )


def _at_rows(targets: Floats, rows: Indices, count: int) -> Floats:
    """The other rows are on neither side of the split. They hold a copy, so that all are valid."""
    spread = np.repeat(targets[:1], count, axis=0)
    spread[rows] = targets
    return spread
