"""Reads a table's columns as the user, or a network that was made from them, says they are."""

from collections.abc import Iterable

import numpy as np

from neuronpad.data.cells import is_missing, read_number
from neuronpad.data.columns import Feed, is_named
from neuronpad.data.kinds import as_categories, as_numbers, category_column, cells_of
from neuronpad.data.spellings import TRUTH_WORDS
from neuronpad.data.table import Column, Table, plain
from neuronpad.engine.network import Input, Network, Reading


def with_chosen_kinds(table: Table, reading: Reading) -> Table:
    changed = [as_numbers(table.column(name)) for name in reading.numbers or ()]
    changed += [as_categories(table.column(name)) for name in reading.categories or ()]
    return table.replacing(changed) if changed else table


def conform_inputs(feeds: list[Feed], *, any_case: bool) -> list[Column]:
    """So a few new rows are read as the many that were trained on, whatever they look like."""
    columns = {column.name: column for column, _ in feeds}
    known = _known_categories(feeds)
    return [
        with_known_categories(column, known[name], any_case=any_case)
        if name in known
        else _with_numbers(column)
        for name, column in columns.items()
    ]


def conform_target(target: Column, network: Network, *, any_case: bool) -> Column:
    outputs = set(network.output_ids)
    labels = [neuron.label for neuron in network.neurons if neuron.label and neuron.id in outputs]
    if len(labels) < 2 or target.categories is None:
        return target
    return with_known_categories(target, labels, any_case=any_case)


def fits(table: Table, inputs: list[Input], feeds: list[Feed]) -> bool:
    """Whether a reading gives the names and the categories that the network expects."""
    if table.has_header and not is_named(inputs, table.columns):
        return False
    known = _known_categories(feeds)
    return all(
        set(column.categories or []) <= set(known[column.name]) or len(known[column.name]) == 1
        if column.name in known
        else table.has_header or not np.isnan(column.values[0])
        for column in conform_inputs(feeds, any_case=True)
    )


def _known_categories(feeds: list[Feed]) -> dict[str, list[str]]:
    """By the name of their column."""
    known: dict[str, list[str]] = {}
    for column, category in feeds:
        if category is not None:
            known.setdefault(column.name, []).append(category)
    return known


def with_known_categories(column: Column, known: Iterable[str], *, any_case: bool) -> Column:
    """Spells each value as the network does. One that it does not know stays as it is.

    Unless `any_case`, two values that the column keeps apart are never made one.
    """
    column = as_categories(column)
    cells, exact = cells_of(column), set(known)
    present = set(column.categories or [])
    alike: dict[str | float, list[str]] = {}
    for category in exact:
        alike.setdefault(_key(category), []).append(category)

    spellings: dict[str, str] = {}
    for text, own in _categories_by_text(column).items():
        matches = alike.get(_key(text), [])
        if text in exact:
            spellings[text] = text
        elif len(matches) == 1 and (any_case or own == matches[0] or matches[0] not in present):
            spellings[text] = matches[0]
        elif own is not None and (len(exact) == 1 or not is_missing(text)):
            spellings[text] = own
    return category_column(column.name, cells, spellings)


def _categories_by_text(column: Column) -> dict[str, str | None]:
    cells, names = cells_of(column), column.categories or []
    places = dict(zip(cells.codes.tolist(), column.values.tolist(), strict=True))
    return {
        cells.texts[code]: names[int(place)] if place >= 0 else None  # NaN is a gap
        for code, place in places.items()
    }


def _key(text: str) -> str | float:
    """01, 1 and 1.0 are one code, which programs write in their own ways."""
    number = read_number(text, ".")
    return plain(text) if number is None else number


def _with_numbers(column: Column) -> Column:
    truths = all(plain(text) in TRUTH_WORDS for text in column.categories or [])
    return column if truths else as_numbers(column)
