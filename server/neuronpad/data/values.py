"""A table's cells as a network's input values."""

import zlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from neuronpad.data.columns import Feed
from neuronpad.data.table import Column, Table, comparable, plain
from neuronpad.engine.errors import NeuronpadError, quote

TRUTHS = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}
VALUES_AT_ONCE = 1_000_000
LASTING_DIGITS = 5
POWERS_OF_TEN = np.array([float(10**n) for n in range(23)])  # exact, as np.power need not be


def values_of(table: Table, feeds: list[Feed], rows: NDArray[np.intp]) -> NDArray[np.floating]:
    """A row of input values for each of the chosen rows, which must be complete."""
    known_categories: dict[str, set[str]] = {}
    for column, category in feeds:
        if category is not None:
            known_categories.setdefault(column.name, set()).add(category)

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
        names = TRUTHS if category is None else known_categories[column.name]
        key = plain if category is None else comparable(names, texts)
        known = set(map(key, names))
        for index, text in enumerate(texts):
            # A lone "equals" asks a yes-or-no question, which any category can answer.
            if key(text) not in known and len(known) > 1:
                line = table.lines[rows[np.argmax(which == index)]]
                fault = (
                    "is not a number"
                    if category is None
                    else "is no category that the network knows"
                )
                raise NeuronpadError(
                    f"Row {line}, column {quote(column.name)} is {quote(text)}, which {fault}."
                )
        answers = [TRUTHS[plain(t)] if category is None else key(t) == key(category) for t in texts]
        values[place] = np.array(answers)[which]
    return np.ascontiguousarray(values.T)


def complete_rows(table: Table, columns: list[Column], *, skip: bool) -> NDArray[np.intp]:
    if not skip and (faults := table.describe_faults(columns)):
        raise NeuronpadError(faults)
    rows = np.flatnonzero(~table.incomplete(columns))
    if len(rows) == 0:
        raise NeuronpadError(f"No row is complete. {table.describe_faults(columns)}")
    return rows


def with_gaps_filled(column: Column, training_rows: NDArray[np.intp]) -> Column:
    """By the training rows' commonest category, or their median."""
    gaps = np.isnan(column.values)
    if not gaps.any():
        return column
    known = column.values[training_rows][~gaps[training_rows]]
    if len(known) == 0:
        raise NeuronpadError(
            f"The column {quote(column.name)} has no value in any training row. Leave it out."
        )
    if column.categories is None:
        filler = np.quantile(known, 0.5, method="lower")  # one that occurs, in case they are codes
    else:
        filler = np.bincount(known.astype(np.intp)).argmax()
    values = column.values.copy()
    values[gaps] = filler
    return replace(column, values=values)


def with_gaps_carried(column: Column, training_rows: NDArray[np.intp]) -> Column:
    """By the last value before each, so that nothing comes from the future."""
    known = ~np.isnan(column.values)
    latest = np.maximum.accumulate(np.where(known, np.arange(len(known)), 0))
    filled = with_gaps_filled(column, training_rows)  # for those that have nothing before them
    return replace(column, values=filled.values[latest])


def contents_of(columns: list[Column], rows: NDArray[np.intp]) -> Iterator[NDArray[np.float64]]:
    """Each row as numbers that depend on no other row, as a category's place in its list does."""
    numbered = []
    for column in columns:
        values = column.values
        if column.categories is not None:
            numbers = np.array([*map(_as_number, column.categories), np.nan])
            values = numbers[np.nan_to_num(values, nan=-1).astype(np.intp)]
        numbered.append(values)
    span = max(1, VALUES_AT_ONCE // (len(columns) + 1))
    for start in range(0, len(rows), span):
        part = rows[start : start + span]
        block = np.array([values[part] for values in numbered], np.float64).reshape(-1, len(part))
        yield from np.nan_to_num(_rounded(block.T), nan=np.inf)  # NaNs have many spellings


def _rounded(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Without the last decimals, which a spreadsheet drops when it saves the file again."""
    sizes = np.abs(values)
    exponents = np.floor(np.log10(np.where(sizes > 0, sizes, 1)))
    decimals = np.clip(LASTING_DIGITS - 1 - exponents, 0, len(POWERS_OF_TEN) - 1)
    scales = POWERS_OF_TEN[decimals.astype(np.intp)]
    rounded: NDArray[np.float64] = np.round(values * scales) / scales
    return rounded


def _as_number(category: str) -> float:
    """A column of numbers that gains a "3+" becomes categories, and its old rows are the same."""
    try:
        return float(category)
    except ValueError:
        return zlib.crc32(plain(category).encode())
