"""Tells the totals and remarks under a table from its last rows of data."""

import math
import re

import numpy as np

from neuronpad.data.cells import Mark, is_number, read_number, split_unit, tidy
from neuronpad.data.table import Column, plain

SUM = re.compile(
    r"(grand |sub)?(total[es]?|totaal|totalt)|sum|summ[ae]|suma|gesamt|razem|итого|всего|合計|合计"
)
MEAN = re.compile(r"average|avg|mean|mittelwert|durchschnitt|moyenne|media|promedio")
MIN_ROWS_FOR_ARITHMETIC = 5  # with fewer, a row of data is often the sum or mean of the others


def may_be_footer(cells: list[str]) -> bool:
    """A quick test, which every row takes."""
    first = cells[0].strip().lower().rstrip(":")
    if not first or not cells[-1].strip():
        return True
    return first[0].isalpha() and bool(SUM.fullmatch(first) or MEAN.fullmatch(first))


@np.errstate(over="ignore", invalid="ignore")
def is_footer(row: list[str], columns: list[Column], mark: Mark) -> bool:
    """`columns` hold the rows above it."""
    filled = [(text, c) for text, c in zip(map(tidy, row), columns, strict=True) if text]
    if not filled:
        return False
    label, label_column = filled[0]
    if plain(label) in map(plain, label_column.categories or []):
        return False
    if len(filled) == 1 and len(row) > 1 and not is_number(split_unit(label)[0]):
        return label_column is columns[0]

    figures = [
        (number, column.values[~np.isnan(column.values)].astype(np.float64))
        for text, column in filled
        if column.categories is None and (number := _number(text, mark)) is not None
    ]
    figures = [(number, above) for number, above in figures if len(above)]
    enough = len(label_column.values) >= MIN_ROWS_FOR_ARITHMETIC
    word = label.lower().rstrip(":")
    if not SUM.fullmatch(word) and not MEAN.fullmatch(word):
        sums = [number > above.max() and _near(number, above.sum()) for number, above in figures]
        return enough and len(figures) == len(filled) and all(sums)

    # A word where numbers belong, or a gap where there was none, does not fit among the rows.
    gaps = [c for text, c in zip(row, columns, strict=True) if not text.strip()]
    if label_column.categories is None or any(not np.isnan(c.values).any() for c in gaps):
        return True
    if SUM.fullmatch(word):
        return any(_near(number, above.sum(), 0.02) for number, above in figures)
    means = [_near(number, above.mean(), 0.01) for number, above in figures]
    return enough and bool(means) and all(means)


def _number(text: str, mark: Mark) -> float | None:
    return read_number(split_unit(text)[0], mark or ".")


def _near(figure: float, exact: float, tolerance: float = 1e-6) -> bool:
    return math.isclose(figure, exact, rel_tol=tolerance)
