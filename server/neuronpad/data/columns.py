"""Which of a table's columns feed which of a network's inputs."""

import numpy as np
from msgspec import UNSET
from numpy.typing import NDArray

from neuronpad.data.table import Column, Table, plain
from neuronpad.engine.errors import NeuronpadError, quote
from neuronpad.engine.network import Input

# For each input value: its column, and the category that it stands for, if any.
Feed = tuple[Column, str | None]

TRUTHS = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}


def match_columns(table: Table, inputs: list[Input], offered: list[Column]) -> list[Feed]:
    """By name where the header names the inputs, and otherwise in order."""
    places = {plain(column.name): place for place, column in reversed(list(enumerate(offered)))}

    def place_of(input_: Input) -> int | None:
        names = [input_.column] if input_.column else [input_.id, input_.label]
        return next((places[plain(name)] for name in names if name and plain(name) in places), None)

    found = [place_of(input_) if table.has_header else None for input_ in inputs]
    if all(place is None for place in found):
        return _in_order(inputs, offered)
    if None in found:
        lacking = [
            quote(i.column or i.label or i.id)
            for i, p in zip(inputs, found, strict=True)
            if p is None
        ]
        raise NeuronpadError(
            "The header names some of the inputs, "
            f"but not {', '.join(dict.fromkeys(lacking[:8]))}. Name them all, or none."
        )
    feeds: list[Feed] = []
    for input_, place in zip(inputs, found, strict=True):
        columns = offered[place:][: input_.size]
        if len(columns) < input_.size:
            raise NeuronpadError(
                f"{quote(input_.id)} takes {input_.size} columns, and only {len(columns)} are left."
            )
        feeds += [(column, None if input_.equals is UNSET else input_.equals) for column in columns]
    return feeds


def _in_order(inputs: list[Input], offered: list[Column]) -> list[Feed]:
    # The inputs that stand for one column's categories take that one column between them.
    keys = [(i.column if i.equals and i.column else i.id, n) for i in inputs for n in range(i.size)]
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    columns = (
        offered if len(offered) == len(places) else [c for c in offered if c.categories is None]
    )
    if len(columns) != len(places):
        raise NeuronpadError(
            f"The data has {len(offered)} columns for the inputs, "
            f"and the network takes {len(places)}. "
            "Match the counts, or name the inputs in a header."
        )
    categories = [input_.equals or None for input_ in inputs for _ in range(input_.size)]
    return [
        (columns[places[key]], category) for key, category in zip(keys, categories, strict=True)
    ]


def values_of(table: Table, feeds: list[Feed], rows: NDArray[np.intp]) -> NDArray[np.floating]:
    """A row of input values for each of the chosen rows, which must be complete."""
    known_categories: dict[str, set[str]] = {}
    for column, category in feeds:
        if category is not None:
            known_categories.setdefault(column.name, set()).add(plain(category))

    narrow = all(column.values.dtype == np.float32 for column, _ in feeds)
    values = np.empty((len(feeds), len(rows)), np.float32 if narrow else np.float64)
    for place, (column, category) in enumerate(feeds):
        own = column.values[rows]
        if category is None and column.categories is None:
            values[place] = own
            continue
        codes, which = np.unique(own, return_inverse=True)
        texts = [
            column.categories[int(code)] if column.categories else f"{code:g}" for code in codes
        ]
        known = TRUTHS if category is None else known_categories[column.name]
        for index, text in enumerate(texts):
            # A lone "equals" asks a yes-or-no question, which any category can answer.
            if plain(text) not in known and len(known) > 1:
                line = table.lines[rows[np.argmax(which == index)]]
                fault = (
                    "is not a number"
                    if category is None
                    else "is no category that the network knows"
                )
                raise NeuronpadError(
                    f"Row {line}, column {quote(column.name)} is {quote(text)}, which {fault}."
                )
        answers = [
            TRUTHS[plain(t)] if category is None else plain(t) == plain(category) for t in texts
        ]
        values[place] = np.array(answers)[which]
    return np.ascontiguousarray(values.T)


def complete_rows(table: Table, columns: list[Column], *, skip: bool) -> NDArray[np.intp]:
    if not skip and (faults := table.describe_faults(columns)):
        raise NeuronpadError(faults)
    rows = np.flatnonzero(~table.incomplete(columns))
    if len(rows) == 0:
        raise NeuronpadError(f"No row is complete. {table.describe_faults(columns)}")
    return rows
